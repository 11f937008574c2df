"""Terror War as a `Game`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Final, NoReturn

from labsim.core.account import Account
from labsim.core.game import Game, Scenario, Words
from labsim.core.policy import Policy
from labsim.errors import BadInput
from labsim.games.terror_war import playing, reconstruction, review
from labsim.games.terror_war.catalogue import CATALOGUE
from labsim.games.terror_war.columns import BOARD, COLUMNS, ENDINGS, TRACKS, USES
from labsim.games.terror_war.data import DEFAULT_DIFFICULTY, DIFFICULTIES
from labsim.games.terror_war.hosting.host import TerrorWarHost
from labsim.games.terror_war.interventions import interventions
from labsim.games.terror_war.layout import FATES, LAYOUT, tiles
from labsim.games.terror_war.levers import levers, random_events, setting, setting_name
from labsim.games.terror_war.policies import Events
from labsim.games.terror_war.scenario_files import describe, listing, schema
from labsim.games.terror_war.scenario_files.event_faces import faces
from labsim.games.terror_war.scenario_files.event_remarks import remarks
from labsim.games.terror_war.scenario_files.keys import DIFFICULTY_KEYS
from labsim.games.terror_war.seating import Seating
from labsim.games.terror_war.tuning import lead, tuning

SIGNATURE: Final = "723ab637f2dfd52f"
"""A hash of fixed-seed games, which tests/terror_war/test_determinism.py keeps true."""

SCENARIOS: Final = {
    "tw-historical": "Historical",
    "tw-total-war": "Total War",
    "tw-small-axis": "Small Axis of Evil",
    "tw-global-posture": "Adjust Global Posture",
}

WORDS: Final = Words(
    play="step",
    card="event",
    difficulty="rung",
    spent="EP and DO",
    uses="EP and DO",
    uses_note="An economic point and a diplomatic operation each count as one.",
    setting="street=6",
    setting_range="street=2..7",
)


class TerrorWarEvents:
    most_decks = 0
    events = staticmethod(random_events)
    play = staticmethod(partial(playing.play, count_events=True))


class TerrorWarReviewing:
    judge = "heuristic"
    reenact = staticmethod(review.reenact)
    chances = staticmethod(review.chances)

    def reenact_account(self, account: Account) -> NoReturn:
        raise BadInput("Terror War has no notation from which to review a printed game")


class TerrorWar(Game):
    id = "terror-war"
    name = "Terror War"
    sides = ("us", "terror")
    side_names = ("US", "Terror side")
    deciding_sides = ("us",)
    difficulties = DIFFICULTIES
    default_difficulty = DEFAULT_DIFFICULTY
    difficulty_keys = DIFFICULTY_KEYS
    signature = SIGNATURE
    words = WORDS
    columns = COLUMNS
    tracks = TRACKS
    endings = ENDINGS
    board = BOARD
    layout = LAYOUT
    fates = FATES
    uses = USES
    topics = tuple(listing.TOPICS.ids)
    stepping = Seating
    host = TerrorWarHost
    reviewing = TerrorWarReviewing()
    cards = TerrorWarEvents()

    tidy = staticmethod(schema.tidy)
    complete = staticmethod(schema.complete)
    caveats = staticmethod(reconstruction.caveats)
    faces = staticmethod(faces)
    remarks = staticmethod(remarks)
    notice = staticmethod(reconstruction.notice)
    cases = staticmethod(reconstruction.cases)
    reconstruction = staticmethod(reconstruction.reconstruction)
    policy_names = staticmethod(CATALOGUE.names)
    policy = staticmethod(CATALOGUE.policy)
    play = staticmethod(playing.play)
    narrate = staticmethod(playing.narrate)
    tuning = staticmethod(tuning)
    lead = staticmethod(lead)
    interventions = staticmethod(interventions)
    levers = staticmethod(levers)
    setting = staticmethod(setting)
    setting_name = staticmethod(setting_name)
    gauges = staticmethod(describe.gauges)
    describe = staticmethod(describe.describe)
    tiles = staticmethod(tiles)
    listing = staticmethod(listing.listing)

    def scenarios(self) -> dict[str, str]:
        return dict(SCENARIOS)

    def default_policy(self, side: str, scenario: Scenario) -> str:
        return "heuristic" if side == "us" else "events"

    def seat(self, scenario: Scenario, policies: Sequence[Policy]) -> Scenario:
        us, terror = policies
        CATALOGUE.check("us", us)
        if type(terror) is not Events:
            raise BadInput("the terror side makes no decisions, so its only policy is `events`")
        return scenario
