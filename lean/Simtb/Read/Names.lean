import Simtb.Families
/-!
# From the name of a game to its arena

A name such as `avoid:K7:K3` only suggests arenas. One is used if it has exactly the sets that the
header lists.
-/
namespace Simtb.Read

/-- A value, with the Lean text that denotes it. The text can stand as an argument. -/
structure Term (α : Type) where
  value : α
  text : String

/-- The number after `lead`, if that is all that the word holds. -/
def numberAfter (lead word : String) : Option Nat :=
  if word.startsWith lead then (word.drop lead.length).toNat?.filter (· ≤ 256) else none

/-- The sides of `3x4`, or of `4^3`. -/
def sidesOf (word : String) : Option (List Nat) :=
  match word.splitOn "^" with
  | [side, times] => return List.replicate (← numberAfter "" times) (← numberAfter "" side)
  | _ => (word.splitOn "x").mapM (numberAfter "")

/-- A graph that the statement spells out, since the specification has no name for it. -/
def graphOfEdges (n : Nat) (edges : List (Nat × Nat)) : Term Graph :=
  ⟨.ofEdges n edges, s!"(.ofEdges {n} {edges})"⟩

/-- A graph6 string, of at most 62 vertices. -/
def graph6 (text : String) : Option (Term Graph) := do
  let n :: sextets := text.toList.map (·.toNat - 63) | none
  guard (n ≤ 62)
  let bits := sextets.flatMap fun sextet => (List.range 6).map fun i => sextet.testBit (5 - i)
  let pairs := (List.range n).flatMap fun b => (List.range b).map (·, b)
  return graphOfEdges n
    ((pairs.zip bits).filterMap fun (pair, isEdge) => if isEdge then pair else none)

/-- Numbered as simtb does: round the outside, and then the inside. -/
def petersen : Term Graph :=
  graphOfEdges 10 <| (List.range 5).flatMap fun i =>
    [(i, (i + 1) % 5), (i, i + 5), (i + 5, (i + 2) % 5 + 5)]

/-- A path, a cycle, a complete graph, Petersen's, a product of those, or a graph6 string. -/
def graphNamed (word : String) : Option (Term Graph) := do
  if word.startsWith "g6=" then return ← graph6 (word.drop 3).copy
  let factor (word : String) : Option (Term Graph) :=
    if let some n := numberAfter "p" word then some ⟨.path n, s!"(.path {n})"⟩
    else if let some n := numberAfter "c" word then some ⟨.cycle n, s!"(.cycle {n})"⟩
    else if let some n := numberAfter "k" word then some ⟨.complete n, s!"(.complete {n})"⟩
    else if word = "petersen" then some petersen
    else none
  let first :: others ← (word.toLower.splitOn "x").mapM factor | none
  return others.foldl (fun g h => ⟨g.value.product h.value, s!"(.product {g.text} {h.text})"⟩) first

/-- The board and the target, which come after the rules. -/
def boardAndTarget (name : String) : Option (String × String) :=
  let short := name.toLower
  let isSuffix (word : String) := word.startsWith "bias=" || word.startsWith "need="
  match (name.splitOn ":").filter (!isSuffix ·) with
  | [_] =>
    if short = "sim" then ("k6", "k3")
    else if short = "qubic" then ("4x4x4", "")
    else if short = "tictactoe" then ("3x3", "")
    else (numberAfter "sim" short).map (s!"k{·}", "k3") <|>
      (numberAfter "hex" short).map fun n => (s!"hex{n}x{n}", "")
  | [_, board] => (board, "")
  | [_, board, target] => (board, target)
  | _ => none

/-- The graph of a domination game. -/
def dominatedGraph (name : String) : Option (Term Graph) := do
  let (board, target) ← boardAndTarget name
  guard (target.toLower = "dominating-set")
  graphNamed board

/-- The dominating sets. -/
def dominatorsArena (graph : Term Graph) : Term Arena :=
  ⟨dominatingSets graph.value, s!"(dominatingSets {graph.text})"⟩

/-- The closed neighbourhoods. -/
def stallersArena (graph : Term Graph) : Term Arena :=
  ⟨closedNeighbourhoods graph.value, s!"(closedNeighbourhoods {graph.text})"⟩

/-- Hex in either direction, if that is what the name says and it has so many cells. -/
def hexArenas (name : String) (cells : Nat) : List (Term Arena) := Id.run do
  let some (board, "") := boardAndTarget name.toLower | return []
  let some [rows, columns] := sidesOf (board.drop 3).copy | return []
  unless board.startsWith "hex" && rows * columns = cells do return []
  return [⟨hex rows columns, s!"(hex {rows} {columns})"⟩,
    ⟨hexAcross rows columns, s!"(hexAcross {rows} {columns})"⟩]

/-- `n` choose `k`. -/
def binomial (n k : Nat) : Nat := (List.range k).foldl (fun count i => count * (n - i) / (i + 1)) 1

/-- The arenas that a name may mean. The header has so many `cells` and `sets`, and those rule out
most arenas that would take long to list. -/
def arenasNamed (name : String) (cells sets : Nat) : List (Term Arena) := Id.run do
  if let some graph := (dominatedGraph name).filter (·.value.vertices = cells) then
    return stallersArena graph :: if cells ≤ 32 then [dominatorsArena graph] else []
  let some (board, target) := boardAndTarget name.toLower | return []
  if let some n := (numberAfter "k" board).filter (binomial · 2 = cells) then
    if target = "degree" || target = "isolated-vertex" then return [⟨stars n, s!"(stars {n})"⟩]
    if target = "clique" && sets + n + 1 = 2 ^ n then return [⟨allCliques n, s!"(allCliques {n})"⟩]
    let some k := (numberAfter "k" target).filter (binomial n · = sets) | return []
    return [⟨cliques n k, s!"(cliques {n} {k})"⟩]
  if board.startsWith "hex" then return if cells ≤ 56 then hexArenas name cells else []
  let some sides := (sidesOf board).filter fun sides => sides.prod = cells && sides.length ≤ 8
    | return []
  if let some k := numberAfter "ap" target then
    return [⟨progressions cells k, s!"(progressions {cells} {k})"⟩]
  let longest := sides.foldl max 0
  let some k := if target = "" then some longest else (numberAfter "" target).filter (· ≤ longest)
    | return []
  return [⟨inARow sides k, s!"(inARow {sides} {k})"⟩]

end Simtb.Read
