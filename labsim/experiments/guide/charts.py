"""The charts of a strategy guide, each from the rows of one of its tables."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from labsim.analysis.sample import Sample
from labsim.analysis.summaries import RunSummary
from labsim.experiments.cards.charts import draw_cards
from labsim.plots import board
from labsim.plots import canvas as draw
from labsim.plots.canvas import DASHES, Canvas, Chart, Key
from labsim.plots.colours import FIRST, INK, NEITHER, SECOND
from labsim.plots.estimates import (
    Estimate,
    differences,
    effect,
    effects_key,
    estimates,
    in_words,
    rate_estimate,
)
from labsim.runs.store.experiment_record import Rows, frame
from labsim.wording import capital, percent, points, series

SOURCES = {"cards": "The cards alone", "dice": "The dice alone", "both": "Both together"}
MOST_ROWS, MOST_CARDS, MOST_ROADS = 20, 12, 4


@dataclass(frozen=True)
class Charts:
    """Those of one matchup's guide."""

    summary: RunSummary
    matchup: str
    tables: Mapping[str, Rows]
    suffix: str = ""
    """Tells their files from those of another matchup."""

    def by_name(self) -> dict[str, Callable[[], Chart]]:
        """Each that has something to show. `map` is of the table `countries`."""
        every = {name: getattr(self, name) for name in ("operations", "openings", "countries")}
        every |= {name: getattr(self, name) for name in ("cards", "luck", "skill", "defeats")}
        found = {name: chart for name, chart in every.items() if self.tables.get(name)}
        if "countries" in found and self.summary.run.game.layout.spaces:
            found["map"] = self.map
        if not self._roads():
            found.pop("defeats", None)
        return found

    def _chart(self, name: str, figure: Canvas, rows: Rows, alt: str) -> Chart:
        flat = [{k: v for k, v in row.items() if not isinstance(v, list)} for row in rows]
        return Chart(name + self.suffix, figure, frame(flat), alt)

    def _effects(self, name: str, title: str, note: str, labels: list[str]) -> Chart:
        """The clear rows, and then the largest, in the table's order."""
        rows = self.tables[name]
        marks = [effect(label, row, "effect") for label, row in zip(labels, rows, strict=True)]
        kept = sorted(marks, key=lambda mark: (-mark.filled, -abs(mark.value)))[:MOST_ROWS]
        title += f": {len(kept)} of {len(marks)}" * (len(kept) < len(marks))
        shown = [mark for mark in marks if mark in kept]
        figure = differences(title, note, effects_key(self.summary.sides), shown)
        return self._chart(name, figure, rows, f"Chart of effects in points: {in_words(kept)}.")

    def operations(self) -> Chart:
        rows, sides = self.tables["operations"], self.summary.sides
        both = len({row["side"] for row in rows}) > 1
        labels = [f"{sides[r['side']]}: {r['name']}" if both else capital(r["name"]) for r in rows]
        note = f"{self.summary.first} win rate with it less without it, with the 95% interval"
        return self._effects("operations", "What each operation is worth", note, labels)

    def countries(self) -> Chart:
        labels = [row["name"] for row in self.tables["countries"]]
        note = f"{self.summary.first} win rate from one step better, with the 95% interval"
        return self._effects("countries", "What a step is worth", note, labels)

    def map(self) -> Chart:
        rows = self.tables["countries"]
        layout = Sample(self.summary.run, self.matchup).layout
        figure = board.worth_map(layout, {row["country"]: row for row in rows}, self.summary.sides)
        parts = (f"{row['name']} {points(row['effect'])}" for row in rows)
        return self._chart("map", figure, rows, f"Map of effects in points: {series(parts, 10)}.")

    def openings(self) -> Chart:
        rows = self.tables["openings"]
        marks = [rate_estimate(row["name"], row, row["tied"]) for row in rows]
        key: Key = [("Best, or tied with it", FIRST, "dot"), ("Clearly behind", NEITHER, "ring")]
        note = f"{self.summary.first} win rate, with its own 95% interval"
        figure = estimates("The openings", note, key, marks)
        return self._chart("openings", figure, rows, f"Chart of win rates: {in_words(marks)}.")

    def cards(self) -> Chart:
        rows: Any = self.tables["cards"]
        return draw_cards(rows, self.summary.sides, f"cards{self.suffix}", MOST_CARDS)

    def luck(self) -> Chart:
        rows = self.tables["luck"]
        marks = [
            Estimate(
                SOURCES[r["source"]],
                r["share"],
                r["ci_low"],
                r["ci_high"],
                percent(r["share"]),
                INK,
            )
            for r in rows
        ]
        note = "Share of the variance of who wins, with the 95% interval"
        figure = estimates("What decides a game", note, [], marks, line=0)
        return self._chart("luck", figure, rows, f"Chart of shares: {in_words(marks)}.")

    def skill(self) -> Chart:
        rows, sides = self.tables["skill"], self.summary.sides
        marks = [rate_estimate("These players", self.tables["overview"][0], True)]
        marks += [rate_estimate(f"{sides[r['side']]}: {r['player']}", r, False) for r in rows]
        note = f"{self.summary.first} win rate with one player replaced, and its 95% interval"
        figure = estimates("What skill is worth", note, [], marks)
        return self._chart("skill", figure, rows, f"Chart of win rates: {in_words(marks)}.")

    def _roads(self) -> Rows:
        rows = [row for row in self.tables.get("defeats", ()) if row["chances"]]
        return sorted(rows, key=lambda row: -row["games"])[:MOST_ROADS]

    def defeats(self) -> Chart:
        rows, figure, turn = self._roads(), Canvas(), self.summary.words.turn
        first = next(iter(self.summary.sides))
        key: list[Any] = []
        for number, row in enumerate(rows):
            earlier = sum(other["side"] == row["side"] for other in rows[:number])
            colour = (SECOND if row["side"] == first else FIRST) if earlier < 2 else INK
            key.append((row["ending"], colour, "dashed" if earlier % 2 else "solid"))
        note = "Mean over the games lost in each way; one that is over counts as 0"
        axes = figure.prepare("The loser's chance to win", note, key)
        draw.percent_scale(axes, "y", draw.share_ticks(max(max(row["chances"]) for row in rows)))
        last = max(len(row["chances"]) for row in rows) - 1
        draw.turn_scale(axes, 0, last, f"After {turn}")
        for row, (_, colour, mark) in zip(rows, key, strict=True):
            dashes = DASHES if mark == "dashed" else (1, 0)
            axes.plot(row["chances"], color=colour, linewidth=2, dashes=dashes, clip_on=False)
        data = [
            {"side": row["side"], "reason": row["reason"], "turn": number, "chance": chance}
            for row in rows
            for number, chance in enumerate(row["chances"])
        ]
        parts = (f"in {turn} {row['collapse_turn']} for “{row['ending']}”" for row in rows)
        alt = f"Line chart: the loser's chance usually collapses {series(parts)}."
        return self._chart("defeats", figure, data, alt)
