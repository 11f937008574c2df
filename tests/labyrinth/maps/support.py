"""Changed maps. `python -m tests.labyrinth.maps.support N` prints a hash of games on N of them."""

import hashlib
import random
import sys

from labsim.games.labyrinth.data import COUNTRIES, DIFFICULTIES
from tests.labyrinth.rules.support import MUSLIM
from tests.labyrinth.support import SCENARIOS, SHORT_GAME, tables

NIGERIA = {"kind": "sunni", "resources": 2, "adjacent": ["sudan", "algeria-tunisia"]}
LINKS = {frozenset((a, b)) for a in COUNTRIES for b in COUNTRIES[a]["adjacent"]}


def random_map(rng):
    """The `map` and `countries` keys of a scenario. They fit over any built-in one."""
    return random_map_and_links(rng)[0]


def random_map_and_links(rng):
    changes, position, links = {}, {}, set(LINKS)
    for number in range(rng.choice((0, 1, 3, 8, 8))):
        id_ = f"{rng.choice('azq')}-land-{number}"
        neighbours = rng.sample([*COUNTRIES, *changes], rng.randint(1, 4))
        links |= {frozenset((id_, other)) for other in neighbours}
        kind = rng.choice(("sunni", "shia-mix", "non-muslim"))
        if kind == "non-muslim":
            keys = {"governance": rng.choice(("good", "fair"))}
            position[id_] = {"posture": rng.choice(("hard", "soft", "unmarked"))}
        else:
            keys = {"resources": rng.randint(0, 6), "oil": rng.random() < 0.4}
            position[id_] = {"governance": rng.choice(("fair", "poor", "unmarked"))}
        position[id_]["cadre"] = rng.random() < 0.3
        changes[id_] = {"kind": kind, "adjacent": neighbours, **keys}
    for id_ in rng.sample(MUSLIM, rng.randint(0, 6)):
        changes[id_] = {"resources": rng.randint(0, 5), "oil": rng.random() < 0.5}
    for id_ in rng.sample([*COUNTRIES, *position], rng.randint(0, 4)):
        changes.setdefault(id_, {})["recruit"] = rng.randint(1, 6)
    for _ in range(rng.randint(0, 4)):
        a, b = rng.sample(list(COUNTRIES), 2)
        if {a, b} not in links:
            changes.setdefault(a, {}).setdefault("adjacent_add", []).append(b)
            links.add(frozenset((a, b)))
    for a, b in rng.sample(sorted(map(sorted, LINKS)), rng.choice((0, 5, 40))):
        if b in _reached(a, links - {frozenset((a, b))}):
            changes.setdefault(a, {}).setdefault("adjacent_remove", []).append(b)
            links.remove({a, b})
    return {"map": changes, "countries": position}, links


def _reached(start, links):
    reached, size = {start}, 0
    while size < (size := len(reached)):
        reached = reached.union(*(link for link in links if link & reached))
    return reached


def random_game(seed):
    """A scenario, the two policies, and the changes to the scenario."""
    rng = random.Random(seed)
    players = [("random", "flowchart"), ("heuristic", "flowchart"), ("random", "random")]
    players += [("heuristic", "heuristic"), ("expert", "flowchart"), ("random", "expert")]
    us, jihadist = players[seed % len(players)]
    keys = random_map(rng) | {"difficulty": rng.choice(DIFFICULTIES)}
    if "expert" in (us, jihadist):
        return "lets-roll", us, jihadist, keys | SHORT_GAME
    return rng.choice(SCENARIOS), us, jihadist, keys | {"decks": rng.randint(1, 2)}


def digest(maps):
    found = hashlib.sha256()
    for seed in range(maps):
        scenario, us, jihadist, keys = random_game(seed)
        played = tables(scenario, us, jihadist, 1, seed=seed, log="plays", **keys)
        found.update(repr(played).encode())
    return found.hexdigest()


if __name__ == "__main__":
    print(digest(int(sys.argv[1])))
