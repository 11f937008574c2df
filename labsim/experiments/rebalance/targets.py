"""`--target`: one win rate, or one for each of several difficulties.

`labsim --help` imports this, so it imports no library.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from labsim.errors import BadInput
from labsim.input.field_types import Share, attempt
from labsim.input.problems import Problem, refuse
from labsim.input.spelling import check_signs, word
from labsim.runs.limits import listed

RATE = Share(0.01, 0.99)


class Target:
    """A rate, or rates by difficulty, as a table or as texts such as `basic=0.7`."""

    def read(self, value: Any) -> float | dict[str, float]:
        entries = [pair for entry in listed(value) for pair in _pairs(entry)]
        if [name for name, _ in entries] == [None]:
            return RATE.read(entries[0][1])
        if not entries or any(not word(name) for name, _ in entries):
            raise BadInput("give one rate, or one for each difficulty, as DIFFICULTY=0.7")
        check_signs(name for name, _ in entries)
        problems: list[Problem] = []
        curve: dict[str, float] = {}
        for name, rate in entries:
            if word(name) in curve:
                problems.append(Problem(word(name), "is given twice; keep one"))
            curve[word(name)] = attempt(RATE, rate, word(name), problems)
        refuse(problems)
        return curve

    def schema(self) -> dict[str, Any]:
        curve = {"type": "object", "additionalProperties": RATE.schema(), "minProperties": 1}
        return {"anyOf": [RATE.schema(), curve]}


def _pairs(entry: Any) -> list[tuple[Any, Any]]:
    if isinstance(entry, Mapping):
        return list(entry.items())
    if not (isinstance(entry, str) and "=" in entry):
        return [(None, entry)]
    return [part.rpartition("=")[::2] for part in entry.split(",")]
