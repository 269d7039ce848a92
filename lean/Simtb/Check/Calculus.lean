import Simtb.Theory.MakerBreaker
/-!
# The rules `cases` and `pair`

These two rules are the same whether a lemma speaks of sets or of a graph. They need only a way to
make a move in a lemma's game, and a way to tell that one lemma settles another game.
-/
namespace Simtb

/-- A kind of `Lemma`: each states a Maker-Breaker game, and who wins it moving second. -/
structure Calculus (Lemma : Type) where
  makerWins : Lemma → Bool
  zone : Lemma → Cells
  goal : Lemma → Goal
  /-- After the winner has taken `won`, and the loser `lost`. -/
  after : Lemma → (won lost : Cells) → Lemma
  settles : (known game : Lemma) → Bool
  inside : ∀ game, (goal game).Inside (zone game)
  makerWins_after : ∀ game won lost, makerWins (after game won lost) = makerWins game
  goal_after : ∀ {game won lost}, won ∪ lost ⊆ zone game → Disjoint won lost →
    goal (after game won lost) = ((goal game).won (makerWins game) won).lost (makerWins game) lost
  settles_sound : ∀ {known game}, settles known game →
    makerWins known = makerWins game ∧ Prefers (makerWins game) (goal known) (goal game)

namespace Calculus
variable {Lemma : Type} (calculus : Calculus Lemma) (lemmaOn : Nat → Option Lemma) (game : Lemma)

/-- The lemma is true. -/
def Holds : Prop := WinsSecond (calculus.makerWins game) (calculus.goal game)

/-- The lemmas on the lines above are true. -/
def Trusts : Prop := ∀ line known, lemmaOn line = some known → calculus.Holds known

/-- The rule `like`, where it renames nothing. -/
def byLike (line : Nat) : Bool := (lemmaOn line).any (calculus.settles · game)

/-- The loser's moves that no case answers, if every case is settled. -/
def unanswered : List (Cells × Nat) → Cells → Option Cells
  | [], moves => some moves
  | (taken, line) :: cases, moves => do
    let known ← lemmaOn line
    if size taken ≤ 1 && taken ⊆ calculus.zone game &&
        calculus.settles known (calculus.after game taken ∅) then
      unanswered cases (moves ∩ (calculus.zone known ∪ taken))
    else none

/-- The rule `cases`. Each is the winner's cell, if it has one, and a line. -/
def byCases (cases : List (Cells × Nat)) : Bool :=
  if calculus.zone game = ∅ then cases.any fun (_, line) => calculus.byLike lemmaOn game line
  else calculus.unanswered lemmaOn game cases (calculus.zone game) = some ∅

/-- The rule `pair`. -/
def byPair (a b line : Nat) : Bool :=
  (lemmaOn line).any fun known =>
    a ≠ b && one a ∪ one b ⊆ calculus.zone game &&
      a ∉ calculus.zone known && b ∉ calculus.zone known &&
      calculus.settles known (calculus.after game (one a) (one b)) &&
      calculus.settles known (calculus.after game (one b) (one a))

variable {calculus lemmaOn game}

theorem Holds.settled {known} (holds : calculus.Holds known)
    (settled : calculus.settles known game) : calculus.Holds game :=
  have ⟨same, better⟩ := calculus.settles_sound settled
  WinsSecond.mono (same ▸ holds) better

theorem Holds.after {known won lost} (holds : calculus.Holds known)
    (settled : calculus.settles known (calculus.after game won lost))
    (free : won ∪ lost ⊆ calculus.zone game) (apart : Disjoint won lost) :
    let winner := calculus.makerWins game
    WinsSecond winner (calculus.goal known) ∧
      Prefers winner (calculus.goal known)
        (((calculus.goal game).won winner won).lost winner lost) := by
  obtain ⟨same, better⟩ := calculus.settles_sound settled
  rw [calculus.makerWins_after] at same better
  exact ⟨same ▸ holds, calculus.goal_after free apart ▸ better⟩

theorem byLike_sound {line} (checked : calculus.byLike lemmaOn game line)
    (earlier : calculus.Trusts lemmaOn) : calculus.Holds game :=
  have ⟨_, found, settled⟩ := (Option.any_eq_true ..).1 checked
  (earlier _ _ found).settled settled

theorem unanswered_sound {cases moves}
    (checked : calculus.unanswered lemmaOn game cases moves = some ∅)
    (earlier : calculus.Trusts lemmaOn) :
    let winner := calculus.makerWins game
    ∀ cell, cell ∈ moves → ∃ answer, size answer ≤ 1 ∧
      WinsSecond winner (((calculus.goal game).lost winner (one cell)).won winner answer) := by
  induction cases generalizing moves with
  | nil => cases checked; simp
  | cons case cases ih =>
    simp only [unanswered, bind, Option.bind_eq_some_iff, Option.ite_none_right_eq_some,
      Bool.and_eq_true, decide_eq_true_eq] at checked
    obtain ⟨known, found, ⟨⟨small, free⟩, settled⟩, checked⟩ := checked
    intro _ cell member
    by_cases touches : cell ∈ calculus.zone known ∪ case.1
    · exact ih checked cell (Cells.mem_inter.2 ⟨member, touches⟩)
    · obtain ⟨wins, better⟩ :=
        (earlier _ _ found).after settled (by simpa) (by simp [Cells.disjoint_iff])
      refine ⟨case.1, small, wins.answer (calculus.inside _) ?_ touches⟩
      simpa [Goal.lost, Goal.won] using better

theorem byCases_sound {cases} (checked : calculus.byCases lemmaOn game cases)
    (earlier : calculus.Trusts lemmaOn) : calculus.Holds game := by
  unfold byCases at checked
  split at checked
  next => exact (List.any_eq_true.1 checked).elim fun _ like => byLike_sound like.2 earlier
  next nonempty =>
    exact .of_answers_within (calculus.inside _) nonempty
      (unanswered_sound (of_decide_eq_true checked) earlier)

theorem byPair_sound {a b line} (checked : calculus.byPair lemmaOn game a b line)
    (earlier : calculus.Trusts lemmaOn) : calculus.Holds game := by
  simp only [byPair, Option.any_eq_true, Bool.and_eq_true, decide_eq_true_eq] at checked
  obtain ⟨known, found, ⟨⟨⟨⟨differ, free⟩, noA⟩, noB⟩, withA⟩, withB⟩ := checked
  obtain ⟨wins, withA⟩ := (earlier _ _ found).after withA free (by simpa [Cells.disjoint_iff])
  obtain ⟨_, withB⟩ := (earlier _ _ found).after withB
    (by simpa [Cells.subset_iff, and_comm] using free)
    (by simpa [Cells.disjoint_iff] using differ.symm)
  exact wins.pair (calculus.inside _) differ ⟨noA, noB⟩ withA withB

end Calculus
end Simtb
