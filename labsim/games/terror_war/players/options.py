"""Turns the engine's numbered answers into the `Option`s that policies see."""

from __future__ import annotations

from typing import Final

from labsim.core.policy import Option
from labsim.games.terror_war.data.names import STRATEGY_NAMES, in_words, name_of
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.board import COUNTRY_COUNT, IDS, IRAN_NUCLEAR, region_of
from labsim.games.terror_war.rules.parameters import Rules
from labsim.games.terror_war.rules.roster import Roster

DONE_OPTION: Final = Option("done", "done")
LABELS: Final = {
    "british": "British forces",
    "british-sof": "British SOF",
    "canadian": "Canadians",
    "australian": "Australian SOF",
    "marine": "Marines",
    "ranger": "Rangers",
    "find-bin-laden": "find bin Laden",
    "iranian-alliance": "Iranian alliance",
    "turkey-joins": "Turkey joins",
    "pakistani-attack": "Pakistani attack",
}


def country_id(place: int) -> str | None:
    """The country that a place is in, if it is in one."""
    return IDS[region_of(place)] if place >= 0 and region_of(place) < COUNTRY_COUNT else None


def options_by_answer(rules: Rules) -> list[Option]:
    options = [DONE_OPTION] * (q.FACILITY + 1)
    for answer in range(q.AXIS_OF_EVIL, len(q.WORDS)):
        options[answer] = _word(answer)
    for place in range(len(IDS)):
        options[q.PLACE + place] = _place(place)
    _add_units(options, q.WESTERN, rules.western)
    _add_units(options, q.LOCAL, rules.local)
    options[q.BIN_LADEN] = Option("bin-laden", "bin Laden")
    options[q.FACILITY] = _place(IRAN_NUCLEAR)
    return options


def _word(answer: int) -> Option:
    word = q.WORDS[answer]
    if answer <= q.GLOBAL_POSTURE:
        return Option(word, STRATEGY_NAMES[word], number=answer)
    return Option(word, LABELS.get(word, in_words(word)), use=word if answer > q.YES else None)


def _place(place: int) -> Option:
    return Option(IDS[place], name_of(IDS[place]), country=country_id(place))


def _add_units(options: list[Option], base: int, roster: Roster) -> None:
    for unit, unit_id in enumerate(roster.ids):
        options[base + unit] = Option(unit_id, name_of(roster.types[unit]), unit=unit_id)


def _list_actions() -> tuple[str, ...]:
    places = [f"place:{IDS[i] if i < len(IDS) else i}" for i in range(q.WESTERN - q.PLACE)]
    return (
        *[q.WORDS[i] if i < len(q.WORDS) else f"spare:{i}" for i in range(q.PLACE)],
        *places,
        *[f"western:{i}" for i in range(q.LOCAL - q.WESTERN)],
        *[f"local:{i}" for i in range(q.BIN_LADEN - q.LOCAL)],
        *("bin-laden", "iran-nuclear"),
    )


ACTIONS: Final = _list_actions()
"""A name for each answer. Counters go by their place in a roster, which a scenario may change."""
