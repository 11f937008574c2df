"""Rows of dots with intervals: the form of most experiments' charts."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from labsim.plots import canvas as draw
from labsim.plots.canvas import SMALL, Canvas, Key
from labsim.plots.colours import FAINT_INK, FIRST, NEITHER, PAPER, SECOND, WASH, colour_of
from labsim.wording import drawn, percent, points, series

WIDEST_LABEL = 1.9
"""Longer labels go above their rows, which keeps the chart narrow enough for a phone."""
ROW, LABEL_LINE = 0.23, 0.17


@dataclass(frozen=True)
class Estimate:
    label: str
    value: float
    low: float
    high: float
    text: str
    colour: str
    filled: bool = True


def estimates(
    title: str,
    note: str,
    key: Key,
    rows: Sequence[Estimate],
    tick: Callable[[float], str] = lambda share: f"{100 * share:.4g}%",
    *,
    line: float | None = None,
    band: tuple[float, float] | None = None,
    name: str = "",
) -> Canvas:
    """`line` and `band` mark what the rows are to be held against, and `name` the scale."""
    figure, widest = Canvas(), max(draw.width_of(row.label) for row in rows)
    above = widest > WIDEST_LABEL
    labels = [draw.wrapped(row.label, draw.WIDTH - 0.4) if above else [] for row in rows]
    left, row_height = 0.3 if above else 0.2 + widest, ROW + LABEL_LINE * max(map(len, labels))
    right = draw.room_for((row.text for row in rows), 0.22)
    note, tall = draw.fitted(note, draw.WIDTH - 0.16, draw.NOTE), max(row_height * len(rows), 0.5)
    below = 0.48 if name else 0.3
    axes = figure.prepare(title, note, key, tall=tall, left=left, right=right, below=below)
    draw.rows(axes, ["" if above else row.label for row in rows])
    ends = [end for row in rows for end in (row.low, row.value, row.high)]
    ends += [*(band or ()), *([] if line is None else [line])]
    most = 5 if draw.WIDTH - left - right > 2.2 else 3
    low, high = min(ends), max(ends)
    ticks = draw.round_numbers(low, high if high > low else low + 1, most)
    draw.scale(axes, "x", ticks, [tick(round(each, 9) + 0.0) for each in ticks], name=name)
    if band:
        draw.bars(axes, [(*band, -0.5, len(rows) - 0.5, WASH)], zorder=-1)
    if line is not None:
        draw.upright(axes, line)
    ys = [y + 0.5 - ROW / 2 / row_height for y in range(len(rows))]
    spans = [[(row.low, y), (row.high, y)] for row, y in zip(rows, ys, strict=True)]
    colours = [row.colour for row in rows]
    draw.strokes(axes, spans, colors=colours, linewidths=1.8)
    faces = [row.colour if row.filled else PAPER for row in rows]
    values = [row.value for row in rows]
    axes.scatter(values, ys, 26, faces, edgecolors=colours, zorder=3, clip_on=False)
    box = {"facecolor": PAPER, "linewidth": 0, "pad": 1}
    for row, y, lines in zip(rows, ys, labels, strict=True):
        draw.beside(axes, y, row.text, "right", color=FAINT_INK)
        for up, text in enumerate(reversed(lines)):
            level = y - (0.12 + LABEL_LINE * up) / row_height
            axes.text(0, level, text, size=SMALL, transform=axes.get_yaxis_transform(), bbox=box)
    return figure


def differences(title: str, note: str, key: Key, rows: Sequence[Estimate]) -> Canvas:
    """Draw estimates of differences, in percentage points on either side of 0."""
    tick = partial(points, decimals=None)
    return estimates(title, note, key, rows, tick, line=0, name="Percentage points")


def labelled(names: Sequence[tuple[str, str]]) -> list[str]:
    """Put before each name the parts of its matchup's id that the others do not all share."""
    shared = set.intersection(*(set(matchup.split("/")) for matchup, _ in names))
    places = (", ".join(p for p in matchup.split("/") if p not in shared) for matchup, _ in names)
    return [": ".join(filter(None, (p, name))) for p, (_, name) in zip(places, names, strict=True)]


def row_labels(
    rows: Sequence[Mapping[str, Any]], key: str, names: Sequence[str], *, players: bool = True
) -> list[str]:
    """`labelled`, by the matchup under `key`. Any level of skill goes last, or is left out."""
    ids = [row[key].replace(f"/{row.get('skill', '')}-vs-", "/vs-", 1) for row in rows]
    labels = labelled(list(zip(ids, names, strict=True)))
    if not (players and "skill" in rows[0]):
        return labels
    return [f"{label} ({row['skill']})" for label, row in zip(labels, rows, strict=True)]


def rate_estimate(label: str, row: Mapping[str, Any], marked: bool) -> Estimate:
    """A row's win rate with any draws: a blue dot if it is `marked`, or else a grey ring."""
    rate, colour = row["us_win_rate"], FIRST if marked else NEITHER
    text = ", ".join(filter(None, (percent(rate, 1), drawn(row, 1))))
    return Estimate(label, rate, row["ci_low"], row["ci_high"], text, colour, marked)


def effect(label: str, row: Mapping[str, Any], key: str) -> Estimate:
    """A difference under `key`, coloured by the side that it helps at every level of skill."""
    size, clear = row[key], bool(row["significant"])
    holds = clear and row.get("agreement", "holds") == "holds"
    colour = (FIRST if size > 0 else SECOND) if holds else NEITHER
    return Estimate(label, size, row["ci_low"], row["ci_high"], points(size), colour, clear)


def effects_key(sides: Mapping[str, str]) -> Key:
    key: Key = [(f"Helps the {name}", colour_of(s, sides), "dot") for s, name in sides.items()]
    return [*key, ("Not clear", NEITHER, "ring")]


def skill_key(rows: Sequence[Mapping[str, Any]]) -> Key:
    """The mark of an effect that does not hold at the other levels, if there is one."""
    split = any(row.get("agreement") in ("depends", "unsettled") for row in rows)
    return [("Clear, but not alike for all", NEITHER, "dot")] if split else []


def in_words(marks: Sequence[Estimate], most: int = 10) -> str:
    return series((f"{mark.label} {mark.text}" for mark in marks), most)
