"""A sweep as a curve or a heat map."""

from __future__ import annotations

import io
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from labsim.errors import BadInput
from labsim.experiments.common.chart_input import ChartInput, ResultLike
from labsim.experiments.sweep.rows import sweep_axes, varied_keys
from labsim.input.paths import probe_writing, trying_to
from labsim.plots import canvas as draw
from labsim.plots.canvas import Canvas, Chart, Key, house_style
from labsim.plots.colours import FAINT_INK, FIRST, NEITHER, PAPER, shades
from labsim.plots.win_rates import rate_cell
from labsim.runs.optional_parts import RECONSTRUCTION
from labsim.runs.plan.changes import as_typed
from labsim.runs.store.experiment_record import Rows, extremes, frame
from labsim.wording import games_each, percent, series

FORMATS = (".png", ".svg", ".pdf")
MOST_CURVES = 4
MOST_LABELLED = 24
"""Rows or columns of a heat map whose cells still have room for their figures."""
MOST_TICKS = 24


def sweep(result: ResultLike) -> Figure:
    """Draw the curve or heat map of `labsim.sweep`.

    Args:
        result: Its rows, or its run.

    Example:
        >>> figure = labsim.charts.sweep(labsim.sweep(vary="funding=5,9", games=20))
    """
    given = ChartInput.read(result, "sweep", "matchup variant games us_win_rate ci_low ci_high")
    if not varied_keys(given.rows):
        raise BadInput("this chart needs the rows of `labsim.sweep`, with the keys that it varied")
    with house_style():
        return given.signed(draw_sweep(given.rows, given.first), source(given.rows))


def draw_sweep(rows: Rows, side: str) -> Chart:
    """Curves for one varied key, and a heat map for more. Call it within `house_style`."""
    across, *down = sweep_axes(rows)
    lines: dict[str, list[Mapping[str, Any]]] = {}
    for row in rows:
        lines.setdefault(", ".join(as_typed(row[key]) for key in down), []).append(row)
    if len(varied_keys(rows)) == 1 and len(lines) <= MOST_CURVES:
        figure, shape = _curves(lines, across, side), "Curve"
    else:
        figure, shape = _heat_map(lines, across, down, side), "Heat map"
    low, high = (
        f"{percent(row['us_win_rate'])} at "
        + series(f"{key} {as_typed(row[key])}" for key in (across, *down))
        for row in extremes(rows)
    )
    alt = f"{shape} of the {side} win rate, from {low} to {high}."
    return Chart("sweep", figure, frame(rows), alt)


def source(rows: Rows) -> str:
    """What all the rows share."""
    keys = [
        key for key in rows[0] if key not in (*varied_keys(rows), "matchup", "players", "decks")
    ]
    keys = keys[: keys.index("variant")]
    shared = [str(rows[0][k]) for k in keys if {row[k] for row in rows} - {None} == {rows[0][k]}]
    return ", ".join([*shared, f"{games_each(rows)} each"])


def _curves(lines: Mapping[str, Rows], across: str, side: str) -> Canvas:
    values = _values(lines, across)
    numeric = all(type(value) is int for value in values.values())
    places = {text: value if numeric else x for x, (text, value) in enumerate(values.items())}
    colours = shades(FIRST, len(lines))
    names = [draw.fitted(name, 3) for name in lines]
    key: Key = [(n, c, "dot") for n, c in zip(names, colours, strict=True) if len(lines) > 1]
    if draws := _has_draws(lines):
        key = [*(key or [("Wins", FIRST, "dot")]), ("Draws", NEITHER, "ring")]
    labels = [draw.fitted(text, 1.6) for text in places]
    room = draw.room_for(labels, 0.12) * min(len(labels), MOST_TICKS)
    figure, width = Canvas(), draw.WIDTH if numeric else max(draw.WIDTH, room + 0.8)
    title, note = f"How often the {side} wins, by {across}", "Share of games, with its 95% interval"
    axes = figure.prepare(title, note, key, tall=2.2, width=width, below=0.5)
    every = [row for line in lines.values() for row in line]
    shown = [row[key] for row in every for key in ("ci_low", "ci_high", "draw_rate") if key in row]
    low, high = min(shown), max(shown)
    ticks = [tick for tick in draw.round_numbers(low, high, 5) if -1e-9 <= tick <= 1 + 1e-9]
    draw.percent_scale(axes, "y", ticks)
    first, last = min(places.values()), max(places.values())
    gap = (last - first) / (len(places) - 1) if len(places) > 1 else 1
    limits = first - gap / 2, last + gap / 2
    if numeric and len(places) > 12:
        xs = [x for x in draw.round_numbers(first, last, 8, whole=True) if first <= x <= last]
        draw.scale(axes, "x", xs, limits=limits, rules=False, name=across)
    else:
        each = slice(None, None, -(-len(labels) // MOST_TICKS))
        xs = list(places.values())[each]
        draw.scale(axes, "x", xs, labels[each], limits=limits, rules=False, name=across)
    if ticks[0] < 0.5 < ticks[-1]:
        draw.strokes(axes, [[(limits[0], 0.5), (limits[1], 0.5)]], colors=FAINT_INK, linewidths=0.7)
    for index, (line, colour) in enumerate(zip(lines.values(), colours, strict=True)):
        aside = 0.08 * gap * (index - (len(lines) - 1) / 2)
        own = sorted(line, key=lambda row: places[as_typed(row[across])])
        xs = [places[as_typed(row[across])] + aside for row in own]
        spans = [[(x, r["ci_low"]), (x, r["ci_high"])] for x, r in zip(xs, own, strict=True)]
        draw.strokes(axes, spans, colors=colour)
        # A line between names would suggest that there is something between them.
        solid, dotted = ("o-", "o:") if numeric else ("o", "o")
        axes.plot(xs, [r["us_win_rate"] for r in own], solid, color=colour, ms=4, clip_on=False)
        if draws:
            ring: dict[str, Any] = {"color": colour if len(lines) > 1 else NEITHER, "mfc": PAPER}
            axes.plot(xs, [r["draw_rate"] for r in own], dotted, ms=4, clip_on=False, **ring)
    return figure


def _has_draws(lines: Mapping[str, Rows]) -> bool:
    return any("draw_rate" in row for line in lines.values() for row in line)


def _heat_map(lines: Mapping[str, Rows], across: str, down: list[str], side: str) -> Canvas:
    places = {text: x for x, text in enumerate(_values(lines, across))}
    columns = [draw.fitted(text, 1.4) for text in places]
    labels = [draw.fitted(name, 3) for name in lines]
    wide = max(0.72, draw.room_for(columns, 0.1)) * min(len(columns), MOST_LABELLED)
    figure, left = Canvas(), draw.room_for(labels, 0.3)
    width = max(draw.WIDTH, left + wide + 0.1)
    tall = (0.56 if _has_draws(lines) else 0.42) * min(len(lines), MOST_LABELLED)
    note = f"Share of games, by {series(down)} (down) and {across} (across)"
    title, note = f"How often the {side} wins", draw.fitted(note, width - 0.2)
    axes = figure.prepare(title, note, tall=tall, width=width, left=left, right=0.1, below=0.5)
    step_x, step_y = (-(-len(each) // MOST_LABELLED) for each in (columns, labels))
    draw.rows(axes, [label if y % step_y == 0 else "" for y, label in enumerate(labels)])
    draw.columns(axes, columns, step_x, across)
    cells, roomy = [], step_x == step_y == 1
    for y, line in enumerate(lines.values()):
        for row in line:
            x, (colour, texts) = places[as_typed(row[across])], rate_cell(row)
            cells.append(draw.cell(axes, x, y, colour, texts if roomy else [], (draw.TEXT, 6.5)))
    draw.bars(axes, cells, edgecolors=PAPER, linewidths=1.5 if roomy else 0)
    return figure


def _values(lines: Mapping[str, Rows], key: str) -> dict[str, Any]:
    return {as_typed(row[key]): row[key] for line in lines.values() for row in line}


def check_file(file: str | os.PathLike[str]) -> Path:
    """Refuse before the games are played, not after."""
    path = Path(os.path.expanduser(file))
    if path.suffix.lower() not in FORMATS:
        raise BadInput(f"chart: {path} must end in {', '.join(FORMATS[:-1])} or {FORMATS[-1]}")
    with trying_to("write the chart to", path):
        probe_writing(path)
    return path


def save(rows: Rows, side: str, path: Path) -> None:
    image = io.BytesIO()
    with house_style():
        figure = draw_sweep(rows, side).figure
        figure.sign(source(rows), RECONSTRUCTION in rows[0])
        if path.suffix.lower() == ".svg":
            image.write(draw.to_svg(figure).encode())
        else:
            figure.savefig(image, format=path.suffix.lower()[1:], dpi=200)
    with trying_to("write the chart to", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(image.getvalue())
