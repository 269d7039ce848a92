import Simtb.Check.Claim
/-!
# Checking the proof of a scoring game

Every cell counts to the end, so the checker walks through whole positions. It needs to know only
two things about the score: that more cells never hurt, and which renamings leave it alone.
-/
namespace Simtb

/-- With each cell renamed. -/
def Position.image (position : Position) (σ : Renaming) : Position :=
  ⟨σ.image position.ours, σ.image position.theirs⟩

/-- The renaming keeps the board, and which final positions suit us. -/
def Claim.Symmetric (claim : Claim) (σ : Renaming) : Prop :=
  σ.image claim.board = claim.board ∧
    ∀ position, claim.enough (position.image σ) = claim.enough position

namespace ScoringJudge

/-- A claim about a scoring game, with the two facts about its score. -/
structure Context extends Claim where
  isScored : ∀ position, toClaim.verdict position = none
  monotone : ∀ worse better : Position, enough worse → worse.ours ⊆ better.ours →
    better.theirs ⊆ worse.theirs → enough better
  /-- The header's symmetries, where they are true ones. -/
  symmetries : Array (Option { σ // toClaim.Symmetric σ })

variable (context : Context) (earlier : Earlier)

/-- The position once the symmetries of a `=` have been applied, in order. -/
def imageUnder (position : Position) : (steps : List Nat) → Option Position
  | [] => some position
  | step :: steps => do imageUnder (position.image (← context.symmetries[step]?.join).1) steps

/-- Whether the words prove the position, with these turns left. -/
def check : List Turn → Position → Proof → Bool
  | [], position, .over => context.enough position
  | .ours :: later, position, .move cell next =>
    cell ∈ context.free position && check later (position.play .ours cell) next
  | .theirs :: later, position, .cases cases =>
    everyCase (fun cell => check later (position.play .theirs cell)) cases (context.free position)
  | turns, position, .same line steps => (earlier.positionOn line).any fun known =>
    known.turns = turns && imageUnder context position steps = some known.position
  | turns, position, .score =>
    context.Fits turns position &&
      context.enough ⟨position.ours, position.theirs ∪ context.free position⟩
  | _, _, _ => false
termination_by structural turns => turns

/-- A `position` line means just that the claim holds there. -/
def Shows (known : Known) : Prop := context.Holds ∅ known.turns known.position

variable {context earlier} {turns : List Turn} {position : Position}

theorem holds_of_image {σ} (symmetric : context.Symmetric σ)
    (holds : context.Holds ∅ turns (position.image σ)) : context.Holds ∅ turns position := by
  have free (position : Position) :
      context.free (position.image σ) = σ.image (context.free position) := by
    simp [Claim.free, Position.image, symmetric.1]
  have play (position : Position) (turn cell) :
      (position.play turn cell).image σ = (position.image σ).play turn (σ.apply cell) := by
    cases turn <;> simp [Position.play, Position.image]
  induction turns generalizing position with
  | nil =>
    cases holds with
    | ended over => simp [context.isScored] at over
    | outOfTurns _ enough => exact .outOfTurns (context.isScored _) (symmetric.2 _ ▸ enough)
  | cons turn later ih =>
    cases holds with
    | ended over => simp [context.isScored] at over
    | someMove cell _ legal next =>
      exact .someMove (σ.undo cell) (context.isScored _) (by simpa [free] using legal)
        (ih (by simpa [play] using next))
    | everyMove _ all =>
      exact .everyMove (context.isScored _) fun cell legal =>
        ih (play .. ▸ all (σ.apply cell) (by simpa [free] using legal))

theorem holds_of_imageUnder {steps image} (moved : imageUnder context position steps = some image)
    (holds : context.Holds ∅ turns image) : context.Holds ∅ turns position := by
  induction steps generalizing position with
  | nil => cases moved; exact holds
  | cons step steps ih =>
    obtain ⟨σ, _, moved⟩ := Option.bind_eq_some_iff.1 moved
    exact holds_of_image σ.2 (ih moved)

/-- The reason `score`: if the `worst` that can happen is enough, we may play anything. -/
theorem holds_of_worst {worst : Position} (enough : context.enough worst)
    (fits : context.Fits turns position)
    (ours : worst.ours ⊆ position.ours)
    (theirs : position.theirs ∪ context.free position ⊆ worst.theirs) :
    context.Holds ∅ turns position := by
  induction turns generalizing position with
  | nil => exact .outOfTurns (context.isScored _) (context.monotone _ _ enough ours (by grind))
  | cons turn later ih =>
    have next (cell) (free : cell ∈ context.free position) :
        context.Holds ∅ later (position.play turn cell) := by
      apply ih fits.play <;> (try rw [Claim.free_play]) <;> clear ih <;>
        cases turn <;> simp only [Position.play] <;> grind
    cases turn
    · obtain ⟨cell, free⟩ := fits.exists_free
      exact .someMove cell (context.isScored _) (by simpa) (next cell free)
    · exact .everyMove (context.isScored _) fun cell free => next cell (by simpa using free)

/-- **Words that pass prove their position, if the lines above are true.** -/
theorem check_sound {proof} (checked : check context earlier turns position proof)
    (valid : earlier.Valid context.sets (Shows context)) : context.Holds ∅ turns position := by
  induction size : turns.length using Nat.strongRecOn generalizing turns position proof with
  | _ _ ih =>
  subst size
  unfold check at checked
  split at checked
  next => exact .outOfTurns (context.isScored _) checked
  next =>
    obtain ⟨free, proved⟩ := Bool.and_eq_true_iff.1 checked
    exact .someMove _ (context.isScored _) (by simpa using free) (ih _ (by simp) proved rfl)
  next =>
    refine .everyMove (context.isScored _) fun cell free => ?_
    obtain ⟨_, proved⟩ := everyCase_sound checked (Cells.mem_sdiff.1 free).1
    exact ih _ (by simp) proved rfl
  next =>
    simp only [Option.any_eq_true, Bool.and_eq_true, decide_eq_true_eq] at checked
    obtain ⟨known, found, rfl, moved⟩ := checked
    exact holds_of_imageUnder moved (valid.positions _ _ found)
  next =>
    obtain ⟨fits, enough⟩ := Bool.and_eq_true_iff.1 checked
    exact holds_of_worst enough (of_decide_eq_true fits) (fun _ => id) fun _ => id
  next => contradiction

/-- The walk and its soundness, in the form that `Lines.lean` takes. -/
def judge (context : Context) : Judge context.toClaim where
  Shows := Shows context
  check earlier known := check context earlier known.turns known.position
  checkReplies earlier later position barred cases :=
    everyCase (fun cell => check context earlier later (position.play .theirs cell)) cases
      (context.free position \ barred)
  check_sound := check_sound
  holds shows _ _ := shows
  checkReplies_sound checked valid isOpen _ := .everyMove isOpen fun _ legal =>
    (everyCase_sound checked legal).elim fun _ proved => check_sound proved valid

end ScoringJudge
end Simtb
