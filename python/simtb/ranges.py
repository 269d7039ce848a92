"""Many games at once."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from . import _native
from ._work import BUILD, checked, run
from .errors import InputError
from .game import Game, as_game
from .results import Solved, filled
from .table import planned


@checked
def solve_all(
    games: str | Game | Iterable[str | Game | Any],
    target: Any = None,
    rules: str = "maker-breaker",
    *,
    bias: Sequence[int] = (1, 1),
    both_starts: bool = False,
    until: str | int | None = None,
    method: str | None = None,
    outcomes: bool = False,
    time: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> list[Solved]:
    """The value of each game, as the command `solve` finds it. Any number in a name may be a range such as 3..7.

    A NetworkX graph is played with `target`, `rules` and `bias`, as in `Game.from_graph`, and by the prover.
    `until` ends each range at its first game with that winner or length. `method` is "table" or "prover". `time` limits
    each game; by default only a search that no table could follow has a limit, of a minute.
    """
    if until not in (None, "first", "second", "draw") and not isinstance(until, int):
        raise InputError("`until` is 'first', 'second', 'draw' or a length")

    def members(given: Any) -> Iterator[tuple[Game, str | None]]:
        if isinstance(given, (str, Game)):
            names: list[Game] | list[str] = [given] if isinstance(given, Game) else _native.expand_range(given)
            yield from ((as_game(name), method) for name in names)
        else:
            yield Game.from_graph(given, target, rules, bias=bias), method or "prover"

    def solved(game: Game, route: str | None) -> Solved:
        build = planned(game, outcomes, threads, memory)
        reply = json.loads(run(lambda job: build.solve(job, route, time, both_starts), game.name, BUILD))
        return filled(Solved, reply, outcome_class=reply.get("class"))

    rows = []
    for given in [games] if isinstance(games, (str, Game)) or hasattr(games, "edges") else games:
        for game, route in members(given):
            rows.append(solved(game, route))
            if until is not None and until in (rows[-1].winner, rows[-1].length):
                break
    return rows
