"""A designer's own difficulties in a loaded scenario: their order, and what they stand on.

A loaded scenario holds the values in force at its difficulty. Under `replaced` it also holds those
which an own difficulty has covered, so that it can be loaded again at any other.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final

from labsim.input.dotted_keys import flatten, patched

OWN: Final = "difficulties"
REPLACED: Final = "replaced"
ABOUT: Final = {
    "extends": "The difficulty that it builds on: a printed one, or another of these.",
    "before": "The difficulty just above it in tables. Left out, it follows the one it extends.",
    "name": "A title.",
    "description": "Any text.",
}
"""The keys of a difficulty that are no changes to the scenario."""


@dataclass(frozen=True)
class DifficultyKeys:
    """The scenario keys that a designer's own difficulty may change."""

    lasting: tuple[str, ...]
    at_start: tuple[str, ...] = ()
    """Those of the starting position, which a game under way has left behind."""
    under_way: str = ""
    """A key that has a value only in a game under way."""

    def holding_in(self, keys: Mapping[str, Any]) -> tuple[str, ...]:
        return self.lasting if keys.get(self.under_way) else (*self.lasting, *self.at_start)


def lineage(own: Mapping[str, Any], difficulty: Any) -> list[Any]:
    """A difficulty and all that it extends, the printed one last. A loop ends at its repeat."""
    line = [difficulty]
    while line[-1] in own and line[-1] not in line[:-1]:
        line.append(own[line[-1]]["extends"])
    return line


def at_printed_difficulty(scenario: Mapping[str, Any]) -> dict[str, Any]:
    """The scenario as an engine reads it, which knows only the printed difficulties."""
    line = lineage(scenario.get(OWN, {}), scenario.get("difficulty"))
    return {**scenario, "difficulty": line[-1]}


def ladder(printed: Sequence[str], scenarios: Iterable[Mapping[str, Any]]) -> list[str]:
    """All their difficulties, easiest first: each after the one it extends, or as `before` says."""
    own: dict[str, Any] = {}
    for scenario in scenarios:
        own |= {id_: keys for id_, keys in scenario.get(OWN, {}).items() if id_ not in own}

    def around(id_: str) -> list[str]:
        easier = [each for each, keys in own.items() if keys.get("before") == id_]
        harder = [
            each for each, keys in own.items() if keys["extends"] == id_ and "before" not in keys
        ]
        return [*spread(easier), id_, *spread(harder)]

    def spread(ids: Iterable[str]) -> list[str]:
        return [each for id_ in ids for each in around(id_)]

    return spread(printed)


def as_designed(scenario: Mapping[str, Any], allowed: DifficultyKeys | None) -> dict[str, Any]:
    """The scenario with its own values back, where its difficulty had replaced them."""
    holding = allowed.holding_in(scenario) if allowed else ()
    back = {
        each["key"]: each.get("was")
        for each in scenario.get(REPLACED, ())
        if each["key"].partition(".")[0] in holding
    }
    left = [each for each in scenario.get(REPLACED, ()) if each["key"] not in back]
    return patched(scenario, {**back, REPLACED: left or None})


def difficulty_lines(scenario: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """A heading and a line for each own difficulty, as `show` prints them."""
    for id_, keys in scenario.get(OWN, {}).items():
        changes = (
            f"{key} = {json.dumps(value, ensure_ascii=False)}"
            for key, value in flatten(keys)
            if key not in ABOUT
        )
        title = f"{id_} ({keys['name']})" if keys.get("name") else id_
        yield "Difficulty", ", ".join([f"{title}: as {keys['extends']}", *changes])
