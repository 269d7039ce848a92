import Simtb.Sets.Rests
/-!
# Maker-Breaker games

Maker wants to meet a goal, and Breaker to prevent it. There is no clock, and either may pass.
This file proves the rules by which one lemma of a proof follows from others.
-/
namespace Simtb
open Goal
variable {A B K : Goal} {makerWins : Bool}

/-- Maker, who is to move, can meet the goal. -/
inductive Makes : Goal → Prop
  | done {A : Goal} : A.Met ∅ → Makes A
  | move {A : Goal} (cell) : (∀ reply, Makes ((A.take (one cell)).block (one reply))) → Makes A

theorem Makes.mono (makes : Makes A) (easier : A ≤ B) : Makes B := by
  induction makes generalizing B with
  | done met => exact .done (easier _ met)
  | move cell _ ih => exact .move cell fun reply => ih reply (block_le_block (take_le_take easier))

theorem Makes.through (makes : Makes A) (σ : Renaming) : Makes (A.through σ) := by
  induction makes with
  | done met => exact .done (by simpa using met)
  | move cell _ ih =>
    refine .move (σ.undo cell) fun reply => ?_
    simpa [through_take, through_block] using ih (σ.apply reply)

/-- Breaker wins, moving second, if he can always restore some state of affairs that Maker's win
would contradict. -/
theorem not_makes_of_invariant (Safe : Goal → Prop) (unmet : ∀ A, Safe A → ¬ A.Met ∅)
    (restore : ∀ A, Safe A → ∀ cell, ∃ reply, Safe ((A.take (one cell)).block (one reply)))
    (safe : Safe A) : ¬ Makes A := by
  intro makes
  induction makes with
  | done met => exact unmet _ safe met
  | move cell _ ih => exact (restore _ safe cell).elim ih

theorem exists_reply (stopped : ¬ Makes A) (cell : Nat) :
    ∃ reply, ¬ Makes ((A.take (one cell)).block (one reply)) :=
  Classical.not_forall.1 fun all => stopped (.move cell all)

theorem Goal.Hopeless.not_makes (hopeless : A.Hopeless) : ¬ Makes A :=
  not_makes_of_invariant Hopeless (fun _ h => h _) (fun _ h _ => ⟨0, fun _ => h _⟩) hopeless

/-! ## Breaker plays separate games side by side -/

/-- Breaker wins this game, moving second, and it uses only the cells of `zone`. -/
def Stopped (A : Goal) (zone : Cells) : Prop := ¬ Makes A ∧ A.Inside zone

/-- Breaker answers in whichever game Maker has just played. -/
theorem Stopped.either {left right} (a : Stopped A left) (b : Stopped B right)
    (apart : Disjoint left right) : Stopped (A.either B) (left ∪ right) := by
  have answer {A B s t} (a : Stopped A s) (b : Stopped B t) (cell) (outside : cell ∉ t) :
      ∃ reply, Stopped ((A.take (one cell)).block (one reply)) s ∧
        Stopped ((B.take (one cell)).block (one reply)) t := by
    obtain ⟨reply, stopped⟩ := exists_reply a.1 cell
    rw [b.2.take_eq (by grind)]
    exact ⟨reply, ⟨stopped, a.2.take.block.widen (by grind)⟩,
      fun makes => b.1 (makes.mono block_le), b.2.block.widen (by grind)⟩
  refine ⟨?_, fun s met => met.imp (a.2.widen (by grind) s) (b.2.widen (by grind) s)⟩
  apply not_makes_of_invariant fun G => ∃ A B, Stopped A left ∧ Stopped B right ∧ G = A.either B
  · rintro _ ⟨A, B, a, b, rfl⟩ met
    exact met.elim (a.1 ∘ .done) (b.1 ∘ .done)
  · rintro _ ⟨A, B, a, b, rfl⟩ cell
    by_cases isRight : cell ∈ right
    · obtain ⟨reply, b', a'⟩ := answer b a cell (by grind)
      exact ⟨reply, _, _, a', b', rfl⟩
    · obtain ⟨reply, a', b'⟩ := answer a b cell isRight
      exact ⟨reply, _, _, a', b', rfl⟩
  · exact ⟨A, B, a, b, rfl⟩

/-- Maker cannot get both cells of a pair. -/
theorem stopped_pair {a b} (differ : a ≠ b) :
    Stopped (ofRests [one a ∪ one b]) (one a ∪ one b) := by
  have met_iff (s) : (ofRests [one a ∪ one b]).Met s ↔ a ∈ s ∧ b ∈ s := by
    simp [met_ofRests, Cells.subset_iff]
  refine ⟨fun makes => ?_, fun s => by simp [met_iff]⟩
  cases makes with
  | done met => simp [met_iff] at met
  | move cell all =>
    refine Hopeless.not_makes (fun s => ?_) (all (if cell = a then b else a))
    simp only [met_block, met_take, met_iff]
    grind

/-! ## Lemmas, for either winner -/

/-- What a lemma says: that Maker, or else Breaker, wins even moving second. -/
def WinsSecond : (makerWins : Bool) → Goal → Prop
  | true, A => ∀ cell, Makes (A.block (one cell))
  | false, A => ¬ Makes A

/-- After the winner has taken these cells. -/
def Goal.won (A : Goal) (makerWins : Bool) (cells : Cells) : Goal :=
  if makerWins then A.take cells else A.block cells

/-- After the loser has taken these cells. -/
def Goal.lost (A : Goal) (makerWins : Bool) (cells : Cells) : Goal := A.won (!makerWins) cells

/-- The winner likes `B` at least as much as `A`. -/
def Prefers : (makerWins : Bool) → (A B : Goal) → Prop
  | true, A, B => A ≤ B
  | false, A, B => B ≤ A

theorem WinsSecond.mono (wins : WinsSecond makerWins A) (better : Prefers makerWins A B) :
    WinsSecond makerWins B := by
  cases makerWins
  · exact fun makes => wins (makes.mono better)
  · exact fun cell => (wins cell).mono (block_le_block better)

theorem WinsSecond.through (wins : WinsSecond makerWins A) (σ : Renaming) :
    WinsSecond makerWins (A.through σ) := by
  cases makerWins
  · exact fun makes => wins ((makes.through σ.inverse).mono fun s => by simp)
  · exact fun cell => through_block ▸ (wins _).through σ

theorem WinsSecond.makes (wins : WinsSecond true A) : Makes A := (wins 0).mono block_le

/-- The rule `cases`: each move of the loser has an answer, of at most one cell. -/
theorem WinsSecond.of_answers
    (answers : ∀ cell, ∃ answer, size answer ≤ 1 ∧
      WinsSecond makerWins ((A.lost makerWins (one cell)).won makerWins answer)) :
    WinsSecond makerWins A := by
  have single {answer : Cells} (small : size answer ≤ 1) : ∃ c, answer ⊆ one c := by
    by_cases isEmpty : answer = ∅
    · exact ⟨0, by grind⟩
    · obtain ⟨c, member⟩ := Cells.exists_mem isEmpty
      exact ⟨c, Cells.eq_one_of_size small member ▸ fun _ => id⟩
  cases makerWins
  · intro makes
    cases makes with
    | done met =>
      obtain ⟨_, _, wins⟩ := answers 0
      exact wins (.done (A.mono met (by grind)))
    | move cell all =>
      obtain ⟨answer, small, wins⟩ := answers cell
      obtain ⟨c, _⟩ := single small
      exact wins ((all c).mono fun s met => A.mono met (by grind))
  · intro cell
    obtain ⟨answer, small, wins⟩ := answers cell
    obtain ⟨c, _⟩ := single small
    exact .move c fun reply => (wins reply).mono fun s met => A.mono met (by grind)

/-- A pass needs no answer of its own, since it is no better than any move in the zone. -/
theorem WinsSecond.of_answers_within {zone} (inside : A.Inside zone) (nonempty : zone ≠ ∅)
    (answers : ∀ cell, cell ∈ zone → ∃ answer, size answer ≤ 1 ∧
      WinsSecond makerWins ((A.lost makerWins (one cell)).won makerWins answer)) :
    WinsSecond makerWins A := by
  refine .of_answers fun cell => ?_
  by_cases useful : cell ∈ zone
  · exact answers cell useful
  obtain ⟨other, member⟩ := Cells.exists_mem nonempty
  obtain ⟨answer, small, wins⟩ := answers other member
  refine ⟨answer, small, wins.mono ?_⟩
  cases makerWins <;> exact fun s met => A.mono (inside _ met) (by grind)

/-- One case of `cases`: a lemma that wins after `answer` serves against any move that touches
neither. -/
theorem WinsSecond.answer {zone answer cell} (wins : WinsSecond makerWins K)
    (inside : K.Inside zone) (better : Prefers makerWins K (A.won makerWins answer))
    (outside : cell ∉ zone ∪ answer) :
    WinsSecond makerWins ((A.lost makerWins (one cell)).won makerWins answer) := by
  apply wins.mono
  cases makerWins
  · exact fun s met =>
      K.mono (inside _ (better (s ∪ one cell) (A.mono met (by grind)))) (by grind)
  · exact fun s met => A.mono (better _ (inside _ met)) (by grind)

/-- Maker needs a win in `K` and either of `a` and `b`, which `K` does not use. She plays in `K`,
and takes one of the two only when Breaker has taken the other. -/
theorem Makes.pair {a b : Nat} {zone} (differ : a ≠ b) (outside : a ∉ zone ∧ b ∉ zone)
    (wins : WinsSecond true K) (inside : K.Inside zone)
    (enough : ∀ s, K.Met s → a ∈ s ∨ b ∈ s → A.Met s) : WinsSecond true A := by
  let Enough (K A : Goal) := K.Inside zone ∧ ∀ s, K.Met s → a ∈ s ∨ b ∈ s → A.Met s
  have second {K A} (wins : WinsSecond true K) (h : Enough K A)
      (first : ∀ cell A, Enough (K.block (one cell)) A → Makes A) : WinsSecond true A := by
    intro cell
    by_cases paired : cell = a ∨ cell = b
    · refine .move (if cell = a then b else a) fun reply => (wins reply).mono fun s met => ?_
      exact h.2 _ (K.mono (h.1 _ met) (by grind)) (by grind)
    · exact first cell _ ⟨h.1.block.widen (by grind), fun s met _ => h.2 _ met (by grind)⟩
  have first {K} (makes : Makes K) : ∀ A, Enough K A → Makes A := by
    induction makes with
    | @done K met =>
      exact fun A h => .move a fun _ => .done (h.2 _ (K.mono met (by grind)) (by simp))
    | @move K cell all ih =>
      refine fun A h => .move cell (second all ?_ ih)
      exact ⟨h.1.take.widen (by grind), fun s met _ => h.2 _ met (by grind)⟩
  exact second wins ⟨inside, enough⟩ fun cell => first (wins cell)

/-- The rule `pair`: a lemma that wins whichever of two cells the winner gets. -/
theorem WinsSecond.pair {a b : Nat} {zone} (wins : WinsSecond makerWins K) (inside : K.Inside zone)
    (differ : a ≠ b) (outside : a ∉ zone ∧ b ∉ zone)
    (withA : Prefers makerWins K ((A.won makerWins (one a)).lost makerWins (one b)))
    (withB : Prefers makerWins K ((A.won makerWins (one b)).lost makerWins (one a))) :
    WinsSecond makerWins A := by
  cases makerWins
  · refine fun makes => (Stopped.either ⟨wins, inside⟩ (stopped_pair differ) (by grind)).1 ?_
    refine makes.mono fun s met => ?_
    by_cases hasA : a ∈ s
    · by_cases hasB : b ∈ s
      · exact .inr ⟨_, .head _, by grind⟩
      · exact .inl (withB s (A.mono met (by grind)))
    · exact .inl (withA s (A.mono met (by grind)))
  · refine Makes.pair differ outside wins inside fun s met has => ?_
    rcases has with has | has
    · exact A.mono (withA s met) (by grind)
    · exact A.mono (withB s met) (by grind)

/-- A player who wins as Maker has no need to pass. -/
theorem Makes.useful {zone} (makes : Makes A) (inside : A.Inside zone) :
    A.Met ∅ ∨ ∃ c, c ∈ zone ∧ WinsSecond true (A.take (one c)) := by
  induction makes with
  | done met => exact .inl met
  | @move A cell all ih =>
    by_cases useful : cell ∈ zone
    · exact .inr ⟨cell, useful, all⟩
    · have ih := ih cell
      rw [inside.take_eq (by grind), inside.block_eq (by grind)] at ih
      exact ih inside

/-- The rule `series`: Maker wins two games that share no cell, by answering in whichever Breaker
has just played. -/
theorem WinsSecond.both {G : Goal} {left right} (a : WinsSecond true A) (b : WinsSecond true B)
    (insideA : A.Inside left) (insideB : B.Inside right) (apart : Disjoint left right)
    (enough : ∀ s, A.Met s → B.Met s → G.Met s) : WinsSecond true G := by
  induction total : size left + size right using Nat.strongRecOn
    generalizing A B G left right with
  | _ _ ih =>
  subst total
  intro cell
  have answer {A B : Goal} {here there} (sizes : size here + size there = size left + size right)
      (a : WinsSecond true A) (b : WinsSecond true B) (insideA : A.Inside here)
      (insideB : B.Inside there) (apart : Disjoint here there) (outside : cell ∉ there)
      (enough : ∀ s, A.Met s → B.Met s → G.Met s) : Makes (G.block (one cell)) := by
    obtain met | ⟨c, member, wins⟩ := (a cell).useful (insideA.block.widen (s := here) (by grind))
    · refine b.makes.mono fun s metB => ?_
      exact enough _ (A.mono met (by grind)) (B.mono (insideB _ metB) (by grind))
    · have fewer := Cells.size_erase here c
      rw [if_pos member] at fewer
      refine .move c (ih (left := here \ one c) _ (by omega) wins b ?_ insideB ?_ ?_ rfl) <;>
        clear ih
      · exact insideA.block.take.widen (by grind)
      · grind
      · exact fun s metA metB => enough _ metA (B.mono (insideB _ metB) (by grind))
  clear ih
  by_cases isRight : cell ∈ right
  · exact answer (Nat.add_comm ..) b a insideB insideA (by clear answer; grind)
      (apart cell · isRight) fun s metB metA => enough s metA metB
  · exact answer rfl a b insideA insideB apart isRight enough

end Simtb
