"""A tournament's matrix and ratings."""

from __future__ import annotations

from collections.abc import Mapping

from matplotlib.figure import Figure

from labsim.errors import BadInput
from labsim.experiments.common.chart_input import ChartInput, ResultLike
from labsim.experiments.tournament.tables import SETTING, Tables
from labsim.plots import canvas as draw
from labsim.plots.canvas import Canvas, Chart, Key, house_style
from labsim.plots.colours import FAINT_INK, FIRST, NEITHER, PAPER, colour_of
from labsim.plots.estimates import Estimate, estimates, in_words, rate_estimate
from labsim.plots.win_rates import rate_cell
from labsim.runs.plan.changes import BASE_VARIANT
from labsim.runs.store.experiment_record import Rows, frame, grouped
from labsim.wording import count, percent, series

WIDEST_COLUMN = 1.5


def tournament(result: Tables | ResultLike) -> Figure:
    """Draw the matrix of `labsim.tournament`, or its ranking against a side that does not decide.

    Args:
        result: The tournament, its run, or the rows of its `matrix` for one scenario and variant.

    Example:
        >>> result = labsim.tournament(us="random", jihadist="random", games=5)
        >>> figure = labsim.charts.tournament(result)
    """
    given = _one_setting(result, "matrix", "difficulty games us_win_rate ci_low ci_high")
    drawing = draw_ranking if "rank" in given.rows[0] else draw_matrix
    with house_style():
        return given.signed(drawing(given.rows, given.sides, ""), _setting(given.rows))


def ratings(result: Tables | ResultLike) -> Figure:
    """Draw the ratings of `labsim.tournament`, which only two-player matchups have.

    Args:
        result: The tournament, its run, or the rows of its `ratings` for one scenario and variant.

    Example:
        >>> result = labsim.tournament(us="random", jihadist="random", games=5)
        >>> figure = labsim.charts.ratings(result)
    """
    given = _one_setting(result, "ratings", "side policy rating rating_low rating_high")
    with house_style():
        return given.signed(draw_ratings(given.rows, given.sides, ""), _setting(given.rows))


def _one_setting(result: Tables | ResultLike, table: str, columns: str) -> ChartInput:
    rows = getattr(result, table) if isinstance(result, Tables) else result
    given = ChartInput.read(rows, "tournament", f"{' '.join(SETTING)} {columns}", table)
    if len(grouped(given.rows, *SETTING)) > 1:
        raise BadInput(
            f"this tournament has several settings; filter its `{table}` to one "
            f"{series(SETTING)}, and give that"
        )
    return given


def _setting(rows: Rows) -> str:
    scenario, decks, variant = (rows[0][key] for key in SETTING)
    parts = [scenario, decks and count(decks, "deck"), variant != BASE_VARIANT and variant]
    return ", ".join(filter(None, parts))


def draw_matrix(rows: Rows, sides: Mapping[str, str], stem: str) -> Chart:
    """The matchups of one setting, the strongest of each side first and solitaire last."""
    (first, first_name), (second, second_name) = sides.items()
    down: dict[str, list[float]] = {}
    across: dict[tuple[str, str | None], list[float]] = {}
    for row in rows:
        down.setdefault(row[first], []).append(row["us_win_rate"])
        across.setdefault((row[second], row["difficulty"]), []).append(row["us_win_rate"])
    ys = sorted(down, key=lambda name: -sum(down[name]))
    xs = sorted(across, key=lambda pair: (bool(pair[1]), 0 if pair[1] else sum(across[pair])))
    labels = [draw.fitted(name, 2) for name in ys]
    columns = [draw.fitted(name, WIDEST_COLUMN) for name, _ in xs]
    wide = max(0.75, draw.room_for(columns, 0.05)) * len(xs)
    figure, width = Canvas(), max(draw.WIDTH, draw.room_for(labels) + wide + 0.1)
    title = f"How often the {first_name} wins"
    note = f"{first_name} policies down, {second_name} policies across; with 95% intervals"
    tall = (0.58 if "draw_rate" in rows[0] else 0.44) * len(ys)
    axes = figure.prepare_rows(
        title, note, [], labels, tall=tall, width=width, right=0.1, below=0.45
    )
    draw.columns(axes, columns)
    for x, (_, level) in enumerate(xs):
        if level:
            axes.text(x, len(ys) + 0.3, f"solo, {level}", size=7.5, ha="center", color=FAINT_INK)
    cells = []
    for row in rows:
        x, y = xs.index((row[second], row["difficulty"])), ys.index(row[first])
        cells.append(draw.cell(axes, x, y, *rate_cell(row), (draw.TEXT, 7)))
    draw.bars(axes, cells, edgecolors=PAPER, linewidths=1.5)
    parts = (f"{name} {percent(sum(down[name]) / len(down[name]))}" for name in ys)
    alt = f"Heat map of the {first_name} win rate by policy. On average: {series(parts, 10)}."
    return Chart(stem, figure, frame(rows), alt)


def draw_ranking(rows: Rows, sides: Mapping[str, str], stem: str) -> Chart:
    """The matchups of one setting, where the second side makes no decisions."""
    (first, side), _ = sides.items()
    several = len({row["difficulty"] for row in rows}) > 1
    marks = []
    for row in rows:
        label = f"{row[first]}, {row['difficulty']}" if several else row[first]
        marks.append(rate_estimate(label, row, not row["clearly_behind"]))
    title = f"How often each {side} policy wins"
    note = "From the best score down, with 95% intervals"
    key: Key = [("Could be the best", FIRST, "dot"), ("Clearly behind", NEITHER, "ring")]
    alt = f"Chart of {side} win rates by policy: {in_words(marks, 16)}."
    return Chart(stem, estimates(title, note, key, marks), frame(rows), alt)


def draw_ratings(rows: Rows, sides: Mapping[str, str], stem: str) -> Chart:
    """The policies of one setting."""
    marks = [
        Estimate(
            row["policy"],
            row["rating"],
            row["rating_low"],
            row["rating_high"],
            _whole(row["rating"]),
            colour_of(row["side"], sides),
        )
        for row in sorted(rows, key=lambda row: (list(sides).index(row["side"]), -row["rating"]))
    ]
    note = "With 95% intervals; equal ratings win equally often against each other"
    key: Key = [(f"{name} policy", colour_of(side, sides), "dot") for side, name in sides.items()]
    figure = estimates("Ratings in two-player games", note, key, marks, _whole)
    parts = (
        f"{sides[row['side']]} {row['policy']} {_whole(row['rating'])}"
        for row in sorted(rows, key=lambda row: -row["rating"])
    )
    return Chart(stem, figure, frame(rows), f"Chart of the policies' ratings: {series(parts, 16)}.")


def _whole(rating: float) -> str:
    return str(round(rating)).replace("-", "\N{MINUS SIGN}")
