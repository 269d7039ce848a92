"""A perfect player meets an OpenSpiel agent at Hex, and counts the agent's mistakes.

    pip install open_spiel
    python3 open_spiel_match.py

An action of OpenSpiel's Hex is a cell's index, row by row, and so is a column of `move_values`.
"""

import numpy as np
import pyspiel

import simtb

SIZE, GAMES = 5, 10
prover = simtb.Prover(f"hex{SIZE}")
game = pyspiel.load_game("hex", {"board_size": SIZE})


def play(seed: int) -> tuple[int, int]:
    """The perfect player moves first. Gives its reward, and how often the agent would have erred in its place."""
    agent = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, seed), 2.0, 1000, 100, False, seed, False)
    random = np.random.default_rng(seed)
    state, masks, mistakes = game.new_initial_state(), [0, 0], 0
    while not state.is_terminal():
        mover = state.current_player()
        winners, _ = prover.move_values([masks[0]], [masks[1]])
        winning = np.flatnonzero(winners[0] == (1, -1)[mover])
        action = agent.step(state)
        if mover == 0 and action not in winning:
            mistakes += 1
            action = int(random.choice(winning))
        state.apply_action(action)
        masks[mover] |= 1 << action
    assert prover.game.position(state.history()).winner == "first"
    return int(state.returns()[0]), mistakes


rewards, mistakes = zip(*map(play, range(GAMES)))
print(f"the perfect player won {rewards.count(1)} of {GAMES} games")
print(f"in its place, the agent would have thrown the win away at {sum(mistakes)} of its turns")
