import Simtb.Sets.Goal
/-!
# Computing with goals

The checker holds a goal as a list of rests. Each operation here comes with what it does to the
goal, and later files use only that.
-/
namespace Simtb.Rests
open Goal
variable {rests small big : List Cells} {cells : Cells}

/-- Whether one of the rests lies within `cells`. -/
def anyWithin : List Cells → Cells → Bool
  | [], _ => false
  | rest :: others, cells => rest ⊆ cells || anyWithin others cells

@[simp] theorem anyWithin_iff : anyWithin rests cells ↔ (ofRests rests).Met cells := by
  induction rests <;> simp_all [anyWithin, met_ofRests]

theorem met_ofRests_map {α} {list : List α} {f} :
    (ofRests (list.map f)).Met cells ↔ ∃ x ∈ list, f x ⊆ cells := by
  simp only [met_ofRests, List.mem_map]
  grind only

/-- After the player has taken these cells, no rest lacks them. -/
def take (cells : Cells) : List Cells → List Cells
  | [] => []
  | rest :: others => rest \ cells :: take cells others

theorem ofRests_take : ofRests (take cells rests) = (ofRests rests).take cells := by
  have eq : take cells rests = rests.map (· \ cells) := by induction rests <;> simp [take, *]
  have (rest s : Cells) : rest \ cells ⊆ s ↔ rest ⊆ s ∪ cells := by grind
  ext s
  simp [eq, met_ofRests_map, met_ofRests (rests := rests), this]

/-- After the opponent has taken these cells, the rests through them are gone. -/
def block (cells : Cells) (rests : List Cells) : List Cells := rests.filter (Disjoint · cells)

theorem ofRests_block : ofRests (block cells rests) = (ofRests rests).block cells := by
  have (rest s : Cells) : rest ⊆ s \ cells ↔ Disjoint rest cells ∧ rest ⊆ s := by grind
  ext s
  simp [block, met_ofRests, this, and_assoc]

/-- What each set that lies within `owned` and `zone` still lacks. -/
def ofSets (sets : List Cells) (owned zone : Cells) : List Cells :=
  let unblocked := owned ∪ zone
  sets.foldl (fun rests set => if set ⊆ unblocked then set \ owned :: rests else rests) []

theorem mem_ofSets {sets owned zone rest} :
    rest ∈ ofSets sets owned zone ↔ ∃ set ∈ sets, set ⊆ owned ∪ zone ∧ set \ owned = rest := by
  simp only [ofSets, List.foldl_eq_foldr_reverse, ← List.mem_reverse (as := sets)]
  induction sets.reverse with
  | nil => simp
  | cons set sets ih => by_cases h : set ⊆ owned ∪ zone <;> simp [h, ih, eq_comm (a := rest)]

theorem ofRests_ofSets {sets owned zone} :
    ofRests (ofSets sets owned zone) = Goal.ofSets sets owned zone := by
  ext s
  simp only [Goal.ofSets, met_ofRests, mem_ofSets]
  constructor
  · rintro ⟨_, ⟨set, listed, _, rfl⟩, _⟩
    exact ⟨set, listed, by grind⟩
  · rintro ⟨set, listed, _⟩
    exact ⟨_, ⟨set, listed, by grind, rfl⟩, by grind⟩

theorem ofRests_image {σ : Renaming} : (ofRests (rests.map σ.image)).through σ = ofRests rests := by
  ext s
  simp [met_ofRests_map, met_ofRests (rests := rests), Renaming.image_subset]

/-- Whether each of `big` holds one of `small`. Most often the two are the same list. -/
def covers (small big : List Cells) : Bool := small = big || big.all (anyWithin small)

theorem covers_sound (covered : covers small big) : ofRests big ≤ ofRests small := by
  simp only [covers, Bool.or_eq_true, decide_eq_true_eq, List.all_eq_true, anyWithin_iff] at covered
  obtain rfl | covered := covered
  · exact le_refl _
  · exact fun _ ⟨rest, listed, within⟩ => mono _ (covered rest listed) within

theorem ofRests_filter_le {keep} : ofRests (rests.filter keep) ≤ ofRests rests :=
  fun _ ⟨rest, listed, within⟩ => ⟨rest, (List.mem_filter.1 listed).1, within⟩

/-- The rests that a player with so many turns has the time to complete. -/
def inTime (turns : Nat) (rests : List Cells) : List Cells := rests.filter (size · ≤ turns)

theorem leWithin_inTime {turns} : LeWithin turns (ofRests rests) (ofRests (inTime turns rests)) :=
  fun _ small ⟨rest, listed, within⟩ =>
    ⟨rest, by simp [inTime, listed, Nat.le_trans (Cells.size_le within) small], within⟩

/-- Adds a rest, and drops whichever then holds another. -/
def insertMinimal (rest : Cells) (rests : List Cells) : List Cells :=
  if anyWithin rests rest then rests
  else if rests.any (rest ⊆ ·) then rest :: rests.filter (¬ rest ⊆ ·)
  else rest :: rests

theorem met_insertMinimal {rest s} :
    (ofRests (insertMinimal rest rests)).Met s ↔ rest ⊆ s ∨ (ofRests rests).Met s := by
  have trans (a b : Cells) : a ⊆ b → b ⊆ s → a ⊆ s := by grind
  unfold insertMinimal
  split
  next held => exact ⟨.inr, fun met => met.elim (mono _ (anyWithin_iff.1 held)) id⟩
  next => split <;> simp [met_ofRests] <;> grind only

/-- The rests that hold no other. -/
def minimal (rests : List Cells) : List Cells :=
  rests.foldl (fun kept rest => insertMinimal rest kept) []

theorem ofRests_minimal : ofRests (minimal rests) = ofRests rests := by
  ext s
  rw [minimal, List.foldl_eq_foldr_reverse, met_ofRests (rests := rests)]
  simp only [← List.mem_reverse (as := rests)]
  induction rests.reverse with
  | nil => simp [met_ofRests]
  | cons rest others ih => simp [met_insertMinimal, ih]

/-- The cells that complete a rest alone. -/
def threats (rests : List Cells) : Cells :=
  unionOf rests fun rest => if size rest ≤ 1 then rest else ∅

theorem mem_threats {c} : c ∈ threats rests ↔ one c ∈ rests := by
  simp only [threats, Cells.mem_unionOf]
  constructor
  · rintro ⟨rest, listed, member⟩
    split at member
    next small => exact Cells.eq_one_of_size small member ▸ listed
    next => simp at member
  · exact fun listed => ⟨_, listed, by simp⟩

theorem met_one {c} : (ofRests rests).Met (one c) ↔ (ofRests rests).Met ∅ ∨ c ∈ threats rests := by
  rw [mem_threats]
  constructor
  · rintro ⟨rest, listed, within⟩
    by_cases member : c ∈ rest
    · exact .inr ((show rest = one c by grind) ▸ listed)
    · exact .inl ⟨rest, listed, by grind⟩
  · exact fun met => met.elim (mono _ · (by grind)) fun listed => ⟨_, listed, by grind⟩

theorem hopeless_iff : (ofRests rests).Hopeless ↔ rests = [] := by
  cases rests with
  | nil => simp [Hopeless, met_ofRests]
  | cons rest _ => simpa [Hopeless] using ⟨rest, rest, by simp, by grind⟩

end Simtb.Rests
