"""Games and positions, in the caller's own cells."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, TypeAlias

from . import _native
from ._graphs import graph6, ordered
from ._work import checked
from .errors import InputError

#: Any hashable object.
Cell: TypeAlias = Any
#: Cells, or text that lists them.
Cells: TypeAlias = str | Iterable[Cell]


class Game:
    """A positional game. Games are equal if their rules and cells are, whatever their names.

    `Game("sim")` takes any name that the command line does. A graph's cells are then pairs of vertices, such as
    `(1, 2)`, a grid's are numbers, and a file's are its names. `zero_based` counts vertices and grid cells from 0.
    """

    #: In board order: bit i of a mask is `cells[i]`.
    cells: tuple[Cell, ...]
    #: The cells, and then "end" if a player can end a turn.
    _moves: tuple[Cell, ...]
    _reads_text: bool
    _indices: dict[Cell, int]
    _by_name: dict[str, Cell]

    @checked
    def __init__(self, name: str, *, zero_based: bool = False) -> None:
        self._adopt(_native.Game.named(name, zero_based))

    @staticmethod
    @checked
    def from_sets(
        sets: Iterable[Iterable[Hashable]],
        rules: str = "achieve",
        *,
        bias: Sequence[int] = (1, 1),
        way: str | None = None,
        name: str = "sets",
    ) -> Game:
        """A game on sets of any hashable cells, which are in the order in which they first appear.

        `rules` is as in a game's name, and `bias` gives the cells that each player takes in a turn. `way` is
        "one-colour" or "monotone".
        """
        family = [list(members) for members in sets]
        cells = list(dict.fromkeys(cell for members in family for cell in members))
        names = dict(zip(cells, ("-".join(map(str, c)) if isinstance(c, tuple) else str(c) for c in cells)))
        are_plain = all(re.fullmatch(r"[\w.+-]{1,40}", name, re.ASCII) for name in names.values())
        is_readable = are_plain and len(set(names.values())) == len(cells)
        if not is_readable:
            names = {cell: f"c{index}" for index, cell in enumerate(cells)}
        native = _native.Game.of_sets(name, rules, [[names[cell] for cell in members] for members in family], bias, way)
        return _game_of(native, cells, is_readable)

    @staticmethod
    @checked
    def from_graph(
        graph: Any, target: Any = None, rules: str = "achieve", *, bias: Sequence[int] = (1, 1), way: str | None = None
    ) -> Game:
        """A game on the edges of a NetworkX graph. The sets are the copies of `target`, which is another graph
        or a name such as "K3" or "hamilton-cycle". Either order of an edge's ends names it.

        With "dominating-set", "total-dominating-set" or "resolving-set" the cells are the nodes. So they are with no
        target, and the edges are then the sets. `way` is "one-colour", "monotone", or a need such as "need=max".
        """
        nodes, edges = ordered(graph)
        if target is not None and not isinstance(target, str):
            target = "g6=" + graph6(*ordered(target))
        is_zero_based = nodes == list(range(len(nodes)))
        first, second = bias
        board = f"g6={graph6(nodes, edges)}" + ("" if target is None else f":{target}")
        suffixes = f":bias={first}-{second}" + ("" if way is None else f":{way}")
        native = _native.Game.named(f"{rules}:{board}{suffixes}", is_zero_based)
        is_readable = is_zero_based or nodes == list(range(1, len(nodes) + 1))
        return _game_of(
            native, [(nodes[u], nodes[v]) for u, v in edges] if native.board() == "graph" else nodes, is_readable
        )

    def _adopt(self, native: _native.Game, cells: Sequence[Cell] | None = None, reads_text: bool = True) -> None:
        names, board = native.cell_names(), native.board()
        if cells is None and board == "graph":
            cells = [tuple(map(int, name.split("-"))) for name in names]
        elif cells is None:
            cells = [int(name) if board == "grid" else name for name in names]
        self._native, self.cells, self._reads_text = native, tuple(cells), reads_text
        end = ["end"] * native.can_end_turns()
        self._moves = (*cells, *end)
        self._by_name = dict(zip(names + end, self._moves))
        self._indices = {cell: index for index, cell in enumerate(self._moves)}
        if board not in ("graph", "grid") and all(isinstance(cell, str) for cell in cells):
            # No cell is a number, so a number is free to be an index, as the actions of other libraries are.
            self._indices.update({index: index for index in range(len(cells))})
        if board == "graph":
            self._indices.update({(v, u): index for index, (u, v) in enumerate(cells)})

    @property
    def name(self) -> str:
        """The name that the command line knows it by, unless it was made from sets."""
        return self._native.name()

    @checked
    def sets(self, side: str = "first") -> list[frozenset[Cell]]:
        """The minimal sets of one player."""
        return [frozenset(self.cells[index] for index in members) for members in self._native.sets(side)]

    @checked
    def goal(self, side: str = "first") -> str:
        """The rules in words, as they are told to one player."""
        return self._native.goal(side)

    @checked
    def other_start(self) -> Game:
        """The game in which the other role starts. Each role keeps its bias."""
        return _game_of(self._native.other_start(), self.cells, self._reads_text)

    @checked
    def position(
        self,
        position: PositionLike = None,
        *,
        first: Cells | None = None,
        second: Cells | None = None,
        to_move: str | None = None,
    ) -> Position:
        """A position from its text, its moves in order, or each player's cells. By default it is the empty board.

        In a monotone game, each player's cells need `to_move`, who then starts a turn.
        """
        if to_move is not None:
            names = self._native.cell_names()
            lists = " / ".join(" ".join(names[at] for at in self._distinct(cells)) for cells in (first, second))
            if position is not None and (not isinstance(position, str) or lists != " / "):
                raise InputError("`to_move` goes with a position's text, or else with each player's cells")
            at = Position(self, self._native.parse(lists if position is None else self._readable(position), to_move))
            if at.to_move not in (None, to_move.lower()):
                raise InputError(f"the {at.to_move} player moves there; `prove` takes a handicap")
            return at
        return Position(self, self._locate(position, first, second))

    def _locate(
        self, position: PositionLike, first: Cells | None = None, second: Cells | None = None
    ) -> _native.Position:
        if position is None:
            return self._native.position(self._distinct(first), self._distinct(second))
        if first is not None or second is not None:
            raise InputError("give a position or each player's cells, and not both")
        if isinstance(position, Position):
            if position.game is not self and position.game != self:
                raise InputError(f"the position is one of another game, {position.game.name}")
            return position._native
        if isinstance(position, str):
            return self._native.parse(self._readable(position), None)
        return self._native.play(self._native.position([], []), self._numbered(position))

    def _readable(self, text: str) -> str:
        if not self._reads_text and text.strip("/ "):
            raise InputError("this game has labels of its own, so give its cells as objects, and not as text")
        return text

    def _numbered(self, cells: Cells | None) -> list[int]:
        if isinstance(cells, str):
            return self._native.parse_cells(self._readable(cells))
        return [] if cells is None else [self._index(cell) for cell in cells]

    def _index(self, cell: Cell) -> int:
        index = self._indices.get(tuple(cell) if isinstance(cell, list) else cell)
        if index is None:
            raise InputError(f"{cell!r} is not a cell of this game, whose first is {self.cells[0]!r}")
        return index

    def _distinct(self, cells: Cells | None) -> list[int]:
        indices = self._numbered(cells)
        if len(set(indices)) < len(indices):
            raise InputError("a cell is given twice")
        return indices

    def _named(self, names: Iterable[str]) -> list[Cell]:
        return [self._by_name[name] for name in names]

    def _parsed(self, text: str) -> Position:
        return Position(self, self._native.parse(text, None))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.cells == other.cells and self._native.is_same_as(other._native)

    def __hash__(self) -> int:
        return hash(self.cells)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self._native.dumps(), self.cells, self._reads_text)

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    def _repr_svg_(self) -> str:
        return self.position().svg()


def _game_of(native: _native.Game, cells: Sequence[Cell] | None = None, reads_text: bool = True) -> Game:
    game = Game.__new__(Game)
    game._adopt(native, cells, reads_text)
    return game


def _unpickled(data: str, cells: Sequence[Cell], reads_text: bool) -> Game:
    return _game_of(_native.Game.loads(data), cells, reads_text)


def as_game(game: Game | str) -> Game:
    return game if isinstance(game, Game) else Game(game)


class Drawn:
    """Whatever has a picture. A notebook shows it."""

    __slots__ = ()

    def _draw(self, is_tikz: bool) -> str:
        raise NotImplementedError

    def svg(self) -> str:
        """The picture as an SVG document."""
        return self._draw(False)

    def tikz(self) -> str:
        """The picture for LaTeX, which needs only the package tikz."""
        return self._draw(True)

    def _repr_svg_(self) -> str:
        return self.svg()


class Position(Drawn):
    """A position that can arise in play. `Game.position` makes one."""

    __slots__ = ("_native", "game")

    def __init__(self, game: Game, native: _native.Position) -> None:
        self.game, self._native = game, native

    @property
    def masks(self) -> tuple[int, int]:
        """The cells of the first player and of the second, as `Table.values` takes them."""
        first, second = (sum(1 << index for index in owned) for owned in self._native.owned())
        return first, second

    @property
    def first(self) -> list[Cell]:
        """The first player's cells, in board order."""
        return self._cells_in(self.masks[0])

    @property
    def second(self) -> list[Cell]:
        """The second player's cells, in board order."""
        return self._cells_in(self.masks[1])

    @property
    def offered(self) -> list[Cell]:
        """The cells that Waiter has offered so far in this round."""
        return [self.game.cells[index] for index in self._native.offered()]

    @property
    def ply(self) -> int:
        """How many cells are taken."""
        return sum(self.masks).bit_count()

    @property
    def moves(self) -> list[Cell]:
        """The cells that can be taken or offered, in board order, and "end" where a turn may end."""
        return [self.game._moves[index] for index in self.game._native.moves(self._native)]

    @property
    def to_move(self) -> str | None:
        """Whose turn it is, "first" or "second", unless the game is over."""
        return self.game._native.status(self._native)[0]

    @property
    def winner(self) -> str | None:
        """Once the game is over: "first", "second" or "draw"."""
        return self.game._native.status(self._native)[1]

    @property
    def scores(self) -> tuple[int, int] | None:
        """Both players' scores so far, in a scoring game."""
        return self.game._native.scores(self._native)

    @checked
    def play(self, *cells: Cell) -> Position:
        """The position after these moves."""
        return Position(self.game, self.game._native.play(self._native, self.game._numbered(cells)))

    def _cells_in(self, mask: int) -> list[Cell]:
        return [cell for index, cell in enumerate(self.game.cells) if mask >> index & 1]

    def _draw(self, is_tikz: bool) -> str:
        return self.game._native.draw(self._native, [], [], is_tikz)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._native.is_same_as(other._native) and self.game == other.game

    def __hash__(self) -> int:
        return hash(self.masks)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.game._parsed, (self.game._native.format(self._native),)

    def __str__(self) -> str:
        return self.game._native.format(self._native) if self.game._reads_text else f"{self.first} / {self.second}"

    def __repr__(self) -> str:
        return f"<Position {self}>"


#: A position, its text, or the moves in the order played. None is the empty board.
PositionLike: TypeAlias = Position | Cells | None
