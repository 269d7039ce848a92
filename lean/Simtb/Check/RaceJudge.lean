import Simtb.Check.Hints
import Simtb.Check.Replies
import Simtb.Theory.Bias
/-!
# Checking the proof of a race

The checker walks down the proof with both players' rests, and comes back with the spare cells.
-/
namespace Simtb.RaceJudge
open Goal

/-- Both players' rests. The position is kept beside them because lemmas speak of it. -/
structure State where
  position : Position
  ours : List Cells
  theirs : List Cells

/-- What stays the same throughout a claim. We `attack` if running out of turns would fail it. -/
structure Context extends Claim where
  attacks : Bool
  symmetries : Hints.Symmetries
  /-- With this many turns, a player has the time for any set. -/
  longest : Nat

variable (context : Context) (earlier : Earlier)

/-- After that player has taken the cell. -/
def State.play (state : State) : Turn → Nat → State
  | .ours, cell => ⟨state.position.play .ours cell, Rests.take (one cell) state.ours,
      Rests.block (one cell) state.theirs⟩
  | .theirs, cell => ⟨state.position.play .theirs cell, Rests.block (one cell) state.ours,
      Rests.take (one cell) state.theirs⟩

/-- The state of a position, found afresh, so that a line need store only the position. -/
def stateAt (position : Position) : State :=
  let free := context.free position
  ⟨position, context.ours.rests position.ours free, context.theirs.rests position.theirs free⟩

/-- `Rests.inTime`, skipped where it could drop nothing. -/
def inTime (turns : Nat) (rests : List Cells) : List Cells :=
  if context.longest ≤ turns then rests else Rests.inTime turns rests

/-- Leaves out the rests that the attacker has too few turns to complete. -/
def trim (turns : List Turn) (state : State) : State :=
  if context.attacks then { state with ours := inTime context (turns.count .ours) state.ours }
  else { state with theirs := inTime context (turns.count .theirs) state.theirs }

/-- Whether our rests are as easy as the `model`'s, and theirs as hard. The model can spare many
cells at once if the opponent has no rests there, and it must do so if they have none here. -/
def resembles (ours theirs : List Cells) (model : State) : Bool :=
  Rests.covers ours model.ours && Rests.covers model.theirs theirs &&
    (theirs = [] → model.theirs = [])

/-- `=`: once renamed, the position resembles that on the line. -/
def same (turns : List Turn) (state : State) (line : Nat) (steps : List Nat) : Option Cells := do
  let known ← earlier.positionOn line
  let model := trim context known.turns (stateAt context known.position)
  if known.turns ≠ turns then none
  else if steps = [] then
    if resembles state.ours state.theirs model then some known.spare else none
  else
    let σ ← (Hints.compose context.symmetries steps).bind Renaming.ofImages
    if resembles (state.ours.map σ.image) (state.theirs.map σ.image) model then
      some (σ.inverse.image known.spare)
    else none

/-- `@`: Breaker's lemma stops the opponent. Maker's needs a turn for each cell of its zone, and an
opponent who cannot complete a set without blocking all of its rests. -/
def isSettled (turns : List Turn) (state : State) (known : Statement) : Bool :=
  let free := context.free state.position
  if context.attacks then
    let game : Statement := ⟨context.side, true, state.position.ours, free ∩ known.zone⟩
    alternates turns && size game.zone ≤ turns.length && settles context.sets known game &&
      (state.theirs = [] ||
        (game.rests context.sets).all fun rest => state.theirs.all (¬ Disjoint rest ·))
  else
    stepsSingly .theirs turns &&
      settles context.sets known ⟨context.side.other, false, state.position.theirs, free⟩

/-- `block:` -/
def isBlocked (turns : List Turn) (state : State) (pairs : List (Nat × Nat)) : Bool :=
  !context.attacks && stepsSingly .theirs turns && (Answers.ofPairs pairs).any (·.stop state.theirs)

/-- `paving:` and `beck`, whose test `stops` is given the number of our answers. -/
def isAnswered (turns : List Turn) (stops : Nat → Bool) : Bool :=
  !context.attacks && hasAnswers (fewestAnswers turns) turns && stops (fewestAnswers turns)

/-- The spare cells of the opponent's `cases`, each of which `next` checks. -/
@[inline] def replies (next : State → Proof → Option Cells) (later : List Turn) (state : State)
    (barred : Cells) (cases : List (Nat × Proof)) : Option Cells :=
  let free := context.free state.position
  let child cell proof := if cell ∈ free then next (state.play .theirs cell) proof else none
  Replies.check child state.ours state.theirs later context.board free barred cases

/-- The opponent is to move, and `next` checks what follows. -/
def theirTurn (next : State → Proof → Option Cells) (later : List Turn) (state : State) :
    Proof → Option Cells
  | .cases cases =>
    if Rests.anyWithin state.theirs ∅ then none else replies context next later state ∅ cases
  | .same line steps => same context earlier (.theirs :: later) state line steps
  | .lemma line =>
    if (earlier.lemmaOn line).any (isSettled context (.theirs :: later) state) then some ∅ else none
  | .block pairs => if isBlocked context (.theirs :: later) state pairs then some ∅ else none
  | .paving pairs =>
    if isAnswered context (.theirs :: later) (isPaving · pairs state.theirs) then some ∅ else none
  | .beck =>
    if isAnswered context (.theirs :: later) (isGuardedUnderBias · state.theirs) then some ∅
    else none
  | _ => none

/-- The spare cells, if the proof holds. Only an attack has any. -/
def check : List Turn → State → Proof → Option Cells
  | turns, state, .over =>
    if Rests.anyWithin state.theirs ∅ then none
    else if Rests.anyWithin state.ours ∅ then some (if context.attacks then context.board else ∅)
    else if turns = [] && !context.attacks then some ∅
    else none
  | .ours :: later, state, .move cell next =>
    if cell ∈ context.free state.position then
      (check later (state.play .ours cell) next).map (· \ one cell)
    else none
  | .theirs :: later, state, proof =>
    let trimmed := trim context (.theirs :: later) state
    (theirTurn context earlier (check later) later trimmed proof).map
      fun spare => if context.attacks then spare else ∅
  | _, _, _ => none
termination_by structural turns => turns

/-! ## Soundness -/

/-- What `check` vouches for. -/
def State.Wins (state : State) (turns : List Turn) (spare : Cells) : Prop :=
  Spares context.attacks turns (ofRests state.ours) (ofRests state.theirs) spare

/-- What a `position` line means: the race is won, and stands after a gift from outside its zone. -/
def Shows (known : Known) : Prop :=
  (trim context known.turns (stateAt context known.position)).Wins context known.turns known.spare

/-- A lemma speaks of the position, and so the rests must not be worse for us than it is. -/
def State.Tracks (state : State) (turns : List Turn) : Prop :=
  LeWithin (turns.count .ours) (context.ourGoal state.position) (ofRests state.ours) ∧
    ofRests state.theirs ≤ context.theirGoal state.position

variable {context earlier} {turns later : List Turn} {state : State} {spare : Cells}

theorem tracks_stateAt {position} : (stateAt context position).Tracks context turns := by
  simp only [State.Tracks, stateAt, Family.ofRests_rests]
  exact ⟨leWithin (le_refl _), le_refl _⟩

theorem State.Tracks.play {turn cell} (tracks : state.Tracks context (turn :: later))
    (free : cell ∈ context.free state.position) : (state.play turn cell).Tracks context later := by
  cases turn <;> simp only [Tracks, State.play, Claim.goals_ours free, Claim.goals_theirs free,
    Rests.ofRests_take, Rests.ofRests_block] at tracks ⊢
  · exact ⟨.take (by simpa using tracks.1), block_le_block tracks.2⟩
  · exact ⟨.block (by simpa using tracks.1), take_le_take tracks.2⟩

theorem inTime_sound {count rests} : ofRests (inTime context count rests) ≤ ofRests rests ∧
    LeWithin count (ofRests rests) (ofRests (inTime context count rests)) := by
  unfold inTime
  split
  · exact ⟨le_refl _, leWithin (le_refl _)⟩
  · exact ⟨Rests.ofRests_filter_le, Rests.leWithin_inTime⟩

theorem State.Tracks.trim (tracks : state.Tracks context turns) :
    (trim context turns state).Tracks context turns := by
  unfold RaceJudge.trim
  split
  · exact ⟨tracks.1.trans inTime_sound.2, tracks.2⟩
  · exact ⟨tracks.1, le_trans inTime_sound.1 tracks.2⟩

theorem trim_sound : ofRests (trim context turns state).ours ≤ ofRests state.ours ∧
    LeWithin (turns.count .theirs) (ofRests state.theirs)
      (ofRests (trim context turns state).theirs) := by
  unfold trim
  split
  · exact ⟨inTime_sound.1, leWithin (le_refl _)⟩
  · exact ⟨le_refl _, inTime_sound.2⟩

theorem State.Wins.untrim (wins : (trim context turns state).Wins context turns spare) :
    state.Wins context turns (if context.attacks then spare else ∅) := by
  unfold trim at wins
  split at wins <;> simp only [*, if_true]
  · exact Spares.mono wins inTime_sound.1 (le_refl _) id fun _ => id
  · exact ((Spares.race wins).monoWithin (leWithin (le_refl _)) inTime_sound.2).spares

theorem resembles_sound {ours theirs model} (checked : resembles ours theirs model)
    (wins : model.Wins context turns spare) :
    Spares context.attacks turns (ofRests ours) (ofRests theirs) spare := by
  simp only [resembles, Bool.and_eq_true, decide_eq_true_eq, ← Rests.hopeless_iff] at checked
  exact Spares.mono wins (Rests.covers_sound checked.1.1) (Rests.covers_sound checked.1.2) checked.2
    fun _ => id

theorem same_sound {line steps} (checked : same context earlier turns state line steps = some spare)
    (valid : earlier.Valid context.sets (Shows context)) : state.Wins context turns spare := by
  simp only [same, bind, Option.bind_eq_some_iff, Option.ite_none_left_eq_some, ne_eq,
    Decidable.not_not] at checked
  obtain ⟨known, found, rfl, checked⟩ := checked
  have shows := valid.positions _ _ found
  split at checked
  · obtain ⟨alike, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 checked
    exact resembles_sound alike shows
  · obtain ⟨σ, _, checked⟩ := Option.bind_eq_some_iff.1 checked
    obtain ⟨alike, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 checked
    simpa only [State.Wins, Rests.ofRests_image] using (resembles_sound alike shows).through σ

theorem isSettled_sound {known} (checked : isSettled context turns state known)
    (holds : known.Holds context.sets) (tracks : state.Tracks context turns) :
    Race context.attacks turns (ofRests state.ours) (ofRests state.theirs) := by
  cases attacks : context.attacks <;>
    simp only [isSettled, attacks, if_true, Bool.false_eq_true, if_false,
      Bool.and_eq_true] at checked
  · have stopped := settles_sound checked.2 holds
    exact .of_breaker (fun makes => stopped (makes.mono tracks.2)) checked.1
  · obtain ⟨⟨⟨alternating, time⟩, settled⟩, blocks⟩ := checked
    have wins : WinsSecond true _ := settles_sound settled holds
    refine (Race.of_maker alternating inside_ofSets (of_decide_eq_true time) ?_ wins.makes
      fun _ => wins).monoWithin (.trans (leWithin ?_) tracks.1) (leWithin (le_refl _))
    · rw [← Family.ofRests_rests]
      rintro s t ⟨rest, listed, _⟩ ⟨other, theirs, _⟩ _
      simp only [Bool.or_eq_true, decide_eq_true_eq, List.all_eq_true] at blocks
      exact blocks.resolve_left (List.ne_nil_of_mem theirs) rest listed other theirs
        (by clear blocks; grind)
    · exact fun s met => (ofRests _).mono met (by simp only; grind)

/-- `next` tells the truth about the positions that follow. -/
def Truthful (context : Context) (next : State → Proof → Option Cells) (later : List Turn) : Prop :=
  ∀ state proof spare, next state proof = some spare → state.Tracks context later →
    state.Wins context later spare

theorem replies_sound {next barred cases reply}
    (checked : replies context next later state barred cases = some spare)
    (truthful : Truthful context next later) (tracks : state.Tracks context (.theirs :: later))
    (legal : reply ∉ barred) :
    SparesAfter context.attacks later (ofRests state.ours) (ofRests state.theirs) spare reply := by
  refine Replies.check_sound checked (fun cell proof more proved => ?_) legal
  rw [Option.ite_none_right_eq_some] at proved
  simpa only [State.Wins, State.play, Rests.ofRests_take, Rests.ofRests_block] using
    truthful _ _ _ proved.2 (tracks.play proved.1)

theorem theirTurn_sound {next proof}
    (checked : theirTurn context earlier next later state proof = some spare)
    (valid : earlier.Valid context.sets (Shows context)) (truthful : Truthful context next later)
    (tracks : state.Tracks context (.theirs :: later)) :
    state.Wins context (.theirs :: later) spare := by
  unfold theirTurn at checked
  split at checked
  next =>
    rw [Option.ite_none_left_eq_some, Rests.anyWithin_iff] at checked
    exact .of_replies checked.1 fun _ => replies_sound checked.2 truthful tracks (by simp)
  next => exact same_sound checked valid
  next =>
    simp only [Option.ite_none_right_eq_some, Option.any_eq_true, Option.some.injEq] at checked
    obtain ⟨⟨known, found, settled⟩, rfl⟩ := checked
    exact (isSettled_sound settled (valid.lemmas _ _ found) tracks).spares
  next =>
    simp only [isBlocked, Option.ite_none_right_eq_some, Option.any_eq_true, Option.some.injEq,
      Bool.and_eq_true, Bool.not_eq_true'] at checked
    obtain ⟨⟨⟨defends, singly⟩, _, paired, stops⟩, rfl⟩ := checked
    rw [State.Wins, defends]
    exact (Race.of_breaker (Answers.stop_sound stops (Answers.valid_ofPairs paired)) singly).spares
  next =>
    simp only [isAnswered, Option.ite_none_right_eq_some, Option.some.injEq, Bool.and_eq_true,
      Bool.not_eq_true'] at checked
    obtain ⟨⟨⟨defends, answered⟩, paved⟩, rfl⟩ := checked
    rw [State.Wins, defends]
    exact (isPaving_sound paved answered).spares
  next =>
    simp only [isAnswered, Option.ite_none_right_eq_some, Option.some.injEq, Bool.and_eq_true,
      Bool.not_eq_true'] at checked
    obtain ⟨⟨⟨defends, answered⟩, guarded⟩, rfl⟩ := checked
    rw [State.Wins, defends]
    exact (isGuardedUnderBias_sound guarded answered).spares
  next => contradiction

/-- **Words that pass prove their position, if the lines above are true.** -/
theorem check_sound (valid : earlier.Valid context.sets (Shows context)) :
    Truthful context (check context earlier turns) turns := by
  intro state proof spare checked tracks
  induction size : turns.length using Nat.strongRecOn generalizing turns state proof spare with
  | _ _ ih =>
  subst size
  unfold check at checked
  split at checked
  next =>
    simp only [Option.ite_none_left_eq_some, Rests.anyWithin_iff] at checked
    obtain ⟨unmet, checked⟩ := checked
    split at checked
    next met => exact .of_met (by simpa using met) unmet
    next =>
      simp at checked
      obtain ⟨⟨rfl, defends⟩, rfl⟩ := checked
      exact Race.spares ⟨unmet, .inr defends⟩
  next =>
    simp only [Option.ite_none_right_eq_some, Option.map_eq_some_iff] at checked
    obtain ⟨free, more, proved, rfl⟩ := checked
    refine Spares.of_move ?_
    simpa only [State.Wins, State.play, Rests.ofRests_take, Rests.ofRests_block] using
      ih _ (by simp) _ _ _ proved (tracks.play free) rfl
  next =>
    obtain ⟨more, proved, rfl⟩ := Option.map_eq_some_iff.1 checked
    exact .untrim <| theirTurn_sound proved valid
      (fun _ _ _ proved tracks => ih _ (by simp) _ _ _ proved tracks rfl) tracks.trim
  next => contradiction

/-- A win in which either may pass is a win in which neither may. Instead of passing, we take any
free cell. -/
theorem holds_of_race {position} (isRace : context.ending = .race)
    (enough : ∀ position, context.attacks = false → context.enough position)
    (race : Race context.attacks turns (context.ourGoal position) (context.theirGoal position))
    (fits : context.Fits turns position) : context.Holds ∅ turns position := by
  induction size : turns.length using Nat.strongRecOn generalizing turns position with
  | _ _ ih =>
  subst size
  have unmet := mt Claim.met_empty.2 race.unmet
  by_cases met : Rests.anyWithin context.ours.sets position.ours
  · exact .ended (by simp only [Claim.verdict, isRace, met, unmet]; rfl)
  have isOpen : context.verdict position = none := by
    simp only [Claim.verdict, isRace, met, unmet]; rfl
  have met := mt (Claim.met_empty (zone := context.free position)).1 met
  match turns with
  | [] => exact .outOfTurns isOpen (enough _ (race.2.resolve_left met))
  | .theirs :: later =>
    refine .everyMove isOpen fun cell free => ih _ (by simp) ?_ fits.play rfl
    simpa only [Claim.goals_theirs (Cells.mem_sdiff.1 free).1] using race.2.resolve_left met cell
  | .ours :: later =>
    obtain ⟨cell, next⟩ := race.2.resolve_left met
    by_cases free : cell ∈ context.free position
    · exact .someMove cell isOpen (by simpa)
        (ih _ (by simp) (by simpa only [Claim.goals_ours free]) fits.play rfl)
    · obtain ⟨other, isFree⟩ := fits.exists_free
      refine .someMove other isOpen (by simpa) (ih _ (by simp) ?_ fits.play rfl)
      rw [Claim.ourGoal, Claim.theirGoal, inside_ofSets.take_eq (by grind),
        inside_ofSets.block_eq (by grind)] at next
      simp only [Claim.goals_ours isFree]
      exact next.mono le_take block_le

theorem race_stateAt {position}
    (race : Race context.attacks turns
      (ofRests (trim context turns (stateAt context position)).ours)
      (ofRests (trim context turns (stateAt context position)).theirs)) :
    Race context.attacks turns (context.ourGoal position) (context.theirGoal position) := by
  simpa only [stateAt, Family.ofRests_rests, Claim.ourGoal, Claim.theirGoal] using
    Spares.race (State.Wins.untrim race.spares)

/-- The walk and its soundness, in the form that `Lines.lean` takes. -/
def judge (context : Context) (isRace : context.ending = .race)
    (enough : ∀ position, context.attacks = false → context.enough position) :
    Judge context.toClaim where
  Shows := Shows context
  check earlier known proof :=
    let state := trim context known.turns (stateAt context known.position)
    (check context earlier known.turns state proof).any (known.spare ⊆ ·)
  checkReplies earlier later position barred cases :=
    let state := trim context (.theirs :: later) (stateAt context position)
    (replies context (check context earlier later) later state barred cases).isSome
  check_sound checked valid := by
    simp only [Option.any_eq_true, decide_eq_true_eq] at checked
    obtain ⟨spare, checked, within⟩ := checked
    exact Spares.mono (check_sound valid _ _ _ checked tracks_stateAt.trim) (le_refl _)
      (le_refl _) id within
  holds shows _ := holds_of_race isRace enough (race_stateAt (Spares.race shows))
  checkReplies_sound {earlier later position barred cases} checked valid isOpen fits := by
    obtain ⟨spare, checked⟩ := Option.isSome_iff_exists.1 checked
    refine .everyMove isOpen fun cell legal => holds_of_race isRace enough ?_ fits.play
    rw [Cells.mem_sdiff] at legal
    obtain ⟨ours, theirs⟩ := @trim_sound context (.theirs :: later) (stateAt context position)
    have tracks := (@tracks_stateAt context (.theirs :: later) position).trim
    have race := (replies_sound checked (check_sound valid) tracks legal.2).race fun met => by
      have ended := Claim.met_empty.1 (tracks.2 _ met)
      rw [show (trim ..).position = position by unfold trim; split <;> rfl] at ended
      simp only [Claim.verdict, isRace, ended, Bool.or_true, if_true, reduceCtorEq] at isOpen
    have race := race.monoWithin (leWithin (block_le_block ours)) (.take (by simpa using theirs))
    simp only [Claim.goals_theirs legal.1]
    simpa only [stateAt, Family.ofRests_rests, Claim.ourGoal, Claim.theirGoal] using race

end Simtb.RaceJudge
