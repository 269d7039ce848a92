import Simtb.Check.Targets
import Simtb.Read.Header
import Simtb.Read.Names
import Simtb.Theory.Domination
/-!
# The statement that a header asks for

Each game is built together with the Lean text that denotes it. The text starts from a named game,
and lists every field in which the header differs.
-/
namespace Simtb.Read

def playerText : Player → String
  | .first => ".first"
  | .second => ".second"

def scoringText : Scoring → String
  | .sets => ".sets"
  | .clique => ".clique"
  | .degree => ".degree"

/-- A negative number needs brackets to stand as an argument. -/
def integerText (value : Int) : String := if value < 0 then s!"({value})" else s!"{value}"

def endingText : Ending → String
  | .race => ".race"
  | .avoidance => ".avoidance"
  | .scoring scoring none => s!".scoring {scoringText scoring} none"
  | .scoring scoring (some lead) => s!".scoring {scoringText scoring} (some {integerText lead})"

/-- As a `rhythm` if they have one, and otherwise in full. -/
def turnsText (turns : List Player) : String :=
  let starter := turns.headD .first
  let p := (turns.takeWhile (· = starter)).length
  let q := max 1 ((turns.drop p).takeWhile (· ≠ starter)).length
  if turns ≠ [] && turns = rhythm starter p q turns.length then
    s!"rhythm {playerText starter} {p} {q} {turns.length}"
  else toString (turns.map playerText)

/-- The named arena with exactly these sets, if there is one. -/
def Header.namedArena (header : Header) (sets : List Cells) : Option (Term Arena) :=
  (arenasNamed header.name header.cells sets.length).find? fun ⟨arena, _⟩ =>
    (arena.target matches .sets _ || !header.ending matches .scoring ..) &&
      arena.cells = header.cells && sortSets (arena.target.toSets arena.cells) = sets

/-- The arena of these sets, and whether it has a name. -/
def Header.arena (header : Header) (sets : List Cells) : Term Arena × Bool :=
  match if sets = [] then none else header.namedArena sets with
  | some arena => (arena, true)
  | none =>
    let lists := sets.map Cells.toList
    (⟨listed header.cells lists, s!"(listed {header.cells} {lists})"⟩, sets = [])

/-- The usual rules that come nearest, for players who have sets or do not. -/
def usualRules (ending : Ending) (firstHas secondHas : Bool) : Term (Arena → Game) :=
  match ending, firstHas, secondHas with
  | .avoidance, true, false => ⟨avoiderEnforcer, "avoiderEnforcer"⟩
  | .avoidance, false, true => ⟨enforcerAvoider, "enforcerAvoider"⟩
  | .avoidance, _, _ => ⟨avoid, "avoid"⟩
  | _, true, false => ⟨makerBreaker, "makerBreaker"⟩
  | _, false, true => ⟨breakerMaker, "breakerMaker"⟩
  | .race, _, _ => ⟨achieve, "achieve"⟩
  | .scoring scoring _, _, _ => ⟨score scoring, s!"score {scoringText scoring}"⟩

/-- Breaker and Enforcer have none. -/
def hasSets (arena : Term Arena) : Bool := !arena.value.target matches .sets []

/-- The game in which the players have these arenas, and all else is as in the header. -/
def Header.game (header : Header) (first second : Term Arena) : Term Game :=
  let rules := usualRules header.ending (hasSets first) (hasSets second)
  let arena := if hasSets first then first else second
  let usual := rules.value arena.value
  let usualText := match arena.text.splitOn " " with
    | ["(cliques", n, "3)"] =>
      if rules.text = "avoid" then s!"sim {n}" else s!"{rules.text} {arena.text}"
    | _ => s!"{rules.text} {arena.text}"
  let game : Game := {
    cells := header.cells
    targets := (first.value.target, second.value.target)
    ending := header.ending
    turns := header.turns
    outOfTurns := header.outOfTurns
    start := (header.start.1.toList, header.start.2.toList)
    barred := header.barred.toList }
  let changes : List (Bool × String) := [
    (hasSets first && hasSets second && first.text ≠ second.text,
      s!"targets := ({first.text}.target, {second.text}.target)"),
    (game.ending ≠ usual.ending, s!"ending := {endingText game.ending}"),
    (game.turns ≠ usual.turns, s!"turns := {turnsText game.turns}"),
    (game.outOfTurns ≠ usual.outOfTurns,
      s!"outOfTurns := {game.outOfTurns.elim "none" (s!"some {playerText ·}")}"),
    (game.start ≠ usual.start, s!"start := {game.start}"),
    (game.barred ≠ usual.barred, s!"barred := {game.barred}")]
  let text := match (changes.filter (·.1)).map (·.2) with
    | [] => s!"({usualText})"
    | changes => "{ " ++ usualText ++ " with " ++ ", ".intercalate changes ++ " }"
  ⟨game, text⟩

/-- What is to be proved. -/
structure Thesis where
  assertion : Assertion
  game : Term Game
  /-- What the statement gives in full, where the game's name could not be used. -/
  spelt : Option String

/-- The domination game, where the header has Staller's sets alone and claims only a win. -/
def Header.domination (header : Header) (first second : Term Arena) : Option Thesis := do
  let .wins winner := header.assertion | none
  let graph ← dominatedGraph header.name
  let dominators := dominatorsArena graph
  let game ← match first.value.target, second.value.target, header.outOfTurns with
    | .sets [], .neighbourhood _, some .first =>
      some ({ header with outOfTurns := some .second }.game dominators first)
    | .neighbourhood _, .sets [], some .second =>
      some ({ header with outOfTurns := some .first }.game second dominators)
    | _, _, _ => none
  guard (game.value.dual.outOfTurns = header.outOfTurns)
  return ⟨.winsByDual winner, game, none⟩

/-- Whether the two arenas have chains in the same graph, between the same cells. -/
def isSameGraph (one other : Arena) : Bool :=
  match one.target, other.target with
  | .chain adjacent source sink, .chain adjacent' source' sink' =>
    (List.range one.cells).all fun a =>
      source a = source' a && sink a = sink' a &&
        (List.range one.cells).all fun b => adjacent a b = adjacent' a b
  | _, _ => false

/-- A connection game, as Hex if it has the graph of the Hex that it is named as. -/
def Header.connection (header : Header) (wiring : Wiring) (winner : Player) : Thesis :=
  let graph := graphOfEdges header.cells wiring.edges
  let stated : Term Arena := ⟨Simtb.connection graph.value wiring.sources wiring.sinks,
    s!"(connection {graph.text} {wiring.sources} {wiring.sinks})"⟩
  let named := (hexArenas header.name header.cells).find? (isSameGraph ·.value stated.value)
  let (makers, breakers) := (named.getD stated, (header.arena []).1)
  let game :=
    if wiring.maker = .first then header.game makers breakers else header.game breakers makers
  ⟨.winsByGraph winner, game, if named.isSome then none else "graph"⟩

/-- The statement, with named arenas wherever they have the header's sets. -/
def Header.thesis (header : Header) : Thesis := Id.run do
  if let (some wiring, .wins winner) := (header.wiring, header.assertion) then
    return header.connection wiring winner
  let (first, isFirstNamed) := header.arena header.sets.1
  let (second, isSecondNamed) :=
    if header.sets.2 = header.sets.1 then (first, isFirstNamed) else header.arena header.sets.2
  let spelt := if isFirstNamed && isSecondNamed then none else some "sets"
  (header.domination first second).getD ⟨header.assertion, header.game first second, spelt⟩

/-- The proposition, with the game still to follow. -/
def propositionText : Assertion → String
  | .wins .first | .winsByDual .first | .winsByGraph .first => "FirstPlayerWins"
  | .wins .second | .winsByDual .second | .winsByGraph .second => "SecondPlayerWins"
  | .winsWithin player plies => s!"WinsWithin {playerText player} {plies}"
  | .drawn => "Drawn"
  | .value scoring value => s!"HasValue {scoringText scoring} {integerText value}"

/-- The first argument of `accepts_sound`. -/
def assertionText : Assertion → String
  | .wins player => s!"(.wins {playerText player})"
  | .winsByDual player => s!"(.winsByDual {playerText player})"
  | .winsByGraph player => s!"(.winsByGraph {playerText player})"
  | .winsWithin player plies => s!"(.winsWithin {playerText player} {plies})"
  | .drawn => ".drawn"
  | .value scoring value => s!"(.value {scoringText scoring} {integerText value})"

/-- A Lean file that states and proves the assertion. It holds the whole proof, as a string in which
nothing can be taken for Lean. -/
def theoremFile (assertion : Assertion) (game proof : String) : String :=
  let quoted := ((proof.replace "\\" "\\\\").replace "\"" "\\\"").replace "\r" "\\r"
  s!"import Simtb
open Simtb

/-! Check this file with `lake lean FILE`, in the folder `lean` of simtb. -/

-- A game that is stated by its sets can be a very long term.
set_option maxRecDepth 1000000
set_option maxHeartbeats 0

def game : Game := {game}

def proof : String := \"{quoted}\"

theorem result : {propositionText assertion} game :=
  accepts_sound {assertionText assertion} game proof (by native_decide)

#print axioms result
"

end Simtb.Read
