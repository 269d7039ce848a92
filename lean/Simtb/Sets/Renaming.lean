import Simtb.Sets.Cells
/-!
# Renaming the cells

Any permutation turns a game into one that is just as easy to win. So most rules may use any
permutation that the file suggests, whether or not it is a symmetry of the board.
-/
namespace Simtb

/-- A permutation of all cells. -/
structure Renaming where
  apply : Nat → Nat
  undo : Nat → Nat
  undo_apply : ∀ c, undo (apply c) = c
  apply_undo : ∀ c, apply (undo c) = c

attribute [simp, grind =] Renaming.undo_apply Renaming.apply_undo

namespace Renaming
variable {σ : Renaming} {s t : Cells} {c : Nat}

/-- The renaming that undoes it. -/
def inverse (σ : Renaming) : Renaming := ⟨σ.undo, σ.apply, σ.apply_undo, σ.undo_apply⟩

@[simp, grind =] theorem inverse_apply : σ.inverse.apply c = σ.undo c := rfl
@[simp, grind =] theorem inverse_undo : σ.inverse.undo c = σ.apply c := rfl

/-- Exchanges two cells, and leaves the others. -/
def exchange (a b : Nat) : Renaming :=
  let swap c := if c = a then b else if c = b then a else c
  ⟨swap, swap, by grind, by grind⟩

/-- A table leaves alone the cells beyond its end. -/
@[inline] def lookUp (table : Array Nat) (cell : Nat) : Nat := table.getD cell cell

/-- The inverse, if the images are a permutation. `areInverse` finds out. -/
def inverseTable (images : Array Nat) : Array Nat :=
  images.size.fold (init := images) fun cell _ table => table.setIfInBounds images[cell] cell

/-- Whether each table undoes the other. -/
def areInverse (f g : Array Nat) : Bool :=
  f.size = g.size &&
    f.size.all fun c _ => lookUp g (lookUp f c) = c && lookUp f (lookUp g c) = c

theorem areInverse_sound {f g} (checked : areInverse f g) (c : Nat) :
    lookUp g (lookUp f c) = c ∧ lookUp f (lookUp g c) = c := by
  simp only [areInverse, Nat.all_eq_finRange_all, Bool.and_eq_true, decide_eq_true_eq,
    List.all_eq_true] at checked
  by_cases inTable : c < f.size
  · exact checked.2 ⟨c, inTable⟩ (List.mem_finRange _)
  · simp [lookUp, inTable, ← checked.1]

/-- The renaming with these images, if they are a permutation. -/
def ofImages (images : Array Nat) : Option Renaming :=
  let sources := inverseTable images
  if checked : areInverse images sources then
    some ⟨lookUp images, lookUp sources, (areInverse_sound checked · |>.1),
      (areInverse_sound checked · |>.2)⟩
  else none

/-- The set of the members' images. -/
def image (σ : Renaming) (s : Cells) : Cells := s.mapOnto σ.apply ∅

@[simp, grind =] theorem mem_image : c ∈ σ.image s ↔ σ.undo c ∈ s := by
  simp only [image, Cells.mem_mapOnto, Cells.not_mem_empty, false_or]
  exact ⟨by grind, fun member => ⟨_, member, by simp⟩⟩

@[simp] theorem image_empty : σ.image ∅ = ∅ := by grind
@[simp] theorem image_one : σ.image (one c) = one (σ.apply c) := by grind
@[simp] theorem image_union : σ.image (s ∪ t) = σ.image s ∪ σ.image t := by grind
@[simp] theorem image_sdiff : σ.image (s \ t) = σ.image s \ σ.image t := by grind
@[simp] theorem image_inverse : σ.image (σ.inverse.image s) = s := by grind
@[simp] theorem inverse_image : σ.inverse.image (σ.image s) = s := by grind

theorem image_subset : σ.image s ⊆ t ↔ s ⊆ σ.inverse.image t :=
  ⟨fun within c _ => by have := within (σ.apply c); grind,
    fun within c _ => by have := within (σ.undo c); grind⟩

@[simp] theorem size_image : size (σ.image s) = size s := by
  induction s using Cells.induction with
  | empty => simp
  | erase s c member ih =>
    rw [Cells.size_erase s c, Cells.size_erase (σ.image s) (σ.apply c), ← ih]
    simp [member]

end Renaming
end Simtb
