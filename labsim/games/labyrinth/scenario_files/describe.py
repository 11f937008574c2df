"""A position in words, and the difference between two."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Final

from labsim.core.difficulties import difficulty_lines
from labsim.core.game import Scenario
from labsim.core.position_text import ARROW, came_and_went, position_text
from labsim.games.labyrinth.data import CARDS, RULES, RULINGS
from labsim.games.labyrinth.data.deck import Card, build_deck
from labsim.games.labyrinth.data.world import countries_of, country_names, is_muslim
from labsim.games.labyrinth.scenario_files.intervention_keys import intervention_lines
from labsim.games.labyrinth.scenario_files.map_text import map_lines
from labsim.wording import count

SIDES: Final = {"us": "US", "jihadist": "Jihadist"}
MARKERS: Final = {"nato": "NATO", "sadr": "Sadr", "ctr": "CTR"}
COUNTED: Final = {
    "troops": "troops",
    "sleepers": "Sleeper cells",
    "actives": "Active cells",
    "aid": "Aid",
}
FLAGGED: Final = {"cadre": "Cadre", "besieged": "Besieged Regime"}
TRACKS: Final = {
    "prestige": "Prestige",
    "funding": "Funding",
    "wmd_available": "WMD Available",
    "deck": "Deck",
}
STEPS: Final = {
    "place-three-cells": "the Jihadists place a cell in each of three countries other than the US",
    "roll-schengen-postures": "each Schengen country's posture is rolled",
    "shuffle-pile": "the Jihadist pile is shuffled",
}
_PRINTED_DECK: Final = build_deck({})


def describe(scenario: Scenario) -> str:
    """A position as plain text."""
    parts = (_tracks(scenario), _map(scenario), _cards(scenario), _variant(scenario))
    return position_text(scenario, _game(scenario), *parts)


def overview(position: Scenario, whole: bool) -> list[list[tuple[str, str]]]:
    """A position for its player, in few lines. Only the `whole` has the piles and the variant."""
    printed, countries = countries_of(position), []
    bare: dict[str, list[str]] = {"Hard": [], "Soft": []}
    for id_, (name, facts) in zip(position["countries"], _map(position), strict=True):
        if facts in bare:
            bare[facts].append(name)
        else:
            resources = f" ({printed[id_]['resources']})" if is_muslim(printed[id_]) else ""
            countries.append((name + resources, facts))
    countries += [(posture, ", ".join(names)) for posture, names in bare.items()]
    piles = ("Removed", "Discard pile", "Lapsing")
    left_out = ("US hand", "Jihadist hand", "Shown", "Set-up", *(() if whole else piles))
    cards = [row for row in _cards(position) if row[0] not in left_out]
    variant = list(_variant(position)) if whole else []
    return [[("Game", _game(position)), *_tracks(position), *cards], countries, variant]


def marker_moves(before: Scenario, after: Scenario) -> list[str]:
    """The markers of a printed board's tracks that follow from the map, where they have moved."""
    old = dict(_tracks(before))
    moved = {label: text for label, text in _tracks(after) if text != old[label]}
    return [f"{key}: {moved[key]}" for key in ("GWOT", "Resources", "Countries") if key in moved]


def gauges(position: Scenario, sides: Sequence[str]) -> dict[str, str]:
    """The tracks, and the hands of these sides. The solitaire Jihadist's pile is nobody's hand."""
    found, deck = dict(_tracks(position)), _deck(position)
    if len(sides) < len(SIDES):
        del found["WMD"]  # How many are Available tells what a face-down plot is.
    for side in sides:
        if side == "us" or position["players"] == 2:
            cards = [card for card in position["hands"][side] or () if card in deck]
            found[f"{SIDES[side]} hand"] = ", ".join(f"{deck[n].name} ({n})" for n in cards)
    return found


def changes(before: Scenario, after: Scenario) -> list[str]:
    """What differs between two positions, a short phrase each.

    Bookkeeping is left out: whose move it is, the hands and the discard pile.
    """
    phrases: list[str] = []
    names = country_names(after)
    for id_, new in after["countries"].items():
        if new != (old := before["countries"][id_]):
            phrases += (f"{names[id_]}: {phrase}" for phrase in _country_changes(id_, old, new))
    phrases += _track_changes(before, after)
    phrases += _card_changes(before, after)
    if after["winner"] and not before["winner"]:
        phrases.append(_result(after))
    return phrases


def _word(value: str) -> str:
    return "Islamist Rule" if value == "islamist" else value.capitalize()


def _plot(marker: int | str) -> str:
    return {"wmd": "WMD plot", "unknown": "unknown plot"}.get(str(marker), f"plot {marker}")


def _deck(scenario: Scenario) -> Mapping[int, Card]:
    return build_deck(scenario["cards"]) if scenario["cards"] else _PRINTED_DECK


def _result(scenario: Scenario) -> str:
    winner = "The US wins" if scenario["winner"] == "us" else "The Jihadists win"
    return f"{winner} ({scenario['reason']})" if scenario["reason"] else winner


def _game(scenario: Scenario) -> str:
    difficulty = scenario["difficulty"]
    facts = [
        f"Solitaire at {_word(difficulty)}" if difficulty else "Two players",
        *(["mini-decks"] if scenario["mini_decks"] else []),
        f"deck {scenario['deck']} of {scenario['decks']}",
        f"turn {scenario['turn']}",
    ]
    if scenario["winner"]:
        return f"{', '.join(facts)}. {_result(scenario)}."
    if side := scenario["to_move"]:
        facts.append(
            f"{SIDES[side]} Action Phase, {count(scenario['cards_played'], 'card')} played"
        )
    return f"{', '.join(facts)}."


def _tracks(scenario: Scenario) -> Iterator[tuple[str, str]]:
    countries, rules = scenario["countries"], scenario["rules"]
    prestige, funding = scenario["prestige"], scenario["funding"]
    yield "Prestige", f"{prestige} ({('Low', 'Medium', 'High', 'Very High')[(prestige - 1) // 3]})"
    yield "Funding", f"{funding} ({('Tight', 'Moderate', 'Ample')[(funding - 1) // 3]})"
    yield "GWOT", _gwot(scenario)
    troops = rules["troops"] - sum(country["troops"] for country in countries.values())
    box = ("Overstretch", "War", "Low Intensity")[min(2, troops // rules["troops_per_box"])]
    yield "Troops", f"{troops} on the track ({box})"
    cells = sum(country["sleepers"] + country["actives"] for country in countries.values())
    yield "Cells", f"{rules['cells'] - cells} on the track"

    spikes = scenario["events"].count("oil-price-spike")
    count: Counter[str] = Counter()
    resources: Counter[str] = Counter()
    for id_, printed in countries_of(scenario).items():
        if is_muslim(printed):
            count[countries[id_]["governance"]] += 1
            resources[countries[id_]["governance"]] += (
                printed["resources"] + spikes * printed["oil"]
            )
    yield "Resources", f"{resources['good']} Good, {resources['islamist']} Islamist Rule"
    better, worse = count["good"] + count["fair"], count["poor"] + count["islamist"]
    yield "Countries", f"{better} Fair or Good, {worse} Poor or Islamist Rule"
    reserves = scenario["reserves"].items()
    yield "Reserves", ", ".join(f"{SIDES[side]} {points}" for side, points in reserves if points)
    wmd = [f"{scenario['wmd_available']} Available"] if scenario["wmd_available"] else []
    yield "WMD", ", ".join(wmd + ([] if scenario["arsenal"] else ["Pakistan's arsenal released"]))


def _gwot(scenario: Scenario) -> str:
    """The GWOT track in words (4.7.2)."""
    others = (country for id_, country in scenario["countries"].items() if id_ != "united-states")
    postures = Counter(country["posture"] for country in others)
    world = "hard" if postures["hard"] > postures["soft"] else "soft"
    lead = min(3, abs(postures["hard"] - postures["soft"]))
    us = scenario["us_posture"]
    penalty = f", penalty {lead}" if lead and world != us else ""
    return f"US {_word(us)}, world {f'{_word(world)} {lead}' if lead else 'even'}{penalty}"


def _map(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """Every country with something on it."""
    names = country_names(scenario)
    for id_, country in scenario["countries"].items():
        facts = [_status(id_, country)] if _status(id_, country) != "Unmarked" else []
        facts += [
            count(country[key], noun.removesuffix("s")) if key != "aid" else f"{country[key]} Aid"
            for key, noun in COUNTED.items()
            if country[key]
        ]
        facts += [name for key, name in FLAGGED.items() if country[key]]
        if country["regime_change"] != "none":
            facts.append(f"Regime Change ({country['regime_change']})")
        facts += map(_plot, country["plots"])
        facts += (f"Backlash on {_plot(marker)}" for marker in country["backlash"])
        facts += (MARKERS[marker] for marker in country["markers"])
        yield names[id_], ", ".join(facts)


def _status(id_: str, country: Mapping[str, Any]) -> str:
    """`Poor Ally`, `Soft` or `Unmarked`. The US's posture is told with the tracks."""
    if country["alignment"] != "unmarked":
        return f"{_word(country['governance'])} {_word(country['alignment'])}"
    return "Unmarked" if id_ == "united-states" else _word(country["posture"])


def _event_names(scenario: Scenario, events: list[str]) -> list[str]:
    names = {card.id: card.name for card in _deck(scenario).values()}
    return [names.get(id_) or CARDS.get(id_, {}).get("name", id_) for id_ in events]


def _cards(scenario: Scenario) -> Iterator[tuple[str, str]]:
    deck = _deck(scenario)

    def titles(cards: Iterable[Any]) -> str:
        return ", ".join(f"{deck[n].name} ({n})" if n in deck else "unknown" for n in cards if n)

    yield "Events", ", ".join(_event_names(scenario, scenario["events"]))
    yield "Flipped by Leak", ", ".join(CARDS[event]["name"] for event in scenario["flipped"])
    for side, hand in scenario["hands"].items():
        yield f"{SIDES[side]} hand", "to be dealt" if hand is None else titles(hand) or "empty"
    yield "Shown", titles(scenario["shown"])
    yield "1st Plot", titles([scenario["first_plot_card"]]) or "played" * scenario["first_plot"]
    yield "Lapsing", titles(scenario["lapsing"])
    yield "Removed", titles(scenario["removed"])
    yield "Discard pile", titles(scenario["discard"])
    yield "Set-up", "; ".join(STEPS[step] for step in scenario["setup"])


def _variant(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """Where the scenario departs from the printed game."""
    if bid := scenario["handicap"]:
        markers = count(bid["count"], f"{FLAGGED.get(bid['marker'], 'Aid')} marker")
        yield "Handicap", f"{markers}, placed by the {SIDES[bid['side']]} side at set-up"
    for id_, change in scenario["cards"].items():
        keys = (f"{k} = {str(v).lower() if isinstance(v, bool) else v}" for k, v in change.items())
        yield "Card", f"{id_}: {', '.join(keys)}"
    yield from intervention_lines(scenario)
    yield from difficulty_lines(scenario)
    yield from (("Map", line) for line in map_lines(scenario))
    for name, value in scenario["rules"].items():
        if value != (usual := RULES[name]["default"]):
            yield "Rule", f"{name} = {value} (printed: {usual})"
    for label, value in scenario["rulings"].items():
        if value != (usual := RULINGS[label]["choices"][0]):
            yield "Ruling", f"{label} = {value} (default: {usual})"


def _country_changes(id_: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    if _status(id_, old) != _status(id_, new):
        shifted = [key for key in ("governance", "alignment") if old[key] != new[key]]
        if len(shifted) == 1:
            yield f"{_word(old[shifted[0]])} {ARROW} {_word(new[shifted[0]])}"
        else:
            yield f"{_status(id_, old)} {ARROW} {_status(id_, new)}"
    for key, noun in COUNTED.items():
        if old[key] != new[key]:
            yield f"{noun} {old[key]} {ARROW} {new[key]}"
    for key, name in FLAGGED.items():
        if old[key] != new[key]:
            yield f"{name} {'placed' if new[key] else 'removed'}"
    was, now = old["regime_change"], new["regime_change"]
    if was != now:
        moved = "removed" if now == "none" else f"{was} {ARROW} {now}"
        yield f"Regime Change {'placed' if was == 'none' else moved}"
    if old["plots"] != new["plots"]:
        yield from came_and_went(map(_plot, old["plots"]), map(_plot, new["plots"]))
    if len(new["backlash"]) > len(old["backlash"]):
        yield "Backlash marks a plot"
    if old["markers"] != new["markers"]:
        name_of = MARKERS.__getitem__
        yield from came_and_went(map(name_of, old["markers"]), map(name_of, new["markers"]))


def _track_changes(before: Scenario, after: Scenario) -> Iterator[str]:
    if before["us_posture"] != after["us_posture"]:
        yield f"US posture {_word(before['us_posture'])} {ARROW} {_word(after['us_posture'])}"
    for key, name in TRACKS.items():
        if before[key] != after[key]:
            yield f"{name} {before[key]} {ARROW} {after[key]}"
    for side, name in SIDES.items():
        if before["reserves"][side] != after["reserves"][side]:
            yield f"{name} Reserves {before['reserves'][side]} {ARROW} {after['reserves'][side]}"
    if before["arsenal"] and not after["arsenal"]:
        yield "Pakistan's arsenal released"


def _card_changes(before: Scenario, after: Scenario) -> Iterator[str]:
    flipped = [event for event in after["flipped"] if event not in before["flipped"]]
    if before["events"] != after["events"]:
        old = _event_names(before, [event for event in before["events"] if event not in flipped])
        new = _event_names(after, after["events"])
        yield from came_and_went(old, new, "takes effect", "ends")
    yield from (f"{CARDS[event]['name']} flipped by Leak" for event in flipped)
    if gone := [number for number in after["removed"] if number not in before["removed"]]:
        deck = _deck(after)
        yield from (f"{deck[number].name} leaves the game" for number in gone)
