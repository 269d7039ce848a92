import Simtb.Families
/-!
# What it means for a strategy to win

This is the specification for `Theorems/MeadRosaHuang.lean`. A strategy may leave several replies
tied, and it must then win whichever of them is played.
-/
namespace Simtb

/-- The replies that it allows on each board. -/
abbrev Strategy := Board → Nat → Prop

/-- On each turn of `side` the strategy has a reply, and every game that follows it is won. -/
inductive Game.WonBy (game : Game) (side : Player) (strategy : Strategy) :
    List Player → Board → Prop
  | ended {turns board} (player) : game.EndedBy player board → ¬ game.EndedBy player.other board →
      game.winnerIfEndedBy player = side → WonBy game side strategy turns board
  | everyReply {later board} : game.Open board → (∃ cell, strategy board cell) →
      (∀ cell, strategy board cell → game.Legal board cell) →
      (∀ cell, strategy board cell → WonBy game side strategy later (board.give side cell)) →
      WonBy game side strategy (side :: later) board
  | everyMove {later board} : game.Open board →
      (∀ cell, game.Legal board cell →
        WonBy game side strategy later (board.give side.other cell)) →
      WonBy game side strategy (side.other :: later) board

/-- Where the players have these cells, take any of the `replies`. -/
structure Decision where
  first : List Nat
  second : List Nat
  replies : List Nat

/-- The board to which it applies. -/
def Decision.board (decision : Decision) : Board := fun c =>
  if c ∈ decision.first then some .first else if c ∈ decision.second then some .second else none

/-- Allows the replies of every decision for that board, and no other. -/
def Strategy.ofDecisions (decisions : List Decision) : Strategy := fun board cell =>
  ∃ decision ∈ decisions, decision.board = board ∧ cell ∈ decision.replies

/-- Every order of the vertices from 0 to `n - 1`. -/
def orders : (n : Nat) → List (List Nat)
  | 0 => [[]]
  | n + 1 => (orders n).flatMap fun order => (List.range (n + 1)).map (order.insertIdx · n)

/-- The decisions on the edges of `Kn`, under every way to name the vertices. -/
def underAllNames (n : Nat) (decisions : List Decision) : List Decision :=
  (orders n).flatMap fun order =>
    let images := (edges n).map fun edge => (edges n).idxOf (edge.map (order[·]!)).mergeSort
    let rename (cells : List Nat) := cells.map (images[·]!)
    decisions.map fun ⟨first, second, replies⟩ => ⟨rename first, rename second, rename replies⟩

end Simtb
