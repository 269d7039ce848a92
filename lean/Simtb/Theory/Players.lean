import Simtb.Spec
/-!
# There are two players

These facts are kept out of the specification, which holds only definitions.
-/
namespace Simtb

@[simp] theorem Player.other_other {player : Player} : player.other.other = player := by
  cases player <;> rfl

@[simp] theorem Player.other_ne {player : Player} : player.other ≠ player := by
  cases player <;> simp [other]

theorem Player.eq_or_other (player side : Player) : player = side ∨ player = side.other := by
  cases player <;> cases side <;> simp [other]

end Simtb
