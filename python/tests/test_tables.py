import os
import signal
import sys
import threading
from functools import cache
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import simtb


@pytest.fixture(scope="module")
def sim():
    return simtb.solve("sim")


def test_values_and_probes(sim):
    assert (sim.value().winner, sim.value().plies) == ("second", 15)
    assert sim.value("12 13 / 34") == sim.value(first=[(1, 2), (1, 3)], second=[(3, 4)]) == ("second", 12)
    probe = sim.probe("12 13 / 34", line=True)
    assert (probe.moves[0], probe.to_move, len(probe.line)) == (((1, 4), "second", 12, True, None), "second", 12)
    assert "W12" in probe._repr_svg_() and "tikzpicture" in probe.tikz()
    assert sim.verify().ok


def test_arrays_agree_with_minimax():
    table = simtb.solve("achieve:K5:K3")
    bits = {edge: 1 << index for index, edge in enumerate(table.game.cells)}
    triangles = [sum(bits[edge] for edge in combinations(three, 2)) for three in combinations(range(1, 6), 3)]

    @cache
    def for_mover(own, other):
        if any(other & triangle == triangle for triangle in triangles):
            return -1
        return max((-for_mover(other, own | bit) for bit in bits.values() if not bit & (own | other)), default=0)

    parts = list(table.arrays(50))
    rows = np.concatenate(parts)
    assert max(map(len, parts)) == 50 and list(rows["index"]) == list(range(table.info.classes))
    assert rows["orbit"].sum() == table.info.positions
    for first, second, winner, ply in rows[["first", "second", "winner", "ply"]].tolist():
        assert winner == (-for_mover(second, first) if ply % 2 else for_mover(first, second))
    winners, plies = table.values(rows["first"], rows["second"])
    assert (winners.dtype, plies.dtype) == (np.int8, np.int8)
    assert (winners == rows["winner"]).all() and (plies == rows["plies"]).all()


def test_masks_in_any_shape_and_no_false_ones(sim):
    assert sim.values(np.ones((3, 5000), np.uint64)[:, ::2], 0)[1].tolist() == [[14] * 2500] * 3
    assert sim.values([], [])[0].size == 0
    both_triangles = (0b100011, 0b111 << 12)
    for first, second in [(1, 1), (3, 0), (1 << 15, 0), (-1, 0), (1.0, 0), (1 << 64, 0), both_triangles]:
        with pytest.raises(simtb.InputError):
            sim.values([first], [second])


def test_an_outcome_table_in_a_file(tmp_path, monkeypatch):
    built = simtb.build("sim7", tmp_path / "seven.simtb", outcomes=True)
    table = simtb.open(tmp_path / "seven.simtb")
    assert (table.info, table.game, table.value()) == (built.info, built.game, ("second", None))
    assert [array.tolist() for array in table.values([0], [0])] == [[-1], [-1]]
    with pytest.raises(simtb.InputError, match="another game"):
        simtb.open(tmp_path / "seven.simtb", "sim")
    with pytest.raises(simtb.FileError):
        simtb.open(tmp_path / "absent")
    monkeypatch.setenv("SIMTB_TABLES", str(tmp_path / "tables"))
    assert simtb.build("sim5").info.path == simtb.open(game="sim5").info.path == str(tmp_path / "tables/sim5.simtb")


def test_pandas_in_one_call(sim):
    assert pd.DataFrame(sim.layers).classes.sum() == 2250
    assert pd.DataFrame(sim.classes()).orbit.sum() == 1_350_022
    rows = pd.DataFrame(simtb.solve_all(["achieve:K3..9:K3", "achieve:K12:K3"], until="first"))
    assert rows.winner.tolist() == ["draw", "draw", "first", "first"]
    assert rows[["source", "plies", "sets"]].values.tolist()[-1] == ["prover", 7, 220]
    assert 70_000 < simtb.estimate("sim7").estimated_classes < 85_000


def test_ctrl_c_stops_a_build_and_keeps_its_checkpoints(tmp_path, monkeypatch, capsys):
    """The watcher is Python code, so it runs only if the build has let go of the interpreter."""
    work, failed = tmp_path / "work", threading.Event()
    monkeypatch.setitem(sys.modules, "ipykernel", None)
    monkeypatch.setattr(simtb._work, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(simtb._work, "_GRACE_SECONDS", 60)
    shown = []

    def interrupt():
        while not failed.wait(0.5):
            shown.append(capsys.readouterr().err)
            if "sim9" in "".join(shown) and len(list(work.glob("*"))) > 2:
                return os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            simtb.build("sim9", tmp_path / "nine.simtb", work_dir=work)
    finally:
        failed.set()
    assert len(list(work.iterdir())) > 2 and not (tmp_path / "nine.simtb").exists()
    assert "sim9" in "".join(shown)
