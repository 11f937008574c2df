"""The sensitivity cases: how far each moves a win rate, and which policy is best in each."""

from __future__ import annotations

from matplotlib.figure import Figure

from labsim.errors import BadInput
from labsim.experiments.common.chart_input import ChartInput, ResultLike, picked, source
from labsim.experiments.sensitivity.rows import CaseEnd, Rows, contests, end_name
from labsim.plots import canvas as draw
from labsim.plots.canvas import Bar, Canvas, Chart, Key, house_style
from labsim.plots.colours import FAINT_INK, FIRST, INK, PAPER, SECOND, WASH, mixed
from labsim.runs.store.experiment_record import frame, grouped
from labsim.wording import decimals_for, percent, points, series

COLUMNS = "base case end name games us_wins difference_low score rank standing"
ENDS = {"low": SECOND, "high": FIRST}
STANDINGS = {"holds": "holds", "unclear": "too close", "overturned": "beaten"}


def tornado(result: ResultLike, matchup: str | None = None) -> Figure:
    """Draw how far each case of `labsim.sensitivity` moves one matchup's win rate.

    Args:
        result: Its rows or its run, or a run of `balance`.
        matchup: Enough of a `base` to tell, where there are several.

    Example:
        >>> rows = labsim.sensitivity("tw-historical", case="combat-table", games=5)
        >>> figure = labsim.charts.tornado(rows)
    """
    given = ChartInput.read(result, "sensitivity", COLUMNS)
    own = picked(grouped(given.rows, "base"), matchup)
    with house_style():
        chart = draw_tornado(own, given.first, "How far the assumptions matter", "")
        return given.signed(chart, source(own[:1], "base"))


def rivals(result: ResultLike, matchup: str | None = None) -> Figure:
    """Draw each policy's win rate in each case of `labsim.sensitivity`, and which is the best.

    Args:
        result: Its rows, or its run.
        matchup: Enough of a `contest` to tell, where there are several.

    Example:
        >>> us = ["heuristic", "random"]
        >>> rows = labsim.sensitivity("tw-historical", case="combat-table", us=us, games=5)
        >>> figure = labsim.charts.rivals(rows)
    """
    given = ChartInput.read(result, "sensitivity", COLUMNS)
    if not (found := {name: own for name, own in contests(given.rows).items() if len(own) > 1}):
        raise BadInput("this chart needs the cases played by several policies of the first side")
    contest = picked(found, matchup)
    with house_style():
        return given.signed(draw_rivals(contest, given.first, ""), source(contest[0], "contest"))


def by_reach(own: Rows) -> list[dict[str, CaseEnd]]:
    """Each case of one matchup with its rows by end, the one that spans the most first."""
    cases = [{row["end"]: row for row in rows} for rows in grouped(own[1:], "name").values()]

    def reach(ends: dict[str, CaseEnd]) -> float:
        moves = [0.0, *(row["difference"] for row in ends.values())]
        return float(max(moves) - min(moves))

    return sorted(cases, key=reach, reverse=True)


def draw_tornado(own: Rows, side: str, title: str, stem: str) -> Chart:
    """One matchup's rows, its own first."""
    base, cases, figure = own[0], by_reach(own), Canvas()
    labels = [draw.fitted(next(iter(ends.values()))["name"], 1.9) for ends in cases]
    rate = percent(base["us_win_rate"], decimals_for(base["games"]))
    won = any(row["us_wins"] for row in own)
    note = f"Change from a {side} win rate of {rate}. A pale bar could be luck."
    key: Key = [(f"{end.title()} end", colour, "block") for end, colour in ENDS.items()]
    key = [*key, ("95% interval", INK, "solid")]
    tall, left = max(0.27 * len(cases), 1.0) if won else 1.2, draw.room_for(labels, 0.25)
    axes = figure.prepare(title, note, key, tall=tall, left=left, below=0.48)
    if not won:
        why = f"The {side} wins no game in any case."
        draw.nothing(axes, why)
        return Chart(stem, figure, frame(own), f"Tornado chart with nothing to show. {why}")
    draw.rows(axes, labels)
    limits = [0, *(x for r in own[1:] for x in (r["difference_low"], r["difference_high"]))]
    ticks = draw.round_numbers(min(limits), max(limits), 5)
    texts = [points(round(tick, 9), None) for tick in ticks]
    draw.scale(axes, "x", ticks, texts, name="Percentage points")
    bars: list[Bar] = []
    spans = []
    for y, ends in enumerate(cases):
        for end, row in ends.items():
            middle = y - 0.19 if end == "low" else y + 0.19
            colour = ENDS[end] if row["significant"] else mixed(PAPER, ENDS[end], 0.4)
            bars.append((0, row["difference"], middle - 0.18, middle + 0.18, colour))
            spans.append([(row["difference_low"], middle), (row["difference_high"], middle)])
    draw.bars(axes, bars)
    draw.strokes(axes, spans, linewidths=0.8)
    draw.upright(axes, 0)
    clear = [row for ends in cases for row in ends.values() if row["significant"]]
    text = series((f"{end_name(row)}: {points(row['difference'])}" for row in clear), 8)
    alt = f"Tornado chart of changes in the {side} win rate, in points. Clear: {text or 'none'}."
    return Chart(stem, figure, frame(own), alt)


def draw_rivals(contest: list[Rows], side: str, stem: str) -> Chart:
    """Rivals across, from the baseline's best, and the cases' ends down."""
    columns = sorted(contest, key=lambda own: own[0]["rank"])
    rows, figure = list(zip(*columns, strict=True)), Canvas()
    labels = [draw.fitted(end_name(ranked[0]), 2.4) for ranked in rows]
    names = [draw.wrapped(own[0]["rival"].replace("-", "- "), 0.85) for own in columns]
    wide = max(0.62, draw.room_for((line for name in names for line in name), 0.1))
    right, draws = 0.8, "draw_rate" in rows[0][0]
    tall = 0.33 if draws else 0.24
    axes = figure.prepare_rows(
        f"Does “{rows[0][0]['favourite']}” stay the best?",
        f"{side} win rate{', with draws under it' * draws}. The best score of each row is boxed.",
        [],
        labels,
        tall=tall * len(rows),
        width=max(draw.WIDTH, draw.room_for(labels) + wide * len(columns) + right),
        right=right,
        below=0.15 + draw.NOTE_LINE * max(map(len, names)),
    )
    axes.set_xlim(-0.5, len(columns) - 0.5)
    for x, name in enumerate(names):
        for line, text in enumerate(name, 1):
            y = len(rows) - 0.5 + draw.NOTE_LINE * line / tall
            axes.text(x, y, text.replace("- ", "-"), size=draw.SMALL, ha="center", color=FAINT_INK)
    scores = [row["score"] for ranked in rows for row in ranked]
    least, spread = min(scores), max(scores) - min(scores) or 1
    cells: list[Bar] = []
    best: list[Bar] = []
    for y, ranked in enumerate(rows):
        for x, row in enumerate(ranked):
            colour = mixed(WASH, FIRST, 0.55 * (row["score"] - least) / spread)
            digits = decimals_for(row["games"])
            cells.append((x - 0.5, x + 0.5, y - 0.5, y + 0.5, colour))
            if row["rank"] == 1:
                best.append((x - 0.47, x + 0.47, y - 0.45, y + 0.45, "none"))
            level = y + (0 if draws else 0.17)
            axes.text(x, level, percent(row["us_win_rate"], digits), size=draw.NOTE, ha="center")
            if draws:
                axes.text(x, y + 0.34, percent(row["draw_rate"], digits), size=6.5, ha="center")
        draw.beside(axes, y, STANDINGS[ranked[0]["standing"]], "right", color=FAINT_INK)
    draw.bars(axes, cells, edgecolors=PAPER, linewidths=1.5)
    draw.bars(axes, best, edgecolors=INK, linewidths=1.2)
    leaders = dict.fromkeys(row["rival"] for ranked in rows for row in ranked if row["rank"] == 1)
    alt = f"Heat map of {side} win rates by rival and case. Best somewhere: {series(leaders)}."
    return Chart(stem, figure, frame([row for own in contest for row in own]), alt)
