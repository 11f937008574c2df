"""The range of a win rate over whole reconstructions, with which any report that has it begins."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import polars as pl

from labsim.analysis.experiment_result import Experiment
from labsim.analysis.experiments import ranges as told
from labsim.analysis.experiments.ranges import Lines, Range
from labsim.analysis.scores import SCORING
from labsim.engine.phrases import count
from labsim.reporting.blocks import Block, Code, Facts, Link, Note, Section, Table
from labsim.reporting.charts import ranges as charts
from labsim.reporting.sheet import Sheet
from labsim.reporting.subject import Subject, Whole
from labsim.reporting.words import capital

TITLE = "Study of reconstructions"
HEADING = "The range over plausible reconstructions"
MOST_CHARTS, MOST_ROWS = 4, 24


def headline(whole: Whole, found: Experiment | None = None) -> str:
    first, *others = whole.ranges
    lead = f"In {whole.named[first.base].title}, {told.range_told(first, whole.first)}"
    if others:
        low, high = min(own.low for own in whole.ranges), max(own.high for own in whole.ranges)
        lead += (
            f" The ranges of all {count(len(whole.ranges), 'matchup')} reach from {low:.0%} to "
            f"{high:.0%}."
        )
    rankings = list(told.rankings(whole.ranges).values())
    return f"{lead} {told.best_told(rankings[0])}" if whole.experiment and rankings else lead


def sections(whole: Whole, found: Experiment | None, sheet: Sheet) -> Iterator[Section]:
    def title(base: str) -> str:
        return whole.named[base].title

    ranges, rankings = whole.ranges, told.rankings(whole.ranges)
    rates = pl.DataFrame(
        {"base": own.base, "reconstruction_number": number, "us_win_rate": rate}
        for own in ranges
        for number, rate in zip(own.numbers, own.win_rates, strict=True)
    )
    data = Link("Each one's rate as CSV", sheet.table("reconstructions", rates))
    blocks: list[Block] = [
        sheet.gallery(charts.ranges(ranges[:MOST_ROWS], whole.first, title, "ranges")),
        _table(f"The {whole.first} win rate", told.range_table(ranges, title)),
        Note([told.method_told(ranges), data]),
    ]
    for ranking in rankings.values():
        blocks.append(_table(told.best_told(ranking), told.best_table(ranking)))
    blocks += [Note([SCORING])] * (bool(rankings) and whole.run.has_draws)
    yield Section("range", HEADING, blocks)
    if shown := [own for own in ranges if own.clear_doubts][:MOST_CHARTS]:
        drawn = (
            charts.doubts(own, title(own.base), f"doubts-{n}") for n, own in enumerate(shown, 1)
        )
        blocks = [sheet.gallery(*drawn), *_to_look_up(shown)]
        yield Section("doubts", "Which assumptions matter most", blocks)


def of_matchup(subject: Subject, sheet: Sheet) -> Section | None:
    """At a difficulty without a range of its own, that of its scenario at another."""
    whole, name = subject.whole, subject.name
    near = [own for own in whole.ranges if whole.named[own.base].row == name.row]
    if not near:
        return None
    own = next((each for each in near if each.base == name.matchup), near[0])
    lead = (
        "This page is of the values as they are assumed. With others, "
        f"{whole.named[own.base].at_level}, {told.range_told(own, whole.first)}"
    )
    return Section("range", HEADING, [lead, capital(told.doubts_told(own))])


def _table(caption: str, lines: Lines) -> Table:
    return Table(caption, list(lines[0]), [list(line.values()) for line in lines])


def _to_look_up(ranges: Sequence[Range]) -> Iterator[Block]:
    leading = (each for own in ranges for each in own.clear_doubts[: told.MOST_DOUBTS])
    doubts = {each.doubt: each for each in sorted(leading, key=lambda each: -each.share)}.values()
    yield (
        "The shares add up to less than the whole, since doubts also act in combination. An owner "
        "of the game narrows the range most by giving these values, in this order."
    )
    yield Facts([(each.name, [each.why, Code(" ".join(each.keys))]) for each in doubts])
