import Simtb.Check.AvoidersPotential
import Simtb.Check.Claim
import Simtb.Check.Count
import Simtb.Check.Hints
import Simtb.Check.Slots
/-!
# Checking the proof of an avoidance game

The checker walks down the proof with each player's safe cells, and the rests among them.
-/
namespace Simtb.AvoidanceJudge
open Goal

/-! ## The walk -/

/-- All that the rest of the game depends on, but for the turns. -/
structure State where
  ours : Side
  theirs : Side

/-- What stays the same throughout a claim. We `attack` if running out of turns would fail it. -/
structure Context extends Claim where
  attacks : Bool
  symmetries : Hints.Symmetries

variable (context : Context) (earlier : Earlier)

/-- After a safe move. -/
@[inline] def State.play (state : State) : Turn → Nat → State
  | .ours, cell => ⟨state.ours.take cell, state.theirs.lose (one cell)⟩
  | .theirs, cell => ⟨state.ours.lose (one cell), state.theirs.take cell⟩

/-- The state of a position, found afresh, so that a line need store only the position. -/
def stateAt (position : Position) : State :=
  let free := context.free position
  ⟨.ofSets context.ours position.ours free, .ofSets context.theirs position.theirs free⟩

/-- The cells that the symmetries of `=` need not match up, by kind. -/
def State.looseCells (state : State) (board : Cells) : List Cells :=
  Hints.looseCells board state.ours.safe state.theirs.safe
    (unionOf state.ours.rests id ∪ unionOf state.theirs.rests id)

/-- `=`: the symmetries match up the cells of the rests, and a hint the others. -/
def same (turns : List Turn) (state : State) (line : Nat) (steps : List Nat) : Bool :=
  (earlier.positionOn line).any fun known =>
  (Hints.compose context.symmetries steps).any fun images =>
    let model := stateAt context known.position
    let images := Hints.matchLoose context.board images (state.looseCells context.board)
      (model.looseCells context.board)
    (Renaming.ofImages images).any fun σ =>
      known.turns = turns && (state.ours.image σ).isFreer model.ours &&
        model.theirs.isFreer (state.theirs.image σ)

/-- Every legal move that is safe for the opponent needs a case, which `next` checks. -/
@[inline] def replies (next : State → Proof → Bool) (state : State) (barred : Cells)
    (cases : List (Nat × Proof)) : Bool :=
  everyCase (fun cell => next (state.play .theirs cell)) cases (state.theirs.safe \ barred)

/-- Whether the words prove the state, with these turns left. -/
def check : List Turn → State → Proof → Bool
  | [], _, .over => !context.attacks
  | .ours :: later, state, .move cell next =>
    state.ours.allows (one cell) && check later (state.play .ours cell) next
  | .theirs :: later, state, .cases cases => replies (check later) state ∅ cases
  | turns, state, .same line steps => same context earlier turns state line steps
  | turns, ⟨ours, theirs⟩, .count =>
    counts context.attacks turns ours theirs (Hints.kept ours.safe theirs.safe ours.rests)
      (Hints.chosen theirs.rests)
  | turns, ⟨ours, theirs⟩, .slots alone pairs splits =>
    hasSlots context.attacks turns ours theirs alone pairs splits
  | turns, ⟨ours, theirs⟩, .lu => isLight context.attacks turns ours theirs
  | _, _, _ => false
termination_by structural turns => turns

/-! ## Soundness -/

/-- What `check` vouches for. -/
def State.Wins (state : State) (turns : List Turn) : Prop :=
  Avoids context.attacks turns state.ours.trap state.theirs.trap

/-- What a `position` line means. No zone plays a part. -/
def Shows (known : Known) : Prop := (stateAt context known.position).Wins context known.turns

variable {context earlier} {turns later : List Turn} {state : State} {position : Position}

theorem same_sound {line steps} (checked : same context earlier turns state line steps)
    (valid : earlier.Valid context.sets (Shows context)) : state.Wins context turns := by
  simp only [same, Option.any_eq_true, Bool.and_eq_true, decide_eq_true_eq] at checked
  obtain ⟨known, found, _, _, σ, _, ⟨rfl, ours⟩, theirs⟩ := checked
  refine (Avoids.through (valid.positions _ _ found) σ).mono ?_ ?_
  · exact Side.trap_image (side := state.ours) ▸ fun _ => Side.isFreer_sound ours _
  · exact Side.trap_image (side := state.theirs) ▸ fun _ => Side.isFreer_sound theirs _

theorem replies_sound {next barred cases cell} (checked : replies next state barred cases)
    (truthful : ∀ state proof, next state proof → state.Wins context later)
    (safe : ¬ state.theirs.trap.Met (one cell)) (legal : cell ∉ barred) :
    Avoids context.attacks later (state.ours.trap.without cell)
      ((state.theirs.trap.take (one cell)).without cell) := by
  have safe : cell ∈ state.theirs.safe := Classical.byContradiction fun _ => safe (.inl (by grind))
  obtain ⟨proof, proved⟩ := everyCase_sound checked (Cells.mem_sdiff.2 ⟨safe, legal⟩)
  simpa only [State.Wins, State.play, Side.trap_lose, Side.trap_take safe] using truthful _ _ proved

/-- **Words that pass prove their position, if the lines above are true.** -/
theorem check_sound (valid : earlier.Valid context.sets (Shows context)) (state proof)
    (checked : check context earlier turns state proof) : state.Wins context turns := by
  induction size : turns.length using Nat.strongRecOn generalizing turns state proof with
  | _ _ ih =>
  subst size
  unfold check at checked
  split at checked
  next => simpa [State.Wins, Avoids] using checked
  next cell _ =>
    obtain ⟨allowed, proved⟩ := Bool.and_eq_true_iff.1 checked
    have safe : cell ∈ state.ours.safe := by
      simp [Side.allows, Cells.subset_iff] at allowed
      exact allowed.1
    refine ⟨cell, Side.allows_iff.1 allowed, ?_⟩
    simpa only [State.Wins, State.play, Side.trap_lose, Side.trap_take safe] using
      ih _ (by simp) _ _ proved rfl
  next =>
    exact fun _ safe => replies_sound checked (fun _ _ proved => ih _ (by simp) _ _ proved rfl) safe
      (by simp)
  next => exact same_sound checked valid
  next => exact counts_sound checked
  next => exact hasSlots_sound checked
  next => exact isLight_sound checked
  next => contradiction

/-- The traps of a position change as `Avoids` says that they do. -/
theorem trap_ofSets {family : Family} {owned free cell} (isFree : cell ∈ free) :
    (Side.ofSets family (owned ∪ one cell) (free \ one cell)).trap =
        ((Side.ofSets family owned free).trap.take (one cell)).without cell ∧
      (Side.ofSets family owned (free \ one cell)).trap =
        (Side.ofSets family owned free).trap.without cell := by
  constructor <;> ext s <;> simp only [met_without, met_take, Side.met_ofSets]
  · rw [← ofSets_take (by grind), met_take]
    grind
  · rw [← ofSets_block, met_block]
    by_cases cell ∈ s
    · grind
    · rw [show s \ one cell = s by grind]
      grind

theorem safe_iff {family : Family} {owned free cell} :
    ¬ (Side.ofSets family owned free).trap.Met (one cell) ↔
      cell ∈ free ∧ Rests.anyWithin family.sets (owned ∪ one cell) = false := by
  rw [Side.met_ofSets, ← Bool.not_eq_true, Rests.anyWithin_iff, Goal.ofSets]
  by_cases cell ∈ free
  · simp only [show one cell ∩ free = one cell by grind]
    grind
  · grind

theorem verdict_eq_none (avoidance : context.ending = .avoidance) :
    context.verdict position = none ↔ Rests.anyWithin context.ours.sets position.ours = false ∧
      Rests.anyWithin context.theirs.sets position.theirs = false := by
  simp [Claim.verdict, avoidance, -Rests.anyWithin_iff]

/-- A reply either loses at once, or is one of those that `Avoids` speaks of. -/
theorem holds_after_reply {cell} (avoidance : context.ending = .avoidance)
    (isOpen : context.verdict position = none) (free : cell ∈ context.free position)
    (avoids : ¬ (stateAt context position).theirs.trap.Met (one cell) →
      Avoids context.attacks later ((stateAt context position).ours.trap.without cell)
        (((stateAt context position).theirs.trap.take (one cell)).without cell))
    (holds : ∀ position, context.verdict position = none →
      (stateAt context position).Wins context later →
      context.Holds ∅ later position) :
    context.Holds ∅ later (position.play .theirs cell) := by
  rw [verdict_eq_none avoidance] at isOpen
  cases loses : Rests.anyWithin context.theirs.sets (position.theirs ∪ one cell)
  · refine holds _ ((verdict_eq_none avoidance).2 ⟨isOpen.1, loses⟩) ?_
    simp only [State.Wins, stateAt, Claim.free_play]
    simp only [Position.play, trap_ofSets free]
    exact avoids (safe_iff.2 ⟨free, loses⟩)
  · exact .ended (by simp only [Claim.verdict, avoidance, Position.play, isOpen.1, loses]; rfl)

theorem holds_of_wins (avoidance : context.ending = .avoidance)
    (enough : ∀ position, context.attacks = false → context.enough position) (position)
    (isOpen : context.verdict position = none)
    (wins : (stateAt context position).Wins context turns) :
    context.Holds ∅ turns position := by
  induction turns generalizing position with
  | nil => exact .outOfTurns isOpen (enough _ wins)
  | cons turn later ih =>
    cases turn
    · obtain ⟨cell, safe, next⟩ := wins
      obtain ⟨free, safe⟩ := safe_iff.1 safe
      refine .someMove cell isOpen (by simpa) (ih _ ?_ ?_)
      · exact (verdict_eq_none avoidance).2 ⟨safe, ((verdict_eq_none avoidance).1 isOpen).2⟩
      · simp only [State.Wins, stateAt, Claim.free_play]
        simp only [Position.play, trap_ofSets free]
        exact next
    · exact .everyMove isOpen fun cell free =>
        holds_after_reply avoidance isOpen (by simpa using free) (wins cell) ih

/-- The walk and its soundness, in the form that `Lines.lean` takes. -/
def judge (context : Context) (avoidance : context.ending = .avoidance)
    (enough : ∀ position, context.attacks = false → context.enough position) :
    Judge context.toClaim where
  Shows := Shows context
  check earlier known := check context earlier known.turns (stateAt context known.position)
  checkReplies earlier later position :=
    replies (check context earlier later) (stateAt context position)
  check_sound checked valid := check_sound valid _ _ checked
  holds shows isOpen _ := holds_of_wins avoidance enough _ isOpen shows
  checkReplies_sound checked valid isOpen _ := .everyMove isOpen fun _ legal =>
    have ⟨free, legal⟩ := Cells.mem_sdiff.1 legal
    holds_after_reply avoidance isOpen free (replies_sound checked (check_sound valid) · legal)
      (holds_of_wins avoidance enough)

end Simtb.AvoidanceJudge
