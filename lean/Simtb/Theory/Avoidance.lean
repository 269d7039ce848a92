import Simtb.Theory.Race
/-!
# Avoidance games: completing a set loses

Here a player's goal is a **trap**: it is met by any cells that the player cannot take together,
because one of them has gone or because they complete a set. Nobody may pass.
-/
namespace Simtb
open Goal

/-- The trap, once this cell has gone. -/
def Goal.without (A : Goal) (cell : Nat) : Goal :=
  ⟨fun s => cell ∈ s ∨ A.Met s, fun met within => met.imp (within cell) (A.mono · within)⟩

@[simp] theorem Goal.met_without {A : Goal} {cell s} :
    (A.without cell).Met s ↔ cell ∈ s ∨ A.Met s := Iff.rfl

/-- We keep out of our trap `A` until the opponent has no safe move or, unless we attack, until the
turns run out. -/
def Avoids (attacks : Bool) : List Turn → (ours theirs : Goal) → Prop
  | [], _, _ => attacks = false
  | .ours :: later, A, B =>
    ∃ c, ¬ A.Met (one c) ∧ Avoids attacks later ((A.take (one c)).without c) (B.without c)
  | .theirs :: later, A, B =>
    ∀ c, ¬ B.Met (one c) → Avoids attacks later (A.without c) ((B.take (one c)).without c)

/-- Whether we come out on top, if we have `sure` safe moves and the opponent has `most`. -/
def outlasts (attacks : Bool) : List Turn → (sure most : Nat) → Bool
  | [], _, _ => !attacks
  | .ours :: later, sure, most => sure != 0 && outlasts attacks later (sure - 1) most
  | .theirs :: later, sure, most => most == 0 || outlasts attacks later sure (most - 1)

/-- A count of safe moves. We can take all of `kept`, and take first `counted`, then `contested`,
and then the others, which are not safe for the opponent.

For example, with three cells that are safe for us alone and four that are safe for both, we are
sure of five moves, since the opponent gets at most two of the four. -/
structure Count (A B : Goal) (kept contested counted : Cells) (others : Nat) : Prop where
  allowed : ¬ A.Met kept
  nested : counted ⊆ contested ∧ contested ⊆ kept
  private_ : ∀ c, c ∈ kept → c ∉ contested → B.Met (one c)
  /-- The opponent can take at most `others` cells besides those that are `counted`. -/
  bound : ∀ s, ¬ B.Met s → size (s \ counted) ≤ others

namespace Count
variable {A B : Goal} {kept contested counted : Cells} {others c : Nat}

theorem afterOurs (count : Count A B kept contested counted others) (member : c ∈ kept) :
    Count ((A.take (one c)).without c) (B.without c) (kept \ one c) (contested \ one c)
      (counted \ one c) others where
  allowed met := met.elim (by simp) fun met => count.allowed (A.mono met (by grind))
  nested := by have := count.nested; grind
  private_ d _ _ := .inr (count.private_ d (by grind) (by grind))
  bound s safe := by
    simp only [met_without, not_or] at safe
    exact Nat.le_trans (Cells.size_le (by grind)) (count.bound s safe.2)

theorem afterTheirs (count : Count A B kept contested counted others) :
    Count (A.without c) ((B.take (one c)).without c) (kept \ one c) (contested \ one c)
      (counted \ one c) (others - if c ∈ counted then 0 else 1) where
  allowed met := met.elim (by simp) fun met => count.allowed (A.mono met (by grind))
  nested := by have := count.nested; grind
  private_ d _ _ := .inr (le_take _ (count.private_ d (by grind) (by grind)))
  bound s safe := by
    simp only [met_without, not_or] at safe
    have bound := count.bound _ safe.2
    rw [Cells.size_erase _ c, show ((s ∪ one c) \ counted) \ one c = s \ (counted \ one c) by grind]
      at bound
    by_cases member : c ∈ counted <;> simp [member] at bound ⊢ <;> omega

/-- Our move: a cell of the first of the three sets that has any. -/
theorem exists_move (count : Count A B kept contested counted others) (some : 0 < size kept) :
    ∃ c, c ∈ kept ∧ (0 < size contested → c ∈ contested) ∧ (0 < size counted → c ∈ counted) := by
  obtain ⟨inner, outer⟩ := count.nested
  by_cases anyCounted : 0 < size counted
  · obtain ⟨c, member⟩ := Cells.exists_mem_of_size anyCounted
    exact ⟨c, outer c (inner c member), fun _ => inner c member, fun _ => member⟩
  by_cases anyContested : 0 < size contested
  · obtain ⟨c, member⟩ := Cells.exists_mem_of_size anyContested
    exact ⟨c, outer c member, fun _ => member, (absurd · anyCounted)⟩
  obtain ⟨c, member⟩ := Cells.exists_mem_of_size some
  exact ⟨c, member, (absurd · anyContested), (absurd · anyCounted)⟩

end Count

namespace Avoids
variable {attacks : Bool} {turns : List Turn} {A B A' B' : Goal}

/-- A smaller trap for us and a larger one for them can only help. -/
theorem mono (avoids : Avoids attacks turns A B) (ours : A' ≤ A) (theirs : B ≤ B') :
    Avoids attacks turns A' B' := by
  induction turns generalizing A B A' B' with
  | nil => exact avoids
  | cons turn later ih =>
    cases turn
    · obtain ⟨c, safe, next⟩ := avoids
      exact ⟨c, mt (ours _) safe, ih next (fun _ => .imp_right (ours _))
        fun _ => .imp_right (theirs _)⟩
    · exact fun c safe => ih (avoids c (mt (theirs _) safe)) (fun _ => .imp_right (ours _))
        fun _ => .imp_right (theirs _)

theorem through (avoids : Avoids attacks turns A B) (σ : Renaming) :
    Avoids attacks turns (A.through σ) (B.through σ) := by
  induction turns generalizing A B with
  | nil => exact avoids
  | cons turn later ih =>
    cases turn
    · obtain ⟨c, safe, next⟩ := avoids
      exact ⟨σ.undo c, by simpa using safe, (ih next).mono (fun s => by simp) fun s => by simp⟩
    · exact fun c safe =>
        (ih (avoids (σ.apply c) (by simpa using safe))).mono (fun s => by simp) fun s => by simp

/-- The reason `count`. Whoever is to move gets the larger half of the cells that both want, so
`ahead` is 1 if that is us. Where the turns do not alternate, no cell may be contested. -/
theorem of_count {kept contested counted others sure most ahead}
    (count : Count A B kept contested counted others)
    (rhythm : size contested = 0 ∨ alternates turns ∧ (ahead = 1 → turns.head? ≠ some .theirs))
    (isBit : ahead ≤ 1)
    (enough : sure + size contested ≤ size kept + (size contested + ahead) / 2)
    (atMost : others + (size counted + 1 - ahead) / 2 ≤ most)
    (lasts : outlasts attacks turns sure most) : Avoids attacks turns A B := by
  induction turns generalizing A B kept contested counted others sure most ahead with
  | nil => simpa [outlasts, Avoids] using lasts
  | cons turn later ih =>
    rw [alternates_cons] at rhythm
    obtain ⟨inner, outer⟩ := count.nested
    have := Cells.size_le inner
    have := Cells.size_le outer
    cases turn <;> simp [outlasts] at lasts
    · obtain ⟨c, member, isContested, isCounted⟩ := count.exists_move (by omega)
      have k := Cells.size_erase kept c
      have t := Cells.size_erase contested c
      have d := Cells.size_erase counted c
      refine ⟨c, fun met => count.allowed (A.mono met (by grind)), ?_⟩
      refine ih (ahead := 0) (count.afterOurs member) ?_ (by omega) ?_ ?_ lasts.2
      all_goals clear ih count inner outer; grind only
    · intro c safe
      have k := Cells.size_erase kept c
      have t := Cells.size_erase contested c
      have d := Cells.size_erase counted c
      have isContested : c ∈ kept → c ∈ contested :=
        fun member => Classical.byContradiction fun no => safe (count.private_ c member no)
      have usesOne : c ∉ counted → 1 ≤ others := fun _ =>
        Nat.le_trans (Cells.size_pos (c := c) (by simpa)) (count.bound _ safe)
      have := inner c
      have := outer c
      refine ih (ahead := 1) (sure := sure) (most := most - 1) count.afterTheirs ?_
        (by omega) ?_ ?_ ?_
      all_goals clear ih count inner outer; grind only [= List.head?_cons]

end Avoids
end Simtb
