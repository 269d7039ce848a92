import Simtb.Check.Bridge
/-!
# The definitions agree with minimax

A definition of winning could be vacuous: true of both players, or of neither. This file computes a
game's result by plain minimax, and proves that `Wins` and `Drawn` say just what minimax says. So
exactly one of the three statements holds. `lean/test` compares small games with simtb's answers.
-/
namespace Simtb

instance {cells held} : (target : Target) → Decidable (target.Met cells held)
  | .sets _ | .dominating _ | .neighbourhood _ => by unfold Target.Met; infer_instance
  | .chain adjacent source sink =>
    let sets := (Target.chain adjacent source sink).toSets cells
    decidable_of_iff (Rests.anyWithin sets (.satisfying cells held)) (by
      simp only [sets, Rests.anyWithin_iff, Target.met_toSets, Target.Met, Cells.mem_satisfying,
        decide_eq_true_eq, and_self_left]
      grind only)

/-- The result that the `mover` likes best. A player who had no move at all would lose. -/
def Player.best (mover : Player) (results : List Result) : Result :=
  if some mover ∈ results then some mover else if none ∈ results then none else some mover.other

namespace Game
variable (game : Game)

instance {player board} : Decidable (game.EndedBy player board) := by
  unfold EndedBy; infer_instance

/-- The legal moves. `isEmpty` says whether the board is, which no program could tell from a
`Board`. -/
def moves (board : Board) (isEmpty : Bool) : List Nat :=
  (List.range game.cells).filter fun cell => board cell = none && !(isEmpty && cell ∈ game.barred)

/-- The result under best play, by trying every game. -/
def minimaxFrom (turns : List Player) (board : Board) (isEmpty : Bool) : Result :=
  if game.EndedBy .first board then game.winnerIfEndedBy .first
  else if game.EndedBy .second board then game.winnerIfEndedBy .second
  else match turns with
    | [] => game.finalResult board
    | mover :: later =>
      mover.best
        ((game.moves board isEmpty).map fun c => minimaxFrom later (board.give mover c) false)

/-- The result of the whole game. -/
def minimax : Result := game.minimaxFrom game.turns game.startBoard (game.start = ([], []))

/-- Play never leads to a board on which both targets are complete, but `start` could be one. -/
def Sensible (board : Board) : Prop := ¬ (game.EndedBy .first board ∧ game.EndedBy .second board)

variable {game} {side : Player} {good : Result → Bool} {board : Board}

theorem Open.sensible {mover cell} (isOpen : game.Open board) (free : board cell = none) :
    game.Sensible (board.give mover cell) := by
  have unchanged : (board.give mover cell).held mover.other = board.held mover.other := by
    funext c
    by_cases c = cell <;> simp [Board.held, Board.give, Player.other_ne.symm, *]
  have notOther : ¬ game.EndedBy mover.other (board.give mover cell) := by
    simpa only [EndedBy, unchanged] using isOpen mover.other
  cases mover
  · exact fun both => notOther both.2
  · exact fun both => notOther both.1

theorem forces_iff_of_ended {player turns} (ended : game.EndedBy player board)
    (sensible : game.Sensible board) :
    game.Forces side good turns board ↔ good (game.winnerIfEndedBy player) := by
  have alone : ¬ game.EndedBy player.other board := by
    cases player <;> simp_all [Sensible, Player.other]
  refine ⟨fun forces => ?_, .ended player ended alone⟩
  cases forces with
  | ended other byOther _ isGood =>
    obtain rfl | rfl := other.eq_or_other player
    · exact isGood
    · contradiction
  | outOfTurns isOpen | someMove _ isOpen | everyMove isOpen => exact absurd ended (isOpen _)

theorem forces_iff_of_open {mover later} (isOpen : game.Open board) :
    game.Forces side good (mover :: later) board ↔
      if mover = side then
        ∃ c, game.Legal board c ∧ game.Forces side good later (board.give mover c)
      else ∀ c, game.Legal board c → game.Forces side good later (board.give mover c) := by
  constructor
  · intro forces
    cases forces with
    | ended _ ended => exact absurd ended (isOpen _)
    | someMove cell _ legal next => exact (if_pos rfl).mpr ⟨cell, legal, next⟩
    | everyMove _ all => exact (if_neg Player.other_ne).mpr all
  · obtain rfl | rfl := mover.eq_or_other side
    · exact fun some => ((if_pos rfl).mp some).elim fun c h => .someMove c isOpen h.1 h.2
    · exact fun all => .everyMove isOpen ((if_neg Player.other_ne).mp all)

theorem good_best {mover : Player} {results} (wins : good (some side))
    (loses : ¬ good (some side.other)) :
    good (mover.best results) ↔
      if mover = side then ∃ r ∈ results, good r else ∀ r ∈ results, good r := by
  have some_of (p : Result → Prop) : (∃ r, p r) ↔ p none ∨ p (some .first) ∨ p (some .second) :=
    ⟨fun
      | ⟨none, h⟩ => .inl h
      | ⟨some .first, h⟩ => .inr (.inl h)
      | ⟨some .second, h⟩ => .inr (.inr h),
      by grind only⟩
  have all_of (p : Result → Prop) : (∀ r, p r) ↔ p none ∧ p (some .first) ∧ p (some .second) :=
    ⟨by grind only, fun h => fun | none => h.1 | some .first => h.2.1 | some .second => h.2.2⟩
  rw [some_of, all_of]
  clear some_of all_of
  cases mover <;> cases side <;> simp only [Player.best, Player.other] at * <;> grind only

theorem forces_iff_minimax {turns isEmpty} (wins : good (some side))
    (loses : ¬ good (some side.other))
    (sensible : game.Sensible board) (empty : isEmpty = true ↔ ∀ c, board c = none) :
    game.Forces side good turns board ↔ good (game.minimaxFrom turns board isEmpty) := by
  fun_induction minimaxFrom game turns board isEmpty with
  | case1 _ _ _ ended | case2 _ _ _ _ ended => exact forces_iff_of_ended ended sensible
  | case3 board _ first second =>
    refine ⟨fun forces => ?_, .outOfTurns fun | .first => first | .second => second⟩
    cases forces with
    | ended player => cases player <;> contradiction
    | outOfTurns _ isGood => exact isGood
  | case4 board isEmpty first second mover later ih =>
    have isOpen : game.Open board := fun | .first => first | .second => second
    have legal (c) : c ∈ game.moves board isEmpty ↔ game.Legal board c := by
      simp only [moves, Legal, ← empty]
      cases isEmpty <;> simp
    have next (c) (legal : game.Legal board c) := ih c (isOpen.sensible legal.2.1)
      (by simpa using ⟨c, by simp [Board.give]⟩)
    rw [forces_iff_of_open isOpen, good_best wins loses]
    simp only [List.mem_map, legal]
    clear ih legal empty
    split
    · exact ⟨fun ⟨c, legal, h⟩ => ⟨_, ⟨c, legal, rfl⟩, (next c legal).1 h⟩,
        fun ⟨_, ⟨c, legal, eq⟩, h⟩ => ⟨c, legal, (next c legal).2 (eq ▸ h)⟩⟩
    · exact ⟨fun all _ ⟨c, legal, eq⟩ => eq ▸ (next c legal).1 (all c legal),
        fun all c legal => (next c legal).2 (all _ ⟨c, legal, rfl⟩)⟩

theorem startBoard_empty :
    decide (game.start = ([], [])) = true ↔ ∀ c, game.startBoard c = none := by
  simp only [decide_eq_true_eq, Prod.ext_iff, List.eq_nil_iff_forall_not_mem, startBoard]
  grind only

/-- **A player wins just if minimax says so.** -/
theorem wins_iff_minimax {player} (sensible : game.Sensible game.startBoard) :
    game.Wins player ↔ game.minimax = some player :=
  (forces_iff_minimax (by simp) (by simp) sensible startBoard_empty).trans decide_eq_true_iff

/-- **A game is drawn just if minimax says so.** -/
theorem drawn_iff_minimax (sensible : game.Sensible game.startBoard) :
    Drawn game ↔ game.minimax = none := by
  have avoids (player) : game.AvoidsLoss player ↔ game.minimax ≠ some player.other :=
    (forces_iff_minimax (by simp [Player.other_ne.symm]) (by simp) sensible startBoard_empty).trans
      decide_eq_true_iff
  rw [Drawn, avoids, avoids]
  rcases game.minimax with _ | _ | _ <;> simp [Player.other]

end Game
end Simtb
