"""Labyrinth as a `Game`."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Final

from labsim.core.game import Game, Scenario, Words
from labsim.core.policy import Policy
from labsim.errors import BadInput
from labsim.games.labyrinth import playing
from labsim.games.labyrinth.catalogue import CATALOGUE
from labsim.games.labyrinth.columns import BOARD, COLUMNS, ENDINGS, TRACKS, USES, board_of
from labsim.games.labyrinth.data import DIFFICULTIES, SCENARIOS
from labsim.games.labyrinth.hosting.host import LabyrinthHost
from labsim.games.labyrinth.interventions import interventions
from labsim.games.labyrinth.layout import FATES, LAYOUT, layout_of, tiles
from labsim.games.labyrinth.learning import LabyrinthLearning
from labsim.games.labyrinth.levers import card_events, levers, setting, setting_name
from labsim.games.labyrinth.moves import resolve
from labsim.games.labyrinth.moves.advice import advise
from labsim.games.labyrinth.named_strategies import check_aim
from labsim.games.labyrinth.policies import Flowchart
from labsim.games.labyrinth.review import sources
from labsim.games.labyrinth.rules.constants import JIHADIST
from labsim.games.labyrinth.scenario_files import card_remarks, card_text, describe, listing, schema
from labsim.games.labyrinth.scenario_files.keys import DIFFICULTY_KEYS
from labsim.games.labyrinth.scenario_files.map_text import map_lines
from labsim.games.labyrinth.seating import Seating
from labsim.games.labyrinth.tuning import lead, tuning
from labsim.games.labyrinth.weights import warn_of_missing_section

SIGNATURE: Final = "8567019f7a62d5a9"
"""A hash of fixed-seed games, which tests/labyrinth/test_determinism.py keeps true."""


CAVEATS: Final = (
    "The printed Global table for random countries was not available. In its place a country "
    "is drawn evenly from the map, and the closest one that qualifies is taken.",
    "The printed cards and player aids were not available. Cards and doubtful rules follow "
    "model-written rulings, drawn from the rulebook and public programs, that no designer has "
    "confirmed.",
)

WORDS: Final = Words(
    luck="cards and dice",
    spent="cards",
    uses="events and operations",
    uses_note="One card can count twice, where it gives both an event and an operation.",
    setting="prestige=5",
    setting_range="prestige=4..9",
)


class LabyrinthCards:
    most_decks = 3
    events = staticmethod(card_events)
    play = staticmethod(functools.partial(playing.play, count_cards=True))


class LabyrinthMoves:
    resolve = staticmethod(resolve.resolve)
    changes = staticmethod(describe.changes)
    advise = staticmethod(advise)


class LabyrinthReviewing:
    judge = "expert"
    reenact = staticmethod(sources.reenact)
    reenact_account = staticmethod(sources.reenact_account)
    chances = staticmethod(sources.chances)


class Labyrinth(Game):
    id = "labyrinth"
    name = "Labyrinth: The War on Terror"
    sides = ("us", "jihadist")
    side_names = ("US", "Jihadist")
    difficulties = DIFFICULTIES
    default_difficulty = "basic"
    difficulty_keys = DIFFICULTY_KEYS
    default_skill = ("heuristic",)
    signature = SIGNATURE
    words = WORDS
    columns = COLUMNS
    tracks = TRACKS
    endings = ENDINGS
    board = BOARD
    layout = LAYOUT
    fates = FATES
    uses = USES
    topics = ("cards", "countries", "rules")
    cards = LabyrinthCards()
    moves = LabyrinthMoves()
    learning = LabyrinthLearning()
    stepping = Seating
    host = LabyrinthHost
    reviewing = LabyrinthReviewing()

    tidy = staticmethod(schema.tidy)
    complete = staticmethod(schema.complete)
    policy_names = staticmethod(CATALOGUE.names)
    policy = staticmethod(CATALOGUE.policy)
    play = staticmethod(playing.play)
    narrate = staticmethod(playing.narrate)
    tuning = staticmethod(tuning)
    lead = staticmethod(lead)
    remarks = staticmethod(card_remarks.remarks)
    interventions = staticmethod(interventions)
    levers = staticmethod(levers)
    setting = staticmethod(setting)
    setting_name = staticmethod(setting_name)
    gauges = staticmethod(describe.gauges)
    describe = staticmethod(describe.describe)
    faces = staticmethod(card_text.faces)
    tiles = staticmethod(tiles)
    board_of = staticmethod(board_of)
    layout_of = staticmethod(layout_of)
    listing = staticmethod(listing.listing)

    def scenarios(self) -> dict[str, str]:
        return dict(SCENARIOS)

    def describe_changes(self, scenario: Scenario) -> dict[str, str]:
        tables = (f"map.{id_}" for id_ in scenario.get("map", {}))
        return dict(zip(tables, map_lines(scenario), strict=True))

    def caveats(self, scenario: Scenario) -> tuple[str, ...]:
        return CAVEATS

    def default_policy(self, side: str, scenario: Scenario) -> str:
        return "flowchart" if side == "jihadist" and scenario["players"] == 1 else "expert"

    def seat(self, scenario: Scenario, policies: Sequence[Policy]) -> Scenario:
        solitaire = isinstance(policies[JIHADIST], Flowchart)
        for side, policy in zip(self.sides, policies, strict=True):
            CATALOGUE.check(side, policy)
            check_aim(policy, scenario)
            warn_of_missing_section(policy, side, solitaire)
        if solitaire:
            if scenario.get("barred", {}).get("jihadist"):
                raise BadInput("barred.jihadist: the flowchart makes no choices; give players=2")
            difficulty = scenario["difficulty"] or self.default_difficulty
            return {**scenario, "players": 1, "difficulty": difficulty}
        return {**scenario, "players": 2, "difficulty": None}
