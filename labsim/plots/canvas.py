"""The look that all charts share.

Sizes are in inches and margins are fixed: a layout engine would draw every chart twice. Scales are
plain text, since matplotlib's own ticks cost as much as all the rest of a chart.
"""

from __future__ import annotations

import functools
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

import matplotlib
import polars as pl
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Transform

from labsim.plots.colours import FAINT_INK, INK, RULE, ink_on
from labsim.plots.fonts import FONT, fonts_for
from labsim.wording import shortened

WIDTH = 4.6
"""Narrow enough that its text can be read on a phone."""
EDGE, LINE, NOTE_LINE = 0.08, 0.2, 0.16
MOST_LINES = 3
NOTICE = "This describes a reconstruction."
NOTE, SMALL, TEXT, TITLE = 8.5, 9.2, 9.5, 11.5
PAGE_FONT = "font-family: 'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', sans-serif"
"""All narrower than DejaVu Sans, for which room is made, so nothing can come to overlap."""
STYLE: dict[Any, Any] = {
    "font.family": FONT,
    "font.size": TEXT,
    "text.color": INK,
    "text.parse_math": False,
    "axes.edgecolor": FAINT_INK,
    "axes.titley": 1.0,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "labsim",
}
NO_GLYPH = r"Glyph \d+ .*missing from|Matplotlib currently does not support"
"""matplotlib warns of each letter; `Canvas.draw` does it once."""
Mark = Literal["block", "solid", "dashed", "dot", "ring"]
Key = Sequence[tuple[str, str, Mark]]
"""A label, a colour and a mark for each thing drawn."""
Bar = tuple[float, float, float, float, str]
"""Left, right, bottom, top and colour."""
Pair = tuple[float, float]
QUARTERS = (0, 0.25, 0.5, 0.75, 1)
DASHES = (2.6, 1.2)


@dataclass(frozen=True)
class Chart:
    """A figure, with the numbers that it shows and words for those who cannot see it."""

    name: str
    figure: Canvas
    data: pl.DataFrame
    alt: str


@contextmanager
def house_style() -> Iterator[None]:
    """Draw and save within this, so that a user's own matplotlib settings change nothing."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=NO_GLYPH)
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(STYLE)
        yield


def to_svg(figure: Canvas) -> str:
    """Call it within `house_style`. Text stays text, for which a browser has fonts of its own."""
    image, figure.needs_fonts = io.StringIO(), False
    figure.savefig(
        image, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
    )
    return re.sub("(<text [^>]*?)font-family: 'DejaVu Sans'", rf"\1{PAGE_FONT}", image.getvalue())


@functools.lru_cache(maxsize=4096)
def width_of(text: str, size: float = SMALL, bold: bool = False) -> float:
    families = fonts_for(text).families
    weight = "bold" if bold and families == [FONT] else "normal"
    font = FontProperties(family=families, size=size, weight=weight)
    return float(text_to_path.get_text_width_height_descent(text, font, False)[0]) / 72


def room_for(labels: Iterable[str], margin: float = 0.2) -> float:
    return margin + max(map(width_of, labels), default=0)


def fitted(text: str, room: float, size: float = SMALL, bold: bool = False) -> str:
    """A user's text on one line, shortened until it fits."""
    letters = 160
    while width_of(line := shortened(text, letters), size, bold) > room and letters > 5:
        letters = min(letters, len(line)) * 9 // 10
    return line


def wrapped(text: str, room: float, size: float = SMALL, bold: bool = False) -> list[str]:
    """A user's text on a few lines. Only what does not fit on those is shortened."""
    lines: list[str] = []
    for word in shortened(text, 400).split():
        if lines and (
            len(lines) == MOST_LINES or width_of(f"{lines[-1]} {word}", size, bold) <= room
        ):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [fitted(line, room, size, bold) for line in lines]


class Canvas(Figure):
    """A figure with a title, a key and one pair of axes. It shows in a notebook without pyplot."""

    needs_fonts = True
    _warned = False

    def draw(self, renderer: RendererBase) -> None:
        """Letters that the house font lacks are set in any installed font that has them."""
        missing = ""
        for text in self.findobj(Text) if self.needs_fonts else ():
            fonts = fonts_for(text.get_text())
            missing += fonts.missing
            if fonts.families != [FONT] and text.get_fontfamily() == [FONT]:
                text.set_fontfamily(fonts.families)
                text.set_fontweight("normal")  # few such fonts have a bold
        if missing and not self._warned:
            self._warned = True
            warnings.warn(
                f"No installed font has {shortened(''.join(dict.fromkeys(missing)), 20)}, so the "
                "chart shows boxes. Install one that does, such as a Noto font.",
                stacklevel=2,
            )
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", message=NO_GLYPH)
            super().draw(renderer)

    def prepare(
        self,
        title: str,
        note: str,
        key: Key = (),
        *,
        tall: float = 1.85,
        width: float = WIDTH,
        left: float = 0.56,
        right: float = 0.25,
        below: float = 0.45,
    ) -> Axes:
        """`tall` is the height of the axes; `left`, `right` and `below` are their margins."""
        places, x, row = [], EDGE, 0
        for label, _, _ in key:
            room = 0.42 + width_of(label)
            if x > EDGE and x + room - 0.14 > width:
                x, row = EDGE, row + 1
            places.append((x, row))
            x += room
        height = below + tall + 0.58 + LINE * (row + 1 if key else 0)
        heading = wrapped(title, width - 0.2, TITLE, True) or [""]
        top = height + LINE * (len(heading) - 1)
        self.set_size_inches(width, top)
        for row, line in enumerate(heading):
            self.write(EDGE, top - 0.2 - LINE * row, line, TITLE, weight="bold")
        self.write(EDGE, height - 0.39, note, NOTE, color=FAINT_INK)
        for (label, colour, mark), (x, row) in zip(key, places, strict=True):
            y = height - 0.6 - LINE * row
            self._mark(x, y + 0.04, colour, mark)
            self.write(x + 0.28, y, label)
        axes = self.add_axes((left / width, below / top, 1 - (left + right) / width, tall / top))
        axes.xaxis.set_visible(False)
        axes.yaxis.set_visible(False)
        return axes

    def prepare_rows(
        self, title: str, note: str, key: Key, labels: Sequence[str], **sizes: float
    ) -> Axes:
        """Prepare a chart with a labelled row for each thing. `sizes` are as for `prepare`."""
        axes = self.prepare(title, note, key, **{"left": room_for(labels), "below": 0.3, **sizes})
        rows(axes, labels)
        return axes

    def write(self, x: float, y: float, text: str, size: float = SMALL, **style: Any) -> None:
        self.text(x, y, text, size=size, transform=self.dpi_scale_trans, **style)

    def sign(self, source: str, reconstruction: bool = False) -> None:
        """Add lines above the title, to say what a chart outside its page is of."""
        width, height = self.get_size_inches()
        lines = wrapped(source, width - 0.2, NOTE) + [NOTICE] * reconstruction
        top = height + LINE + NOTE_LINE * (len(lines) - 1)
        self.set_size_inches(width, top)
        for axes in self.axes:
            left, bottom, wide, tall = axes.get_position().bounds
            shrink = height / top
            axes.set_position((left, bottom * shrink, wide, tall * shrink))
        for row, line in enumerate(reversed(lines)):
            self.write(EDGE, height + 0.02 + NOTE_LINE * row, line, NOTE, color=FAINT_INK)

    def _mark(self, x: float, y: float, colour: str, mark: Mark) -> None:
        styles: dict[Mark, dict[str, Any]] = {
            "block": {"linewidth": 8, "solid_capstyle": "butt"},
            "solid": {"linewidth": 2},
            "dashed": {"linewidth": 2, "dashes": DASHES},
            "dot": {"marker": "o", "markersize": 5},
            "ring": {"marker": "o", "markersize": 5, "markerfacecolor": "white"},
        }
        xs = [x + 0.14] if mark in ("dot", "ring") else [x, x + 0.22]
        line = Line2D(xs, [y] * len(xs), color=colour, **styles[mark])
        line.set_transform(self.dpi_scale_trans)
        self.add_artist(line)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        image = io.BytesIO()
        with house_style():
            self.savefig(image, format="png", dpi=220)
        return image.getvalue(), {"width": round(self.get_figwidth() * 110)}


def round_numbers(low: float, high: float, most: int = 4, whole: bool = False) -> list[float]:
    """Ticks that reach from `low` or less to `high` or more."""
    locator = MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole)
    return [float(tick) for tick in locator.tick_values(low, high)]


def share_ticks(highest: float, steps: int = 4) -> list[float]:
    """From 0 to 100%, unless that would crowd every mark into a corner."""
    if highest > 0.3:
        return [step / steps for step in range(steps + 1)]
    return round_numbers(0, max(highest, 0.01), steps + 1)


def scale(
    axes: Axes,
    axis: Literal["x", "y"],
    ticks: Sequence[float],
    labels: Sequence[str] | None = None,
    *,
    limits: Pair | None = None,
    rules: bool = True,
    name: str = "",
) -> None:
    """Label an axis, with a faint rule at each tick."""
    (axes.set_xlim if axis == "x" else axes.set_ylim)(limits or (ticks[0], ticks[-1]))
    inch = axes.figure.dpi / axes.bbox.height
    for tick, label in zip(ticks, labels or [f"{tick:g}" for tick in ticks], strict=True):
        if axis == "x":
            _under(axes, tick, -0.19 * inch, label, axes.get_xaxis_transform())
        else:
            beside(axes, tick, label, "left", color=FAINT_INK)
    if name:
        _under(axes, 0.5, -0.38 * inch, name, axes.transAxes)
    if rules:
        across = [[(t, 0), (t, 1)] if axis == "x" else [(0, t), (1, t)] for t in ticks]
        transform = axes.get_xaxis_transform() if axis == "x" else axes.get_yaxis_transform()
        lines = LineCollection(across, colors=RULE, linewidths=0.7, zorder=0, clip_on=False)
        lines.set_transform(transform)
        axes.add_collection(lines, autolim=False)


def _under(axes: Axes, x: float, y: float, text: str, transform: Transform) -> None:
    axes.text(x, y, text, size=SMALL, color=FAINT_INK, ha="center", transform=transform)


def percent_scale(
    axes: Axes, axis: Literal["x", "y"], ticks: Sequence[float] = QUARTERS, **options: Any
) -> None:
    scale(axes, axis, ticks, [f"{100 * tick:.4g}%" for tick in ticks], **options)


def turn_scale(axes: Axes, first: int, last: int, name: str, pad: float = 0.15) -> None:
    step = next(step for step in (1, 2, 5, 10, 50, 1000) if (last - first) / step <= 12)
    ticks = [turn for turn in range(first, last + 1) if turn % step == 0]
    scale(axes, "x", ticks, limits=(first - pad, last + pad), rules=False, name=name)


def rows(axes: Axes, labels: Sequence[str]) -> None:
    """Name the rows of a chart, from 0 at the top."""
    axes.spines["bottom"].set_visible(False)
    axes.set_ylim(max(len(labels), 1) - 0.5, -0.5)
    for row, label in enumerate(labels):
        beside(axes, row, label, "left")


def beside(axes: Axes, y: float, text: str, side: Literal["left", "right"], **style: Any) -> None:
    gap = 0.08 / (axes.bbox.width / axes.figure.dpi)
    x, align = (-gap, "right") if side == "left" else (1 + gap, "left")
    transform = axes.get_yaxis_transform()
    axes.text(x, y, text, size=SMALL, ha=align, va="center_baseline", transform=transform, **style)


def columns(axes: Axes, labels: Sequence[str], step: int = 1, name: str = "") -> None:
    """Name the columns of a heat map, or one in every `step`."""
    ticks, limits = range(0, len(labels), step), (-0.5, len(labels) - 0.5)
    scale(axes, "x", ticks, labels[::step], limits=limits, rules=False, name=name)


def cell(axes: Axes, x: int, y: int, colour: str, lines: Sequence[str], sizes: Pair) -> Bar:
    """Write a cell's first line in bold and the others smaller, and give its square to fill."""
    lines, style = list(filter(None, lines)), dict[str, Any](ha="center", color=ink_on(colour))
    top, step = (y - 0.11, 0.24) if len(lines) > 2 else (y, 0.32)
    for number, text in enumerate(lines):
        size, weight = (sizes[1], "normal") if number else (sizes[0], "bold")
        axes.text(x, top + step * number, text, size=size, weight=weight, **style)
    return x - 0.5, x + 0.5, y - 0.5, y + 0.5, colour


def bars(axes: Axes, each: Sequence[Bar], **style: Any) -> None:
    corners = [[(x0, y0), (x1, y0), (x1, y1), (x0, y1)] for x0, x1, y0, y1, _ in each]
    style = {"linewidths": 0, **style}
    shapes = PolyCollection(corners, facecolors=[bar[4] for bar in each], **style)
    axes.add_collection(shapes, autolim=False)


def grouped_bars(axes: Axes, shares: Iterable[tuple[int, int, float]], colours: list[str]) -> None:
    """Draw a thin bar of each colour in a row. `shares` are (row, index of colour, share)."""
    thick, each = 0.72 / len(colours), list[Bar]()
    for row, index, share in shares:
        top = row - 0.36 + thick * index
        each.append((0, share, top, top + thick * 0.92, colours[index]))
    bars(axes, each)


def strokes(axes: Axes, lines: Sequence[Sequence[Pair]], **style: Any) -> None:
    style = {"colors": INK, "linewidths": 1, "clip_on": False, **style}
    axes.add_collection(LineCollection(lines, **style), autolim=False)


def intervals(axes: Axes, each: Iterable[Mapping[str, Any]]) -> None:
    """Draw each row's `ci_low` to `ci_high`."""
    strokes(axes, [[(row["ci_low"], y), (row["ci_high"], y)] for y, row in enumerate(each)])


def upright(axes: Axes, x: float, **style: Any) -> None:
    """Draw a faint line down all the rows."""
    strokes(axes, [[(x, y) for y in sorted(axes.get_ylim())]], colors=FAINT_INK, **style)


def nothing(axes: Axes, why: str) -> None:
    axes.set_axis_off()
    axes.text(0.5, 0.5, why, ha="center", color=FAINT_INK, transform=axes.figure.transFigure)
