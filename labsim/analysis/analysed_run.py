"""The analyses of a run, as its methods. docs/reference/analysis.md states each method."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TypeAlias

import polars as pl

from labsim.analysis import chances, endings, tracks, uses
from labsim.analysis import country_fates as fates
from labsim.analysis import difficulty_steps as steps
from labsim.analysis import notable_games as notable
from labsim.analysis.chances import Forecast
from labsim.analysis.sample import Sample, each_matchup, samples
from labsim.analysis.win_rates import win_rates
from labsim.runs.store.reader import StoredRun

Which: TypeAlias = str | int | None
"""A matchup's id, enough of one to tell, or its row in `matchups`. None is every matchup."""


class AnalysedRun(StoredRun):
    """Apart from `win_rates`, each analysis takes the matchups one by one."""

    def win_rates(self, by: str | Sequence[str] | None = None) -> pl.DataFrame:
        """The US win rate and its 95% interval for each matchup.

        `by` pools the games by columns of `games` instead; `by=[]` pools them all. Matchups count
        equally, however many games each has. By `reason` or `winner`, rows have their `share`.
        """
        return win_rates(self, by)

    def ways_of_ending(self, matchup: Which = None) -> pl.DataFrame:
        """The share of games that end in each way, with its 95% interval and mean length."""
        return each_matchup(self, matchup, endings.ways_of_ending)

    def game_lengths(self, matchup: Which = None) -> pl.DataFrame:
        """The share of games that have each `winner` and length, with its 95% interval."""
        return each_matchup(self, matchup, endings.game_lengths)

    def tracks_by_turn(
        self,
        matchup: Which = None,
        *,
        columns: str | Sequence[str] | None = None,
        by_winner: bool = True,
    ) -> pl.DataFrame:
        """The mean and percentiles of each track after each turn, and the games still going.

        `columns` are any numeric metrics of `turns`; the default is those of `tracks`.
        """
        return each_matchup(self, matchup, lambda s: tracks.tracks_by_turn(s, columns, by_winner))

    def win_chances(self, matchup: Which = None) -> pl.LazyFrame:
        """The US chance to win after each turn of each game, by a model that never saw the game."""
        return pl.concat(map(chances.win_chances, samples(self, matchup)), parallel=False)

    def chance_by_turn(self, matchup: Which = None) -> pl.DataFrame:
        """The mean and percentiles of `win_chances` among the games still going, by winner."""
        return each_matchup(self, matchup, lambda sample: Forecast(sample).by_turn())

    def calibration(self, matchup: Which = None) -> pl.DataFrame:
        """How often the US won from positions with each tenth of `win_chances`."""
        return each_matchup(self, matchup, lambda sample: Forecast(sample).calibration())

    def comebacks(self, matchup: Which = None) -> pl.DataFrame:
        """How often each side wins after its chance has been below 10%, and below 25%."""
        return each_matchup(self, matchup, lambda sample: Forecast(sample).comebacks())

    def deciding_turns(self, matchup: Which = None) -> pl.DataFrame:
        """How many games end in each turn, and how many are decided in it.

        A game is decided once the chance of its result stays at 90% or more.
        """
        return each_matchup(self, matchup, lambda sample: Forecast(sample).deciding_turns())

    def country_fates(self, matchup: Which = None) -> pl.DataFrame:
        """The share of games in which each country meets each of the game's fates at least once."""
        return each_matchup(self, matchup, fates.country_fates)

    def card_uses(self, matchup: Which = None, *, by_winner: bool = True) -> pl.DataFrame:
        """How often each side spends its cards, or the game's other means, in each way."""
        return each_matchup(self, matchup, lambda sample: uses.card_uses(sample, by_winner))

    def early_play(self, matchup: Which = None, *, turn: int = uses.EARLY_TURN) -> pl.DataFrame:
        """The US win rate where a side made more of some use by the end of `turn`, against less.

        This is association, not cause: what a side does depends on how its game is going.
        """
        return each_matchup(self, matchup, lambda sample: uses.early_play(sample, turn))

    def notable_games(self, matchup: Which = None) -> pl.DataFrame:
        """Each side's typical and quickest win, likewise draws, and the greatest comeback."""

        def pick(sample: Sample) -> pl.DataFrame:
            return notable.notable_games(
                sample, Forecast(sample) if "turns" in self.tables else None
            )

        return each_matchup(self, matchup, pick)

    def difficulty_steps(self) -> pl.DataFrame:
        """What each difficulty does to the win rate of the one before, on the same seeds."""
        return steps.difficulty_steps(self)


RunLike: TypeAlias = AnalysedRun | str | os.PathLike[str]


def analysed(run: RunLike) -> AnalysedRun:
    return run if isinstance(run, AnalysedRun) else AnalysedRun(run)
