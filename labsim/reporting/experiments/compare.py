"""A against B: the difference, what moved in the endings, and games that flipped."""

from __future__ import annotations

from collections.abc import Iterator

from labsim.analysis.differences import z_for_all
from labsim.analysis.experiment_result import Experiment, Row
from labsim.engine.phrases import count
from labsim.reporting import grounds
from labsim.reporting.blocks import Block, Code, Facts, Link, Note, Section, Table
from labsim.reporting.charts import effects
from labsim.reporting.charts.rates import MOST_ROWS
from labsim.reporting.sheet import Sheet
from labsim.reporting.subject import Whole
from labsim.reporting.words import percent, points, series, settings, shortened, span

TITLE = "Comparison"
MOST_TOLD = 4
FLIPS_SHOWN = 2


def headline(whole: Whole, found: Experiment) -> str:
    rows = found.rows
    if len(rows) == 1:
        return _told(whole, rows[0])
    if not (clear := [row for row in rows if row["significant"]]):
        return f"None of {len(rows):,} comparisons shows a clear change in the win rate."
    largest = max(clear, key=lambda row: abs(row["difference"]))
    verb = "shows" if len(clear) == 1 else "show"
    return (
        f"Of {len(rows):,} comparisons, {len(clear):,} {verb} a clear change. "
        f"The largest: {_told(whole, largest, 'in')}"
    )


def _told(whole: Whole, row: Row, opening: str = "In") -> str:
    a, b = percent(row["a_win_rate"], 1), percent(row["b_win_rate"], 1)
    change = f"{opening} {whole.named[row['a']].title}, {shortened(settings(row['changes']), 160)}"
    size = f"{points(row['difference'])} points (95% interval {span(row)})"
    if "draw_difference" in row:
        size += f". Draws go from {_both(row, 'draw')}, and losses from {_both(row, 'loss')}"
    if row["significant"]:
        way = "raises" if row["difference"] > 0 else "lowers"
        return f"{change} {way} the {whole.first} win rate from {a} to {b}: {size}."
    return f"{change} makes no clear difference to the {whole.first} win rate of {a}: {size}."


def _both(row: Row, result: str) -> str:
    return " to ".join(percent(row[f"{arm}_{result}_rate"], 1) for arm in "ab")


def sections(whole: Whole, found: Experiment, sheet: Sheet) -> Iterator[Section]:
    rows = found.rows
    labels = effects.comparison_labels(rows)
    lines = [
        [
            label,
            *(percent(row[key], 1) for key in ("a_win_rate", "b_win_rate")),
            points(row["difference"]),
            span(row),
            "yes" if row["significant"] else "no",
            *(_both(row, result) for result in ("draw", "loss") if whole.run.has_draws),
        ]
        for label, row in zip(labels, rows, strict=True)
    ]
    note = (
        "A is the matchup as it stands and B the same with the change. Both play the same seeds. "
        "“Clear” allows for the number of comparisons; a change that is not clear may still be "
        "anywhere in its interval."
    )
    chart = effects.comparison(rows[:MOST_ROWS], whole.sides)
    heads = ["Change", "A", "B", "Points", "95% interval", "Clear"]
    heads += ["Draws", "Losses"] * whole.run.has_draws
    table = Table(f"The {whole.first} win rate in A and in B", heads, lines)
    blocks: list[Block] = [sheet.gallery(chart), table, Note([note])]
    if len(rows) > MOST_TOLD:
        blocks.append(f"The {MOST_TOLD} largest differences are taken apart below.")
    yield Section("answer", "What changes", blocks)
    largest = sorted(range(len(rows)), key=lambda index: -abs(rows[index]["difference"]))
    for index in largest[:MOST_TOLD]:
        row, stem = rows[index], f"moved-{index + 1}"
        title = shortened(labels[index], 80) if len(rows) > 1 else "How the games change"
        moved = effects.moved_endings(row, whole.sides, whole.run.endings, stem)
        yield Section(stem, title, [_moved(whole, row), sheet.gallery(moved), *_flips(whole, row)])


def _moved(whole: Whole, row: Row) -> str:
    """The stored intervals are each at 95%, so they are widened to hold all at once."""
    names = {ending.reason: ending.name for ending in whole.run.endings}
    widening = z_for_all(len(row["endings"])) / z_for_all(1)
    told = [
        f"“{names[each['reason']]}” from {percent(each['a_share'], 1)} to "
        f"{percent(each['b_share'], 1)}"
        for each in row["endings"]
        if (size := each["difference"])
        and abs(size) > widening * abs(size - each["ci_low" if size > 0 else "ci_high"])
    ]
    if not told:
        return "No way of ending clearly becomes more or less common."
    return f"These endings clearly move, as a share of all games: {series(told)}."


def _flips(whole: Whole, row: Row) -> Iterator[Block]:
    only_a, only_b = row["won_only_in_a"], row["won_only_in_b"]
    if not (flipped := only_a + only_b):
        yield f"The {whole.first} wins the very same games in A and in B."
        return
    yield (
        f"{'A win is gained or missed' if whole.run.has_draws else 'The result flips'} in "
        f"{flipped:,} of {count(row['games'], 'game')}: the {whole.first} wins "
        f"{only_a:,} only in A and {only_b:,} only in B. Each pair of commands tells "
        "one such game, first in A and then in B."
    )
    places = [whole.names.index(whole.named[row[key]]) for key in "ab"]
    items: list[tuple[str | Link, list[Code]]] = [
        (
            f"Game {game_id}, won only in {key.upper()}",
            [Code(grounds.replay_command(whole.run, place, game_id)) for place in places],
        )
        for key in "ab"
        for game_id in row[f"ids_won_only_in_{key}"][:FLIPS_SHOWN]
    ]
    yield Facts(items)
    note = (
        "Once two games part, their luck differs too, so one flip need not be the change's doing. "
        "The comparison's CSV lists more."
    )
    yield Note([note])
