"""The words in which a Labyrinth event is written."""

from __future__ import annotations

from typing import Final

from labsim.games.labyrinth.data import DIFFICULTIES
from labsim.input.event_grammar import (
    A_COUNTRY,
    A_FITTING_COUNTRY,
    EVENTS,
    Grammar,
    Vocabulary,
    Word,
)
from labsim.input.field_types import Choice, Either, Flag, Integer, Table

COUNT: Final = Integer(0, 60)
LARGE_COUNT: Final = Integer(0, 250)
CHANGE: Final = Integer(-99, 99)
LEVELS: Final = ("good", "fair", "poor", "islamist")
BOXES: Final = ("ally", "neutral", "adversary")
ISLAMIST_RULE: Final = {"islamist-rule": "islamist"}
UNTESTED: Final = {"untested": "unmarked", "none": "unmarked"}
SIDE_NAMES: Final = {"jihadists": "jihadist", "united-states": "us"}
SIDE: Final = Choice("side", ("us", "jihadist"), SIDE_NAMES)
COMMITMENTS: Final = ("low-intensity", "war", "overstretch")
LEAKABLE: Final = ("enhanced-measures", "renditions", "wiretapping")

CONDITIONS: Final = {
    "side": Word(SIDE, "The side that the event occurs for."),
    "to_move": Word(SIDE, "The side whose Action Phase it is."),
    "cards_played": Word(COUNT, "Cards played earlier in that Action Phase."),
    "turn": Word(LARGE_COUNT, "The turn, from 1."),
    "deck": Word(COUNT, "The pass through the deck, from 1."),
    "decks": Word(COUNT, "The game's length."),
    "players": Word(Integer(1, 2), "1 under the solitaire rules."),
    "difficulty": Word(
        Choice("printed difficulty", DIFFICULTIES), "The Ideology in force; two players have none."
    ),
    "prestige": Word(COUNT, "US Prestige."),
    "funding": Word(COUNT, "Jihadist Funding."),
    "reserves": Word(Table({"us": COUNT, "jihadist": COUNT}, "side", SIDE_NAMES), "By side."),
    "us_posture": Word(Choice("US posture", ("hard", "soft")), "The US's posture."),
    "world_posture": Word(Integer(-3, 3), "World Posture, from Soft 3 (-3) to Hard 3."),
    "gwot_penalty": Word(COUNT, "The GWOT penalty, from 0 to 3."),
    "good_resources": Word(LARGE_COUNT, "The resources of Good Muslim countries."),
    "islamist_resources": Word(LARGE_COUNT, "The resources under Islamist Rule."),
    "troops_on_track": Word(COUNT, "Troops on the Troops track."),
    "troop_commitment": Word(Choice("commitment", COMMITMENTS), "The Troops track's box."),
    "cells_available": Word(COUNT, "Cells that Funding allows to be recruited."),
    "opponent_hand_size": Word(LARGE_COUNT, "Cards in the other side's hand, without this one."),
    "deck_size": Word(LARGE_COUNT, "Cards in the draw pile."),
    "first_plot": Word(Flag(), "The turn's first Plot card has been played."),
    "arsenal": Word(Flag(), "Pakistan's arsenal is still unreleased."),
    "wmd_in_box": Word(COUNT, "WMD markers that events can still release."),
    "wmd_in_play": Word(COUNT, "WMD markers that are Available or on the map."),
    "flipped": Word(Choice("marker", LEAKABLE), "A marker that Leak has flipped."),
}

COUNTRY_CONDITIONS: Final = {
    "kind": Word(Choice("kind", ("sunni", "shia-mix", "non-muslim", "iran")), "Its kind."),
    "muslim": Word(Flag(), "It is Sunni or Shia-Mix. Iran is not."),
    "oil": Word(Flag(), "It exports oil."),
    "schengen": Word(Flag(), "It is a Schengen country."),
    "posture_box": Word(Flag(), "It is non-Muslim, and neither the US nor Israel."),
    "resources": Word(COUNT, "Its resources, Oil Price Spike included."),
    "adjacent": Word(A_COUNTRY, "A country that it is adjacent to."),
    "near": Word(A_FITTING_COUNTRY, "It, or an adjacent country, fits these conditions."),
    "governance": Word(
        Choice("governance", (*LEVELS, "unmarked"), ISLAMIST_RULE | UNTESTED),
        "Its governance, which non-Muslim countries have too.",
    ),
    "alignment": Word(Choice("alignment", (*BOXES, "unmarked"), UNTESTED), "Its alignment."),
    "posture": Word(Choice("posture", ("hard", "soft", "unmarked"), UNTESTED), "Its posture."),
    "troops": Word(COUNT, "Its troops, with NATO as two."),
    "cells": Word(COUNT, "Its cells, with Sadr as one."),
    "sleepers": Word(COUNT, "Its Sleeper cells."),
    "actives": Word(COUNT, "Its Active cells, without Sadr."),
    "cadre": Word(Flag(), "It has a Cadre."),
    "aid": Word(COUNT, "Its Aid markers."),
    "besieged": Word(Flag(), "It is a Besieged Regime."),
    "regime_change": Word(
        Either(Flag(), ("none", "green", "tan")), "Its Regime Change marker; true is either colour."
    ),
    "plots": Word(COUNT, "The number of its plots."),
    "markers": Word(
        Choice("marker", ("nato", "sadr", "ctr"), {"moqtada-al-sadr": "sadr"}),
        "An event marker that stands in it.",
    ),
    "recently": Word(
        Choice("event", ("disrupted", "improved")),
        "What happened to it in this Action Phase or the last.",
    ),
}

EFFECTS: Final = {
    "prestige": Word(Either(CHANGE, ("roll",)), "Changes Prestige, or rolls it."),
    "funding": Word(CHANGE, "Changes Funding."),
    "us_posture": Word(Choice("US posture", ("hard", "soft", "roll")), "Sets or rolls it."),
    "draw": Word(Integer(-20, 20), "The side draws cards; below 0, it discards at random."),
    "opponent_discards": Word(Integer(0, 20), "The other side discards cards at random."),
    "ends": Word(EVENTS, "Ends these events, if they are in effect."),
}

COUNTRY_EFFECTS: Final = {
    "cells": Word(Either(CHANGE, ("remove-all",)), "Places Sleeper cells, or removes cells."),
    "plots": Word(Either(CHANGE, ("remove-all",)), "Places Available plots, or blocks plots."),
    "aid": Word(CHANGE, "Adds or removes Aid."),
    "besieged": Word(Flag(), "Places or removes Besieged Regime."),
    "cadre": Word(Flag(), "Places a Cadre where there is no cell, or removes one."),
    "governance": Word(
        Choice("governance", ("better", "worse", *LEVELS, "roll"), ISLAMIST_RULE),
        "Shifts governance by a level, sets it or rolls it.",
    ),
    "alignment": Word(
        Choice("alignment", ("toward-ally", "toward-adversary", *BOXES)),
        "Shifts alignment by a box, or sets it.",
    ),
    "posture": Word(
        Choice("posture", ("hard", "soft", "roll", "choose", "like-us", "unlike-us")),
        "Sets or rolls posture, or has the side choose it.",
    ),
    "test": Word(Flag(), "Tests the country, if it is unmarked."),
}

WORDS: Final = Vocabulary(
    CONDITIONS,
    COUNTRY_CONDITIONS,
    EFFECTS,
    COUNTRY_EFFECTS,
    hints={
        "cells_on_track": "write cells_available, which is as many as Funding allows",
        "wmd_available": "the US cannot always know it; write wmd_in_play",
        "besieged_regime": "write besieged",
        "discard": "as an effect, write opponent_discards or a draw below 0",
        **dict.fromkeys(("lasting", "requires", "remove"), "it is a key of the card itself"),
    },
)
GRAMMAR: Final = Grammar(WORDS)
