import Simtb.Read.Connection
import Simtb.Read.Header
import Simtb.Theory.Domination
/-!
# The checker, and the theorem that it is right

`accepts_sound` is the main theorem: if the checker accepts any text at all as a proof of an
assertion about a game, then the assertion is true.
-/
namespace Simtb

/-- What an assertion says, in the terms of the specification. -/
def Assertion.Holds (game : Game) : Assertion → Prop
  | .wins player | .winsByDual player | .winsByGraph player => game.Wins player
  | .winsWithin player plies => WinsWithin player plies game
  | .drawn => Drawn game
  | .value scoring lead => HasValue scoring lead game

/-- The game that the lines of the proof speak of. -/
def Assertion.stated (game : Game) : Assertion → Game
  | .winsByDual _ => game.dual
  | _ => game

/-- The claim that each side must prove in that game, if it has one. -/
def Assertion.question (game : Game) (side : Player) : Assertion → Option Question
  | .wins player | .winsByDual player | .winsByGraph player =>
    if side = player then some ⟨game, side, false⟩ else none
  | .winsWithin player plies =>
    if side = player then some ⟨game.cutOff plies, side, false⟩ else none
  | .drawn => some ⟨game, side, true⟩
  | .value scoring lead =>
    some ⟨game.withLead scoring (if side = .first then lead else lead + 1), side, false⟩

variable {assertion : Assertion} {game : Game}

theorem Assertion.holds_of_questions
    (all : ∀ side question, assertion.question (assertion.stated game) side = some question →
      question.Holds) :
    assertion.Holds game := by
  cases assertion with
  | wins player | winsByGraph player | winsWithin player => exact all player _ (if_pos rfl)
  | winsByDual player => exact Game.wins_of_dual (all player _ (if_pos rfl))
  | drawn | value => exact ⟨all .first _ rfl, all .second _ rfl⟩

theorem Assertion.sets_question {side question}
    (asked : assertion.question game side = some question) :
    game.sets = question.game.sets := by
  cases assertion <;> simp [Assertion.question] at asked
  case wins | winsByDual | winsByGraph => exact asked.2 ▸ rfl
  case winsWithin => rw [← asked.2, Game.cutOff]; split <;> rfl
  all_goals exact asked ▸ rfl

/-- A side's question, with its judge. -/
def Assertion.inquiry (assertion : Assertion) (game : Game) (sets : Sets)
    (sets_eq : sets = game.sets)
    (symmetries : Hints.Symmetries) (side : Player) : Option (Inquiry sets) :=
  (assertion.question game side).pmap
    (fun question same => ⟨question, question.judge sets symmetries, same⟩)
    fun _ asked => sets_eq.trans (sets_question asked)

/-- What the parser needs to know of a question. -/
def Question.viewpoint (question : Question) (sets : Sets) : Read.Viewpoint where
  side := question.side
  turns := question.turns
  start := question.start
  ending := if question.game.ending = .race then (sets.of question.side).sets else []

/-- Checks a proof that speaks of the players' sets. -/
def verifyBySets (assertion : Assertion) (game : Game) (symmetries : Hints.Symmetries)
    (file : ByteArray) (headerEnd : Nat) : Except String Unit :=
  let game := assertion.stated game
  let sets := game.sets
  let inquiry := assertion.inquiry game sets rfl symmetries
  let viewpoints := ([.first, .second].filterMap (assertion.question game)).map (·.viewpoint sets)
  let setting : Read.Setting := ⟨game.cells, .below game.cells, symmetries, viewpoints⟩
  Inquiries.check ⟨inquiry .first, inquiry .second⟩ (Read.lineAt setting file)
    (Read.lineStarts file headerEnd)

theorem verifyBySets_sound {symmetries file headerEnd}
    (checked : verifyBySets assertion game symmetries file headerEnd = .ok ()) :
    assertion.Holds game := by
  refine assertion.holds_of_questions fun side question asked => ?_
  refine Inquiries.check_sound checked (side := side)
    (inquiry := ⟨question, question.judge _ symmetries, Assertion.sets_question asked⟩) ?_
  cases side <;> simp [Inquiries.of, Assertion.inquiry, asked]

/-- Checks the lines of a file whose header ends at the place `headerEnd`, or names the fault. -/
def verify (assertion : Assertion) (game : Game) (symmetries : Hints.Symmetries) (file : ByteArray)
    (headerEnd : Nat) : Except String Unit :=
  match assertion with
  | .winsByGraph winner =>
    let maker := if game.outOfTurns = some .first then Player.second else .first
    let line := Read.Connection.line ⟨game.cells, .below game.cells, #[], []⟩ maker winner
    Connection.check game winner (line file).run' (Read.lineStarts file headerEnd)
  | _ => verifyBySets assertion game symmetries file headerEnd

/-- The theorem behind the compiled checker, which calls `verify` itself. -/
theorem verify_sound {symmetries file headerEnd}
    (checked : verify assertion game symmetries file headerEnd = .ok ()) :
    assertion.Holds game := by
  unfold verify at checked
  split at checked
  · exact Connection.check_sound checked
  · exact verifyBySets_sound checked

/-- The header's symmetries, and the place at which it ends. -/
def Read.hints (file : ByteArray) : Read.Reading (Hints.Symmetries × Nat) := do
  let (fields, headerEnd) ← Fields.parse file
  return (← readSymmetries fields (← Numbering.read fields), headerEnd)

/-- Whether the text of a proof file proves this assertion about this game. The file's own account
of its game plays no part. -/
def accepts (assertion : Assertion) (game : Game) (text : String) : Bool :=
  match Read.hints text.toByteArray with
  | .ok (symmetries, headerEnd) =>
    (verify assertion game symmetries text.toByteArray headerEnd).isOk
  | .error _ => false

/-- **Whatever the checker accepts is true.** -/
theorem accepts_sound (assertion : Assertion) (game : Game) (text : String)
    (accepted : accepts assertion game text) : assertion.Holds game := by
  unfold accepts at accepted
  split at accepted
  next symmetries headerEnd _ =>
    cases checked : verify assertion game symmetries text.toByteArray headerEnd with
    | ok => exact verify_sound checked
    | error => simp [checked, Except.isOk, Except.toBool] at accepted
  next => contradiction

end Simtb
