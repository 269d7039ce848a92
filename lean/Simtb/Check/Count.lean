import Simtb.Check.Side
/-!
# Checking the reason `count`

It finds the sets that a `Count` needs from two hints, and compares the two numbers of moves.
-/
namespace Simtb
open Goal

/-- How many of the `chosen` sets fit side by side within `cells`, taken greedily. -/
def packing : (chosen : List Cells) → (cells : Cells) → Nat
  | [], _ => 0
  | set :: others, cells =>
    if set ⊆ cells then packing others (cells \ set) + 1 else packing others cells

/-- A player who may complete none of them leaves a cell of each. -/
theorem packing_le {chosen cells taken} (within : taken ⊆ cells)
    (safe : ∀ set ∈ chosen, ¬ set ⊆ taken) :
    size taken + packing chosen cells ≤ size cells := by
  induction chosen generalizing cells taken with
  | nil => exact Cells.size_le within
  | cons set others ih =>
    obtain ⟨incomplete, safe⟩ := List.forall_mem_cons.1 safe
    unfold packing
    split
    next fits =>
      obtain ⟨left, _, _⟩ : ∃ c, c ∈ set ∧ c ∉ taken := by clear ih safe; grind
      have outside := ih (cells := cells \ set) (taken := taken \ set) (by clear ih safe; grind)
        fun other listed _ => safe other listed (by clear ih safe; grind)
      clear ih safe
      have inside := Cells.size_le (show taken ∩ set ⊆ (cells ∩ set) \ one left by grind)
      rw [Cells.size_split taken set, Cells.size_split cells set,
        Cells.size_erase (cells ∩ set) left, if_pos (by grind)]
      omega
    next => exact ih within safe

/-- The opponent is to move. `kept` and `chosen` are hints. -/
def counts (attacks : Bool) (turns : List Turn) (ours theirs : Side) (kept : Cells)
    (chosen : List Cells) : Bool :=
  let kept := if alternates turns then kept else kept \ theirs.safe
  let contested := kept ∩ theirs.safe
  let counted := contested \ unionOf chosen id
  let uncounted := theirs.safe \ counted
  let sure := size kept - size contested + size contested / 2
  let most := size uncounted - packing chosen uncounted + (size counted + 1) / 2
  ours.allows kept && chosen.all (Rests.anyWithin theirs.rests) && outlasts attacks turns sure most

theorem counts_sound {attacks turns ours theirs kept chosen}
    (checked : counts attacks turns ours theirs kept chosen) :
    Avoids attacks turns ours.trap theirs.trap := by
  simp only [counts, Bool.and_eq_true, List.all_eq_true, Rests.anyWithin_iff] at checked
  generalize kept_eq : (if alternates turns then kept else _) = kept' at checked
  generalize counted_eq : (kept' ∩ theirs.safe) \ _ = counted at checked
  obtain ⟨⟨allowed, losing⟩, lasts⟩ := checked
  have count : Count ours.trap theirs.trap kept' (kept' ∩ theirs.safe) counted
      (size (theirs.safe \ counted) - packing chosen (theirs.safe \ counted)) := by
    refine ⟨Side.allows_iff.1 allowed, by subst counted; grind, fun c _ _ => .inl (by grind), ?_⟩
    intro s safe
    rw [Side.met_trap, not_or, Classical.not_not] at safe
    exact Nat.le_sub_of_add_le <| packing_le (by have := safe.1; clear safe losing; grind)
      fun set listed _ => safe.2 (mono _ (losing set listed) (by clear losing; grind))
  have := Cells.size_le count.nested.2
  refine .of_count (ahead := 0) count ?_ (by omega) (by omega) (Nat.le_refl _) lasts
  split at kept_eq
  · exact .inr ⟨‹_›, by simp⟩
  · exact .inl (by rw [show kept' ∩ theirs.safe = ∅ by clear losing; grind]; simp)

end Simtb
