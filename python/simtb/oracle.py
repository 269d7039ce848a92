"""What tables and provers have in common."""

import json
from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._masks import packed
from ._work import OTHER, checked, run
from .game import Cells, Game, Position, PositionLike
from .results import Move, Probe, filled

_T = TypeVar("_T")


class Oracle:
    """Whatever knows who wins each position of a game: a `Table` or a `Prover`."""

    _look = OTHER

    def __init__(self, game: Game, native: _native.Oracle) -> None:
        self.game, self._native = game, native

    @checked
    def probe(
        self,
        position: PositionLike = None,
        *,
        first: Cells | None = None,
        second: Cells | None = None,
        line: bool = False,
    ) -> Probe:
        """The value of a position and of each of its moves, and with `line` a best line to the end."""
        game, at = self.game, self.game._locate(position, first, second)
        reply = json.loads(self._ask(lambda job: self._native.probe(job, at, line)))
        return filled(
            Probe,
            reply,
            position=Position(game, at),
            moves=[filled(Move, move, cell=game._by_name[move["move"]]) for move in reply["moves"]],
            line=game._named(reply["line"]) if line else None,
            _picture=lambda is_tikz: self._ask(lambda job: self._native.draw(job, at, is_tikz)),
        )

    @checked
    def move_values(
        self, first_masks: ArrayLike, second_masks: ArrayLike
    ) -> tuple[NDArray[np.int8], NDArray[np.int16]]:
        """The winners and plies after every move of many positions, with a row a position and a column a cell.

        Bit i of a mask is `game.cells[i]`. A winner is 1 for the first player, -1 for the second and 0 for a draw. The
        plies count the move, and are -1 where they are not known. Both are -2 where a cell is no legal move.
        """
        cells = len(self.game.cells)
        width = 8 * -(-cells // 64)
        shape, first, second = packed(first_masks, second_masks, width)
        coded = self._run(lambda job: self._native.move_values(job, first, second, width))
        values = np.frombuffer(coded, np.int16).reshape(*shape, cells, 2)
        return values[..., 0].astype(np.int8), values[..., 1]

    def _run(self, work: Callable[[_native.Job], _T]) -> _T:
        return run(work, self.game.name, self._look)

    def _ask(self, work: Callable[[_native.Job], _T]) -> _T:
        """For work on one position."""
        return self._run(work)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.game.name}>"
