"""Policies against each other, in words: the matrix, the ratings and each side's best mix."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from typing import Any

from labsim.analysis.scores import SCORING
from labsim.experiments.tournament import charts
from labsim.experiments.tournament.options import TABLES
from labsim.experiments.tournament.tables import SETTING, Tables, tables_of
from labsim.input.names import Names
from labsim.plots.win_rates import MOST_ROWS
from labsim.reporting.blocks import Block, Gallery, Note, Section, Table
from labsim.reporting.result import Result
from labsim.reporting.win_rate_table import rates
from labsim.runs.optional_parts import RECONSTRUCTION, is_solo
from labsim.runs.store.experiment_record import Rows, extremes, grouped
from labsim.stats.standings import SMALLEST_SHARE
from labsim.wording import count, games_each, interval, lead_over, percent, series, shortened

SURE = 0.95
"""A policy is surely in a mix if it is in this part of the resamples' mixes."""
POOR_FIT = 0.05
CLEARLY = "Each interval stands alone, but “clearly” allows for the number of policies."
METHOD = (
    "A side's best mix is how often to pick each of these policies against an opponent who "
    "also picks well. “In the mix” is how often a policy stays in it when the games are "
    "resampled; “wins” is its own win rate against the other side's mix. Only differences of "
    "rating mean anything, so one policy is fixed and has no interval."
)
SOLITAIRE = "A column with a difficulty is played under the solitaire rules, and not rated."


class TournamentResult(Result[Mapping[str, Any]]):
    """Each `cells` is the matrix of one scenario, length and variant."""

    default_table = "matrix"

    @cached_property
    def tables(self) -> Tables:
        return tables_of(self.summary.run)

    @cached_property
    def _settings(self) -> list[Rows]:
        return list(grouped(self.table("matrix"), *SETTING).values())

    def table(self, name: str | None = None) -> Rows:
        name = Names("table", {each: each for each in TABLES}).find(name or "ratings")
        return list(getattr(self.tables, name).to_dicts())

    def bases(self) -> set[str]:
        return set(self.summary.named)

    def headline(self) -> str:
        more = len(self._settings) - 1
        rest = f" The sections below cover {count(more, 'other setting')} too." if more else ""
        return self._describe(self._settings[0]) + rest

    def featured(self) -> Iterator[tuple[str, str]]:
        for cells in self._settings:
            for rows in grouped(cells, "difficulty").values():
                if rows[0]["players"] < 2:
                    yield extremes(rows)[1]["matchup"], "Highest in solitaire"
                else:
                    shares = [f"{side}_share" for side in self.game.sides]
                    usual = max(rows, key=lambda row: sum(row[key] for key in shares))
                    yield usual["matchup"], "Each side's main policy"

    def sections(self) -> Iterator[Section]:
        several, sides = len(self._settings) > 1, self.summary.sides
        for number, cells in enumerate(self._settings, 1):
            blocks: list[Block] = [self._describe(cells)] if several else []
            if is_solo(self.game):
                shown, stem = cells[:MOST_ROWS], f"ranking-{number}"
                chart = partial(charts.draw_ranking, shown, sides, stem)
                blocks += [Gallery(chart), *self._rankings(cells), Note([CLEARLY])]
            else:
                chart = partial(charts.draw_matrix, cells, sides, f"matrix-{number}")
                blocks += [Gallery(chart), self._matrix(cells)]
                blocks += [Note([SOLITAIRE])] * any(cell["players"] < 2 for cell in cells)
            if ratings := self._own("ratings", cells):
                chart = partial(charts.draw_ratings, ratings, sides, f"ratings-{number}")
                blocks += [Gallery(chart), *self._mixes(ratings), *self._poor_fit(cells)]
                blocks.append(Note([METHOD]))
            blocks += [SCORING] * self.summary.run.has_draws
            title = self._place(cells) if several else "Policy against policy"
            yield Section(f"tournament-{number}", title, blocks)

    def _own(self, table: str, cells: Rows) -> Rows:
        return [row for row in self.table(table) if all(row[k] == cells[0][k] for k in SETTING)]

    def _place(self, cells: Rows) -> str:
        row = cells[0]
        parts = [self.summary.named[row["matchup"]].scenario]
        parts += [count(row["decks"], "deck")] if (row["decks"] or 1) > 1 else []
        varied = self.tables.matrix["variant"].n_unique() > 1
        return ", ".join([*parts, *([shortened(row["variant"], 60)] if varied else [])])

    def _describe(self, cells: Rows) -> str:
        summary, place = self.summary, self._place(cells)
        if is_solo(self.game):
            first = next(iter(grouped(cells, "difficulty").values()))
            text = _describe_ranking(first, self.game.sides[0])
            return f"In {place}, {summary.named[first[0]['matchup']].at_level}, {text}"
        if not (ratings := self._own("ratings", cells)):
            _, best = extremes(cells)
            rate, level = summary.rates[best["matchup"]], summary.named[best["matchup"]].level
            return (
                f"In {place}, the highest {summary.first} win rate in solitaire is that of "
                f"“{shortened(best[self.game.sides[0]], 60)}” at {level}, {rate.text} "
                f"({rate.interval})."
            )
        used = sorted(
            (r for r in ratings if r["share"] >= SMALLEST_SHARE), key=lambda r: -r["share"]
        )
        mixes = [
            f"the best {name} mix is "
            + series(
                f"{r['share']:.0%} {shortened(r['policy'], 60)}" for r in used if r["side"] == side
            )
            for side, name in summary.sides.items()
        ]
        [value] = self._own("equilibrium", cells)
        unsure = any(row["in_mix"] < SURE for row in used)
        doubt = " More games could change the choice of policies." if unsure else ""
        return (
            f"In {place} for two players, {', and '.join(mixes)}. When both sides play their "
            f"mixes, the {summary.first} wins {percent(value['us_win_rate'], 1)} "
            f"({interval(value['ci_low'], value['ci_high'])}).{doubt}"
        )

    def _matrix(self, cells: Rows) -> Table:
        first, second = self.game.sides
        lines: dict[str, dict[str, str]] = {}
        for cell in sorted(cells, key=lambda cell: -cell["players"]):
            column = cell[second] + (f" ({cell['difficulty']})" if cell["difficulty"] else "")
            line = lines.setdefault(cell[first], {f"{first} \\ {second}": cell[first]})
            line[column] = (
                f"{cell['us_win_rate']:.1%} ({interval(cell['ci_low'], cell['ci_high'])})"
            )
            line[column] += f", {cell['draw_rate']:.1%} drawn" if "draw_rate" in cell else ""
        caption = (
            f"{self.summary.first} win rate, with its 95% interval; {games_each(cells)} a pair"
        )
        return Table.of(caption, list(lines.values()))

    def _rankings(self, cells: Rows) -> Iterator[Block]:
        first, groups = self.summary.first, list(grouped(cells, "difficulty").values())
        for rows in groups:
            lines = [
                {"Rank": str(row["rank"]), "Policy": row[self.game.sides[0]], **rates(row, first)}
                | {"Score": percent(row["score"], 1), "Against the best": lead_over(row)}
                for row in rows
            ]
            level = self.summary.named[rows[0]["matchup"]].at_level
            yield Table.of(f"The {first} policies {level}; {games_each(rows)} each", lines, names=2)
            yield from [f"Here {_describe_ranking(rows, self.game.sides[0])}"] * (
                rows is not groups[0]
            )

    def _mixes(self, ratings: Rows) -> Iterator[Table]:
        for side, own in grouped(ratings, "side").items():
            lines = [
                {
                    "Policy": row["policy"],
                    "Rating": f"{row['rating']:.0f}",
                    "95% interval": "by definition"
                    if row["rating_low"] == row["rating_high"]
                    else f"{row['rating_low']:.0f} to {row['rating_high']:.0f}",
                    "Share": percent(round(row["share"], 6)),
                    "Resampled": interval(abs(row["share_low"]), abs(row["share_high"]), 0),
                    "In the mix": percent(round(row["in_mix"], 6)),
                    "Wins": percent(round(row["against_mix"], 6), 1),
                }
                for row in sorted(own, key=lambda row: -row["rating"])
            ]
            yield Table.of(f"The {self.summary.sides[side]} ratings and best mix", lines)

    def _poor_fit(self, cells: Rows) -> Iterator[str]:
        def miss(cell: Mapping[str, Any]) -> float:
            rated = cell["rated_win_rate"]
            return 0.0 if rated is None else max(cell["ci_low"] - rated, rated - cell["ci_high"])

        worst, (first, second) = max(cells, key=miss), self.game.sides
        if miss(worst) > POOR_FIT and not self.summary.run.has_draws:
            yield (
                f"Ratings fit this matrix poorly: they give {worst[first]} against {worst[second]} "
                f"{worst['rated_win_rate']:.1%}, not {worst['us_win_rate']:.1%}. Go by the mixes."
            )


def _describe_ranking(group: Rows, side: str) -> str:
    """Say which of `side`'s ranked policies is the best, beginning in lower case."""
    best, *others = group
    if others and all(row["rank"] == 1 for row in others):
        return f"all {len(group)} policies have the same score, {best['score']:.1%}."
    drawn = f" and draws {best['draw_rate']:.1%}" if "draw_rate" in best else ""
    record = f"wins {best['us_win_rate']:.1%}{drawn}"
    if not others:
        return f"“{best[side]}” {record}."
    close = ", ".join(f"“{row[side]}”" for row in others if not row["clearly_behind"])
    rest = f"It is not clearly ahead of {close}." if close else "Every other is clearly behind."
    given = " with the values as they are assumed" if best.get(RECONSTRUCTION) else ""
    return f"“{best[side]}” has the best score{given}: it {record}. {rest}"
