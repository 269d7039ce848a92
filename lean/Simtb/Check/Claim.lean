import Simtb.Check.Lemmas
import Simtb.Theory.Race
/-!
# Claims, and the words that prove them

A **claim** is that one side, called *we*, can force some result. This file restates `Game.Forces`
from that side's point of view, and on sets of cells. Races, avoidance games and scoring games each
have a `Judge`, which reads the words of a proof and vouches for the claim.
-/
namespace Simtb
open Goal

/-- The words that prove one position. -/
inductive Proof
  | over
  | move (cell : Nat) (next : Proof)
  | cases (cases : List (Nat × Proof))
  /-- `=`, with a line and some of the header's symmetries. -/
  | same (line : Nat) (steps : List Nat)
  /-- `@` -/
  | lemma (line : Nat)
  | block (pairs : List (Nat × Nat))
  | paving (pairs : List (Nat × Nat))
  | beck
  | count
  | lu
  /-- The cells that are safe for us alone, the pairs, and the splits. -/
  | slots (alone : Cells) (pairs : List Cells) (splits : List Nat)
  | score
  deriving Inhabited

/-- Whether there are no words, as when the game has ended. -/
def Proof.isOver : Proof → Bool
  | .over => true
  | _ => false

/-- The cells that each player holds. -/
structure Position where
  ours : Cells
  theirs : Cells
  deriving DecidableEq

/-- After that player has taken the cell. -/
@[inline] def Position.play (position : Position) : Turn → Nat → Position
  | .ours, cell => { position with ours := position.ours ∪ one cell }
  | .theirs, cell => { position with theirs := position.theirs ∪ one cell }

/-- A game as `side` sees it, and what it wants. -/
structure Claim where
  side : Player
  board : Cells
  sets : Sets
  ending : Ending
  /-- Whether it suits us to run out of turns in this position. -/
  enough : Position → Bool

namespace Claim
variable (claim : Claim)

/-- The sets that we may complete. -/
@[inline] def ours : Family := claim.sets.of claim.side

/-- The sets that the opponent may complete. -/
@[inline] def theirs : Family := claim.sets.of claim.side.other

/-- The cells that nobody holds. -/
@[inline] def free (position : Position) : Cells := claim.board \ (position.ours ∪ position.theirs)

/-- What we still need to complete a set. -/
def ourGoal (position : Position) : Goal :=
  ofSets claim.ours.sets position.ours (claim.free position)

/-- What the opponent still needs to complete a set. -/
def theirGoal (position : Position) : Goal :=
  ofSets claim.theirs.sets position.theirs (claim.free position)

/-- If a set has ended the game, whether it has ended as claimed. -/
def verdict (position : Position) : Option Bool :=
  let byUs := Rests.anyWithin claim.ours.sets position.ours
  let byThem := Rests.anyWithin claim.theirs.sets position.theirs
  match claim.ending with
  | .race => if byUs || byThem then some !byThem else none
  | .avoidance => if byUs || byThem then some !byUs else none
  | .scoring .. => none

/-- The claim holds here, if the next move may not take a `barred` cell. -/
inductive Holds : (barred : Cells) → List Turn → Position → Prop
  | ended {barred turns position} : claim.verdict position = some true → Holds barred turns position
  | outOfTurns {barred position} : claim.verdict position = none → claim.enough position →
      Holds barred [] position
  | someMove {barred later position} (cell) : claim.verdict position = none →
      cell ∈ claim.free position \ barred → Holds ∅ later (position.play .ours cell) →
      Holds barred (.ours :: later) position
  | everyMove {barred later position} : claim.verdict position = none →
      (∀ cell, cell ∈ claim.free position \ barred → Holds ∅ later (position.play .theirs cell)) →
      Holds barred (.theirs :: later) position

variable {claim} {position : Position} {cell : Nat}

theorem free_play {turn} :
    claim.free (position.play turn cell) = claim.free position \ one cell := by
  cases turn <;> simp only [free, Position.play] <;> grind

/-- There is a free cell for every turn. -/
def Fits (claim : Claim) (turns : List Turn) (position : Position) : Prop :=
  turns.length ≤ size (claim.free position)

instance {turns} : Decidable (claim.Fits turns position) := Nat.decLe ..

theorem Fits.play {turn later} (fits : claim.Fits (turn :: later) position) :
    claim.Fits later (position.play turn cell) := by
  have := Cells.size_erase (claim.free position) cell
  simp only [Fits, free_play, List.length_cons] at *
  grind only

theorem Fits.exists_free {turn later} (fits : claim.Fits (turn :: later) position) :
    ∃ cell, cell ∈ claim.free position :=
  Cells.exists_mem_of_size (Nat.lt_of_lt_of_le (by simp) fits)

theorem goals_ours (free : cell ∈ claim.free position) :
    claim.ourGoal (position.play .ours cell) = (claim.ourGoal position).take (one cell) ∧
      claim.theirGoal (position.play .ours cell) = (claim.theirGoal position).block (one cell) := by
  simp only [ourGoal, theirGoal, free_play, ofSets_block,
    ofSets_take (show one cell ⊆ claim.free position by grind)]
  exact ⟨rfl, rfl⟩

theorem goals_theirs (free : cell ∈ claim.free position) :
    claim.ourGoal (position.play .theirs cell) = (claim.ourGoal position).block (one cell) ∧
      claim.theirGoal (position.play .theirs cell) =
        (claim.theirGoal position).take (one cell) := by
  simp only [ourGoal, theirGoal, free_play, ofSets_block,
    ofSets_take (show one cell ⊆ claim.free position by grind)]
  exact ⟨rfl, rfl⟩

theorem met_empty {sets owned zone} :
    (ofSets sets owned zone).Met ∅ ↔ Rests.anyWithin sets owned := by
  simp [ofSets, show ∅ ∩ zone = ∅ by grind]

end Claim

/-- What a `position` line states. The cells outside its zone are `spare`. -/
structure Known where
  turns : List Turn
  position : Position
  spare : Cells

/-- The lines above, by number. Only the positions of our own claim are seen. -/
structure Earlier where
  lemmaOn : Nat → Option Statement
  positionOn : Nat → Option Known

/-- The lines above are true, where `Shows` is what a `position` line means. -/
structure Earlier.Valid (earlier : Earlier) (sets : Sets) (Shows : Known → Prop) : Prop where
  lemmas : ∀ line known, earlier.lemmaOn line = some known → known.Holds sets
  positions : ∀ line known, earlier.positionOn line = some known → Shows known

/-- A verified reader of proofs, for one kind of game. -/
structure Judge (claim : Claim) where
  /-- What a `position` line means, which may be more than that the claim holds there. -/
  Shows : Known → Prop
  check : Earlier → Known → Proof → Bool
  /-- For an opponent whose move is restricted, as it may be on the empty board. -/
  checkReplies :
      Earlier → (later : List Turn) → Position → (barred : Cells) → List (Nat × Proof) → Bool
  check_sound {earlier known proof} :
    check earlier known proof → earlier.Valid claim.sets Shows → Shows known
  holds {known} : Shows known → claim.verdict known.position = none →
    claim.Fits known.turns known.position → claim.Holds ∅ known.turns known.position
  checkReplies_sound {earlier later position barred cases} :
    checkReplies earlier later position barred cases → earlier.Valid claim.sets Shows →
    claim.verdict position = none → claim.Fits (.theirs :: later) position →
    claim.Holds barred (.theirs :: later) position

/-- Whether there is a true case for each of the `moves`, and for nothing else. -/
@[specialize] def everyCase (check : Nat → Proof → Bool) :
    List (Nat × Proof) → (moves : Cells) → Bool
  | [], moves => moves = ∅
  | (cell, proof) :: cases, moves =>
    cell ∈ moves && check cell proof && everyCase check cases (moves \ one cell)

theorem everyCase_sound {check cases moves cell} (checked : everyCase check cases moves)
    (member : cell ∈ moves) : ∃ proof, check cell proof := by
  fun_induction everyCase check cases moves <;> grind

end Simtb
