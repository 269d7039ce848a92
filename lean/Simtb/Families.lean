import Simtb.Spec
/-!
# The named games

Each is built from its parameters alone. A game is an **arena**, which is a board with a target,
under some rules. Any field can then be changed, as in `{ sim 6 with start := ([0], []) }`.
-/
namespace Simtb

/-- A board of so many cells, and what is to be completed on it. -/
structure Arena where
  cells : Nat
  target : Target

/-! ## Rules -/

/-- The turns in which `starter` takes `p` cells, the other `q`, and so on for so many plies. -/
def rhythm (starter : Player) (p q plies : Nat) : List Player :=
  (List.range plies).map fun ply => if ply % (p + q) < p then starter else starter.other

/-- The players alternate until the board is full. -/
def Arena.play (a : Arena) (targets : Target × Target) (ending : Ending) (full : Result) : Game :=
  { cells := a.cells, targets, ending, turns := rhythm .first 1 1 a.cells, outOfTurns := full }

/-- The target of a player who has no sets. -/
def nothing : Target := .sets []

/-- The first to complete the target wins. A full board is a draw. -/
def achieve (a : Arena) := a.play (a.target, a.target) .race none

/-- The first player wins by completing the target, and the second on a full board. -/
def makerBreaker (a : Arena) := a.play (a.target, nothing) .race (some .second)

/-- The second player wins by completing the target, and the first on a full board. -/
def breakerMaker (a : Arena) := a.play (nothing, a.target) .race (some .first)

/-- The first to complete the target loses. A full board is a draw. -/
def avoid (a : Arena) := a.play (a.target, a.target) .avoidance none

/-- The first player loses by completing the target, and wins on a full board. -/
def avoiderEnforcer (a : Arena) := a.play (a.target, nothing) .avoidance (some .first)

/-- The second player loses by completing the target, and wins on a full board. -/
def enforcerAvoider (a : Arena) := a.play (nothing, a.target) .avoidance (some .second)

/-- The board is filled, and the higher score wins. -/
def score (scoring : Scoring) (a : Arena) :=
  a.play (a.target, a.target) (.scoring scoring none) none

/-! ## Arenas -/

/-- An arena that is stated by its sets. -/
def listed (cells : Nat) (sets : List (List Nat)) : Arena := ⟨cells, .sets sets⟩

/-- The sublists of length `k`. -/
def choose : (k : Nat) → List Nat → List (List Nat)
  | 0, _ => [[]]
  | _ + 1, [] => []
  | k + 1, x :: xs => (choose k xs).map (x :: ·) ++ choose (k + 1) xs

/-- The edges of `Kn`, in the order that numbers them: `[0, 1]`, `[0, 2]`, …, `[1, 2]`, … -/
def edges (n : Nat) : List (List Nat) := choose 2 (List.range n)

/-- The copies of `Kk` among the edges of `Kn`. -/
def cliques (n k : Nat) : Arena :=
  let edges := edges n
  listed edges.length
    ((choose k (List.range n)).map fun clique => (choose 2 clique).map edges.idxOf)

/-- All cliques with an edge, which give `Scoring.clique` the vertices of the largest. -/
def allCliques (n : Nat) : Arena :=
  listed (edges n).length ((List.range (n - 1)).flatMap fun k => (cliques n (k + 2)).target.listed)

/-- The edges at each vertex of `Kn`. -/
def stars (n : Nat) : Arena :=
  let edges := edges n
  listed edges.length ((List.range n).map fun v => (edges.filter (v ∈ ·)).map edges.idxOf)

/-- Sim on `Kn`: whoever completes a triangle loses. -/
def sim (n : Nat) : Game := avoid (cliques n 3)

/-- Every way to take one entry from each list. The last runs fastest. -/
def tuples : List (List Int) → List (List Int)
  | [] => [[]]
  | entries :: others => entries.flatMap fun x => (tuples others).map (x :: ·)

/-- `k` in a row, diagonals included, on a grid with these sides. Qubic has `[4, 4, 4]` and 4. -/
def inARow (sides : List Nat) (k : Nat) : Arena :=
  let points := tuples (sides.map fun side => (List.range side).map Int.ofNat)
  let directions := (tuples (sides.map fun _ => [-1, 0, 1])).filter (·.find? (· ≠ 0) = some 1)
  let runs := points.flatMap fun point => directions.map fun direction =>
    (List.range k).map fun i => List.zipWith (fun x d => x + Int.ofNat i * d) point direction
  listed points.length ((runs.filter (·.all (· ∈ points))).map (·.map points.idxOf))

/-- The arithmetic progressions of `k` terms among `n` consecutive numbers. -/
def progressions (n k : Nat) : Arena :=
  let runs := (List.range n).flatMap fun a => (List.range n).map fun d => List.range' a k (d + 1)
  listed n (runs.filter (·.all (· < n)))

/-- Cells are numbered along the rows, and each touches up to six others. -/
def hexAdjacent (columns a b : Nat) : Bool :=
  let down : Int := (b / columns : Nat) - (a / columns : Nat)
  let right : Int := (b % columns : Nat) - (a % columns : Nat)
  (down, right) ∈ [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)]

/-- A chain from the top row to the bottom one. -/
def hex (rows columns : Nat) : Arena :=
  ⟨rows * columns, .chain (hexAdjacent columns) (· / columns = 0) (· / columns = rows - 1)⟩

/-- A chain from the left column to the right one. -/
def hexAcross (rows columns : Nat) : Arena :=
  ⟨rows * columns, .chain (hexAdjacent columns) (· % columns = 0) (· % columns = columns - 1)⟩

/-- Its vertices are numbered from 0. -/
structure Graph where
  vertices : Nat
  adjacent : Nat → Nat → Bool

/-- Each edge is listed in either direction. -/
def Graph.ofEdges (n : Nat) (edges : List (Nat × Nat)) : Graph :=
  ⟨n, fun a b => (a, b) ∈ edges || (b, a) ∈ edges⟩

/-- `Kn` -/
def Graph.complete (n : Nat) : Graph := ⟨n, (· ≠ ·)⟩

/-- `Pn`, numbered along it. -/
def Graph.path (n : Nat) : Graph := ⟨n, fun a b => a + 1 = b || b + 1 = a⟩

/-- `Cn`, numbered round it. -/
def Graph.cycle (n : Nat) : Graph := ⟨n, fun a b => (a + 1) % n = b || (b + 1) % n = a⟩

/-- The Cartesian product, with `h` running fastest. -/
def Graph.product (g h : Graph) : Graph :=
  let n := h.vertices
  ⟨g.vertices * n, fun a b =>
    a / n = b / n && h.adjacent (a % n) (b % n) || a % n = b % n && g.adjacent (a / n) (b / n)⟩

/-- A path of the graph, from one of the `sources` to one of the `sinks`. -/
def connection (graph : Graph) (sources sinks : List Nat) : Arena :=
  ⟨graph.vertices, .chain graph.adjacent (· ∈ sources) (· ∈ sinks)⟩

/-- Dominator's target in the domination game. -/
def dominatingSets (graph : Graph) : Arena := ⟨graph.vertices, .dominating graph.adjacent⟩

/-- Staller's target in the domination game: a vertex, with all its neighbours. -/
def closedNeighbourhoods (graph : Graph) : Arena := ⟨graph.vertices, .neighbourhood graph.adjacent⟩

end Simtb
