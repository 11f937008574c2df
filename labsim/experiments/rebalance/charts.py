"""The chart of a rebalance."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure

from labsim.analysis.summaries import RunSummary
from labsim.experiments.common.chart_input import ChartInput, ResultLike, source
from labsim.experiments.rebalance.rows import FoundChange
from labsim.plots.canvas import Chart, Key, house_style
from labsim.plots.colours import FIRST, NEITHER
from labsim.plots.estimates import estimates, in_words, labelled, rate_estimate
from labsim.plots.win_rates import check_rows
from labsim.runs.store.experiment_record import Rows, frame, grouped
from labsim.wording import capital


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


def with_start(summary: RunSummary, rows: Sequence[FoundChange]) -> list[Mapping[str, Any]]:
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


def draw_rebalance(rows: Rows, side: str, asked: Mapping[str, Any], stem: str) -> Chart:
    """`asked` has the target and tolerance, if they are known."""
    names = labelled([(row["base"], capital(row["description"])) for row in rows])
    marks = [rate_estimate(n, row, row["reached"]) for n, row in zip(names, rows, strict=True)]
    target, reach = asked.get("target"), asked.get("tolerance", 0)
    aim = "" if target is None else f"; the band is {100 * target:.4g}% ± {100 * reach:.4g} points"
    title, note = "Changes that come nearest the target", f"{side} win rate, with its interval{aim}"
    key: Key = [("On target", FIRST, "dot"), ("Off target", NEITHER, "ring")]
    band = None if target is None else (max(target - reach, 0), min(target + reach, 1))
    figure = estimates(title, note, key, marks, line=target, band=band)
    alt = f"Chart of {side} win rates by change: {in_words(marks)}."
    return Chart(stem, figure, frame(rows), alt)
