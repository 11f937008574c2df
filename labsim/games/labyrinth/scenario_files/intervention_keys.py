"""The keys by which an experiment restricts play, or gives a game other luck."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from labsim.core.game import Scenario
from labsim.games.labyrinth.data.world import country_names
from labsim.games.labyrinth.scenario_files.map_keys import COUNTRY_LIST
from labsim.input.field_types import Choice, Integer, Key, ListOf, Maybe, Table
from labsim.input.problems import Problem
from labsim.wording import count, series

BARS: Final = {
    "us": {
        "war-of-ideas": "War of Ideas",
        "deploy": "Deploy",
        "regime-change": "Regime Change",
        "withdraw": "Withdraw",
        "disrupt": "Disrupt",
        "alert": "Alert",
        "reassess": "Reassessment",
        "event": "playing events",
        "reserves": "adding to Reserves",
        "hold": "holding a card",
    },
    "jihadist": {
        "recruit": "Recruit",
        "travel": "Travel",
        "jihad": "Minor Jihad",
        "major-jihad": "Major Jihad",
        "plot": "Plot",
        "event": "playing events",
        "reserves": "adding to Reserves",
    },
}
"""By side, the uses that can be barred, with their names."""
AIMED: Final = ("war-of-ideas", "deploy", "regime-change", "disrupt")
"""The uses of an opening that can be bound to countries."""
_SPELLINGS: Final = {"events": "event", "reassessment": "reassess", "minor-jihad": "jihad"}


def _use(uses: list[str]) -> Choice:
    return Choice("use", uses, {word: use for word, use in _SPELLINGS.items() if use in uses})


INTERVENTION_KEYS: Final = {
    "barred": Key(
        Table({side: ListOf(_use(list(BARS[side])), repeats=False) for side in BARS}, "side"),
        {"us": [], "jihadist": []},
        "The uses of a card that each side may not choose.",
    ),
    "opening": Key(
        Maybe(
            Table(
                {
                    "use": _use([*AIMED, "withdraw", "reassess"]),
                    "countries": COUNTRY_LIST,
                    "plays": Integer(1, 40),
                }
            )
        ),
        None,
        "An operation that the US must make so many times in this turn, whenever it can.",
    ),
    "luck": Key(
        Maybe(Table(dict.fromkeys(("cards", "dice"), Integer(0, 1_000_000)))),
        None,
        "Which of its deals, and which of its runs of dice, each game gets.",
    ),
}


def fill_in_interventions(scenario: Scenario) -> Iterator[Problem]:
    if scenario["luck"] is not None:
        scenario["luck"] = {"cards": 0, "dice": 0, **scenario["luck"]}
    if not (opening := scenario["opening"]):
        scenario["opening"] = None
        return
    opening = scenario["opening"] = {"use": None, "countries": [], "plays": 1, **opening}
    if (use := opening["use"]) is None:
        yield Problem("opening.use", "is missing; give an operation, such as war-of-ideas")
    elif use in scenario["barred"]["us"]:
        yield Problem("opening.use", f"the US is barred from {use}; keep one of the two")
    elif opening["countries"] and use not in AIMED:
        yield Problem("opening.countries", f"{use} takes no countries; write []")


def intervention_lines(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """For `show`. A scenario that 0.1.0 stored has none of these keys."""
    for side, uses in scenario.get("barred", {}).items():
        if uses:
            who = "the US" if side == "us" else "the Jihadists"
            yield "Barred", f"{who} from {series((BARS[side][use] for use in uses), 10)}"
    if opening := scenario.get("opening"):
        where = " or ".join(country_names(scenario)[id_] for id_ in opening["countries"])
        plays = f"{count(opening['plays'], 'play')} of {BARS['us'][opening['use']]}"
        yield "Opening", plays + f" in {where}" * bool(where)
    if luck := scenario.get("luck"):
        yield "Luck", f"deal {luck['cards']} and dice {luck['dice']}"
