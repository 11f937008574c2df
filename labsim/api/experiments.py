"""A function for each experiment. docs/experiments.md describes their rows."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, Unpack

import polars as pl

from labsim.analysis.experiments.conduct import check_request, conduct
from labsim.analysis.experiments.design import Design
from labsim.analysis.run import Run
from labsim.api.arguments import (
    Changes,
    Options,
    PathLike,
    Scenarios,
    command_line,
    request,
    run_folder,
    shows_progress,
    takes_options,
    workers_for,
)
from labsim.runs.inputs import listed
from labsim.runs.request import Question

Values: TypeAlias = Mapping[str, Any] | str | Iterable[str | Mapping[str, Any]] | None
"""Keys with the values of each, or texts such as `prestige=4..9`."""


@takes_options
def compare(
    scenario: Scenarios = None,
    *,
    vs: Changes | Iterable[Mapping[str, Any]] = None,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> pl.DataFrame:
    """Play A, and B with the changes `vs`, on the same seeds: a row with the `difference`, B - A.

    `vs` holds scenario keys, `difficulty`, `decks`, or a side with its policy. A list of dicts
    makes several Bs. Each side of a comparison gets `games` games (default 10,000), or enough for
    the difference to be known within `precision`. The other keywords are as for `simulate`.
    """
    return _table(run_experiment("compare", scenario, out, options, vs=vs))


@takes_options
def sweep(
    scenario: Scenarios = None,
    *,
    vary: Values = None,
    chart: PathLike | None = None,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> pl.DataFrame:
    """The win rate at each value of `vary`, such as `{"funding": range(5, 10)}`.

    Several keys make a grid. Each point gets `games` games (default 2,000). `chart` names a .png,
    .svg or .pdf file for the curve or heat map, which `labsim.charts.sweep` also draws.
    """
    return _table(run_experiment("sweep", scenario, out, options, vary=vary, chart=chart))


@takes_options
def cards(
    scenario: Scenarios = None,
    *,
    card: str | int | Iterable[str | int] | None = None,
    fdr: float | None = None,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> pl.DataFrame:
    """Each event's `effect`: the US win rate with it, less that of the same games without it.

    `card` picks some cards (default all), and each gets `games` games (default 2,000). Of the rows
    marked `significant`, a share of at most `fdr` (default 0.05) is expected to be luck.
    """
    return _table(run_experiment("cards", scenario, out, options, card=card, fdr=fdr))


@takes_options
def rebalance(
    scenario: Scenarios = None,
    *,
    target: float | None = None,
    lever: Values = None,
    tolerance: float | None = None,
    top: int | None = None,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> pl.DataFrame:
    """The `top` (default 3) smallest `changes` that bring the US win rate to `target` (0.5).

    `lever` replaces the default levers: kinds such as `"prestige"` or `"bid"`, or keys with their
    values. Rates come from `games` fresh games (default 10,000), and a row has `reached` the target
    if it is within `tolerance` (0.015). If none has, the rows are the nearest.
    """
    return _table(
        run_experiment(
            "rebalance",
            scenario,
            out,
            options,
            target=target,
            lever=lever,
            tolerance=tolerance,
            top=top,
        )
    )


@takes_options
def sensitivity(
    scenario: Scenarios = None,
    *,
    case: str | Iterable[str] | None = None,
    rival: Iterable[str] | Mapping[str, Iterable[str]] | None = None,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> pl.DataFrame:
    """Each policy's win rate as a reconstruction stands, and at both ends of each doubt about it.

    `case` picks some cases (default all), and each end gets `games` games (default 2,000) on the
    same seeds. With several `us` policies, `standing` says whether the `favourite` stays the best.
    `rival` ranks texts such as `"SCENARIO/POLICY"` instead, or each of some named lists of them.
    """
    return _table(run_experiment("sensitivity", scenario, out, options, case=case, rival=rival))


@takes_options
def reconstructions(
    scenario: Scenarios = None,
    *,
    count: int | None = None,
    rival: Iterable[str] | Mapping[str, Iterable[str]] | None = None,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> pl.DataFrame:
    """The range of the win rate when all of a game's assumed values are drawn together.

    Each of `count` reconstructions (default 300) gets `games` games (default 200). A matchup's row
    has the `low`, `median` and `high` of the middle 90% of them, and the `doubts` that explain the
    most. With several policies, scenarios or a `rival` list as for `sensitivity`, `best` is the
    share of reconstructions in which each scores best.
    """
    return _table(
        run_experiment("reconstructions", scenario, out, options, count=count, rival=rival)
    )


def _table(run: Run) -> pl.DataFrame:
    found = run.experiment
    assert found is not None
    return found.table


def run_experiment(
    kind: str,
    scenario: Scenarios,
    out: PathLike | None,
    options: Options,
    *,
    chart: PathLike | None = None,
    told: bool = False,
    **own: Any,
) -> Run:
    """`own` are the experiment's settings.

    Without `out` the run is good only for its rows, or for all its findings if they are `told`.
    """
    own = {key: _spent(value) for key, value in own.items() if value is not None}
    asked = request(scenario, question=Question(kind, own), **options)
    planned = check_request(asked)
    assert isinstance(planned, Design)
    # As they were read: the text `"a,b"` is two cards, but `--card a,b` is one.
    read = {key: planned.asked[key] for key in own if not isinstance(planned.asked[key], Mapping)}
    command = command_line(kind, asked, **own | read)
    if chart is not None:
        from labsim.reporting.charts import sweep as charts

        chart = charts.check_file(chart)
    folder = run_folder(out)
    with workers_for(options) as workers:
        run = conduct(
            planned,
            folder,
            workers,
            command=command,
            progress=shows_progress(options),
            temporary=out is None,
            unseen=out is None,
            rows_only=out is None and not told,
        )
    if chart is not None and run.experiment:
        charts.save(run.experiment.rows, run.game.side_names[0], chart)
    return run


def _spent(value: Any) -> Any:
    """An iterator can be read only once."""
    if isinstance(value, Mapping):
        return {key: _spent(item) for key, item in value.items()}
    return listed(value) if hasattr(value, "__next__") else value
