"""A hash of fixed-seed games. `python -m tests.labyrinth.signature` prints it."""

import hashlib

from labsim import _loader
from labsim.games.labyrinth.data import FOLDER
from tests.labyrinth.support import LABYRINTH, OPPONENTS, SCENARIOS, SHORT_GAME, tables


def signature():
    matchups = [(s, "random", j, {"difficulty": d}, 4) for s in SCENARIOS for j, d in OPPONENTS]
    matchups += [(s, "heuristic", "flowchart", {"decks": 3}, 3) for s in SCENARIOS]
    matchups += [(s, "heuristic", "heuristic", {"decks": 2}, 1) for s in SCENARIOS]
    matchups += [("anaconda", "heuristic", "flowchart", {"mini_decks": True}, 2)]
    plain = {"search", "random", "heuristic", "flowchart", "expert"}
    matchups += [
        ("lets-roll", *((name, "flowchart") if side == "us" else ("random", name)), {}, 1)
        for side in LABYRINTH.sides
        for name in LABYRINTH.policy_names(side)
        if name not in plain
    ]
    matchups += [
        ("lets-roll", "expert", "flowchart", {"difficulty": "potent"}, 1),
        ("lets-roll", "expert", "expert", SHORT_GAME, 1),
        ("lets-roll", "search:rollouts=2", "flowchart", SHORT_GAME, 1),
        ("lets-roll", "heuristic", "search:rollouts=2", SHORT_GAME, 1),
    ]
    # So few games might not show a small change in the networks.
    digest = hashlib.sha256((FOLDER / "expert.npz").read_bytes())
    for seed, (scenario, us, jihadist, keys, games) in enumerate(matchups):
        played = tables(scenario, us, jihadist, games, seed=seed, log="plays", **keys)
        for table in (played[name] for name in ("games", "turns", "plays")):
            for column in (table[name] for name in table if not name.startswith("markers_")):
                digest.update(str([v.item() if hasattr(v, "item") else v for v in column]).encode())
    return digest.hexdigest()[:16]


if __name__ == "__main__":
    print(signature(), "compiled" if _loader.COMPILED else "interpreted")
