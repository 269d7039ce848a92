/-!
# Finite sets of cells

A set is the number that has bit `i` set for each cell `i`, so `{0, 2}` is 5. Up to 63 cells that
is one machine word. Other files see only membership and size, and never the bits.
-/
namespace Simtb

/-- A finite set of cells. -/
structure Cells where
  bits : Nat
  deriving Inhabited

namespace Cells
variable {s t : Cells} {c d : Nat}

instance : Membership Nat Cells := ⟨fun s c => s.bits.testBit c⟩
instance : HasSubset Cells := ⟨fun s t => ∀ c, c ∈ s → c ∈ t⟩
@[inline] instance : EmptyCollection Cells := ⟨⟨0⟩⟩
@[inline] instance : Union Cells := ⟨fun s t => ⟨s.bits ||| t.bits⟩⟩
@[inline] instance : Inter Cells := ⟨fun s t => ⟨s.bits &&& t.bits⟩⟩
@[inline] instance : SDiff Cells := ⟨fun s t => ⟨s.bits ^^^ (s.bits &&& t.bits)⟩⟩

/-- A table, since Lean's shift to the left is slow. -/
def powersOfTwo : Array Nat := Array.ofFn (n := 256) (2 ^ ·.val)

/-- The set of one cell. -/
@[inline] def one (cell : Nat) : Cells :=
  ⟨if inTable : cell < powersOfTwo.size then powersOfTwo[cell] else 2 ^ cell⟩

/-- The cells from 0 up to, and not including, `count`. -/
def below (count : Nat) : Cells := ⟨2 ^ count - 1⟩

/-- The sets have no cell in common. -/
def Disjoint (s t : Cells) : Prop := ∀ c, c ∈ s → c ∉ t

theorem mem_def : c ∈ s ↔ s.bits.testBit c := Iff.rfl

theorem bits_one : (one c).bits = 2 ^ c := by simp [one, powersOfTwo]

@[ext, grind ext] theorem ext (same : ∀ c, c ∈ s ↔ c ∈ t) : s = t :=
  congrArg mk (Nat.eq_of_testBit_eq fun c => Bool.eq_iff_iff.2 (same c))

@[grind =] theorem subset_iff : s ⊆ t ↔ ∀ c, c ∈ s → c ∈ t := Iff.rfl
@[grind =] theorem disjoint_iff : Disjoint s t ↔ ∀ c, c ∈ s → c ∉ t := Iff.rfl

@[simp, grind .] theorem not_mem_empty : c ∉ (∅ : Cells) := by
  simp [mem_def, EmptyCollection.emptyCollection]
@[simp, grind =] theorem mem_union : c ∈ s ∪ t ↔ c ∈ s ∨ c ∈ t := by simp [mem_def, Union.union]
@[simp, grind =] theorem mem_inter : c ∈ s ∩ t ↔ c ∈ s ∧ c ∈ t := by simp [mem_def, Inter.inter]
@[simp, grind =] theorem mem_sdiff : c ∈ s \ t ↔ c ∈ s ∧ c ∉ t := by
  simp only [mem_def, SDiff.sdiff, Nat.testBit_xor, Nat.testBit_and]
  grind
@[simp, grind =] theorem mem_one : c ∈ one d ↔ c = d := by
  simp [mem_def, bits_one, Nat.testBit_two_pow, eq_comm]
@[simp, grind =] theorem mem_below : c ∈ below d ↔ c < d := by simp [mem_def, below]

@[inline] instance : DecidableEq Cells := fun s t =>
  decidable_of_iff (s.bits = t.bits) ⟨congrArg mk, congrArg bits⟩
@[inline] instance : Decidable (c ∈ s) :=
  decidable_of_iff (1 &&& (s.bits >>> c) != 0) Iff.rfl
@[inline] instance : Decidable (s ⊆ t) :=
  decidable_of_iff (s ∩ t = s) (by simp [Cells.ext_iff, subset_iff])
@[inline] instance : Decidable (Disjoint s t) :=
  decidable_of_iff (s ∩ t = ∅) (by simp [Cells.ext_iff, disjoint_iff])

theorem eq_empty_iff : s = ∅ ↔ ∀ c, c ∉ s := by simp [Cells.ext_iff]

theorem exists_mem (nonempty : s ≠ ∅) : ∃ c, c ∈ s := by simpa [eq_empty_iff] using nonempty

@[simp] theorem union_empty : s ∪ ∅ = s := by ext; simp
@[simp] theorem empty_union : ∅ ∪ s = s := by ext; simp
@[simp] theorem sdiff_empty : s \ ∅ = s := by ext; simp
@[simp] theorem empty_sdiff : ∅ \ s = ∅ := by ext; simp

/-! ## Size -/

/-- The plain way to count, which the proofs use. -/
def countBits (bits : Nat) : Nat := if bits = 0 then 0 else bits % 2 + countBits (bits / 2)

theorem countBits_step (bits : Nat) : countBits bits = bits % 2 + countBits (bits / 2) := by
  rw [countBits]
  split
  next zero => simp [zero, countBits.eq_1 0]
  next => rfl

theorem countBits_split (width bits : Nat) :
    countBits bits = countBits (bits % 2 ^ width) + countBits (bits / 2 ^ width) := by
  induction width generalizing bits with
  | zero => simp [Nat.mod_one, countBits.eq_1 0]
  | succ width ih =>
    rw [countBits_step bits, ih (bits / 2), countBits_step (bits % 2 ^ (width + 1)), Nat.pow_succ',
      Nat.mod_mul_right_mod, Nat.mod_mul_right_div_self, Nat.div_div_eq_div_mul, Nat.add_assoc]

/-- A table, for the quick way. -/
def countsOfTwelveBits : Array Nat := Array.ofFn (n := 4096) (countBits ·.val)

/-- Adds the number of bits to `sum`, twelve bits at a time. -/
def addBits (bits sum : Nat) : Nat :=
  if bits = 0 then sum else addBits (bits >>> 12) (sum + countsOfTwelveBits.getD (bits &&& 4095) 0)
decreasing_by omega

/-- The number of cells. -/
@[inline] def size (s : Cells) : Nat := addBits s.bits 0

theorem addBits_eq (bits sum : Nat) : addBits bits sum = sum + countBits bits := by
  fun_induction addBits bits sum with
  | case1 => simp [countBits]
  | case2 bits sum _ ih =>
    have low : bits &&& 4095 = bits % 4096 := Nat.and_two_pow_sub_one_eq_mod bits 12
    have : bits % 4096 < 4096 := by omega
    rw [ih, countBits_split 12 bits, low, Nat.shiftRight_eq_div_pow]
    simp [countsOfTwelveBits, this, Nat.add_assoc]

@[simp] theorem size_empty : size ∅ = 0 := by
  simp [size, addBits_eq, EmptyCollection.emptyCollection, countBits]

theorem countBits_flip {bits : Nat} (isSet : bits.testBit c) :
    countBits bits = countBits (bits ^^^ 2 ^ c) + 1 := by
  induction c generalizing bits with
  | zero =>
    rw [countBits_step bits, countBits_step (bits ^^^ _), Nat.xor_div_two]
    have flipped := @Nat.xor_mod_two_eq_one bits 1
    have odd : bits % 2 = 1 := by simpa using isSet
    simp only [Nat.pow_zero, Nat.reduceDiv, Nat.xor_zero]
    omega
  | succ c ih =>
    have := @Nat.xor_mod_two_eq_one bits (2 ^ c * 2)
    rw [countBits_step bits, countBits_step (bits ^^^ _), Nat.xor_div_two, Nat.pow_succ,
      Nat.mul_div_cancel _ (by decide), ih (by rwa [Nat.testBit_succ] at isSet)]
    omega

/-- All other facts about size come from this one. -/
theorem size_erase (s : Cells) (c : Nat) : size s = size (s \ one c) + if c ∈ s then 1 else 0 := by
  split
  next member =>
    have common : s.bits &&& (one c).bits = 2 ^ c :=
      bits_one ▸ congrArg bits (show s ∩ one c = one c by grind)
    simpa [size, addBits_eq, SDiff.sdiff, common] using countBits_flip member
  next => rw [show s \ one c = s by grind]; rfl

/-- Induction on a set, a cell at a time. -/
theorem induction {motive : Cells → Prop} (empty : motive ∅)
    (erase : ∀ s c, c ∈ s → motive (s \ one c) → motive s) (s : Cells) : motive s := by
  induction h : size s using Nat.strongRecOn generalizing s with
  | _ n ih =>
    by_cases isEmpty : s = ∅
    · exact isEmpty ▸ empty
    · obtain ⟨c, member⟩ := exists_mem isEmpty
      exact erase s c member (ih _ (by have := size_erase s c; grind) _ rfl)

theorem size_split (s t : Cells) : size s = size (s ∩ t) + size (s \ t) := by
  induction s using induction with
  | empty => rw [show ∅ ∩ t = ∅ by grind]; simp
  | erase s c member ih =>
    rw [show s \ one c ∩ t = (s ∩ t) \ one c by grind,
      show (s \ one c) \ t = (s \ t) \ one c by grind] at ih
    rw [size_erase s c, size_erase (s ∩ t) c, size_erase (s \ t) c]
    by_cases c ∈ t <;> simp [*] <;> omega

theorem size_le (within : s ⊆ t) : size s ≤ size t := by
  rw [size_split t s, show t ∩ s = s by grind]
  omega

@[simp] theorem size_one : size (one c) = 1 := by
  rw [size_erase _ c, show one c \ one c = ∅ by grind]
  simp

theorem size_union_le (s t : Cells) : size (s ∪ t) ≤ size s + size t := by
  have := size_split (s ∪ t) s
  have := size_le (show (s ∪ t) ∩ s ⊆ s by grind)
  have := size_le (show (s ∪ t) \ s ⊆ t by grind)
  omega

theorem size_pos (member : c ∈ s) : 0 < size s := by
  simp [size_erase s c, member]

theorem exists_mem_of_size (positive : 0 < size s) : ∃ c, c ∈ s :=
  exists_mem fun isEmpty => by simp [isEmpty] at positive

theorem eq_one_of_size (small : size s ≤ 1) (member : c ∈ s) : s = one c := by
  have noOther (d : Nat) (other : d ∈ s \ one c) : False := by
    have := size_pos other
    simp only [size_erase s c, member, if_true] at small
    omega
  ext d
  have := noOther d
  grind

/-! ## Going through the members -/

/-- A de Bruijn sequence: its top six bits are different after each of the 64 shifts. -/
@[inline] def deBruijn : UInt64 := 0x03f79d71b4cb0a89

/-- Which shift of `deBruijn` gives each value of the top six bits. -/
def shiftsByTopBits : Array Nat :=
  (List.range 64).foldl (init := Array.replicate 64 0) fun table shift =>
    table.set! ((deBruijn <<< shift.toUInt64) >>> 58).toNat shift

/-- Multiplying by the lowest bit alone is a shift, which the table then names. -/
@[inline] def guessLowest (bits : Nat) : Nat :=
  let word := bits.toUInt64
  if word = 0 then (bits ^^^ (bits - 1)).log2
  else shiftsByTopBits.getD (((word &&& (0 - word)) * deBruijn) >>> 58).toNat 0

/-- The lowest member. Proofs need only that it is a member, so the guess is merely tested. -/
def lowest (s : Cells) : Nat :=
  let guess := guessLowest s.bits
  if guess ∈ s then guess else s.bits.log2

theorem lowest_mem (nonempty : s ≠ ∅) : s.lowest ∈ s := by
  simp only [lowest]
  split
  · assumption
  · exact Nat.testBit_log2 fun zero => nonempty (congrArg mk zero)

theorem size_erase_lowest (nonempty : s ≠ ∅) : size (s \ one s.lowest) < size s := by
  simp [size_erase s s.lowest, lowest_mem nonempty]

/-- The members, from the lowest. -/
def toList (s : Cells) : List Nat :=
  if _nonempty : s = ∅ then [] else s.lowest :: toList (s \ one s.lowest)
termination_by size s
decreasing_by exact size_erase_lowest _nonempty

@[simp, grind =] theorem mem_toList : c ∈ s.toList ↔ c ∈ s := by
  fun_induction toList s with
  | case1 => simp
  | case2 s nonempty ih => have := lowest_mem nonempty; grind

/-- `found`, and the image under `f` of each member. -/
@[specialize] def mapOnto (f : Nat → Nat) (s found : Cells) : Cells :=
  if _nonempty : s = ∅ then found
  else mapOnto f (s \ one s.lowest) (found ∪ one (f s.lowest))
termination_by size s
decreasing_by exact size_erase_lowest _nonempty

theorem mem_mapOnto {f found} : c ∈ mapOnto f s found ↔ c ∈ found ∨ ∃ d, d ∈ s ∧ f d = c := by
  fun_induction mapOnto f s found with
  | case1 => simp
  | case2 s found nonempty ih => have := lowest_mem nonempty; grind

/-- The union of `part x`, over all `x` in the list. -/
@[inline] def unionOf {α} (list : List α) (part : α → Cells) : Cells :=
  list.foldl (fun union x => union ∪ part x) ∅

@[simp, grind =] theorem mem_unionOf {α} {list : List α} {part} :
    c ∈ unionOf list part ↔ ∃ x ∈ list, c ∈ part x := by
  suffices ∀ start : Cells, c ∈ list.foldl (fun union x => union ∪ part x) start ↔
      c ∈ start ∨ ∃ x ∈ list, c ∈ part x by simp [unionOf, this]
  induction list <;> simp [*, or_assoc]

/-- The set of these cells. -/
def ofList (list : List Nat) : Cells := unionOf list one

@[simp, grind =] theorem mem_ofList {list} : c ∈ ofList list ↔ c ∈ list := by simp [ofList]

/-- The cells below `count` that pass the test. -/
def satisfying (count : Nat) (test : Nat → Bool) : Cells := .ofList ((List.range count).filter test)

@[simp] theorem mem_satisfying {count test c} : c ∈ satisfying count test ↔ c < count ∧ test c := by
  simp [satisfying]

end Cells

export Cells (one size Disjoint unionOf)

end Simtb
