"""A against B in words: the difference, what moved in the endings, and games that flipped."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from labsim.experiments.common import skill
from labsim.experiments.compare import charts
from labsim.experiments.compare.rows import Comparison, change_text, labels, size_with_interval
from labsim.plots.win_rates import MOST_ROWS
from labsim.reporting.blocks import Block, Code, Facts, Gallery, Note, Section, Table
from labsim.reporting.reproduction import replay_command
from labsim.reporting.result import Result
from labsim.runs.plan.changes import as_typed
from labsim.stats.unpaired import z_for_all
from labsim.wording import count, percent, points, series, shortened, span

MOST_DETAILED = 4
FLIPS_SHOWN = 2
METHOD = (
    "A is the matchup as it stands and B the same with the change. Both play the same seeds. "
    "“Clear” allows for the number of comparisons; a change that is not clear may still be "
    "anywhere in its interval."
)
ALONE = (
    "Each difference is tried alone on A. Keys that need each other, such as those of one card, "
    "count as one. What is left over comes from the differences working on each other, and luck."
)
FLIPS = "Once two games part, their luck differs too, so one flip need not be the change's doing."


class CompareResult(Result[Comparison]):
    base_key = "a"

    @property
    def wholes(self) -> list[Comparison]:
        """The rows of the comparisons, without those of their single differences."""
        return [row for row in self.rows if not row.get("change")]

    def headline(self) -> str:
        first = self.wholes[0]
        alone = len(self.wholes) == 1 and "explanation" in first
        return f"{self._answer()} {first['explanation']}" if alone else self._answer()

    def _answer(self) -> str:
        if self.settings.get("skill"):
            return self._across_skill()
        if len(self.wholes) == 1:
            return f"In {self._describe(self.wholes[0])}"
        if not (clear := [row for row in self.wholes if row["significant"]]):
            return f"None of {len(self.wholes):,} comparisons shows a clear change in the win rate."
        largest = max(clear, key=lambda row: abs(row["difference"]))
        return (
            f"Of {len(self.wholes):,} comparisons, {len(clear):,} show{'s' * (len(clear) == 1)} a "
            f"clear change. The largest: in {self._describe(largest)}"
        )

    def scenarios_met(self) -> dict[str, str]:
        sources = dict.fromkeys(str(b["scenario"]) for b in self.settings["vs"] if "scenario" in b)
        rows: Sequence[Mapping[str, Any]] = self.rows
        ids = dict.fromkeys(row["design"] for row in rows if row.get("design"))
        return dict(zip(sources, ids, strict=False))

    def featured(self) -> Iterator[tuple[str, str]]:
        for row in self.wholes:
            yield from ((row["a"], "A"), (row["b"], "B"))

    def sections(self) -> Iterator[Section]:
        rows, sides, names = self.wholes, self.summary.sides, labels(self.wholes)
        lines = [{"Change": name} | _figures(row) for name, row in zip(names, rows, strict=True)]
        chart = partial(charts.draw_comparison, self.rows[:MOST_ROWS], sides)
        table = Table.of(f"The {self.summary.first} win rate in A and in B", lines)
        yield Section(
            "answer", "What changes", [*self._verdicts(), Gallery(chart), table, Note([METHOD])]
        )
        yield from self._differences(names)
        largest = sorted(range(len(rows)), key=lambda index: -abs(rows[index]["difference"]))
        for index in largest[:MOST_DETAILED]:
            row, stem = rows[index], f"moved-{index + 1}"
            title = shortened(names[index], 80) if len(rows) > 1 else "How the games change"
            moved = partial(charts.draw_endings, row, sides, self.summary.run.endings, stem)
            blocks = [*self._endings(row), Gallery(moved), *self._flips(row)]
            yield Section(stem, title, blocks, essential=len(rows) == 1)

    def _differences(self, names: Sequence[str]) -> Iterator[Section]:
        """For each comparison, the keys that differ, and each difference's own effect."""
        blocks: list[Block] = []
        shown: list[object] = []
        for name, whole in zip(names, self.wholes, strict=True):
            caption = name if len(names) > 1 else ""
            if whole.get("was") and (keys := (whole["was"], whole["changes"])) not in shown:
                shown.append(keys)
                lines = [[key, _value(was), _value(keys[1][key])] for key, was in keys[0].items()]
                blocks.append(Table(caption, ["Key", "A", "B"], lines, 3))
            if parts := self._parts_of(whole):
                effects = [{"Difference": row["change"] or ""} | _figures(row) for row in parts]
                blocks += [f"{name}: {whole['explanation']}"] if caption else []
                blocks.append(Table.of("A with each difference alone", effects))
        if blocks:
            blocks += [Note([ALONE])] if self.settings.get("explain") else []
            yield Section("differences", "What differs", blocks)

    def _parts_of(self, whole: Comparison) -> list[Comparison]:
        """Largest first. Among the rows of one A, they follow their comparison."""
        own = [row for row in self.rows if row["a"] == whole["a"]]
        parts = itertools.takewhile(lambda row: row.get("change"), own[own.index(whole) + 1 :])
        return sorted(parts, key=lambda row: -abs(row["difference"]))

    def _across_skill(self) -> str:
        every = skill.findings(self.wholes)
        text = (
            "" if len(every) == 1 else skill.tally(self.wholes, "change", self.summary.every_level)
        )
        shown = (
            every if len(every) == 1 else [own for own in every if own[0]["agreement"] == "holds"]
        )
        if not shown:
            return text
        row = max((own[0] for own in shown), key=lambda row: abs(row["difference"]))
        change = _what(row)
        place = self.summary.named[row["a"]].played_by("").title
        return f"{text and f'{text} The largest: '}B has {change}, in {place}. {row['verdict']}"

    def _verdicts(self) -> Iterator[Block]:
        """The levels of skill side by side."""
        if not self.settings.get("skill"):
            return
        every, sides = skill.findings(self.rows), list(self.summary.sides.values())
        names = labels([own[0] for own in every], players=False)
        lines = [
            {"Change": name} | skill.side_by_side(own, "difference", sides)
            for name, own in zip(names, every, strict=True)
        ]
        yield Table.of("B less A in points, with the 95% interval", lines)
        yield Note([skill.METHOD])

    def _describe(self, row: Comparison) -> str:
        change = _what(row)
        rate = f"the {self.summary.first} win rate"
        rates, text = _both(row["a_win_rate"], row["b_win_rate"]), f"{self.title_of(row['a'])}, "
        if row["significant"]:
            way = "raises" if row["difference"] > 0 else "lowers"
            text += f"{change} {way} {rate} from {rates}, {size_with_interval(row)}."
        else:
            text += f"with {change} {rate} goes from {rates}. {row['verdict']}"
        if "draw_difference" in row:
            text += " Draws go from {Draws}, and losses from {Losses}.".format_map(_figures(row))
        return text

    def _endings(self, row: Comparison) -> Iterator[Block]:
        """The stored intervals are each at 95%, so they are widened to hold all at once."""
        names = {ending.reason: ending.name for ending in self.summary.run.endings}
        widening = z_for_all(len(row["endings"])) / z_for_all(1)
        clear = [
            f"“{names[each['reason']]}” from {_both(each['a_share'], each['b_share'])}"
            for each in row["endings"]
            if (size := each["difference"])
            and abs(size) > widening * abs(size - (each["ci_low"] if size > 0 else each["ci_high"]))
        ]
        if clear:
            yield f"These endings clearly move, as a share of all games: {series(clear)}."
        else:
            yield "No way of ending clearly becomes more or less common."
        lines = [
            [
                names[each["reason"]],
                self.summary.sides.get(each["winner"], each["winner"]),
                *(percent(share, 1) for share in (each["a_share"], each["b_share"])),
                *(points(each["difference"]), span(each)),
            ]
            for each in row["endings"]
        ]
        if any(each["difference"] for each in row["endings"]):
            yield Table("", ["Ending", "Winner", "A", "B", "Points", "95% interval"], lines, 2)

    def _flips(self, row: Comparison) -> Iterator[Block]:
        run, first = self.summary.run, self.summary.first
        only_a, only_b = row["won_only_in_a"], row["won_only_in_b"]
        if not only_a + only_b:
            yield f"The {first} wins the very same games in A and in B."
            return
        yield (
            f"{'A win is gained or missed' if run.has_draws else 'The result flips'} in "
            f"{only_a + only_b:,} of {count(row['games'], 'game')}: the {first} wins only in A "
            f"{count(only_a, 'time')}, and only in B {count(only_b, 'time')}."
        )
        if not self.kept:
            yield Note(["Keep the games with --out, and `labsim replay` tells any of them."])
            return
        places = [list(self.summary.named).index(each) for each in (row["a"], row["b"])]
        items = [
            (
                f"Game {game_id}, won only in {arm}",
                [Code(replay_command(run, place, game_id)) for place in places],
            )
            for arm, ids in (("A", row["ids_won_only_in_a"]), ("B", row["ids_won_only_in_b"]))
            for game_id in ids[:FLIPS_SHOWN]
        ]
        yield Facts(items)
        yield Note(["Each pair of commands tells a game, first in A and then in B.", FLIPS])


def _what(row: Comparison) -> str:
    text = shortened(change_text(row), 160)
    return f"the scenario “{text}”" if row.get("design") else text


def _value(value: object) -> str:
    return "\u2013" if value is None else shortened(as_typed(value), 60)


def _figures(row: Comparison) -> dict[str, str]:
    figures = {
        "Games": f"{row['games']:,}",
        "A": percent(row["a_win_rate"], 1),
        "B": percent(row["b_win_rate"], 1),
        "Points": points(row["difference"]),
        "95% interval": span(row),
        "Clear": "yes" if row["significant"] else "no",
    }
    if "draw_difference" in row:
        figures["Draws"] = _both(row["a_draw_rate"], row["b_draw_rate"])
        figures["Losses"] = _both(row["a_loss_rate"], row["b_loss_rate"])
    return figures


def _both(a: float, b: float) -> str:
    return f"{percent(a, 1)} to {percent(b, 1)}"
