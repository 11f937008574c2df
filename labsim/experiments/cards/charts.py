"""The chart of a card table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

from labsim.experiments.cards.rows import HARDLY_PLAYED, CardEffect, hardly_played
from labsim.experiments.common.chart_input import ChartInput, ResultLike, source
from labsim.plots.canvas import Chart, house_style
from labsim.plots.estimates import (
    Estimate,
    differences,
    effect,
    effects_key,
    in_words,
    row_labels,
    skill_key,
)
from labsim.plots.win_rates import MOST_ROWS
from labsim.runs.limits import whole_number
from labsim.runs.store.experiment_record import frame

MOST_CARDS = 24


def cards(result: ResultLike, top: int = MOST_CARDS) -> Figure:
    """Draw the events of `labsim.cards`: the clear ones, then the largest of the rest.

    Args:
        result: Its rows, or its run.
        top: How many events to draw.

    Example:
        >>> figure = labsim.charts.cards(labsim.cards(card="fata", games=20))
    """
    given = ChartInput.read(result, "cards", "matchup name games effect ci_low ci_high significant")
    top = whole_number("top", top, 1, MOST_ROWS)
    with house_style():
        chart = draw_cards(given.rows, given.sides, "", top)
        return given.signed(chart, source(given.rows, "matchup"))


def draw_cards(
    rows: Sequence[CardEffect], sides: Mapping[str, str], stem: str, top: int = MOST_CARDS
) -> Chart:
    """Clear effects are never left out for larger ones that may be luck."""
    first, names = (
        next(iter(sides.values())),
        row_labels(rows, "matchup", [r["name"] for r in rows]),
    )
    marks = [
        effect(name + f" ({HARDLY_PLAYED})" * hardly_played(row), row, "effect")
        for name, row in zip(names, rows, strict=True)
    ]
    events: dict[object, list[Estimate]] = {}
    for number, (row, mark) in enumerate(zip(rows, marks, strict=True)):
        events.setdefault(row.get("finding", number), []).append(mark)
    top = min(top, max(MOST_ROWS * len(events) // len(rows), 1))
    strongest = sorted(
        events.values(),
        key=lambda own: (-sum(m.filled for m in own), -max(abs(m.value) for m in own)),
    )[:top]
    largest = [mark for own in strongest for mark in own]
    shown = [mark for own in sorted(strongest, key=lambda own: -own[0].value) for mark in own]
    some = f"The {top} strongest of {len(events):,} events"
    title = some if top < len(events) else "What each event is worth"
    note = f"{first} win rate with the event less without it, with the 95% interval"
    figure = differences(title, note, [*effects_key(sides), *skill_key(rows)], shown)
    alt = f"Chart of events' effects on the {first} win rate, in points: {in_words(largest)}."
    data = frame([{**row, "hardly_played": hardly_played(row)} for row in rows])
    return Chart(stem, figure, data, alt)
