import Simtb
/-! Sim on K7. `lean/larger-sim` makes the proof, and then checks this file. -/
namespace Simtb

theorem sim7 : SecondPlayerWins (sim 7) :=
  accepts_sound (.wins .second) (sim 7) (include_str "../proofs/sim7.proof") (by native_decide)

#check sim7
#print axioms sim7

end Simtb
