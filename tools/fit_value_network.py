"""Fit the network with which `search` values the end of a turn: `make value-network`."""

import json
import sys

import numpy as np
from joblib import Parallel, delayed
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from labsim.core.built_in_policies import Heuristic
from labsim.games.labyrinth.data import DIFFICULTIES, FOLDER
from labsim.games.labyrinth.game import SCENARIOS
from labsim.games.labyrinth.players.search.training_data import Explorer, training_rows
from labsim.games.labyrinth.players.search.value_network import PositionFeatures
from labsim.games.labyrinth.policies import Flowchart, make_planner
from labsim.games.labyrinth.rules.constants import JIHADIST, US
from labsim.games.labyrinth.seating import Seating
from labsim.games.scenarios import load_scenario

FIRST_SEED = 10**9
GAMES = {1: 14_000, 2: 1500, 3: 700}
"""For each scenario and difficulty, by the number of decks."""
HIDDEN_UNITS = 24
EPOCHS = ((0.003, 3), (0.001, 3), (0.0002, 2))
"""Learning rates, and the passes over the data at each."""


def collect(name, difficulty, decks, seed):
    keys = {"players": 1, "difficulty": difficulty} if difficulty else {"players": 2}
    _, scenario = load_scenario(name, {**keys, "decks": decks})
    seating = Seating(scenario, seed)
    us, jihadist = (Explorer(make_planner(Heuristic(), s, seating.rules)) for s in (US, JIHADIST))
    game = seating.match(us, seating.player(JIHADIST, Flowchart()) if difficulty else jihadist)
    rows = training_rows(game, seating.opening, seating.key, GAMES[decks])
    features = PositionFeatures()
    features.read(game)
    numbers = np.frombuffer(rows.items, np.int64, rows.size)
    return numbers.reshape(-1, features.size + 2).astype(np.int16)


def main(path):
    jobs = [(s, d, n) for s in SCENARIOS for d in (*DIFFICULTIES, None) for n in GAMES]
    rows = np.concatenate(
        Parallel(-1)(delayed(collect)(*job, FIRST_SEED + i) for i, job in enumerate(jobs))
    )
    held_out, won, features = rows[:, 0] % 20 == 0, rows[:, 1], rows[:, 2:].astype(np.float32)
    mean, spread = (
        features.mean(axis=0, dtype=np.float64),
        features.std(axis=0, dtype=np.float64) + 1e-3,
    )
    features -= mean.astype(np.float32)
    features /= spread.astype(np.float32)
    training, test = (features[~held_out], won[~held_out]), (features[held_out], won[held_out])

    model = MLPClassifier((HIDDEN_UNITS,), batch_size=1024, alpha=0.003, random_state=0)
    for rate, epochs in EPOCHS:
        model.learning_rate_init = rate
        vars(model).pop("_optimizer", None)  # It keeps the rate that it was made with.
        for _ in range(epochs):
            model.partial_fit(*training, classes=[0, 1])
        loss = log_loss(test[1], model.predict_proba(test[0]))
        print(f"{len(won):,} positions; log loss on held-out games {loss:.4f}")

    # Fold the scaling into the first layer.
    weights = model.coefs_[0] / spread[:, None]
    hidden = np.vstack([model.intercepts_[0] - mean @ weights, weights]).T
    output = [model.intercepts_[1][0], *model.coefs_[1][:, 0]]
    units = ",\n".join(json.dumps([float(f"{w:.5g}") for w in unit]) for unit in hidden)
    with open(path, "w", encoding="utf-8") as file:
        last = json.dumps([float(f"{w:.5g}") for w in output])
        file.write(f'{{"hidden": [\n{units}\n],\n"output": {last}}}\n')


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else FOLDER / "value_network.json")
