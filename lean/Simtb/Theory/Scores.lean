import Simtb.Spec
/-!
# Two facts about scores

More cells never lower a score, and a score does not depend on the order in which the sets or their
cells are listed.
-/
namespace Simtb.Scoring
variable {scoring : Scoring} {cells : Nat} {family other : List (List Nat)} {held more : Nat → Bool}

theorem score_mono (le : ∀ c, held c → more c) :
    scoring.score cells family held ≤ scoring.score cells family more := by
  have complete (set : List Nat) : set.all held → set.all more := by grind
  cases scoring <;> simp only [score]
  · exact List.countP_mono_left fun set _ => complete set
  · refine Nat.add_le_add_left (List.countP_mono_left fun size _ => ?_) 1
    simp only [List.any_eq_true, List.mem_filter]
    exact .imp fun set => .imp_left (.imp_right (complete set))
  · induction family with
    | nil => simp
    | cons set _ ih =>
      have := List.countP_mono_left (l := set) fun c _ => le c
      simp only [List.map_cons, List.foldr_cons]
      omega

theorem score_perm (perm : family.Perm other) :
    scoring.score cells family held = scoring.score cells other held := by
  cases scoring <;> simp only [score]
  · exact perm.countP_eq _
  · simp only [(perm.filter _).any_eq]
  · exact (perm.map _).foldr_eq' (by omega) 0

/-- Rewriting each set by `f` keeps the score if it keeps the set's length and its held cells. -/
theorem score_map {f : List Nat → List Nat} (length : ∀ set, (f set).length = set.length)
    (count : ∀ set, (f set).countP held = set.countP more) :
    scoring.score cells (family.map f) held = scoring.score cells family more := by
  have complete (set) : (f set).all held = set.all more := by
    rw [Bool.eq_iff_iff, List.all_eq_true, List.all_eq_true, ← List.countP_eq_length,
      ← List.countP_eq_length, length, count]
  cases scoring <;> simp only [score, List.countP_map, List.any_filter, List.any_map, List.map_map,
    Function.comp_def, complete, length, count]

/-- The same family, in a fixed order. -/
def sorted (family : List (List Nat)) : List (List Nat) := (family.map (·.mergeSort)).mergeSort

theorem score_sorted : scoring.score cells (sorted family) held = scoring.score cells family held :=
  (score_perm (List.mergeSort_perm ..)).trans
    (score_map (by simp) fun _ => (List.mergeSort_perm ..).countP_eq _)

/-- Whether `rename` sends the family to itself, with each set as many times as before. -/
def isKeptBy (family : List (List Nat)) (rename : Nat → Nat) : Bool :=
  sorted (family.map (·.map rename)) = sorted family

theorem score_rename {rename} (kept : isKeptBy family rename) :
    scoring.score cells family (held ∘ rename) = scoring.score cells family held := by
  rw [← score_sorted (held := held), ← of_decide_eq_true kept, score_sorted]
  exact (score_map (by simp) (by simp)).symm

end Simtb.Scoring
