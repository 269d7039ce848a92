import multiprocessing
import os
import signal
import threading

import pytest

import simtb


def test_strategies_by_name_and_as_functions(tmp_path):
    table = simtb.solve("sim")
    report = simtb.check("mrh", table, side="second", certificate=tmp_path / "mrh.json")
    assert (report.guarantees, report.decisions, report.counterexample) == ("win", 294, None)
    assert simtb.verify_proof(tmp_path / "mrh.json").winner == "second"
    report = simtb.check(lambda position: position.moves[:1], table, side="second")
    assert table.game.position(report.counterexample).winner == "first"
    assert report.first_blunder.move in report.counterexample and "<svg" in report.counterexample._repr_svg_()
    best = simtb.check(lambda at: [move.cell for move in table.probe(at).moves if move.best], table, symmetric=True)
    assert (best.guarantees, best.decisions) == ("win", simtb.check("perfect", table).decisions)


@pytest.mark.parametrize("error", [ValueError("mine"), KeyError(3), KeyboardInterrupt(), simtb.Unfinished("inner")])
def test_an_exception_in_a_strategy_reaches_the_caller_as_itself(error):
    def strategy(position):
        raise error

    for call in (simtb.check, simtb.compare):
        with pytest.raises(type(error)) as caught:
            call(strategy, "sim5")
        assert caught.value is error


def test_compare_search_and_review():
    assert simtb.compare("mrh").keeps_win == 706
    assert simtb.compare("mrh", "sim", "12 13 24 56 / 14 15 34").chosen == [(2, 5), (3, 5)]
    assert [found.decisions for found in simtb.search().strategies] == [289, 292]
    assert [move.mistake for move in simtb.review([(1, 2), (3, 4), (1, 3), (2, 4)]).moves] == [False] * 3 + [True]
    assert "forks" in [feature["name"] for feature in simtb.strategies()["features"]]


def test_the_prover(tmp_path):
    assert simtb.prove("achieve:K12:K3", exact=True).plies == 7
    assert simtb.prove("achieve:K12:K3", within=6).status == "not-within"
    assert simtb.prove("tictactoe", first=[], second=[1, 2], to_move="second", exact=True).move == 3
    assert simtb.prove("sim11", time=0.05)[2:4] == ("stopped", None)
    with pytest.raises(simtb.Unfinished):
        simtb.Prover("sim11", time=0.05).value()
    assert simtb.check("mrh", simtb.Prover("sim")).source == "prover"
    game = simtb.Game.from_sets([[1, 2], [1, 3]])
    simtb.prove(game, proof=tmp_path / "proof", table=simtb.solve(game))
    assert simtb.verify_proof(tmp_path / "proof", game)[:4] == (True, [], "sets", "first")
    assert not simtb.verify_proof(tmp_path / "proof", "sim").ok


def test_a_prover_goes_on_after_ctrl_c(monkeypatch):
    # However busy the machine is, the search has stopped before the next one starts.
    monkeypatch.setattr(simtb._work, "_GRACE_SECONDS", 60)
    prover = simtb.Prover("achieve:K11:K4")
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        prover.prove()
    assert prover.prove(within=5).status == "not-within"


def test_explanations_pairings_and_bounds():
    explanation = simtb.explain("achieve:K5:K3")
    assert explanation.decisions <= 12 and explanation.tree["take"] == (1, 2)
    assert "two threats" in repr(explanation) and "<svg" in explanation._repr_svg_()
    pairing = simtb.pair("achieve:5x5")
    assert all(any(set(pair) <= line for pair in pairing.pairs) for line in pairing.position.game.sets())
    assert ">L</text>" in pairing.svg() and not simtb.pair("achieve:4x4").exists
    assert simtb.bound("achieve:8x8x8").blocker_holds_moving_second
    assert simtb.bound(simtb.Game.from_sets([[1, 2, 3], [3, 4, 5]])).potential == "1/4"


def _use_every_thread(_=None):
    table = simtb.solve("sim")
    outcomes = simtb.solve("sim", outcomes=True)
    return simtb.check("mrh", table, side="second").guarantees, table.verify().ok, outcomes.probe("12").winner


def test_forked_workers_can_do_what_their_parent_has_done():
    expected = _use_every_thread()
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(_use_every_thread, range(4)).get(timeout=120) == [expected] * 4
    assert expected == ("win", True, "second")


def test_a_game_of_length():
    path = "min-max:P5:dominating-set"
    assert (simtb.prove(path).length, simtb.prove(path).winner) == (3, None)
    assert [(move.cell, move.length) for move in simtb.Prover(path).probe([2]).moves if move.best] == [(3, 2)]
    assert [row.length for row in simtb.solve_all("min-max:P2..9:dominating-set", until=3)] == [1, 1, 2, 3]
    assert [move.mistake for move in simtb.review([2, 4], simtb.Prover(path)).moves] == [False, True]
    with pytest.raises(simtb.InputError, match="length"):
        simtb.Prover(path).value()


def test_the_values_of_all_moves():
    table = simtb.solve("tictactoe")
    positions = [one.position for one in table.classes()]
    firsts, seconds = zip(*(position.masks for position in positions))
    winners, plies = table.move_values(firsts, seconds)
    for row, position in enumerate(positions):
        expected = [(-2, -2)] * 9
        for move in table.probe(position).moves:
            expected[move.cell - 1] = ({"first": 1, "second": -1, "draw": 0}[move.winner], move.plies)
        assert list(zip(winners[row], plies[row])) == expected
    assert (simtb.Prover("tictactoe").move_values(firsts, seconds)[0] == winners).all()
    with pytest.raises(simtb.InputError):
        table.move_values([1], [1])


def test_hex_by_index_on_a_board_of_over_64_cells():
    game = simtb.Game("hex9")
    position = game.position([4, 0, 13, 9, 22, 18, 31, 27, 40, 36, 49, 45, 58, 54, 67, 63])
    assert position.first[0] == "e1"
    winners, plies = simtb.Prover(game).move_values(*position.masks)
    assert (winners.shape, winners[76], plies[76], winners[4]) == ((81,), 1, 1, -2)


def test_a_feature_of_ones_own():
    own = {"wins": lambda position, cell: position.play(cell).winner == position.to_move}
    mine = simtb.check("max wins, max blocks", "tictactoe", own_features=own, symmetric=True)
    built_in = simtb.check("max completes, max blocks", "tictactoe")
    assert (mine.decisions, mine.blunders) == (built_in.decisions, built_in.blunders)
    assert simtb.compare("max wins", "tictactoe", [1, 4, 2, 5], own_features=own).chosen == [3]
    found = simtb.search("achieve:K5:K3", "first", features="blocks,forks,threats", own_features=own, symmetric=True)
    assert "max wins" in found.nearest[0].rules
    with pytest.raises(ZeroDivisionError):
        simtb.search("tictactoe", own_features={"bad": lambda position, cell: 1 / 0})


def test_exceptions_complete_a_list():
    found = simtb.search(extend="mrh-r0", max_rules=0, exceptions=True)
    assert (found.nearest[0].blunders, found.exhaustive) == (7, False)
    assert all(cell in position.moves for position, cell in found.strategies[0].exceptions)
    assert simtb.check(found.strategies[0].rules).guarantees == "win"
