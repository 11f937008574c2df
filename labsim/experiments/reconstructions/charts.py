"""The range of a win rate over whole reconstructions, and the doubts that make it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import polars as pl
from matplotlib.figure import Figure

from labsim.experiments.common.chart_input import ChartInput, ResultLike, picked
from labsim.experiments.reconstructions.rows import Range, ranges_of
from labsim.plots.canvas import Canvas, Chart, house_style, nothing
from labsim.plots.colours import FIRST
from labsim.plots.estimates import Estimate, estimates
from labsim.wording import count, percent, series

COLUMNS = "base reconstructions low median high doubts win_rates"
MOST_DOUBTS = 8


def ranges(result: ResultLike) -> Figure:
    """Draw each matchup's median and middle 90% from `labsim.reconstructions`.

    Args:
        result: Its rows or its run, or a run of `balance` or `sensitivity`.

    Example:
        >>> rows = labsim.reconstructions("tw-historical", count=10, games=2)
        >>> figure = labsim.charts.ranges(rows)
    """
    given = ChartInput.read(result, "reconstructions", COLUMNS)
    named = given.result.summary.named if given.result else {}
    titles = {row["base"]: row["base"] for row in given.rows}
    titles |= {base: name.title for base, name in named.items()}
    with house_style():
        chart = draw_ranges(ranges_of(given.rows), given.first, titles.__getitem__, "")
        return given.signed(chart, f"{count(given.rows[0]['games'], 'game')} each")


def doubts(result: ResultLike, matchup: str | None = None) -> Figure:
    """Draw the doubts that explain the most of one range of `labsim.reconstructions`.

    Args:
        result: As for `ranges`.
        matchup: Enough of a `base` to tell, where there are several.

    Example:
        >>> rows = labsim.reconstructions("tw-historical", count=10, games=2)
        >>> figure = labsim.charts.doubts(rows)
    """
    given = ChartInput.read(result, "reconstructions", COLUMNS)
    own = picked({each.base: each for each in ranges_of(given.rows)}, matchup)
    with house_style():
        chart = draw_doubts(own, "Which assumptions matter most", "")
        return given.signed(chart, f"{own.base}; {count(own.reconstructions, 'reconstruction')}")


def draw_ranges(found: Sequence[Range], side: str, title: Callable[[str], str], stem: str) -> Chart:
    """`title` names a matchup by its id."""
    rows = [
        Estimate(title(own.base), own.median, own.low, own.high, own.span, FIRST) for own in found
    ]
    heading = f"What the {side} could win in the printed game"
    note = f"The median and middle 90% of {count(found[0].reconstructions, 'reconstruction')}."
    figure = estimates(heading, note, [], rows, percent, name=f"{side} win rate")
    alt = f"Ranges of the {side} win rate. {series((f'{r.label}: {r.text}' for r in rows), 8)}."
    return Chart(stem, figure, _frame(rows, "matchup", "median"), alt)


def draw_doubts(own: Range, title: str, stem: str) -> Chart:
    if not own.doubts:
        figure, why = Canvas(), "Too few reconstructions or games to tell."
        nothing(figure.prepare(title, "", tall=1.2), why)
        return Chart(stem, figure, _frame([], "doubt", "share"), why)
    rows = [
        Estimate(
            each.name, each.share, each.low, each.high, f"{each.share:.0%}", FIRST, each.low > 0
        )
        for each in own.doubts[:MOST_DOUBTS]
    ]
    note = "What each doubt explains alone, with its 95% interval."
    figure = estimates(title, note, [], rows, percent, line=0, name="Share of the variance")
    alt = f"Shares of the variance. {series((f'{r.label}: {r.text}' for r in rows), 8)}."
    return Chart(stem, figure, _frame(rows, "doubt", "share"), alt)


def _frame(rows: Sequence[Estimate], label: str, value: str) -> pl.DataFrame:
    lines = [(row.label, row.value, row.low, row.high) for row in rows]
    return pl.DataFrame(lines, schema=[label, value, "low", "high"], orient="row")
