import Simtb.Theory.Potential
import Simtb.Theory.Race
/-!
# Defences under a bias

We defend a race, and have `q` **answers** to each move of the opponent's. Both defences here keep a
debt: after a move we owe some answers, and we always have the time to pay them.

- A **paving** is a list of pairs, of which each rest holds one. We owe the partners of the cell
  that was taken.
- **Beck's potential** weighs a rest of `n` cells as `(q + 1)^-n`. We owe `q` moves at the largest
  share.
-/
namespace Simtb
open Goal
variable {q scale : Nat} {turns : List Turn} {rests : List Cells} {A B : Goal}

/-- Whether none of the next `plies` is the opponent's. -/
def waits : (plies : Nat) → List Turn → Bool
  | 0, _ | _, [] => true
  | plies + 1, turn :: later => turn = .ours && waits plies later

/-- Whether at least `q` plies of ours lie between any two of the opponent's. -/
def hasAnswers (q : Nat) : List Turn → Bool
  | [] => true
  | .ours :: later => hasAnswers q later
  | .theirs :: later => waits q later && hasAnswers q later

/-- `Safe owed B` says that the opponent's goal `B` is stopped if we have `owed` plies first. -/
structure Defence (q : Nat) (Safe : Nat → Goal → Prop) : Prop where
  unmet : ∀ {owed B}, Safe owed B → ¬ B.Met ∅
  incurs : ∀ {B}, Safe 0 B → ∀ c, Safe q (B.take (one c))
  pays : ∀ {owed B}, Safe owed B → ∃ c, Safe (owed - 1) (B.block (one c))

theorem Defence.holds {Safe owed} (defence : Defence q Safe) (safe : Safe owed B)
    (hasTime : waits owed turns) (answered : hasAnswers q turns) : Race false turns A B := by
  induction turns generalizing owed A B with
  | nil => exact ⟨defence.unmet safe, .inr rfl⟩
  | cons turn later ih =>
    cases turn
    · obtain ⟨c, next⟩ := defence.pays safe
      refine .of_move (ih next ?_ answered)
      cases owed <;> simp_all [waits]
    · obtain rfl : owed = 0 := by cases owed <;> simp_all [waits]
      simp only [hasAnswers, Bool.and_eq_true] at answered
      exact .of_replies fun c => ih (defence.incurs safe c) answered.1 answered.2

/-! ## Pavings -/

/-- The cells that are paired with this one. -/
def partners (pairs : List (Nat × Nat)) (cell : Nat) : List Nat :=
  pairs.filterMap fun (a, b) => if a = cell then some b else if b = cell then some a else none

/-- Whether each rest holds a pair, and no cell has more than `q` partners. -/
def isPaving (q : Nat) (pairs : List (Nat × Nat)) (rests : List Cells) : Bool :=
  pairs.all (fun (a, b) =>
    a ≠ b && (partners pairs a).length ≤ q && (partners pairs b).length ≤ q) &&
  rests.all fun rest => pairs.any fun (a, b) => a ∈ rest && b ∈ rest

/-- Whatever meets the goal has a cell that we owe, or a whole pair. -/
def Paved (pairs : List (Nat × Nat)) (owed : Nat) (B : Goal) : Prop :=
  ∃ due : List Nat, due.length ≤ owed ∧
    ∀ s, B.Met s → (∃ c ∈ due, c ∈ s) ∨ ∃ pair ∈ pairs, pair.1 ∈ s ∧ pair.2 ∈ s

theorem paved_defence {pairs : List (Nat × Nat)} (differ : ∀ pair ∈ pairs, pair.1 ≠ pair.2)
    (few : ∀ cell, (partners pairs cell).length ≤ q) : Defence q (Paved pairs) where
  unmet := fun ⟨_, _, covers⟩ met => by simpa using covers ∅ met
  incurs := by
    rintro B ⟨due, none, covers⟩ c
    obtain rfl : due = [] := by simpa using none
    refine ⟨partners pairs c, few c, fun s met => ?_⟩
    obtain ⟨⟨a, b⟩, listed, inside⟩ := (covers _ met).resolve_left (by simp)
    have := differ _ listed
    by_cases a = c
    · exact .inl ⟨b, List.mem_filterMap.2 ⟨_, listed, by grind⟩, by grind⟩
    by_cases b = c
    · exact .inl ⟨a, List.mem_filterMap.2 ⟨_, listed, by grind⟩, by grind⟩
    · exact .inr ⟨_, listed, by grind⟩
  pays := by
    rintro owed B ⟨due, short, covers⟩
    refine ⟨due.headD 0, due.tail, by simp; omega, fun s met => ?_⟩
    rcases covers _ met with ⟨c, listed, inside⟩ | ⟨pair, listed, inside⟩
    · exact .inl ⟨c, by cases due <;> grind, by grind⟩
    · exact .inr ⟨pair, listed, by grind⟩

theorem isPaving_sound {pairs} (checked : isPaving q pairs rests) (answered : hasAnswers q turns) :
    Race false turns A (ofRests rests) := by
  simp only [isPaving, Bool.and_eq_true, List.all_eq_true, List.any_eq_true,
    decide_eq_true_eq] at checked
  obtain ⟨answerable, covers⟩ := checked
  have few (cell) : (partners pairs cell).length ≤ q := by
    rcases found : partners pairs cell with _ | ⟨other, _⟩
    · simp
    · have : other ∈ partners pairs cell := by simp [found]
      obtain ⟨pair, listed, _⟩ := List.mem_filterMap.1 this
      have := answerable pair listed
      grind
  refine (paved_defence (fun pair listed => (answerable pair listed).1.1) few).holds (owed := 0)
    ⟨[], by simp, fun s ⟨rest, listed, within⟩ => ?_⟩ (by simp [waits]) answered
  obtain ⟨pair, paired, _⟩ := covers rest listed
  exact .inr ⟨pair, paired, by grind⟩

/-! ## Beck's potential -/

/-- `(q + 1)^-size`, times `(q + 1)^scale`. -/
def biasedWeight (q scale : Nat) (rest : Cells) : Nat := (q + 1) ^ (scale - size rest)

theorem biased_potential_take (cell) :
    potential (biasedWeight q scale) (Rests.take (one cell) rests) ≤
      potential (biasedWeight q scale) rests + q * share (biasedWeight q scale) cell rests := by
  induction rests with
  | nil => simp [Rests.take, potential]
  | cons rest others ih =>
    simp only [Rests.take, potential, share, Nat.mul_add]
    have : biasedWeight q scale (rest \ one cell) ≤
        biasedWeight q scale rest + q * if cell ∈ rest then biasedWeight q scale rest else 0 := by
      simp only [biasedWeight, Cells.size_erase rest cell]
      split
      · have := Nat.pow_le_pow_right (n := q + 1) (by omega)
          (show scale - size (rest \ one cell) ≤ scale - (size (rest \ one cell) + 1) + 1 by omega)
        grind
      · simp
    omega

/-- The potential is below 1, even with one share added for each answer that we have made. -/
def GuardedAfter (q scale owed : Nat) (B : Goal) : Prop :=
  ∃ rests, B = ofRests rests ∧ ∀ cell, potential (biasedWeight q scale) rests +
    (q - owed) * share (biasedWeight q scale) cell rests < (q + 1) ^ scale

theorem guarded_defence : Defence q (GuardedAfter q scale) where
  unmet := by
    rintro owed _ ⟨rests, rfl, below⟩ met
    have : (q + 1) ^ scale ≤ potential (biasedWeight q scale) rests := by
      simpa [biasedWeight] using potential_of_met (w := biasedWeight q scale) met
    have := below 0
    omega
  incurs := by
    rintro _ ⟨rests, rfl, below⟩ c
    refine ⟨_, Rests.ofRests_take.symm, fun _ => ?_⟩
    simpa using Nat.lt_of_le_of_lt (biased_potential_take c) (below c)
  pays := by
    rintro owed _ ⟨rests, rfl, below⟩
    obtain ⟨best, largest⟩ := exists_largest_share (biasedWeight q scale) rests
    refine ⟨best, _, Rests.ofRests_block.symm, fun cell => ?_⟩
    have := @potential_block (biasedWeight q scale) rests best
    have := below best
    have smaller := Nat.le_trans (@share_block _ rests best cell) (largest cell)
    have := Nat.mul_le_mul (show q - (owed - 1) ≤ q - owed + 1 by omega) smaller
    rw [Nat.add_mul] at this
    omega

/-- Whether no move brings Beck's potential of the minimal rests to 1. -/
def isGuardedUnderBias (q : Nat) (rests : List Cells) : Bool :=
  let rests := Rests.minimal rests
  let scale := rests.foldl (fun most rest => max most (size rest)) 0
  let total := potential (biasedWeight q scale) rests
  total < (q + 1) ^ scale && (unionOf rests id).toList.all fun cell =>
    total + q * share (biasedWeight q scale) cell rests < (q + 1) ^ scale

theorem isGuardedUnderBias_sound (checked : isGuardedUnderBias q rests)
    (answered : hasAnswers q turns) : Race false turns A (ofRests rests) := by
  rw [← Rests.ofRests_minimal]
  simp only [isGuardedUnderBias] at checked
  generalize Rests.minimal rests = rests at checked
  generalize List.foldl _ 0 rests = scale at checked
  refine (guarded_defence (scale := scale)).holds (owed := 0) ⟨rests, rfl, fun cell => ?_⟩
    (by simp [waits]) answered
  have := @share_eq_zero (biasedWeight q scale) rests cell
  simp at checked ⊢
  grind only

/-- The number of answers to try. Nothing depends on its being right, since it is checked. -/
def fewestAnswers (turns : List Turn) : Nat :=
  let theirs := turns.zipIdx.filterMap fun (turn, ply) => if turn = .theirs then some ply else none
  (List.zipWith (fun earlier later => later - earlier - 1) theirs theirs.tail).foldl min 256

end Simtb
