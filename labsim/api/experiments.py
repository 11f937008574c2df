"""A function for each experiment. docs/experiments.md describes their rows."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import polars as pl

from labsim.analysis.experiments.conduct import DESIGNS, check_request, conduct
from labsim.analysis.run import Run
from labsim.api.arguments import (
    Changes,
    Decks,
    Difficulties,
    PathLike,
    Policies,
    Scenarios,
    command_line,
    request,
)
from labsim.engine.game import Log
from labsim.runs.inputs import listed
from labsim.runs.runner import temporary_folder
from labsim.runs.study import Question
from labsim.runs.workers import Scheduler, Workers

Values: TypeAlias = Mapping[str, Any] | str | Iterable[str | Mapping[str, Any]] | None
"""Keys with the values of each, or texts such as `prestige=4..9`."""


def compare(
    scenario: Scenarios = None,
    *,
    vs: Changes | Iterable[Mapping[str, Any]] = None,
    us: Policies = None,
    jihadist: Policies = None,
    difficulty: Difficulties = None,
    decks: Decks = None,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: Scheduler = None,
    set: Changes = None,
    log: Log | None = None,
    out: PathLike | None = None,
    progress: bool = True,
) -> pl.DataFrame:
    """Play A, and B with the changes `vs`, on the same seeds: a row with the `difference`, B - A.

    `vs` holds scenario keys, `difficulty`, `decks`, or a side with its policy. A list of dicts
    makes several Bs. Each side of a comparison gets `games` games (default 10,000), or enough for
    the difference to be known within `precision`. The other keywords are as for `simulate`.
    """
    return _table("compare", locals())


def sweep(
    scenario: Scenarios = None,
    *,
    vary: Values = None,
    chart: PathLike | None = None,
    us: Policies = None,
    jihadist: Policies = None,
    difficulty: Difficulties = None,
    decks: Decks = None,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: Scheduler = None,
    set: Changes = None,
    log: Log | None = None,
    out: PathLike | None = None,
    progress: bool = True,
) -> pl.DataFrame:
    """The win rate at each value of `vary`, such as `{"funding": range(5, 10)}`.

    Several keys make a grid. Each point gets `games` games (default 2,000). `chart` names a .png,
    .svg or .pdf file for the curve or heat map, which `labsim.charts.sweep` also draws.
    """
    return _table("sweep", locals())


def cards(
    scenario: Scenarios = None,
    *,
    card: str | int | Iterable[str | int] | None = None,
    fdr: float | None = None,
    us: Policies = None,
    jihadist: Policies = None,
    difficulty: Difficulties = None,
    decks: Decks = None,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: Scheduler = None,
    set: Changes = None,
    log: Log | None = None,
    out: PathLike | None = None,
    progress: bool = True,
) -> pl.DataFrame:
    """Each event's `effect`: the US win rate with it, less that of the same games without it.

    `card` picks some cards (default all), and each gets `games` games (default 2,000). Of the rows
    marked `significant`, a share of at most `fdr` (default 0.05) is expected to be luck.
    """
    return _table("cards", locals())


def rebalance(
    scenario: Scenarios = None,
    *,
    target: float | None = None,
    lever: Values = None,
    tolerance: float | None = None,
    top: int | None = None,
    us: Policies = None,
    jihadist: Policies = None,
    difficulty: Difficulties = None,
    decks: Decks = None,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: Scheduler = None,
    set: Changes = None,
    log: Log | None = None,
    out: PathLike | None = None,
    progress: bool = True,
) -> pl.DataFrame:
    """The `top` (default 3) smallest `changes` that bring the US win rate to `target` (0.5).

    `lever` replaces the default levers: kinds such as `"prestige"` or `"bid"`, or keys with their
    values. Rates come from `games` fresh games (default 10,000), and a row has `reached` the target
    if it is within `tolerance` (0.015). If none has, the rows are the nearest.
    """
    return _table("rebalance", locals())


def sensitivity(
    scenario: Scenarios = None,
    *,
    case: str | Iterable[str] | None = None,
    rival: Iterable[str] | Mapping[str, Iterable[str]] | None = None,
    us: Policies = None,
    jihadist: Policies = None,
    difficulty: Difficulties = None,
    decks: Decks = None,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: Scheduler = None,
    set: Changes = None,
    log: Log | None = None,
    out: PathLike | None = None,
    progress: bool = True,
) -> pl.DataFrame:
    """Each policy's win rate as a reconstruction stands, and at both ends of each doubt about it.

    `case` picks some cases (default all), and each end gets `games` games (default 2,000) on the
    same seeds. With several `us` policies, `standing` says whether the `favourite` stays the best.
    `rival` ranks texts such as `"SCENARIO/POLICY"` instead, or each of some named lists of them.
    """
    return _table("sensitivity", locals())


def _table(kind: str, arguments: Mapping[str, Any]) -> pl.DataFrame:
    found = run_experiment(kind, **arguments).experiment
    assert found is not None
    return found.table


def run_experiment(
    kind: str,
    scenario: Scenarios,
    *,
    jobs: int | None,
    scheduler: Scheduler,
    set: Changes,
    out: PathLike | None,
    progress: bool,
    chart: PathLike | None = None,
    **others: Any,
) -> Run:
    """Without `out`, the run is good only for its `experiment`."""
    own = {key: others.pop(key) for key in DESIGNS[kind].options}
    own = {key: _spent(value) for key, value in own.items() if value is not None}
    asked = request(scenario, changes=set, question=Question(kind, own), **others)
    planned, command = check_request(asked), command_line(kind, asked, **own)
    if chart is not None:
        from labsim.reporting.charts import sweep as charts

        chart = charts.check_file(chart)
    folder = temporary_folder() if out is None else Path(os.path.expanduser(out))
    with Workers(jobs, scheduler) as workers:
        run = conduct(
            planned,
            folder,
            workers,
            command=command,
            progress=progress,
            temporary=out is None,
            unseen=out is None,
        )
    if chart is not None and run.experiment:
        charts.save(run.experiment.rows, run.game.side_names[0], chart)
    return run


def _spent(value: Any) -> Any:
    """An iterator can be read only once."""
    if isinstance(value, Mapping):
        return {key: _spent(item) for key, item in value.items()}
    return listed(value) if hasattr(value, "__next__") else value
