import Simtb.Check.Calculus
import Simtb.Theory.Links
/-!
# Checking lemmas about a graph

On a large board the chains are too many to list. So a lemma of a connection game says that Maker
can, or cannot, join two vertices, and two games are compared by which vertices are linked in each.
-/
namespace Simtb

/-- Maker has `held` and wants to link `x` to `y`, `zone` is free, and Breaker has the rest. -/
structure Join where
  makerWins : Bool
  held : Cells
  zone : Cells
  x : Nat
  y : Nat

namespace Join

/-- Why a lemma holds. Earlier lemmas are named by their lines. -/
inductive Rule
  /-- `done` for Maker, and `block` for Breaker. -/
  | decided
  | cases (cases : List (Cells × Nat))
  | pair (a b line : Nat)
  | like (line : Nat)
  | series (first second : Nat)

variable (network : Network)

/-- What Maker needs. -/
def goal (game : Join) : Goal :=
  ⟨fun s => network.Linked (game.held ∪ (s ∩ game.zone)) game.x game.y,
    fun met _ => met.mono (by grind)⟩

/-- After the winner has taken `won`, and the loser `lost`. -/
def after (game : Join) (won lost : Cells) : Join :=
  { game with
    held := game.held ∪ if game.makerWins then won else lost
    zone := game.zone \ (won ∪ lost) }

/-- Maker needs no more cells. -/
def isMade (game : Join) : Bool := game.y ∈ network.reach game.held game.x

/-- Not even all the free cells would do. -/
def isBroken (game : Join) : Bool := game.y ∉ network.reach (game.held ∪ game.zone) game.x

/-- Whether it is about these two vertices, in either order. -/
def isBetween (game : Join) (a b : Nat) : Bool :=
  game.x = a && game.y = b || game.x = b && game.y = a

/-- Whether each link between two of the vertices that matter in `worse` is one in `better`. -/
def keepsLinks (worse better : Join) : Bool :=
  let marked := worse.zone ∪ one worse.x ∪ one worse.y
  marked.toList.all fun a => network.reach worse.held a ∩ marked ⊆ network.reach better.held a

/-- Whether Maker likes `better` at least as much as `worse`. The cheapest test comes first. -/
def isNoWorse (worse better : Join) : Bool :=
  better.isBetween worse.x worse.y && worse.zone ⊆ better.zone ∪ better.held &&
      (worse.held ⊆ better.held || keepsLinks network worse better) ||
    better.isMade network || worse.isBroken network

variable {network} {game worse better : Join} {s : Cells}

theorem met_of_isMade (made : game.isMade network) : (game.goal network).Met s :=
  (Network.mem_reach.1 (of_decide_eq_true made)).mono (by grind)

theorem hopeless_of_isBroken (broken : game.isBroken network) : (game.goal network).Hopeless :=
  fun _ met => of_decide_eq_true broken (Network.mem_reach.2 (Network.Linked.mono met (by grind)))

theorem met_between {a b} (between : game.isBetween a b) :
    (game.goal network).Met s ↔ network.Linked (game.held ∪ (s ∩ game.zone)) a b := by
  simp only [isBetween, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at between
  obtain ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ := between
  · rfl
  · exact ⟨.symm, .symm⟩

theorem isNoWorse_sound (checked : isNoWorse network worse better) :
    worse.goal network ≤ better.goal network := by
  intro s (met : network.Linked ..)
  simp only [isNoWorse, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at checked
  obtain (⟨⟨between, free⟩, stillHeld | kept⟩ | made) | broken := checked
  · exact (met_between between).2 (met.mono (by grind))
  · refine (met_between between).2 <| met.of_links
      (marked := worse.zone ∪ one worse.x ∪ one worse.y) (by simp) (by grind) (by grind) ?_
    intro a b markedA markedB linked
    have kept := of_decide_eq_true (List.all_eq_true.1 kept a (Cells.mem_toList.2 markedA)) b
      (Cells.mem_inter.2 ⟨Network.mem_reach.2 linked, markedB⟩)
    exact (Network.mem_reach.1 kept).mono (by simp +contextual [Cells.subset_iff])
  · exact met_of_isMade made
  · exact absurd met (hopeless_of_isBroken broken s)

/-- Lemmas about this graph. -/
def calculus (network : Network) : Calculus Join where
  makerWins := (·.makerWins)
  zone := (·.zone)
  goal := goal network
  after := after
  settles known game :=
    known.makerWins = game.makerWins &&
      if game.makerWins then isNoWorse network known game else isNoWorse network game known
  inside _ _ met := Network.Linked.mono met (by grind)
  makerWins_after _ _ _ := rfl
  goal_after {game won lost} free apart := by
    ext s
    cases makerWins : game.makerWins <;> simp only [after, goal, Goal.won, Goal.lost, makerWins]
    all_goals constructor <;> exact fun met => Network.Linked.mono met (by simp; grind)
  settles_sound {known game} checked := by
    obtain ⟨winner, checked⟩ := Bool.and_eq_true_iff.1 checked
    refine ⟨of_decide_eq_true winner, ?_⟩
    cases makerWins : game.makerWins <;> simp only [makerWins] at checked <;>
      exact isNoWorse_sound checked

/-- The rule `series`: `first` links `x` to a held vertex, and `second` links that to `y`. -/
def isSeries (game first second : Join) : Bool :=
  let middle := if first.x = game.x then first.y else first.x
  game.makerWins && first.makerWins && second.makerWins &&
    first.isBetween game.x middle && second.isBetween middle game.y && middle ∈ game.held &&
    first.held ∪ second.held ⊆ game.held && first.zone ∪ second.zone ⊆ game.zone &&
    Disjoint first.zone second.zone

theorem isSeries_sound {first second} (checked : isSeries game first second)
    (a : (calculus network).Holds first) (b : (calculus network).Holds second) :
    (calculus network).Holds game := by
  simp only [isSeries, Bool.and_eq_true, decide_eq_true_eq, and_assoc] at checked
  generalize (if first.x = game.x then first.y else first.x) = middle at checked
  obtain ⟨makers, makersA, makersB, toMiddle, fromMiddle, isHeld, held, free, apart⟩ := checked
  simp only [Calculus.Holds, calculus, makers, makersA, makersB] at a b ⊢
  refine a.both b ((calculus network).inside _) ((calculus network).inside _) apart ?_
  exact fun s metA metB => (((met_between toMiddle).1 metA).mono (by grind)).trans
    (.inr (by simp [isHeld])) (((met_between fromMiddle).1 metB).mono (by grind))

/-- Whether the lemma follows by its rule from those above it. -/
def check (network : Network) (lemmaOn : Nat → Option Join) (game : Join) : Rule → Bool
  | .decided => if game.makerWins then game.isMade network else game.isBroken network
  | .cases cases => (calculus network).byCases lemmaOn game cases
  | .pair a b line => (calculus network).byPair lemmaOn game a b line
  | .like line => (calculus network).byLike lemmaOn game line
  | .series first second => (lemmaOn first).any fun a => (lemmaOn second).any (game.isSeries a)

/-- **A lemma that passes is true, if those above it are.** -/
theorem check_sound {lemmaOn rule} (checked : check network lemmaOn game rule)
    (earlier : (calculus network).Trusts lemmaOn) : (calculus network).Holds game := by
  cases rule with
  | decided =>
    cases makerWins : game.makerWins <;>
      simp only [check, Calculus.Holds, calculus, makerWins] at checked ⊢
    · exact (hopeless_of_isBroken checked).not_makes
    · exact fun _ => .done (met_of_isMade checked)
  | cases => exact Calculus.byCases_sound checked earlier
  | pair => exact Calculus.byPair_sound checked earlier
  | like => exact Calculus.byLike_sound checked earlier
  | series =>
    simp only [check, Option.any_eq_true] at checked
    obtain ⟨_, foundA, _, foundB, checked⟩ := checked
    exact isSeries_sound checked (earlier _ _ foundA) (earlier _ _ foundB)

end Join
end Simtb
