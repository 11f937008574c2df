"""The win rate over the values of some keys, in words."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from typing import Any

from labsim.analysis.verdicts import EVEN, standing
from labsim.experiments.sweep import charts
from labsim.experiments.sweep.rows import sweep_axes, varied_keys
from labsim.reporting.blocks import Block, Gallery, Note, Section
from labsim.reporting.findings import describe_draws
from labsim.reporting.result import Result
from labsim.reporting.win_rate_table import win_rate_table
from labsim.runs.plan.changes import as_typed, settings_text
from labsim.runs.store.experiment_record import extremes
from labsim.stats.unpaired import unpaired_interval, z_for_all
from labsim.wording import percent, series, shortened

Point = Mapping[str, Any]


class SweepResult(Result[Point]):
    def headline(self) -> str:
        rows, summary = self.rows, self.summary
        low, high = extremes(rows)
        least, most = (summary.rates[row["matchup"]] for row in (low, high))
        the = f"{self._place()} {summary.first}"
        if len(rows) == 1:
            return (
                f"{the} wins {least.text} ({least.interval}) with {self._point(low)}.{least.rest}"
            )
        # The extremes are picked from every pair. Shared seeds only make this test more cautious.
        z = z_for_all(len(rows) * (len(rows) - 1) // 2)
        if unpaired_interval(least.wins, least.games, most.wins, most.games, z)[0] > 0:
            return (
                f"{the} win rate runs from {least.text}, with {self._point(low)}, "
                f"to {most.text}, with {self._point(high)}.{describe_draws(summary)}"
            )
        rates = least.text if least.text == most.text else f"between {least.text} and {most.text}"
        return (
            f"{the} wins {rates} of its games over these values of {series(varied_keys(rows))}. "
            f"No two of them clearly differ.{describe_draws(summary)}"
        )

    def featured(self) -> Iterator[tuple[str, str]]:
        low, high = extremes(self.rows)
        even = min(self.rows, key=lambda row: abs(row["us_win_rate"] - 0.5))
        yield low["matchup"], "The lowest rate"
        yield high["matchup"], "The highest rate"
        yield even["matchup"], "Nearest to even"

    def bases(self) -> set[str]:
        rows = self.rows
        for key, values in self.settings["vary"].items():
            if key not in (*self.summary.sides, "players"):
                rows = [row for row in rows if row[key] in (values[0], None)] or rows
        return {row["matchup"] for row in rows}

    def varied_keys(self) -> list[str]:
        return list(self.settings["vary"])

    def sections(self) -> Iterator[Section]:
        rows, axes, first = self.rows, self._axes, self.summary.first
        # A variant's name would only repeat the varied keys.
        plain = [{key: row[key] for key in row if key != "variant" or key in axes} for row in rows]
        for row in plain:
            row |= {key: as_typed(row[key]) for key in axes if isinstance(row[key], list | dict)}
        blocks: list[Block] = [
            self._nearest_to_even(),
            Gallery(partial(charts.draw_sweep, rows, first)),
            win_rate_table(plain, first),
            Note(["All points play the same seeds."]),
        ]
        yield Section("answer", f"The win rate by {series(varied_keys(rows))}", blocks)

    def _nearest_to_even(self) -> str:
        rates, draws = self.summary.rates, self.summary.run.has_draws
        within = f"between {percent(EVEN)} and {percent(1 - EVEN)}"
        within += f" of {self.summary.undrawn}" if draws else ""
        if even := [row for row in self.rows if standing(rates[row["matchup"]]) == "even"]:
            found = series(map(self._point, even))
            return f"Close to even with these players (surely {within}): {found}."
        near = min(self.rows, key=lambda row: abs(rates[row["matchup"]].lean))
        return (
            f"No point is surely {within}. The nearest to even is {self._point(near)}, at "
            f"{rates[near['matchup']].text}{' of all games' * draws}."
        )

    def _place(self) -> str:
        """What all the points share, up to the article: "In Anaconda at Potent, the"."""
        name, *others = (self.summary.named[row["matchup"]] for row in self.rows)
        if any(other.scenario != name.scenario for other in others):
            return "The"
        if any(other.level != name.level for other in others):
            return f"In {name.scenario}, the"
        return f"In {dataclasses.replace(name, detail='').title}, the"

    def _point(self, row: Point) -> str:
        parts = (settings_text({key: row[key]}) for key in self._axes if row[key] is not None)
        return shortened(" and ".join(parts), 120)

    @cached_property
    def _axes(self) -> list[str]:
        return sweep_axes(self.rows)
