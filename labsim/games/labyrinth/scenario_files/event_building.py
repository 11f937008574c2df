"""Turning a scenario's cards into the engine's events. Nothing in them is ever run as code."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Final

from librt.vecs import vec

from labsim.core.fast.bits import bit
from labsim.games.labyrinth.data.deck import BLANK, Card
from labsim.games.labyrinth.events import effects as e
from labsim.games.labyrinth.events.data_event import DataEvent
from labsim.games.labyrinth.events.effects import Effect
from labsim.games.labyrinth.events.registry import CODED_EVENTS
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import ISRAEL, UNITED_STATES
from labsim.games.labyrinth.rules.constants import (
    ADVERSARY,
    ALIGNMENTS,
    ALLY,
    FAIR,
    GOVERNANCES,
    HARD,
    ISLAMIST,
    JIHADIST,
    POOR,
    SIDES,
    SOFT,
    UNMARKED,
    US,
    opponent,
)
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.parameters import Rules
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.scenario_files.card_text import deck_with_texts
from labsim.games.labyrinth.scenario_files.condition_building import (
    build_condition,
    build_filter,
    markers_named,
    never,
)
from labsim.input.event_data import faces
from labsim.input.event_grammar import PLACES

POSTURES: Final = {
    "hard": HARD,
    "soft": SOFT,
    "roll": e.ROLLED,
    "choose": e.CHOSEN,
    "like-us": e.LIKE_US,
    "unlike-us": e.UNLIKE_US,
}
CHARTED: Final = (e.PLACE_CELLS, e.PLACE_PLOTS, e.IMPROVE, e.WORSEN, e.REGIME, e.SHIFT)
"""The effects for which 9.4.2.1 names a chart."""
QUESTIONS: Final = {
    e.PLACE_CELLS: q.PLACE_CELL,
    e.REMOVE_CELLS: q.REMOVE_CELL,
    e.CLEAR_CELLS: q.REMOVE_CELL,
    e.PLACE_PLOTS: q.PLACE_PLOT,
    e.BLOCK_PLOTS: q.ALERT_IN,
    e.CLEAR_PLOTS: q.ALERT_IN,
    e.IMPROVE: q.IMPROVE,
    e.WORSEN: q.WORSEN,
    e.SET_POSTURE: q.SET_POSTURE_OF,
}


@dataclass(frozen=True)
class _Setting:
    """A scenario's rules, equal to any others that have the same cards and events."""

    rules: Rules = field(compare=False)
    key: str


def cards_and_events(rules: Rules) -> tuple[dict[int, Card], vec[Event]]:
    """The cards by number, and their events. A number that no card has, such as 0, gets a blank."""
    keys = ("cards", "map", "rulings", "players", "decks", "difficulty")
    return _cards_and_events(_Setting(rules, json.dumps([rules.scenario.get(k) for k in keys])))


@lru_cache(maxsize=16)
def _cards_and_events(setting: _Setting) -> tuple[dict[int, Card], vec[Event]]:
    deck = deck_with_texts(setting.rules.scenario)
    numbers = range(max(deck, default=0) + 1)
    return deck, vec[Event]([_event(deck.get(number, BLANK), setting.rules) for number in numbers])


def _event(card: Card, rules: Rules) -> Event:
    script, marker = card.script, rules.markers.named(card.marker)
    entries = script["effects"] or []
    first = next((build_filter(rules, it["choose"]) for it in entries if "choose" in it), None)
    requires, effects = [never(US), never(JIHADIST)], [list[Effect](), list[Effect]()]
    choices: list[Effect] = []
    for side in (US, JIHADIST):
        if card.side != SIDES[opponent(side)]:
            requires[side] = build_condition(rules, side, script["requires"], first) or never(side)
            effects[side] = _Builder(rules, side, choices).build(entries)
    if script["effects"] is None:
        return CODED_EVENTS[card.like](card, marker, requires)
    event = DataEvent(card, marker, requires, effects, choices)
    if event.plots:
        _note_plots_in_us(event, rules)
    return event


def _note_plots_in_us(event: DataEvent, rules: Rules) -> None:
    state = State(rules)
    state.add_sleepers(UNITED_STATES, 1)
    for effect in event.for_jihadist:
        if effect.kind in (e.CHOOSE, e.EACH) and effect.filter.select(state, bit(UNITED_STATES)):
            kinds = {inner.kind for inner in effect.then}
            if e.PLACE_PLOTS in kinds:
                event.plots_in_us, event.spends_cell = True, e.REMOVE_CELLS in kinds


class _Builder:
    """Builds one side's effects. What is settled for that side, such as `if` it is, is left out."""

    def __init__(self, rules: Rules, side: int, choices: list[Effect]) -> None:
        self.rules, self.side, self.choices = rules, side, choices

    def build(self, entries: list[dict[str, Any]]) -> list[Effect]:
        """Each place takes the effects that follow it, as far as the last that needs a country."""
        runs: list[tuple[dict[str, Any] | None, list[Effect]]] = [(None, [])]
        for entry in entries:
            if entry.keys() & PLACES.keys():
                runs.append((entry, []))
            else:
                for effect in self._effects(entry):
                    _append(runs[-1][1], effect)
        built = []
        for place, effects in runs:
            held = max(
                (i + 1 for i, effect in enumerate(effects) if _needs_place(effect)), default=0
            )
            if place is None:
                built += effects
            else:
                built += [self._place(place, effects[:held]), *effects[held:]]
        return built

    def _place(self, entry: dict[str, Any], effects: list[Effect]) -> Effect:
        ((word, fitting),) = entry.items()
        chosen = word.startswith("choose")
        place = Effect(e.CHOOSE, len(self.choices)) if chosen else Effect(e.EACH)
        countries = build_filter(self.rules, {"id": fitting} if word == "country" else fitting)
        place.filter, place.then = countries, vec[Effect](effects)
        if chosen:
            self.choices.append(place)
            aims = sorted(aims_of(effects), key=lambda aim: aim.kind not in CHARTED)
            place.aims = vec[Effect](aims)
            place.question = _question(aims[0], self.side) if aims else q.EVENT_COUNTRY
        return place

    def _effects(self, entry: dict[str, Any]) -> list[Effect]:
        if "roll" in entry:
            return [self._roll(entry["roll"])]
        if "where" in entry:
            fork = Effect(e.WHERE)
            fork.filter = build_filter(self.rules, entry["where"])
        elif "if" in entry:
            condition = build_condition(self.rules, self.side, entry["if"])
            if condition is None or condition.always:
                return self.build(entry.get("then" if condition else "else", []))
            fork = Effect(e.IF)
            fork.condition = condition
        else:
            ((word, value),) = entry.items()
            return self._plain(word, value)
        fork.then = vec[Effect](self.build(entry.get("then", [])))
        fork.otherwise = vec[Effect](self.build(entry.get("else", [])))
        return [fork]

    def _roll(self, table: dict[str, list[dict[str, Any]]]) -> Effect:
        results, edges = [], 0
        for key, entries in table.items():
            edges |= bit(faces(key).start) | bit(faces(key).stop)
            results.append(Effect(e.RESULT, sum(map(bit, faces(key)))))
            results[-1].then = vec[Effect](self.build(entries))
        roll = Effect(e.ROLL, edges)
        roll.then = vec[Effect](results)
        return roll

    def _plain(self, word: str, value: Any) -> list[Effect]:
        board = self.rules.board
        if word in ("besieged", "cadre"):
            kind, reach = (e.CADRE, -1) if word == "cadre" else (e.BESIEGE, board.muslim)
            return [Effect(kind, int(value), reach=reach)]
        if not value:
            return []
        match word, value:
            case "prestige", "roll":
                effect = Effect(e.ROLL_PRESTIGE)
            case "prestige" | "funding", _:
                effect = Effect(e.PRESTIGE if word == "prestige" else e.FUNDING, value)
            case "us_posture", _:
                return self.build([{"country": "united-states"}, {"posture": value}])
            case "draw", _:
                effect = Effect(e.DRAW if value > 0 else e.DISCARD, abs(value), self.side)
            case "opponent_discards", _:
                effect = Effect(e.DISCARD, value, opponent(self.side))
            case "ends", _:
                effect = Effect(e.END, markers_named(self.rules, value))
            case "cells" | "plots", "remove-all":
                effect = Effect(e.CLEAR_CELLS if word == "cells" else e.CLEAR_PLOTS)
            case "cells", _:
                effect = Effect(e.PLACE_CELLS if value > 0 else e.REMOVE_CELLS, abs(value))
            case "plots", _:
                effect = Effect(e.PLACE_PLOTS if value > 0 else e.BLOCK_PLOTS, abs(value))
            case "aid", _:
                effect = Effect(e.AID, value, reach=board.muslim)
            case "governance", "better" | "worse":
                effect = Effect(e.IMPROVE if value == "better" else e.WORSEN, reach=board.muslim)
            case "governance", _:
                level = e.ROLLED if value == "roll" else GOVERNANCES.index(value)
                effect = Effect(e.REGIME, level, UNMARKED, board.muslim)
            case "alignment", "toward-ally" | "toward-adversary":
                effect = Effect(e.SHIFT, -1 if value == "toward-ally" else 1, reach=board.muslim)
            case "alignment", _:
                effect = Effect(e.REGIME, UNMARKED, ALIGNMENTS.index(value), board.muslim)
            case "posture", _:
                reach = board.non_muslim & ~bit(ISRAEL)
                effect = Effect(e.SET_POSTURE, POSTURES[value], reach=reach)
            case _:
                effect = Effect(e.TEST, reach=board.muslim | board.posture_boxes)
        return [effect]


def _append(effects: list[Effect], new: Effect) -> None:
    """Add an effect, joined with the last if the two count as one change (R17)."""
    last = effects[-1] if effects else new
    if last is new:
        effects.append(new)
    elif (last.kind, new.kind) == (e.PRESTIGE, e.FUNDING):
        effects.insert(-1, new)
    elif (last.kind, new.kind, new.amount) == (e.CLEAR_CELLS, e.CADRE, 0):
        effects[-1] = Effect(e.CLEAR_CELLS, 0, 1)
    elif (
        last.kind == new.kind == e.REGIME
        and not (last.amount and new.amount)
        and not (last.detail and new.detail)
        and ISLAMIST not in (last.amount, new.amount)
    ):
        effects[-1] = Effect(
            e.REGIME, last.amount | new.amount, last.detail | new.detail, new.reach
        )
    else:
        effects.append(new)


def aims_of(effects: Iterable[Effect]) -> Iterator[Effect]:
    """The effects among and within these that act in the countries which these are given."""
    for effect in effects:
        if effect.kind >= e.PLACE_CELLS:
            yield effect
        elif effect.kind > e.EACH:
            yield from aims_of([*effect.then, *effect.otherwise])


def _needs_place(effect: Effect) -> bool:
    if effect.kind == e.WHERE or effect.kind >= e.PLACE_CELLS:
        return True
    return effect.kind > e.EACH and any(map(_needs_place, [*effect.then, *effect.otherwise]))


def _question(aim: Effect, side: int) -> q.Question:
    """What a choice is called, given the effect that matters most in it."""
    kind, amount = aim.kind, aim.amount
    if kind == e.AID and amount > 0:
        return q.ADD_AID
    if kind == e.BESIEGE:
        return q.BESIEGE if amount else q.RELIEVE
    if kind == e.SHIFT:
        return q.WIN_OVER if amount < 0 else q.ESTRANGE
    if kind == e.REGIME and amount:
        better = amount <= FAIR or (side == US and amount in (POOR, e.ROLLED))
        return q.IMPROVE if better else q.WORSEN
    if kind == e.REGIME:
        closer = aim.detail == ALLY or (side == US and aim.detail != ADVERSARY)
        return q.WIN_OVER if closer else q.ESTRANGE
    return QUESTIONS.get(kind, q.EVENT_COUNTRY)
