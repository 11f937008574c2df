"""Policies and matchups for stepped games."""

import random
import zlib

import labsim
from labsim import _loader
from labsim.runs.arguments import request
from labsim.runs.plan.planner import only_matchup
from tests.labyrinth.maps.support import random_map
from tests.sizes import size
from tests.terror_war.games import OCCUPATION

GAMES = size(2 if _loader.COMPILED else 1, 40)

BID = {"handicap": {"side": "us", "marker": "aid", "count": 2}, "wmd_available": 2}
"""With Anaconda, both sides have decisions in the set-up."""
SOLITAIRE = {"scenario": "lets-roll", "difficulty": "potent", "set": {"wmd_available": 1}}
TWO_PLAYERS = {"scenario": "anaconda", "set": {**BID, "players": 2}}
TERROR_WAR = {"scenario": OCCUPATION}
_MAP = next(
    keys for n in range(99) if len((keys := random_map(random.Random(n)))["countries"]) == 8
)
_CARDS = {"special-forces": {"copies": 20}, "raid": {"like": "predator", "copies": 9}}
_CARDS["gamble"] = {
    "side": "unassociated",
    "ops": 2,
    "copies": 20,
    "effects": [
        {"roll": {"1..3": [{"draw": 1}], "6": [{"prestige": 1}]}},
        {"choose": {"muslim": True}},
        {"cells": 1},
    ],
    "lasting": {"until": "end-of-turn", "rules": {"war_of_ideas_roll": 3, "major_jihad_margin": 4}},
}
DESIGNED = {"scenario": {"extends": "lets-roll", "players": 2, "cards": _CARDS, **_MAP}}
"""Eight new countries, new cards, and an event that rolls, draws, asks and lasts."""
SETTINGS = {"solitaire": SOLITAIRE, "two-players": TWO_PLAYERS, "terror-war": TERROR_WAR}
SETTINGS["designed"] = DESIGNED


def by_hash(view, decision):
    """A choice that any change in what is seen would change, with no memory and no luck."""
    seen = view.observation().tobytes() + repr((decision, decision.so_far)).encode()
    return decision.options[zlib.crc32(seen) % len(decision.options)]


class Hashing(labsim.Policy):
    def choose(self, view, decision):
        return by_hash(view, decision)


class Moody(labsim.Heuristic):
    """Has a memory, keeps its view and its random numbers, and mostly asks the heuristic."""

    def start(self, view):
        self.view, self.rng, self.asked = view, view.rng, []

    def choose(self, view, decision):
        assert view is self.view
        self.asked.append(decision.kind)
        if (len(self.asked) + len(decision.so_far)) % 5:
            return super().choose(view, decision)
        return self.rng.choice(decision.options)


def batch(games, seed=0, **setting):
    """The rows of `games`, as a run would have them."""
    matchup = only_matchup(request(setting.pop("scenario"), **setting))
    policies = [player.policy for player in matchup.players]
    table = matchup.game.play(
        matchup.scenario, policies, names=["a", "b"], seed=seed, game_ids=range(games), log="games"
    ).tables["games"]
    return [{name: column[i] for name, column in table.items()} for i in range(games)]


def ending(game):
    return game.outcome, game.history, game.view.to_dict(), game.observation().tolist()


def match_of(game):
    return game._playthrough.match
