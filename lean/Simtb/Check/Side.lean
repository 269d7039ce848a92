import Simtb.Sets.Index
import Simtb.Theory.Avoidance
/-!
# Computing with traps

In an avoidance game the checker holds a player's trap as their safe cells, and the rests among
them.
-/
namespace Simtb
open Goal

/-- What one player may still take: any `safe` cells that hold none of the `rests`. -/
structure Side where
  safe : Cells
  rests : List Cells

namespace Side
variable {side other : Side} {cell : Nat} {s : Cells}

/-- Met by any cells that the player cannot take together. -/
def trap (side : Side) : Goal :=
  ⟨fun s => ¬ s ⊆ side.safe ∨ (ofRests side.rests).Met s,
    fun met within => met.imp (by grind) (mono _ · within)⟩

theorem met_trap : side.trap.Met s ↔ ¬ s ⊆ side.safe ∨ (ofRests side.rests).Met s := Iff.rfl

/-- Whether the player can take all these cells together. -/
@[inline] def allows (side : Side) (cells : Cells) : Bool :=
  cells ⊆ side.safe && !Rests.anyWithin side.rests cells

theorem allows_iff : side.allows s ↔ ¬ side.trap.Met s := by
  simp [allows, met_trap, ← Rests.anyWithin_iff]

/-- Once these cells are out of reach. -/
@[inline] def lose (side : Side) (cells : Cells) : Side :=
  ⟨side.safe \ cells, Rests.block cells side.rests⟩

theorem met_lose {cells} : (side.lose cells).trap.Met s ↔ ¬ Disjoint s cells ∨ side.trap.Met s := by
  simp only [met_trap, lose, Rests.ofRests_block, met_block]
  by_cases apart : Disjoint s cells
  · rw [show s \ cells = s by grind]
    grind
  · grind

/-- A rest of one cell just says that the cell is not safe. -/
def tidy (side : Side) : Side :=
  let losing := Rests.threats side.rests
  if losing = ∅ then side else side.lose losing

theorem trap_tidy : side.tidy.trap = side.trap := by
  ext s
  simp only [tidy]
  split
  · rfl
  refine met_lose.trans (or_iff_right_of_imp fun meets => ?_)
  obtain ⟨c, _, threat⟩ : ∃ c, c ∈ s ∧ c ∈ Rests.threats side.rests := by grind
  exact .inr ⟨_, Rests.mem_threats.1 threat, by grind⟩

/-- Once the player has taken a safe cell, after which others may no longer be safe. -/
@[inline] def take (side : Side) (cell : Nat) : Side :=
  tidy ⟨side.safe \ one cell, Rests.take (one cell) side.rests⟩

theorem trap_lose : (side.lose (one cell)).trap = side.trap.without cell := by
  ext s
  simp only [met_lose, met_without]
  grind

theorem trap_take (safe : cell ∈ side.safe) :
    (side.take cell).trap = (side.trap.take (one cell)).without cell := by
  ext s
  simp only [take, trap_tidy, met_trap, met_without, met_take, Rests.ofRests_take]
  grind

/-- With each cell renamed. -/
def image (side : Side) (σ : Renaming) : Side := ⟨σ.image side.safe, side.rests.map σ.image⟩

theorem trap_image {σ} : (side.image σ).trap.through σ = side.trap := by
  ext s
  rw [met_through, met_trap, met_trap, ← Rests.ofRests_image (σ := σ) (rests := side.rests)]
  simp [image, Renaming.image_subset]

/-- Whether `side` may take all that `other` may. -/
def isFreer (side other : Side) : Bool :=
  other.safe ⊆ side.safe && Rests.covers other.rests side.rests

theorem isFreer_sound (checked : side.isFreer other) : side.trap ≤ other.trap := by
  simp only [isFreer, Bool.and_eq_true, decide_eq_true_eq] at checked
  exact fun s => .imp (by grind) (Rests.covers_sound checked.2 s)

/-- The side of a player who must avoid the `family`, and has `owned`. -/
def ofSets (family : Family) (owned free : Cells) : Side := tidy ⟨free, family.rests owned free⟩

theorem met_ofSets {family owned free} :
    (ofSets family owned free).trap.Met s ↔
      ¬ s ⊆ free ∨ (Goal.ofSets family.sets owned free).Met s := by
  simp only [ofSets, trap_tidy, met_trap, Family.ofRests_rests]

end Side
end Simtb
