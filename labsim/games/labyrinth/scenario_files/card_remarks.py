"""What `check` points out: a changed card that can never be played, or that does nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Final

from labsim.core.game import Scenario
from labsim.games.labyrinth.data.deck import Card, build_deck
from labsim.games.labyrinth.data.rule_kinds import AT_DEAL
from labsim.games.labyrinth.data.world import MUSLIM_KINDS, countries_of
from labsim.games.labyrinth.rules.constants import MAX_FUNDING, MAX_PRESTIGE, MAX_WORLD_POSTURE
from labsim.games.labyrinth.rules.markers import MARKER_IDS
from labsim.games.labyrinth.scenario_files.checks import MARKER_HOMES
from labsim.games.labyrinth.scenario_files.event_words import BOXES, COUNTRY_EFFECTS, LEVELS
from labsim.input.allowed_values import allows
from labsim.input.event_data import branches, entries, listed
from labsim.input.event_grammar import PLACES

Words = Mapping[str, Any]
FOR_MUSLIM_COUNTRIES: Final = ("governance", "alignment", "aid", "besieged")
SWITCHES: Final = ("besieged", "cadre")
"""The effects that do something when they are false."""
UNMOVED: Final = {
    "better": {"good"},
    "worse": {"poor", "islamist"},
    "toward-ally": {"ally"},
    "toward-adversary": {"adversary"},
}


def remarks(scenario: Scenario) -> tuple[str, ...]:
    deck = {card.id: card for card in build_deck(scenario["cards"]).values() if card.event}
    changed = [
        card
        for id_, card in deck.items()
        if scenario["cards"].get(id_, {}).keys() - {"name", "ops", "copies", "event"}
    ]
    reviewer = _Reviewer(scenario, deck.values())
    return tuple(f"cards.{card.id}{remark}" for card in changed for remark in reviewer.review(card))


class _Reviewer:
    """It remarks only on what is sure, so it passes some conditions that cannot hold together."""

    def __init__(self, scenario: Scenario, cards: Iterable[Card]) -> None:
        self.scenario = scenario
        self.cards = list(cards)
        self.world = countries_of(scenario)

    def review(self, card: Card) -> Iterator[str]:
        script = card.script
        if obstacle := self._obstacle(card, script["requires"]):
            yield f": can never be played, as requires.{obstacle} never holds"
        effects = script["effects"] or []
        choice: Words = next((entry["choose"] for entry in effects if "choose" in entry), {})
        barred = script["requires"].get("no_country", {"": None})
        if choice and (not self._countries(choice) or barred.items() <= choice.items()):
            yield ": can never be played, as no country can fit its first `choose`"
            return
        idle: list[str] = []
        acts = self._acts(card, effects, set(), ".effects.", idle) or script["effects"] is None
        lasts = self._lasts(card, script["lasting"] or {}, idle)
        yield from idle
        if not (acts or lasts):
            yield ": its event has no effect"

    # Conditions

    def _obstacle(self, card: Card, words: Words) -> str:
        """The key of a condition that can never hold, if there is one."""
        for word, allowed in words.items():
            if word == "any_of":
                possible = not all(self._obstacle(card, option) for option in allowed)
            elif word == "any_country":
                barred = words.get("no_country", {"": None})
                possible = bool(self._countries(allowed)) and not barred.items() <= allowed.items()
            elif word == "no_country":
                possible = not any(self._fits(id_, allowed, all) for id_ in self.world)
            elif word == "countries":
                possible = all(self._fits(id_, fitting) for id_, fitting in allowed.items())
            elif word == "event":
                others = {other.marker for other in self.cards if other.id != card.id}
                found = others.union(self.scenario["events"]) - {*listed(words.get("no_event"))}
                possible = not found.isdisjoint(listed(allowed))
            else:
                values = self._values(card).get(word)
                possible = values is None or any(allows(allowed, value) for value in values)
            if not possible:
                return word
        return ""

    def _values(self, card: Card) -> dict[str, Iterable[Any]]:
        rules = self.scenario["rules"]
        resources = sum(c["resources"] + 2 * c["oil"] for c in self.world.values())
        return {
            "side": ("us", "jihadist") if card.side == "unassociated" else (card.side,),
            "prestige": range(1, MAX_PRESTIGE + 1),
            "funding": range(1, MAX_FUNDING + 1),
            "world_posture": range(-MAX_WORLD_POSTURE, MAX_WORLD_POSTURE + 1),
            "gwot_penalty": range(MAX_WORLD_POSTURE + 1),
            "turn": range(self.scenario["turn"], 10_000),
            "deck": range(1, 4),
            "decks": range(1, 4),
            "cards_played": range(3),
            "good_resources": range(min(resources + 1, self._highest("good_resources_to_win"))),
            "islamist_resources": range(resources + 1),
            "troops_on_track": range(rules["troops"] + 1),
            "cells_available": range(rules["cells"] + 1),
            "wmd_in_box": range(rules["wmd_from_events"] + 1),
            "wmd_in_play": range(rules["wmd_from_events"] + rules["wmd_in_arsenal"] + 1),
            "deck_size": range(len(build_deck(self.scenario["cards"])) + 1),
            "opponent_hand_size": range(251),
        }

    def _highest(self, rule: str) -> int:
        tables = [
            card.get("lasting", {}).get("rules", {}) for card in self.scenario["cards"].values()
        ]
        return int(max(table.get(rule, 0) for table in (self.scenario["rules"], *tables)))

    def _countries(self, words: Words) -> set[str]:
        return {id_ for id_ in self.world if self._fits(id_, words)}

    def _fits(self, id_: str, words: Words, when: Callable[[Iterable[bool]], bool] = any) -> bool:
        """Whether a country can fit, or with `all`, is sure to."""
        values = self._country_values(id_)
        for word, allowed in words.items():
            if word == "any_of":
                fits = any(self._fits(id_, option, when) for option in allowed)
            elif word == "near":
                around = (id_, *self.world[id_]["adjacent"])
                fits = any(self._fits(other, allowed, when) for other in around)
            else:
                fits = when(_allows(words, word, value) for value in values[word])
            if not fits:
                return False
        return when is all or _compatible(words, values)

    def _country_values(self, id_: str) -> dict[str, Any]:
        """For each word, every value that the country can have."""
        country, rules = self.world[id_], self.scenario["rules"]
        muslim, has_posture = country["kind"] in MUSLIM_KINDS, country["kind"] == "non-muslim"
        boxed = has_posture and id_ not in ("united-states", "israel")
        postures = ["hard", *["soft"] * (id_ != "israel"), *["unmarked"] * boxed]
        hosts = muslim or id_ == "philippines"
        markers = {m for m, homes in MARKER_HOMES.items() if id_ in homes} | {*["nato"] * hosts}
        return {
            **{key: [country[key]] for key in ("kind", "oil", "schengen")},
            "id": [id_],
            "muslim": [muslim],
            "posture_box": [boxed],
            "resources": [country["resources"] + spikes * country["oil"] for spikes in range(3)],
            "adjacent": [set(country["adjacent"]), set(country["adjacent"]) - {"united-states"}],
            "governance": ["unmarked", *LEVELS] if muslim else [country["governance"]],
            "alignment": ["unmarked", *BOXES * muslim],
            "posture": postures if has_posture else ["unmarked"],
            "troops": range(rules["troops"] + 3 if hosts else 1),
            "cells": range(rules["cells"] + 1 + (id_ == "iraq")),
            **dict.fromkeys(("sleepers", "actives"), range(rules["cells"] + 1)),
            "cadre": [False, True],
            "aid": range(100 if muslim else 1),
            "besieged": [False, muslim],
            "regime_change": ["none", *["green", "tan"] * muslim],
            "plots": range(
                sum(n for key, n in rules.items() if key.startswith(("plot", "wmd"))) + 1
            ),
            "markers": [set(), *({marker} for marker in markers)],
            "recently": [set(), {"disrupted"}, {"improved"} if muslim else set()],
        }

    # Effects

    def _acts(
        self, card: Card, effects: list[dict[str, Any]], place: set[str], key: str, idle: list[str]
    ) -> bool:
        """Whether any of these effects can do anything. Those that cannot are added to `idle`."""
        acts = False
        untouched: Words = {}
        for number, entry in enumerate(effects, 1):
            word, value = next(iter(entry.items()))
            here = f"{key}{number}."
            fitted, untouched = untouched, value if word in PLACES and word != "country" else {}
            if word in PLACES:
                place = self._countries({"id": value} if word == "country" else value)
                idle += [] if place else [f"{here}{word}: no country can fit"]
            elif word in ("roll", "if", "where"):
                fitting = place & self._countries(value) if word == "where" else place
                blocked = self._obstacle(card, value) if word == "if" else place and not fitting
                idle += [f"{here}{word}: never holds"] if blocked else []
                for name, inner in branches(entry):
                    if not (blocked and name == "then"):
                        within = fitting if name == "then" else place
                        acts |= self._acts(card, inner, within, f"{here}{name}.", idle)
            elif word not in COUNTRY_EFFECTS:
                acts |= bool(value)
            elif _already_so(fitted, word, value):
                idle.append(f"{here}{word}: does nothing to a country that fits")
            elif reason := place and self._pointless(word, place):
                idle.append(f"{here}{word}: does nothing, as {reason}")
            else:
                acts |= bool(place) and (bool(value) or word in SWITCHES)
        return acts

    def _pointless(self, word: str, place: set[str]) -> str:
        kinds = {self.world[id_]["kind"] for id_ in place - {"israel"}}
        if word in FOR_MUSLIM_COUNTRIES and kinds.isdisjoint(MUSLIM_KINDS):
            return "it is only for Muslim countries, and acts in none"
        if word == "posture" and "non-muslim" not in kinds:
            return "it is only for non-Muslim countries other than Israel, and acts in none"
        return ""

    def _lasts(self, card: Card, lasting: Words, idle: list[str]) -> bool:
        """Whether its marker matters to any rule or card."""
        altered = False
        for rule, value in lasting.get("rules", {}).items():
            key = f".lasting.rules.{rule}: does nothing, as "
            if rule in AT_DEAL and lasting["until"] == "end-of-turn":
                idle.append(f"{key}events lapse before cards are dealt (5.2.6)")
            elif value == self.scenario["rules"][rule] and not self._rivalled(card, rule):
                idle.append(f"{key}the rule is {value} already")
            else:
                altered = True
        watched = any(_mentions(other.script, card.marker) for other in self.cards if card.marker)
        return altered or watched or card.marker in MARKER_IDS

    def _rivalled(self, card: Card, rule: str) -> bool:
        others = (other.script["lasting"] or {} for other in self.cards if other.id != card.id)
        return any(rule in lasting.get("rules", {}) for lasting in others)


def _allows(words: Words, word: str, value: Any) -> bool:
    if word not in words:
        return True
    if word == "regime_change" and any(item is (value != "none") for item in listed(words[word])):
        return True
    return allows(words[word], value)


def _compatible(words: Words, values: Words) -> bool:
    """Whether conditions that can each hold in a country can hold there together."""

    def possible(word: str) -> list[Any]:
        return [value for value in values[word] if _allows(words, word, value)]

    cells = min(possible("sleepers")) + min(possible("actives")) <= max(possible("cells"))
    if True not in values["muslim"]:
        return bool(cells)
    levels, boxes = set(possible("governance")), set(possible("alignment"))
    levels &= levels if "none" in possible("regime_change") else {"poor", "fair"}
    return cells and (
        "unmarked" in levels & boxes or bool(levels - {"unmarked"} and boxes - {"unmarked"})
    )


def _already_so(fitting: Words, word: str, value: Any) -> bool:
    """Whether an effect would leave every country that fits as it is."""
    if word not in fitting:
        return False
    if word in ("cells", "plots", "aid"):
        return bool((value == "remove-all" or value < 0) and fitting[word] == 0)
    return set(listed(fitting[word])) <= UNMOVED.get(value, {value})


def _mentions(script: Words, marker: str) -> bool:
    tables = [
        script["requires"],
        *(entry.get("if", {}) for entry in entries(script["effects"] or [])),
    ]
    for table in tables:
        if marker in (*listed(table.get("event")), *listed(table.get("no_event"))):
            return True
        tables += table.get("any_of", [])
    return False
