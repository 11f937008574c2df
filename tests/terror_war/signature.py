"""A hash of fixed-seed games. `python -m tests.terror_war.signature` prints it."""

import hashlib

from labsim import _loader
from tests.terror_war.games import OCCUPATION, TERROR_WAR, built_in, tables

EVERY_OPTION = {
    "options": {
        "diplomacy": "roll",
        "demobilization": True,
        "strong_diplomacy": True,
        "uncertain_bin_laden": True,
        "terror_nukes": True,
    },
    "sensitivity": "crisis-frequency-low",
}


def signature():
    scenarios = [*TERROR_WAR.scenarios(), OCCUPATION]
    matchups = [(s, built_in(us), {}, 3) for s in scenarios for us in ("random", "heuristic")]
    matchups += [(s, built_in("random"), EVERY_OPTION, 2) for s in TERROR_WAR.scenarios()]
    matchups += [
        ("tw-historical", built_in(name), {"difficulty": "rung-6"}, 1)
        for name in TERROR_WAR.policy_names("us")
        if name != "search"
    ]
    late = {**OCCUPATION, "year": 2019}
    matchups += [(late, built_in("search", rollouts=1), {}, 1)]
    digest = hashlib.sha256()
    for seed, (scenario, us, keys, games) in enumerate(matchups):
        for table in tables(scenario, us, games, seed=seed, **keys).values():
            digest.update(str(table.rows()).encode())
    return digest.hexdigest()[:16]


if __name__ == "__main__":
    print(signature(), "compiled" if _loader.COMPILED else "interpreted")
