import Simtb.Theory.Avoidance
import Simtb.Theory.Potential
/-!
# Lu's criterion: the potential as a defence where completing a set loses

We take the cell with the smallest share, which adds that share to the potential. The opponent's
cell then takes at least as much away. So the potential never grows from one of our turns to the
next, and a complete set would weigh 1. A last move of ours gets no answer, and may double it.
-/
namespace Simtb
open Goal
variable {scale limit : Nat} {rests : List Cells} {board : Cells} {A B : Goal} {c : Nat}

theorem exists_smallest_share (w rests) (nonempty : 0 < size board) :
    ∃ best, best ∈ board ∧ ∀ cell, cell ∈ board → share w best rests ≤ share w cell rests := by
  obtain ⟨start, member⟩ := Cells.exists_mem_of_size nonempty
  induction known : share w start rests using Nat.strongRecOn generalizing start with
  | _ _ ih =>
    by_cases better : ∃ cell, cell ∈ board ∧ share w cell rests < share w start rests
    · obtain ⟨cell, member, less⟩ := better
      exact ih _ (known ▸ less) cell member rfl
    · exact ⟨start, member, fun cell member => Nat.le_of_not_lt fun less =>
        better ⟨cell, member, less⟩⟩

theorem share_take {cell} (differs : cell ≠ c) :
    share (weight scale) cell rests ≤ share (weight scale) cell (Rests.take (one c) rests) := by
  induction rests with
  | nil => exact Nat.le_refl _
  | cons rest others ih =>
    have shorter := Cells.size_erase rest c
    have := Nat.pow_le_pow_right (n := 2) (by decide)
      (show scale - size rest ≤ scale - size (rest \ one c) by omega)
    by_cases member : cell ∈ rest <;>
      simp [Rests.take, share, weight_eq, member, differs] <;> omega

/-- The `rests` hold all that we must avoid on the `board`, and the opponent cannot leave it. -/
structure Weighed (A B : Goal) (board : Cells) (rests : List Cells) : Prop where
  ours : ∀ s, s ⊆ board → A.Met s → (ofRests rests).Met s
  theirs : ∀ c, c ∉ board → B.Met (one c)

theorem Weighed.afterOurs (weighed : Weighed A B board rests) (member : c ∈ board) :
    Weighed ((A.take (one c)).without c) (B.without c) (board \ one c)
      (Rests.take (one c) rests) where
  ours s within met := by
    rw [Rests.ofRests_take]
    exact weighed.ours _ (by grind) (met.resolve_left (by grind))
  theirs d _ := by
    by_cases d = c
    · exact .inl (by grind)
    · exact .inr (weighed.theirs d (by grind))

theorem Weighed.afterTheirs (weighed : Weighed A B board rests) :
    Weighed (A.without c) ((B.take (one c)).without c) (board \ one c)
      (Rests.block (one c) rests) where
  ours s within met := by
    rw [Rests.ofRests_block, met_block, show s \ one c = s by grind]
    exact weighed.ours _ (by grind) (met.resolve_left (by grind))
  theirs d _ := by
    by_cases d = c
    · exact .inl (by grind)
    · exact .inr (le_take _ (weighed.theirs d (by grind)))

/-- The potential is below the `limit` by our next turn, whatever the opponent takes first. -/
def Light (scale limit : Nat) (B : Goal) (rests : List Cells) (turns : List Turn) : Prop :=
  if turns.head? = some .theirs then
    ∀ c, ¬ B.Met (one c) → potential (weight scale) (Rests.block (one c) rests) < limit
  else potential (weight scale) rests < limit

theorem Light.of_potential {turns} (below : potential (weight scale) rests < limit) :
    Light scale limit B rests turns := by
  unfold Light
  split
  · intro c _
    have := @potential_block (weight scale) rests c
    omega
  · exact below

/-- A round that starts with the smallest share does not raise the potential. -/
theorem potential_round {best} (differs : c ≠ best)
    (smallest : share (weight scale) best rests ≤ share (weight scale) c rests) :
    potential (weight scale) (Rests.block (one c) (Rests.take (one best) rests)) ≤
      potential (weight scale) rests := by
  have := @potential_take scale rests best
  have := @potential_block (weight scale) (Rests.take (one best) rests) c
  have := @share_take scale rests best c differs
  omega

/-- **We last to the end if the potential is below 1, or below 1/2 where the last turn is ours.** -/
theorem Avoids.of_light {turns} (weighed : Weighed A B board rests)
    (room : turns.length ≤ size board) (singly : stepsSingly .ours turns)
    (atMostOne : limit ≤ 2 ^ scale)
    (atMostHalf : turns.getLast? = some .ours → limit + limit ≤ 2 ^ scale)
    (light : Light scale limit B rests turns) : Avoids false turns A B := by
  induction turns generalizing A B board rests with
  | nil => rfl
  | cons turn later ih =>
    rw [stepsSingly_cons] at singly
    rw [List.length_cons] at room
    have roomAfter (c) : later.length ≤ size (board \ one c) := by
      have := Cells.size_erase board c
      split at this <;> omega
    have halfAfter (last : later.getLast? = some .ours) : limit + limit ≤ 2 ^ scale :=
      atMostHalf (by simp [List.getLast?_cons, last])
    cases turn <;> simp [Light] at light
    · obtain ⟨best, member, smallest⟩ :=
        exists_smallest_share (board := board) (weight scale) rests (by omega)
      have after := weighed.afterOurs member
      have answered (c) (free : c ∈ board \ one best) := Nat.lt_of_le_of_lt
        (potential_round (c := c) (best := best) (by grind) (smallest c (by grind))) light
      have safe (unmet : ¬ (ofRests (Rests.take (one best) rests)).Met ∅) : ¬ A.Met (one best) :=
        fun met => unmet (after.ours ∅ (by grind) (.inr (by simpa using met)))
      rcases later with _ | ⟨_ | _, later⟩
      · have := atMostHalf rfl
        have := @potential_take scale rests best
        have := @share_le (weight scale) rests best
        exact ⟨best, safe (unmet_of_potential (scale := scale) (by omega)), rfl⟩
      · simp at singly
      · obtain ⟨c, free⟩ :=
          Cells.exists_mem_of_size (Nat.lt_of_lt_of_le (by simp) (roomAfter best))
        have unmet := unmet_of_potential (Nat.lt_of_lt_of_le (answered c free) atMostOne)
        refine ⟨best, safe (by simpa [Rests.ofRests_block] using unmet), ?_⟩
        refine ih after (roomAfter best) singly.2 halfAfter ?_
        rw [Light, if_pos List.head?_cons]
        exact fun c allowed => answered c (Classical.byContradiction (allowed <| after.theirs c ·))
    · exact fun c allowed => ih weighed.afterTheirs (roomAfter c) singly.2 halfAfter
        (.of_potential (light c allowed))

end Simtb
