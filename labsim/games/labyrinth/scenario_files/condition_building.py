"""Turning an event's checked conditions into the engine's `Filter`s and `Condition`s."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Final

from labsim.games.labyrinth.rules import conditions as c
from labsim.games.labyrinth.rules.board import SCHENGEN
from labsim.games.labyrinth.rules.conditions import Condition, Filter
from labsim.games.labyrinth.rules.constants import (
    ALIGNMENTS,
    GOVERNANCES,
    POSTURES,
    REGIME_CHANGES,
    SIDES,
)
from labsim.games.labyrinth.rules.markers import OIL_PRICE_SPIKE
from labsim.games.labyrinth.rules.parameters import Rules
from labsim.games.labyrinth.scenario_files.event_words import COMMITMENTS, LEAKABLE
from labsim.input.allowed_values import allows, comparison
from labsim.input.event_data import listed

COUNTS: Final = range(c.HIGHEST_COUNT + 1)
TRAITS: Final[dict[str, tuple[int, Sequence[Any]]]] = {
    "regime_change": (c.REGIME_CHANGE, REGIME_CHANGES),
    "governance": (c.GOVERNANCE, GOVERNANCES),
    "alignment": (c.ALIGNMENT, ALIGNMENTS),
    "posture": (c.POSTURE, POSTURES),
    "plots": (c.PLOTS, COUNTS),
    "troops": (c.TROOPS, COUNTS),
    "cells": (c.CELLS, COUNTS),
    "aid": (c.AID, COUNTS),
    "sleepers": (c.SLEEPERS, COUNTS),
    "actives": (c.ACTIVES, COUNTS),
    "resources": (c.RESOURCES, COUNTS),
}
"""Each word's trait, and its values in the order of the engine's numbers. The cheap come first."""
WORDED_FACTS: Final[dict[str, Sequence[Any]]] = {
    "us_posture": POSTURES,
    "to_move": SIDES,
    "troop_commitment": COMMITMENTS,
    "first_plot": (False, True),
    "arsenal": (False, True),
    "flipped": [frozenset(m for i, m in enumerate(LEAKABLE) if n >> i & 1) for n in range(8)],
}
FACT_NUMBERS: Final = range(c.LOWEST_FACT, c.LOWEST_FACT + c.FACT_VALUES)
NOWHERE_FITS: Final = Filter(0, [], [], [])


def markers_named(rules: Rules, ids: Any) -> int:
    named = (
        OIL_PRICE_SPIKE if i == "oil-price-spike" else rules.markers.named(i) for i in listed(ids)
    )
    return sum(named)


def build_filter(rules: Rules, words: Mapping[str, Any]) -> Filter:
    board = rules.board
    fixed = board.everywhere
    flags = {
        "muslim": board.muslim,
        "oil": board.oil_exporters,
        "schengen": SCHENGEN,
        "posture_box": board.posture_boxes,
    }
    for word in words.keys() & flags.keys():
        fixed &= flags[word] if words[word] else ~flags[word]
    if "id" in words:
        named = _countries(rules, words["id"])
        fixed &= ~named if comparison(words["id"])[0] else named
    if "kind" in words:
        kinds = [country["kind"] for country in board.countries.values()]
        fixed &= _bit_set([allows(words["kind"], kind) for kind in kinds])
    near = [build_filter(rules, words["near"])] if "near" in words else []
    any_of = [build_filter(rules, option) for option in words.get("any_of", ())]
    return Filter(fixed, list(_traits(rules, words)), near, any_of)


def _countries(rules: Rules, allowed: Any) -> int:
    return rules.board.named([comparison(id_)[1] for id_ in listed(allowed)])


def _bit_set(flags: Sequence[int]) -> int:
    return sum(flag << i for i, flag in enumerate(flags))


def _traits(rules: Rules, words: Mapping[str, Any]) -> Iterator[tuple[int, int]]:
    for word in ("cadre", "besieged"):
        if word in words:
            yield c.WITH_ANY if words[word] else c.WITHOUT_ANY, 1 << c.SIGNS.index(word)
    for word in ("markers", "recently"):
        if word in words:
            signs = {1 << c.SIGNS.index(comparison(sign)[1]) for sign in listed(words[word])}
            yield c.WITHOUT_ANY if comparison(words[word])[0] else c.WITH_ANY, sum(signs)
    for word, (trait, _) in TRAITS.items():
        if word in words:
            yield trait, allowed_answers(word, json.dumps(words[word]))
    if "adjacent" in words:
        trait = c.NOT_BESIDE if comparison(words["adjacent"])[0] else c.BESIDE
        yield trait, _countries(rules, words["adjacent"])


@lru_cache(maxsize=1024)
def allowed_answers(word: str, allowed_as_json: str) -> int:
    allowed = json.loads(allowed_as_json)
    if word == "regime_change":
        either = {True: "!= none", False: "none"}
        allowed = [either.get(item, item) for item in listed(allowed)]
    return _bit_set([allows(allowed, value) for value in TRAITS[word][1]])


@lru_cache(maxsize=1024)
def _allowed_values(word: str, allowed_as_json: str) -> list[int]:
    allowed, worded = json.loads(allowed_as_json), WORDED_FACTS.get(word)
    if worded is None:
        return [int(allows(allowed, number)) for number in FACT_NUMBERS]
    return [int(0 <= n < len(worded) and allows(allowed, worded[n])) for n in FACT_NUMBERS]


def build_condition(
    rules: Rules, side: int, words: Mapping[str, Any], choice: Filter | None = None
) -> Condition | None:
    """None if it fails whatever the position. Some country must also fit `choice`."""
    settled = {"side": SIDES[side], "players": 1 if rules.solitaire else 2, "decks": rules.decks}
    settled["difficulty"] = rules.scenario["difficulty"] or ""
    options = [build_condition(rules, side, option) for option in words.get("any_of", ())]
    any_of = [option for option in options if option]
    if (options and not any_of) or not all(
        allows(words[word], value) for word, value in settled.items() if word in words
    ):
        return None
    rest = {word: value for word, value in words.items() if word not in (*settled, "any_of")}
    if len(any_of) == 1 and not rest and not choice:
        return any_of[0]
    needed, barred = (markers_named(rules, rest.pop(word, [])) for word in ("event", "no_event"))
    some = [build_filter(rules, rest.pop("any_country"))] if "any_country" in rest else []
    none = [build_filter(rules, rest.pop("no_country"))] if "no_country" in rest else []
    for id_, fitting in rest.pop("countries", {}).items():
        named = "id" not in fitting or allows(fitting["id"], id_)
        some.append(build_filter(rules, {**fitting, "id": id_}) if named else NOWHERE_FITS)
    rest |= {f"{who}_reserves": value for who, value in rest.pop("reserves", {}).items()}
    facts = [(getattr(c, w.upper()), _allowed_values(w, json.dumps(v))) for w, v in rest.items()]
    any_of = [] if any(option.always for option in any_of) else any_of
    return Condition(
        side, (needed, barred), facts, ([*some, choice] if choice else some, none), any_of
    )


def never(side: int) -> Condition:
    return Condition(side, (0, 0), [], ([NOWHERE_FITS], []), [])
