import Simtb
/-! Sim on K9. `lean/larger-sim` makes the proof, and then checks this file. -/
namespace Simtb

theorem sim9 : SecondPlayerWins (sim 9) :=
  accepts_sound (.wins .second) (sim 9) (include_str "../proofs/sim9.proof") (by native_decide)

#check sim9
#print axioms sim9

end Simtb
