"""The smallest changes that bring a scenario to a win rate, in words."""

from __future__ import annotations

import itertools
import shlex
from collections.abc import Iterator, Sequence
from functools import partial

from labsim.experiments.rebalance import charts
from labsim.experiments.rebalance.rows import FoundChange
from labsim.reporting.blocks import Block, Code, Facts, Gallery, Note, Section, Table
from labsim.reporting.result import Result
from labsim.reporting.win_rate_table import rates
from labsim.runs.plan.changes import setting_words
from labsim.runs.store.experiment_record import grouped
from labsim.wording import capital, percent, series

METHOD = (
    "These rates come from games that the search never saw, and the changes' 95% intervals "
    "hold all at once. A change's size counts the points or pieces that it moves. "
    "The search does not try everything, so a smaller change may exist."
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
        for base, rows in grouped(self.rows, "base").items():
            yield from ((base, "As it stands"), (rows[0]["matchup"], "Changed"))

    def sections(self) -> Iterator[Section]:
        bases, summary = grouped(self.rows, "base"), self.summary
        for number, (base, rows) in enumerate(bases.items(), 1):
            stem, shown = f"rebalance-{number}", charts.with_start(summary, rows)
            lines = [
                {"Change": capital(row["description"]), "Size": f"{row['size']:g}"}
                | {"Games": f"{row['games']:,}", **rates(row, summary.first)}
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
            title = self.title_of(base) if len(bases) > 1 else "What to change"
            yield Section(stem, title, blocks)

    @property
    def _goal(self) -> str:
        target, tolerance = (100 * self.settings[key] for key in ("target", "tolerance"))
        return f"{target:.4g}% ± {tolerance:.4g} points"

    def _describe(self, best: FoundChange) -> str:
        now, goal = self.summary.rates[best["base"]], self._goal
        start = (
            f"The {self.summary.first} wins {percent(now.rate, 1)} of its games in "
            f"{self.title_of(best['base'])} as it stands.{now.rest}"
        )
        result = f"“{best['description']}”, which gives {percent(best['us_win_rate'], 1)}"
        if not best["changes"]:
            if best["reached"]:
                return f"{start} That is within {goal}, so it needs no change."
            return f"{start} No change that was found reaches {goal}, or comes nearer."
        if best["reached"]:
            return f"{start} The smallest change found that reaches {goal} is {result}."
        return f"{start} No change that was found reaches {goal}; the nearest is {result}."

    def _failed(self, rows: Sequence[FoundChange]) -> Iterator[str]:
        """In the run, the changes that were confirmed follow the matchup that they change."""
        ids, bases = list(self.summary.named), self.bases()
        after = ids[ids.index(rows[0]["base"]) + 1 :]
        missed = [
            f"{self.summary.named[each].detail} ({percent(rate, 1)})"
            for each in itertools.takewhile(lambda each: each not in bases, after)
            if round(abs((rate := self.summary.rates[each].rate) - self.settings["target"]), 12)
            > self.settings["tolerance"]
        ]
        if missed and rows[0]["reached"] and rows[0]["changes"]:
            yield f"Also tried on the fresh games, and off the target: {'; '.join(missed)}."
