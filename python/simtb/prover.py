"""Answers that need no table: the prover, proofs, explanations, pairings and bounds."""

import json
from typing import Any

from . import _native
from ._work import OTHER, SEARCH, checked, run
from .errors import InputError, Unfinished
from .game import Cells, Game, Position, PositionLike, as_game
from .oracle import Oracle
from .results import Bound, Explanation, Finding, Pairing, ProofCheck, Value, filled
from .table import FilePath, Table


class Prover(Oracle):
    """A forward search, which keeps what it learns between questions. It serves wherever a table does.

    `time` limits each question, in seconds, and `memory` its transposition table, in bytes. It takes outcomes
    from `table`, or else from the game's largest endgame table in the tables folder. With `work_dir`,
    `prove` keeps a checkpoint there, and starts from it.
    """

    _look = SEARCH

    @checked
    def __init__(
        self,
        game: Game | str,
        *,
        time: float | None = None,
        threads: int | None = None,
        memory: int | None = None,
        table: Table | None = None,
        work_dir: FilePath | None = None,
    ) -> None:
        game = as_game(game)
        super().__init__(
            game,
            _native.Oracle.prover(
                game._native, time, threads, memory, None if table is None else table._native, work_dir
            ),
        )

    @checked
    def prove(
        self,
        position: PositionLike = None,
        *,
        first: Cells | None = None,
        second: Cells | None = None,
        to_move: str | None = None,
        exact: bool = False,
        within: int | None = None,
        proof: FilePath | None = None,
    ) -> Finding:
        """Who wins, and a move that keeps the result.

        `exact` also finds the distance or nimber, and `within` asks only for a win in so many plies. With `to_move` it is
        a handicap: `first` and `second` are any disjoint cells. `proof` is a file to write a proof to.
        """
        game = self.game
        if to_move is not None and isinstance(position, str) and position.count("/") == 1 and not (first or second):
            first, second = position.split("/")
            position = None
        at = game.position()
        if to_move is None or position is not None:
            at = Position(game, game._locate(position, first, second))
            first, second = at.first, at.second
        query: dict[str, object] = {
            "position": at._native,
            "handicap": None if to_move is None else ([game._numbered(first), game._numbered(second)], to_move),
            "exact": exact,
            "within": within,
            "proof": proof,
        }
        reply = json.loads(self._run(lambda job: self._native.prove(job, query)))
        return filled(Finding, reply, move=game._by_name.get(reply["move"]))

    @checked
    def value(self, position: PositionLike = None, *, first: Cells | None = None, second: Cells | None = None) -> Value:
        """Who wins a position. It raises `Unfinished` if the time runs out."""
        found = self.prove(position, first=first, second=second)
        if found.length is not None:
            raise InputError("a game of length has no winner; `prove` and `probe` give its `length`")
        if found.winner is None:
            raise Unfinished("the search did not finish in its time, so the result is not known")
        return Value(found.winner, found.plies)

    @checked
    def explain(self, position: PositionLike = None) -> Explanation:
        """A small strategy for the winner, or for the second player in a draw."""
        at = self.game.position(position)
        guide = self._run(lambda job: self._native.explain(job, at._native))
        reply = json.loads(guide.reply())
        return filled(Explanation, reply, position=at, tree=_with_cells(reply["tree"], self.game), _guide=guide)


def _with_cells(node: dict[str, Any], game: Game) -> dict[str, Any]:
    def converted(name: str, value: Any) -> Any:
        match name:
            case "take":
                return game._by_name[value]
            case "threats" | "replies" | "safe":
                return game._named(value)
            case "pairs":
                return [tuple(game._named(pair)) for pair in value]
            case "symmetry":
                return dict(zip(game._named(value), game._named(value.values())))
            case "then":
                return _with_cells(value, game)
            case "cases":
                return [_with_cells(case, game) for case in value]
        return value

    return {name: converted(name, value) for name, value in node.items()}


@checked
def prove(
    game: Game | str,
    position: PositionLike = None,
    *,
    first: Cells | None = None,
    second: Cells | None = None,
    to_move: str | None = None,
    exact: bool = False,
    within: int | None = None,
    proof: FilePath | None = None,
    time: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    table: Table | None = None,
    work_dir: FilePath | None = None,
) -> Finding:
    """`Prover.prove`, with a new `Prover`."""
    prover = Prover(game, time=time, threads=threads, memory=memory, table=table, work_dir=work_dir)
    return prover.prove(position, first=first, second=second, to_move=to_move, exact=exact, within=within, proof=proof)


@checked
def explain(game: Game | str, position: PositionLike = None, *, time: float | None = 60) -> Explanation:
    """`Prover.explain`, with a new `Prover`."""
    return Prover(game, time=time).explain(position)


@checked
def verify_proof(path: FilePath, game: Game | str | None = None) -> ProofCheck:
    """Checks a proof or a certificate. Its rules must be those of `game`, or else of its own name."""
    native = None if game is None else as_game(game)._native
    return filled(ProofCheck, json.loads(run(lambda job: _native.verify_proof(job, path, native), str(path), OTHER)))


@checked
def pair(game: Game | str, position: PositionLike = None, *, time: float | None = 60) -> Pairing:
    """A pairing strategy that stops Maker, or in `achieve` the first player, if there is one."""
    at = as_game(game).position(position)
    seconds = None if time is None else float(time)
    reply = json.loads(run(lambda job: at.game._native.pairing(job, at._native), at.game.name, OTHER, seconds))
    return filled(Pairing, reply, position=at, pairs=[tuple(at.game._named(pair)) for pair in reply["pairs"]])


@checked
def bound(game: Game | str) -> Bound:
    """Applies the Erdős–Selfridge criterion. A name may be of a board of any size."""
    subject = game._native if isinstance(game, Game) else game
    return filled(Bound, json.loads(run(lambda _: _native.bound(subject), "bound", OTHER)))
