"""The analyses behind a report's charts and sentences, each computed once and cached."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from labsim.analysis.analysed_run import AnalysedRun
from labsim.analysis.card_uses import card_uses, early_play
from labsim.analysis.chances import Forecast
from labsim.analysis.country_fates import country_fates
from labsim.analysis.difficulty_steps import difficulty_steps
from labsim.analysis.endings import game_lengths, ways_of_ending
from labsim.analysis.matchup_names import MatchupName, matchup_names, side_names
from labsim.analysis.sample import Sample
from labsim.analysis.tracks import tracks_by_turn
from labsim.core.tables import DRAW
from labsim.runs.optional_parts import is_solo
from labsim.stats.intervals import wilson
from labsim.wording import decimals_for, interval, percent, plural

FEWEST_WINS = 30


@dataclass(frozen=True)
class Rate:
    """The first side's record in a matchup."""

    games: int
    wins: int
    low: float
    high: float
    draws: int | None = None
    """None in a game that has no draws."""

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def text(self) -> str:
        return self.share(self.wins)

    @property
    def interval(self) -> str:
        return interval(self.low, self.high, decimals_for(self.games))

    @property
    def losses(self) -> int:
        return self.games - self.wins - (self.draws or 0)

    @property
    def lean(self) -> float:
        """Wins less losses as a share of the games: from 1, all won, to -1, all lost."""
        return (self.wins - self.losses) / self.games

    @property
    def decisive(self) -> Rate:
        """The record in the games that are not drawn."""
        games = self.wins + self.losses
        return Rate(games, self.wins, *wilson(self.wins, games)) if self.draws else self

    @property
    def drawn(self) -> str:
        """Such as "12% drawn"; empty in a game that has no draws."""
        return "" if self.draws is None else f"{self.share(self.draws)} drawn"

    @property
    def rest(self) -> str:
        """A space and a sentence on draws and losses; empty in a game that has no draws."""
        if self.draws is None:
            return ""
        return f" It draws {self.share(self.draws)} and loses {self.share(self.losses)}."

    def share(self, games: int) -> str:
        return percent(games / self.games, decimals_for(self.games))


class RunSummary:
    """The cached analyses that span all of a run's matchups."""

    def __init__(self, run: AnalysedRun) -> None:
        self.run = run
        self.names = matchup_names(run)
        self.named = {name.matchup: name for name in self.names}
        self.sides = side_names(run)
        self.first, self.second = self.sides.values()
        self.words = run.game.words
        self.undrawn = "the games that are not drawn" if run.has_draws else "its games"
        """What `Rate.decisive` counts."""

    def result(self, winner: str) -> str:
        """Name a game with this `winner`: "US win" or "draw"; against the rules, "US loss"."""
        if winner == DRAW:
            return "draw"
        lost = is_solo(self.run.game) and self.sides[winner] != self.first
        return f"{self.first} loss" if lost else f"{self.sides[winner]} win"

    @cached_property
    def reasons(self) -> list[str]:
        """The endings that occur, the commonest first."""
        seen = self.run.games.group_by("matchup", "reason").len().collect(engine="streaming")
        shares = seen.with_columns(pl.col("len") / pl.col("len").sum().over("matchup"))
        totals = shares.group_by("reason").agg(pl.col("len").sum().round(9))
        return totals.sort("len", "reason", descending=True)["reason"].to_list()

    @cached_property
    def win_rates(self) -> pl.DataFrame:
        return self.run.win_rates()

    @cached_property
    def rates(self) -> dict[str, Rate]:
        """The record of each matchup that has games, by its id."""
        return {
            row["matchup"]: Rate(
                row["games"], row["us_wins"], row["ci_low"], row["ci_high"], row.get("draws")
            )
            for row in self.win_rates.to_dicts()
        }

    @cached_property
    def played(self) -> list[MatchupName]:
        return [name for name in self.names if name.matchup in self.rates]

    @cached_property
    def ladders(self) -> list[list[MatchupName]]:
        """The rows of the grid, each from its easiest difficulty. Two-player ones come last."""
        order = [*self.run.manifest["game"]["difficulties"], None]
        rows: dict[int, list[MatchupName]] = {}
        for name in sorted(self.names, key=lambda name: (name.row, order.index(name.difficulty))):
            rows.setdefault(name.row, []).append(name)
        return sorted(rows.values(), key=lambda row: row[0].difficulty is None)

    @cached_property
    def levels(self) -> list[str]:
        """The columns of the grid."""
        order = [*self.run.manifest["game"]["difficulties"], None]
        ranked = sorted(self.names, key=lambda name: order.index(name.difficulty))
        return list(dict.fromkeys(name.level for name in ranked))

    @cached_property
    def steps(self) -> pl.DataFrame:
        return difficulty_steps(self.run)


class MatchupSummary:
    """The cached analyses of one matchup."""

    def __init__(self, summary: RunSummary, matchup: str | int | None) -> None:
        self.overall, self.run, self.sides = summary, summary.run, summary.sides
        self.words = summary.words
        self.sample = Sample(summary.run, matchup)
        self.name = summary.names[self.sample.index]
        self.stored: dict[str, Any] = self.run.manifest["matchups"][self.sample.index]
        self.has_turns = "turns" in self.stored["tables"]

    @property
    def spenders(self) -> dict[str, str]:
        """The ids and names of the sides that have cards or other means to spend."""
        uses = self.run.game.uses
        return {s: name for s, name in self.sides.items() if any(use.side == s for use in uses)}

    def wins_of(self, winner: str) -> str:
        """What to call the games with this `winner`."""
        return plural(self.overall.result(winner))

    @cached_property
    def wins(self) -> dict[str, int]:
        """The number of games by `winner`: both sides, and draws where the game has them."""
        found = self.endings.group_by("winner", maintain_order=True).agg(pl.col("games").sum())
        return dict.fromkeys(self.sides, 0) | dict(found.iter_rows())

    @property
    def contested(self) -> bool:
        """Whether each side wins often enough to learn what its wins look like."""
        return all(self.wins[side] >= FEWEST_WINS for side in self.sides)

    @cached_property
    def endings(self) -> pl.DataFrame:
        return ways_of_ending(self.sample)

    @cached_property
    def lengths(self) -> pl.DataFrame:
        return game_lengths(self.sample)

    @cached_property
    def tracks(self) -> pl.DataFrame:
        return tracks_by_turn(self.sample)

    @cached_property
    def forecast(self) -> Forecast:
        return Forecast(self.sample)

    @cached_property
    def fates(self) -> pl.DataFrame:
        return country_fates(self.sample)

    @cached_property
    def uses(self) -> pl.DataFrame:
        return card_uses(self.sample)

    @cached_property
    def early_play(self) -> pl.DataFrame:
        return early_play(self.sample)
