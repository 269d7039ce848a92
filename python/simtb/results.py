"""What the package returns. The fields are those of the command line's JSON, which docs/reference/commands.md defines.

A winner is "first", "second" or "draw", and `plies` is None where the distance is not known. A game of length
has neither, and has a `length` in their place. A list of any of the named tuples goes straight into `pandas.DataFrame`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from . import _native
from ._work import checked
from .game import Cell, Drawn, Position

_R = TypeVar("_R")


def filled(kind: type[_R], reply: dict[str, Any], **converted: Any) -> _R:
    """A result with the reply's fields. Any that the reply lacks is None."""
    return kind(**{name: reply.get(name) for name in kind.__annotations__} | converted)


class Value(NamedTuple):
    """Who wins, and how many more cells are taken when the winner hurries and the loser delays."""

    winner: str
    plies: int | None


class Move(NamedTuple):
    """A move, whose plies count from the position before it."""

    cell: Cell
    winner: str | None
    plies: int | None
    best: bool
    length: int | None

    @property
    def move(self) -> Cell:
        """The cell, under its name in JSON."""
        return self.cell


@dataclass(frozen=True)
class Probe(Drawn):
    """A position's value, with every move, the best first."""

    position: Position
    to_move: str | None
    finished: bool
    winner: str | None
    plies: int | None
    moves: list[Move]
    line: list[Cell] | None
    scores: list[int] | None
    source: str
    length: int | None
    _picture: Callable[[bool], str] = field(repr=False, compare=False)

    def _draw(self, is_tikz: bool) -> str:
        return self._picture(is_tikz)


class Solved(NamedTuple):
    """A game's value. `classes` and `positions` are None where the prover found it, and `winner` if that ran out of time."""

    game: str
    winner: str | None
    plies: int | None
    classes: int | None
    positions: int | None
    cells: int
    sets: int | None
    source: str
    role: str | None
    winner_moves: int | None
    #: With `both_starts`: the fields `game`, `winner`, `role`, `plies` and `winner_moves`, and the class of the board.
    other_start: dict[str, Any] | None
    outcome_class: str | None
    #: With `need=max`, the largest need with which Maker, or the first player, wins.
    score: int | None
    #: With one colour, where completing a set loses.
    nimber: int | None
    length: int | None


class Layer(NamedTuple):
    """The live positions of one ply. The wins and draws count classes."""

    ply: int
    classes: int
    positions: int
    first_wins: int
    second_wins: int
    draws: int
    first_win_positions: int | None
    second_win_positions: int | None


class Info(NamedTuple):
    """What a table holds."""

    game: str
    winner: str | None
    plies: int | None
    classes: int
    positions: int
    symmetries: int
    full_group: bool
    cells: int
    sets: int
    metric: str
    from_ply: int
    path: str | None
    bytes: int
    digest: str


class Class(NamedTuple):
    """One class of positions, which stands for `orbit` labelled ones."""

    index: int  # type: ignore[assignment]
    position: Position
    ply: int
    orbit: int
    winner: str
    plies: int | None


class Estimate(NamedTuple):
    """What a build would take."""

    game: str
    estimated_classes: float
    estimated_bytes: float
    estimated_memory_bytes: float
    estimated_least_memory_bytes: float
    estimated_disk_bytes: float
    estimated_cpu_seconds: float


class Verification(NamedTuple):
    """The check of a table."""

    ok: bool
    faults: list[str]
    checked: int


class Finding(NamedTuple):
    """What the prover found. `status` is "proved", "not-within" or "stopped", which may already have a winner."""

    game: str
    position: str
    status: str
    winner: str | None
    plies: int | None
    move: Cell | None
    nodes: int
    excluded: list[str] | None
    no_win_within: int | None
    black_wins: bool | None
    to_move: str | None
    handicap: bool
    role: str | None
    winner_moves: int | None
    score: int | None
    nimber: int | None
    length: int | None


class ProofCheck(NamedTuple):
    """The check of a proof or a certificate."""

    ok: bool
    faults: list[str]
    game: str | None
    winner: str | None
    position: str | None
    name_checked: bool
    shows: str
    to_move: str | None
    handicap: bool
    zero_based: bool
    #: Each is there only if the file proves it.
    score: int | None
    nimber: int | None
    length: int | None


class Bound(NamedTuple):
    """What the Erdős–Selfridge criterion proves. The numbers are exact, and so are text."""

    game: str
    sets: str
    potential: str
    blocker_holds_moving_first: bool | None
    blocker_holds_moving_second: bool | None
    conclusion: str


@dataclass(frozen=True)
class Pairing(Drawn):
    """Disjoint pairs of cells, one of which lies in each of Maker's unblocked sets."""

    position: Position
    exists: bool
    pairs: list[tuple[Cell, Cell]]

    def _draw(self, is_tikz: bool) -> str:
        game = self.position.game
        paired = game._numbered(cell for pair in self.pairs for cell in pair)
        return game._native.draw(self.position._native, [], paired, is_tikz)


@dataclass(frozen=True, repr=False)
class Explanation(Drawn):
    """A small strategy. It prints as a tree in words, and `tree` is as docs/reference/proofs.md defines it."""

    position: Position
    winner: str
    side: str
    decisions: int
    whole: bool
    tree: dict[str, Any]
    _guide: _native.Guide = field(compare=False)

    @checked
    def text(self, decisions: int = 200) -> str:
        """The tree in words, cut off where it would have more decisions than this."""
        return self._guide.text(decisions)

    def _draw(self, is_tikz: bool) -> str:
        return self._guide.draw(40, 4, is_tikz)

    def __repr__(self) -> str:
        return self.text()


class Counterexample(list[Cell], Drawn):
    """The moves of a shortest game in which a strategy falls short."""

    def __init__(self, start: Position, moves: Iterable[Cell]) -> None:
        super().__init__(moves)
        self.start = start

    def _draw(self, is_tikz: bool) -> str:
        game = self.start.game
        return game._native.draw(self.start.play(*self)._native, game._numbered(self), [], is_tikz)


class Blunder(NamedTuple):
    """The move that throws the result away, and those that would have held it."""

    ply: int
    position: Position
    move: Cell
    rule: str | None
    holding: list[Cell]


class Report(NamedTuple):
    """What a strategy guarantees: "win", "draw" or "loss"."""

    strategy: str
    side: str
    guarantees: str
    best_possible: str
    decisions: int
    blunders: int
    counterexample: Counterexample | None
    first_blunder: Blunder | None
    blunder_positions: list[Position]
    by_class: bool
    settled: list[dict[str, Any]]
    tied: int
    games_min: int | None
    games_max: int | None
    source: str


class JudgedMove(NamedTuple):
    """A move's value, and how it fared under each rule."""

    move: Cell
    winner: str | None
    plies: int | None
    best: bool
    scores: list[float | None]
    chosen: bool
    eliminated_by: str | None
    length: int | None


class Comparison(NamedTuple):
    """A strategy's reasons at one position."""

    strategy: str
    position: Position
    to_move: str
    winner: str | None
    plies: int | None
    rules: list[str]
    chosen: list[Cell]
    best: list[Cell]
    moves: list[JudgedMove]
    source: str
    length: int | None


class Agreement(NamedTuple):
    """How often a strategy agrees with a table. `layers` has the same counts for each ply."""

    strategy: str
    side: str
    winnable: int
    keeps_win: int
    optimal: int | None
    drawable: int
    keeps_draw: int
    layers: list[dict[str, int]]


class Found(NamedTuple):
    """A strategy that guarantees the best possible result. `rules` is the whole of it, as `check` takes it."""

    rules: str
    decisions: int
    #: Each position with its move, if the search could add any.
    exceptions: list[tuple[Position, Cell]] | None


class Near(NamedTuple):
    """A rule list, and how far it falls short."""

    rules: str
    blunders: int
    decisions: int


class SearchReport(NamedTuple):
    """The strategies that work, which are all of the shortest if `exhaustive`, and the lists that come `nearest`."""

    side: str
    best_possible: str
    features: list[str]
    strategies: list[Found]
    proved_none_up_to: int | None
    exhaustive: bool
    nearest: list[Near]


class ReviewedMove(NamedTuple):
    """A move that was played. A mistake makes the mover's result worse."""

    ply: int
    player: str
    move: Cell
    winner: str | None
    plies: int | None
    mistake: bool
    best: list[Cell]
    length: int | None


class Review(NamedTuple):
    """Each move of a game, and the value of the position that they lead to."""

    moves: list[ReviewedMove]
    position: Position
    finished: bool
    winner: str | None
    plies: int | None
    source: str
    length: int | None
