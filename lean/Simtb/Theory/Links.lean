import Simtb.Spec
import Simtb.Sets.Cells
/-!
# Paths in a connection game

Two vertices are **linked** if some path joins them whose inner vertices Maker holds. On the path
`a, b, c, d`, if Maker holds `b` then `a` is linked to `b` and to `c`, and not to `d`.
-/
namespace Simtb

/-- A graph, as the neighbours of each vertex. -/
structure Network where
  neighbours : Nat → Cells
  symmetric : ∀ {a b}, b ∈ neighbours a → a ∈ neighbours b

namespace Network
variable (network : Network)

/-- A path leads from `a` to this vertex, and all its inner vertices are `held`. -/
inductive Linked (held : Cells) (a : Nat) : Nat → Prop
  | refl : Linked held a a
  | step {m b} : Linked held a m → m = a ∨ m ∈ held → b ∈ network.neighbours m → Linked held a b

/-- Adds the neighbours of each held vertex that is found, of which those `left` are still to do. -/
def spread (left found : Cells) : Cells :=
  if _nonempty : found ∩ left = ∅ then found
  else spread (left \ one (found ∩ left).lowest) (found ∪ network.neighbours (found ∩ left).lowest)
termination_by size left
decreasing_by
  simp [Cells.size_erase left (found ∩ left).lowest,
    (Cells.mem_inter.1 (Cells.lowest_mem _nonempty)).2]

/-- All the vertices that are linked to `a`. -/
def reach (held : Cells) (a : Nat) : Cells := network.spread held (one a ∪ network.neighbours a)

variable {network} {held more : Cells} {a b m : Nat}

theorem Linked.mono (linked : network.Linked held a b) (within : held ⊆ more) :
    network.Linked more a b := by
  induction linked with
  | refl => exact .refl
  | step _ passes touches ih => exact ih.step (passes.imp_right (within _)) touches

theorem Linked.trans (first : network.Linked held a m) (passes : m = a ∨ m ∈ held)
    (second : network.Linked held m b) : network.Linked held a b := by
  induction second with
  | refl => exact first
  | step _ next touches ih => exact ih.step (next.elim (· ▸ passes) .inr) touches

theorem Linked.symm (linked : network.Linked held a b) : network.Linked held b a := by
  induction linked with
  | refl => exact .refl
  | step _ passes touches ih =>
    have back := Linked.step (held := held) .refl (.inl rfl) (network.symmetric touches)
    exact passes.elim (· ▸ back) fun isHeld => back.trans (.inr isHeld) ih

theorem spread_sound {left found} (within : left ⊆ held)
    (linked : ∀ b, b ∈ found → network.Linked held a b) :
    ∀ b, b ∈ network.spread left found → network.Linked held a b := by
  fun_induction spread network left found with
  | case1 => exact linked
  | case2 left found nonempty ih =>
    obtain ⟨isFound, isLeft⟩ := Cells.mem_inter.1 (Cells.lowest_mem nonempty)
    exact ih (fun c member => within c (Cells.mem_sdiff.1 member).1) fun b member =>
      (Cells.mem_union.1 member).elim (linked b) ((linked _ isFound).step (.inr (within _ isLeft)))

theorem spread_complete {left found} :
    found ⊆ network.spread left found ∧
      ∀ m, m ∈ left → m ∈ network.spread left found →
        network.neighbours m ⊆ network.spread left found := by
  fun_induction spread network left found with
  | case1 _ _ done =>
    exact ⟨fun _ => id, fun m isLeft isFound =>
      absurd (Cells.mem_inter.2 ⟨isFound, isLeft⟩) (Cells.eq_empty_iff.1 done m)⟩
  | case2 left found _ ih =>
    refine ⟨fun c member => ih.1 c (by simp [member]), fun m isLeft isFound => ?_⟩
    by_cases isNext : m = (found ∩ left).lowest
    · exact fun c member => ih.1 c (by simp [← isNext, member])
    · exact ih.2 m (by simp [isLeft, isNext]) isFound

theorem mem_reach : b ∈ network.reach held a ↔ network.Linked held a b := by
  refine ⟨spread_sound (fun _ => id) (fun c member => ?_) b, fun linked => ?_⟩
  · obtain rfl | touches : c = a ∨ c ∈ network.neighbours a := by simpa using member
    · exact .refl
    · exact .step .refl (.inl rfl) touches
  · induction linked with
    | refl => exact spread_complete.1 a (by simp)
    | step _ passes touches ih =>
      obtain rfl | isHeld := passes
      · exact spread_complete.1 _ (by simp [touches])
      · exact spread_complete.2 _ isHeld ih _ touches

/-- A path through `held` and `taken` vertices is a series of links between `marked` ones. If each
such link is one in `more` too, then so is the path. -/
theorem Linked.of_links {taken marked} (linked : network.Linked (held ∪ taken) a b)
    (ends : a ∈ marked ∧ b ∈ marked) (isMarked : taken ⊆ marked) (isHeld : taken ⊆ more)
    (kept : ∀ u v, u ∈ marked → v ∈ marked → network.Linked held u v → network.Linked more u v) :
    network.Linked more a b := by
  suffices ∀ b, network.Linked (held ∪ taken) a b → ∃ last, last ∈ marked ∧
      (last = a ∨ last ∈ more) ∧ network.Linked more a last ∧ network.Linked held last b by
    obtain ⟨last, marked, passes, before, after⟩ := this b linked
    exact before.trans passes (kept _ _ marked ends.2 after)
  intro b linked
  induction linked with
  | refl => exact ⟨a, ends.1, .inl rfl, .refl, .refl⟩
  | @step m b _ through touches ih =>
    obtain ⟨last, marked, passes, before, after⟩ := ih
    rw [Cells.mem_union] at through
    obtain rfl | wasHeld | isTaken := through
    · exact ⟨m, ends.1, .inl rfl, .refl, .step .refl (.inl rfl) touches⟩
    · exact ⟨last, marked, passes, before, after.step (.inr wasHeld) touches⟩
    · exact ⟨m, isMarked m isTaken, .inr (isHeld m isTaken),
        before.trans passes (kept _ _ marked (isMarked m isTaken) after),
        .step .refl (.inl rfl) touches⟩

/-! ## The network of a `Target.chain` -/

variable {cells : Nat} {adjacent : Nat → Nat → Bool} {source sink : Nat → Bool}

/-- There are two more vertices, the **ends**: `cells` touches the sources, and `cells + 1` the
sinks. -/
def touches (cells : Nat) (adjacent : Nat → Nat → Bool) (source sink : Nat → Bool) (a b : Nat) :=
  let leaves (a b : Nat) :=
    a < cells && (b < cells && adjacent a b || b = cells && source a || b = cells + 1 && sink a)
  leaves a b || leaves b a

/-- The neighbours are found once, and kept in a table. -/
def ofChain (cells : Nat) (adjacent : Nat → Nat → Bool) (source sink : Nat → Bool) : Network :=
  let table := Array.ofFn (n := cells + 2) fun a =>
    Cells.satisfying (cells + 2) (touches cells adjacent source sink a)
  ⟨(table.getD · ∅), fun {a b} => by
    by_cases a < cells + 2 <;> by_cases b < cells + 2 <;> simp [table, touches, or_comm, *]⟩

theorem mem_ofChain : b ∈ (ofChain cells adjacent source sink).neighbours a ↔
    touches cells adjacent source sink a b := by
  by_cases a < cells + 2 <;> simp [ofChain, touches, *] <;> grind only

theorem linked_ends (undirected : ∀ a < cells, ∀ b < cells, adjacent a b → adjacent b a) :
    (ofChain cells adjacent source sink).Linked (held ∪ (one cells ∪ one (cells + 1)))
        (cells + 1) cells ↔
      (Target.chain adjacent source sink).Met cells (· ∈ held) := by
  simp only [Target.Met, decide_eq_true_eq]
  constructor
  · -- Followed back from the sinks, the path is at their end, or at a cell that leads to one.
    suffices ∀ b, (ofChain cells adjacent source sink).Linked
        (held ∪ (one cells ∪ one (cells + 1))) (cells + 1) b → b = cells + 1 ∨
        b < cells ∧ Leads adjacent sink (fun c => c < cells ∧ c ∈ held) b ∨
        ∃ a < cells, source a ∧ a ∈ held ∧
          Leads adjacent sink (fun c => c < cells ∧ c ∈ held) a from
      fun linked => by simpa using this _ linked
    intro b linked
    induction linked with
    | refl => exact .inl rfl
    | @step m b _ passes touching ih =>
      have stop := @Leads.stop adjacent sink (fun c => c < cells ∧ c ∈ held) b
      have step := @Leads.step adjacent sink (fun c => c < cells ∧ c ∈ held) b m
      have turn := (undirected m · b)
      simp [mem_ofChain, touches] at touching passes
      clear undirected
      grind only
  · rintro ⟨a, onBoard, isSource, isHeld, leads⟩
    refine .step (m := a) ?_ (by simp [isHeld]) (by simp [mem_ofChain, touches, onBoard, isSource])
    clear isSource isHeld
    induction leads with
    | stop isSink => exact .step .refl (.inl rfl) (by simp [mem_ofChain, touches, onBoard, isSink])
    | step adjacent next _ ih =>
      exact (ih next.1).step (by simp [next.2]) (by simp [mem_ofChain, touches, *])

end Network
end Simtb
