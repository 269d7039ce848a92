import Simtb.Check.Bridge
import Simtb.Check.Joins
/-!
# Checking the proof of a connection game

Such a proof is only lemmas, and then a claim that rests on one of them. The game's chains appear in
the argument here, but they are never listed.
-/
namespace Simtb.Connection
open Goal

/-- A line after the header. A claim has our move, if it is our turn, and then a rule. -/
inductive Line
  | lemma (game : Join) (rule : Join.Rule)
  | claim (move : Option Nat) (rule : Join.Rule)

/-- Whether the words of a claim show that we win the game at the `start`. -/
def checkClaim (network : Network) (lemmaOn : Nat → Option Join) (turns : List Turn)
    (start : Join) : Option Nat → Join.Rule → Bool
  | none, rule => start.check network lemmaOn rule
  | some cell, rule =>
    turns.head? = some .ours && cell ∈ start.zone &&
      (start.after (one cell) ∅).check network lemmaOn rule

/-- The lemma on a line above, if it has one. -/
def lemmaOn (facts : Array (Option Join)) (line : Nat) : Option Join := facts[line]?.join

/-- `facts[n]` is the lemma on line `n`, so its size is the number of the next line. -/
def checkLines {Text} (network : Network) (turns : List Turn) (start : Join)
    (parse : Text → Option Line) :
    List Text → (facts : Array (Option Join)) → (isClaimed : Bool) → Except String Unit
  | [], _, true => .ok ()
  | [], facts, false => .error s!"line {facts.size}: the file ends before each claim has its line"
  | text :: texts, facts, isClaimed =>
    match parse text with
    | none => .error s!"line {facts.size}: it is no line of this proof"
    | some (.lemma game rule) =>
      if game.check network (lemmaOn facts) rule then
        checkLines network turns start parse texts (facts.push game) isClaimed
      else .error s!"line {facts.size}: it does not follow from the lines above"
    | some (.claim move rule) =>
      if checkClaim network (lemmaOn facts) turns start move rule then
        checkLines network turns start parse texts (facts.push none) true
      else .error s!"line {facts.size}: it does not follow from the lines above"

/-- The game at the start, as a lemma would state it. -/
def startOf (question : Question) (makerWins : Bool) : Join :=
  let cells := question.game.cells
  let start := question.start
  ⟨makerWins, (if makerWins then start.ours else start.theirs) ∪ (one cells ∪ one (cells + 1)),
    .below cells \ (start.ours ∪ start.theirs), cells + 1, cells⟩

/-- Checks that `winner` wins a Maker-Breaker game on chains, whose turns alternate to the end. -/
def check {Text} (game : Game) (winner : Player) (parse : Text → Option Line) (texts : List Text) :
    Except String Unit :=
  let question : Question := ⟨game, winner, false⟩
  let makerWins : Bool := game.outOfTurns ≠ some winner
  let maker := if makerWins then winner else winner.other
  let start := startOf question makerWins
  match game.target maker, game.target maker.other with
  | .chain adjacent source sink, .sets [] =>
    if game.ending = .race ∧ game.barred = [] ∧ alternates question.turns ∧
        question.turns.length = size start.zone ∧
        Disjoint question.start.ours question.start.theirs ∧
        ∀ a < game.cells, ∀ b < game.cells, adjacent a b → adjacent b a then
      checkLines (.ofChain game.cells adjacent source sink) question.turns start parse texts
        #[none, none] false
    else .error "header: a connection game needs turns that alternate, and fill the board"
  | _, _ => .error "header: it is no connection game"

/-! ## Soundness -/

variable {network : Network} {turns : List Turn} {start : Join}

/-- We win as Maker or as Breaker, where Maker has this goal and Breaker has no sets. -/
def Wins (makerWins : Bool) (turns : List Turn) (goal : Goal) : Prop :=
  if makerWins then Race true turns goal (ofRests []) else Race false turns (ofRests []) goal

theorem wins_of_lemma (holds : (Join.calculus network).Holds start) (alternating : alternates turns)
    (time : size start.zone ≤ turns.length) : Wins start.makerWins turns (start.goal network) := by
  have holds : WinsSecond start.makerWins (start.goal network) := holds
  cases makerWins : start.makerWins <;> rw [makerWins] at holds
  · exact Race.of_breaker holds (Bool.and_eq_true_iff.1 alternating).2
  · exact Race.of_maker alternating ((Join.calculus network).inside start) time
      (fun _ _ _ met => absurd met (Rests.hopeless_iff.2 rfl _)) holds.makes fun _ => holds

theorem checkClaim_sound {lemmaOn move rule}
    (checked : checkClaim network lemmaOn turns start move rule)
    (earlier : (Join.calculus network).Trusts lemmaOn) (alternating : alternates turns)
    (time : size start.zone ≤ turns.length) : Wins start.makerWins turns (start.goal network) := by
  cases move with
  | none => exact wins_of_lemma (Join.check_sound checked earlier) alternating time
  | some cell =>
    simp only [checkClaim, Bool.and_eq_true, decide_eq_true_eq, List.head?_eq_some_iff] at checked
    obtain ⟨⟨⟨later, rfl⟩, free⟩, checked⟩ := checked
    have wins := wins_of_lemma (Join.check_sound checked earlier) (alternates_cons.1 alternating).2
      (by simpa [Join.after, Cells.size_erase start.zone cell, free] using time)
    have moved : (start.after (one cell) ∅).goal network =
        ((start.goal network).won start.makerWins (one cell)).lost start.makerWins ∅ :=
      (Join.calculus network).goal_after (game := start)
        (by simpa [Cells.subset_iff, Join.calculus]) (by simp [Cells.disjoint_iff])
    rw [moved, show (start.after (one cell) ∅).makerWins = start.makerWins from rfl] at wins
    cases makerWins : start.makerWins <;>
      simp [makerWins, Wins, Goal.won, Goal.lost] at wins ⊢
    · exact .of_move (wins.mono le_take (le_refl _))
    · exact .of_move (wins.mono (le_refl _) block_le)

theorem checkLines_sound {Text parse facts isClaimed} {texts : List Text}
    (checked : checkLines network turns start parse texts facts isClaimed = .ok ())
    (earlier : (Join.calculus network).Trusts (lemmaOn facts)) (alternating : alternates turns)
    (time : size start.zone ≤ turns.length) :
    isClaimed ∨ Wins start.makerWins turns (start.goal network) := by
  fun_induction checkLines network turns start parse texts facts isClaimed with
  | case1 => exact .inl rfl
  | case2 | case3 | case5 | case7 => contradiction
  | case4 _ _ facts _ game _ _ holds ih =>
    refine ih checked fun line known found => ?_
    rw [lemmaOn, Array.getElem?_push] at found
    split at found
    · cases found; exact Join.check_sound holds earlier
    · exact earlier line known found
  | case6 _ _ _ _ _ _ _ holds => exact .inr (checkClaim_sound holds earlier alternating time)

/-- **If the lines are accepted, the `winner` wins**, whatever `parse` does. -/
theorem check_sound {Text game winner parse} {texts : List Text}
    (checked : check game winner parse texts = .ok ()) : game.Wins winner := by
  simp only [check] at checked
  generalize makers : decide (game.outOfTurns ≠ some winner) = makerWins at checked
  split at checked
  case h_2 => contradiction
  next adjacent source sink makersTarget breakersTarget =>
  split at checked
  case isFalse => contradiction
  next suits =>
  obtain ⟨race, unbarred, alternating, fills, apart, undirected⟩ := suits
  have wins := (checkLines_sound checked
    (fun line => by rcases line with _ | _ | _ <;> simp [lemmaOn]) alternating
    (Nat.le_of_eq fills.symm)).resolve_left (by simp)
  let question : Question := ⟨game, winner, false⟩
  have sets (player) : (game.sets.of player).sets = (game.target player).toSets game.cells := by
    cases player <;> rfl
  have chains (owned zone) :
      ofSets ((Target.chain adjacent source sink).toSets game.cells) owned zone =
        Join.goal (.ofChain game.cells adjacent source sink)
          ⟨makerWins, owned ∪ (one game.cells ∪ one (game.cells + 1)), zone, game.cells + 1,
            game.cells⟩ := by
    ext s
    refine (Target.met_toSets.trans (Network.linked_ends undirected).symm).trans (iff_of_eq ?_)
    exact congrArg (Network.Linked _ · _ _) (Cells.ext fun c => by simp; grind only)
  have noSets (owned zone) :
      ofSets ((Target.sets []).toSets game.cells) owned zone = ofRests [] := by
    ext; simp [ofSets, Target.toSets, met_ofRests]
  refine Question.holds_of_start (question := question) apart ?_
  rw [show question.barredAt question.start = ∅ by
    simp [Question.barredAt, question, unbarred]; exact fun _ => rfl]
  refine RaceJudge.holds_of_race (context := ⟨question.claim game.sets, makerWins, #[], 0⟩) race
    (fun _ (defends : makerWins = false) => ?_) ?_ (Nat.le_of_eq fills)
  · simpa [Question.claim, Question.good, Game.finalResult, question, race, defends] using makers
  · simp only [Claim.ourGoal, Claim.theirGoal, Claim.ours, Claim.theirs, Question.claim, sets]
    cases makerWins <;> simp at makersTarget breakersTarget <;>
      simp only [question, makersTarget, breakersTarget, chains, noSets] <;> exact wins

end Simtb.Connection
