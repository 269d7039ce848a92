import Simtb.Check.Bridge
/-!
# Checking a proof, a line at a time

Only what each line states stays in memory, and its words are dropped once they are checked. The
lines come from a function about which nothing is assumed, so the parser is not trusted.
-/
namespace Simtb

/-- A line after the header, as the parser gives it. -/
inductive Line
  | lemma (statement : Statement) (rule : Rule)
  | position (side : Player) (known : Known) (proof : Proof)
  | claim (side : Player) (proof : Proof)

/-! ## The line `claim` -/

namespace Judge
variable {claim : Claim} (judge : Judge claim) (earlier : Earlier)

/-- Checks a position in which the game may already be over. -/
def checkAnywhere (turns : List Turn) (position : Position) (proof : Proof) : Bool :=
  match claim.verdict position with
  | some asClaimed => asClaimed && proof.isOver
  | none => judge.check earlier ⟨turns, position, ∅⟩ proof

/-- Checks the start, where the first move may be restricted. A proof that holds against any move of
the opponent's also holds against fewer. -/
def checkStart (barred : Cells) : List Turn → Position → Proof → Bool
  | .ours :: later, position, .move cell next =>
    claim.verdict position = none && cell ∈ claim.free position \ barred &&
      judge.checkAnywhere earlier later (position.play .ours cell) next
  | .ours :: _, position, proof => claim.verdict position = some true && proof.isOver
  | .theirs :: later, position, .cases cases =>
    claim.verdict position = none && judge.checkReplies earlier later position barred cases
  | turns, position, proof =>
    turns.head? ≠ some .ours && judge.checkAnywhere earlier turns position proof

variable {judge earlier} {turns : List Turn} {position : Position} {proof : Proof}

theorem checkAnywhere_sound (checked : judge.checkAnywhere earlier turns position proof)
    (valid : earlier.Valid claim.sets judge.Shows) (fits : claim.Fits turns position) :
    claim.Holds ∅ turns position := by
  unfold checkAnywhere at checked
  split at checked
  next over => exact .ended ((Bool.and_eq_true_iff.1 checked).1 ▸ over)
  next isOpen => exact judge.holds (judge.check_sound checked valid) isOpen fits

theorem checkStart_sound {barred} (checked : judge.checkStart earlier barred turns position proof)
    (valid : earlier.Valid claim.sets judge.Shows) (fits : claim.Fits turns position) :
    claim.Holds barred turns position := by
  unfold checkStart at checked
  split at checked <;> simp only [Bool.and_eq_true, decide_eq_true_eq] at checked
  next => exact .someMove _ checked.1.1 checked.1.2 (checkAnywhere_sound checked.2 valid fits.play)
  next => exact .ended checked.1
  next => exact judge.checkReplies_sound checked.2 valid checked.1 fits
  next =>
    cases checkAnywhere_sound checked.2 valid fits with
    | ended won => exact .ended won
    | outOfTurns isOpen enough => exact .outOfTurns isOpen enough
    | someMove => simp at checked
    | everyMove isOpen all =>
      exact .everyMove isOpen fun cell legal => all cell (by simp at legal; simp [legal.1])

end Judge

/-- A question, with the judge of its lines. -/
structure Inquiry (sets : Sets) where
  question : Question
  judge : Judge (question.claim sets)
  sets_eq : sets = question.game.sets

/-- Checks the words of a `claim` line, from the start of the question's own game. -/
def Inquiry.checkClaim {sets} (inquiry : Inquiry sets) (earlier : Earlier) (proof : Proof) : Bool :=
  let question := inquiry.question
  let start := question.start
  Disjoint start.ours start.theirs && (question.claim sets).Fits question.turns start &&
    inquiry.judge.checkStart earlier (question.barredAt start) question.turns start proof

theorem Inquiry.checkClaim_sound {sets earlier proof} {inquiry : Inquiry sets}
    (checked : inquiry.checkClaim earlier proof) (valid : earlier.Valid sets inquiry.judge.Shows) :
    inquiry.question.Holds := by
  obtain ⟨question, judge, rfl⟩ := inquiry
  simp only [checkClaim, Bool.and_eq_true, decide_eq_true_eq] at checked
  obtain ⟨⟨apart, fits⟩, checked⟩ := checked
  exact Question.holds_of_start apart (Judge.checkStart_sound checked valid fits)

/-! ## All the lines -/

/-- What a line has shown. -/
inductive Fact
  | header
  | lemma (statement : Statement)
  | position (side : Player) (known : Known)
  | claim (side : Player)

/-- Each side has at most one question. -/
structure Inquiries (sets : Sets) where
  first : Option (Inquiry sets)
  second : Option (Inquiry sets)

namespace Inquiries
variable {sets : Sets} (inquiries : Inquiries sets)

/-- One side's. -/
def of : Player → Option (Inquiry sets)
  | .first => inquiries.first
  | .second => inquiries.second

/-- The fact is true. -/
def Valid : Fact → Prop
  | .header => True
  | .lemma statement => statement.Holds sets
  | .position side known => ∀ inquiry, inquiries.of side = some inquiry → inquiry.judge.Shows known
  | .claim side => ∀ inquiry, inquiries.of side = some inquiry → inquiry.question.Holds

/-- The lemma on a line above, if it has one. -/
def lemmaOn (facts : Array Fact) (line : Nat) : Option Statement :=
  match facts[line]? with
  | some (.lemma statement) => some statement
  | _ => none

/-- The position on a line above, if it has one of this side's claim. -/
def positionOn (facts : Array Fact) (side : Player) (line : Nat) : Option Known :=
  match facts[line]? with
  | some (.position owner known) => if owner = side then some known else none
  | _ => none

/-- What the line shows, if it follows from the `facts`. -/
def checkLine (facts : Array Fact) : Line → Option Fact
  | .lemma statement rule =>
    if checkLemma sets (lemmaOn facts) statement rule then some (.lemma statement) else none
  | .position side known proof =>
    let earlier : Earlier := ⟨lemmaOn facts, positionOn facts side⟩
    if (inquiries.of side).any (·.judge.check earlier known proof) then
      some (.position side known)
    else none
  | .claim side proof =>
    if (inquiries.of side).any (·.checkClaim ⟨lemmaOn facts, positionOn facts side⟩ proof) then
      some (.claim side)
    else none

/-- `facts[n]` is what line `n` has shown, so its size is the number of the next line. -/
def checkLines {Text} (parse : Text → Option Line) :
    List Text → Array Fact → Except String (Array Fact)
  | [], facts => .ok facts
  | text :: texts, facts =>
    match parse text with
    | none => .error s!"line {facts.size}: it is no line of this proof"
    | some line =>
      match inquiries.checkLine facts line with
      | none => .error s!"line {facts.size}: it does not follow from the lines above"
      | some fact => checkLines parse texts (facts.push fact)

/-- Whether the side has its `claim` line, or needs none. -/
def isAnswered (facts : Array Fact) (side : Player) : Bool :=
  (inquiries.of side).isNone || facts.any fun | .claim owner => owner = side | _ => false

/-- Accepts the `texts` if each is a line that holds, and each question has its `claim`. -/
def check {Text} (parse : Text → Option Line) (texts : List Text) : Except String Unit :=
  match inquiries.checkLines parse texts #[.header, .header] with
  | .error fault => .error fault
  | .ok facts =>
    if inquiries.isAnswered facts .first && inquiries.isAnswered facts .second then .ok ()
    else .error s!"line {facts.size}: the file ends before each claim has its line"

variable {inquiries} {facts : Array Fact}

theorem checkLine_sound {line fact} (checked : inquiries.checkLine facts line = some fact)
    (valid : ∀ fact ∈ facts, inquiries.Valid fact) : inquiries.Valid fact := by
  have lemmas (line known) (found : lemmaOn facts line = some known) : known.Holds sets := by
    unfold lemmaOn at found
    split at found <;> cases found
    exact valid _ (Array.mem_of_getElem? ‹_›)
  have earlier {side inquiry} (asked : inquiries.of side = some inquiry) :
      Earlier.Valid ⟨lemmaOn facts, positionOn facts side⟩ sets inquiry.judge.Shows := by
    refine ⟨lemmas, fun line known found => ?_⟩
    simp only [positionOn] at found
    split at found
    next listed =>
      obtain ⟨rfl, rfl⟩ := by simpa using found
      exact valid _ (Array.mem_of_getElem? listed) _ asked
    next => contradiction
  cases line <;>
    simp only [checkLine, Option.ite_none_right_eq_some, Option.some.injEq] at checked <;>
    obtain ⟨checked, rfl⟩ := checked
  · exact checkLemma_sound checked lemmas
  · exact fun inquiry asked => inquiry.judge.check_sound (by simpa [asked] using checked)
      (earlier asked)
  · exact fun inquiry asked => inquiry.checkClaim_sound (by simpa [asked] using checked)
      (earlier asked)

theorem checkLines_sound {Text parse} {texts : List Text} {all}
    (checked : inquiries.checkLines parse texts facts = .ok all)
    (valid : ∀ fact ∈ facts, inquiries.Valid fact) : ∀ fact ∈ all, inquiries.Valid fact := by
  fun_induction checkLines inquiries parse texts facts with
  | case1 => cases checked; exact valid
  | case2 | case3 => contradiction
  | case4 _ _ _ _ _ _ holds ih =>
    exact ih checked fun fact listed =>
      (Array.mem_push.1 listed).elim (valid fact) (· ▸ checkLine_sound holds valid)

/-- **If the lines are accepted, each question has the answer yes**, whatever `parse` does. -/
theorem check_sound {Text parse} {texts : List Text}
    (checked : inquiries.check parse texts = .ok ())
    {side inquiry} (asked : inquiries.of side = some inquiry) : inquiry.question.Holds := by
  unfold check at checked
  split at checked
  next => contradiction
  next facts allHold =>
    have answered : inquiries.isAnswered facts side := by cases side <;> grind only
    simp only [isAnswered, asked, Option.isNone_some, Bool.false_or, Array.any_eq_true'] at answered
    obtain ⟨fact, listed, isClaim⟩ := answered
    have valid := checkLines_sound allHold (by simp [Valid]) fact listed
    split at isClaim
    · exact valid _ (of_decide_eq_true isClaim ▸ asked)
    · contradiction

end Inquiries
end Simtb
