"""A phrase for each word in which a Labyrinth event is written."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from labsim.core.event_text import Loose, Phrases
from labsim.core.phrases import (
    Does,
    Says,
    by_value,
    change,
    counted,
    flag,
    joined,
    more_or_fewer,
    number,
    one_of,
)
from labsim.games.labyrinth.data import DIFFICULTIES
from labsim.input.allowed_values import allows
from labsim.input.event_data import listed
from labsim.wording import count

SIDES: Final = {"us": "the US", "jihadist": "the Jihadists"}
POSTURES: Final = {"hard": "Hard", "soft": "Soft"}
LEVELS: Final = {"good": "Good", "fair": "Fair", "poor": "Poor", "islamist": "under Islamist Rule"}
BOXES: Final = {"ally": "an Ally", "neutral": "Neutral", "adversary": "an Adversary"}
KINDS: Final = {"sunni": "Sunni", "shia-mix": "Shia-Mix", "non-muslim": "non-Muslim"}
COMMITMENTS: Final = {"low-intensity": "Low Intensity", "war": "War", "overstretch": "Overstretch"}
MARKERS: Final = {"nato": "a NATO marker", "sadr": "the Sadr marker", "ctr": "a CTR marker"}
RECENTLY: Final = {
    "disrupted": "been Disrupted",
    "improved": "been improved or rolled to Fair or Good",
}
FIXED: Final = ("kind", "muslim", "oil", "schengen", "posture_box")


def _who(template: str) -> Says:
    """`{s}` is the ending of a verb."""

    def says(allowed: Any) -> str:
        sides = [side for side in SIDES if allows(allowed, side)]
        who = SIDES[sides[0]] if len(sides) == 1 else "either side"
        return template.format(who, s="s" * (who != SIDES["jihadist"]))

    return says


def _world_posture(allowed: Any) -> str:
    boxes = [n for n in range(-3, 4) if allows(allowed, n)]
    names = (f"{'Hard' if n > 0 else 'Soft'} {abs(n)}" if n else "Even" for n in boxes)
    return f"World Posture is {joined(names, 'or') if boxes else 'off its track'}"


def _reserves(by_side: Mapping[str, Any]) -> str:
    parts = [number(f"the Reserves of {SIDES[side]} are {{}}")(n) for side, n in by_side.items()]
    return joined(parts) if parts else "Reserves are at any level"


def _regime_change(allowed: Any) -> str:
    colours = [c for c in ("green", "tan") if allows(allowed, c) or _allows_flag(allowed, True)]
    unmarked = allows(allowed, "none") or _allows_flag(allowed, False)
    if unmarked:
        others = [colour for colour in ("green", "tan") if colour not in colours]
        if not others:
            return "has a Regime Change marker or none"
        return f"has no {f'{others[0]} ' * (len(others) == 1)}Regime Change marker"
    return f"has a {f'{colours[0]} ' * (len(colours) == 1)}Regime Change marker"


def _allows_flag(allowed: Any, truth: bool) -> bool:
    return any(item is truth for item in listed(allowed))


def _state(names: Mapping[str, str], unmarked: str) -> Says:
    return one_of("is {}", "is not {}", {**names, "unmarked": unmarked})


CONDITIONS: Final[dict[str, Says]] = {
    "side": _who("{} play{s} it"),
    "to_move": _who("it is an Action Phase of {}"),
    "cards_played": counted("this Action Phase has seen {} before this one", "card"),
    "turn": number("the turn is {}"),
    "deck": number("the pass through the deck is number {}"),
    "decks": counted("the game lasts {}", "deck"),
    "players": counted("the game has {}", "player"),
    "difficulty": one_of(
        "the Ideology is {}", "the Ideology is not {}", {id_: id_.title() for id_ in DIFFICULTIES}
    ),
    "prestige": number("Prestige is {}"),
    "funding": number("Funding is {}"),
    "reserves": _reserves,
    "us_posture": one_of("the US is {}", "the US is not {}", POSTURES),
    "world_posture": _world_posture,
    "gwot_penalty": number("the GWOT penalty is {}"),
    "good_resources": number("Good resources are {}"),
    "islamist_resources": number("resources under Islamist Rule are {}"),
    "troops_on_track": counted("the Troops track holds {}", "troop"),
    "troop_commitment": one_of("troops are at {}", "troops are not at {}", COMMITMENTS),
    "cells_available": counted("Funding makes {} Available", "cell"),
    "deck_size": counted("the draw pile holds {}", "card"),
    "first_plot": flag(
        "this turn's first Plot card has been played", "this turn has had no first Plot card"
    ),
    "arsenal": flag("Pakistan's arsenal is unreleased", "Pakistan's arsenal has been released"),
    "wmd_in_box": counted("events can still release {}", "WMD marker"),
    "wmd_in_play": counted("the Jihadists have {} Available or on the map", "WMD marker"),
}

COUNTRY_CONDITIONS: Final[dict[str, Says]] = {
    "kind": one_of("is {}", "is not {}", KINDS | {"iran": "Iran"}),
    "muslim": flag("is Muslim", "is non-Muslim or Iran"),
    "oil": flag("exports oil", "exports no oil"),
    "schengen": flag("is in Schengen", "is not in Schengen"),
    "posture_box": flag(
        "is non-Muslim (but not the US or Israel)", "is Muslim, Iran, the US or Israel"
    ),
    "resources": counted("has {}", "resource"),
    "governance": _state(LEVELS, "unmarked in governance"),
    "alignment": _state(BOXES, "without an alignment"),
    "posture": _state(POSTURES, "without a posture"),
    "troops": counted("has {}", "troop"),
    "cells": counted("has {}", "cell"),
    "sleepers": counted("has {}", "Sleeper cell"),
    "actives": counted("has {} besides Sadr", "Active cell"),
    "cadre": flag("has a Cadre", "has no Cadre"),
    "aid": counted("has {}", "Aid marker"),
    "besieged": flag("is a Besieged Regime", "is not a Besieged Regime"),
    "regime_change": _regime_change,
    "plots": counted("has {}", "plot"),
    "markers": one_of("has {}", "does not have {}", MARKERS),
    "recently": one_of(
        "has {} in this Action Phase or the last",
        "has not {} in this Action Phase or the last",
        RECENTLY,
    ),
}

EFFECTS: Final[dict[str, Does]] = {
    "prestige": by_value({"roll": "roll Prestige"}, change("Prestige")),
    "funding": change("Funding"),
    "us_posture": by_value(
        {id_: f"the US becomes {name}" for id_, name in POSTURES.items()}
        | {"roll": "roll the posture of the US"}
    ),
}


def _aid(markers: int, place: str) -> str:
    return f"remove {-markers} Aid from {place}" if markers < 0 else f"add {markers} Aid to {place}"


COUNTRY_EFFECTS: Final[dict[str, Does]] = {
    "cells": by_value(
        {"remove-all": "remove all cells from {place}"},
        more_or_fewer("place {} in {place}", "remove {} from {place}", "cell"),
    ),
    "plots": by_value(
        {"remove-all": "reveal and remove all plots in {place}"},
        more_or_fewer(
            "the Jihadists place {} in {place}, from those Available",
            "reveal and remove {} in {place}",
            "plot",
        ),
    ),
    "aid": _aid,
    "besieged": by_value(
        {True: "place Besieged Regime in {place}", False: "remove Besieged Regime from {place}"}
    ),
    "cadre": by_value(
        {
            True: "place a Cadre in {place}, unless it has a cell",
            False: "remove any Cadre from {place}",
        }
    ),
    "governance": by_value(
        {id_: f"set the governance of {{place}} to {name}" for id_, name in LEVELS.items()}
        | {
            "islamist": "put {place} under Islamist Rule",
            "better": "improve the governance of {place} one level",
            "worse": "worsen the governance of {place} one level, but not beyond Poor",
            "roll": "roll the governance of {place} anew",
        }
    ),
    "alignment": by_value(
        {id_: f"set the alignment of {{place}} to {id_.title()}" for id_ in BOXES}
        | {f"toward-{id_}": f"shift {{place}} one box toward {id_.title()}" for id_ in BOXES}
    ),
    "test": by_value({True: "test {place}", False: "leave {place} as it is"}),
}

POSTURE: Final = {
    id_: f"set the posture of {{place}} to {name}" for id_, name in POSTURES.items()
} | {
    "roll": "roll the posture of {place}",
    "like-us": "set the posture of {place} to that of the US",
    "unlike-us": "set the posture of {place} opposite to that of the US",
}


def phrases_for(side: str, countries: Mapping[str, str], events: Mapping[str, str]) -> Phrases:
    """For the cards of one side, given the names of a scenario's countries and events."""
    who = SIDES.get(side, "the player")
    other = {"us": SIDES["jihadist"], "jihadist": SIDES["us"]}.get(side, "the other side")
    own, others = ("s" * (each != SIDES["jihadist"]) for each in (who, other))

    def near(keys: Mapping[str, Any]) -> str:
        links = 1
        while keys.keys() == {"near"}:
            keys, links = keys["near"], links + 1
        how = f"is within {links} links of" if links > 1 else "is, or is adjacent to,"
        return (Loose if keys.keys() - {"id"} else str)(f"{how} {phrases.a_country(keys)}")

    def ends(ids: Any, place: str) -> str:
        return f"end {joined(map(phrases.event_name, listed(ids)))}, if in effect"

    conditions = CONDITIONS | {
        "opponent_hand_size": counted(f"{other} hold{others} {{}} besides this one", "card"),
        "flipped": one_of("Leak has flipped {}", "Leak has not flipped {}", events),
    }
    adjacent = one_of("is adjacent to {}", "is not adjacent to {}", countries)
    effects = EFFECTS | {
        "draw": more_or_fewer(
            f"{who} draw{own} {{}}", f"{who} discard{own} {{}} at random", "card"
        ),
        "opponent_discards": lambda n, _: f"{other} discard{others} {count(n, 'card')} at random",
        "ends": ends,
    }
    posture = by_value(POSTURE | {"choose": f"{who} set{own} the posture of {{place}}"})
    phrases = Phrases(
        conditions,
        COUNTRY_CONDITIONS | {"adjacent": adjacent, "near": near},
        effects,
        COUNTRY_EFFECTS | {"posture": posture},
        countries,
        events,
        choose=f"{who} choose{own} {{}}",
        adjectives={"muslim": {True: "Muslim"}, "kind": KINDS, "schengen": {True: "Schengen"}},
        fixed=FIXED,
    )
    return phrases
