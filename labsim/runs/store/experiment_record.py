"""What an experiment asked and found, as its run's manifest keeps it."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, TypeAlias, TypeVar

import polars as pl

Row: TypeAlias = dict[str, Any]
Rows: TypeAlias = Sequence[Mapping[str, Any]]
AnyRow = TypeVar("AnyRow", bound=Mapping[str, Any])

LOOSE_COLUMNS = ("changes",)
"""Their keys differ from row to row, so a struct would pad them with nulls."""


@dataclass(frozen=True)
class Experiment:
    """The question that a run was played to answer, and the answer: a `Run.experiment`.

    Example:
        >>> rows = labsim.compare(vs="prestige=5", games=5, out="runs/prestige")
        >>> labsim.open_run("runs/prestige").experiment.kind
        'compare'
    """

    kind: str
    """The name of its command, such as `compare` or `tournament`."""
    settings: dict[str, Any]
    """Its own options, in their standard spelling."""
    rows: list[Row] = field(default_factory=list)
    """What `--json` prints. Empty until all the games are played."""
    notes: list[str] = field(default_factory=list)
    """The findings in sentences."""
    warnings: list[str] = field(default_factory=list)

    @property
    def table(self) -> pl.DataFrame:
        """The rows as a frame."""
        return frame(self.rows)


def frame(rows: Sequence[Mapping[str, Any]]) -> pl.DataFrame:
    names = list(dict.fromkeys(name for row in rows for name in row))
    return pl.DataFrame([_column(name, [row.get(name) for row in rows]) for name in names])


def grouped(rows: Iterable[AnyRow], *keys: str) -> dict[Any, list[AnyRow]]:
    """The rows by their value of a key, or of several, in the order in which those first occur."""
    groups: dict[Any, list[AnyRow]] = {}
    for row in rows:
        groups.setdefault(itemgetter(*keys)(row), []).append(row)
    return groups


def extremes(rows: Sequence[AnyRow]) -> tuple[AnyRow, AnyRow]:
    """The rows with the lowest and the highest win rate."""
    return min(rows, key=itemgetter("us_win_rate")), max(rows, key=itemgetter("us_win_rate"))


def stored_experiment(manifest: Mapping[str, Any]) -> Experiment | None:
    stored = copy.deepcopy(manifest.get("experiment"))
    if not isinstance(stored, dict) or not {"kind", "settings"} <= stored.keys():
        return None
    found = {key: stored.get(key, []) for key in ("rows", "notes", "warnings")}
    return Experiment(stored["kind"], stored["settings"], **found)


def _column(name: str, values: list[Any]) -> pl.Series:
    if name in LOOSE_COLUMNS or any(isinstance(value, dict) for value in values):
        return pl.Series(name, values, pl.Object)
    if name.startswith("ids_"):
        return pl.Series(name, values, pl.List(pl.Int64))
    return pl.Series(name, values, strict=False)
