"""The win rate over the values of some keys."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator

from labsim.analysis.differences import unpaired_interval, z_for_all
from labsim.analysis.experiment_result import Experiment, Row, sweep_axes, varied_keys
from labsim.reporting.blocks import Block, Note, Section, Table
from labsim.reporting.charts import sweep as charts
from labsim.reporting.findings import EVEN, draws_told, standing
from labsim.reporting.sheet import Sheet
from labsim.reporting.subject import Whole
from labsim.reporting.words import percent, series, settings, shortened
from labsim.runs.changes import as_typed

TITLE = "Sweep"
MOST_LISTED = 60


def headline(whole: Whole, found: Experiment) -> str:
    rows, keys = found.rows, series(varied_keys(found.rows))
    axes = sweep_axes(rows)
    low, high = (pick(rows, key=lambda row: row["us_win_rate"]) for pick in (min, max))
    least, most = (whole.rates[row["matchup"]] for row in (low, high))
    the = f"{_place(whole, rows)} {whole.first}"
    if len(rows) == 1:
        return f"{the} wins {least.text} ({least.interval}) with {_point(low, axes)}.{least.rest}"
    # The extremes are picked from every pair. Shared seeds only make this test more cautious.
    z = z_for_all(len(rows) * (len(rows) - 1) // 2)
    if unpaired_interval(least.wins, least.games, most.wins, most.games, z)[0] > 0:
        return (
            f"{the} win rate runs from {least.text}, with {_point(low, axes)}, "
            f"to {most.text}, with {_point(high, axes)}.{draws_told(whole)}"
        )
    rates = least.text if least.text == most.text else f"between {least.text} and {most.text}"
    return (
        f"{the} wins {rates} of its games over these values of {keys}. "
        f"No two of them clearly differ.{draws_told(whole)}"
    )


def _place(whole: Whole, rows: list[Row]) -> str:
    """What all the points share, up to the article: "In Anaconda at Potent, the"."""
    name, *others = (whole.named[row["matchup"]] for row in rows)
    if any(other.scenario != name.scenario for other in others):
        return "The"
    if any(other.level != name.level for other in others):
        return f"In {name.scenario}, the"
    return f"In {dataclasses.replace(name, detail='').title}, the"


def _point(row: Row, axes: list[str]) -> str:
    told = (settings({key: row[key]}) for key in axes if row[key] is not None)
    return shortened(" and ".join(told), 120)


def sections(whole: Whole, found: Experiment, sheet: Sheet) -> Iterator[Section]:
    rows, axes = found.rows, sweep_axes(found.rows)
    rates = [whole.rates[row["matchup"]] for row in rows]
    even = [_point(r, axes) for r in rows if standing(whole.rates[r["matchup"]]) == "even"]
    near = min(rows, key=lambda row: abs(whole.rates[row["matchup"]].lean))
    within = f"between {percent(EVEN)} and {percent(1 - EVEN)}"
    within += f" of {whole.undrawn}" if whole.run.has_draws else ""
    nearest = f"{_point(near, axes)}, at {whole.rates[near['matchup']].text}"
    nearest += " of all games" if whole.run.has_draws else ""
    told = (
        f"Close to even (surely {within}): {series(even)}."
        if even
        else f"No point is surely {within}. The nearest to even is {nearest}."
    )
    blocks: list[Block] = [told, sheet.gallery(charts.sweep(rows, whole.first))]
    if len(rows) <= MOST_LISTED:
        lines = [
            [
                ", ".join(as_typed(row[key]) for key in axes if row[key] is not None),
                *(rate.text, rate.interval, f"{rate.games:,}"),
                *(() if rate.draws is None else map(rate.share, (rate.draws, rate.losses))),
            ]
            for row, rate in zip(rows, rates, strict=True)
        ]
        heads = [", ".join(axes), f"{whole.first} wins", "95% interval", "Games"]
        heads += ["Draws", "Losses"] * whole.run.has_draws
        blocks.append(Table("Every point", heads, lines))
    blocks.append(Note([f"Played: {charts.source(rows)}. All points play the same seeds."]))
    yield Section("answer", f"The win rate by {series(varied_keys(rows))}", blocks)
