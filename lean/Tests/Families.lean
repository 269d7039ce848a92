import Theorems
/-!
# The definitions mean what they say

Counts that are known from elsewhere, and true texts that must not prove false statements.
-/
open Simtb

def setsOf (arena : Arena) : Nat := (arena.target.toSets arena.cells).length

#guard setsOf (cliques 6 3) = 20
#guard setsOf (inARow [3, 3] 3) = 8
#guard setsOf (inARow [4, 4, 4] 4) = 76
#guard setsOf (progressions 9 3) = 16
#guard setsOf (hex 3 3) = 11
#guard setsOf (dominatingSets (.cycle 4)) = 6

-- The paper's bound is sharp: two sets of two cells weigh 1/2, and Maker wins.
#guard totalWeight [[0, 1], [0, 2]] = 1 / 2
#guard (makerBreaker (listed 3 [[0, 1], [0, 2]])).minimax = some .first

def simProof := include_str "../Theorems/proofs/sim6.proof"

#guard accepts (.wins .second) (sim 6) simProof
#guard !accepts (.wins .first) (sim 6) simProof
#guard !accepts (.wins .second) (sim 7) simProof
#guard !accepts (.wins .second) (achieve (cliques 6 3)) simProof
#guard !accepts (.winsWithin .second 14) (sim 6) simProof

#guard mrhDecisions.length = 294
#guard (orders 6).eraseDups.length = 720
#guard !Decisions.win (sim 6) .second (underAllNames 6 mrhDecisions.dropLast)
