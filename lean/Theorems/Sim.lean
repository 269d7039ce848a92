import Simtb
/-!
# Sim is won by the second player

The proofs for larger boards are too large to keep, so `lean/larger-sim` makes them.
-/
namespace Simtb

/-- **The second player wins Sim.** -/
theorem sim6 : SecondPlayerWins (sim 6) :=
  accepts_sound (.wins .second) (sim 6) (include_str "proofs/sim6.proof") (by native_decide)

end Simtb
