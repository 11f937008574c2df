"""An experiment's name and options, from which its command and its study-file table are made.

`labsim --help` imports this, so it imports no library.
"""

from __future__ import annotations

import importlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from labsim.errors import BadInput
from labsim.experiments import EXPERIMENTS
from labsim.input.field_types import FieldType, ListOf, Text, read
from labsim.runs.limits import list_fault, listed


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
    """An experiment's name, help and options."""

    name: str
    title: str
    help: str
    default_games: int
    options: Mapping[str, Option]
    misplaced: str = ""
    """A hint to add to the error for an unknown option."""
    default_policies: str = ""
    folders: tuple[str, ...] = ()
    """The subfolders of another run in which it may have been played."""
    games_help: tuple[str, str] | None = None
    """The help and the default of `--games`, where that is not the games of each matchup."""
    writes_page: bool = False
    """Whether its `--out` is a folder for the report, with the run in `run/`."""

    @property
    def settings(self) -> dict[str, Option]:
        """The options that a study file or a run can hold."""
        return {name: option for name, option in self.options.items() if not option.output}

    def load(self, part: str) -> Any:
        """Import its `plan` or `result` class, which is named like `SweepPlan`."""
        module = importlib.import_module(f"labsim.experiments.{self.name}.{part}")
        return getattr(module, f"{self.name}_{part}".title().replace("_", ""))


def definitions() -> dict[str, Definition]:
    return {
        name: importlib.import_module(f"labsim.experiments.{name}.options").DEFINITION
        for name in EXPERIMENTS
    }


class RivalLists:
    """Texts such as `SCENARIO/POLICY`: one list of them, or a table of named lists."""

    def read(self, value: Any) -> dict[str, list[str]]:
        lists = value if isinstance(value, Mapping) else {"rivals": value}
        found = {str(name): read(NAMES, listed(own), "") for name, own in lists.items()}
        if fault := next(filter(None, map(list_fault, found.values())), ""):
            raise BadInput(fault)
        return found

    def schema(self) -> dict[str, Any]:
        texts = {"type": "array", "items": {"type": "string"}, "minItems": 2}
        return {"anyOf": [texts, {"type": "object", "additionalProperties": texts}]}


class Policies(AsGiven):
    """One policy, a list or a table of named ones."""

    def schema(self) -> dict[str, Any]:
        text = {"type": "string"}
        several = {"type": "array", "items": text, "minItems": 1}
        return {"anyOf": [text, several, {"type": "object", "additionalProperties": text}]}


SKILL = Option(
    "POLICY",
    "Another US player to ask the same of. A verdict is given only if it holds for each.",
    Policies(),
    repeats=True,
    plural="skills",
)
NAMES = ListOf(Text(), repeats=False)
RIVAL = Option(
    "SCENARIO/POLICY",
    "Rank just these, across scenarios.",
    RivalLists(),
    repeats=True,
    plural="rivals",
)
