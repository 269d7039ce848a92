import Simtb.Theory.Avoidance
/-!
# Slots: safe moves that the opponent cannot take away

A **slot** is a cell that is safe for us alone, or a pair of cells. Suppose that we may take a cell
of every slot, whichever cell of each pair it is. If the opponent takes a cell of a pair, we take
the other, and otherwise we use up any slot. So we have a safe move for each slot, and the opponent
never gets both cells of a pair.

For example, let `a, b` and `c, d` be pairs, and the only cells that are safe for the opponent. Then
each of us has two moves, and the opponent, who moves first, is the first to run out.
-/
namespace Simtb
open Goal

/-- We have these `slots`, and an opponent who gets no whole slot has at most `most` safe moves. -/
structure Slots (A B : Goal) (slots : List Cells) (most : Nat) : Prop where
  apart : slots.Pairwise Disjoint
  /-- One move of the opponent's cannot empty a slot. -/
  spare : ∀ slot ∈ slots, ∀ x, ¬ B.Met (one x) → ∃ y, y ∈ slot ∧ y ≠ x
  allowed : ∀ s, s ⊆ unionOf slots id → (∀ slot ∈ slots, size (s ∩ slot) ≤ 1) → ¬ A.Met s
  bound : ∀ s, ¬ B.Met s → (∀ slot ∈ slots, ¬ slot ⊆ s) → size s ≤ most

namespace Slots
variable {A B : Goal} {slots others : List Cells} {slot : Cells} {most x y : Nat}

theorem perm (valid : Slots A B slots most) (perm : slots.Perm others) : Slots A B others most where
  apart := perm.pairwise valid.apart (by grind)
  spare slot listed := valid.spare slot (perm.mem_iff.2 listed)
  allowed s within sparse := valid.allowed s
    (fun c member => by simpa [perm.mem_iff] using within c member) (by simpa [perm.mem_iff])
  bound s safe partial_ := valid.bound s safe (by simpa [perm.mem_iff])

theorem most_pos (valid : Slots A B slots most) (safe : ¬ B.Met (one x)) : 1 ≤ most := by
  simpa using valid.bound _ safe fun slot listed whole =>
    (valid.spare slot listed x safe).elim fun y h => h.2 (by simpa using whole y h.1)

/-- We use the slot that the opponent has touched, if there is one. -/
theorem exists_slot (valid : Slots A B slots most) (some : slots ≠ []) (x : Nat) :
    ∃ slot others, slots.Perm (slot :: others) ∧ ∀ other ∈ others, x ∉ other := by
  by_cases touched : ∃ slot ∈ slots, x ∈ slot
  · obtain ⟨slot, listed, member⟩ := touched
    have perm := List.perm_cons_erase listed
    exact ⟨_, _, perm,
      fun _ other => List.rel_of_pairwise_cons (valid.perm perm).apart other x member⟩
  · obtain ⟨slot, others, rfl⟩ := List.exists_cons_of_ne_nil some
    exact ⟨slot, others, .refl _, fun other listed member =>
      touched ⟨other, .tail _ listed, member⟩⟩

theorem allowed_with (valid : Slots A B (slot :: others) most) (member : y ∈ slot) {s : Cells}
    (within : s ⊆ unionOf others id) (sparse : ∀ other ∈ others, size (s ∩ other) ≤ 1) :
    Disjoint s slot ∧ ¬ A.Met (s ∪ one y) := by
  have apart (other) (listed : other ∈ others) := List.rel_of_pairwise_cons valid.apart listed
  have outside : Disjoint s slot := fun c inside inSlot =>
    (Cells.mem_unionOf.1 (within c inside)).elim fun other h => apart other h.1 c inSlot h.2
  refine ⟨outside, valid.allowed _ (fun c _ => ?_)
    (List.forall_mem_cons.2 ⟨?_, fun other listed => ?_⟩)⟩
  · have := within c
    simp_all only [Cells.mem_unionOf, Cells.mem_union, Cells.mem_one, List.mem_cons, id]
    grind only
  · rw [show (s ∪ one y) ∩ slot = one y by clear apart sparse within; grind]
    simp
  · have := apart other listed y member
    rw [show (s ∪ one y) ∩ other = s ∩ other by clear apart sparse within; grind]
    exact sparse other listed

/-- One round: the opponent takes `x`, and we take `y` from the first slot. -/
theorem afterRound (valid : Slots A B (slot :: others) most)
    (untouched : ∀ other ∈ others, x ∉ other)
    (member : y ∈ slot) (differ : y ≠ x) :
    Slots (((A.without x).take (one y)).without y) (((B.take (one x)).without x).without y)
      others (most - 1) where
  apart := valid.apart.of_cons
  spare other listed z safe :=
    valid.spare other (.tail _ listed) z fun met => safe (.inr (.inr (le_take _ met)))
  allowed s within sparse := by
    obtain ⟨outside, allowed⟩ := valid.allowed_with member within sparse
    have : x ∉ s :=
      fun inside => (Cells.mem_unionOf.1 (within x inside)).elim fun o h => untouched o h.1 h.2
    simpa [allowed, this, differ.symm] using (outside y · member)
  bound s safe partial_ := by
    obtain ⟨noY, noX, safe⟩ : y ∉ s ∧ x ∉ s ∧ ¬ B.Met (s ∪ one x) := by simpa using safe
    have bound := valid.bound _ safe <| List.forall_mem_cons.2
      ⟨fun whole => by simpa [noY, differ] using whole y member, fun other listed _ =>
        partial_ other listed (by have := untouched other listed; clear untouched partial_; grind)⟩
    rw [Cells.size_erase _ x, show (s ∪ one x) \ one x = s by clear untouched partial_; grind,
      if_pos (by simp)] at bound
    omega

end Slots

/-- The reason `slots`. The opponent is to move, and the turns alternate. -/
theorem Avoids.of_slots {attacks} :
    ∀ {turns A B slots most}, Slots A B slots most → alternates turns →
    turns.head? ≠ some .ours → outlasts attacks turns slots.length most → Avoids attacks turns A B
  | [], _, _, _, _, _, _, _, lasts => by simpa [outlasts, Avoids] using lasts
  | .ours :: _, _, _, _, _, _, _, theirs, _ => absurd rfl theirs
  | .theirs :: .theirs :: _, _, _, _, _, _, alternating, _, _ => by
    simp [alternates_cons] at alternating
  | [.theirs], _, _, _, _, valid, _, _, lasts => fun _ safe => by
    simpa [outlasts, Avoids, Nat.ne_of_gt (valid.most_pos safe)] using lasts
  | .theirs :: .ours :: later, A, B, slots, most, valid, alternating, _, lasts => fun x safe => by
    obtain ⟨some, lasts⟩ : slots ≠ [] ∧ outlasts attacks later (slots.length - 1) (most - 1) := by
      simpa [outlasts, Nat.ne_of_gt (valid.most_pos safe)] using lasts
    obtain ⟨slot, others, perm, untouched⟩ := valid.exists_slot some x
    have valid := valid.perm perm
    obtain ⟨y, member, differ⟩ := valid.spare slot (.head _) x safe
    have allowed := (valid.allowed_with member (s := ∅) (by simp [Cells.subset_iff])
      fun other _ => by rw [show ∅ ∩ other = ∅ from Cells.ext (by simp)]; simp).2
    simp only [alternates_cons] at alternating
    exact ⟨y, by simpa [differ.symm] using allowed,
      of_slots (valid.afterRound untouched member differ)
      alternating.2.2 alternating.2.1 (by simpa [perm.length_eq] using lasts)⟩

end Simtb
