"""Measure what each of Labyrinth's rules is worth, for the players' judgement of lasting events.

`heuristic` plays Let's Roll! with each number lower and higher for the whole game, on the same
seeds: solitaire at Potent, and against itself.

    python tools/rule_worths.py > labsim/games/labyrinth/data/rule_worths.toml
"""

import math

from labsim.games import GAMES
from labsim.games.labyrinth.data import RULES
from labsim.games.labyrinth.data.rule_kinds import PIECE_COUNTS
from labsim.games.labyrinth.rules.constants import US
from labsim.games.scenarios import load_scenario

LABYRINTH = GAMES["labyrinth"]
GAMES_EACH = 2000
REACH = 2
STOOD_FOR = ("potent_jihad_margin", *(f"solitaire_good_resources_{n}_decks" for n in (2, 3)))
"""The players take these for `major_jihad_margin` and `solitaire_good_resources_1_deck`."""


def log_odds(jihadist: str, rules: dict[str, int]) -> float:
    _, scenario = load_scenario("lets-roll", {"difficulty": "potent", "rules": rules})
    policies = [LABYRINTH.policy("us", "heuristic", {}), LABYRINTH.policy("jihadist", jihadist, {})]
    batch = LABYRINTH.play(
        LABYRINTH.seat(scenario, policies),
        policies,
        names=LABYRINTH.sides,
        seed=0,
        game_ids=range(GAMES_EACH),
        log="games",
    )
    wins = list(batch.tables["games"]["winner"]).count(US)
    return math.log((wins + 0.5) / (GAMES_EACH - wins + 0.5))


def worth(jihadist: str, name: str) -> int:
    rule = RULES[name]
    keys = [name]
    if name == "major_jihad_margin" and jihadist == "flowchart":
        rule = RULES["potent_jihad_margin"]
        keys.append("potent_jihad_margin")
    low, high = (
        max(rule["low"], rule["default"] - REACH),
        min(rule["high"], rule["default"] + REACH),
    )
    below, above = (log_odds(jihadist, dict.fromkeys(keys, number)) for number in (low, high))
    return round(100 * (above - below) / (high - low))


if __name__ == "__main__":
    print("# What one more of each rule adds to the US's log-odds over a game, in hundredths.")
    print("# Written by tools/rule_worths.py.")
    for section, jihadist in (("solitaire", "flowchart"), ("two-player", "heuristic")):
        print(f"\n[{section}]")
        for name in RULES:
            if name not in PIECE_COUNTS and name not in STOOD_FOR:
                print(f"{name} = {worth(jihadist, name)}", flush=True)
