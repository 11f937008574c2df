"""The keys of a Labyrinth scenario file: what each may hold, its default and its meaning."""

from __future__ import annotations

from typing import Any, Final

from labsim.core.difficulties import DifficultyKeys
from labsim.errors import BadInput
from labsim.games.labyrinth.data import COUNTRIES, DIFFICULTIES, RULES, RULINGS, SETUP_STEPS
from labsim.games.labyrinth.rules.constants import MOST_IN_HAND
from labsim.games.labyrinth.scenario_files.card_keys import (
    AnyEvent,
    CardChanges,
    CardName,
    EventName,
)
from labsim.games.labyrinth.scenario_files.event_words import LEAKABLE, SIDE, SIDE_NAMES, UNTESTED
from labsim.games.labyrinth.scenario_files.intervention_keys import INTERVENTION_KEYS
from labsim.games.labyrinth.scenario_files.map_keys import COUNTRY_LIST, MAP_KEYS, ByCountry
from labsim.input.field_types import (
    Choice,
    Described,
    FieldType,
    Flag,
    Integer,
    Key,
    ListOf,
    Maybe,
    Table,
    Text,
    described,
)
from labsim.input.spelling import key_name, word

STUDY_KEYS: Final = ("scenarios", "games", "seed", "variants", "us", "jihadist")


def _by_side(kind: FieldType) -> Table:
    return Table({"us": kind, "jihadist": kind}, "side", SIDE_NAMES)


class _RegimeChange(Choice):
    def read(self, value: Any) -> Any:
        if word(value) in ("true", "yes"):
            raise BadInput('must say which marker: "green" (placed this turn), "tan" or "none"')
        return super().read(value)


PLOTS: Final = ListOf(Choice("plot marker", (1, 2, 3, "wmd", "unknown")), 45)
CARD_LIST: Final = ListOf(CardName())
PHASE: Final = Table({"disrupted": COUNTRY_LIST, "improved": COUNTRY_LIST})
PIECES: Final = Integer(0, 99)

COUNTRY_KEYS: Final = {
    "governance": Key(
        Choice(
            "governance",
            ("good", "fair", "poor", "islamist", "unmarked"),
            {"islamist-rule": "islamist", **UNTESTED},
        ),
        "unmarked",
        "Fixed in non-Muslim countries and Iran.",
    ),
    "alignment": Key(
        Choice("alignment", ("ally", "neutral", "adversary", "unmarked"), UNTESTED),
        "unmarked",
        "Of a marked Muslim country. Left out, it is neutral, or adversary under Islamist Rule.",
    ),
    "posture": Key(
        Choice("posture", ("hard", "soft", "unmarked"), UNTESTED),
        "unmarked",
        "Of a non-Muslim country. Israel is always hard.",
    ),
    "troops": Key(PIECES, 0, "Troop cubes, without NATO."),
    "sleepers": Key(PIECES, 0, "Sleeper cells."),
    "actives": Key(PIECES, 0, "Active cells, without Sadr."),
    "cadre": Key(Flag(), False, "A Cadre marker."),
    "aid": Key(PIECES, 0, "Aid markers."),
    "besieged": Key(Flag(), False, "A Besieged Regime marker."),
    "regime_change": Key(
        _RegimeChange(
            "Regime Change marker", ("none", "green", "tan"), {"false": "none", "no": "none"}
        ),
        "none",
        "Green in the turn of the Regime Change, tan afterwards.",
    ),
    "plots": Key(PLOTS, [], "Plot markers. An unknown one is drawn from those Available."),
    "plots_seen": Key(
        ListOf(Choice("knowledge of a plot", ("nothing", "up-to-1", "up-to-2", "value")), 45),
        [],
        "What the US knows of each of those plots, in the same order.",
    ),
    "backlash": Key(PLOTS, [], "Those of the plots that Backlash has marked."),
    "markers": Key(
        ListOf(
            Choice("marker", ("nato", "sadr", "ctr"), {"moqtada-al-sadr": "sadr"}), repeats=False
        ),
        [],
        "Event markers that move or count as pieces. Other events go in `events`.",
    ),
}

POSITION_KEYS: Final = {
    "game": Key(Choice("game", ["labyrinth"]), "labyrinth", "The game."),
    "name": Key(Text(), "Custom position", "A title. Left out, it is the file's name."),
    "description": Key(Text(10_000, lines=True), "", "Any text."),
    "players": Key(Integer(1, 2), 1, "1 for the solitaire rules. In a study the policy decides."),
    "difficulty": Key(
        Maybe(Choice("difficulty", DIFFICULTIES)), None, "The solitaire Jihadist's Ideology (9.7)."
    ),
    "decks": Key(Integer(1, 3), 1, "The game's length."),
    "deck": Key(Integer(1, 3), 1, "The pass through the deck that is under way."),
    "mini_decks": Key(Flag(), False, "The solitaire mini-deck option (9.2)."),
    "turn": Key(Integer(1, 9999), 1, "The turn under way."),
    "to_move": Key(Maybe(SIDE), None, "The side whose Action Phase it is."),
    "cards_played": Key(Integer(0, 2), 0, "Cards played so far in that Action Phase."),
    "held": Key(Flag(), False, "The US has chosen to hold its last card in this phase."),
    "prestige": Key(Integer(1, 12), 7, "US Prestige."),
    "funding": Key(Integer(1, 9), 9, "Jihadist Funding."),
    "us_posture": Key(Choice("US posture", ("hard", "soft")), "hard", "The US's posture."),
    "events": Key(ListOf(AnyEvent()), [], "Lingering and lapsing events in effect."),
    "flipped": Key(
        ListOf(EventName(LEAKABLE), repeats=False), [], "Markers that Leak has flipped."
    ),
    "removed": Key(CARD_LIST, [], "Cards out of the game."),
    "discard": Key(CARD_LIST, [], "The discard pile."),
    "lapsing": Key(CARD_LIST, [], "Cards in the Lapsing boxes."),
    "in_deck": Key(CARD_LIST, [], "Cards that stay in the deck although their event is in play."),
    "first_plot": Key(Flag(), False, "The turn's first Plot card has been played."),
    "first_plot_card": Key(Maybe(CardName()), None, "The card in the 1st Plot box."),
    "wmd_available": Key(PIECES, 0, "WMD markers that are Available, and not on the map."),
    "wmd_in_box": Key(Maybe(PIECES, ("auto",)), None, "WMD markers that events can still release."),
    "arsenal": Key(Maybe(Flag(), ("auto",)), None, "Pakistan's arsenal is still unreleased."),
    "plots_set_aside": Key(
        Maybe(ListOf(Integer(1, 3), 27), ("auto",)),
        None,
        "Markers that WMD have displaced (9.3.3).",
    ),
    "hands": Key(
        Maybe(
            _by_side(Maybe(ListOf(CardName(or_unknown=True), MOST_IN_HAND), ("dealt",))),
            ("dealt",),
        ),
        None,
        "Each side's cards, the top of a solitaire pile first. A hand left out is dealt.",
    ),
    "shown": Key(CARD_LIST, [], "Cards in either hand that the other side has seen."),
    "pile_shuffled": Key(Flag(), False, "The solitaire pile was shuffled since the US saw it."),
    "reserves": Key(_by_side(PIECES), {"us": 0, "jihadist": 0}, "Each side's Reserves."),
    "this_phase": Key(
        PHASE, {"disrupted": [], "improved": []}, "What the US did in this Action Phase."
    ),
    "last_phase": Key(
        PHASE, {"disrupted": [], "improved": []}, "What the US did in the last Action Phase."
    ),
}

_MISPLACED: Final = dict.fromkeys(
    (*POSITION_KEYS, "extends", "removed_add", "setup"),
    "it belongs at the top of the file, above the first [table]",
)
COUNTRY: Final = Table(
    described(COUNTRY_KEYS),
    aliases={"besieged_regime": "besieged"},
    hints={
        **_MISPLACED,
        **{name: f"it belongs to the map; write map.COUNTRY.{name}" for name in MAP_KEYS},
        "cells": "cells are given as sleepers and actives",
    },
)
MAP_COUNTRY: Final = Table(
    MAP_KEYS,
    hints={
        **_MISPLACED,
        **{k: f"it belongs to the position; write countries.COUNTRY.{k}" for k in COUNTRY_KEYS},
        "schengen": 'those seven are fixed; for links to them all, write adjacent = ["schengen"]',
    },
)
RULE_KEYS: Final = {
    name: Key(Integer(rule["low"], rule["high"]), rule["default"], rule["meaning"])
    for name, rule in RULES.items()
}
RULING_KEYS: Final = {
    label: Key(Choice("choice", ruling["choices"]), ruling["choices"][0], ruling["meaning"])
    for label, ruling in RULINGS.items()
}
HANDICAP: Final = Table(
    {
        "side": SIDE,
        "marker": Choice("marker", ("aid", "besieged"), {"besieged-regime": "besieged"}),
        "count": Integer(0, 36),
    },
    hints=_MISPLACED,
)

KEYS: Final = {
    **POSITION_KEYS,
    "countries": Key(ByCountry(COUNTRY), {}, "What stands in each country."),
    "setup": Key(
        ListOf(Choice("set-up step", SETUP_STEPS), repeats=False),
        [],
        "Random or chosen steps that start each game.",
    ),
    "handicap": Key(Maybe(HANDICAP), None, "A bid: markers that one side places at set-up."),
    "cards": Key(CardChanges(), {}, "Changed and new cards."),
    "map": Key(ByCountry(MAP_COUNTRY), {}, "Changed and new countries."),
    "rules": Key(
        Table(described(RULE_KEYS), "rule", hints=_MISPLACED),
        {name: key.default for name, key in RULE_KEYS.items()},
        "The rulebook's numbers.",
    ),
    "rulings": Key(
        Table(described(RULING_KEYS), "switch", hints=_MISPLACED),
        {label: key.default for label, key in RULING_KEYS.items()},
        "Doubtful rulings that can be switched.",
    ),
    **INTERVENTION_KEYS,
    "winner": Key(Maybe(SIDE), None, "The side that won a finished game."),
    "reason": Key(Maybe(Text()), None, "How a finished game ended."),
}

DIFFICULTY_KEYS: Final = DifficultyKeys(
    lasting=("rules", "rulings", "cards", "mini_decks"),
    at_start=(
        *("prestige", "funding", "us_posture", "reserves", "countries", "events", "handicap"),
        *("removed", "removed_add", "discard", "lapsing", "wmd_available", "arsenal", "setup"),
    ),
    under_way="to_move",
)

FILE: Final = Table(
    {
        "extends": Described(Text(4096), "A built-in scenario, or a path relative to this file."),
        **described(KEYS),
        "removed_add": Described(CARD_LIST, "Cards to add to an inherited `removed`."),
    },
    hints={
        **dict.fromkeys(STUDY_KEYS, "it belongs in a study file, not in a scenario"),
        **{name: f"write rules.{name}" for name in RULES},
        **{key_name(id_): f"write countries.{id_}" for id_ in COUNTRIES},
        **{name: f"write countries.COUNTRY.{name}" for name in COUNTRY_KEYS.keys() - RULES.keys()},
    },
)
