"""The analyses of a run, as its methods."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TypeAlias

import polars as pl

from labsim.analysis import card_uses as uses
from labsim.analysis import chances, endings, tracks
from labsim.analysis import country_fates as fates
from labsim.analysis import difficulty_steps as steps
from labsim.analysis import notable_games as notable
from labsim.analysis.chances import Forecast
from labsim.analysis.sample import Sample, each_matchup, samples
from labsim.analysis.win_rates import win_rates
from labsim.runs.store.reader import StoredRun

MatchupLike: TypeAlias = str | int | None
"""A matchup's id, enough of one to tell, or its row in `matchups`."""


class AnalysedRun(StoredRun):
    """A stored run with its analyses. `Run` adds the experiments and the display in Jupyter."""

    def win_rates(self, by: str | Sequence[str] | None = None) -> pl.DataFrame:
        """The win rates of this run's own games. `Run` adds other levels of skill."""
        return win_rates(self, by)

    def ways_of_ending(self, matchup: MatchupLike = None) -> pl.DataFrame:
        """Return the share of games that end for each `reason`, even one never seen.

        Args:
            matchup: One matchup; by default each.

        Example:
            >>> run.ways_of_ending().columns
            ['matchup', 'reason', 'winner', 'ending', 'games', 'share', 'ci_low', 'ci_high',
             'mean_turns']
        """
        return each_matchup(self, matchup, endings.ways_of_ending)

    def game_lengths(self, matchup: MatchupLike = None) -> pl.DataFrame:
        """Return the share of games that have each last turn and `winner`.

        Args:
            matchup: One matchup; by default each.

        Example:
            >>> run.game_lengths().columns
            ['matchup', 'turns', 'winner', 'games', 'share', 'ci_low', 'ci_high']
        """
        return each_matchup(self, matchup, endings.game_lengths)

    def tracks_by_turn(
        self,
        matchup: MatchupLike = None,
        *,
        columns: str | Sequence[str] | None = None,
        by_winner: bool = True,
    ) -> pl.DataFrame:
        """Return each track's `mean`, `median`, `p10`, `p25`, `p75` and `p90` after each turn.

        Args:
            matchup: One matchup; by default each.
            columns: Numeric columns of `turns`; by default those of `tracks`.
            by_winner: Keep each winner's games apart.

        Example:
            >>> run.tracks_by_turn(columns="prestige", by_winner=False)["mean"][0]
            7.0
        """
        return each_matchup(self, matchup, lambda s: tracks.tracks_by_turn(s, columns, by_winner))

    def win_chances(self, matchup: MatchupLike = None) -> pl.LazyFrame:
        """Return the US chance to win after each turn of each game, by a model that never saw it.

        Args:
            matchup: One matchup; by default each.

        Example:
            >>> run.win_chances().collect().columns
            ['matchup', 'game_id', 'turn', 'winner', 'chance', 'going']
        """
        return pl.concat(map(chances.win_chances, samples(self, matchup)), parallel=False)

    def chance_by_turn(self, matchup: MatchupLike = None) -> pl.DataFrame:
        """Return the mean and percentiles of `win_chances` in games going on, by winner and turn.

        Args:
            matchup: One matchup; by default each.

        Example:
            >>> run.chance_by_turn().columns
            ['matchup', 'winner', 'turn', 'still_going', 'mean', 'p10', 'p25', 'median', 'p75',
             'p90']
        """
        return each_matchup(self, matchup, lambda sample: Forecast(sample).by_turn())

    def calibration(self, matchup: MatchupLike = None) -> pl.DataFrame:
        """Return how often the US won from the positions in each tenth of `win_chances`.

        Args:
            matchup: One matchup; by default each.

        Example:
            >>> run.calibration().columns
            ['matchup', 'chance_from', 'chance_to', 'games', 'positions', 'mean_chance',
             'us_win_rate', 'ci_low', 'ci_high']
        """
        return each_matchup(self, matchup, lambda sample: Forecast(sample).calibration())

    def comebacks(self, matchup: MatchupLike = None) -> pl.DataFrame:
        """Return how often each side wins after its chance has been below 10%, and below 25%.

        Args:
            matchup: One matchup; by default each.

        Example:
            >>> run.comebacks().columns
            ['matchup', 'side', 'below', 'games_behind', 'comebacks', 'comeback_rate', 'ci_low',
             'ci_high', 'share_of_wins']
        """
        return each_matchup(self, matchup, lambda sample: Forecast(sample).comebacks())

    def deciding_turns(self, matchup: MatchupLike = None) -> pl.DataFrame:
        """Return the games ended in each turn, and those decided: 90% sure from then on.

        Args:
            matchup: One matchup; by default each.

        Example:
            >>> run.deciding_turns().columns
            ['matchup', 'turn', 'decided', 'ended', 'decided_by_now', 'ended_by_now']
        """
        return each_matchup(self, matchup, lambda sample: Forecast(sample).deciding_turns())

    def country_fates(self, matchup: MatchupLike = None) -> pl.DataFrame:
        """Return the share of games in which a country meets a fate, such as Islamist Rule.

        Args:
            matchup: One matchup; by default each.

        Example:
            >>> run.country_fates().columns
            ['matchup', 'country', 'fate', 'side', 'games', 'share', 'ci_low', 'ci_high',
             'at_start', 'at_end', 'us_win_rate']
        """
        return each_matchup(self, matchup, fates.country_fates)

    def card_uses(self, matchup: MatchupLike = None, *, by_winner: bool = True) -> pl.DataFrame:
        """Return how often each side spends its cards, or the game's other means, in each way.

        Args:
            matchup: One matchup; by default each.
            by_winner: Keep each winner's games apart.

        Example:
            >>> run.card_uses().columns
            ['matchup', 'side', 'use', 'column', 'winner', 'games', 'per_game', 'share']
        """
        return each_matchup(self, matchup, lambda sample: uses.card_uses(sample, by_winner))

    def early_play(
        self, matchup: MatchupLike = None, *, turn: int = uses.EARLY_TURN
    ) -> pl.DataFrame:
        """Return the US win rate where a side made more early use of something, against less.

        This is association, not cause: what a side does depends on how its game is going.

        Args:
            matchup: One matchup; by default each.
            turn: The last turn that counts as early.

        Example:
            >>> run.early_play(turn=1).columns
            ['matchup', 'side', 'use', 'column', 'turn', 'at_least', 'games_with', 'games_without',
             'us_win_rate_with', 'us_win_rate_without', 'association', 'ci_low', 'ci_high', 'clear']
        """
        return each_matchup(self, matchup, lambda sample: uses.early_play(sample, turn))

    def notable_games(self, matchup: MatchupLike = None) -> pl.DataFrame:
        """Return the typical and the quickest game with each result, and the greatest comeback.

        Args:
            matchup: One matchup; by default each.

        Example:
            >>> run.notable_games().columns
            ['matchup', 'kind', 'game_id', 'winner', 'reason', 'turns', 'plays']
        """

        def pick(sample: Sample) -> pl.DataFrame:
            return notable.notable_games(
                sample, Forecast(sample) if "turns" in self.tables else None
            )

        return each_matchup(self, matchup, pick)

    def difficulty_steps(self) -> pl.DataFrame:
        """Return what each difficulty does to the win rate of the one before, on the same seeds.

        Example:
            >>> steps = labsim.simulate(difficulty=["basic", "potent"], games=5).difficulty_steps()
            >>> steps.select("easier", "harder").rows()
            [('basic', 'potent')]
        """
        return steps.difficulty_steps(self)


RunLike: TypeAlias = AnalysedRun | str | os.PathLike[str]


def analysed(run: RunLike) -> AnalysedRun:
    return run if isinstance(run, AnalysedRun) else AnalysedRun(run)
