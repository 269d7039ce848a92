import Simtb.Sets.Cells
import Simtb.Theory.Players
/-!
# The two ways to state the domination game

Dominator wins on holding a dominating set, and Staller if the board fills first. A proof may state
the **dual** game instead, whose sets are far fewer: Staller wins on holding a vertex with all its
neighbours, and Dominator if the board fills first. The two targets exclude each other, and on a
full board one of them is met. So the games have the same winner, though not the same length.
-/
namespace Simtb

/-- The cells that nobody holds. -/
def Game.free (game : Game) (board : Board) : Cells := .satisfying game.cells (board · = none)

/-- `game` is a race that only `maker` can end, and `dual` one that only the other can. -/
structure Dual (game dual : Game) (maker : Player) : Prop where
  races : game.ending = .race ∧ dual.ending = .race
  outOfTurns : game.outOfTurns = some maker.other ∧ dual.outOfTurns = some maker
  legal : ∀ board c, (game.Legal board c ↔ c ∈ game.free board) ∧
    (dual.Legal board c ↔ c ∈ game.free board)
  alone : ∀ board, ¬ game.EndedBy maker.other board ∧ ¬ dual.EndedBy maker board
  /-- Neither target is lost by a move. -/
  kept : ∀ (board : Board) mover c, board c = none →
    (game.EndedBy maker board → game.EndedBy maker (board.give mover c)) ∧
      (dual.EndedBy maker.other board → dual.EndedBy maker.other (board.give mover c))
  exclusive : ∀ board, game.EndedBy maker board → ¬ dual.EndedBy maker.other board
  decisive : ∀ board, size (game.free board) = 0 →
    game.EndedBy maker board ∨ dual.EndedBy maker.other board

namespace Dual
variable {game dual : Game} {maker side : Player} {good : Result → Bool} {turns : List Player}
  {board : Board}

theorem fills_give {mover cell later} (fills : (mover :: later).length = size (game.free board))
    (free : cell ∈ game.free board) :
    later.length = size (game.free (board.give mover cell)) := by
  have erased : game.free (board.give mover cell) = game.free board \ one cell := by
    ext c
    by_cases c = cell <;> simp [Game.free, Board.give, *]
  simpa [Cells.size_erase (game.free board) cell, free, erased] using fills

theorem is_none {cell} (free : cell ∈ game.free board) : board cell = none := by
  simp [Game.free] at free
  exact free.2

theorem isOpen (are : Dual game dual maker) (unmet : ¬ game.EndedBy maker board) :
    game.Open board := fun player =>
  (player.eq_or_other maker).elim (· ▸ unmet) (· ▸ (are.alone board).1)

/-- Once the dual game is over, the game itself can only run out of turns. -/
theorem forces_of_dual_ended (are : Dual game dual maker) (ended : dual.EndedBy maker.other board)
    (fills : turns.length = size (game.free board)) (isGood : good maker.other) :
    game.Forces side good turns board := by
  induction turns generalizing board with
  | nil =>
    exact .outOfTurns (are.isOpen (are.exclusive _ · ended))
      (by simpa [Game.finalResult, are.races, are.outOfTurns])
  | cons mover later ih =>
    have isOpen := are.isOpen (are.exclusive _ · ended)
    have next (c) (free : c ∈ game.free board) :=
      ih ((are.kept board mover c (is_none free)).2 ended) (fills_give fills free)
    obtain rfl | rfl := mover.eq_or_other side
    · obtain ⟨c, free⟩ := Cells.exists_mem_of_size (Nat.lt_of_lt_of_eq (Nat.succ_pos _) fills)
      exact .someMove c isOpen ((are.legal ..).1.2 free) (next c free)
    · exact .everyMove isOpen fun c legal => next c ((are.legal ..).1.1 legal)

/-- Once the game itself is over, the dual game can only run out of turns. -/
theorem good_of_ended (are : Dual game dual maker) (forces : dual.Forces side good turns board)
    (ended : game.EndedBy maker board) (fills : turns.length = size (game.free board)) :
    good maker := by
  induction forces with
  | ended player over =>
    obtain rfl | rfl := player.eq_or_other maker
    · exact absurd over (are.alone _).2
    · exact absurd over (are.exclusive _ ended)
  | outOfTurns _ isGood => simpa [Game.finalResult, are.races, are.outOfTurns] using isGood
  | someMove c _ legal _ ih =>
    exact ih ((are.kept _ _ c legal.2.1).1 ended) (fills_give fills ((are.legal ..).2.1 legal))
  | everyMove _ _ ih =>
    obtain ⟨c, free⟩ := Cells.exists_mem_of_size (Nat.lt_of_lt_of_eq (Nat.succ_pos _) fills)
    exact ih c ((are.legal ..).2.2 free) ((are.kept _ _ c (is_none free)).1 ended)
      (fills_give fills free)

/-- A strategy for the dual game serves in the game itself, until either is over. -/
theorem forces (are : Dual game dual maker) (forces : dual.Forces side good turns board)
    (fills : turns.length = size (game.free board)) : game.Forces side good turns board := by
  induction size : turns.length using Nat.strongRecOn generalizing turns board with
  | _ _ ih =>
  subst size
  by_cases ended : game.EndedBy maker board
  · refine .ended maker ended (are.alone _).1 ?_
    simpa [Game.winnerIfEndedBy, are.races] using are.good_of_ended forces ended fills
  cases forces with
  | ended player over _ isGood =>
    obtain rfl := (player.eq_or_other maker).resolve_left fun same => (are.alone _).2 (same ▸ over)
    exact are.forces_of_dual_ended over fills
      (by simpa [Game.winnerIfEndedBy, are.races] using isGood)
  | outOfTurns isOpen => exact absurd ((are.decisive _ fills.symm).resolve_left ended) (isOpen _)
  | someMove c _ legal next =>
    have free := (are.legal ..).2.1 legal
    exact .someMove c (are.isOpen ended) ((are.legal ..).1.2 free)
      (ih _ (by simp) next (fills_give fills free) rfl)
  | everyMove _ all =>
    refine .everyMove (are.isOpen ended) fun c legal => ?_
    have free := (are.legal ..).1.1 legal
    exact ih _ (by simp) (all c ((are.legal ..).2.2 free)) (fills_give fills free) rfl

end Dual

/-- The dual of a domination game that fills the board. Any other game is left as it is. -/
def Game.dual (game : Game) : Game :=
  if game.ending = .race ∧ game.barred = [] ∧ game.turns.length = size (game.free game.startBoard)
  then match game.targets, game.outOfTurns with
    | (.dominating adjacent, .sets []), some .second =>
      { game with targets := (.sets [], .neighbourhood adjacent), outOfTurns := some .first }
    | (.sets [], .dominating adjacent), some .first =>
      { game with targets := (.neighbourhood adjacent, .sets []), outOfTurns := some .second }
    | _, _ => game
  else game

theorem Dual.of_domination {game dual : Game} {maker : Player} {adjacent}
    (races : game.ending = .race ∧ dual.ending = .race)
    (outOfTurns : game.outOfTurns = some maker.other ∧ dual.outOfTurns = some maker)
    (board : dual.cells = game.cells ∧ game.barred = [] ∧ dual.barred = [])
    (targets : game.target maker = .dominating adjacent ∧ game.target maker.other = .sets [] ∧
      dual.target maker = .sets [] ∧ dual.target maker.other = .neighbourhood adjacent) :
    Dual game dual maker := by
  have differ : maker.other ≠ maker := Player.other_ne
  have two (owner : Option Player) :
      owner = none ∨ owner = some maker ∨ owner = some maker.other := by
    cases owner <;> simp [Player.eq_or_other]
  refine ⟨races, outOfTurns, by simp [Game.Legal, Game.free, board], ?_, ?_, ?_, ?_⟩ <;>
    simp only [Game.EndedBy, races, targets, Target.Met, board, Board.held, Board.give,
      decide_eq_true_eq, true_or, true_and]
  · simp
  · intro board mover c free
    exact ⟨fun all a onBoard => (all a onBoard).imp (by grind only), .imp (by grind only)⟩
  · rintro board all ⟨a, onBoard, held⟩
    obtain ⟨b, onBoard, _, near⟩ := all a onBoard
    have := held b onBoard near
    grind only
  · refine fun board full => Classical.or_iff_not_imp_right.2 fun noNeighbourhood a onBoard => ?_
    obtain ⟨b, onBoard, near, notHeld⟩ :
        ∃ b < game.cells, (b = a ∨ adjacent a b) ∧ board b ≠ some maker.other := by
      simpa using fun held => noNeighbourhood ⟨a, onBoard, held⟩
    have taken : board b ≠ none := fun free =>
      Nat.ne_of_gt (Cells.size_pos (c := b) (by simp [Game.free, onBoard, free])) full
    exact ⟨b, onBoard, ((two _).resolve_left taken).resolve_right notHeld, near⟩

/-- **Whoever wins the dual game wins the domination game.** -/
theorem Game.wins_of_dual {game : Game} {player} (wins : game.dual.Wins player) :
    game.Wins player := by
  unfold dual at wins
  split at wins
  next plain =>
    obtain ⟨race, unbarred, fills⟩ := plain
    split at wins
    next adjacent targets out =>
      refine Dual.forces (maker := .first)
        (.of_domination (adjacent := adjacent) ?_ ?_ ?_ ?_) wins fills <;>
        simp [target, Player.other, race, unbarred, targets, out]
    next adjacent targets out =>
      refine Dual.forces (maker := .second)
        (.of_domination (adjacent := adjacent) ?_ ?_ ?_ ?_) wins fills <;>
        simp [target, Player.other, race, unbarred, targets, out]
    next => exact wins
  next => exact wins

end Simtb
