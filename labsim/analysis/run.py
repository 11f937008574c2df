"""A run as users hold it: its stored tables, and the statistics on them."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from labsim.analysis.analyses import Analyses
from labsim.analysis.experiment_result import Experiment, stored_experiment
from labsim.analysis.position import with_boards
from labsim.analysis.win_rates import win_rates
from labsim.engine.account import Account
from labsim.engine.phrases import count
from labsim.runs import manifest

CASES = "sensitivity"
"""The folder within a run of `balance` that holds its sensitivity cases, as a run of their own."""
RANGES = "reconstructions"
"""Likewise the folder within a run of the cases that holds its whole reconstructions."""


class Run(Analyses):
    """The games of a study. Get one from `labsim.simulate` or `labsim.open_run`."""

    def win_rates(self, by: str | Sequence[str] | None = None) -> pl.DataFrame:
        """The US win rate and its 95% interval for each matchup.

        `by` pools the games by columns of `games` instead; `by=[]` pools them all. Matchups count
        equally, however many games each has. By `reason` or `winner`, rows have their `share`.
        """
        return win_rates(self, by)

    @property
    def experiment(self) -> Experiment | None:
        """The experiment that these games were played for, with what it found."""
        return stored_experiment(self.manifest)

    @property
    def sensitivity(self) -> Experiment | None:
        """What the sensitivity cases did, if `sensitivity` or `balance` played them all."""
        return self._answer("sensitivity", self.path / CASES)

    @property
    def reconstructions(self) -> Experiment | None:
        """The range over whole reconstructions, after `reconstructions` or either of those."""
        return self._answer("reconstructions", self.path / CASES / RANGES, self.path / RANGES)

    def _answer(self, kind: str, *folders: Path) -> Experiment | None:
        """From the first of these folders that holds a run, or else from this run."""
        within = (manifest.read(each) for each in folders if (each / manifest.FILE).is_file())
        stored = next(within, self.manifest)
        found = stored_experiment(stored)
        if not (found and found.kind == kind and found.rows):
            return None
        bases = {row["base"] for row in found.rows}
        return found if manifest.agree(stored, self.manifest, bases) else None

    def replay(self, game_id: int, matchup: str | int | None = None) -> Account:
        return with_boards(super().replay(game_id, matchup))

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"<Run {self.path}: {self._size()}>"

    def _repr_html_(self) -> str:
        from labsim.reporting.notebook import run_html

        return run_html(self)

    def _size(self) -> str:
        played, planned = self.matchups.select("games", "planned").sum().row(0)
        games = (
            count(played, "game") if self.complete else f"partial, {played:,} of {planned:,} games"
        )
        return f"{count(len(self.matchups), 'matchup')}, {games}, seed {self.seed}"


def open_run(path: str | os.PathLike[str]) -> Run:
    """Open a run folder. One that lacks games, or has damaged files, opens with a warning."""
    return Run(path)
