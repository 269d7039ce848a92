import Simtb
/-!
# The criterion of Erdős and Selfridge

P. Erdős and J. L. Selfridge, "On a Combinatorial Game", 1973. A set of `n` cells weighs `2^-n`.
If a family weighs less than 1/2, the second player can stop the first from completing any set. If
it weighs less than 1, the first can stop the second. This holds for every family, and the proof
uses no computation. The argument itself is in `Simtb/Theory/Potential.lean`.
-/
namespace Simtb

/-- The sum of `2^-n`, over the sets. -/
def totalWeight (family : List (List Nat)) : Rat :=
  (family.map fun set => (1 / 2 : Rat) ^ set.length).sum

open Goal
variable {cells : Nat} {family : List (List Nat)}

theorem size_ofList {set : List Nat} (distinct : set.Nodup) : size (.ofList set) = set.length := by
  induction set with
  | nil => exact Cells.size_empty
  | cons c set ih =>
    rw [List.nodup_cons] at distinct
    rw [Cells.size_erase _ c, show Cells.ofList (c :: set) \ one c = .ofList set by grind,
      ih distinct.2]
    simp

theorem two_pow_sub (n k : Nat) : ((2 ^ k : Nat) : Rat) = (1 / 2) ^ n * (2 ^ (k + n) : Nat) := by
  induction n with
  | zero => simp
  | succ n ih =>
    rw [← Nat.add_assoc, Nat.pow_succ, Rat.pow_succ, Rat.natCast_mul, ih]
    grind

/-- At a large enough scale, the potential in whole numbers is exact. -/
theorem potential_eq (distinct : ∀ set ∈ family, set.Nodup) {scale}
    (large : (family.map List.length).sum ≤ scale) :
    (potential (weight scale) (family.map .ofList) : Rat) = totalWeight family * (2 ^ scale : Nat) := by
  induction family with
  | nil => simp [potential, totalWeight]
  | cons set family ih =>
    rw [List.forall_mem_cons] at distinct
    rw [List.map_cons, List.sum_cons] at large
    have weight := two_pow_sub set.length (scale - set.length)
    rw [Nat.sub_add_cancel (by omega)] at weight
    simp only [List.map_cons, potential, weight_eq, size_ofList distinct.1, Rat.natCast_add, weight,
      ih distinct.2 (by omega), totalWeight, List.sum_cons, Rat.add_mul]

theorem exists_scale (distinct : ∀ set ∈ family, set.Nodup) {times : Nat}
    (light : times * totalWeight family < 1) :
    ∃ scale, times * potential (weight scale) (family.map .ofList) < 2 ^ scale := by
  refine ⟨(family.map List.length).sum, Rat.natCast_lt_natCast.1 ?_⟩
  rw [Rat.natCast_mul, potential_eq distinct (Nat.le_refl _), ← Rat.mul_assoc]
  simpa only [Rat.one_mul] using
    Rat.mul_lt_mul_of_pos_right light (Rat.natCast_pos.2 (Nat.two_pow_pos _))

theorem rhythm_succ (starter plies) :
    rhythm starter 1 1 (plies + 1) = starter :: rhythm starter.other 1 1 plies := by
  simp only [rhythm, List.range_succ_eq_map, List.map_cons, List.map_map, Player.other_other]
  refine congr (by simp) (List.map_congr_left fun ply _ => ?_)
  grind

theorem stepsSingly_rhythm (side starter : Player) (plies) :
    stepsSingly .theirs ((rhythm starter 1 1 plies).map side.turn) := by
  induction plies generalizing starter with
  | zero => rfl
  | succ plies ih =>
    rw [rhythm_succ, List.map_cons, stepsSingly_cons]
    refine ⟨?_, ih _⟩
    cases plies
    · simp [rhythm]
    · cases side <;> cases starter <;> simp [rhythm_succ, Player.turn, Player.other]

/-- A win in the race of goals, for a side that only defends, is a win in the game itself. -/
theorem Question.holds_of_defence {arena : Arena} {targets full side drawSuits}
    (enough : (Question.mk (arena.play targets .race full) side drawSuits).good full)
    (race : ∀ ours theirs,
      theirs ≤ ofRests (((arena.play targets .race full).target side.other).toSets arena.cells) →
      Race false ((rhythm .first 1 1 arena.cells).map side.turn) ours theirs) :
    (Question.mk (arena.play targets .race full) side drawSuits).Holds := by
  let question := Question.mk (arena.play targets .race full) side drawSuits
  let context : RaceJudge.Context := ⟨question.claim question.game.sets, false, #[], 0⟩
  have start : question.game.startBoard = Position.toBoard ⟨∅, ∅⟩ side := by
    funext c
    simp [question, Arena.play, Game.startBoard, Position.toBoard]
  rw [Question.Holds, start]
  refine Question.forces_of_holds (question := question) (by grind) ?_
  rw [show question.barredAt ⟨∅, ∅⟩ = ∅ from ite_self _]
  refine RaceJudge.holds_of_race (context := context) rfl (fun _ _ => enough) (race _ _ ?_) ?_
  · intro s met
    cases side <;> exact (ofRests _).mono met (by simp [Cells.subset_iff]; grind only)
  · have below : Cells.below arena.cells = .ofList (List.range arena.cells) := by grind
    simp [Claim.Fits, Claim.free, context, question, Question.claim, Arena.play, rhythm, below,
      size_ofList List.nodup_range]

theorem not_makes_of_half (distinct : ∀ set ∈ family, set.Nodup)
    (light : totalWeight family < 1 / 2)
    {theirs} (le : theirs ≤ ofRests (family.map .ofList)) : ¬ Makes theirs := by
  obtain ⟨scale, below⟩ := exists_scale (times := 2) distinct (by grind)
  refine fun makes => Guarded.not_makes (scale := scale) (fun cell => ?_) (makes.mono le)
  have := @share_le (weight scale) (family.map .ofList) cell
  omega

/-- **Below 1/2, Breaker wins moving second.** -/
theorem erdos_selfridge (distinct : ∀ set ∈ family, set.Nodup)
    (light : totalWeight family < 1 / 2) :
    SecondPlayerWins (makerBreaker (listed cells family)) :=
  Question.holds_of_defence (drawSuits := false) rfl fun _ _ le =>
    .of_breaker (not_makes_of_half distinct light le) (stepsSingly_rhythm ..)

/-- **Below 1/2, the game in which both may complete a set is a draw.** -/
theorem erdos_selfridge_draw (distinct : ∀ set ∈ family, set.Nodup)
    (light : totalWeight family < 1 / 2) :
    Drawn (achieve (listed cells family)) := by
  constructor <;> exact Question.holds_of_defence (drawSuits := true) rfl fun _ _ le =>
    .of_breaker (not_makes_of_half distinct light le) (stepsSingly_rhythm ..)

/-- **Below 1, Breaker wins moving first.** -/
theorem erdos_selfridge_first (distinct : ∀ set ∈ family, set.Nodup)
    (light : totalWeight family < 1) :
    FirstPlayerWins (breakerMaker (listed cells family)) := by
  obtain ⟨scale, below⟩ := exists_scale (times := 1) distinct (by grind)
  obtain ⟨best, guarded⟩ := exists_guard (Nat.one_mul (potential ..) ▸ below)
  refine Question.holds_of_defence (drawSuits := false) rfl fun ours theirs le => ?_
  have stopped : ¬ Makes (theirs.block (one best)) := fun makes =>
    guarded.not_makes (Rests.ofRests_block ▸ makes.mono (block_le_block le))
  cases cells with
  | zero => exact ⟨fun met => stopped (.done (by simpa using met)), .inr rfl⟩
  | succ cells =>
    rw [listed, rhythm_succ]
    exact .of_move (.of_breaker stopped (stepsSingly_rhythm ..))

end Simtb
