"""A scenario's `events` and `event_tables`: changed and new events, and their cells."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Final

from labsim.core.game import Scenario
from labsim.errors import BadInput
from labsim.games.terror_war.data.components import CELLS, NEW_EVENT, SHIPPED, dotted
from labsim.games.terror_war.data.names import kebab
from labsim.games.terror_war.scenario_files.component_keys import Record, Value
from labsim.games.terror_war.scenario_files.event_names import EventName
from labsim.games.terror_war.scenario_files.event_words import GRAMMAR, LASTING, WORDS
from labsim.games.terror_war.scenario_files.position_keys import COUNTRY_IDS
from labsim.input.event_grammar import Grammar
from labsim.input.field_types import Choice, Described, FieldType, Table, Text, attempt
from labsim.input.names import nearest
from labsim.input.problems import Problem, quoted
from labsim.input.spelling import typed, word

MOST_NEW_EVENTS: Final = 30
"""The engine keeps a set of events in one integer."""

_SCRIPT_KEYS: Final[dict[str, FieldType]] = {
    "requires": Described(GRAMMAR.requires, "Unless these conditions hold, the event is void."),
    "effects": Described(GRAMMAR.effects, "What it does, in order."),
}
_HINTS: Final = {
    "lasting": LASTING,
    "remove": "write once",
    "side": "a random event belongs to no side",
    "ops": "a random event has no operations",
    **dict.fromkeys(
        ("table", "tables", "cells", "copies"),
        'put an event on a table with event_tables.early.cells.5-6 = "its-id"',
    ),
}
NEW_EVENT_KEYS: Final = Table(
    {
        "name": Described(Text(80), "Its title."),
        **{key: Value(("events", "new", key), usual) for key, usual in NEW_EVENT.items()},
        "event": Value(("events", "new", "event"), True),
        **_SCRIPT_KEYS,
    },
    hints=_HINTS,
)


class _RequiresOrProse:
    """Conditions, or the components' own description of them, which a copy of that file repeats."""

    def __init__(self, prose: FieldType) -> None:
        self.prose = prose

    def read(self, value: Any) -> Any:
        if isinstance(typed(value) if isinstance(value, str) else value, Mapping):
            return GRAMMAR.requires.read(value)
        try:
            return self.prose.read(value)
        except BadInput:
            example = '{ street = ">= 6" }'
            raise BadInput(f"must be conditions such as {example}, not {quoted(value)}") from None

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [_SCRIPT_KEYS["requires"].schema(), self.prose.schema()]}


class _Events(Table):
    def entry(self, key: Any) -> tuple[str, FieldType]:
        id_ = EventName().read(key)
        return id_, self.kinds.get(id_, NEW_EVENT_KEYS)

    def schema(self) -> dict[str, Any]:
        return {**super().schema(), "additionalProperties": NEW_EVENT_KEYS.schema()}


class _Cells(Table):
    def entry(self, key: Any) -> tuple[str, FieldType]:
        if (cell := "-".join(word(key).replace("-", ""))) not in CELLS:
            raise BadInput("is no cell; give its two dice, from 1-1 to 6-6")
        return cell, EventName()

    def schema(self) -> dict[str, Any]:
        names = {"pattern": "^[1-6]-[1-6]$"}
        return {
            "type": "object",
            "propertyNames": names,
            "additionalProperties": {"type": "string"},
        }


def _events() -> Record:
    record, printed = Record(("events",)), {}
    for id_ in SHIPPED["events"]:
        event = printed[id_] = Record(("events", id_))
        kinds = event.kinds | _SCRIPT_KEYS
        if prose := event.kinds.get("requires"):
            kinds["requires"] = _RequiresOrProse(prose)
        event.table = Table(kinds, hints=_HINTS)
    record.table = _Events(printed)
    return record


def _event_tables() -> Record:
    record, tables = Record(("event_tables",)), {}
    cells = Described(_Cells({}), "Events that take cells of the grid, by their two dice.")
    for id_ in SHIPPED["event_tables"]:
        table = tables[id_] = Record(("event_tables", id_))
        table.table = Table({**table.kinds, "cells": cells})
    record.table = Table(tables, "event table")
    return record


EVENT_RECORDS: Final = {"events": _events(), "event_tables": _event_tables()}


def settle_events(scenario: Scenario) -> list[Problem]:
    """Check what merged layers say of events, and put their effects in standard form."""
    events = scenario["events"]
    ids = [*SHIPPED["events"], *(id_ for id_ in events if id_ not in SHIPPED["events"])]
    names = {event["name"]: kebab(id_) for id_, event in SHIPPED["events"].items()}
    known = Choice("event", map(kebab, ids), names)
    grammar, problems = Grammar(WORDS, Choice("country", COUNTRY_IDS), known), list[Problem]()
    for id_, event in events.items():
        for key, kind in (("requires", grammar.requires), ("effects", grammar.effects)):
            if isinstance(event.get(key), dict | list):
                event[key] = attempt(kind, event[key], f"events.{id_}.{key}", problems)
    for key, id_ in _mentions(scenario):
        spelt = known.choices if key in ("occurred", "pending") else ids
        if id_ not in spelt:
            problems.append(Problem(key, f"unknown event {quoted(id_)}; {nearest(id_, spelt)}"))
    return [*_new_events(events), *(problem._replace(certain=True) for problem in problems)]


def _new_events(events: Mapping[str, Any]) -> Iterator[Problem]:
    new = [id_ for id_ in events if id_ not in SHIPPED["events"]]
    for id_ in new:
        if not events[id_].keys() & {"name", "effects"}:
            hint = nearest(id_, (other for other in (*SHIPPED["events"], *new) if other != id_))
            message = f"unknown event; {hint} (a new one needs `name` or `effects`)"
            yield Problem(f"events.{id_}", message)
    if len(new) > MOST_NEW_EVENTS:
        yield Problem("events", f"may add {MOST_NEW_EVENTS} events, not {len(new)}")


def _mentions(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """Each event that is named outside `events`, with the key that names it."""
    for key in ("occurred", "pending"):
        yield from ((key, id_) for id_ in scenario[key])
    sections = {key: scenario[key] for key in ("printed", "event_tables", "strategies")}
    for key, value in dotted(sections):
        if ".cells." in key:
            yield key, value
        elif key.endswith(".grid"):
            yield from ((key, id_) for row in value for id_ in row)
        elif key.endswith(".ignores"):
            yield from ((key, id_) for id_ in value)
