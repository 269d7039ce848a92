import Simtb.Spec
import Simtb.Check.Calculus
import Simtb.Sets.Index
import Simtb.Theory.Potential
/-!
# Checking `maker` and `breaker` lines

A lemma is about a Maker-Breaker game on one player's sets. Every rule but `done` and `block` comes
down to `settles`, which compares two such games.
-/
namespace Simtb
open Goal

/-- Both players' sets. -/
structure Sets where
  first : Family
  second : Family

/-- One player's. -/
@[inline] def Sets.of (sets : Sets) : Player → Family
  | .first => sets.first
  | .second => sets.second

/-- Maker has `owned`, `zone` is free, and Breaker has every other cell. -/
structure Statement where
  maker : Player
  makerWins : Bool
  owned : Cells
  zone : Cells

/-- Why a lemma holds. Earlier lemmas are named by their lines. -/
inductive Rule
  | done
  | cases (cases : List (Cells × Nat))
  | pair (a b line : Nat)
  | block (pairs : List (Nat × Nat)) (parts : List Nat)
  /-- The renaming leads from the cells of the earlier lemma to those of this one. -/
  | like (line : Nat) (renaming? : Option Renaming)

namespace Statement
variable {sets : Sets} {known game : Statement}

/-- What Maker needs. -/
def goal (game : Statement) (sets : Sets) : Goal :=
  ofSets (sets.of game.maker).sets game.owned game.zone

/-- The same goal, as a list. -/
def rests (game : Statement) (sets : Sets) : List Cells :=
  (sets.of game.maker).rests game.owned game.zone

/-- The lemma is true: its winner wins, even moving second. -/
def Holds (game : Statement) (sets : Sets) : Prop := WinsSecond game.makerWins (game.goal sets)

theorem ofRests_rests : ofRests (game.rests sets) = game.goal sets := Family.ofRests_rests

/-- After the winner has taken `won`, and the loser `lost`. -/
@[inline] def after (game : Statement) (won lost : Cells) : Statement :=
  { game with
    owned := game.owned ∪ if game.makerWins then won else lost
    zone := game.zone \ (won ∪ lost) }

theorem goal_after {won lost} (free : won ∪ lost ⊆ game.zone) (apart : Disjoint won lost) :
    (game.after won lost).goal sets =
      ((game.goal sets).won game.makerWins won).lost game.makerWins lost := by
  ext s
  cases makerWins : game.makerWins <;> simp only [after, goal, Goal.won, Goal.lost, makerWins]
  all_goals constructor <;> exact fun met => (ofRests _).mono met (by simp; grind)

end Statement

/-! ## Comparing two games -/

/-- Whether each of `rests` meets the goal of a player with `owned` and `zone`. Thousands of rests
may hold the same few of that player's, so the last that the index has found are tried first. -/
def allMeet (family : Family) (owned zone : Cells) : (rests found : List Cells) → Bool
  | [], _ => true
  | rest :: others, found =>
    if Rests.anyWithin found rest then allMeet family owned zone others found
    else match family.index.find (owned ∪ (rest ∩ zone)) with
      | some set => allMeet family owned zone others (set \ owned :: found.take 7)
      | none => false

theorem allMeet_sound {family owned zone rests found}
    (checked : allMeet family owned zone rests found)
    (true_ : ofRests found ≤ ofSets family.sets owned zone) :
    ∀ rest ∈ rests, (ofSets family.sets owned zone).Met rest := by
  fun_induction allMeet family owned zone rests found with
  | case1 => simp
  | case2 rest _ _ held ih => simpa using ⟨true_ _ (Rests.anyWithin_iff.1 held), ih checked true_⟩
  | case3 rest _ found _ set isFound ih =>
    obtain ⟨listed, within⟩ := Index.find_sound isFound
    rw [family.mem_index] at listed
    refine List.forall_mem_cons.2 ⟨⟨set, listed, within⟩, ih checked ?_⟩
    rintro s ⟨_, _ | ⟨_, earlier⟩, held⟩
    · exact ⟨set, listed, by grind⟩
    · exact true_ s ⟨_, List.mem_of_mem_take earlier, held⟩
  | case4 => contradiction

/-- Whether Maker likes `better` at least as much as `worse`: each rest of `worse` holds one of
`better`. A cell is **spoilt** if it is of less use to Maker in `better`, and only the sets with
such a cell need a search. -/
def isNoWorse (family : Family) (worse better : Statement) : Bool :=
  let unblocked := worse.owned ∪ worse.zone
  let spoilt := (unblocked \ better.owned) \ (better.zone \ worse.owned)
  spoilt = ∅ ||
    let changed := family.index.collect unblocked (fun set => ¬ Disjoint set spoilt) []
    allMeet family better.owned better.zone (Rests.take worse.owned changed) []

theorem isNoWorse_sound {family worse better} (checked : isNoWorse family worse better) :
    ofSets family.sets worse.owned worse.zone ≤ ofSets family.sets better.owned better.zone := by
  rintro s ⟨set, listed, within⟩
  simp only [isNoWorse, Bool.or_eq_true, decide_eq_true_eq] at checked
  generalize spoilt_eq : (_ \ better.owned) \ _ = spoilt at checked
  by_cases intact : Disjoint set spoilt
  · exact ⟨set, listed, fun c member => by have := within c member; have := intact c member; grind⟩
  · have all := allMeet_sound (checked.resolve_left (by grind)) (by simp [LE.le, met_ofRests])
    let spoiltSets := family.index.collect (worse.owned ∪ worse.zone) (¬ Disjoint · spoilt) []
    obtain ⟨rest, changed, held⟩ : (ofRests (Rests.take worse.owned spoiltSets)).Met s := by
      rw [Rests.ofRests_take]
      refine ⟨set, (Index.mem_collect family.valid).2 (.inr ?_), by grind⟩
      exact ⟨(family.mem_index _).2 listed, by grind, by simpa⟩
    exact mono _ (all rest changed) held

/-- The same, where `σ` leads from the cells of `worse` to those of `better`. -/
def isNoWorseAs (family : Family) (worse better : Statement) (σ : Renaming) : Bool :=
  allMeet family better.owned better.zone ((family.rests worse.owned worse.zone).map σ.image) []

theorem isNoWorseAs_sound {family worse better σ} (checked : isNoWorseAs family worse better σ) :
    ofSets family.sets worse.owned worse.zone ≤
      (ofSets family.sets better.owned better.zone).through σ := by
  rw [← Family.ofRests_rests]
  rintro s ⟨rest, listed, within⟩
  have all := allMeet_sound checked (by simp [LE.le, met_ofRests])
  exact mono (ofSets ..) (all _ (List.mem_map_of_mem listed)) (by grind)

/-- Whether `known` shows that its winner wins `game` too. -/
def settles (sets : Sets) (known game : Statement) : Bool :=
  known.maker = game.maker && known.makerWins = game.makerWins &&
    if game.makerWins then isNoWorse (sets.of game.maker) known game
    else isNoWorse (sets.of game.maker) game known

variable {sets : Sets} {known game : Statement} {lemmaOn : Nat → Option Statement}

/-- Lemmas about these sets. -/
def Sets.calculus (sets : Sets) : Calculus Statement where
  makerWins := (·.makerWins)
  zone := (·.zone)
  goal := (·.goal sets)
  after := Statement.after
  settles := settles sets
  inside _ := inside_ofSets
  makerWins_after _ _ _ := rfl
  goal_after := Statement.goal_after
  settles_sound {known game} checked := by
    simp only [settles, Bool.and_eq_true, decide_eq_true_eq] at checked
    obtain ⟨⟨maker, winner⟩, checked⟩ := checked
    refine ⟨winner, ?_⟩
    cases makerWins : game.makerWins <;>
      simp only [makerWins, Statement.goal, maker] at checked ⊢ <;> exact isNoWorse_sound checked

theorem settles_sound (checked : settles sets known game) (holds : known.Holds sets) :
    game.Holds sets := Calculus.Holds.settled (calculus := sets.calculus) holds checked

/-- The same as `settles`, once the cells of `known` are renamed. -/
def settlesAs (sets : Sets) (known game : Statement) (σ : Renaming) : Bool :=
  known.maker = game.maker && known.makerWins = game.makerWins &&
    if game.makerWins then isNoWorseAs (sets.of game.maker) known game σ
    else isNoWorseAs (sets.of game.maker) game known σ.inverse

theorem settlesAs_sound {σ} (checked : settlesAs sets known game σ) (holds : known.Holds sets) :
    game.Holds sets := by
  simp only [settlesAs, Bool.and_eq_true, decide_eq_true_eq] at checked
  obtain ⟨⟨maker, winner⟩, checked⟩ := checked
  refine WinsSecond.mono (winner ▸ holds.through σ.inverse) ?_
  cases makerWins : game.makerWins <;> simp only [makerWins, Statement.goal, maker] at checked ⊢
  · exact isNoWorseAs_sound checked
  · exact fun s met => by simpa using isNoWorseAs_sound checked _ met

/-! ## The rule `block` -/

/-- Some games that Breaker plays side by side: all their rests, and all their cells. -/
structure Answers where
  denied : List Cells
  cells : Cells

namespace Answers

/-- Breaker does win them all, and needs no other cell to do so. -/
def Valid (answers : Answers) : Prop := Stopped (ofRests answers.denied) answers.cells

/-- With one more game, which must share no cell with the others. -/
@[inline] def add (answers : Answers) (rests : List Cells) (zone : Cells) : Option Answers :=
  if Disjoint zone answers.cells then some ⟨rests ++ answers.denied, zone ∪ answers.cells⟩ else none

theorem valid_add {answers more : Answers} {rests zone} (added : answers.add rests zone = some more)
    (valid : answers.Valid) (stopped : Stopped (ofRests rests) zone) : more.Valid := by
  simp only [add, Option.ite_none_right_eq_some, Option.some.injEq] at added
  obtain ⟨apart, rfl⟩ := added
  have : ofRests (rests ++ answers.denied) = (ofRests rests).either (ofRests answers.denied) := by
    ext; simp [met_ofRests, or_and_right, exists_or]
  simpa only [Valid, this] using stopped.either valid apart

/-- Each pair is a game that Breaker wins. -/
def ofPairs : List (Nat × Nat) → Option Answers
  | [] => some ⟨[], ∅⟩
  | (a, b) :: pairs =>
    if a = b then none else (ofPairs pairs).bind (·.add [one a ∪ one b] (one a ∪ one b))

theorem valid_ofPairs {pairs answers} (built : ofPairs pairs = some answers) : answers.Valid := by
  fun_induction ofPairs pairs generalizing answers with
  | case1 =>
    cases built
    exact ⟨(Rests.hopeless_iff.2 rfl).not_makes, by simp [Inside, met_ofRests]⟩
  | case2 => contradiction
  | case3 a b pairs differ ih =>
    obtain ⟨_, earlier, added⟩ := Option.bind_eq_some_iff.1 built
    exact valid_add added (ih earlier) (stopped_pair differ)

/-- So is each of Breaker's lemmas on these lines. -/
def addParts (sets : Sets) (lemmaOn : Nat → Option Statement) : List Nat → Answers → Option Answers
  | [], answers => some answers
  | line :: lines, answers => do
    let part ← (lemmaOn line).filter (!·.makerWins)
    addParts sets lemmaOn lines (← answers.add (part.rests sets) part.zone)

theorem valid_addParts {lines answers more}
    (built : addParts sets lemmaOn lines answers = some more)
    (earlier : ∀ line known, lemmaOn line = some known → known.Holds sets) (valid : answers.Valid) :
    more.Valid := by
  induction lines generalizing answers with
  | nil => cases built; exact valid
  | cons line lines ih =>
    simp only [addParts, bind, Option.bind_eq_some_iff, Option.filter_eq_some_iff,
      Bool.not_eq_true'] at built
    obtain ⟨part, ⟨found, breakers⟩, _, added, built⟩ := built
    have holds := earlier line part found
    rw [Statement.Holds, breakers] at holds
    exact ih built (valid_add added valid (Statement.ofRests_rests ▸ ⟨holds, inside_ofSets⟩))

/-- Whether the potential guards all that the answers leave. -/
def stop (answers : Answers) (rests : List Cells) : Bool :=
  isGuarded (Rests.take answers.cells (rests.filter (!Rests.anyWithin answers.denied ·)))

theorem stop_sound {answers : Answers} {rests} (checked : answers.stop rests)
    (valid : answers.Valid) :
    ¬ Makes (ofRests rests) := by
  have guarded := isGuarded_sound checked
  rw [Rests.ofRests_take] at guarded
  generalize left_eq : rests.filter _ = left at guarded
  have inside : (ofRests left).Inside (unionOf left id) :=
    fun s ⟨rest, listed, within⟩ => ⟨rest, listed, fun c member => by
      simpa using ⟨within c member, rest, listed, member⟩⟩
  refine fun makes => (valid.either ⟨guarded, inside.take⟩ (by grind)).1 (makes.mono ?_)
  rintro s ⟨rest, listed, within⟩
  by_cases denied : Rests.anyWithin answers.denied rest
  · exact .inl (mono _ (Rests.anyWithin_iff.1 denied) within)
  · exact .inr (le_take s ⟨rest, left_eq ▸ List.mem_filter.2 ⟨listed, by simp [denied]⟩, within⟩)

end Answers

/-! ## A whole line -/

/-- Whether the lemma follows by its rule from those above it. -/
def checkLemma (sets : Sets) (lemmaOn : Nat → Option Statement) (game : Statement) : Rule → Bool
  | .done => game.makerWins && ((sets.of game.maker).index.find game.owned).isSome
  | .cases cases => sets.calculus.byCases lemmaOn game cases
  | .pair a b line => sets.calculus.byPair lemmaOn game a b line
  | .block pairs parts =>
    !game.makerWins &&
      ((Answers.ofPairs pairs).bind (Answers.addParts sets lemmaOn parts)).any
        (·.stop (game.rests sets))
  | .like line none => sets.calculus.byLike lemmaOn game line
  | .like line (some σ) => (lemmaOn line).any (settlesAs sets · game σ)

/-- **A lemma that passes is true, if those above it are.** -/
theorem checkLemma_sound {rule} (checked : checkLemma sets lemmaOn game rule)
    (earlier : ∀ line known, lemmaOn line = some known → known.Holds sets) : game.Holds sets := by
  unfold checkLemma at checked
  split at checked
  next =>
    simp only [Bool.and_eq_true, Option.isSome_iff_exists] at checked
    obtain ⟨makers, set, found⟩ := checked
    obtain ⟨listed, within⟩ := Index.find_sound found
    rw [Statement.Holds, makers]
    exact fun _ => .done ⟨set, (Family.mem_index ..).1 listed, by grind⟩
  next => exact Calculus.byCases_sound checked earlier
  next => exact Calculus.byPair_sound checked earlier
  next pairs parts =>
    simp only [Option.any_eq_true, Bool.and_eq_true, Option.bind_eq_some_iff,
      Bool.not_eq_true'] at checked
    obtain ⟨breakers, answers, ⟨_, paired, added⟩, stops⟩ := checked
    rw [Statement.Holds, breakers, ← Statement.ofRests_rests]
    exact Answers.stop_sound stops
      (Answers.valid_addParts added earlier (Answers.valid_ofPairs paired))
  next => exact Calculus.byLike_sound checked earlier
  next =>
    obtain ⟨known, found, checked⟩ := (Option.any_eq_true ..).1 checked
    exact settlesAs_sound checked (earlier _ _ found)

end Simtb
