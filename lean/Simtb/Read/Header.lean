import Std.Data.HashMap
import Std.Data.HashSet
import Simtb.Check.Hints
import Simtb.Read.Json
import Simtb.Spec
/-!
# Reading the header

A header only suggests what to prove. The statement is printed, or written into a theorem, and that
is what the reader sees. The tests here refuse a header that makes no sense.
-/
namespace Simtb

/-- What a proof shows about its game. -/
inductive Assertion
  | wins (player : Player)
  /-- The same, by a proof of the dual of a domination game. -/
  | winsByDual (player : Player)
  /-- The same, by a proof that speaks of the graph of a connection game. -/
  | winsByGraph (player : Player)
  | winsWithin (player : Player) (plies : Nat)
  | drawn
  | value (scoring : Scoring) (value : Int)

namespace Read

/-- Why nothing is proved. A proof that is not covered may well be true. -/
inductive Refusal
  | rejected (why : String)
  | notCovered (what : String)

/-- A value, or a refusal. -/
abbrev Reading := Except Refusal

/-- Refuses the header. -/
def reject {α} (why : String) : Reading α := throw (.rejected s!"header: {why}")

/-- Refuses the header unless the condition holds. -/
def insist (condition : Bool) (why : String) : Reading Unit := unless condition do reject why

/-- Whether no key is repeated. -/
def areDistinct (fields : Array (String × Json)) : Bool :=
  (Std.HashSet.ofArray (fields.map (·.1))).size = fields.size

/-- The fields of a JSON object. -/
structure Fields where
  all : Array (String × Json)

namespace Fields
variable (fields : Fields) {α : Type}

/-- A field that is `null` counts as absent. -/
def has (key : String) : Bool :=
  fields.all.any fun (name, value) => name = key && !value matches .null

/-- A field that must be there. -/
def get (key : String) (read : Json → Option α) : Reading α :=
  match (fields.all.find? (·.1 = key)).bind (read ·.2) with
  | some value => pure value
  | none => reject s!"`{key}` is missing, or is not as the format says"

/-- A field that may be absent, but must be right if it is there. -/
def get? (key : String) (read : Json → Option α) : Reading (Option α) :=
  if fields.has key then some <$> fields.get key read else pure none

/-- The object at the start of the file, and the place at which it ends. -/
def parse (bytes : ByteArray) : Reading (Fields × Nat) := do
  let .ok (.object all) stop := Json.parse 32 bytes 0 | reject "it is not a JSON object"
  insist (areDistinct all) "a key is repeated"
  let rest := endOfRun bytes (fun b => b = 32 || b = 9 || b = 13) stop
  insist (byteAt bytes rest = byte '\n') "there is more on its line"
  return (⟨all⟩, stop)

end Fields

namespace Json
variable {α : Type}

def asInt : Json → Option Int
  | .integer value => value
  | _ => none

def asNat (json : Json) : Option Nat := json.asInt.bind Int.toNat?

def asString : Json → Option String
  | .string text => text
  | _ => none

def asList (read : Json → Option α) : Json → Option (List α)
  | .array items => items.toList.mapM read
  | _ => none

def asPair (read : Json → Option α) : Json → Option (α × α)
  | .array #[first, second] => return (← read first, ← read second)
  | _ => none

def oneOf (meanings : List (String × α)) (json : Json) : Option α :=
  json.asString.bind (List.lookup · meanings)

def asPlayer : Json → Option Player := oneOf [("first", .first), ("second", .second)]

def asResult : Json → Option Result :=
  oneOf [("first", some .first), ("second", some .second), ("draw", none)]

end Json

/-- The number of each cell, by its name. -/
structure Numbering where
  numbers : Std.HashMap String Nat

/-- From the field `cells`. -/
def Numbering.read (fields : Fields) : Reading Numbering := do
  let names ← fields.get "cells" (Json.asList Json.asString)
  let numbers := Std.HashMap.ofList names.zipIdx
  insist (numbers.size = names.length && names.length ≤ 256)
    "`cells` must be different, and at most 256"
  return ⟨numbers⟩

/-- A list of names, in its order. -/
def Numbering.list (numbering : Numbering) : Json → Option (List Nat) :=
  Json.asList fun name => name.asString.bind (numbering.numbers[·]?)

/-- A list of names, as a set. -/
def Numbering.set (numbering : Numbering) (json : Json) : Option Cells :=
  (numbering.list json).map .ofList

/-- The field `symmetries`, which is all that a theorem takes from a header. -/
def readSymmetries (fields : Fields) (numbering : Numbering) : Reading Hints.Symmetries :=
  return ((← fields.get "symmetries" (Json.asList numbering.list)).map List.toArray).toArray

/-- The field `connection`: a game that is stated by its graph, and not by its sets. -/
structure Wiring where
  maker : Player
  sources : List Nat
  sinks : List Nat
  edges : List (Nat × Nat)

/-- From the field's own object. -/
def Wiring.read (numbering : Numbering) (json : Json) : Option Wiring := do
  let .object all := json | none
  guard (areDistinct all)
  let fields : Fields := ⟨all⟩
  let edge (json : Json) := do
    let [a, b] ← numbering.list json | none
    return (a, b)
  Except.toOption <| return {
    maker := ← fields.get "maker" Json.asPlayer
    sources := ← fields.get "from" numbering.list
    sinks := ← fields.get "to" numbering.list
    edges := ← fields.get "edges" (Json.asList edge) }

/-- The game that the file states, and what it asserts of it. -/
structure Header where
  name : String
  cells : Nat
  /-- Each player's, sorted. -/
  sets : List Cells × List Cells
  ending : Ending
  turns : List Player
  outOfTurns : Result
  start : Cells × Cells
  barred : Cells
  symmetries : Hints.Symmetries
  assertion : Assertion
  wiring : Option Wiring

/-- A fixed order, in which families can be compared. -/
def sortSets (sets : List Cells) : List Cells := sets.mergeSort (·.bits ≤ ·.bits)

/-- Gives the version, unless the file is of a kind that the checker does not cover. -/
def readVersion (fields : Fields) : Reading Nat := do
  if fields.has "certificate" then throw (.notCovered "the certificate of a strategy")
  let version ← fields.get "proof" Json.asNat
  insist (version ≠ 0) "there is no version 0"
  unless version = 2 || version = 3 do throw (.notCovered s!"version {version} of the format")
  if fields.has "way" then throw (.notCovered "turns other than the usual ones")
  for key in ["nimber", "length"] do
    if fields.has key then throw (.notCovered s!"a proof of a {key}")
  insist (!fields.has "bias") "`bias` needs a `way`"
  return version

/-- From `completing`, `scoring` and `lead`. -/
def readEnding (fields : Fields) (outOfTurns : Result) : Reading Ending := do
  let ending ← fields.get "completing" (Json.oneOf [("wins", Ending.race), ("loses", .avoidance)])
  let lead ← fields.get? "lead" Json.asInt
  let scorings := [("sets", Scoring.sets), ("clique", .clique), ("degree", .degree)]
  let some scoring ← fields.get? "scoring" (Json.oneOf scorings)
    | insist lead.isNone "`lead` needs `scoring`"; return ending
  insist (ending = .race) "completing a set cannot lose a scoring game"
  insist (lead.isSome = outOfTurns.isSome) "a scoring game can be drawn just if it has no `lead`"
  return .scoring scoring lead

/-- From `winner`, `plies` and `value`. -/
def readAssertion (fields : Fields) (version : Nat) (ending : Ending) (outOfTurns : Result) :
    Reading Assertion := do
  let winner ← fields.get "winner" Json.asResult
  let plies ← fields.get? "plies" Json.asNat
  let value ← if version ≥ 3 then fields.get? "value" Json.asInt else pure none
  insist (winner.isSome || outOfTurns.isNone) "this game cannot be drawn"
  match ending, winner, plies, value with
  | .scoring .., _, some _, _ | _, none, some _, _ =>
    reject "a draw and a scoring game take no `plies`"
  | .scoring scoring lead, _, _, some value =>
    let isDrawn := lead.isNone && value = 0
    let ahead := if value ≥ lead.getD 0 then Player.first else .second
    insist (winner = if isDrawn then none else some ahead) "`winner` is not what `value` gives"
    return .value scoring value
  | _, _, _, some _ => reject "`value` needs `scoring`"
  | _, some player, some plies, _ => return .winsWithin player plies
  | _, some player, none, _ => return .wins player
  | _, none, none, _ => return .drawn

/-- Only a set that scores may be empty or repeated, and symmetries must be true ones. -/
def Header.checkSets (header : Header) (version : Nat) : Reading Unit := do
  let families := [header.sets.1, header.sets.2]
  unless version ≥ 3 && header.ending matches .scoring .sets _ do
    let isPlain (sets : List Cells) := (sets.zip (∅ :: sets)).all fun (set, before) => set ≠ before
    insist (families.all isPlain) "a set is empty or repeated"
  for images in header.symmetries do
    let keeps (σ : Renaming) := σ.image header.barred = header.barred &&
      families.all fun sets => sortSets (sets.map σ.image) = sets
    insist (images.size = header.cells && (Renaming.ofImages images).any keeps)
      "a symmetry is not a permutation of the cells that keeps the rules"

/-- There must be a legal move at every turn, or a win could be won by default. -/
def Header.checkTurns (header : Header) (starter : Option Player) : Reading Unit := do
  let (first, second) := header.start
  let free := header.cells - size first - size second
  insist (Disjoint first second) "both players have a cell in `start`"
  insist (header.turns.length ≤ free) "`turns` outlasts the free cells"
  insist (header.turns.length = free || !header.ending matches .scoring ..)
    "the turns of a scoring game must fill the board"
  insist (size header.barred < header.cells || header.turns = []) "`first_moves` is empty"
  insist (starter.all fun starter => header.turns.head?.all (· = starter))
    "`to_move` is not the first of `turns`"

/-- A connection game is a plain Maker-Breaker game, and has no sets. -/
def Header.checkWiring (header : Header) (wiring : Wiring) : Reading Unit := do
  insist (header.sets = ([], []) && header.symmetries.isEmpty)
    "a connection game has no sets and no symmetries"
  insist (header.ending = .race && header.outOfTurns = some wiring.maker.other)
    "Maker wins a connection game by a path, and otherwise Breaker does"
  insist (header.assertion matches .wins _) "a connection game takes no `plies`"

/-- Reads and tests the whole header. -/
def Header.read (fields : Fields) : Reading Header := do
  let version ← readVersion fields
  let numbering ← Numbering.read fields
  let cells := numbering.numbers.size
  let outOfTurns ← fields.get "out_of_turns" Json.asResult
  let ending ← readEnding fields outOfTurns
  let firstMoves ← fields.get? "first_moves" numbering.set
  let header : Header := {
    cells, ending, outOfTurns
    name := ← fields.get "game" Json.asString
    sets := ← fields.get "sets"
      (Json.asPair fun family => (family.asList numbering.set).map sortSets)
    turns := ← fields.get "turns" (Json.asList Json.asPlayer)
    start := ← fields.get "start" (Json.asPair numbering.set)
    barred := firstMoves.elim ∅ (.below cells \ ·)
    symmetries := ← readSymmetries fields numbering
    assertion := ← readAssertion fields version ending outOfTurns
    wiring := ←
      if version ≥ 3 then fields.get? "connection" (Wiring.read numbering) else pure none }
  header.wiring.forM header.checkWiring
  header.checkSets version
  header.checkTurns (← fields.get? "to_move" Json.asPlayer)
  return header

end Read
end Simtb
