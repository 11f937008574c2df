"""Games played straight on the engine, for tests that must see inside them."""

import os
import subprocess
import sys
from pathlib import Path

from labsim.games import GAMES
from labsim.games.labyrinth.data import DIFFICULTIES
from labsim.games.labyrinth.logs.recorder import Recorder
from labsim.games.labyrinth.seating import Seating
from labsim.games.scenarios import load_scenario

LABYRINTH = GAMES["labyrinth"]
SCENARIOS = list(LABYRINTH.scenarios())
OPPONENTS = [*(("flowchart", difficulty) for difficulty in DIFFICULTIES), ("random", None)]
SHORT_GAME = {"discard": [n for n in range(1, 121) if n % 4 and n not in (19, 30, 66, 81)]}
"""A deck of every kind of card that lasts a turn or two, for slow players."""


def built_in(side, text):
    name, _, settings = text.partition(":")
    return LABYRINTH.policy(side, name, dict(s.split("=") for s in settings.split(",") if s))


def seated(scenario, us, jihadist, **keys):
    """The scenario as these policies, by name or as objects, would play it."""
    policies = [
        built_in(side, policy) if isinstance(policy, str) else policy
        for side, policy in zip(LABYRINTH.sides, (us, jihadist), strict=True)
    ]
    _, position = load_scenario(scenario, {k: v for k, v in keys.items() if v is not None})
    return LABYRINTH.seat(position, policies), policies


def tables(scenario, us, jihadist, games, *, seed=0, log="turns", **keys):
    """`games` is a number of games, or their ids."""
    ids = range(games) if isinstance(games, int) else games
    position, policies = seated(scenario, us, jihadist, **keys)
    batch = LABYRINTH.play(
        position, policies, names=["us", "jihadist"], seed=seed, game_ids=ids, log=log
    )
    return {
        name: {column: list(values) for column, values in table.items()}
        for name, table in batch.tables.items()
    }


def recorder(scenario, us, jihadist, *, seed=0, **keys):
    position, policies = seated(scenario, us, jihadist, **keys)
    seating = Seating(position, seed)
    game = seating.match(*(seating.player(side, p) for side, p in enumerate(policies)))
    return seating, Recorder(game, seating.opening, False, False)


def interpreted(module, *arguments):
    """What a module prints when the engine is interpreted."""
    return subprocess.run(
        [sys.executable, "-m", module, *map(str, arguments)],
        env={**os.environ, "LABSIM_INTERPRETED": "1"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        check=True,
    ).stdout.strip()
