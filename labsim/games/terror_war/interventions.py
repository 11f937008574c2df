"""What a strategy guide asks of a Terror War scenario."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Final

from labsim.core.difficulties import at_printed_difficulty
from labsim.core.game import Scenario
from labsim.core.interventions import Bar, CountryStep, Interventions, OpeningPlan
from labsim.errors import BadInput
from labsim.games.terror_war.data import STRATEGIES
from labsim.games.terror_war.data.components import components
from labsim.games.terror_war.data.names import STRATEGY_NAMES
from labsim.games.terror_war.rules.board import BASES, IDS, IRAN
from labsim.games.terror_war.rules.constants import STEPS
from labsim.games.terror_war.scenario_files.bar_keys import BARS
from labsim.games.terror_war.scenario_files.position import INVADABLE, spelled_out
from labsim.games.terror_war.scenario_files.position_checks import RESTIVE
from labsim.games.terror_war.scenario_files.schema import complete
from labsim.input.dotted_keys import nested

NOTES: Final = {
    "operations": "What the rules force still happens: a strategy's payments for energy, a forced "
    "withdrawal, and whatever an event itself does. A draw counts as no win.",
    "openings": "An opening is the grand strategy with which the game begins; the player may "
    "change it later. A strategy that can only be adopted later is among the operations.",
    "countries": "This game has no governance, so a step is the nearest in its own terms: an open "
    "airbase, an alliance with Iran, not being Hostile, or having no insurgency. A country with "
    "none of these is left out. A Hostile start counts as one of the strategy's declarations.",
    "cards": "Nobody chooses a random event, so none is dead or automatic. It is playable if it is "
    "rolled and not void, and occurs if the US does not head it off.",
}
LACKS: Final = {
    "openings": "the first strategy has been chosen, or no other may open the game",
    "luck": "it has no deal, and its events are rolled with the same dice as all else",
}


def interventions(scenario: Scenario) -> Interventions:
    barred = scenario["barred"]["us"]
    return Interventions(
        bars=tuple(
            Bar("us", use, each.name, {"barred.us": [*barred, use]}, each.column)
            for use, each in BARS.items()
            if use not in barred
        ),
        openings=tuple(_openings(scenario)),
        as_it_stands=(scenario["strategy"], f"Adopt {STRATEGY_NAMES[scenario['strategy']]}"),
        steps=tuple(
            s for s in _steps(scenario) if _fits(scenario, s.worse) and _fits(scenario, s.better)
        ),
        skill={"us": ("random", "heuristic")},
        notes=NOTES,
        lacks=LACKS,
    )


def _fits(scenario: Scenario, changes: Mapping[str, Any]) -> bool:
    try:
        complete([at_printed_difficulty(scenario), nested(changes)], "")
    except BadInput:
        return False
    return True


def _openings(scenario: Scenario) -> Iterator[OpeningPlan]:
    at_start = scenario["year"] == components(scenario)["calendar"]["first_year"]
    if at_start and not scenario["earlier_strategies"] and scenario["step"] in STEPS[:2]:
        for id_ in STRATEGIES:
            if id_ != scenario["strategy"] and _fits(scenario, {"strategy": id_}):
                yield OpeningPlan(id_, f"Adopt {STRATEGY_NAMES[id_]}", {"strategy": id_})


def _steps(scenario: Scenario) -> Iterator[CountryStep]:
    for id_, now in spelled_out(scenario)["countries"].items():
        here, status = 1 << IDS.index(id_), now["status"]
        worse: dict[str, Any] = {}
        better: dict[str, Any] = {}
        if status in ("insurgency", "unsettled", "pacified"):
            words = (
                f"Pacified rather than {'unsettled' if status == 'unsettled' else 'in insurgency'}"
            )
            same = {key: value for key, value in now.items() if key != "status"}
            if status == "pacified":
                worse = {**same, "status": "insurgency"}
            else:
                better = {**same, "status": "pacified"}
        elif status == "hostile":
            words, better = "neutral rather than Hostile", {"status": "neutral"}
        elif status == "invaded":
            continue
        elif here & BASES:
            words = "with its airbase open rather than closed"
            worse, better = ({"base": False}, {}) if now.get("base") else ({}, {"base": True})
        elif here == 1 << IRAN:
            words = "allied rather than neutral"
            other = {"status": "neutral" if status == "allied" else "allied"}
            worse, better = (other, {}) if status == "allied" else ({}, other)
        elif here & INVADABLE:
            words, worse = (
                "neutral rather than Hostile",
                {"status": "hostile"},
            )
        elif here & RESTIVE:
            words, worse = "at peace rather than in insurgency", {"status": "insurgency"}
        else:
            continue
        keys = ({f"countries.{id_}.{k}": v for k, v in own.items()} for own in (worse, better))
        yield CountryStep(id_, words, *keys)
