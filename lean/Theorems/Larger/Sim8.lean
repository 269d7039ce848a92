import Simtb
/-! Sim on K8. `lean/larger-sim` makes the proof, and then checks this file. -/
namespace Simtb

theorem sim8 : SecondPlayerWins (sim 8) :=
  accepts_sound (.wins .second) (sim 8) (include_str "../proofs/sim8.proof") (by native_decide)

#check sim8
#print axioms sim8

end Simtb
