import Simtb.Sets.Renaming
/-!
# What a player still needs

A **goal** says which further cells would complete one of a player's sets. It forgets how the
position arose, so positions that differ only in cells that no longer matter have the same goal.

Suppose that the sets are `{a, b}` and `{a, c}`. If the player takes `a`, either of `b` and `c`
meets the goal. If the opponent then blocks `b`, only `c` does. To take or block a cell that has
already gone changes nothing, so such a move is a pass.
-/
namespace Simtb

/-- A property of sets of cells that more cells never spoil. -/
structure Goal where
  Met : Cells → Prop
  mono : ∀ {s t}, Met s → s ⊆ t → Met t

namespace Goal
variable {A B C : Goal} {s t x y : Cells} {k : Nat}

@[ext] theorem ext (same : ∀ s, A.Met s ↔ B.Met s) : A = B := by
  cases A; cases B
  simpa [funext_iff] using same

/-- After the player has taken these cells. -/
def take (A : Goal) (cells : Cells) : Goal :=
  ⟨fun s => A.Met (s ∪ cells), fun met _ => A.mono met (by grind)⟩

/-- After the opponent has taken these cells. -/
def block (A : Goal) (cells : Cells) : Goal :=
  ⟨fun s => A.Met (s \ cells), fun met _ => A.mono met (by grind)⟩

/-- To meet one of two goals. -/
def either (A B : Goal) : Goal :=
  ⟨fun s => A.Met s ∨ B.Met s, fun met within => met.imp (A.mono · within) (B.mono · within)⟩

/-- The goal in which each cell plays the part that its image plays in `A`. -/
def through (A : Goal) (σ : Renaming) : Goal :=
  ⟨fun s => A.Met (σ.image s), fun met _ => A.mono met (by grind)⟩

/-- To hold one of these **rests**, which are the cells that sets still lack. -/
def ofRests (rests : List Cells) : Goal :=
  ⟨fun s => ∃ rest ∈ rests, rest ⊆ s, fun ⟨rest, listed, _⟩ _ => ⟨rest, listed, by grind⟩⟩

@[simp] theorem met_take : (A.take x).Met s ↔ A.Met (s ∪ x) := Iff.rfl
@[simp] theorem met_block : (A.block x).Met s ↔ A.Met (s \ x) := Iff.rfl
@[simp] theorem met_either : (A.either B).Met s ↔ A.Met s ∨ B.Met s := Iff.rfl
@[simp] theorem met_through {σ} : (A.through σ).Met s ↔ A.Met (σ.image s) := Iff.rfl
theorem met_ofRests {rests} : (ofRests rests).Met s ↔ ∃ rest ∈ rests, rest ⊆ s := Iff.rfl

@[simp] theorem take_empty : A.take ∅ = A := by ext; simp
@[simp] theorem block_empty : A.block ∅ = A := by ext; simp

theorem through_take {σ c} :
    (A.through σ).take (one c) = (A.take (one (σ.apply c))).through σ := by ext; simp

theorem through_block {σ c} :
    (A.through σ).block (one c) = (A.block (one (σ.apply c))).through σ := by ext; simp

/-- `A ≤ B` says that `B` is at least as easy to meet. -/
instance : LE Goal := ⟨fun A B => ∀ s, A.Met s → B.Met s⟩

theorem le_refl (A : Goal) : A ≤ A := fun _ => id
theorem le_trans (ab : A ≤ B) (bc : B ≤ C) : A ≤ C := fun s met => bc s (ab s met)
theorem le_take : A ≤ A.take x := fun _ met => A.mono met (by grind)
theorem block_le : A.block x ≤ A := fun _ met => A.mono met (by grind)
theorem take_le_take (le : A ≤ B) : A.take x ≤ B.take x := fun _ => le _
theorem block_le_block (le : A ≤ B) : A.block x ≤ B.block x := fun _ => le _

/-- `A ≤ B`, as far as a player with only `turns` more cells can tell. -/
def LeWithin (turns : Nat) (A B : Goal) : Prop := ∀ s, size s ≤ turns → A.Met s → B.Met s

theorem leWithin (le : A ≤ B) : LeWithin k A B := fun s _ => le s

theorem LeWithin.trans (ab : LeWithin k A B) (bc : LeWithin k B C) : LeWithin k A C :=
  fun s small met => bc s small (ab s small met)

theorem LeWithin.take {c} (le : LeWithin (k + 1) A B) :
    LeWithin k (A.take (one c)) (B.take (one c)) := fun s _ =>
  le _ (by have := Cells.size_union_le s (one c); simp at this; omega)

theorem LeWithin.block (le : LeWithin k A B) : LeWithin k (A.block x) (B.block x) :=
  fun s small => le _ (Nat.le_trans (Cells.size_le (by grind)) small)

/-- No cells at all would meet it: the player has no rests. -/
def Hopeless (A : Goal) : Prop := ∀ s, ¬ A.Met s

/-- No cell outside `zone` matters. -/
def Inside (A : Goal) (zone : Cells) : Prop := ∀ s, A.Met s → A.Met (s ∩ zone)

theorem Inside.take_eq (inside : A.Inside t) (apart : Disjoint x t) : A.take x = A :=
  ext fun s => ⟨fun met => A.mono (inside _ met) (by grind), le_take s⟩

theorem Inside.block_eq (inside : A.Inside t) (apart : Disjoint x t) : A.block x = A :=
  ext fun s => ⟨block_le s, fun met => A.mono (inside _ met) (by grind)⟩

theorem Inside.take (inside : A.Inside t) : (A.take x).Inside (t \ x) :=
  fun _ met => A.mono (inside _ met) (by grind)

theorem Inside.block (inside : A.Inside t) : (A.block x).Inside (t \ x) :=
  fun _ met => A.mono (inside _ met) (by grind)

theorem Inside.widen (inside : A.Inside t) (wider : t ⊆ s) : A.Inside s :=
  fun _ met => A.mono (inside _ met) (by grind)

/-- The goal of a player with these sets, who has `owned` and can hope only for cells of `zone`. -/
def ofSets (sets : List Cells) (owned zone : Cells) : Goal :=
  ⟨fun s => (ofRests sets).Met (owned ∪ (s ∩ zone)), fun met _ => mono _ met (by grind)⟩

theorem inside_ofSets {sets owned zone} : (ofSets sets owned zone).Inside zone :=
  fun _ met => (ofRests sets).mono met (by grind)

theorem ofSets_take {sets owned zone} (free : x ⊆ zone) :
    (ofSets sets owned zone).take x = ofSets sets (owned ∪ x) (zone \ x) :=
  ext fun _ => by
    constructor <;> exact fun met => (ofRests sets).mono met (by grind)

theorem ofSets_block {sets owned zone} :
    (ofSets sets owned zone).block x = ofSets sets owned (zone \ x) :=
  ext fun _ => by
    constructor <;> exact fun met => (ofRests sets).mono met (by grind)

end Goal
end Simtb
