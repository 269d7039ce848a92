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
variable {scale : Nat} {w : Cells → Nat} {rests : List Cells}

/-- `2^-size`, scaled. A rest with more cells than `scale` is rounded up, which is safe. -/
@[inline] def weight (scale : Nat) (rest : Cells) : Nat := (one (scale - size rest)).bits

/-- The weight of all the rests, if `w` weighs each. -/
@[specialize] def potential (w : Cells → Nat) : List Cells → Nat
  | [] => 0
  | rest :: others => w rest + potential w others

/-- The weight of the rests through the cell. -/
@[specialize] def share (w : Cells → Nat) (cell : Nat) : List Cells → Nat
  | [] => 0
  | rest :: others => (if cell ∈ rest then w rest else 0) + share w cell others

theorem weight_eq (rest) : weight scale rest = 2 ^ (scale - size rest) := Cells.bits_one

theorem potential_take (cell) :
    potential (weight scale) (Rests.take (one cell) rests) ≤
      potential (weight scale) rests + share (weight scale) cell rests := by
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
    potential w (Rests.block (one cell) rests) + share w cell rests =
      potential w rests := by
  induction rests with
  | nil => rfl
  | cons rest others ih => grind only [block_cons, potential, share]

theorem share_block (cell other) :
    share w other (Rests.block (one cell) rests) ≤ share w other rests := by
  induction rests with
  | nil => exact Nat.le_refl _
  | cons rest others ih => grind only [block_cons, share]

theorem share_le (cell) : share w cell rests ≤ potential w rests := by
  have := @potential_block w rests cell
  omega

theorem exists_largest_share (w rests) :
    ∃ best, ∀ cell, share w cell rests ≤ share w best rests := by
  suffices ∀ gap start, potential w rests - share w start rests = gap →
      ∃ best, ∀ cell, share w cell rests ≤ share w best rests from this _ 0 rfl
  intro gap
  induction gap using Nat.strongRecOn with
  | _ gap ih =>
    intro start _
    by_cases largest : ∀ cell, share w cell rests ≤ share w start rests
    · exact ⟨start, largest⟩
    · obtain ⟨better, _⟩ := Classical.not_forall.1 largest
      have := @share_le w rests better
      exact ih _ (by omega) better rfl

theorem potential_of_met (met : (ofRests rests).Met ∅) : w ∅ ≤ potential w rests := by
  obtain ⟨rest, listed, within⟩ := met
  obtain rfl : rest = ∅ := by grind
  induction listed with
  | head => simp [potential]
  | tail _ _ ih => exact Nat.le_add_left_of_le ih

theorem unmet_of_potential (below : potential (weight scale) rests < 2 ^ scale) :
    ¬ (ofRests rests).Met ∅ := fun met => by
  have : 2 ^ scale ≤ potential (weight scale) rests := by
    simpa [weight_eq] using potential_of_met (w := weight scale) met
  omega

/-- Whatever Maker takes, the potential stays below 1. -/
def Guarded (scale : Nat) (rests : List Cells) : Prop :=
  ∀ cell, potential (weight scale) rests + share (weight scale) cell rests < 2 ^ scale

/-- Breaker, to move at a potential below 1, takes the largest share. -/
theorem exists_guard (below : potential (weight scale) rests < 2 ^ scale) :
    ∃ best, Guarded scale (Rests.block (one best) rests) := by
  obtain ⟨best, largest⟩ := exists_largest_share (weight scale) rests
  refine ⟨best, fun cell => ?_⟩
  have := @potential_block (weight scale) rests best
  have := @share_block (weight scale) rests best cell
  have := largest cell
  omega

/-- **Breaker wins a guarded game, moving second.** -/
theorem Guarded.not_makes (guarded : Guarded scale rests) : ¬ Makes (ofRests rests) := by
  apply not_makes_of_invariant fun A => ∃ rests, Guarded scale rests ∧ A = ofRests rests
  · rintro _ ⟨rests, guarded, rfl⟩
    exact unmet_of_potential (Nat.lt_of_le_of_lt (Nat.le_add_right _ _) (guarded 0))
  · rintro _ ⟨rests, guarded, rfl⟩ cell
    obtain ⟨best, guarded'⟩ :=
      exists_guard (Nat.lt_of_le_of_lt (potential_take cell) (guarded cell))
    exact ⟨best, _, guarded', by rw [Rests.ofRests_block, Rests.ofRests_take]⟩
  · exact ⟨rests, guarded, rfl⟩

theorem share_eq_zero {cell} (unused : ∀ rest ∈ rests, cell ∉ rest) :
    share w cell rests = 0 := by
  induction rests <;> simp_all [share]

/-- Decides `Guarded` for the minimal rests. A share is never more than the potential, so most
families need no look at their cells. -/
def isGuarded (rests : List Cells) : Bool :=
  let rests := Rests.minimal rests
  let scale := rests.foldl (fun most rest => max most (size rest)) 0
  let total := potential (weight scale) rests
  let limit := (one scale).bits
  total + total < limit ||
    total < limit &&
      (unionOf rests id).toList.all fun cell => total + share (weight scale) cell rests < limit

theorem isGuarded_sound (checked : isGuarded rests) : ¬ Makes (ofRests rests) := by
  rw [← Rests.ofRests_minimal]
  simp only [isGuarded, Cells.bits_one] at checked
  generalize Rests.minimal rests = rests at checked
  generalize List.foldl _ 0 rests = scale at checked
  refine Guarded.not_makes (scale := scale) fun cell => ?_
  have := @share_le (weight scale) rests cell
  have := @share_eq_zero (weight scale) rests cell
  simp at checked
  grind only

end Simtb
