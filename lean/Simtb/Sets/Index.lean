import Simtb.Sets.Rests
/-!
# Finding the sets that lie within some cells

Hex on 7 by 7 has some 69,000 chains, and a lemma leaves only a few of them unblocked. So the sets
are kept in a tree. Each branch knows the cells that all its sets share, and a search skips the
branch if one of those is blocked. This works best if the sets are sorted.
-/
namespace Simtb
open Goal

/-- A tree of sets. -/
inductive Index
  | leaf (sets : List Cells)
  | branch (shared : Cells) (left right : Index)

namespace Index
variable {index : Index} {cells set : Cells}

/-- All the sets in the tree. -/
def sets : Index → List Cells
  | leaf sets => sets
  | branch _ left right => left.sets ++ right.sets

/-- Each branch's sets do hold its `shared` cells. -/
def Valid : Index → Prop
  | leaf _ => True
  | branch shared left right =>
    left.Valid ∧ right.Valid ∧ ∀ set ∈ left.sets ++ right.sets, shared ⊆ set

/-- The cells that lie in every set. -/
def sharedBy (sets : List Cells) : Cells :=
  let all := unionOf sets id
  all \ unionOf sets (all \ ·)

/-- Splits by the highest cell that some of the sets have and some lack. -/
def build : (depth : Nat) → List Cells → Index
  | 0, sets => leaf sets
  | depth + 1, sets =>
    let shared := sharedBy sets
    let cell := (unionOf sets id \ shared).bits.log2
    if sets.length ≤ 4 then branch shared (leaf sets) (leaf [])
    else
      branch shared (build depth (sets.filter (cell ∈ ·))) (build depth (sets.filter (cell ∉ ·)))

theorem mem_build {depth list} : set ∈ (build depth list).sets ↔ set ∈ list := by
  fun_induction build depth list <;> simp_all [sets] <;> grind only

theorem valid_build {depth list} : (build depth list).Valid := by
  have shared (list : List Cells) (set) (listed : set ∈ list) : sharedBy list ⊆ set := by
    simp only [sharedBy, Cells.subset_iff, Cells.mem_sdiff, Cells.mem_unionOf]
    grind
  fun_induction build depth list with
  | case1 => trivial
  | case2 _ list => exact ⟨trivial, trivial, fun set h => shared list set (by simpa [sets] using h)⟩
  | case3 _ list _ _ _ left right =>
    refine ⟨left, right, fun set listed => shared list set ?_⟩
    simp only [List.mem_append, mem_build, List.mem_filter] at listed
    exact listed.elim (·.1) (·.1)

/-- Puts the sets that lie within `cells`, and that `keep` wants, in front of `found`. -/
@[specialize] def collect (cells : Cells) (keep : Cells → Bool) : Index → List Cells → List Cells
  | leaf sets, found =>
    sets.foldl (fun found set => if set ⊆ cells && keep set then set :: found else found) found
  | branch shared left right, found =>
    if shared ⊆ cells then collect cells keep left (collect cells keep right found) else found

theorem mem_collect {keep found} (valid : index.Valid) :
    set ∈ index.collect cells keep found ↔
      set ∈ found ∨ set ∈ index.sets ∧ set ⊆ cells ∧ keep set := by
  induction index generalizing found with
  | leaf list =>
    simp only [collect, sets]
    clear valid
    induction list generalizing found with
    | nil => simp
    | cons head _ ih => rw [List.foldl_cons, ih]; grind only [= List.mem_cons]
  | branch shared left right ihLeft ihRight =>
    simp only [collect, sets]
    split
    · rw [ihLeft valid.1, ihRight valid.2.1]
      grind only [= List.mem_append]
    · have := valid.2.2 set
      grind

/-- A set that lies within `cells`. -/
def find (cells : Cells) : Index → Option Cells
  | leaf sets => sets.find? (· ⊆ cells)
  | branch shared left right =>
    if shared ⊆ cells then (left.find cells).orElse fun _ => right.find cells else none

theorem find_sound (found : index.find cells = some set) : set ∈ index.sets ∧ set ⊆ cells := by
  induction index with
  | leaf list => exact ⟨List.mem_of_find?_eq_some found, by simpa using List.find?_some found⟩
  | branch shared left right ihLeft ihRight =>
    simp [find] at found
    grind only [sets, = List.mem_append]

end Index

/-- A player's sets, with their index. -/
structure Family where
  sets : List Cells
  index : Index
  valid : index.Valid
  mem_index : ∀ set, set ∈ index.sets ↔ set ∈ sets

/-- A short list is quicker to scan than to search. -/
def Family.of (sets : List Cells) : Family :=
  let depth := if sets.length ≤ 200 then 0 else 256
  ⟨sets, .build depth sets, Index.valid_build, fun _ => Index.mem_build⟩

/-- What each set that lies within `owned` and `zone` still lacks. -/
def Family.rests (family : Family) (owned zone : Cells) : List Cells :=
  Rests.take owned (family.index.collect (owned ∪ zone) (fun _ => true) [])

theorem Family.ofRests_rests {family : Family} {owned zone} :
    ofRests (family.rests owned zone) = ofSets family.sets owned zone := by
  ext s
  simp only [Family.rests, Rests.ofRests_take, met_take, ofSets, met_ofRests,
    Index.mem_collect family.valid, family.mem_index, List.not_mem_nil, false_or, and_true]
  exact exists_congr fun set => by grind

end Simtb
