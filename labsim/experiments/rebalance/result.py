"""The smallest changes that bring a scenario to a win rate, in words."""

from __future__ import annotations

import itertools
import shlex
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from labsim.analysis.matchup_names import level_name
from labsim.experiments.rebalance import charts
from labsim.experiments.rebalance.rows import FoundChange, curve_text, rates_text
from labsim.reporting.blocks import Block, Code, Facts, Gallery, Note, Section, Table
from labsim.reporting.result import Result
from labsim.reporting.win_rate_table import rates
from labsim.runs.plan.changes import setting_words
from labsim.runs.store.experiment_record import grouped
from labsim.wording import capital, interval, percent, series

METHOD = (
    "These rates come from games that the search never saw, and the changes' 95% intervals "
    "hold all at once at each difficulty. A change's size counts the points or pieces that it "
    "moves. The search does not try everything, so a smaller change may exist."
)


class RebalanceResult(Result[FoundChange]):
    base_key = "base"

    def headline(self) -> str:
        best = [rows[0] for rows in grouped(self.rows, "base").values()]
        if len(best) == 1:
            return self._describe(best[0])
        fine = sum(row["reached"] and not row["changes"] for row in best)
        missed = sum(not row["reached"] for row in best)
        outcomes = {
            "a change reaches it in": len(best) - fine - missed,
            "no change is needed in": fine,
            "it is missed in": missed,
        }
        text = series(f"{what} {number}" for what, number in outcomes.items() if number)
        target = f"The target is a {self.summary.first} win rate of {self._goal}."
        return f"{target} Of {len(best)} matchups, {text}."

    def featured(self) -> Iterator[tuple[str, str]]:
        for rows in grouped(self.rows, "base").values():
            for point in _points(rows[0]):
                yield from ((point["base"], "As it stands"), (point["matchup"], "Changed"))

    def bases(self) -> set[str]:
        return {point["base"] for row in self.rows for point in _points(row)}

    def sections(self) -> Iterator[Section]:
        bases, summary = grouped(self.rows, "base"), self.summary
        for number, rows in enumerate(bases.values(), 1):
            stem, shown = f"rebalance-{number}", charts.with_start(summary, rows)
            lines = [
                {"Change": capital(row["description"]), "Size": f"{row['size']:g}"}
                | {"Games": f"{row['games']:,}", **self._rates(row)}
                | {"On target": "yes" if row["reached"] else "no"}
                for row in rows
            ]
            settings = [
                (f"To play “{row['description']}”, add", [Code(shlex.join(setting_words(changes)))])
                for row in rows
                if (changes := row["changes"])
            ]
            blocks: list[Block] = [
                *([self._describe(rows[0])] if len(bases) > 1 else []),
                Gallery(partial(charts.draw_rebalance, shown, summary.first, self.settings, stem)),
                Table.of("", lines),
                Facts(settings),
                *self._failed(rows),
                *[Note([METHOD])] * (number == len(bases)),
            ]
            title = self._place(rows[0]) if len(bases) > 1 else "What to change"
            yield Section(stem, title, blocks)

    def _rates(self, row: FoundChange) -> dict[str, str]:
        if "curve" not in row:
            return rates(row, self.summary.first)
        return {
            level_name(p["difficulty"]): (
                f"{percent(p['us_win_rate'], 1)} ({interval(p['ci_low'], p['ci_high'])})"
            )
            for p in row["curve"]
        }

    def _place(self, row: FoundChange) -> str:
        name = self.summary.named[row["base"]]
        return name.ladder if "curve" in row else name.title

    @property
    def _goal(self) -> str:
        target, reach = self.settings["target"], f"± {100 * self.settings['tolerance']:.4g} points"
        if not isinstance(target, dict):
            return f"{100 * target:.4g}% {reach}"
        rates = (f"{100 * rate:.4g}% at {level_name(at)}" for at, rate in target.items())
        return f"{series(rates, len(target))}{', each' * (len(target) > 1)} {reach}"

    def _describe(self, best: FoundChange) -> str:
        now, goal = self.summary.rates[best["base"]], self._goal
        start = (
            f"The {self.summary.first} wins {percent(now.rate, 1)} of its games in "
            f"{self.title_of(best['base'])} as it stands.{now.rest}"
        )
        if curve := best.get("curve"):
            stands = curve_text(
                {p["difficulty"]: self.summary.rates[p["base"]].rate for p in curve}
            )
            start = f"In {self._place(best)} as it stands, the {self.summary.first} wins {stands}."
        result = f"“{best['description']}”, which gives {rates_text(best)}"
        if not best["changes"]:
            if best["reached"]:
                return f"{start} That is within {goal}, so it needs no change."
            return f"{start} No change that was found reaches {goal}, or comes nearer."
        if best["reached"]:
            return f"{start} The smallest change found that reaches {goal} is {result}."
        return f"{start} No change that was found reaches {goal}; the nearest is {result}."

    def _failed(self, rows: Sequence[FoundChange]) -> Iterator[str]:
        """In the run, the changes that were confirmed follow the matchups that they change."""
        named, bases, points = self.summary.named, self.bases(), _points(rows[0])
        ids = list(named)
        after = ids[ids.index(points[-1]["base"]) + 1 :]
        tried = list(itertools.takewhile(lambda each: each not in bases, after))
        targets = [point.get("target", self.settings["target"]) for point in points]
        missed = []
        for start in range(0, len(tried), len(points)):
            got = [self.summary.rates[each].rate for each in tried[start : start + len(points)]]
            miss = max(abs(rate - target) for rate, target in zip(got, targets, strict=True))
            if round(miss, 12) > self.settings["tolerance"]:
                figures = ", ".join(percent(rate, 1) for rate in got)
                missed.append(f"{named[tried[start]].detail} ({figures})")
        if missed and rows[0]["reached"] and rows[0]["changes"]:
            yield f"Also tried on the fresh games, and off the target: {'; '.join(missed)}."


def _points(row: FoundChange) -> Sequence[Mapping[str, Any]]:
    """A row's figures at each of its difficulties."""
    return row.get("curve") or [row]
