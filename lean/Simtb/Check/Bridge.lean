import Simtb.Check.AvoidanceJudge
import Simtb.Check.RaceJudge
import Simtb.Check.ScoringJudge
import Simtb.Check.Targets
import Simtb.Theory.Players
import Simtb.Theory.Scores
/-!
# From a game of the specification to a claim, and back

This file makes a `Claim` of a `Game`, chooses its judge, and shows that a claim which holds is a
result that can be forced.
-/
namespace Simtb
open Goal

/-- A ply of the `mover`'s, as `side` sees it. -/
def Player.turn (side mover : Player) : Turn := if mover = side then .ours else .theirs

/-- The board that a position of `side`'s claim stands for. -/
def Position.toBoard (position : Position) (side : Player) : Board := fun cell =>
  if cell ∈ position.ours then some side
  else if cell ∈ position.theirs then some side.other
  else none

/-- The position in which the first player has `first`, and the second `second`. -/
def Player.position (side : Player) (first second : Cells) : Position :=
  if side = .first then ⟨first, second⟩ else ⟨second, first⟩

theorem Position.held_ours {position : Position} {side} :
    (position.toBoard side).held side = (· ∈ position.ours : Nat → Bool) := by
  funext c
  by_cases c ∈ position.ours <;> simp [Board.held, toBoard, *]

theorem Position.held_theirs {position : Position} {side} :
    (position.toBoard side).held side.other =
      (· ∈ position.theirs \ position.ours : Nat → Bool) := by
  funext c
  by_cases c ∈ position.ours <;> simp [Board.held, toBoard, Player.other_ne.symm, *]

/-- Both players' targets as lists of sets, which is how proofs speak of them. -/
def Game.sets (game : Game) : Sets :=
  ⟨.of (game.targets.1.toSets game.cells), .of (game.targets.2.toSets game.cells)⟩

/-- That `side` can force a win or, if `drawSuits`, at least a draw. -/
structure Question where
  game : Game
  side : Player
  drawSuits : Bool

namespace Question
variable (question : Question)

/-- The results that suit `side`. -/
def good (result : Result) : Bool :=
  if question.drawSuits then result ≠ some question.side.other else result = some question.side

/-- The answer is yes, in the terms of the specification. -/
def Holds : Prop :=
  question.game.Forces question.side question.good question.game.turns question.game.startBoard

/-- `sets` must be `question.game.sets`. It is passed in so that two claims can share it. -/
def claim (sets : Sets) : Claim where
  side := question.side
  board := .below question.game.cells
  sets := sets
  ending := question.game.ending
  enough position := question.good (question.game.finalResult (position.toBoard question.side))

variable {question} {position : Position}

theorem endedBy_iff (apart : Disjoint position.ours position.theirs) :
    let claim := question.claim question.game.sets
    let ends := question.game.ending = .race ∨ question.game.ending = .avoidance
    let board := position.toBoard question.side
    (question.game.EndedBy question.side board ↔
        ends ∧ Rests.anyWithin claim.ours.sets position.ours) ∧
      (question.game.EndedBy question.side.other board ↔
        ends ∧ Rests.anyWithin claim.theirs.sets position.theirs) := by
  have sets (player) : (question.game.sets.of player).sets =
      (question.game.target player).toSets question.game.cells := by cases player <;> rfl
  simp only [Game.EndedBy, Position.held_ours, Position.held_theirs, Rests.anyWithin_iff, claim,
    Claim.ours, Claim.theirs, sets, Target.met_toSets,
    show position.theirs \ position.ours = position.theirs by clear sets; grind, and_self]

theorem open_of_verdict (apart : Disjoint position.ours position.theirs)
    (isOpen : (question.claim question.game.sets).verdict position = none) :
    question.game.Open (position.toBoard question.side) := by
  obtain ⟨ours, theirs⟩ := endedBy_iff (question := question) apart
  have ending : (question.claim question.game.sets).ending = question.game.ending := rfl
  intro player
  unfold Claim.verdict at isOpen
  obtain rfl | rfl := player.eq_or_other question.side <;> grind only

theorem forces_of_verdict {turns} (apart : Disjoint position.ours position.theirs)
    (won : (question.claim question.game.sets).verdict position = some true) :
    question.game.Forces question.side question.good turns (position.toBoard question.side) := by
  obtain ⟨ours, theirs⟩ := endedBy_iff (question := question) apart
  have ending : (question.claim question.game.sets).ending = question.game.ending := rfl
  have good : question.good (some question.side) := by simp [good, Player.other_ne.symm]
  simp only [Claim.verdict, ending] at won
  split at won
  next race =>
    exact .ended question.side (by grind only) (by grind only)
      (by simpa [Game.winnerIfEndedBy, race])
  next avoidance =>
    exact .ended question.side.other (by grind only) (by rw [Player.other_other]; grind only)
      (by simpa [Game.winnerIfEndedBy, avoidance])
  next => contradiction

/-- The cells that the next move may not take. -/
def barredAt (question : Question) (position : Position) : Cells :=
  if position.ours ∪ position.theirs = ∅ then .ofList question.game.barred else ∅

theorem legal_iff {cell sets} : question.game.Legal (position.toBoard question.side) cell ↔
    cell ∈ (question.claim sets).free position \ question.barredAt position := by
  have free (c) :
      position.toBoard question.side c = none ↔ c ∉ position.ours ∪ position.theirs := by
    simp only [Position.toBoard]
    grind
  simp only [Game.Legal, free, ← Cells.eq_empty_iff, barredAt, claim, Claim.free]
  split <;> simp [*]

/-- **A claim that holds is a result that can be forced.** -/
theorem forces_of_holds {turns : List Player} (apart : Disjoint position.ours position.theirs)
    (holds : (question.claim question.game.sets).Holds (question.barredAt position)
      (turns.map question.side.turn) position) :
    question.game.Forces question.side question.good turns (position.toBoard question.side) := by
  induction turns generalizing position with
  | nil =>
    cases holds with
    | ended won => exact forces_of_verdict apart won
    | outOfTurns isOpen enough => exact .outOfTurns (open_of_verdict apart isOpen) enough
  | cons mover later ih =>
    have next {cell}
        (legal :
          cell ∈ (question.claim question.game.sets).free position \ question.barredAt position)
        (holds : (question.claim question.game.sets).Holds ∅ (later.map question.side.turn)
          (position.play (question.side.turn mover) cell)) :
        question.game.Forces question.side question.good later
          ((position.toBoard question.side).give mover cell) := by
      have free : cell ∉ position.ours ∧ cell ∉ position.theirs := by
        simp [Claim.free] at legal; exact legal.1.2
      have board : (position.toBoard question.side).give mover cell =
          (position.play (question.side.turn mover) cell).toBoard question.side := by
        funext c
        obtain rfl | rfl := mover.eq_or_other question.side <;>
          by_cases c = cell <;> simp [Board.give, Position.toBoard, Position.play, Player.turn, *]
      have unbarred (turn) : question.barredAt (position.play turn cell) = ∅ :=
        if_neg fun empty => Cells.eq_empty_iff.1 empty cell (by cases turn <;> simp [Position.play])
      refine board ▸ ih ?_ (unbarred _ ▸ holds)
      clear ih board unbarred holds legal
      cases question.side.turn mover <;> simp only [Position.play] <;> grind
    obtain rfl | rfl := mover.eq_or_other question.side <;>
      simp only [List.map_cons, Player.turn, if_true, Player.other_ne, if_false] at holds next
    · cases holds with
      | ended won => exact forces_of_verdict apart won
      | someMove cell isOpen legal holds =>
        exact .someMove cell (open_of_verdict apart isOpen) (legal_iff.2 legal) (next legal holds)
    · cases holds with
      | ended won => exact forces_of_verdict apart won
      | everyMove isOpen all =>
        exact .everyMove (open_of_verdict apart isOpen) fun cell legal =>
          next (legal_iff.1 legal) (all cell (legal_iff.1 legal))

/-- The game's `start`, as `side` sees it. -/
def start (question : Question) : Position :=
  question.side.position (.ofList question.game.start.1) (.ofList question.game.start.2)

/-- The game's `turns`, as `side` sees them. -/
def turns (question : Question) : List Turn := question.game.turns.map question.side.turn

theorem holds_of_start (apart : Disjoint question.start.ours question.start.theirs)
    (holds : (question.claim question.game.sets).Holds (question.barredAt question.start)
      question.turns question.start) : question.Holds := by
  refine cast (congrArg (question.game.Forces _ _ _) (funext fun c => ?_))
    (forces_of_holds apart holds)
  have := apart c
  cases side : question.side <;>
    simp [start, side, Player.position, Position.toBoard, Game.startBoard, Player.other] at this ⊢
  grind only

/-! ## Choosing the judge -/

/-- More cells for us and fewer for them never spoil a final position. -/
theorem enough_mono {sets} (worse better : Position) (enough : (question.claim sets).enough worse)
    (ours : worse.ours ⊆ better.ours) (theirs : better.theirs ⊆ worse.theirs) :
    (question.claim sets).enough better := by
  simp only [claim, Game.finalResult] at enough ⊢
  split <;> simp only [*] at enough <;> try assumption
  next scoring lead _ =>
  have gain := scoring.score_mono (cells := question.game.cells)
    (family := (question.game.target question.side).listed)
    (held := (worse.toBoard question.side).held question.side)
    (more := (better.toBoard question.side).held question.side)
    (by simpa [Position.held_ours, Cells.subset_iff] using ours)
  have loss := scoring.score_mono (cells := question.game.cells)
    (family := (question.game.target question.side.other).listed)
    (held := (better.toBoard question.side).held question.side.other)
    (more := (worse.toBoard question.side).held question.side.other)
    (by simp only [Position.held_theirs]; clear enough gain; grind)
  clear ours theirs
  unfold good at enough ⊢
  generalize question.side = side at *
  cases side <;> cases lead <;> simp only [Player.other] at * <;> grind only

/-- Whether the renaming keeps the board, and both players' sets. -/
def isSymmetry (game : Game) (σ : Renaming) : Bool :=
  σ.image (.below game.cells) = .below game.cells &&
    Scoring.isKeptBy game.targets.1.listed σ.undo && Scoring.isKeptBy game.targets.2.listed σ.undo

theorem isSymmetry_sound {sets σ} (checked : isSymmetry question.game σ) :
    (question.claim sets).Symmetric σ := by
  simp only [isSymmetry, Bool.and_eq_true, decide_eq_true_eq] at checked
  refine ⟨checked.1.1, fun position => ?_⟩
  have held (player) : ((position.image σ).toBoard question.side).held player =
      (position.toBoard question.side).held player ∘ σ.undo := by
    funext c
    refine decide_eq_decide.2 ?_
    simp [Position.toBoard, Position.image]
  have kept : ∀ player, Scoring.isKeptBy (question.game.target player).listed σ.undo
    | .first => checked.1.2
    | .second => checked.2
  simp only [claim, Game.finalResult, held, Scoring.score_rename (kept _)]

/-- The judge for the game's ending. Only scoring games need true symmetries. -/
def judge (question : Question) (sets : Sets) (symmetries : Hints.Symmetries) :
    Judge (question.claim sets) :=
  let claim := question.claim sets
  let attacks := !question.good question.game.outOfTurns
  match ending : question.game.ending with
  | .race =>
    let longest := (sets.first.sets ++ sets.second.sets).foldl (max · <| size ·) 0
    RaceJudge.judge ⟨claim, attacks, symmetries, longest⟩ ending
      (by simp [claim, attacks, Question.claim, Game.finalResult, ending])
  | .avoidance =>
    AvoidanceJudge.judge ⟨claim, attacks, symmetries⟩ ending
      (by simp [claim, attacks, Question.claim, Game.finalResult, ending])
  | .scoring .. =>
    let checked (images : Array Nat) := (Renaming.ofImages images).bind fun σ =>
      if kept : isSymmetry question.game σ then some ⟨σ, isSymmetry_sound kept⟩ else none
    ScoringJudge.judge ⟨claim, by simp [claim, Question.claim, Claim.verdict, ending], enough_mono,
      symmetries.map checked⟩

end Question
end Simtb
