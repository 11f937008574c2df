"""What a result must say of the assumed values, and the changes that measure their weight."""

from __future__ import annotations

import json
from functools import lru_cache
from typing import Final

from labsim.core.difficulties import at_printed_difficulty
from labsim.core.game import Case, Doubt, Reconstruction, Scenario
from labsim.errors import BadInput
from labsim.games.terror_war.data import ASSUMED, FILE
from labsim.games.terror_war.data.components import components, drawn
from labsim.games.terror_war.data.doubts import doubts_file
from labsim.games.terror_war.data.names import in_words
from labsim.games.terror_war.data.provenance import provenance
from labsim.games.terror_war.scenario_files.schema import complete
from labsim.input.names import slug

RULINGS: Final = (
    "Where the rulebook is silent or contradicts itself, play follows model-written rulings that "
    "no designer has confirmed."
)


def _assumed(scenario: Scenario) -> str | None:
    """How many values are assumed, in words, if any is."""
    return _assumed_beside(json.dumps(scenario.get("printed", {})))


@lru_cache(maxsize=16)
def _assumed_beside(printed: str) -> str | None:
    """A study's many scenarios mostly share their printed values."""
    sources = [value.source for value in provenance({"printed": json.loads(printed)}).values()]
    count = sources.count(ASSUMED)
    verb = "is" if count == 1 else "are"
    return f"{count} of its {len(sources):,} component values {verb} assumed" if count else None


def notice(scenario: Scenario) -> str | None:
    assumed = _assumed(scenario)
    return assumed and (
        f"This describes a reconstruction: {assumed}, not Terror War's printed ones. Other "
        "plausible values give other rates and rankings: see “labsim reconstructions”."
    )


def caveats(scenario: Scenario) -> tuple[str, ...]:
    if not (assumed := _assumed(scenario)):
        return (RULINGS,)
    components_note = (
        f"Terror War's printed map, counters and tables were not available, so {assumed}. "
        "The assumptions are model-written, and none was tuned to a win rate."
    )
    return components_note, RULINGS


def cases(scenario: Scenario) -> tuple[Case, ...]:
    """The sensitivity cases, less the ends that change nothing or do not fit the position."""
    return _cases(json.dumps(scenario)) if _is_baseline(scenario) else ()


def _is_baseline(scenario: Scenario) -> bool:
    return scenario["sensitivity"] == "none" and not scenario.get("reconstruction_number")


def reconstruction(scenario: Scenario, number: int) -> Reconstruction | None:
    if not (_is_baseline(scenario) and (found := drawn(number, scenario))):
        return None
    written = doubts_file()["doubts"]
    doubts = (
        Doubt(slug(id_), written[id_]["name"], written[id_]["why"], (*own.values,), own.measures)
        for id_, own in found.items()
    )
    return Reconstruction({"reconstruction_number": number}, tuple(doubts))


@lru_cache(maxsize=256)
def _cases(written: str) -> tuple[Case, ...]:
    """Every end is checked as a scenario of its own, and a report asks again for each page."""
    scenario = at_printed_difficulty(json.loads(written))
    usual = components(scenario)

    def end(id_: str) -> dict[str, str] | None:
        change = {"sensitivity": id_}
        try:
            changed = complete([scenario, change], id_)
        except BadInput:
            return None
        return change if components(changed) != usual else None

    found = (
        Case(
            slug(id_),
            _name(id_),
            doubt["why"],
            end(f"{slug(id_)}-low"),
            end(f"{slug(id_)}-high"),
        )
        for id_, doubt in FILE["sensitivity"].items()
    )
    return tuple(case for case in found if case.low or case.high)


def _name(id_: str) -> str:
    words = in_words(id_).replace("bin laden", "bin Laden")
    return words[0].upper() + words[1:]
