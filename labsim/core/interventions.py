"""What `labsim guide` may do to a scenario. All `changes` are dotted keys, as for `--set`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Bar:
    """A use that a side can be made to do without."""

    side: str
    use: str
    name: str
    """Follows "barred from", in the singular: "Regime Change", "playing events"."""
    changes: Mapping[str, Any]
    column: str = ""
    """The column of `games` that counts it, if one does."""


@dataclass(frozen=True)
class OpeningPlan:
    """A plan for the first side's first turn."""

    id: str
    name: str
    """An order, such as "Invade Afghanistan"."""
    changes: Mapping[str, Any]
    play: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The values that a row of `plays` may have if it follows the plan. Empty if all games do."""


@dataclass(frozen=True)
class CountryStep:
    """Two starts of a country, one step apart for the first side."""

    country: str
    words: str
    """Such as "Good rather than Fair"."""
    worse: Mapping[str, Any]
    better: Mapping[str, Any]


@dataclass(frozen=True)
class Interventions:
    """What can be asked of one scenario. A part of the guide that has nothing is left out."""

    bars: tuple[Bar, ...] = ()
    openings: tuple[OpeningPlan, ...] = ()
    as_it_stands: tuple[str, str] = ("default", "As the player chooses")
    """The id and name of the opening that changes nothing."""
    steps: tuple[CountryStep, ...] = ()
    luck: Callable[[int, int], Mapping[str, Any]] | None = None
    """The changes that give each game its nth deal and its mth dice, and leave all else."""
    skill: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By side, built-in policies of different skill."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """By part, what its interventions mean in this game."""
    lacks: Mapping[str, str] = field(default_factory=dict)
    """By part, why it may have nothing, as in "it has no deal"."""
