"""What experiments can change in a Labyrinth scenario."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, Final

from labsim.core.game import Scenario
from labsim.core.levers import CardEvent, Lever, Step, both_ways
from labsim.games.labyrinth.data.deck import Card, build_deck
from labsim.games.labyrinth.data.world import countries_of, country_names, is_muslim
from labsim.input.dotted_keys import value_at

TRACKS: Final = {"prestige": 12, "funding": 9}
MOST_ADDED: Final = {"aid": 3, "troops": 4, "sleepers": 4}
"""To one country: any more would make it another scenario."""
HIGHEST_BID: Final = 12
BIDS: Final = (
    ("us", "aid", "the US places {} Aid"),
    ("jihadist", "besieged", "the Jihadists place {} Besieged Regime"),
)
TERMS: Final = {
    "prestige": "Prestige",
    "funding": "Funding",
    "aid": "Aid",
    "besieged": "Besieged Regime",
    "cadre": "Cadre",
    "reserves": "Reserves",
    "us": "US",
    "jihadist": "Jihadist",
    "wmd": "WMD",
    "ops": "value",
}


def levers(scenario: Scenario) -> tuple[Lever, ...]:
    found = [
        lever
        for track, top in TRACKS.items()
        for lever in both_ways(track, track, track.title(), scenario[track], 1, top)
    ]
    for id_, printed in countries_of(scenario).items():
        found += _in_country(id_, printed, scenario["countries"][id_])
    return (*found, *(_bid(*bid) for bid in BIDS))


def _in_country(
    id_: str, printed: Mapping[str, Any], country: Mapping[str, Any]
) -> Iterator[Lever]:
    """The levers of a country, if the scenario has marked it or put something in it."""
    name, marked = printed["name"], is_muslim(printed) and country["governance"] != "unmarked"
    contested = marked and country["governance"] in ("fair", "poor")
    for kind, key, noun, suits in (
        ("aid", "aid", "Aid", contested),
        ("troops", "troops", "troops", country["alignment"] == "ally"),
        ("cells", "sleepers", "sleepers", marked),
    ):
        if suits or country[key]:
            now, where = country[key], f"countries.{id_}.{key}"
            yield from both_ways(kind, where, f"{noun} in {name}", now, 0, now + MOST_ADDED[key])
    if contested or country["besieged"]:
        words = f"{'no ' if country['besieged'] else ''}Besieged Regime in {name}"
        step = Step({f"countries.{id_}.besieged": not country["besieged"]}, 1, words)
        yield Lever("besieged", (step,))


def _bid(side: str, marker: str, words: str) -> Lever:
    bid = {"handicap.side": side, "handicap.marker": marker}
    counts = range(1, HIGHEST_BID + 1)
    steps = tuple(Step({**bid, "handicap.count": n}, n, words.format(n)) for n in counts)
    return Lever("bid", steps, by_default=False)


def setting(scenario: Scenario, key: str) -> Any:
    """The value in force for a key. A card that the scenario does not change is as printed."""
    value: Any = scenario
    if key.startswith("cards."):
        value = {"cards": {id_: _card_keys(copies) for id_, copies in _cards(scenario).items()}}
    elif key.startswith("map.") and not key.endswith(("_add", "_remove")):
        value = {"map": countries_of(scenario)}
    return value_at(value, key)


def setting_name(scenario: Scenario, key: str) -> str:
    match key.split("."):
        case ["countries" | "map", id_, part]:
            return f"{_in_words(part)} in {country_names(scenario).get(id_, id_)}"
        case ["cards", id_, *_, part]:
            copies = _cards(scenario).get(id_)
            return f"{_in_words(part)} of {copies[0].name if copies else id_}"
        case ["rules", part]:
            return _in_words(part)
        case ["reserves" | "hands" as part, side]:
            return _in_words(f"{side}_{part.replace('hands', 'hand')}")
    return _in_words(key.replace(".", "_"))


def _in_words(key: str) -> str:
    return " ".join(TERMS.get(word, word) for word in key.split("_"))


def _card_keys(copies: list[Card]) -> dict[str, Any]:
    card = copies[0]
    face = {"side": card.side, "ops": card.ops, "event": card.event, "copies": len(copies)}
    return {**face, **card.script, **card.settings}


def _cards(scenario: Scenario) -> dict[str, list[Card]]:
    copies: dict[str, list[Card]] = defaultdict(list)
    for card in build_deck(scenario["cards"]).values():
        copies[card.id].append(card)
    return copies


def card_events(scenario: Scenario) -> tuple[CardEvent, ...]:
    # Oil Price Spike fetches these, and a reshuffle does not have to come first.
    face_up = {*scenario["discard"], *scenario["lapsing"], scenario["first_plot_card"]}
    return tuple(
        CardEvent(
            id_,
            copies[0].name,
            copies[0].side,
            tuple(card.number for card in copies),
            {f"cards.{id_}.event": False},
            any(card.number in face_up for card in copies),
        )
        for id_, copies in _cards(scenario).items()
        if copies[0].event and any(card.number not in scenario["removed"] for card in copies)
    )
