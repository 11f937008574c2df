"""The range of a win rate over whole reconstructions, and the doubts that make it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import polars as pl

from labsim.analysis.experiments.ranges import Range
from labsim.engine.phrases import count
from labsim.reporting.charts.canvas import Canvas, Chart, nothing
from labsim.reporting.charts.estimates import Estimate, estimates
from labsim.reporting.colours import FIRST
from labsim.reporting.words import percent, series

MOST_DOUBTS = 8


def ranges(found: Sequence[Range], side: str, title: Callable[[str], str], stem: str) -> Chart:
    """`title` names a matchup by its id."""
    rows = [
        Estimate(title(own.base), own.median, own.low, own.high, own.span, FIRST) for own in found
    ]
    figure = estimates(
        f"What the {side} could win in the printed game",
        f"The median and middle 90% of {count(found[0].reconstructions, 'reconstruction')}.",
        [],
        rows,
        percent,
        name=f"{side} win rate",
    )
    alt = f"Ranges of the {side} win rate. {series((f'{r.label}: {r.text}' for r in rows), 8)}."
    return Chart(stem, figure, _frame(rows, "matchup", "median"), alt)


def doubts(own: Range, title: str, stem: str) -> Chart:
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
