"""The chart of a rebalance."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from matplotlib.figure import Figure

from labsim.analysis.matchup_names import level_name
from labsim.analysis.summaries import RunSummary
from labsim.experiments.common.chart_input import ChartInput, ResultLike, source
from labsim.experiments.rebalance.rows import FoundChange
from labsim.plots.canvas import Chart, Key, house_style
from labsim.plots.colours import FIRST, NEITHER
from labsim.plots.estimates import estimates, in_words, labelled, rate_estimate
from labsim.plots.win_rates import check_rows
from labsim.runs.store.experiment_record import Rows, frame, grouped
from labsim.wording import capital, points

KEY: Key = (("On target", FIRST, "dot"), ("Off target", NEITHER, "ring"))
TITLE = "Changes that come nearest the target"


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

    def standing(row: Mapping[str, Any]) -> dict[str, Any]:
        return {key: now[row["base"]].get(key, value) for key, value in row.items()}

    found: list[Mapping[str, Any]] = []
    for own in grouped(rows, "base").values():
        if all(row["changes"] for row in own):
            start = standing(own[0])
            start |= {"curve": list(map(standing, own[0]["curve"]))} if "curve" in start else {}
            found.append(
                start | {"changes": {}, "description": "no change", "size": 0, "reached": False}
            )
        found += own
    return found


def draw_rebalance(rows: Rows, side: str, asked: Mapping[str, Any], stem: str) -> Chart:
    """`asked` has the target and tolerance, if they are known."""
    names = labelled([(row["base"], capital(row["description"])) for row in rows])
    if "curve" in rows[0]:
        return _draw_misses(rows, names, side, asked.get("tolerance"), stem)
    marks = [rate_estimate(n, row, row["reached"]) for n, row in zip(names, rows, strict=True)]
    target, reach = asked.get("target"), asked.get("tolerance", 0)
    aim = "" if target is None else f"; the band is {100 * target:.4g}% ± {100 * reach:.4g} points"
    note = f"{side} win rate, with its interval{aim}"
    band = None if target is None else (max(target - reach, 0), min(target + reach, 1))
    figure = estimates(TITLE, note, KEY, marks, line=target, band=band)
    alt = f"Chart of {side} win rates by change: {in_words(marks)}."
    return Chart(stem, figure, frame(rows), alt)


def _draw_misses(
    rows: Rows, names: Sequence[str], side: str, reach: float | None, stem: str
) -> Chart:
    """Each difficulty has a target of its own, so the scale is the distance from it."""
    marks, data = [], []
    for name, row in zip(names, rows, strict=True):
        for place, point in enumerate(row["curve"]):
            at, target = level_name(point["difficulty"]), point["target"]
            label = f"{at}: the same" if place else f"{at}: {name}"
            near = (
                point["reached"] if reach is None else abs(point["us_win_rate"] - target) <= reach
            )
            mark = rate_estimate(label, point, near)
            ends = {"low": mark.low - target, "high": mark.high - target}
            marks.append(replace(mark, value=mark.value - target, **ends))
            data.append({"description": row["description"], **point, "reached": near})
    goals = ", ".join(
        f"{100 * p['target']:.4g}% at {level_name(p['difficulty'])}" for p in rows[0]["curve"]
    )
    figure = estimates(
        TITLE,
        f"{side} win rate less its target ({goals}), with its interval",
        KEY,
        marks,
        partial(points, decimals=None),
        line=0,
        band=None if reach is None else (-reach, reach),
        name="Percentage points",
    )
    alt = f"Chart of {side} win rates by change and difficulty: {in_words(marks)}."
    return Chart(stem, figure, frame(data), alt)
