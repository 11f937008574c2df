"""A run as users hold it: its stored tables, and the statistics on them."""

from __future__ import annotations

import os

from labsim.analysis.analysed_run import AnalysedRun
from labsim.analysis.summaries import RunSummary
from labsim.api.position import with_boards
from labsim.core.account import Account
from labsim.experiments.common.contents import contents_of
from labsim.experiments.common.definition import definitions
from labsim.runs.store.experiment_record import Experiment
from labsim.wording import count


class Run(AnalysedRun):
    """The games of a study. Get one from `labsim.simulate` or `labsim.open_run`."""

    @property
    def sensitivity(self) -> Experiment | None:
        """What the sensitivity cases did, if `sensitivity` or `balance` played them all."""
        return self.finished("sensitivity", definitions()["sensitivity"].folders)

    @property
    def reconstructions(self) -> Experiment | None:
        """The range over whole reconstructions, after `reconstructions` or either of those."""
        return self.finished("reconstructions", definitions()["reconstructions"].folders)

    def replay(self, game_id: int, matchup: str | int | None = None) -> Account:
        return with_boards(super().replay(game_id, matchup))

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
    """Open a run folder. One that lacks games, or has damaged files, opens with a warning."""
    return Run(path)
