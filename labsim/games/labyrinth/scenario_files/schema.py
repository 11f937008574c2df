"""Merging and checking the keys of scenario files, to give a position with every key filled in."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from typing import Any

from labsim.core.game import Scenario
from labsim.games.labyrinth.data import COUNTRIES, DIFFICULTIES
from labsim.games.labyrinth.data.world import World, countries_of, is_muslim
from labsim.games.labyrinth.scenario_files.card_changes import sound_changes, sound_events
from labsim.games.labyrinth.scenario_files.card_places import place_cards
from labsim.games.labyrinth.scenario_files.checks import impossibilities
from labsim.games.labyrinth.scenario_files.intervention_keys import fill_in_interventions
from labsim.games.labyrinth.scenario_files.keys import COUNTRY_KEYS, FILE, KEYS
from labsim.games.labyrinth.scenario_files.map_changes import sound_map, with_known_countries
from labsim.input.dotted_keys import merged
from labsim.input.field_types import attempt
from labsim.input.problems import Problem, refuse


def tidy(keys: Mapping[str, Any], source: str) -> dict[str, Any]:
    """One file's keys and values in their standard spelling, with nothing filled in."""
    problems: list[Problem] = []
    layer: dict[str, Any] = attempt(FILE, keys, "", problems) or {}
    _move_us_posture(layer, problems)
    refuse(problems, source, layer)
    return layer


def complete(layers: Sequence[Mapping[str, Any]], source: str) -> Scenario:
    """Merge tidy layers, the last on top, fill in defaults and check the position."""
    scenario: Scenario = {name: key.default for name, key in KEYS.items()}
    removed_add: list[int | str] = []
    problems: list[Problem] = []
    changes = sound_map([layer.get("map", {}) for layer in layers], problems)
    world = countries_of({"map": changes})
    for layer in layers:
        layer = with_known_countries(layer, world, problems)
        removed_add = [*([] if "removed" in layer else removed_add), *layer.get("removed_add", [])]
        scenario = merged(merged(scenario, _outdated_by(layer)), layer)
    scenario = copy.deepcopy({name: scenario[name] for name in KEYS})

    scenario["map"] = changes
    _fill_in(scenario, world)
    problems += fill_in_interventions(scenario)
    scenario["handicap"] = _handicap(scenario["handicap"], problems)
    scenario["cards"] = sound_changes(scenario["cards"], world, problems)
    scenario["events"] = sound_events(scenario["events"], scenario["cards"], problems)
    place_cards(scenario, removed_add, problems)
    refuse([*problems, *impossibilities(scenario)], source)
    return scenario


def _move_us_posture(layer: dict[str, Any], problems: list[Problem]) -> None:
    """Keep the US's posture under one key, so that the last layer to give it wins."""
    countries = layer.get("countries", {})
    posture = countries.get("united-states", {}).pop("posture", None)
    # Whoever edits `us_posture` in a written position should not have to edit its copy as well.
    if posture is None or ("us_posture" in layer and countries.keys() >= COUNTRIES.keys()):
        return
    key = "countries.united-states.posture"
    if posture == "unmarked":
        problems.append(Problem(key, "must be hard or soft; the US is never unmarked"))
    elif layer.setdefault("us_posture", posture) != posture:
        problems.append(Problem(key, f"is {posture}, but us_posture is not; keep only us_posture"))


def _outdated_by(layer: Mapping[str, Any]) -> dict[str, Any]:
    """Blanks for the inherited values that describe something which this layer replaces."""
    countries: dict[str, dict[str, Any]] = {}
    blanks: dict[str, Any] = {"countries": countries}
    for id_, country in layer.get("countries", {}).items():
        countries[id_] = {"plots_seen": [], "backlash": []} if "plots" in country else {}
        if country.get("governance") == "unmarked":
            countries[id_]["alignment"] = "unmarked"
        elif country.get("governance") == "islamist" and id_ == "pakistan":
            blanks["arsenal"] = None
    if layer.get("first_plot") is False:
        blanks["first_plot_card"] = None
    if "wmd_available" in layer:
        blanks["plots_set_aside"] = None
    return blanks


def _fill_in(scenario: Scenario, world: World) -> None:
    written = scenario["countries"]
    countries = {id_: _country(printed, written.get(id_, {})) for id_, printed in world.items()}
    countries["united-states"]["posture"] = scenario["us_posture"]
    hands = scenario["hands"] or {}
    scenario.update(
        name=scenario["name"] or KEYS["name"].default,
        difficulty=(scenario["difficulty"] or DIFFICULTIES[0])
        if scenario["players"] == 1
        else None,
        first_plot=scenario["first_plot"] or scenario["first_plot_card"] is not None,
        hands={side: hands.get(side) for side in ("us", "jihadist")},
        countries=countries,
    )
    if scenario["arsenal"] is None:
        scenario["arsenal"] = _arsenal_is_unreleased(scenario)


def _arsenal_is_unreleased(scenario: Scenario) -> bool:
    """Islamist Rule in Pakistan shows that it is not, and so do more WMD than events can give."""
    countries = scenario["countries"]
    on_map = sum(country["plots"].count("wmd") for country in countries.values())
    elsewhere = on_map + scenario["wmd_available"] + (scenario["wmd_in_box"] or 0)
    from_events: int = scenario["rules"]["wmd_from_events"]
    return bool(countries["pakistan"]["governance"] != "islamist" and elsewhere <= from_events)


def _country(printed: Mapping[str, Any], written: Mapping[str, Any]) -> dict[str, Any]:
    country = {name: written.get(name, copy.copy(k.default)) for name, k in COUNTRY_KEYS.items()}
    if "posture" not in written:
        country["posture"] = printed.get("posture", "unmarked")
    if country["governance"] == "unmarked":
        country["governance"] = printed.get("governance", "unmarked")
    elif is_muslim(printed) and country["alignment"] == "unmarked":
        country["alignment"] = "adversary" if country["governance"] == "islamist" else "neutral"
    return country


def _handicap(bid: Mapping[str, Any] | None, problems: list[Problem]) -> dict[str, Any] | None:
    if not bid:
        return None
    needed = {"side": "us or jihadist", "marker": "aid or besieged", "count": "how many markers"}
    for key, what in needed.items():
        if key not in bid:
            problems.append(Problem(f"handicap.{key}", f"is missing; give {what}"))
    return {key: bid.get(key) for key in needed}
