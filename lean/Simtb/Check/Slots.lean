import Simtb.Check.Side
import Simtb.Theory.Slots
/-!
# Checking the reason `slots`

The slots give us our safe moves. A small search then shows that the opponent, who never gets a
whole pair, has too few. The file says on which cells that search must split.
-/
namespace Simtb
open Goal

/-- A hint: the other cells of the rests through `cell`, as far as the second of them. -/
def rivals (cell : Cells) : List Cells → (found : Cells) → Cells
  | [], found => found
  | rest :: others, found =>
    if Disjoint cell rest then rivals cell others found
    else
      let found := found ∪ (rest \ cell)
      if size found ≤ 1 then rivals cell others found else found

/-- A hint: the lowest of the `cells` that has at most one rival, with that rival. -/
def loneCell (rests : List Cells) (cells : Cells) : Option Cells :=
  if _nonempty : cells = ∅ then none
  else
    let cell := one cells.lowest
    let rivals := rivals cell rests ∅
    if size rivals ≤ 1 then some (cell ∪ rivals) else loneCell rests (cells \ one cells.lowest)
termination_by size cells
decreasing_by exact Cells.size_erase_lowest _nonempty

namespace Side
variable {side : Side} {count : Nat} {group : Cells}

/-- The player cannot take so many cells. -/
def Short (side : Side) (count : Nat) : Prop := ∀ s, ¬ side.trap.Met s → size s < count

/-- Whether the player can take at most one cell of the `group`. -/
def isExclusive (side : Side) (group : Cells) : Bool :=
  size group ≤ 1 || size group = 2 && Rests.anyWithin side.rests group

/-- Shows that the player cannot take `count` cells, and gives the splits that are left over. -/
def short : (fuel : Nat) → Side → (count : Nat) → (splits : List Nat) → Option (List Nat)
  | 0, _, _, _ => none
  | fuel + 1, side, count, splits =>
    if size side.safe < count then some splits
    else if count = 0 then none
    else match loneCell side.rests side.safe, splits with
      | some group, _ =>
        if side.isExclusive group then short fuel (side.lose group) (count - 1) splits else none
      | none, cell :: splits =>
        if cell ∈ side.safe then
          (short fuel (side.lose (one cell)) count splits).bind
            (short fuel (side.take cell) (count - 1))
        else none
      | none, [] => none

theorem short_of_size (few : size side.safe < count) : side.Short count := fun _ safe =>
  Nat.lt_of_le_of_lt (Cells.size_le (Classical.byContradiction (safe ∘ .inl))) few

theorem Short.of_exclusive (exclusive : side.isExclusive group)
    (short : (side.lose group).Short count) :
    side.Short (count + 1) := by
  intro s safe
  have outside := short (s \ group) fun met =>
    (met_lose.1 met).elim (by grind) fun met => safe (mono _ met (by grind))
  have inside : size (s ∩ group) ≤ 1 := by
    have split := Cells.size_split group s
    rw [show group ∩ s = s ∩ group by grind] at split
    simp only [isExclusive, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at exclusive
    obtain small | ⟨two, losing⟩ := exclusive
    · omega
    · have incomplete : ¬ group ⊆ s :=
        fun whole => safe (.inr (mono _ (Rests.anyWithin_iff.1 losing) whole))
      obtain ⟨_, left⟩ : ∃ c, c ∈ group \ s := by simpa [Cells.subset_iff] using incomplete
      have := Cells.size_pos left
      omega
  rw [Cells.size_split s group]
  omega

theorem Short.of_split {cell} (isSafe : cell ∈ side.safe)
    (without : (side.lose (one cell)).Short (count + 1))
    (with_ : (side.take cell).Short count) : side.Short (count + 1) := by
  intro s safe
  by_cases member : cell ∈ s
  · have :=
      with_ (s \ one cell) (by simpa [trap_take isSafe, show s \ one cell ∪ one cell = s by grind])
    simpa [Cells.size_erase s cell, member]
  · exact without s (by simp [trap_lose, member, safe])

theorem short_sound {fuel splits left} (checked : short fuel side count splits = some left) :
    side.Short count := by
  induction fuel generalizing side count splits left with
  | zero => contradiction
  | succ fuel ih =>
    unfold short at checked
    split at checked
    next few => exact short_of_size few
    obtain ⟨positive, checked⟩ := Option.ite_none_left_eq_some.1 checked
    obtain ⟨count, rfl⟩ := Nat.exists_eq_succ_of_ne_zero positive
    split at checked
    next =>
      obtain ⟨exclusive, checked⟩ := Option.ite_none_right_eq_some.1 checked
      exact .of_exclusive exclusive (ih checked)
    next =>
      simp only [Option.ite_none_right_eq_some, Option.bind_eq_some_iff] at checked
      obtain ⟨isSafe, _, without, with_⟩ := checked
      exact .of_split isSafe (ih without) (ih with_)
    next => contradiction

end Side

/-- Whether no two of the slots meet, and none meets `seen`. -/
def areApart : (slots : List Cells) → (seen : Cells) → Bool
  | [], _ => true
  | slot :: others, seen => Disjoint slot seen && areApart others (seen ∪ slot)

theorem areApart_sound {slots seen} (checked : areApart slots seen) :
    slots.Pairwise Disjoint ∧ ∀ slot ∈ slots, Disjoint slot seen := by
  induction slots generalizing seen with
  | nil => simp
  | cons slot others ih =>
    simp only [areApart, Bool.and_eq_true, decide_eq_true_eq] at checked
    obtain ⟨apart, unseen⟩ := ih checked.2
    exact ⟨.cons
      (fun other listed c _ inOther => unseen other listed c inOther (by simp [*])) apart,
      List.forall_mem_cons.2 ⟨checked.1, fun other listed c inOther _ =>
        unseen other listed c inOther (by simp [*])⟩⟩

/-- Whether the cells that are safe for us `alone`, and the `pairs`, are slots. -/
def areSlots (ours theirs : Side) (alone : Cells) (pairs : List Cells) : Bool :=
  let slots := alone.toList.map one ++ pairs
  let cells := unionOf slots id
  areApart slots ∅ && pairs.all (size · = 2) && cells ⊆ ours.safe && Disjoint alone theirs.safe &&
    ours.rests.all fun rest => ¬ rest ⊆ cells || Rests.anyWithin pairs rest

/-- What the opponent may take, if we answer within the pairs. -/
def Side.paired (theirs : Side) (pairs : List Cells) : Side :=
  ⟨theirs.safe, pairs.filter (· ⊆ theirs.safe) ++ theirs.rests⟩

theorem areSlots_sound {ours theirs alone pairs most} (checked : areSlots ours theirs alone pairs)
    (short : (theirs.paired pairs).Short (most + 1)) :
    Slots ours.trap theirs.trap (alone.toList.map one ++ pairs) most := by
  simp only [areSlots, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, List.all_eq_true,
    Rests.anyWithin_iff] at checked
  obtain ⟨⟨⟨⟨apart, two⟩, isSafe⟩, isAlone⟩, holdsPair⟩ := checked
  refine ⟨(areApart_sound apart).1, fun slot listed x safe => ?_, fun s within sparse met => ?_,
    fun s safe partial_ => Nat.le_of_lt_succ (short s fun met => ?_)⟩
  · obtain single | pair := List.mem_append.1 listed
    · obtain ⟨y, member, rfl⟩ := List.mem_map.1 single
      exact ⟨y, by simp, fun same => safe (.inl fun within =>
        isAlone y (Cells.mem_toList.1 member) (within y (by simp [same])))⟩
    · have erased := Cells.size_erase slot x
      rw [two slot pair] at erased
      simpa using Cells.exists_mem_of_size (s := slot \ one x) (by split at erased <;> omega)
  · obtain ⟨rest, listed, held⟩ := met.resolve_left (· fun c h => isSafe c (within c h))
    obtain ⟨pair, isPair, whole⟩ :=
      (holdsPair rest listed).resolve_left (· fun c h => within c (held c h))
    have := sparse pair (List.mem_append_right _ isPair)
    have := Cells.size_le (s := pair) (t := s ∩ pair)
      fun c h => Cells.mem_inter.2 ⟨held c (whole c h), h⟩
    have := two pair isPair
    omega
  · obtain ⟨rest, listed, held⟩ := met.resolve_left (safe ∘ .inl)
    obtain pair | own := List.mem_append.1 listed
    · exact partial_ rest (List.mem_append_right _ (List.mem_filter.1 pair).1) held
    · exact safe (.inr ⟨rest, own, held⟩)

/-- The opponent is to move. If we defend, and have a slot for each of our turns, it does not matter
how many moves they have. -/
def hasSlots (attacks : Bool) (turns : List Turn) (ours theirs : Side) (alone : Cells)
    (pairs : List Cells) (splits : List Nat) : Bool :=
  let sure := (alone.toList.map one ++ pairs).length
  let most :=
    if attacks then min sure ((turns.length - 1) / 2)
    else if turns.length / 2 ≤ sure then size theirs.safe
    else sure
  turns.head? = some .theirs && alternates turns && outlasts attacks turns sure most &&
    areSlots ours theirs alone pairs &&
    (theirs.paired pairs).short (size theirs.safe + 1) (most + 1) splits = some []

theorem hasSlots_sound {attacks turns ours theirs alone pairs splits}
    (checked : hasSlots attacks turns ours theirs alone pairs splits) :
    Avoids attacks turns ours.trap theirs.trap := by
  simp only [hasSlots, Bool.and_eq_true, decide_eq_true_eq] at checked
  obtain ⟨⟨⟨⟨theirTurn, alternating⟩, lasts⟩, slots⟩, short⟩ := checked
  exact .of_slots (areSlots_sound slots (Side.short_sound short)) alternating
    (by simp [theirTurn]) lasts

end Simtb
