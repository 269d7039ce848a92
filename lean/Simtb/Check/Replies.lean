import Simtb.Check.Claim
import Simtb.Theory.Zones
/-!
# Which replies need a case, in a race

The opponent is to move, and `child` checks the proof of a case and gives its spare cells. Each
function here gives the cells that the cases can spare together, if they leave no reply unanswered.
-/
namespace Simtb.Replies
open Goal

variable (child : Nat → Proof → Option Cells) (ours theirs : List Cells)

/-- The cells that lie in a rest without `cell`. It dominates all the others. -/
def undominated (cell : Nat) (rests : List Cells) : Cells :=
  unionOf rests fun rest => if cell ∈ rest then ∅ else rest

/-- Each case answers its own cell, those that it dominates, and those that it can spare. -/
def answerAll (threats : Cells) : List (Nat × Proof) → (moves spare : Cells) → Option Cells
  | [], moves, spare => if moves = ∅ then some spare else none
  | (cell, proof) :: cases, moves, spare =>
    if cell ∈ moves then do
      let more ← child cell proof
      let left := (moves ∩ (undominated cell ours ∪ undominated cell theirs)) \ (more \ threats)
      answerAll threats cases left (spare ∩ more)
    else none

/-- The opponent may play anywhere. If they have a rest, no cell can be spared. -/
def unforced (board free barred : Cells) (cases : List (Nat × Proof)) : Option Cells :=
  let moves := (free ∪ unionOf ours id ∪ unionOf theirs id) \ barred
  if moves = ∅ then none
  else
    answerAll child ours theirs (Rests.threats theirs) cases moves
      (if theirs = [] then board else ∅)

/-- We have `threats`, and the opponent has none. Only a block of a lone threat needs a case. -/
def forced (board threats barred : Cells) (cases : List (Nat × Proof)) : Option Cells :=
  let threat := threats.lowest
  let others := threats \ one threat
  let spare := board \ (one threat ∪ unionOf theirs fun rest => if size rest = 2 then rest else ∅)
  match cases with
  | [] =>
    if others ≠ ∅ then some (spare \ one others.lowest)
    else if threat ∈ barred then some spare
    else none
  | [(cell, proof)] => if cell = threat then (child cell proof).map (spare ∩ ·) else none
  | _ => none

/-- The opponent is **forced** if we have a threat, they have none, and the next ply is ours. -/
def check (later : List Turn) (board free barred : Cells) (cases : List (Nat × Proof)) :
    Option Cells :=
  let threats := Rests.threats ours
  if later.head? = some .ours && threats ≠ ∅ && theirs.all (2 ≤ size ·) then
    forced child theirs board threats barred cases
  else unforced child ours theirs board free barred cases

variable {child ours theirs} {attacks : Bool} {later : List Turn} {board free barred spare : Cells}
  {cases : List (Nat × Proof)}

/-- `child` tells the truth. -/
def Truthful (child : Nat → Proof → Option Cells) (attacks later) (ours theirs : List Cells) :=
  ∀ cell proof spare, child cell proof = some spare →
    Spares attacks later ((ofRests ours).block (one cell)) ((ofRests theirs).take (one cell)) spare

theorem answerAll_sound {threats moves total}
    (checked : answerAll child ours theirs threats cases moves spare = some total) :
    total ⊆ spare ∧ ∀ reply, reply ∈ moves → ∃ cell proof more, child cell proof = some more ∧
      total ⊆ more ∧
        (reply ∈ more \ threats ∨ ∀ rest ∈ ours ++ theirs, reply ∈ rest → cell ∈ rest) := by
  induction cases generalizing moves spare with
  | nil => simp only [answerAll] at checked; grind
  | cons case cases ih =>
    simp only [answerAll, bind, Option.ite_none_right_eq_some, Option.bind_eq_some_iff] at checked
    obtain ⟨_, more, proved, checked⟩ := checked
    obtain ⟨within, answered⟩ := ih checked
    refine ⟨fun c member => (Cells.mem_inter.1 (within c member)).1, fun reply member => ?_⟩
    refine Classical.byCases (answered reply) fun gone =>
      ⟨_, _, more, proved, fun c member => (Cells.mem_inter.1 (within c member)).2, ?_⟩
    refine Classical.or_iff_not_imp_left.2 fun notSpare rest listed through => ?_
    refine Classical.byContradiction fun lacks => gone (Cells.mem_sdiff.2 ⟨?_, notSpare⟩)
    simp only [Cells.mem_inter, Cells.mem_union, undominated, Cells.mem_unionOf]
    exact ⟨member, (List.mem_append.1 listed).imp (⟨rest, ·, by simpa [lacks]⟩)
      (⟨rest, ·, by simpa [lacks]⟩)⟩

theorem unforced_sound (checked : unforced child ours theirs board free barred cases = some spare)
    (truthful : Truthful child attacks later ours theirs) {reply} (legal : reply ∉ barred) :
    SparesAfter attacks later (ofRests ours) (ofRests theirs) spare reply := by
  simp only [unforced, Option.ite_none_left_eq_some] at checked
  obtain ⟨within, answered⟩ := answerAll_sound checked.2
  -- A reply that lies in no rest is dominated by any case at all.
  obtain ⟨cell, proof, more, proved, fewer, answers⟩ :=
    Classical.byCases (answered reply) fun idle => by
      obtain ⟨_, member⟩ := Cells.exists_mem checked.1
      obtain ⟨cell, proof, more, proved, fewer, _⟩ := answered _ member
      refine ⟨cell, proof, more, proved, fewer, .inr fun rest listed through => absurd ?_ idle⟩
      simp only [Cells.mem_sdiff, Cells.mem_union, Cells.mem_unionOf, id]
      exact ⟨(List.mem_append.1 listed).elim (.inl <| .inr ⟨rest, ·, through⟩)
        (.inr ⟨rest, ·, through⟩), legal⟩
  have spares := truthful _ _ _ proved
  clear answered checked
  split at within
  next none =>
    refine spares.of_hopeless (Rests.hopeless_iff.2 none) fewer fun s _ ⟨rest, listed, _⟩ => ?_
    have := answers.imp_right (· rest (by simp [listed]))
    exact ⟨rest, listed, by clear answers; grind⟩
  next =>
    obtain rfl : spare = ∅ := Cells.eq_empty_iff.2 fun c member => by simpa using within c member
    refine Race.sparesAfter (answers.elim (fun isSpare => ?_) (spares.race.dominated ·))
    rw [Cells.mem_sdiff] at isSpare
    exact spares.other_reply isSpare.1 fun met =>
      (Rests.met_one.1 met).elim (spares.1 ∘ le_take _) isSpare.2

theorem forced_sound
    (checked : forced child theirs board (Rests.threats ours) barred cases = some spare)
    (truthful : Truthful child attacks (.ours :: later) ours theirs)
    (threatens : Rests.threats ours ≠ ∅) (large : ∀ rest ∈ theirs, 2 ≤ size rest)
    {reply} (legal : reply ∉ barred) :
    SparesAfter attacks (.ours :: later) (ofRests ours) (ofRests theirs) spare reply := by
  have wins {c} (threat : c ∈ Rests.threats ours) := Rests.met_one.2 (.inr threat)
  have isThreat := Cells.lowest_mem threatens
  simp only [forced] at checked
  generalize (Rests.threats ours).lowest = threat at *
  generalize most_eq : board \ _ = most at checked
  have kept : threat ∉ most := by simp [← most_eq]
  have quiet {spare} (within : spare ⊆ most) : Quiet spare (ofRests theirs) := by
    refine quiet_of_sizes fun rest listed => ⟨large rest listed, fun two c member isSpare => ?_⟩
    refine (Cells.mem_sdiff.1 (most_eq ▸ within c isSpare)).2 (Cells.mem_union.2 (.inr ?_))
    exact Cells.mem_unionOf.2 ⟨rest, listed, by simpa [two]⟩
  clear most_eq large
  split at checked
  next =>
    split at checked
    next several =>
      cases checked
      have second := Cells.mem_sdiff.1 (Cells.lowest_mem several)
      by_cases blocks : reply = threat
      · exact (quiet (by grind)).ignores (wins second.1) (by simp) (by grind)
      · exact (quiet (by grind)).ignores (wins isThreat) (by simp [kept]) blocks
    next =>
      obtain ⟨unblockable, rfl⟩ : threat ∈ barred ∧ most = spare := by simpa using checked
      exact (quiet fun _ => id).ignores (wins isThreat) kept (by grind)
  next =>
    simp only [Option.ite_none_right_eq_some, Option.map_eq_some_iff] at checked
    obtain ⟨rfl, more, proved, rfl⟩ := checked
    refine Classical.byCases (p := reply = _) (fun blocks => ?_)
      ((quiet (by grind)).ignores (wins isThreat) (by simp [kept]))
    exact blocks ▸ (quiet (by grind)).blocks (by grind) (truthful _ _ _ proved)
  next => contradiction

/-- **If the cases pass, we win after every legal reply**, with the same cells to spare. -/
theorem check_sound (checked : check child ours theirs later board free barred cases = some spare)
    (truthful : Truthful child attacks later ours theirs) {reply} (legal : reply ∉ barred) :
    SparesAfter attacks later (ofRests ours) (ofRests theirs) spare reply := by
  simp only [check] at checked
  split at checked
  next isForced =>
    simp only [Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true,
      List.head?_eq_some_iff] at isForced
    obtain ⟨⟨⟨_, rfl⟩, threatens⟩, large⟩ := isForced
    exact forced_sound checked truthful threatens large legal
  next => exact unforced_sound checked truthful legal

end Simtb.Replies
