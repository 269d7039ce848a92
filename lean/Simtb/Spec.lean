/-!
# Positional games, and what it means to win one

This file and `Families.lean` are all that one must read to know what a theorem here says.
Two players take turns to claim cells, which are numbered from 0.
-/
namespace Simtb

/-- On the empty board the first usually starts, but only a game's `turns` decide that. -/
inductive Player | first | second
  deriving DecidableEq

/-- The opponent. -/
def Player.other : Player → Player
  | first => second
  | second => first

/-- The winner, or `none` for a draw. -/
abbrev Result := Option Player

/-- Who holds each cell, if anybody does. -/
abbrev Board := Nat → Option Player

/-- The board once the player has claimed the cell. -/
def Board.give (board : Board) (player : Player) (cell : Nat) : Board :=
  fun c => if c = cell then some player else board c

/-- Whether the player has the cell. -/
def Board.held (board : Board) (player : Player) (cell : Nat) : Bool := board cell = some player

/-- What a player tries to complete, or to avoid completing. -/
inductive Target
  /-- All of one of these sets. -/
  | sets (sets : List (List Nat))
  /-- A chain of adjacent cells, from a source to a sink. -/
  | chain (adjacent : Nat → Nat → Bool) (source sink : Nat → Bool)
  /-- A dominating set of a graph. -/
  | dominating (adjacent : Nat → Nat → Bool)
  /-- A vertex of a graph, with all its neighbours. -/
  | neighbourhood (adjacent : Nat → Nat → Bool)

/-- From this cell, steps through `held` cells lead to a `sink`. -/
inductive Leads (adjacent : Nat → Nat → Bool) (sink : Nat → Bool) (held : Nat → Prop) : Nat → Prop
  | stop {a} : sink a → Leads adjacent sink held a
  | step {a b} : adjacent a b → held b → Leads adjacent sink held b → Leads adjacent sink held a

/-- The `held` cells complete the target, on a board of so many `cells`. -/
def Target.Met (cells : Nat) (held : Nat → Bool) : Target → Prop
  | .sets family => ∃ set ∈ family, ∀ c ∈ set, held c
  | .chain adjacent source sink =>
    ∃ a < cells, source a ∧ held a ∧ Leads adjacent sink (fun c => c < cells ∧ held c) a
  | .dominating adjacent => ∀ a < cells, ∃ b < cells, held b ∧ (b = a ∨ adjacent a b)
  | .neighbourhood adjacent => ∃ a < cells, ∀ b < cells, b = a ∨ adjacent a b → held b

/-- Only sets that are listed can score. -/
def Target.listed : Target → List (List Nat)
  | .sets family => family
  | _ => []

/-- How a player's sets give their score. -/
inductive Scoring | sets | clique | degree
  deriving DecidableEq

/-- How many sets are complete; 1 plus how many sizes of set are; or the most held in one set. -/
def Scoring.score (cells : Nat) (family : List (List Nat)) (held : Nat → Bool) : Scoring → Nat
  | .sets => family.countP (·.all held)
  | .clique =>
    let complete := family.filter (·.all held)
    1 + (List.range (cells + 1)).countP fun size => complete.any (·.length = size)
  | .degree => (family.map (·.countP held)).foldr max 0

/-- What completing a target does. -/
inductive Ending
  /-- Whoever completes their target wins at once. -/
  | race
  /-- Whoever completes their target loses at once. -/
  | avoidance
  /-- All turns are played. The higher score wins or, with a `lead`, the first player wins by
  ending at least that far ahead, and otherwise loses. -/
  | scoring (scoring : Scoring) (lead : Option Int)
  deriving DecidableEq

/-- All the rules, and the position from which they apply. -/
structure Game where
  cells : Nat
  /-- The first player's and the second's, as in `start`. -/
  targets : Target × Target
  ending : Ending
  /-- Who claims a cell at each ply, from `start` on. -/
  turns : List Player
  /-- The result of a race or an avoidance game in which no target is completed. -/
  outOfTurns : Result
  start : List Nat × List Nat := ([], [])
  /-- Cells that a move on the empty board may not take. -/
  barred : List Nat := []

namespace Game
variable (game : Game)

/-- One player's. -/
def target : Player → Target
  | .first => game.targets.1
  | .second => game.targets.2

/-- The board that `start` describes. -/
def startBoard : Board := fun c =>
  if c ∈ game.start.1 then some .first else if c ∈ game.start.2 then some .second else none

/-- A move takes a free cell of the board. -/
def Legal (board : Board) (cell : Nat) : Prop :=
  cell < game.cells ∧ board cell = none ∧ ((∀ c, board c = none) → cell ∉ game.barred)

/-- The player has ended the game, by completing their target. -/
def EndedBy (player : Player) (board : Board) : Prop :=
  (game.ending = .race ∨ game.ending = .avoidance) ∧
    (game.target player).Met game.cells (board.held player)

/-- Nobody has ended the game. -/
def Open (board : Board) : Prop := ∀ player, ¬ game.EndedBy player board

/-- Completing a target wins a race, and loses an avoidance game. -/
def winnerIfEndedBy (player : Player) : Player :=
  if game.ending = .race then player else player.other

/-- The result when the turns have run out. -/
def finalResult (board : Board) : Result :=
  match game.ending with
  | .race | .avoidance => game.outOfTurns
  | .scoring scoring lead =>
    let score player : Int :=
      scoring.score game.cells (game.target player).listed (board.held player)
    let ahead := score .first - score .second
    match lead with
    | some lead => if ahead ≥ lead then some .first else some .second
    | none => if ahead > 0 then some .first else if ahead < 0 then some .second else none

/-- `side` can force a `good` result, with these turns left and on this board. -/
inductive Forces (side : Player) (good : Result → Bool) : List Player → Board → Prop
  | ended {turns board} (player) : game.EndedBy player board → ¬ game.EndedBy player.other board →
      good (game.winnerIfEndedBy player) → Forces side good turns board
  | outOfTurns {board} : game.Open board → good (game.finalResult board) → Forces side good [] board
  | someMove {later board} (cell) : game.Open board → game.Legal board cell →
      Forces side good later (board.give side cell) → Forces side good (side :: later) board
  | everyMove {later board} : game.Open board →
      (∀ cell, game.Legal board cell → Forces side good later (board.give side.other cell)) →
      Forces side good (side.other :: later) board

/-- The player can force a win from the start. -/
def Wins (player : Player) : Prop := game.Forces player (· = some player) game.turns game.startBoard

/-- The player can force a win or a draw from the start. -/
def AvoidsLoss (player : Player) : Prop :=
  game.Forces player (· ≠ some player.other) game.turns game.startBoard

/-- The same game, called a draw if it is still going on after so many plies. -/
def cutOff (plies : Nat) : Game :=
  if plies < game.turns.length then { game with turns := game.turns.take plies, outOfTurns := none }
  else game

/-- The same game, scored, in which the first player must end so far ahead. -/
def withLead (scoring : Scoring) (lead : Int) : Game :=
  { game with ending := .scoring scoring lead }

end Game

def FirstPlayerWins (game : Game) : Prop := game.Wins .first

def SecondPlayerWins (game : Game) : Prop := game.Wins .second

/-- Each player can force at least a draw. -/
def Drawn (game : Game) : Prop := game.AvoidsLoss .first ∧ game.AvoidsLoss .second

/-- The player can force a win in at most so many plies, those of both players counted. -/
def WinsWithin (player : Player) (plies : Nat) (game : Game) : Prop :=
  (game.cutOff plies).Wins player

/-- Under best play, the first player's score less the second's ends at exactly `value`. -/
def HasValue (scoring : Scoring) (value : Int) (game : Game) : Prop :=
  FirstPlayerWins (game.withLead scoring value) ∧
    SecondPlayerWins (game.withLead scoring (value + 1))

end Simtb
