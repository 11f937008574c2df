"""The range of a win rate over whole reconstructions, in words. It comes first in a report."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import polars as pl

from labsim.analysis.scores import SCORING
from labsim.analysis.summaries import MatchupSummary
from labsim.experiments.reconstructions import charts, rows
from labsim.experiments.reconstructions.rows import Range
from labsim.reporting.blocks import Block, Code, Download, Facts, Gallery, Note, Section, Table
from labsim.reporting.result import Result
from labsim.wording import capital, count

HEADING = "The range over plausible reconstructions"
MOST_CHARTS, MOST_ROWS = 4, 24


class ReconstructionsResult(Result[Mapping[str, Any]]):
    base_key = "base"
    leads = True
    varies_assumptions = True

    @cached_property
    def ranges(self) -> list[Range]:
        return rows.ranges_of(self.rows)

    def headline(self) -> str:
        ranges, first = self.ranges, self.ranges[0]
        lead = f"In {self.title_of(first.base)}, {rows.describe_range(first, self.summary.first)}"
        if len(ranges) > 1:
            low, high = min(own.low for own in ranges), max(own.high for own in ranges)
            every = count(len(ranges), "matchup")
            lead += f" The ranges of all {every} reach from {low:.0%} to {high:.0%}."
        rankings = list(rows.rankings(ranges).values())
        ranked = rankings and self.asked_for
        return f"{lead} {rows.describe_best(rankings[0])}" if ranked else lead

    def sections(self) -> Iterator[Section]:
        ranges, rankings, first = self.ranges, rows.rankings(self.ranges), self.summary.first
        rates = pl.DataFrame(
            {"base": own.base, "reconstruction_number": number, "us_win_rate": rate}
            for own in ranges
            for number, rate in zip(own.numbers, own.win_rates, strict=True)
        )
        lines = [(self.title_of(own.base), own.span, f"{own.median:.0%}") for own in ranges]
        caption = f"The {first} win rate over {ranges[0].reconstructions:,} whole reconstructions"
        chart = partial(charts.draw_ranges, ranges[:MOST_ROWS], first, self.title_of, "ranges")
        blocks: list[Block] = [
            Gallery(chart),
            Table(caption, ["Matchup", "Middle 90%", "Median"], lines),
            rows.describe_method(ranges),
            Note([Download("Each one's rate as CSV", "reconstructions", rates)]),
        ]
        for number, own in enumerate(rankings.values()):
            in_headline = self.asked_for and not number
            caption = "How often each rival is the best" if in_headline else rows.describe_best(own)
            blocks.append(Table.of(caption, rows.best_table(own)))
        blocks += [SCORING] * (bool(rankings) and self.summary.run.has_draws)
        yield Section("range", HEADING, blocks)
        if shown := [own for own in ranges if own.clear_doubts][:MOST_CHARTS]:
            drawn = (
                partial(charts.draw_doubts, own, self.title_of(own.base), f"doubts-{number}")
                for number, own in enumerate(shown, 1)
            )
            texts = [f"In {self.title_of(own.base)}, {rows.describe_doubts(own)}" for own in shown]
            yield Section("doubts", "Which assumptions matter most", [*texts, Gallery(*drawn)])
            yield Section("look-up", "Which values to give", _to_look_up(shown), essential=False)

    def matchup_sections(self, matchup: MatchupSummary) -> Iterator[Section]:
        """At a difficulty without a range of its own, that of its scenario at another."""
        named, name = self.summary.named, matchup.name
        if near := [own for own in self.ranges if named[own.base].row == name.row]:
            own = next((each for each in near if each.base == name.matchup), near[0])
            lead = (
                "This page is of the values as they are assumed. With others, "
                f"{named[own.base].at_level}, {rows.describe_range(own, self.summary.first)}"
            )
            yield Section("range", HEADING, [lead, capital(rows.describe_doubts(own))])


def _to_look_up(ranges: Sequence[Range]) -> list[Block]:
    leading = (each for own in ranges for each in own.clear_doubts[: rows.MOST_DOUBTS])
    doubts = {each.doubt: each for each in sorted(leading, key=lambda each: -each.share)}.values()
    return [
        "The shares add up to less than the whole, since doubts also act in combination. An owner "
        "of the game narrows the range most by giving these values, in this order.",
        Facts([(each.name, [each.why, Code(" ".join(each.keys))]) for each in doubts]),
    ]
