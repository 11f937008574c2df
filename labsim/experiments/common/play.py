"""Playing what was asked for into a run: a plain study, or an experiment."""

from __future__ import annotations

import dataclasses
import warnings
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import polars as pl

from labsim.analysis.analysed_run import AnalysedRun
from labsim.analysis.precision import first_look, play_rates
from labsim.analysis.summaries import RunSummary
from labsim.experiments import EXPERIMENTS
from labsim.experiments.common.definition import definitions
from labsim.experiments.common.plan import Plan
from labsim.reporting.result import Result
from labsim.runs.arguments import (
    Options,
    PathLike,
    Scenarios,
    command_line,
    request,
    run_folder,
    shows_progress,
    workers_for,
)
from labsim.runs.execute.runner import Rounds, open_rounds
from labsim.runs.execute.workers import Workers
from labsim.runs.limits import listed
from labsim.runs.optional_parts import RECONSTRUCTION
from labsim.runs.plan.planner import plan, with_default_games
from labsim.runs.plan.request import Question, Request
from labsim.runs.plan.study import Study
from labsim.runs.plan.study_file import with_defaults, with_file
from labsim.runs.progress import notify
from labsim.runs.store.experiment_record import frame
from labsim.runs.store.manifest import skill_folder
from labsim.runs.store.shards import Shard
from labsim.runs.store.writer import OtherRun


def check_request(
    request: Request, command: str = "run", defaults: Request | None = None
) -> Study | Plan:
    """Plan a request, with any study file that it names. `defaults` are for a plain study."""
    request = with_file(request, EXPERIMENTS)
    if request.question is None:
        return with_default_games(plan(with_defaults(request, defaults)), command, request)
    definition = definitions()[request.question.kind]
    usual = Request(games=definition.default_games)
    planned: Plan = definition.load("plan")(with_defaults(request, usual))
    every = dataclasses.replace(planned.base, matchups=(*planned.base.matchups, *planned.matchups))
    games = with_default_games(every, definition.name, request).games
    planned.base = dataclasses.replace(planned.base, games=games)
    planned.games_are_open = request.games is None and request.precision is None
    return planned


@dataclasses.dataclass(frozen=True)
class Runner:
    """Plays studies and experiments on some workers, into folders that may hold part of them."""

    workers: Workers
    progress: bool
    temporary: bool = False
    """Whether the folder will be thrown away."""
    set_aside: Callable[[Path], None] | None = None
    """Clears a folder that holds another run. Without it such a folder is refused."""

    def play(self, planned: Study | Plan, folder: Path, command: str | None) -> list[Shard]:
        """Play the games that the folder lacks, and any companions. Give all of its shards."""
        try:
            shards = self._play(planned, folder, command)
        except OtherRun:
            if self.set_aside is None:
                raise
            self.set_aside(folder)
            shards = self._play(planned, folder, command)
        if isinstance(planned, Study):
            for player in planned.skill:
                if self.progress:
                    notify(f"Playing the same games with {player.name}")
                self.play(planned.played_by(player), skill_folder(folder, player.name), None)
        return shards

    def _play(self, planned: Study | Plan, folder: Path, command: str | None) -> list[Shard]:
        if isinstance(planned, Plan):
            shards = self.experiment(planned, folder, command).summary.run.shards
            self.companions(planned, folder)
            return shards
        with self._rounds(planned, folder, command) as rounds:
            play_rates(rounds)
        return sorted(rounds.store.shards)

    def experiment(self, planned: Plan, folder: Path, command: str | None) -> Result[Any]:
        _warn(planned.warnings)
        warned = len(planned.warnings)
        asked = {"kind": planned.definition.name, "settings": planned.settings}
        asked |= planned.prepare(self.workers, folder, self.progress)
        study = dataclasses.replace(planned.study(), experiment=asked)
        with self._rounds(study, folder, command, planned.size()) as rounds:
            rows = planned.play(rounds)
            run = AnalysedRun(folder, sorted(rounds.store.shards))
            run.manifest = rounds.store.manifest
            rows = [{**row, RECONSTRUCTION: True} for row in rows] if run.notice else rows
            result: Result[Any] = planned.definition.load("result")(
                RunSummary(run), rows, planned.settings, not self.temporary
            )
            found = {"rows": result.table(), "notes": result.notes(), "warnings": planned.warnings}
            rounds.store.record(asked | found)
        _warn(planned.warnings[warned:])
        planned.finish(result)
        return result

    def companions(self, planned: Plan, folder: Path) -> None:
        for subfolder, companion in planned.companions(folder, self.progress).items():
            self._play(companion, subfolder, None)

    def _rounds(
        self, study: Study, folder: Path, command: str | None, size: str = ""
    ) -> AbstractContextManager[Rounds]:
        games = first_look(study.precision) if study.precision else study.games
        study = dataclasses.replace(study, games=games, command=command)
        return open_rounds(
            study, folder, self.workers, progress=self.progress, temporary=self.temporary, size=size
        )


def run_experiment(
    kind: str,
    scenario: Scenarios,
    out: PathLike | None,
    options: Options,
    own: Mapping[str, Any],
    *,
    beside: bool = False,
) -> Result[Any]:
    """Play an experiment with its `own` options. Without `out`, its games are not kept.

    Its companions are played if `beside` is set or the run is kept.
    """
    known = definitions()[kind].settings
    given = {key: _as_lists(value) for key, value in own.items() if value is not None}
    skill = given.pop("skill", None)
    settings = {key: value for key, value in given.items() if key in known}
    output = {key: value for key, value in given.items() if key not in settings}
    question = Question(kind, settings, output=output, games_are_kept=out is not None)
    asked = request(scenario, question=question, skill=skill, **options)
    planned = check_request(asked)
    assert isinstance(planned, Plan)
    # As they were read: the text `"a,b"` is two cards, but `--card a,b` is one.
    read = {k: planned.asked[k] for k in settings if not isinstance(planned.asked[k], Mapping)}
    command, folder = command_line(kind, asked, **settings | read), run_folder(out)
    with workers_for(options) as workers:
        runner = Runner(workers, shows_progress(options), temporary=out is None)
        result = runner.experiment(planned, folder, command)
        if beside or out is not None:
            runner.companions(planned, folder)
    return result


def experiment_table(
    kind: str, scenario: Scenarios, out: PathLike | None, options: Options, **own: Any
) -> pl.DataFrame:
    """What an experiment's Python function returns."""
    return frame(run_experiment(kind, scenario, out, options, own).table())


def _as_lists(value: Any) -> Any:
    """Turn iterators into lists, since they can be read only once."""
    if isinstance(value, Mapping):
        return {key: _as_lists(item) for key, item in value.items()}
    return listed(value) if hasattr(value, "__next__") else value


def _warn(messages: list[str]) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=7)
