"""What a user asked for, before it is checked."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from labsim.input.problems import Problem


@dataclass(frozen=True)
class Question:
    """An experiment as it was asked for, unchecked."""

    kind: str
    settings: Mapping[str, Any]
    written: frozenset[str] = frozenset()
    """The settings that come from a study file, whose paths start from its folder."""
    output: Mapping[str, Any] = field(default_factory=dict)
    """The options that only say where or how the result is shown."""
    games_are_kept: bool = True
    """Otherwise nothing but the result will be read."""


@dataclass(frozen=True)
class Request:
    """A study as it was asked for, unchecked. None or nothing stands for the default.

    `scenarios`, `difficulty`, `decks` and each side's policies are one value or several.
    """

    scenarios: Any = None
    policies: Mapping[str, Any] = field(default_factory=dict)
    difficulty: Any = None
    decks: Any = None
    changes: Mapping[str, Any] = field(default_factory=dict)
    variants: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    games: Any = None
    seed: Any = None
    log: Any = None
    base: Path | None = None
    """Where relative paths start."""
    precision: Any = None
    skill: Any = None
    """Other policies for the first side, or the words `default` and `none`."""
    question: Question | None = None
    file: str = ""
    """The study file that it was read from."""
    problems: tuple[Problem, ...] = ()
    """What was wrong with that file."""
