"""Every card of a scenario in words, and as keys to copy."""

from __future__ import annotations

import json
import re
import string
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache, partial
from typing import Any, Final

from labsim.core.event_text import Phrases, event_lines, needs_line
from labsim.core.faces import Face
from labsim.core.game import Scenario
from labsim.core.phrases import joined
from labsim.games.labyrinth.data import CARDS, FOLDER, RULES, RULINGS
from labsim.games.labyrinth.data.deck import Card, build_deck
from labsim.games.labyrinth.data.world import country_names
from labsim.games.labyrinth.scenario_files.card_phrases import SIDES, phrases_for
from labsim.input.event_data import listed, with_settings
from labsim.wording import capital, count, plural

ASSOCIATIONS: Final = {"us": "US", "jihadist": "Jihadist", "unassociated": "Unassociated"}
WITH_ARTICLE: Final = ("united-states", "united-kingdom", "philippines", "caucasus", "gulf-states")
UNTIL: Final = {"end-of-turn": "until the end of the turn", "end-of-game": "from now on"}
UNDER_RULING: Final = re.compile(r"(\w+)=([\w-]+): (.*)")
MOST_NUMBERS: Final = 4
"""Of a card with more copies, only their count is given."""


def faces(scenario: Mapping[str, Any]) -> tuple[Face, ...]:
    """In the order of their numbers. A printed card with no copies comes last."""
    return tuple(_faces(_as_json(scenario)).values())


def deck_with_texts(scenario: Scenario) -> dict[int, Card]:
    """The cards by number, as a policy sees them. No text is made until one is read."""
    read = partial(_text, _as_json(scenario))
    return {number: card._read_by(read) for number, card in build_deck(scenario["cards"]).items()}


def _as_json(scenario: Mapping[str, Any]) -> str:
    return json.dumps({key: scenario.get(key, {}) for key in ("cards", "map", "rulings")})


def _text(scenario_as_json: str, card_id: str) -> str:
    return _faces(scenario_as_json)[card_id].text


@lru_cache(maxsize=16)
def _faces(scenario_as_json: str) -> dict[str, Face]:
    scenario = json.loads(scenario_as_json)
    numbers: dict[str, list[int]] = {}
    for number, card in build_deck(scenario["cards"]).items():
        numbers.setdefault(card.id, []).append(number)
    once = {id_: keys | {"copies": 1} for id_, keys in scenario["cards"].items()}
    cards = {card.id: card for card in build_deck(once).values()}
    writer = _Writer(scenario, cards)
    return {id_: writer.face(cards[id_], numbers.get(id_, [])) for id_ in numbers | cards}


@cache
def _written() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "card_texts.toml").read_text("utf-8"))


class _Numbers(string.Formatter):
    """`{funding:+}` has a sign, and `{cells:cell}` a noun."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in ("", "+"):
            return format(value, format_spec)
        nouns = "dice" if format_spec == "die" else plural(format_spec)
        return f"{value} {format_spec if value == 1 else nouns}"


class _Writer:
    def __init__(self, scenario: Scenario, cards: Mapping[str, Card]) -> None:
        countries = country_names(scenario)
        countries |= {id_: f"the {countries[id_]}" for id_ in WITH_ARTICLE}
        names = [card.name for card in cards.values()]
        self.names = {
            id_: card.name + f" ({id_})" * (names.count(card.name) > 1)
            for id_, card in cards.items()
        }
        self.phrases = {side: phrases_for(side, countries, self.names) for side in ASSOCIATIONS}
        self.rulings = {id_: ruling["choices"][0] for id_, ruling in RULINGS.items()}
        self.rulings |= scenario["rulings"]
        self.watchers: dict[str, dict[str, bool]] = {}
        """For each marker, the names of the cards that look for it, and whether it bars them."""
        for id_, card in cards.items():
            conditions = [card.script["requires"], _coded(card).get("requires", {})]
            barring = [marker for each in conditions for marker in listed(each.get("no_event", []))]
            for marker in _events_named([*conditions, card.script["effects"]]):
                self.watchers.setdefault(marker, {})[self.names[id_]] = marker in barring

    def face(self, card: Card, numbers: list[int]) -> Face:
        phrases = self.phrases[card.side]
        lines = [] if card.event else ["This event is switched off, and can never be played."]
        lines += [*self._event(card, phrases), *self._afterwards(card)] or ["Nothing happens."]
        if len(numbers) > MOST_NUMBERS or not numbers:
            copies = f"{len(numbers) or 'no'} copies"
        else:
            copies = f"card{'s' * (len(numbers) > 1)} {joined(map(str, numbers))}"
        return Face(
            card.id,
            card.name,
            f"{ASSOCIATIONS[card.side]} event, {count(card.ops, 'op')}, {copies}",
            "\n".join(lines),
            f"cards.{card.id}",
            _keys(card, len(numbers)),
            tuple(numbers),
            card.side,
            card.ops,
        )

    def _event(self, card: Card, phrases: Phrases) -> Iterator[str]:
        script, coded = card.script, _coded(card)
        if coded:
            requires = with_settings(coded.get("requires", {}), card.settings)
            needs = [*phrases.clauses(script["requires"]), *phrases.clauses(requires)]
            yield from needs_line([*needs, *self._filled("\n".join(coded.get("needs", ())), card)])
            yield from self._filled(coded["does"], card)
        else:
            yield from event_lines(phrases, script["requires"], script["effects"])
        yield from _written()["cards"].get(card.like, {}).get("besides", "").splitlines()

    def _filled(self, text: str, card: Card) -> Iterator[str]:
        for line in _Numbers().format(text, **card.settings).splitlines():
            if not (found := UNDER_RULING.fullmatch(line)):
                yield line
            elif self.rulings[found[1]] == found[2]:
                yield found[3]

    def _afterwards(self, card: Card) -> Iterator[str]:
        lasting, remove = card.script["lasting"], card.script["remove"]
        if lasting:
            lines = _written()["markers"].get(card.marker, "").splitlines()
            lines += (_rule(*each) for each in lasting.get("rules", {}).items())
            watchers = self.watchers.get(card.marker, {})
            if barred := [name for name, bars in watchers.items() if bars]:
                lines.append(f"{joined(barred)} cannot be played.")
            if others := [name for name, bars in watchers.items() if not bars]:
                lines.append(f"It matters to {joined(others)}.")
            name = "This event" if card.marker == card.id else self.names[card.marker]
            if lines or card.like not in _written()["cards"] or card.own:
                yield f"{name} is in effect {UNTIL[lasting['until']]}{':' if lines else '.'}"
            yield from (f"  {line}" for line in lines)
        if remove:
            when = "" if remove is True else f"if {SIDES[remove]} play{'s' * (remove == 'us')} it: "
            yield capital(f"{when}Remove this card from the game.")


def _coded(card: Card) -> Mapping[str, Any]:
    return _written()["cards"][card.like] if card.script["effects"] is None else {}


def _rule(id_: str, value: int) -> str:
    return f"Rule {RULES[id_]['rule']} changes. {capital(RULES[id_]['meaning'])}: {value}."


def _events_named(data: Any) -> Iterator[str]:
    """By the conditions anywhere within an event's data."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data or ()):
        if key in ("event", "no_event"):
            yield from listed(value)
        elif isinstance(value, dict | list):
            yield from _events_named(value)


def _keys(card: Card, copies: int) -> dict[str, Any]:
    """`lasting` gives a card a marker of its own, so it is left out where the card has another."""
    keys: dict[str, Any] = {"like": card.like} if card.like and card.id not in CARDS else {}
    keys |= {"name": card.name, "side": card.side, "ops": card.ops, "copies": copies}
    keys |= {} if card.event else {"event": False}
    script = card.script
    printed = CARDS.get(card.id, {}).get("lasting")
    as_coded = script["effects"] is None and script["lasting"] == printed
    if (shared := card.marker not in ("", card.id)) or as_coded:
        script["lasting"] = None
    if shared or script["effects"] is None:
        script["effects"] = None
        keys |= card.settings
    order = ("remove", "requires", "effects", "lasting")
    return keys | {key: script[key] for key in order if script[key] not in (None, {})}
