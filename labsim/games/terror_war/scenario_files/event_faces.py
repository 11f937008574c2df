"""Each random event in words, and as the keys that would make it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, Final

from labsim.core.event_text import INDENT, Phrases, event_lines, needs_line
from labsim.core.faces import Face
from labsim.core.game import Scenario
from labsim.core.phrases import joined
from labsim.games.terror_war.data import STRATEGIES
from labsim.games.terror_war.data.components import NEW_EVENT, SHIPPED, components
from labsim.games.terror_war.data.event_scripts import Script, scripts
from labsim.games.terror_war.data.names import STRATEGY_NAMES, kebab, name_of
from labsim.games.terror_war.scenario_files.event_phrases import phrases

Keys = Mapping[str, Any]
_FLAGS: Final = {
    "once": "once a game",
    "underlined": "diplomacy may cancel it",
    "second_roll": "another event follows",
}


def faces(scenario: Scenario) -> tuple[Face, ...]:
    c = components(scenario)
    words = phrases(c["events"])
    return tuple(
        Face(
            id=kebab(id_),
            name=c["events"][id_]["name"],
            about=_about(c, id_),
            text="\n".join(_lines(c, id_, script, words)),
            table=f"events.{kebab(id_)}",
            keys=_keys(c["events"][id_], script),
            numbers=(number,),
        )
        for number, (id_, script) in enumerate(scripts(c).items(), 1)
    )


def _about(c: Keys, id_: str) -> str:
    event, tables = c["events"][id_], c["event_tables"].items()
    cells = {name: sum(row.count(id_) for row in table["grid"]) for name, table in tables}
    where = ", ".join(f"{name} {n}" for name, n in cells.items() if n)
    flags = [words for key, words in _FLAGS.items() if event[key]]
    return "; ".join([f"Random event ({f'cells: {where}' if where else 'on no table'})", *flags])


def _keys(event: Keys, script: Script) -> dict[str, Any]:
    keys = {key: event[key] for key in ("name", *NEW_EVENT, "event") if key in event}
    keys["involves"] = [kebab(id_) for id_ in event["involves"]]
    keys |= {"requires": script.requires} if script.requires else {}
    return keys | ({} if script.effects is None else {"effects": script.effects})


def _lines(c: Keys, id_: str, script: Script, words: Phrases) -> Iterator[str]:
    event = c["events"][id_]
    if not event.get("event", True):
        yield "Switched off: it is void whenever it is rolled."
        return
    if script.effects is None:
        printed = SHIPPED["events"][id_]
        needs = [printed["requires"]] if "requires" in printed else []
        yield from needs_line([*needs, *words.clauses(script.requires)])
        yield printed["effect"]
        yield from (INDENT + line for line in _dice(c, printed["effect"]))
    else:
        yield from event_lines(words, script.requires, script.effects)
    if shift := event["street"] * (c["event_draw"]["street_scale"] if event["street"] > 0 else 1):
        yield f"{'If it takes effect, ' * (script.effects != [])}Arab Street {shift:+d}."
    elif script.effects == []:
        yield "Nothing happens."
    if event["involves"]:
        yield f"It involves {joined(map(name_of, event['involves']))}."
    strategies = zip(STRATEGIES, c["strategies"].values(), strict=True)
    if void := [STRATEGY_NAMES[s] for s, terms in strategies if id_ in terms.get("ignores", ())]:
        yield f"It is void under {joined(void, 'or')}."


def _dice(c: Keys, prose: str) -> Iterator[str]:
    """The rolls and tables that the components' description of an event names."""
    for section, id_ in re.findall(r"\b(rolls|picks|tables)\.(\w+)", prose):
        dice = c[section][id_]
        if section == "rolls":
            low, high = dice.get("min"), dice.get("max")
            told = f"{low} or more" if high is None else f"{high} or less"
            told = told if None in (low, high) else f"{low} to {high}"
        else:
            results = enumerate(dice["faces"], 1) if "faces" in dice else enumerate(dice["results"])
            runs = (
                (result, [n for n, _ in run]) for result, run in groupby(results, lambda r: r[1])
            )
            told = "; ".join(f"{_span(rolls)}, {name_of(result)}" for result, rolls in runs)
        yield f"{section}.{id_}: {told}"


def _span(rolls: list[int]) -> str:
    return f"{rolls[0]} to {rolls[-1]}" if rolls[1:] else str(rolls[0])
