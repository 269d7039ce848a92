import Simtb.Theory.MakerBreaker
/-!
# The potential of Erdős and Selfridge

A rest of `n` cells weighs `2^-n`. The **potential** is the sum of the weights, and a cell's
**share** is the sum over the rests through it. Maker's move adds its share to the potential, and
Breaker's takes its share away. So if Breaker always takes the largest share, the potential never
rises above what it was after Maker's first move. A complete set weighs 1.

To stay with whole numbers, all weights are multiplied by `2^scale`.
-/
namespace Simtb
open Goal
variable {scale : Nat} {rests : List Cells}

/-- `2^-size`, scaled. A rest with more cells than `scale` is rounded up, which is safe. -/
@[inline] def weight (scale : Nat) (rest : Cells) : Nat := (one (scale - size rest)).bits

/-- The weight of all the rests. -/
def potential (scale : Nat) : List Cells → Nat
  | [] => 0
  | rest :: others => weight scale rest + potential scale others

/-- The weight of the rests through the cell. -/
def share (scale cell : Nat) : List Cells → Nat
  | [] => 0
  | rest :: others => (if cell ∈ rest then weight scale rest else 0) + share scale cell others

theorem weight_eq (rest) : weight scale rest = 2 ^ (scale - size rest) := Cells.bits_one

theorem potential_take (cell) :
    potential scale (Rests.take (one cell) rests) ≤
      potential scale rests + share scale cell rests := by
  induction rests with
  | nil => simp [Rests.take, potential]
  | cons rest others ih =>
    simp only [Rests.take, potential, share, weight_eq, Cells.size_erase rest cell]
    split
    · have := Nat.pow_le_pow_right (n := 2) (by decide)
        (show scale - size (rest \ one cell) ≤ scale - (size (rest \ one cell) + 1) + 1 by omega)
      omega
    · simp only [Nat.add_zero]
      omega

theorem block_cons (cell rest) : Rests.block (one cell) (rest :: rests) =
    if cell ∈ rest then Rests.block (one cell) rests else rest :: Rests.block (one cell) rests := by
  have : Disjoint rest (one cell) ↔ cell ∉ rest := by grind
  simp [Rests.block, List.filter_cons, this]

theorem potential_block (cell) :
    potential scale (Rests.block (one cell) rests) + share scale cell rests =
      potential scale rests := by
  induction rests with
  | nil => rfl
  | cons rest others ih => grind only [block_cons, potential, share]

theorem share_block (cell other) :
    share scale other (Rests.block (one cell) rests) ≤ share scale other rests := by
  induction rests with
  | nil => exact Nat.le_refl _
  | cons rest others ih => grind only [block_cons, share]

theorem share_le (cell) : share scale cell rests ≤ potential scale rests := by
  have := @potential_block scale rests cell
  omega

theorem exists_largest_share (scale rests) :
    ∃ best, ∀ cell, share scale cell rests ≤ share scale best rests := by
  suffices ∀ gap start, potential scale rests - share scale start rests = gap →
      ∃ best, ∀ cell, share scale cell rests ≤ share scale best rests from this _ 0 rfl
  intro gap
  induction gap using Nat.strongRecOn with
  | _ gap ih =>
    intro start _
    by_cases largest : ∀ cell, share scale cell rests ≤ share scale start rests
    · exact ⟨start, largest⟩
    · obtain ⟨better, _⟩ := Classical.not_forall.1 largest
      have := @share_le scale rests better
      exact ih _ (by omega) better rfl

theorem potential_of_met (met : (ofRests rests).Met ∅) : 2 ^ scale ≤ potential scale rests := by
  obtain ⟨rest, listed, within⟩ := met
  obtain rfl : rest = ∅ := by grind
  induction listed with
  | head => simp [potential, weight_eq]
  | tail _ _ ih => exact Nat.le_add_left_of_le ih

/-- Whatever Maker takes, the potential stays below 1. -/
def Guarded (scale : Nat) (rests : List Cells) : Prop :=
  ∀ cell, potential scale rests + share scale cell rests < 2 ^ scale

/-- Breaker, to move at a potential below 1, takes the largest share. -/
theorem exists_guard (below : potential scale rests < 2 ^ scale) :
    ∃ best, Guarded scale (Rests.block (one best) rests) := by
  obtain ⟨best, largest⟩ := exists_largest_share scale rests
  refine ⟨best, fun cell => ?_⟩
  have := @potential_block scale rests best
  have := @share_block scale rests best cell
  have := largest cell
  omega

/-- **Breaker wins a guarded game, moving second.** -/
theorem Guarded.not_makes (guarded : Guarded scale rests) : ¬ Makes (ofRests rests) := by
  apply not_makes_of_invariant fun A => ∃ rests, Guarded scale rests ∧ A = ofRests rests
  · rintro _ ⟨rests, guarded, rfl⟩ met
    have := guarded 0
    have := potential_of_met (scale := scale) met
    omega
  · rintro _ ⟨rests, guarded, rfl⟩ cell
    obtain ⟨best, guarded'⟩ :=
      exists_guard (Nat.lt_of_le_of_lt (potential_take cell) (guarded cell))
    exact ⟨best, _, guarded', by rw [Rests.ofRests_block, Rests.ofRests_take]⟩
  · exact ⟨rests, guarded, rfl⟩

theorem share_eq_zero {cell} (unused : ∀ rest ∈ rests, cell ∉ rest) :
    share scale cell rests = 0 := by
  induction rests <;> simp_all [share]

/-- Decides `Guarded` for the minimal rests. A share is never more than the potential, so most
families need no look at their cells. -/
def isGuarded (rests : List Cells) : Bool :=
  let rests := Rests.minimal rests
  let scale := rests.foldl (fun most rest => max most (size rest)) 0
  let total := potential scale rests
  let limit := (one scale).bits
  total + total < limit ||
    total < limit &&
      (unionOf rests id).toList.all fun cell => total + share scale cell rests < limit

theorem isGuarded_sound (checked : isGuarded rests) : ¬ Makes (ofRests rests) := by
  rw [← Rests.ofRests_minimal]
  simp only [isGuarded, Cells.bits_one] at checked
  generalize Rests.minimal rests = rests at checked
  generalize List.foldl _ 0 rests = scale at checked
  refine Guarded.not_makes (scale := scale) fun cell => ?_
  have := @share_le scale rests cell
  have := @share_eq_zero scale rests cell
  simp at checked
  grind only

end Simtb
