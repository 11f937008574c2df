"""The chart of a rebalance."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure

from labsim.analysis.summaries import RunSummary
from labsim.experiments.common.chart_input import ChartInput, ResultLike, source
from labsim.experiments.rebalance.rows import Candidate
from labsim.plots.canvas import Chart, house_style
from labsim.plots.colours import FIRST, NEITHER
from labsim.plots.estimates import Estimate, apart, estimates, told
from labsim.plots.win_rates import check_rows
from labsim.runs.store.experiment_record import frame, grouped
from labsim.wording import capital, drawn, percent


def rebalance(result: ResultLike) -> Figure:
    """Draw the changes that `labsim.rebalance` found.

    Args:
        result: Its rows, or its run, which also gives the target and the start.

    Example:
        >>> figure = labsim.charts.rebalance(labsim.rebalance(lever={"prestige": [1]}, games=20))
    """
    columns = "base description games us_win_rate ci_low ci_high reached"
    given = ChartInput.read(result, "rebalance", columns)
    found = given.result
    rows = with_start(found.summary, given.rows) if found else given.rows
    check_rows(rows)
    with house_style():
        chart = draw_rebalance(rows, given.first, found.settings if found else {}, "")
        return given.signed(chart, source(rows, "base"))


def with_start(summary: RunSummary, rows: Sequence[Candidate]) -> list[Mapping[str, Any]]:
    """The rows, and before those of each matchup one for the matchup as it stands."""
    now = {row["matchup"]: row for row in summary.win_rates.to_dicts()}
    found: list[Mapping[str, Any]] = []
    for base, own in grouped(rows, "base").items():
        if all(row["changes"] for row in own):
            start = {key: now[base].get(key, value) for key, value in own[0].items()}
            found.append(
                start | {"changes": {}, "description": "no change", "size": 0, "reached": False}
            )
        found += own
    return found


def draw_rebalance(
    rows: Sequence[Mapping[str, Any]], side: str, asked: Mapping[str, Any], stem: str
) -> Chart:
    """`asked` has the target and tolerance, if they are known."""
    places = apart(row["base"] for row in rows)
    marks = [
        Estimate(
            ": ".join(filter(None, (places[row["base"]], capital(row["description"])))),
            row["us_win_rate"],
            row["ci_low"],
            row["ci_high"],
            ", ".join(filter(None, (percent(row["us_win_rate"], 1), drawn(row, 1)))),
            FIRST if row["reached"] else NEITHER,
            bool(row["reached"]),
        )
        for row in rows
    ]
    target, reach = asked.get("target"), asked.get("tolerance", 0)
    aim = "" if target is None else f"; the band is {100 * target:.4g}% ± {100 * reach:.4g} points"
    figure = estimates(
        "Changes that come nearest the target",
        f"{side} win rate, with its interval{aim}",
        [("On target", FIRST, "dot"), ("Off target", NEITHER, "ring")],
        marks,
        lambda tick: f"{100 * tick:.4g}%",
        line=target,
        band=None if target is None else (max(target - reach, 0), min(target + reach, 1)),
    )
    return Chart(stem, figure, frame(rows), f"Chart of {side} win rates by change: {told(marks)}.")
