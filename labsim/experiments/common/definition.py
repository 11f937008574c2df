"""An experiment's name and options, from which its command and its study-file table are made.

`labsim --help` imports this, so it imports no library.
"""

from __future__ import annotations

import importlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from labsim.experiments import EXPERIMENTS
from labsim.input.field_types import FieldType, ListOf, Table, Text, read
from labsim.runs.limits import listed


class AsGiven:
    """A value that the experiment reads for itself."""

    def read(self, value: Any) -> Any:
        return value

    def schema(self) -> dict[str, Any]:
        return {}


@dataclass(frozen=True)
class Option:
    """One of an experiment's own options."""

    metavar: str
    help: str
    type: FieldType = field(default_factory=AsGiven)
    default: Any = None
    repeats: bool = False
    plural: str = ""
    """Another name for it in a study file."""
    output: bool = False
    """It only says where or how the result is shown, so no study file or run holds it."""


@dataclass(frozen=True)
class Definition:
    """Its folder's `plan.py` and `result.py` have classes such as `SweepPlan` and `SweepResult`."""

    name: str
    title: str
    help: str
    default_games: int
    options: Mapping[str, Option]
    misplaced: str = ""
    """What the writer of an unknown option may have meant."""
    default_policies: str = ""
    folders: tuple[str, ...] = ()
    """Where within another run it may have been played beside that run's own games."""

    def study_table(self, hints: Mapping[str, str] | None = None) -> Table:
        settings = {name: own for name, own in self.options.items() if not own.output}
        plurals = {own.plural: name for name, own in settings.items() if own.plural}
        types = {name: own.type for name, own in settings.items()}
        return Table(types, f"option of {self.name}", plurals, hints or {})

    def load(self, part: str) -> Any:
        """Its `plan` or `result` class."""
        module = importlib.import_module(f"labsim.experiments.{self.name}.{part}")
        return getattr(module, f"{self.name}_{part}".title().replace("_", ""))


def definitions() -> dict[str, Definition]:
    return {
        name: importlib.import_module(f"labsim.experiments.{name}").DEFINITION
        for name in EXPERIMENTS
    }


class RivalLists:
    """Texts such as `SCENARIO/POLICY`: one list of them, or a table of named lists."""

    def read(self, value: Any) -> dict[str, list[str]]:
        lists = value if isinstance(value, Mapping) else {"rivals": value}
        texts = ListOf(Text(), repeats=False)
        return {str(name): read(texts, listed(own), "") for name, own in lists.items()}

    def schema(self) -> dict[str, Any]:
        texts = {"type": "array", "items": {"type": "string"}, "minItems": 2}
        return {"anyOf": [texts, {"type": "object", "additionalProperties": texts}]}


RIVAL = Option(
    "SCENARIO/POLICY",
    "Rank just these, across scenarios.",
    RivalLists(),
    repeats=True,
    plural="rivals",
)
