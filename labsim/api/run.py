"""`Run` and `open_run`: a run's stored tables with their analyses."""

from __future__ import annotations

import os
from collections.abc import Sequence

import polars as pl

from labsim.analysis.analysed_run import AnalysedRun
from labsim.analysis.summaries import RunSummary
from labsim.api.position import with_displayed_positions
from labsim.core.account import Account
from labsim.experiments.common.contents import contents_of
from labsim.experiments.common.definition import definitions
from labsim.runs.store.experiment_record import Experiment
from labsim.runs.store.reader import StoredRun, finished_experiment
from labsim.runs.store.replay import replay_game
from labsim.wording import count


class Run(AnalysedRun):
    """The stored games of a study and their analyses, from `simulate`, `balance` or `open_run`.

    A method's `matchup` is an id, enough of one to tell (`"anaconda/potent"`) or a row number of
    `matchups`. Each analysis but `win_rates` takes the matchups one by one, and most need the
    `turns` table. `ci_low` and `ci_high` are the ends of a 95% interval.

    Example:
        >>> run.games.select("game_id", "winner").collect().shape
        (200, 2)
    """

    @property
    def sensitivity(self) -> Experiment | None:
        """What the sensitivity cases found, after `labsim.sensitivity` or `labsim.balance`."""
        return finished_experiment(self, "sensitivity", definitions()["sensitivity"].folders)

    @property
    def reconstructions(self) -> Experiment | None:
        """The range over whole reconstructions, after `labsim.reconstructions` or those two."""
        return finished_experiment(
            self, "reconstructions", definitions()["reconstructions"].folders
        )

    def win_rates(self, by: str | Sequence[str] | None = None) -> pl.DataFrame:
        """Return each matchup's US win rate, with its 95% interval and any draws and losses.

        With `skills`, columns follow for each of them, and for the `verdict` that all bear out.

        Args:
            by: Columns of `games` by which to pool this run's own games instead; `[]` pools all.
                Matchups count equally, however many games each has. By `reason` or `winner`, rows
                have their `share`.

        Example:
            >>> run.win_rates(by="us").columns
            ['us', 'games', 'us_wins', 'us_win_rate', 'ci_low', 'ci_high']
        """
        if by is None and self.manifest.get("skill"):
            return RunSummary(self).win_rates_by_skill
        return super().win_rates(by)

    def replay(self, game_id: int, matchup: str | int | None = None) -> Account:
        """Play a stored game again, and return it play by play. No code of a user's policy runs.

        Args:
            game_id: Which game, from 0.
            matchup: Which matchup; by default the first. It may name a player of `skills`.

        Raises:
            ReplayError: The game does not reach its stored result, as after a change of rules.

        Example:
            >>> run.replay(17).title
            'lets-roll/basic/expert-vs-flowchart, seed 0, game 17'
        """
        return with_displayed_positions(replay_game(self._holding(matchup), game_id, matchup))

    def _holding(self, matchup: str | int | None) -> StoredRun:
        """This run, or that of the player of `skills` whom the matchup names."""
        parts = {part.partition("-vs-")[0] for part in str(matchup).split("/")}
        level = next((name for name in self.manifest.get("skill", ()) if name in parts), None)
        return self.skills.get(level, self) if level and isinstance(matchup, str) else self

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"<Run {self.path}: {self._size()}>"

    def _repr_html_(self) -> str:
        from labsim.reporting.jupyter import run_html

        return run_html(contents_of(RunSummary(self)))

    def _size(self) -> str:
        played, planned = self.matchups.select("games", "planned").sum().row(0)
        games = (
            count(played, "game") if self.complete else f"partial, {played:,} of {planned:,} games"
        )
        return f"{count(len(self.matchups), 'matchup')}, {games}, seed {self.seed}"


def open_run(path: str | os.PathLike[str]) -> Run:
    """Open a stored run. If it lacks games or has damaged files, warn with `PartialRun`.

    Args:
        path: The run's folder, or the folder of `balance`.

    Example:
        >>> labsim.open_run(run.path).complete
        True
    """
    return Run(path)
