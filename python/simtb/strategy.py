"""Rule lists and Python functions, tested against optimal play."""

import json
from collections.abc import Callable, Hashable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, overload

from . import _native
from ._work import Raised, checked
from .errors import FileError, InputError
from .game import Cells, Game, Position, PositionLike
from .oracle import Oracle
from .results import (
    Agreement,
    Blunder,
    Comparison,
    Counterexample,
    Found,
    JudgedMove,
    Near,
    Report,
    Review,
    ReviewedMove,
    SearchReport,
    filled,
)
from .table import FilePath, Table, solve

_T = TypeVar("_T")

#: A built-in's name, a rule list, or a function from a position to its tied moves, or to one move.
Strategy: TypeAlias = str | Callable[[Position], Any]
#: A number for a move, from the position and the cell.
OwnFeature: TypeAlias = Callable[[Position, Any], float]
#: Features that a rule list can use by these names.
OwnFeatures: TypeAlias = Mapping[str, OwnFeature]
#: A game is solved first.
OracleLike: TypeAlias = Oracle | Game | str


def _as_oracle(oracle: OracleLike) -> Oracle:
    return oracle if isinstance(oracle, Oracle) else solve(oracle)


def _run(
    oracle: Oracle,
    strategy: Strategy,
    own_features: OwnFeatures | None,
    symmetric: bool,
    work: Callable[[_native.Job, Any], _T],
) -> _T:
    """Native code cannot pass on an exception of the user's, so the first is kept, and raised once the work has stopped."""
    game, raised = oracle.game, list[BaseException]()

    def guarded(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(native: _native.Position, *more: Any) -> Any:
            try:
                return None if raised else function(Position(game, native), *more)
            except BaseException as error:  # noqa: BLE001 - raised again below
                raised.append(error)
                return None

        return call

    def by_index(feature: OwnFeature) -> Callable[..., Any]:
        return guarded(lambda position, index: float(feature(position, game.cells[index])))

    how: tuple[Any, ...]
    if isinstance(strategy, str):
        how = (strategy, [(name, by_index(feature), symmetric) for name, feature in (own_features or {}).items()])
    elif callable(strategy):
        choose = guarded(lambda position: _indices(game, strategy(position)))
        how = (getattr(strategy, "__name__", "function"), choose, symmetric)
    else:
        raise InputError("a strategy is a name, a rule list or a function")
    try:
        return oracle._run(lambda job: work(job, how))
    except InputError:
        if raised:
            raise Raised(raised[0]) from None
        raise


def _indices(game: Game, chosen: Any) -> list[int]:
    is_one = isinstance(chosen, str) or not isinstance(chosen, Iterable) or any(chosen is cell for cell in game.cells)
    if not is_one and isinstance(chosen, (tuple, frozenset)) and all(isinstance(part, Hashable) for part in chosen):
        is_one = chosen in game._indices
    return game._numbered([chosen] if is_one else chosen)


@checked
def check(
    strategy: Strategy,
    oracle: OracleLike = "sim",
    side: str = "second",
    *,
    position: PositionLike = None,
    symmetric: bool = False,
    count_games: bool = False,
    certificate: FilePath | None = None,
    own_features: OwnFeatures | None = None,
) -> Report:
    """Plays a strategy for `side` against every opposing line, with every tie-break.

    A function, or one of `own_features`, is asked about every labelled position, unless `symmetric` promises that it
    ignores labels.
    `certificate` is a file to write the proof to.
    """
    judge = _as_oracle(oracle)
    game, start, extras = judge.game, judge.game.position(position), (count_games, certificate is not None)
    text, proof = _run(
        judge,
        strategy,
        own_features,
        symmetric,
        lambda job, how: judge._native.check(job, how, side, start._native, extras),
    )
    if certificate is not None and proof is not None:
        try:
            Path(certificate).write_text(proof, encoding="utf-8")
        except OSError as cause:
            raise FileError(str(cause)) from cause
    reply = json.loads(text)
    if blunder := reply["first_blunder"]:
        reply["counterexample"] = Counterexample(start, game._named(reply["counterexample"]))
        cells = {"move": game._by_name[blunder["move"]], "holding": game._named(blunder["holding"])}
        reply["first_blunder"] = filled(Blunder, blunder, position=game._parsed(blunder["position"]), **cells)
    return filled(Report, reply, blunder_positions=[game._parsed(text) for text in reply["blunder_positions"]])


@overload
def compare(
    strategy: Strategy,
    oracle: OracleLike = "sim",
    position: None = None,
    *,
    side: str = "second",
    own_features: OwnFeatures | None = None,
) -> Agreement: ...
@overload
def compare(
    strategy: Strategy, oracle: OracleLike, position: Position | Cells, *, own_features: OwnFeatures | None = None
) -> Comparison: ...
@checked
def compare(
    strategy: Strategy,
    oracle: OracleLike = "sim",
    position: PositionLike = None,
    *,
    side: str = "second",
    own_features: OwnFeatures | None = None,
) -> Agreement | Comparison:
    """A strategy's reasons at a position, or without one its agreement with a table at every class of `side`."""
    judge = _as_oracle(oracle)
    if position is None:
        return filled(
            Agreement,
            json.loads(
                _run(judge, strategy, own_features, False, lambda job, how: judge._native.compare(job, how, side))
            ),
        )
    game, at = judge.game, judge.game.position(position)
    reply = json.loads(
        _run(judge, strategy, own_features, False, lambda job, how: judge._native.compare_at(job, how, at._native))
    )
    moves = [filled(JudgedMove, move, move=game._by_name[move["move"]]) for move in reply["moves"]]
    return filled(
        Comparison,
        reply,
        position=at,
        chosen=game._named(reply["chosen"]),
        best=game._named(reply["best"]),
        moves=moves,
    )


@checked
def search(
    table: Table | Game | str = "sim",
    side: str = "second",
    *,
    features: str | Iterable[str] | None = None,
    max_rules: int = 5,
    own_features: OwnFeatures | None = None,
    symmetric: bool = False,
    time: float | None = None,
    seed: int = 1,
    memory: int | None = None,
    extend: str | None = None,
    exceptions: bool = False,
) -> SearchReport:
    """Rule lists that guarantee `side` the best possible result, or that come nearest, as the command finds them.

    `features` may be "all". `own_features` are added to them, and `symmetric` promises that those ignore labels.
    """
    judge = _as_oracle(table)
    game = judge.game
    settings = {
        "features": None if features is None else features.split(",") if isinstance(features, str) else list(features),
        "max_rules": max_rules,
        "time": time,
        "seed": seed,
        "memory": memory,
        "extend": extend,
        "exceptions": exceptions,
    }

    def work(job: _native.Job, how: Any) -> str:
        return judge._native.search(job, side, {**settings, "own": how[1]})

    def found(fields: dict[str, Any]) -> Found:
        pairs = [(game._parsed(one["position"]), game._by_name[one["move"]]) for one in fields.get("exceptions", [])]
        return filled(Found, fields, exceptions=pairs if exceptions else None)

    reply = json.loads(_run(judge, "", own_features, symmetric, work))
    nearest = [filled(Near, near) for near in reply["nearest"]]
    return filled(SearchReport, reply, strategies=list(map(found, reply["strategies"])), nearest=nearest)


@checked
def review(moves: Cells, oracle: OracleLike = "sim", *, position: PositionLike = None) -> Review:
    """Judges each move of a game that was played from `position`."""
    judge = _as_oracle(oracle)
    game = judge.game
    start, played = game._locate(position), game._numbered(moves)
    reply = json.loads(judge._run(lambda job: judge._native.review(job, start, played)))
    judged = [
        filled(ReviewedMove, move, move=game._by_name[move["move"]], best=game._named(move["best"]))
        for move in reply["moves"]
    ]
    return filled(Review, reply, moves=judged, position=game._parsed(reply["position"]))


def strategies() -> dict[str, list[dict[str, str]]]:
    """The built-in `strategies`, and the `features` that rules can use, each with its name and description."""
    listed: dict[str, list[dict[str, str]]] = json.loads(_native.strategies())
    return listed
