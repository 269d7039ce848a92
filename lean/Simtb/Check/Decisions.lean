import Std.Data.HashSet
import Simtb.Minimax
import Simtb.Read.Header
import Simtb.Strategy
/-!
# Checking that a list of decisions wins

The list must be closed: after any of its replies and any move of the opponent's, the game is won or
the board is in the list again. There is no search and no symmetry, so this suits only small games.
-/
namespace Simtb

/-- The board on which the first player has `ours`, and the second `theirs`. -/
abbrev Position.board (position : Position) : Board := position.toBoard .first

/-- Its board as two sets, which unlike a `Board` can be looked up. -/
def Decision.position (decision : Decision) : Position :=
  ⟨.ofList decision.first, .ofList decision.second \ .ofList decision.first⟩

theorem Decision.board_eq {decision : Decision} : decision.board = decision.position.board := by
  funext c
  by_cases c ∈ decision.first <;> simp [board, position, Position.toBoard, Player.other, *]

instance : Hashable Position :=
  ⟨fun position => mixHash (hash position.ours.bits) (hash position.theirs.bits)⟩

namespace Decisions
variable (game : Game) (side : Player) (known : Std.HashSet Position)

/-- How many plies have been played, which tells the turns that are left. -/
def taken (position : Position) : Nat := size (position.ours ∪ position.theirs)

/-- Who has ended the game. -/
def enders (position : Position) : List Player :=
  [.first, .second].filter (game.EndedBy · position.board)

/-- Whether the opponent's moves all lead to a win, or to a `known` position in which we move. -/
def leadsBack : List Player → Position → Bool
  | [], position => (enders game position).map game.winnerIfEndedBy = [side]
  | mover :: later, position =>
    if mover = side && position ∈ known then true
    else if enders game position ≠ [] then (enders game position).map game.winnerIfEndedBy = [side]
    else
      mover ≠ side && (Cells.below game.cells \ (position.ours ∪ position.theirs)).toList.all
        fun cell => leadsBack later (position.play (Player.first.turn mover) cell)

/-- Whether the decision has replies, and each is legal and leads back into the list. -/
def isClosed (decision : Decision) : Bool :=
  let position := decision.position
  let later := game.turns.drop (taken position + 1)
  enders game position = [] && decision.replies ≠ [] && decision.replies.all fun cell =>
    cell ∈ Cells.below game.cells \ (position.ours ∪ position.theirs) &&
      leadsBack game side known later (position.play (Player.first.turn side) cell)

/-- For a game that starts on the empty board, with every cell allowed. -/
def win (decisions : List Decision) : Bool :=
  let known := Std.HashSet.ofList (decisions.map (·.position))
  game.start = ([], []) && game.barred = [] && leadsBack game side known game.turns ⟨∅, ∅⟩ &&
    decisions.all (isClosed game side known)

variable {game side known} {position : Position} {cell : Nat}

theorem free_iff : position.board cell = none ↔ cell ∉ position.ours ∪ position.theirs := by
  simp only [Position.board, Position.toBoard]
  grind

theorem board_play {mover} (free : cell ∉ position.ours ∪ position.theirs) :
    (position.play (Player.first.turn mover) cell).board = position.board.give mover cell := by
  funext c
  cases mover <;> by_cases c = cell <;>
    simp_all [Position.toBoard, Position.play, Board.give, Player.turn, Player.other]

theorem taken_play {turn} (free : cell ∉ position.ours ∪ position.theirs) :
    taken (position.play turn cell) = taken position + 1 := by
  rw [taken, Cells.size_erase _ cell, if_pos (by cases turn <;> simp [Position.play])]
  exact congrArg (size · + 1) (by cases turn <;> simp only [Position.play] <;> grind)

theorem taken_eq {other : Position} (same : other.board = position.board) :
    taken other = taken position :=
  congrArg size <| Cells.ext fun _ => Decidable.not_iff_not.1 (by rw [← free_iff, ← free_iff, same])

theorem open_of_enders (none : enders game position = []) : game.Open position.board := by
  intro player
  cases player <;> simp_all [enders]

theorem won_of_enders {strategy turns}
    (won : (enders game position).map game.winnerIfEndedBy = [side]) :
    game.WonBy side strategy turns position.board := by
  by_cases first : game.EndedBy .first position.board <;>
    by_cases second : game.EndedBy .second position.board <;> simp [enders, first, second] at won
  · exact .ended .first first second won
  · exact .ended .second second first won

theorem leadsBack_sound {decisions : List Decision} {turns} (unbarred : game.barred = [])
    (listed : ∀ position ∈ known, ∃ decision ∈ decisions, decision.position = position)
    (closed : ∀ decision ∈ decisions, isClosed game side known decision)
    (left : game.turns.drop (taken position) = turns)
    (checked : leadsBack game side known turns position) :
    game.WonBy side (.ofDecisions decisions) turns position.board := by
  induction turns generalizing position with
  | nil => exact won_of_enders (of_decide_eq_true checked)
  | cons mover later ih =>
    have leftNext : game.turns.drop (taken position + 1) = later := by
      rw [← List.tail_drop, left]; rfl
    simp only [isClosed, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, Cells.mem_sdiff,
      Cells.mem_below] at closed
    unfold leadsBack at checked
    split at checked
    next isOurs =>
      obtain ⟨rfl, isKnown⟩ : mover = side ∧ position ∈ known := by simpa using isOurs
      obtain ⟨decision, isListed, rfl⟩ := listed _ isKnown
      obtain ⟨⟨isOpen, hasReply⟩, _⟩ := closed decision isListed
      obtain ⟨reply, isReply⟩ := List.exists_mem_of_ne_nil _ hasReply
      refine .everyReply (open_of_enders isOpen)
        ⟨reply, decision, isListed, decision.board_eq, isReply⟩ ?_ ?_
      all_goals
        rintro cell ⟨other, isListed, same, isReply⟩
        rw [other.board_eq] at same
        obtain ⟨⟨onBoard, free⟩, next⟩ := (closed other isListed).2 cell isReply
        rw [← same]
      · exact ⟨onBoard, free_iff.2 free, by simp [unbarred]⟩
      · rw [taken_eq same, leftNext] at next
        exact board_play free ▸ ih (by rw [taken_play free, taken_eq same, leftNext]) next
    split at checked
    next => exact won_of_enders (of_decide_eq_true checked)
    next isOpen =>
      simp only [Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, Cells.mem_toList] at checked
      obtain rfl := (mover.eq_or_other side).resolve_left checked.1
      refine .everyMove (open_of_enders (by simpa using isOpen)) fun cell legal => ?_
      have free := free_iff.1 legal.2.1
      exact board_play free ▸ ih (by rw [taken_play free, leftNext])
        (checked.2 cell (Cells.mem_sdiff.2 ⟨Cells.mem_below.2 legal.1, free⟩))

/-- **A closed list of decisions is a strategy that wins.** -/
theorem win_sound {decisions} (checked : win game side decisions) :
    game.WonBy side (.ofDecisions decisions) game.turns game.startBoard := by
  simp only [win, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at checked
  obtain ⟨⟨⟨empty, unbarred⟩, starts⟩, closed⟩ := checked
  have start : game.startBoard = (Position.mk ∅ ∅).board := by
    funext c
    simp [Game.startBoard, empty, Position.toBoard]
  exact start ▸ leadsBack_sound unbarred (by simp [Std.HashSet.mem_ofList]) closed
    (by simp [taken]) starts

end Decisions

/-- A strategy that wins shows that the game is won. -/
theorem Game.WonBy.forces {game : Game} {side strategy turns board}
    (won : game.WonBy side strategy turns board) :
    game.Forces side (· = some side) turns board := by
  induction won with
  | ended player ended alone winner => exact .ended player ended alone (by simpa)
  | everyReply isOpen some legal _ ih =>
    exact some.elim fun c h => .someMove c isOpen (legal c h) (ih c h)
  | everyMove isOpen _ ih => exact .everyMove isOpen ih

open Read in
/-- The `decisions` of a certificate, with each cell as its place in `cells`. There are none if the
text is no certificate. -/
def readDecisions (text : String) : List Decision :=
  let decisions : Reading (List Decision) := do
    let (fields, _) ← Fields.parse text.toByteArray
    let numbering ← Numbering.read fields
    fields.get "decisions" <| Json.asList fun json => do
      let .object all := json | none
      let (first, second) ← (Fields.get ⟨all⟩ "position" (Json.asPair numbering.list)).toOption
      return ⟨first, second, ← (Fields.get ⟨all⟩ "replies" numbering.list).toOption⟩
  decisions.toOption.getD []

end Simtb
