"""A strategy for Sim as a program: take a safe edge, and keep as many safe edges as possible.

simtb check "exec:python3 strategy.py" --symmetric -g sim7
"""

import os
import re
import sys
from itertools import combinations

Edge = frozenset[str]

GAME = os.environ["SIMTB_GAME"]
SIM = re.fullmatch("sim([0-9]*)", GAME) or sys.exit(f"this strategy plays Sim, and not {GAME}")
VERTICES = [str(vertex + 1) for vertex in range(int(SIM[1] or 6))]
EDGES = {frozenset(pair) for pair in combinations(VERTICES, 2)}


def safe_edges(own: set[Edge], free: set[Edge]) -> set[Edge]:
    return {edge for edge in free if not any(all(frozenset((end, v)) in own for end in edge) for v in VERTICES)}


for line in sys.stdin:
    first, second = ({frozenset(edge.split("-")) for edge in half.split()} for half in line.split("/"))
    own = first if len(first) == len(second) else second
    free = EDGES - first - second
    left = {edge: len(safe_edges(own | {edge}, free - {edge})) for edge in safe_edges(own, free) or free}
    print(*("-".join(sorted(edge)) for edge in left if left[edge] == max(left.values())), flush=True)
