import Simtb.Theory.Race
/-!
# Zones: the cells that a win can spare

Suppose that we need only `a, b` or `a, c`, and the opponent plays `z`. We take `a`, and then
whichever of `b` and `c` is left. That win would stand if the opponent had one more cell, other than
those three. So it answers every such reply as well. The three cells are its **zone**, and we call
the others **spare**.

One case needs care. The reply `z` and the spare cell `y` may together complete a set of the
opponent's, although `y` alone does not. So the win must stand against *every* goal that is no
easier than the opponent's with `y`, and is not yet met.
-/
namespace Simtb
open Goal
variable {attacks : Bool} {turns later : List Turn} {A B A' B' : Goal} {spare gift : Cells}

/-- The opponent, whose goal was `B`, is given the cells `gift`, and is left with the goal `B'`. -/
structure Gift (spare : Cells) (B : Goal) (gift : Cells) (B' : Goal) : Prop where
  isSpare : gift ⊆ spare
  /-- An opponent who has rests gets at most one cell. -/
  small : B.Hopeless ∨ size gift ≤ 1
  le : B' ≤ B.take gift
  unmet : ¬ B'.Met ∅

/-- We win the race, and would still win it after any gift of `spare` cells. -/
def Spares (attacks : Bool) (turns : List Turn) (A B : Goal) (spare : Cells) : Prop :=
  ¬ B.Met ∅ ∧ ∀ gift B', Gift spare B gift B' → Race attacks turns (A.block gift) B'

/-- The same, once the opponent has made this reply. -/
def SparesAfter (attacks : Bool) (later : List Turn) (A B : Goal) (spare : Cells) (reply : Nat) :=
  ∀ gift B', Gift spare B gift B' →
    Race attacks later ((A.block gift).block (one reply)) (B'.take (one reply))

theorem Gift.nothing (unmet : ¬ B.Met ∅) : Gift spare B ∅ B :=
  ⟨by grind, .inr (by simp), le_take, unmet⟩

theorem Spares.race (spares : Spares attacks turns A B spare) : Race attacks turns A B := by
  simpa using spares.2 _ _ (.nothing spares.1)

theorem SparesAfter.race {reply} (spares : SparesAfter attacks later A B spare reply)
    (unmet : ¬ B.Met ∅) : Race attacks later (A.block (one reply)) (B.take (one reply)) := by
  simpa using spares _ _ (.nothing unmet)

theorem Race.spares (race : Race attacks turns A B) : Spares attacks turns A B ∅ := by
  refine ⟨race.unmet, fun gift B' given => ?_⟩
  obtain rfl : gift = ∅ := by have := given.isSpare; grind
  exact race.mono (by simpa using le_refl A) (by simpa using given.le)

theorem Race.sparesAfter {reply}
    (race : Race attacks later (A.block (one reply)) (B.take (one reply))) :
    SparesAfter attacks later A B ∅ reply := by
  intro gift B' given
  obtain rfl : gift = ∅ := by have := given.isSpare; grind
  exact race.mono (by simpa using le_refl _) (take_le_take (by simpa using given.le))

namespace Spares

theorem of_met (met : A.Met ∅) (unmet : ¬ B.Met ∅) : Spares attacks turns A B spare :=
  ⟨unmet, fun _ _ given => .of_met (by simpa using met) given.unmet⟩

theorem of_move {c} (spares : Spares attacks later (A.take (one c)) (B.block (one c)) spare) :
    Spares attacks (.ours :: later) A B (spare \ one c) := by
  refine ⟨by simpa using spares.1, fun gift B' ⟨isSpare, small, le, unmet⟩ => .of_move (c := c) ?_⟩
  have given : Gift spare (B.block (one c)) gift (B'.block (one c)) :=
    ⟨by grind, small.imp_left fun hopeless _ => hopeless _,
      fun s met => B.mono (le _ met) (by grind), by simpa using unmet⟩
  exact (spares.2 _ _ given).mono (fun s met => A.mono met (by grind)) (le_refl _)

theorem of_replies (unmet : ¬ B.Met ∅) (all : ∀ reply, SparesAfter attacks later A B spare reply) :
    Spares attacks (.theirs :: later) A B spare :=
  ⟨unmet, fun gift B' given => .of_replies fun reply => all reply gift B' given⟩

theorem mono {fewer} (spares : Spares attacks turns A B spare) (ours : A ≤ A') (theirs : B' ≤ B)
    (hopeless : B'.Hopeless → B.Hopeless) (within : fewer ⊆ spare) :
    Spares attacks turns A' B' fewer := by
  refine ⟨mt (theirs _) spares.1, fun gift B'' ⟨isSpare, small, le, unmet⟩ => ?_⟩
  have given : Gift spare B gift B'' :=
    ⟨by grind, small.imp_left hopeless, le_trans le (take_le_take theirs), unmet⟩
  exact (spares.2 _ _ given).mono (block_le_block ours) (le_refl _)

theorem through (spares : Spares attacks turns A B spare) (σ : Renaming) :
    Spares attacks turns (A.through σ) (B.through σ) (σ.inverse.image spare) := by
  refine ⟨by simpa using spares.1, fun gift B' ⟨isSpare, small, le, unmet⟩ => ?_⟩
  have given : Gift spare B (σ.image gift) (B'.through σ.inverse) :=
    ⟨Renaming.image_subset.2 isSpare,
      small.imp (fun hopeless s => by simpa using hopeless (σ.inverse.image s)) (by simp),
      fun s met => by simpa using le _ met, by simpa using unmet⟩
  exact ((spares.2 _ _ given).through σ).mono (fun s => by simp) (fun s => by simp)

/-- The case for the reply `x` also answers any spare reply that does not win at once. -/
theorem other_reply {x y} (spares : Spares attacks later (A.block (one x)) (B.take (one x)) spare)
    (isSpare : y ∈ spare) (noThreat : ¬ B.Met (one y)) :
    Race attacks later (A.block (one y)) (B.take (one y)) := by
  have given : Gift spare (B.take (one x)) (one y) (B.take (one y)) :=
    ⟨by grind, .inr (by simp), fun s met => B.mono met (by grind), by simpa using noThreat⟩
  exact (spares.2 _ _ given).mono (fun s met => A.mono met (by grind)) (le_refl _)

/-- Against an opponent with no rests, the case for `x` answers any reply `y` that leaves us as much
within the zone. That includes each `y` that is spare, or that `x` dominates. -/
theorem of_hopeless {x y fewer} (hopeless : B.Hopeless)
    (spares : Spares attacks later (A.block (one x)) (B.take (one x)) spare)
    (within : fewer ⊆ spare)
    (asMuch : ∀ s, Disjoint s spare → A.Met (s \ one x) → A.Met (s \ one y)) :
    SparesAfter attacks later A B fewer y := by
  intro gift B' ⟨isSpare, _, le, _⟩
  have given : Gift spare (B.take (one x)) spare (B'.take (one y)) :=
    ⟨by grind, .inl fun _ => hopeless _, fun _ met => absurd (le _ met) (hopeless _),
      fun met => hopeless _ (le _ met)⟩
  exact (spares.2 _ _ given).mono
    (fun s met => A.mono (asMuch (s \ spare) (by grind) met) (by grind)) (le_refl _)

end Spares

/-! ## Forced replies -/

/-- No reply wins at once for the opponent, even after a gift. -/
def Quiet (spare : Cells) (B : Goal) : Prop :=
  ∀ gift B', Gift spare B gift B' → ∀ reply, ¬ B'.Met (one reply)

/-- That is why a forced reply adds the opponent's rests of two cells to the zone. -/
theorem quiet_of_sizes {rests : List Cells}
    (large : ∀ rest ∈ rests, 2 ≤ size rest ∧ (size rest = 2 → Disjoint rest spare)) :
    Quiet spare (ofRests rests) := by
  intro gift B' ⟨isSpare, small, le, _⟩ reply met
  have small := small.resolve_left fun hopeless => hopeless _ (le _ met)
  obtain ⟨rest, listed, within⟩ := le _ met
  obtain ⟨atLeastTwo, apart⟩ := large rest listed
  have atMostTwo := Nat.le_trans (Cells.size_le within) (Cells.size_union_le _ _)
  rw [Cells.size_one] at atMostTwo
  have apart := apart (by omega)
  have := Cells.size_le (show rest ⊆ one reply by grind)
  rw [Cells.size_one] at this
  omega

/-- A reply that leaves one of our threats needs no case. -/
theorem Quiet.ignores {threat reply} (quiet : Quiet spare B) (met : A.Met (one threat))
    (kept : threat ∉ spare) (differ : reply ≠ threat) :
    SparesAfter attacks (.ours :: later) A B spare reply := fun gift B' given =>
  .of_move (c := threat) <| .of_met (A.mono met (by have := given.isSpare; grind))
    (by simpa using quiet gift B' given reply)

/-- The reply that blocks it has a case, which stands after the same gifts. -/
theorem Quiet.blocks {reply more} (quiet : Quiet spare B) (within : spare ⊆ more)
    (spares : Spares attacks later (A.block (one reply)) (B.take (one reply)) more) :
    SparesAfter attacks later A B spare reply := by
  intro gift B' given
  have given' : Gift more (B.take (one reply)) gift (B'.take (one reply)) :=
    ⟨by have := given.isSpare; grind, given.small.imp_left fun hopeless _ => hopeless _,
      fun s met => B.mono (given.le _ met) (by grind), by simpa using quiet gift B' given reply⟩
  exact (spares.2 _ _ given').mono (fun s met => A.mono met (by grind)) (le_refl _)

end Simtb
