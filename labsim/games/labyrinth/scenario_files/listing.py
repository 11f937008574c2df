"""The rows of `labsim list cards`, `countries` and `rules`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, TypeAlias

from labsim.core.game import Scenario
from labsim.games.labyrinth.data import RULES, RULINGS
from labsim.games.labyrinth.data.deck import Card, build_deck
from labsim.games.labyrinth.data.world import countries_of
from labsim.games.labyrinth.scenario_files.card_text import faces
from labsim.input.names import Names

Row: TypeAlias = dict[str, Any]


def listing(topic: str, scenario: Scenario | None = None) -> list[Row]:
    """The printed components, with a scenario's changes if one is given."""
    return _TOPICS.find(topic)(scenario or {})


def _cards(scenario: Scenario) -> list[Row]:
    """A row for each physical card, so copies share an `id`."""
    texts = {face.id: face.line for face in faces(scenario)}

    def row(card: Card) -> Row:
        script = card.script
        until = (script["lasting"] or {}).get("until")
        return {
            "number": card.number,
            "id": card.id,
            "name": card.name,
            "side": card.side,
            "ops": card.ops,
            "event": card.event,
            "mark": until == "end-of-game",
            "lapsing": until == "end-of-turn",
            "remove": {True: "always", False: "never"}.get(script["remove"], script["remove"]),
            "like": None if card.like in (card.id, "") else card.like,
            "settings": dict(card.settings),
            "text": texts[card.id],
        }

    return [row(card) for card in build_deck(scenario.get("cards", {})).values()]


def _countries(scenario: Scenario) -> list[Row]:
    """`governance` and `recruit` are None where the map prints none."""
    return [
        {
            "id": id_,
            **{key: country.get(key) for key in ("name", "kind", "resources", "oil", "governance")},
            "recruit": country.get("recruit"),
            "schengen": country["schengen"],
            "adjacent": list(country["adjacent"]),
        }
        for id_, country in countries_of(scenario).items()
    ]


def _rules(scenario: Scenario) -> list[Row]:
    """The rulebook's numbers, then the rulings that can be switched. `key` is for `--set`."""

    def row(table: str, id_: str, default: object, allowed: str, rule: str, meaning: str) -> Row:
        return {
            "id": id_,
            "key": f"{table}.{id_}",
            "value": scenario.get(table, {}).get(id_, default),
            "default": default,
            "allowed": allowed,
            "rule": rule,
            "meaning": meaning,
        }

    numbers = [
        row("rules", id_, r["default"], f"{r['low']}..{r['high']}", r["rule"], r["meaning"])
        for id_, r in RULES.items()
    ]
    switches = [
        row("rulings", id_, r["choices"][0], ",".join(map(str, r["choices"])), id_, r["meaning"])
        for id_, r in RULINGS.items()
    ]
    return numbers + switches


_TOPICS: Final = Names[Callable[[Scenario], list[Row]]](
    "topic", {"cards": _cards, "countries": _countries, "rules": _rules}
)
