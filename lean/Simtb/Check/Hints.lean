import Simtb.Sets.Rests
/-!
# Hints

The file leaves some choices to the checker: how to match up the cells of two positions, and which
cells to count. They are made here. Nothing is proved about them, since whoever uses a hint tests
it. A bad one could only make the checker refuse a true proof.
-/
namespace Simtb.Hints

/-- Each of the header's symmetries, as the images of the cells. -/
abbrev Symmetries := Array (Array Nat)

/-- The images of the cells, once these symmetries have been applied in order. -/
def compose (symmetries : Symmetries) (steps : List Nat) : Option (Array Nat) :=
  match steps with
  | [] => some #[]
  | first :: others => do
    others.foldlM (init := ← symmetries[first]?) fun images step => do
      let symmetry ← symmetries[step]?
      return images.map (Renaming.lookUp symmetry)

/-- The safe cells that lie in no rest: those of both players, of us alone and of them alone. Then
come the cells that are safe for neither. -/
def looseCells (board ours theirs tangled : Cells) : List Cells :=
  [(ours ∩ theirs) \ tangled, (ours \ theirs) \ tangled, (theirs \ ours) \ tangled,
    board \ (ours ∪ theirs)]

/-- Sends the cells of `sources` to those of `targets`, in order. -/
partial def matchUp (images : Array Nat) (sources targets : Cells) : Array Nat :=
  if sources = ∅ || targets = ∅ then images
  else
    let (source, target) := (sources.lowest, targets.lowest)
    matchUp (images.setIfInBounds source target) (sources \ one source) (targets \ one target)

/-- Changes `images` so that it sends each kind of loose cell to the same kind. -/
def matchLoose (board : Cells) (images : Array Nat) (sources targets : List Cells) : Array Nat :=
  let images := if images.isEmpty then Array.range (size board) else images
  (sources.zip targets).foldl (fun images (source, target) => matchUp images source target) images

/-- Keeps a list in order of size and then of bits, with no repeats. -/
def insertRest (rest : Cells) (count : Nat) : List Cells → List Cells
  | [] => [rest]
  | list@(head :: tail) =>
    let headCount := size head
    if headCount < count || headCount = count && head.bits < rest.bits then
      head :: insertRest rest count tail
    else if head = rest then list
    else rest :: list

/-- The order in which `count` takes the rests. -/
def sorted (rests : List Cells) : List Cells :=
  rests.foldl (fun list rest => insertRest rest (size rest) list) []

/-- Step 1 of `count`: our safe cells, less a cell of each rest. -/
def kept (ourSafe theirSafe : Cells) (rests : List Cells) : Cells :=
  let rests := sorted rests
  let pairs := rests.takeWhile (size · = 2)
  let merit (cell : Nat) := (if cell ∈ theirSafe then 1024 else 0) + pairs.countP (cell ∈ ·)
  let best (rest : Cells) := rest.toList.foldl (init := rest.lowest) fun best cell =>
    if cell ≠ best && merit best ≤ merit cell then cell else best
  rests.foldl (fun kept rest => if rest ⊆ kept then kept \ one (best rest) else kept) ourSafe

/-- Step 2 of `count`: each of the opponent's rests that meets none chosen before. -/
def chosen (rests : List Cells) : List Cells :=
  (sorted rests).foldl (init := []) fun chosen rest =>
    if chosen.all (Disjoint · rest) then rest :: chosen else chosen

end Simtb.Hints
