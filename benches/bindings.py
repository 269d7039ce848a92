"""Prints the figures of docs/results/performance.md. Its argument is the rate of `Table::value` on Sim in look-ups a second,
as `cargo bench --bench compare -- --only commands --quick` measures it.
"""

import subprocess
import sys
from collections.abc import Callable
from itertools import permutations
from pathlib import Path
from statistics import median
from timeit import timeit

import networkx as nx
import numpy as np

import simtb

COUNT = 2_000_000


def seconds(work: Callable[[], object]) -> float:
    return median(timeit(work, number=1) for _ in range(3))


table, random = simtb.solve("sim"), np.random.default_rng(1)
edges = table.game.cells
images = np.array(
    [
        [edges.index(tuple(sorted((order[u - 1], order[v - 1])))) for u, v in edges]
        for order in permutations(range(1, 7))
    ],
    np.uint64,
)
classes, shuffles = random.choice(next(table.arrays()), COUNT), random.integers(len(images), size=COUNT)
first, second = (
    sum((classes[side] >> np.uint64(bit) & np.uint64(1)) << images[shuffles, bit] for bit in range(len(edges)))
    for side in ("first", "second")
)
rate = COUNT / seconds(lambda: table.values(first, second))
print(f"table.values: {rate:,.0f} a second" + "".join(f", {rate / float(rust):.2f} of Rust" for rust in sys.argv[1:]))

print(f"table.move_values: {COUNT / seconds(lambda: table.move_values(first, second)):,.0f} positions a second")

positions = [row.position for row in table.classes()] * 100
for form, inputs in (("positions", positions), ("text", [str(position) for position in positions])):
    print(f"table.value of {form}: {len(inputs) / seconds(lambda: list(map(table.value, inputs))):,.0f} a second")  # noqa: B023

graphs = [graph for graph in nx.graph_atlas_g() if len(graph) == 7 and nx.is_connected(graph)]
names = [f"achieve:g6={nx.to_graph6_bytes(graph, header=False).decode().strip()}:P4" for graph in graphs]
program = Path(sys.executable).with_name("simtb")
by_command = seconds(lambda: subprocess.run([str(program), "solve", *names], check=True, capture_output=True))
in_python = seconds(lambda: simtb.solve_all(simtb.Game.from_graph(graph, nx.path_graph(4)) for graph in graphs))
print(f"{len(graphs)} graphs: {in_python:.2f} s, {in_python / by_command:.2f} of the command's {by_command:.2f} s")
