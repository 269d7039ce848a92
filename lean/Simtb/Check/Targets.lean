import Simtb.Spec
import Simtb.Sets.Rests
/-!
# Listing the sets of a target

The rules of a proof speak of sets, but Hex is defined by adjacency, and the domination game by a
graph. So the checker lists the minimal chains, or dominating sets, itself. It never takes the
file's word that none is missing.
-/
namespace Simtb
open Goal

section Chains
variable {adjacent : Nat → Nat → Bool} {sink : Nat → Bool} {held more : Nat → Prop}

theorem Leads.mono {a} (leads : Leads adjacent sink held a) (le : ∀ c, held c → more c) :
    Leads adjacent sink more a := by
  induction leads with
  | stop isSink => exact .stop isSink
  | step touches isHeld _ ih => exact .step touches (le _ isHeld) ih

/-- A chain either stays clear of the `frontier`, or leaves it for a last time. -/
theorem Leads.last_exit {a} (leads : Leads adjacent sink held a) (frontier : Cells) :
    Leads adjacent sink (fun c => held c ∧ c ∉ frontier) a ∨
      ∃ b, b ∈ frontier ∧ held b ∧ Leads adjacent sink (fun c => held c ∧ c ∉ frontier) b := by
  induction leads with
  | stop isSink => exact .inl (.stop isSink)
  | @step a b touches isHeld _ ih =>
    refine ih.elim (fun clear => ?_) .inr
    by_cases member : b ∈ frontier
    · exact .inr ⟨b, member, isHeld, clear⟩
    · exact .inl (.step touches ⟨isHeld, member⟩ clear)

/-- The minimal chains that start in the `frontier` and stay within `allowed`. A chain that came
back to the frontier could have started there, so the frontier is not allowed again. -/
def chains (neighbours : Nat → Cells) (sink : Nat → Bool) :
    (fuel : Nat) → (allowed frontier : Cells) → List Cells
  | 0, _, _ => []
  | fuel + 1, allowed, frontier => (frontier ∩ allowed).toList.flatMap fun cell =>
    if sink cell then [one cell]
    else (chains neighbours sink fuel (allowed \ frontier) (neighbours cell)).map (· ∪ one cell)

theorem met_chains {neighbours : Nat → Cells} {fuel allowed frontier s}
    (agree : ∀ a b, a ∈ allowed → b ∈ allowed → (b ∈ neighbours a ↔ adjacent a b))
    (enough : size allowed ≤ fuel) :
    (ofRests (chains neighbours sink fuel allowed frontier)).Met s ↔
      ∃ a, a ∈ frontier ∧ a ∈ s ∩ allowed ∧ Leads adjacent sink (· ∈ s ∩ allowed) a := by
  induction fuel generalizing allowed frontier with
  | zero =>
    have (a : Nat) : a ∉ allowed := fun member => by have := Cells.size_pos member; omega
    simp [chains, met_ofRests, this]
  | succ fuel ih =>
    have ih (a) (member : a ∈ frontier ∩ allowed) := @ih (allowed \ frontier) (neighbours a)
      (fun a b _ _ => agree a b (by simp_all) (by simp_all)) (by
        have := Cells.size_split allowed frontier
        have := Cells.size_pos (s := allowed ∩ frontier) (c := a) (by simp_all)
        omega)
    simp only [chains, met_ofRests, List.mem_flatMap, Cells.mem_toList] at ih ⊢
    constructor
    · rintro ⟨chain, ⟨a, member, listed⟩, within⟩
      have ⟨isFrontier, isAllowed⟩ := Cells.mem_inter.1 member
      split at listed
      next isSink =>
        obtain rfl := List.mem_singleton.1 listed
        exact ⟨a, isFrontier, by simp [isAllowed, within a], .stop isSink⟩
      next =>
        obtain ⟨tail, isChain, rfl⟩ := List.mem_map.1 listed
        obtain ⟨b, touches, isHeld, leads⟩ :=
          (ih a member).1 ⟨tail, isChain, fun c h => within c (by simp [h])⟩
        have fewer (c) (h : c ∈ s ∩ (allowed \ frontier)) : c ∈ s ∩ allowed := by
          clear ih agree; grind
        exact ⟨a, isFrontier, by simp [isAllowed, within a],
          .step ((agree a b isAllowed (Cells.mem_inter.1 (fewer b isHeld)).2).1 touches)
            (fewer b isHeld) (leads.mono fewer)⟩
    · rintro ⟨first, isFrontier, isHeld, leads⟩
      obtain ⟨a, isFrontier, isHeld, leads⟩ :=
        (leads.last_exit frontier).elim (⟨first, isFrontier, isHeld, ·⟩) id
      rw [Cells.mem_inter] at isHeld
      have member := Cells.mem_inter.2 ⟨isFrontier, isHeld.2⟩
      by_cases isSink : sink a
      · exact ⟨one a, ⟨a, member, by simp [isSink]⟩, by simp [Cells.subset_iff, isHeld.1]⟩
      cases leads.mono (more := (· ∈ s ∩ (allowed \ frontier))) (by simp [and_assoc]) with
      | stop => contradiction
      | @step _ b touches next leads =>
        obtain ⟨tail, listed, within⟩ :=
          (ih a member).2 ⟨b, (agree a b isHeld.2 (by simp at next; exact next.2.1)).2 touches,
            next, leads⟩
        exact ⟨tail ∪ one a, ⟨a, member, by simpa [isSink] using ⟨tail, listed, rfl⟩⟩,
          by clear ih agree; grind⟩

end Chains

/-- The minimal sets that meet each of a list, by Berge's method. -/
def transversals : List Cells → List Cells
  | [] => [∅]
  | set :: others => Rests.minimal <| (transversals others).flatMap fun part =>
    if Disjoint part set then set.toList.map (part ∪ one ·) else [part]

theorem met_transversals {sets s} :
    (ofRests (transversals sets)).Met s ↔ ∀ set ∈ sets, ∃ c, c ∈ set ∧ c ∈ s := by
  induction sets with
  | nil => simp [transversals, met_ofRests, Cells.subset_iff]
  | cons set others ih =>
    rw [List.forall_mem_cons, ← ih, transversals, Rests.ofRests_minimal]
    simp only [met_ofRests, List.mem_flatMap]
    clear ih
    constructor
    · rintro ⟨whole, ⟨part, listed, extends_⟩, within⟩
      split at extends_
      · obtain ⟨c, member, rfl⟩ := List.mem_map.1 extends_
        exact ⟨⟨c, by grind⟩, part, listed, by grind⟩
      · obtain rfl := List.mem_singleton.1 extends_
        exact ⟨by grind, whole, listed, within⟩
    · rintro ⟨⟨c, member, _⟩, part, listed, within⟩
      by_cases apart : Disjoint part set
      · exact ⟨part ∪ one c, ⟨part, listed, by simpa [apart] using ⟨c, member, rfl⟩⟩, by grind⟩
      · exact ⟨part, ⟨part, listed, by simp [apart]⟩, within⟩

/-- Each vertex with its neighbours. A dominating set is one that meets them all. -/
def closedNeighbourhoodsOf (cells : Nat) (adjacent : Nat → Nat → Bool) : List Cells :=
  (List.range cells).map fun a => .satisfying cells fun b => b = a || adjacent a b

/-- Sets such that the target is met just if one of them is complete. -/
def Target.toSets (cells : Nat) : Target → List Cells
  | .sets family => family.map .ofList
  | .chain adjacent source sink =>
    let table := Array.ofFn (n := cells) fun a => Cells.satisfying cells (adjacent a)
    chains (table.getD · ∅) sink (size (.below cells)) (.below cells) (.satisfying cells source)
  | .dominating adjacent => transversals (closedNeighbourhoodsOf cells adjacent)
  | .neighbourhood adjacent => Rests.minimal (closedNeighbourhoodsOf cells adjacent)

/-- **No set is missing from the list, and none is wrong.** -/
theorem Target.met_toSets {target : Target} {cells s} :
    (ofRests (target.toSets cells)).Met s ↔ target.Met cells (· ∈ s) := by
  cases target with
  | sets family => simp [toSets, Target.Met, Rests.met_ofRests_map, Cells.subset_iff]
  | chain adjacent source sink =>
    rw [toSets, met_chains (adjacent := adjacent) (by simp +contextual) (Nat.le_refl _)]
    simp only [Target.Met, Cells.mem_satisfying, Cells.mem_inter, Cells.mem_below,
      decide_eq_true_eq, and_comm (a := _ ∈ s)]
    grind only
  | dominating adjacent =>
    simp only [toSets, met_transversals, Target.Met, closedNeighbourhoodsOf, List.forall_mem_map,
      List.mem_range, Cells.mem_satisfying]
    exact forall_congr' fun a => imp_congr_right fun _ => exists_congr fun b => by grind
  | neighbourhood adjacent =>
    simp [toSets, Rests.ofRests_minimal, Target.Met, closedNeighbourhoodsOf, Rests.met_ofRests_map,
      Cells.subset_iff]

end Simtb
