"""What makes a position impossible. Whatever is merely unlikely is allowed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Final

from labsim.core.game import Scenario
from labsim.games.labyrinth.data.world import countries_of, is_muslim
from labsim.input.problems import Problem

ENDED_BY: Final = {
    "al-anbar": "anbar-awakening",
    "benazir-bhutto": "bhutto-shot",
    "abu-sayyaf": "moro-talks",
    "libyan-wmd": "libyan-deal",
}
"""Ruling R9."""
MARKER_HOMES: Final = {"sadr": ("iraq",), "ctr": ("russia", "central-asia")}


def impossibilities(scenario: Scenario) -> Iterator[Problem]:
    for id_, printed in countries_of(scenario).items():
        country = scenario["countries"][id_]
        for key, message in (*_status(printed, country), *_contents(id_, printed, country)):
            yield Problem(f"countries.{id_}.{key}", message)
    yield from _pieces(scenario)
    yield from _plot_markers(scenario)
    yield from _tracks(scenario)
    yield from _events(scenario)


def _status(printed: Mapping[str, Any], country: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    name, governance = printed["name"], country["governance"]
    if is_muslim(printed):
        if governance == "unmarked" and country["alignment"] != "unmarked":
            yield "alignment", "needs a governance beside it: good, fair, poor or islamist"
        if country["regime_change"] != "none" and governance not in ("poor", "fair"):
            yield "regime_change", f'needs poor or fair governance, not {governance}; write "none"'
    else:
        if governance != printed["governance"]:
            yield "governance", f"{name} is always {printed['governance']}; leave this key out"
        for key in ("alignment", "aid", "besieged", "regime_change", "backlash"):
            if country[key] and country[key] not in ("unmarked", "none"):
                yield key, f"is only for Muslim countries, and {name} is not one; leave it out"
    if printed["kind"] != "non-muslim" and country["posture"] != "unmarked":
        yield "posture", f"{name} has no posture; leave this key out"
    elif country["posture"] != printed.get("posture", country["posture"]):
        yield "posture", f"{name} is always {printed['posture']}; leave this key out"


def _contents(
    id_: str, printed: Mapping[str, Any], country: Mapping[str, Any]
) -> Iterator[tuple[str, str]]:
    if not is_muslim(printed) and id_ != "philippines":
        if country["troops"]:
            yield "troops", "troops can be only in Muslim countries and the Philippines"
        if "nato" in country["markers"]:
            yield "markers", "nato can be only in a Muslim country or the Philippines"
    for marker in country["markers"]:
        if id_ not in (homes := MARKER_HOMES.get(marker, (id_,))):
            yield "markers", f"{marker} can be only in {' and '.join(homes)}"
    plots, seen = country["plots"], country["plots_seen"]
    if seen and len(seen) != len(plots):
        yield "plots_seen", f"needs an entry for each of {len(plots)} plots, not {len(seen)}"
    if Counter(country["backlash"]) - Counter(plots):
        yield "backlash", f"must be among the country's plots, which are {plots}"


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{where} {count}" for where, count in counts.items() if count)


def _pieces(scenario: Scenario) -> Iterator[Problem]:
    countries, rules = scenario["countries"], scenario["rules"]
    for piece, keys in (("cells", ("sleepers", "actives")), ("troops", ("troops",))):
        counts = {id_: sum(country[key] for key in keys) for id_, country in countries.items()}
        if (total := sum(counts.values())) > rules[piece]:
            yield Problem(
                "countries",
                f"{total} {piece} on the map ({' and '.join(keys)}: {_tally(counts)}), but the box "
                f"holds {rules[piece]}; take some off, or raise rules.{piece}",
            )
    nato = [id_ for id_, country in countries.items() if "nato" in country["markers"]]
    if len(nato) > 1:
        yield Problem(f"countries.{nato[1]}.markers", f"the one nato marker is in {nato[0]}")


def _plot_markers(scenario: Scenario) -> Iterator[Problem]:
    rules, aside = scenario["rules"], scenario["plots_set_aside"] or []

    def on_map(marker: int | str) -> dict[str, int]:
        countries = scenario["countries"].items()
        return {f"countries.{id_}.plots": c["plots"].count(marker) for id_, c in countries}

    def excess(counts: Mapping[str, int], most: int, what: str, limit: str) -> Iterator[Problem]:
        if (total := sum(counts.values())) > most:
            key = [key for key, count in counts.items() if count][-1]
            yield Problem(key, f"{total} {what} ({_tally(counts)}), but {limit} {most}")

    spare = scenario["wmd_available"]
    for value in (1, 2, 3):
        counts = {**on_map(value), "plots_set_aside": aside.count(value)}
        box = rules[f"plot_markers_{value}"]
        spare += max(0, box - sum(counts.values()))
        yield from excess(counts, box, f"plot markers numbered {value}", "the box holds")
    yield from excess(on_map("unknown"), spare, "unknown plots", "the markers Available number")
    wmd = {**on_map("wmd"), "wmd_available": scenario["wmd_available"]}
    box = rules["wmd_from_events"] + rules["wmd_in_arsenal"]
    yield from excess(wmd, box, "WMD markers", "the box holds")
    if (scenario["wmd_in_box"] or 0) > (most := rules["wmd_from_events"]):
        yield Problem("wmd_in_box", f"must be from 0 to {most} (rules.wmd_from_events)")


def _tracks(scenario: Scenario) -> Iterator[Problem]:
    deck, decks = scenario["deck"], scenario["decks"]
    if deck > decks:
        yield Problem("deck", f"is {deck}, but decks is {decks}; lower deck or raise decks")
    most = scenario["rules"]["max_reserves"]
    for event in scenario["events"]:
        altered = scenario["cards"].get(event, {}).get("lasting", {}).get("rules", {})
        most = altered.get("max_reserves", most)
    for side, points in scenario["reserves"].items():
        if points > most:
            message = f"must be from 0 to {most} (rules.max_reserves), not {points}"
            yield Problem(f"reserves.{side}", message)


def _events(scenario: Scenario) -> Iterator[Problem]:
    events = scenario["events"]
    for event, ender in ENDED_BY.items():
        changes = (scenario["cards"].get(id_, {}) for id_ in (event, ender))
        printed = not any(change.keys() & {"effects", "requires"} for change in changes)
        if event in events and ender in events and printed:
            yield Problem("events", f"{ender} ends {event} (ruling R9); keep one of them")
    for event in scenario["flipped"]:
        if event in events:
            yield Problem(
                "flipped", f"{event} is also in events; a flipped marker leaves that list"
            )
