import Simtb.Check.Side
import Simtb.Theory.AvoidersPotential
/-!
# Checking the reason `lu`
-/
namespace Simtb
open Goal

/-- The cells that are safe for somebody, and one more if the turns need it. A second would bring
the potential to 1. -/
def boardFor (turns : List Turn) (ours theirs : Side) : Cells :=
  let safe := ours.safe ∪ theirs.safe
  if turns.length ≤ size safe then safe else safe ∪ one (safe.bits.log2 + 1)

/-- Our minimal rests, if each cell of the board that is not safe for us counts as one. -/
def Side.restsOn (side : Side) (board : Cells) : List Cells :=
  Rests.minimal ((board \ side.safe).toList.map one ++ side.rests)

theorem weighed_restsOn {turns ours theirs} :
    Weighed ours.trap theirs.trap (boardFor turns ours theirs)
      (ours.restsOn (boardFor turns ours theirs)) where
  ours s within met := by
    rw [Side.restsOn, Rests.ofRests_minimal]
    obtain unsafeCells | ⟨rest, listed, held⟩ := met
    · obtain ⟨c, member, _⟩ : ∃ c, c ∈ s ∧ c ∉ ours.safe := by grind
      have listed : c ∈ (boardFor turns ours theirs \ ours.safe).toList := by grind
      exact ⟨one c, List.mem_append_left _ (List.mem_map_of_mem listed), by grind⟩
    · exact ⟨rest, List.mem_append_right _ listed, held⟩
  theirs c outside := .inl (by grind [boardFor])

/-- The opponent is to move. -/
def isLight (attacks : Bool) (turns : List Turn) (ours theirs : Side) : Bool :=
  let board := boardFor turns ours theirs
  let rests := ours.restsOn board
  let scale := rests.foldl (fun most rest => max most (size rest)) 1
  let limit := if turns.getLast? = some .ours then (one scale).bits / 2 else (one scale).bits
  let total := potential (weight scale) rests
  !attacks && turns.head? = some .theirs && stepsSingly .ours turns &&
    turns.length ≤ size board && total < 2 * (one scale).bits &&
    theirs.safe.toList.all fun cell => total < limit + share (weight scale) cell rests

theorem isLight_sound {attacks turns ours theirs} (checked : isLight attacks turns ours theirs) :
    Avoids attacks turns ours.trap theirs.trap := by
  have weighed := @weighed_restsOn turns ours theirs
  simp only [isLight, Cells.bits_one, Bool.and_eq_true, Bool.not_eq_true', decide_eq_true_eq,
    List.all_eq_true, Cells.mem_toList] at checked
  generalize ours.restsOn _ = rests at checked weighed
  generalize List.foldl _ 1 rests = scale at checked
  generalize limit_eq : (if turns.getLast? = some Turn.ours then 2 ^ scale / 2 else _) = limit
    at checked
  obtain ⟨⟨⟨⟨⟨rfl, mover⟩, singly⟩, room⟩, _⟩, below⟩ := checked
  refine .of_light (scale := scale) (limit := limit) weighed room singly ?_ ?_ ?_
  · split at limit_eq <;> omega
  · intro last
    rw [if_pos last] at limit_eq
    omega
  · rw [Light, if_pos mover]
    intro c allowed
    have := below c (Classical.byContradiction fun _ => allowed (.inl (by grind)))
    have := @potential_block (weight scale) rests c
    omega

end Simtb
