import Simtb.Theory.MakerBreaker
/-!
# Races: games in which completing a set wins

A race is seen here from the side that makes the claim, called *we*. It is just the turns that are
left, our goal and the opponent's. Either player may pass, which never helps. That lets us forget
which cells are free, and so a cell that lies in no rest needs no care at all.
-/
namespace Simtb
open Goal

/-- Whose ply it is. -/
inductive Turn | ours | theirs
  deriving DecidableEq

/-- We win the race. If we **attack**, running out of turns fails, and otherwise it is enough. -/
def Race (attacks : Bool) : List Turn → (ours theirs : Goal) → Prop
  | [], A, B => ¬ B.Met ∅ ∧ (A.Met ∅ ∨ attacks = false)
  | .ours :: later, A, B =>
    ¬ B.Met ∅ ∧ (A.Met ∅ ∨ ∃ c, Race attacks later (A.take (one c)) (B.block (one c)))
  | .theirs :: later, A, B =>
    ¬ B.Met ∅ ∧ (A.Met ∅ ∨ ∀ c, Race attacks later (A.block (one c)) (B.take (one c)))

/-- Whether this side never has two plies in a row. -/
def stepsSingly (side : Turn) : List Turn → Bool
  | first :: second :: later =>
    !(first = side && second = side) && stepsSingly side (second :: later)
  | _ => true

theorem stepsSingly_cons {side turn later} : stepsSingly side (turn :: later) ↔
    (turn = side → later.head? ≠ some side) ∧ stepsSingly side later := by
  cases later <;> simp [stepsSingly]
  grind only

/-- Whether neither side ever has two plies in a row. -/
def alternates (turns : List Turn) : Bool := stepsSingly .ours turns && stepsSingly .theirs turns

theorem alternates_cons {turn later} :
    alternates (turn :: later) ↔ later.head? ≠ some turn ∧ alternates later := by
  cases turn <;> simp [alternates, stepsSingly_cons] <;> grind only

namespace Race
variable {attacks : Bool} {turns later : List Turn} {A B A' B' : Goal}

theorem unmet (race : Race attacks turns A B) : ¬ B.Met ∅ := by
  rcases turns with _ | ⟨_ | _, _⟩ <;> exact race.1

theorem of_met (met : A.Met ∅) (unmet : ¬ B.Met ∅) : Race attacks turns A B := by
  rcases turns with _ | ⟨_ | _, _⟩ <;> exact ⟨unmet, .inl met⟩

theorem of_move {c} (race : Race attacks later (A.take (one c)) (B.block (one c))) :
    Race attacks (.ours :: later) A B :=
  ⟨by simpa using race.unmet, .inr ⟨c, race⟩⟩

theorem of_replies (all : ∀ c, Race attacks later (A.block (one c)) (B.take (one c))) :
    Race attacks (.theirs :: later) A B :=
  ⟨fun met => (all 0).unmet (le_take _ met), .inr all⟩

/-- An easier goal for us and a harder one for them can only help. Sets that a player has too few
turns to complete do not count. -/
theorem monoWithin (race : Race attacks turns A B) (ours : LeWithin (turns.count .ours) A A')
    (theirs : LeWithin (turns.count .theirs) B' B) : Race attacks turns A' B' := by
  induction turns generalizing A B A' B' with
  | nil => exact ⟨mt (theirs ∅ (by simp)) race.1, race.2.imp_left (ours ∅ (by simp))⟩
  | cons turn later ih =>
    cases turn <;> refine ⟨mt (theirs ∅ (by simp)) race.1, race.2.imp (ours ∅ (by simp)) ?_⟩ <;>
      simp only [List.count_cons_self, ne_eq, reduceCtorEq, not_false_eq_true,
        List.count_cons_of_ne] at ours theirs
    · exact fun ⟨c, next⟩ => ⟨c, ih next ours.take theirs.block⟩
    · exact fun all c => ih (all c) ours.block theirs.take

theorem mono (race : Race attacks turns A B) (ours : A ≤ A') (theirs : B' ≤ B) :
    Race attacks turns A' B' := race.monoWithin (leWithin ours) (leWithin theirs)

theorem through (race : Race attacks turns A B) (σ : Renaming) :
    Race attacks turns (A.through σ) (B.through σ) := by
  induction turns generalizing A B with
  | nil => simpa [Race] using race
  | cons turn later ih =>
    cases turn <;> refine ⟨by simpa using race.1, race.2.imp (by simp) ?_⟩
    · exact fun ⟨c, next⟩ => ⟨σ.undo c, by simpa [through_take, through_block] using ih next⟩
    · exact fun all c => by simpa [through_take, through_block] using ih (all (σ.apply c))

/-- The reply `x` **dominates** `y` if every rest through `y` holds `x` too. Against `y` we play
on as if `x` had been taken, with the two cells exchanged. -/
theorem dominated {x y} {ours theirs : List Cells}
    (dominates : ∀ rest ∈ ours ++ theirs, y ∈ rest → x ∈ rest)
    (race : Race attacks turns ((ofRests ours).block (one x)) ((ofRests theirs).take (one x))) :
    Race attacks turns ((ofRests ours).block (one y)) ((ofRests theirs).take (one y)) := by
  refine (race.through (.exchange x y)).mono ?_ ?_
  all_goals
    rintro s ⟨rest, listed, within⟩
    refine ⟨rest, listed, fun c member => ?_⟩
    have := dominates rest (by simp [listed])
    have atCell := within c member
    have atReply := within x
    simp [Renaming.exchange] at atCell atReply ⊢
    grind only

/-- Breaker's win stops an opponent who never has two plies in a row. -/
theorem of_breaker (stopped : ¬ Makes B) (singly : stepsSingly .theirs turns) :
    Race false turns A B := by
  suffices ∀ turns A B, stepsSingly .theirs turns →
      (¬ Makes B ∨ turns.head? ≠ some .theirs ∧ ∃ c, ¬ Makes (B.block (one c))) →
      Race false turns A B from this _ _ _ singly (.inl stopped)
  intro turns
  induction turns with
  | nil =>
    refine fun A B _ safe => ⟨fun met => ?_, .inr rfl⟩
    exact safe.elim (· (.done met)) fun ⟨_, _, stopped⟩ => stopped (.done (by simpa using met))
  | cons turn later ih =>
    intro A B singly safe
    rw [stepsSingly_cons] at singly
    cases turn
    · obtain ⟨c, stopped⟩ : ∃ c, ¬ Makes (B.block (one c)) :=
        safe.elim (fun stopped => ⟨0, fun makes => stopped (makes.mono block_le)⟩) (·.2)
      exact of_move (ih _ _ singly.2 (.inl stopped))
    · have stopped : ¬ Makes B := by simpa using safe
      exact of_replies fun c => ih _ _ singly.2 (.inr ⟨singly.1 rfl, exists_reply stopped c⟩)

/-- The opponent cannot complete a set without blocking all of ours. -/
def Crossing (A B : Goal) : Prop := ∀ s t, A.Met s → B.Met t → ¬ Disjoint s t

theorem Crossing.take {x} (crossing : Crossing A B) : Crossing (A.take x) (B.block x) :=
  fun s t a b _ => crossing _ _ a b (by grind)

theorem Crossing.block {x} (crossing : Crossing A B) : Crossing (A.block x) (B.take x) :=
  fun s t a b _ => crossing _ _ a b (by grind)

theorem Crossing.unmet (crossing : Crossing A B) (makes : Makes A) : ¬ B.Met ∅ :=
  fun met => Hopeless.not_makes (fun s a => crossing s ∅ a met (by grind)) makes

/-- Maker's win takes no longer than it takes to fill its zone. If the opponent passes, we imagine
that they have taken a cell of the zone, so that it fills all the same. -/
theorem of_maker {zone} (alternating : alternates turns) (inside : A.Inside zone)
    (time : size zone ≤ turns.length) (crossing : Crossing A B) (makes : Makes A)
    (second : turns.head? = some .theirs → WinsSecond true A) : Race attacks turns A B := by
  induction turns generalizing A B zone with
  | nil =>
    refine of_met ((makes.useful inside).resolve_right ?_) (crossing.unmet makes)
    exact fun ⟨_, member, _⟩ => absurd (Cells.size_pos member) (by simpa using time)
  | cons turn later ih =>
    rw [alternates_cons] at alternating
    obtain met | ⟨c, useful, wins⟩ := makes.useful inside
    · exact of_met met (crossing.unmet makes)
    have shrinks {c} (member : c ∈ zone) : size (zone \ one c) ≤ later.length := by
      simpa [Cells.size_erase zone c, member] using time
    cases turn
    · exact of_move (ih alternating.2 inside.take (shrinks useful) crossing.take wins.makes
        fun _ => wins)
    · refine of_replies fun reply => ?_
      by_cases passes : reply ∈ zone
      · exact ih alternating.2 inside.block (shrinks passes) crossing.block (second rfl reply)
          (absurd · alternating.1)
      · have unchanged := inside.block_eq (x := one reply) (by grind)
        have crossing' : Crossing (A.block (one c)) (B.take (one reply)) := fun s t a b _ =>
          crossing _ _ (inside _ a) b (by grind)
        rw [unchanged]
        exact (ih alternating.2 inside.block (shrinks useful) crossing' (second rfl c)
          (absurd · alternating.1)).mono block_le (le_refl _)

end Race
end Simtb
