"""Building, opening and reading tables."""

import json
from collections.abc import Callable, Iterator
from os import PathLike
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._masks import as_masks
from ._work import BUILD, OTHER, checked, run
from .errors import InputError
from .game import Cells, Game, Position, PositionLike, _game_of, as_game
from .oracle import Oracle
from .results import Class, Estimate, Info, Layer, Value, Verification, filled

_T = TypeVar("_T")
FilePath: TypeAlias = str | PathLike[str]

_WINNERS = {1: "first", -1: "second", 0: "draw"}
_VALUES = {
    (code, plies): Value(winner, None if plies < 0 else plies)
    for code, winner in _WINNERS.items()
    for plies in range(-1, 65)
}
_RECORD = np.dtype(
    [
        ("index", "u8"),
        ("first", "u8"),
        ("second", "u8"),
        ("orbit", "u8"),
        ("winner", "i1"),
        ("plies", "i1"),
        ("ply", "i1"),
    ]
)
#: So many look-ups go by between looks for Ctrl-C.
_BATCH = 4096


class Table(Oracle):
    """A solved game, from `solve`, `build` or `open`."""

    @property
    def info(self) -> Info:
        """The game's value, and the table's size and digest."""
        return filled(Info, json.loads(self._native.info()))

    @property
    def layers(self) -> list[Layer]:
        """The counts for each ply."""
        return [filled(Layer, layer) for layer in json.loads(self._native.info())["layers"]]

    @checked
    def value(self, position: PositionLike = None, *, first: Cells | None = None, second: Cells | None = None) -> Value:
        """Who wins a position, and how soon. It takes what `Game.position` does."""
        return _VALUES[self._native.value(self.game._locate(position, first, second))]

    @checked
    def values(self, first: ArrayLike, second: ArrayLike) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
        """The winners and plies of many positions, given as two arrays of masks in which bit i is `game.cells[i]`.

        A winner is 1 for the first player, -1 for the second and 0 for a draw. An unknown distance is -1.
        """
        masks = np.broadcast_arrays(as_masks(first).astype(np.uint64), as_masks(second).astype(np.uint64))
        firsts, seconds = (array.ravel() for array in masks)
        answers = np.empty((2, firsts.size), np.int8)
        for start in range(0, firsts.size, _BATCH):
            part = slice(start, start + _BATCH)
            coded = self._native.values(firsts[part].tobytes(), seconds[part].tobytes())
            answers[:, part] = np.frombuffer(coded, np.int8).reshape(2, -1)
        return answers[0].reshape(masks[0].shape), answers[1].reshape(masks[0].shape)

    @checked
    def arrays(self, size: int = 1 << 20) -> Iterator[NDArray[np.void]]:
        """Every class in index order, as structured arrays of at most `size` rows.

        The fields are `index`, the masks `first` and `second`, `orbit`, `winner`, `plies` and `ply`, coded as in `values`.
        """
        if size < 1:
            raise InputError("`size` must be at least 1")
        scan = self._native.scan(size)
        return (np.frombuffer(records, _RECORD) for records in iter(lambda: self._run(lambda _: scan.next()), None))

    def classes(self) -> Iterator[Class]:
        """Every class in index order."""
        for records in self.arrays(_BATCH):
            for index, first, second, orbit, winner, plies, ply in records.tolist():
                position = Position(self.game, self.game._native.position_of_masks(first, second))
                yield Class(
                    index,
                    position,
                    ply,
                    orbit,
                    *_VALUES[winner, plies],
                )

    @checked
    def verify(self, sample: int | None = None, seed: int = 1) -> Verification:
        """Checks every byte, and derives every value again, or those of `sample` random classes."""
        return filled(Verification, json.loads(self._run(lambda job: self._native.verify(job, sample, seed))))

    def _ask(self, work: Callable[[_native.Job], _T]) -> _T:
        return work(_native.Job())


def planned(
    game: Game,
    outcomes: bool,
    threads: int | None,
    memory: int | None,
    from_ply: int = 0,
    force: bool = False,
    work_dir: FilePath | None = None,
) -> _native.Build:
    settings: dict[str, object] = {"outcomes": outcomes, "threads": threads, "memory": memory, "from_ply": from_ply}
    return _native.Build(game._native, settings | {"force": force, "work_dir": work_dir})


@checked
def solve(
    game: Game | str,
    *,
    outcomes: bool = False,
    from_ply: int = 0,
    threads: int | None = None,
    memory: int | None = None,
    force: bool = False,
) -> Table:
    """Solves a game in memory.

    `outcomes` finds only the winners, which is far cheaper. `from_ply` makes an endgame table. `memory` is a
    budget in bytes, and `force` starts even if the estimate says that the game cannot fit.
    """
    game = as_game(game)
    plan = planned(game, outcomes, threads, memory, from_ply, force)
    return Table(game, run(lambda job: _native.Oracle.solved(job, plan), game.name, BUILD))


@checked
def build(
    game: Game | str,
    path: FilePath | None = None,
    *,
    outcomes: bool = False,
    from_ply: int = 0,
    threads: int | None = None,
    memory: int | None = None,
    force: bool = False,
    work_dir: FilePath | None = None,
) -> Table:
    """As `solve`, but writes the table to `path`, or to its place in the tables folder.

    A long build keeps checkpoints in `work_dir`, or beside the file. After Ctrl-C the same call goes on from them.
    """
    game = as_game(game)
    plan = planned(game, outcomes, threads, memory, from_ply, force, work_dir)
    return open(run(lambda job: plan.write(job, path), game.name, BUILD), game)


@checked
def open(path: FilePath | None = None, game: Game | str | None = None) -> Table:
    """Opens a table file. With a `game` it has that game's cells, and needs no path if it is in the tables folder."""
    game = None if game is None else as_game(game)
    native = _native.Oracle.open(path, None if game is None else game._native)
    return Table(game or _game_of(native.game()), native)


@checked
def estimate(game: Game | str, *, outcomes: bool = False, from_ply: int = 0, threads: int | None = None) -> Estimate:
    """What `build` would take, by sampling."""
    game = as_game(game)
    return filled(
        Estimate, json.loads(run(planned(game, outcomes, threads, None, from_ply).estimate, game.name, OTHER))
    )
