"""What experiments can change in a Terror War scenario."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Final

from labsim.core.game import Scenario
from labsim.core.levers import CardEvent, Lever, Step, both_ways
from labsim.games.terror_war.data import STRATEGIES
from labsim.games.terror_war.data.components import CELLS, SECTIONS, components
from labsim.games.terror_war.data.event_scripts import scripts
from labsim.games.terror_war.data.names import in_words, kebab, name_of
from labsim.games.terror_war.scenario_files.position import spelled_out
from labsim.games.terror_war.scenario_files.position_keys import COUNTRY_KEYS
from labsim.input.dotted_keys import value_at

MOST_MOVED: Final = 3
"""Points either way: 15.1 warns that each one counts for much."""
DIPLOMACY: Final = {"minus": -1, "standard": 0, "plus": 1}
SWITCHES: Final = {
    "full_intel": ("intel", "all CIA markers at the start"),
    "demobilization": ("options", "demobilisation"),
    "strong_diplomacy": ("options", "stronger diplomacy against events"),
    "uncertain_bin_laden": ("options", "a decoy for bin Laden"),
    "terror_nukes": ("options", "nuclear replies to invasion"),
}
_AT_SET_UP: Final = ("full_intel", "uncertain_bin_laden")


def levers(scenario: Scenario) -> tuple[Lever, ...]:
    """The knobs of 15.1, the variants of 14.4 and the other optional rules."""
    c = components(scenario)
    options = c["options"]
    found = [*_knobs(c, scenario), *_diplomacy(options["diplomacy"])]
    for option, (kind, words) in SWITCHES.items():
        if option in _AT_SET_UP and not scenario["from_set_up"]:
            continue
        told = f"{'without' if options[option] else 'with'} {words}"
        found.append(Lever(kind, (Step({f"options.{option}": not options[option]}, 1, told),)))
    return tuple(found)


def _knobs(c: Mapping[str, Any], scenario: Scenario) -> Iterator[Lever]:
    options, street = c["options"], c["street"]
    income = c["strategies"][str(STRATEGIES.index(scenario["strategy"]) + 1)]["income"]
    cap = c["economy"]["ep_cap"] + options["ep_cap_delta"]
    top = street["max"] + options["street_cap_delta"]
    for kind, option, name, usual, low, high in (
        ("ep", "start_ep_delta", "starting EP", c["setup"]["us_ep"], 0, cap),
        ("income", "income_delta", "yearly EP", income, 0, cap),
        ("ep-cap", "ep_cap_delta", "EP cap", c["economy"]["ep_cap"], 1, 99),
        ("street", "street_start_delta", "starting Street", c["setup"]["arab_street"], 0, top),
        ("street-cap", "street_cap_delta", "top of the Street", street["max"], street["min"], top),
    ):
        key, now = f"options.{option}", usual + options[option]
        if (
            scenario.get(kind) is not None
        ):  # The position's own EP or Street overrides the set-up's.
            key, now, usual = kind, scenario[kind], 0
        moved = 2 * MOST_MOVED if kind == "street-cap" else MOST_MOVED
        low, high = max(low, now - moved), min(high, now + moved)
        yield from both_ways(kind, key, name, now, low, high, usual)


def _diplomacy(now: str) -> Iterator[Lever]:
    """A roll for it is the standard on average."""
    level = DIPLOMACY.get(now, 0)
    for sign, more in ((1, "more"), (-1, "fewer")):
        sizes = sorted((sign * (other - level), id_) for id_, other in DIPLOMACY.items())
        steps = [
            Step({"options.diplomacy": id_}, size, f"{size} DO {more} a turn")
            for size, id_ in sizes
            if size > 0
        ]
        if steps:
            yield Lever("diplomacy", tuple(steps))


def random_events(scenario: Scenario) -> tuple[CardEvent, ...]:
    """Those that are switched on, on a table still to come, and not used up."""
    c = components(scenario)
    tables = [t for t in c["event_tables"].values() if t["years"][1] >= scenario["year"]]
    cells = {id_ for table in tables for row in table["grid"] for id_ in row}
    return tuple(
        CardEvent(
            kebab(id_),
            event["name"],
            "terror",
            (number,),
            {f"events.{id_}.event": False},
            event["underlined"] and event["crisis"],  # `heuristic` keeps a DO against these.
        )
        for number, (id_, event) in enumerate(c["events"].items(), 1)
        if event.get("event", True)
        and id_ in cells
        and not (event["once"] and kebab(id_) in scenario["occurred"])
    )


def setting(scenario: Scenario, key: str) -> Any:
    """The value in force for a key, whether or not the scenario changes it."""
    first, _, rest = key.removeprefix("printed.").partition(".")
    if key.startswith("printed.") or first in SECTIONS:
        return _component(components(scenario), f"{SECTIONS.get(first, first)}.{rest}")
    position = spelled_out(scenario)
    if first == "countries" and value_at(position, key) is None:
        part = COUNTRY_KEYS.get(rest.partition(".")[2])
        return part and part.default
    return value_at(position, key)


def _component(c: Mapping[str, Any], key: str) -> Any:
    match key.split("."):
        case ["event_tables", table, "cells", cell]:
            row, column = CELLS[cell]
            return c["event_tables"][table]["grid"][row][column]
        case ["events", id_, "event"] if id_ in c["events"]:
            return c["events"][id_].get("event", True)
        case ["events", id_, "requires" | "effects", *_] if id_ in c["events"]:
            return value_at(scripts(c)[id_]._asdict(), key.split(".", 2)[2])
    return value_at(c, key)


def setting_name(scenario: Scenario, key: str) -> str:
    match key.removeprefix("printed.").split("."):
        case ["units" | "regions" | "airbases" | "countries", id_, part]:
            return f"{in_words(part)} of {name_of(id_)}"
        case ["events" | "strategies" as section, id_, part]:
            name = components(scenario)[section].get(id_, {}).get("name", name_of(id_))
            return f"{in_words(part)} of {name}"
        case ["event_tables", id_, "cells", cell]:
            return f"cell {cell} of the {id_} table"
        case ["rolls" | "tables" | "picks" | "event_tables" as section, id_, part]:
            kind = "table" if section.endswith("tables") else "roll"
            return f"{in_words(part)} of the {in_words(id_)} {kind}"
        case ["economy" | "limits" | "calendar" | "rulings" | "options", part]:
            return in_words(part)
        case ["setup", part]:
            return f"{in_words(part)} at the start"
        case parts:
            return in_words("_".join(parts))
