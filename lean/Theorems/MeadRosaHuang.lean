import Simtb
/-!
# The strategy of 1974 wins

E. Mead, A. Rosa and C. Huang, "The Game of Sim: A Winning Strategy for the Second Player", 1974.
`simtb check mrh --certificate FILE` lists the replies that their rules leave tied, in one position
of each class that can arise. Lean shows that those replies win. That they are what the paper's
rules give rests on simtb, and on its reading of the paper.
-/
namespace Simtb

/-- The positions and replies that the certificate lists. -/
def mrhDecisions : List Decision := readDecisions (include_str "proofs/mrh.json")

/-- The certificate's replies, however the six vertices are named. -/
def mrh : Strategy := .ofDecisions (underAllNames 6 mrhDecisions)

/-- **Every game of Sim in which the second player follows the strategy is won**, whichever way
its ties are broken. -/
theorem mrh_wins : (sim 6).WonBy .second mrh (sim 6).turns (sim 6).startBoard :=
  Decisions.win_sound (by native_decide)

end Simtb
