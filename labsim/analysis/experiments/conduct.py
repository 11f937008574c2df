"""Playing what was asked for into a run: a plain study, or an experiment."""

from __future__ import annotations

import dataclasses
import shutil
import warnings
from pathlib import Path

from labsim.analysis.experiments.cards import Cards
from labsim.analysis.experiments.compare import Compare
from labsim.analysis.experiments.design import Design
from labsim.analysis.experiments.rebalance import Rebalance
from labsim.analysis.experiments.reconstructions import BesideCases, Reconstructions, open_contests
from labsim.analysis.experiments.sensitivity import Sensitivity
from labsim.analysis.experiments.sweep import Sweep
from labsim.analysis.precision import first_look, play_rates
from labsim.analysis.run import RANGES, Run
from labsim.runs.features import RECONSTRUCTION
from labsim.runs.planning import plan
from labsim.runs.progress import notify
from labsim.runs.request import Request
from labsim.runs.runner import open_rounds
from labsim.runs.store import held_run
from labsim.runs.study import Study
from labsim.runs.study_file import with_defaults, with_file
from labsim.runs.workers import Workers

DESIGNS: dict[str, type[Design]] = {
    d.kind: d for d in (Compare, Sweep, Cards, Rebalance, Sensitivity, Reconstructions)
}


def check_request(request: Request, defaults: Request | None = None) -> Study | Design:
    """Plan a request, with any study file that it names. `defaults` are for a plain study."""
    request = with_file(request)
    if request.question is None:
        return plan(with_defaults(request, defaults))
    design = DESIGNS[request.question.kind]
    return design(with_defaults(request, Request(games=design.default_games)))


def conduct(
    planned: Study | Design,
    folder: Path,
    workers: Workers,
    *,
    command: str | None,
    progress: bool,
    temporary: bool = False,
    unseen: bool = False,
    rows_only: bool = False,
) -> Run:
    """Play what the folder lacks.

    `unseen` says that an experiment's games will not be read, and `rows_only` that nothing but its
    rows will be.
    """
    if isinstance(planned, Study):
        study = _ready(planned, command)
        with open_rounds(study, folder, workers, progress=progress, temporary=temporary) as rounds:
            play_rates(rounds)
        return Run(folder, sorted(rounds.store.shards))

    _warn(planned.warnings)
    warned = len(planned.warnings)
    asked = {"kind": planned.kind, "settings": planned.settings}
    asked |= planned.prepare(workers, None if unseen else folder, progress)
    study = dataclasses.replace(_ready(planned.study(), command), experiment=asked)
    study = dataclasses.replace(study, log="games") if unseen else study
    with open_rounds(study, folder, workers, progress=progress, temporary=temporary) as rounds:
        rows, notes = planned.conduct(rounds)
        if any(matchup["notice"] for matchup in rounds.store.manifest["matchups"]):
            rows = [row | {RECONSTRUCTION: True} for row in rows]
        rounds.store.record({**asked, "rows": rows, "notes": notes, "warnings": planned.warnings})
    _warn(planned.warnings[warned:])
    if isinstance(planned, Sensitivity) and not (rows_only or planned.settings["case"]):
        _play_ranges(planned, folder / RANGES, workers, progress, temporary)
    return Run(folder, sorted(rounds.store.shards))


def _play_ranges(
    cases: Sensitivity, folder: Path, workers: Workers, progress: bool, temporary: bool
) -> None:
    """One case at a time understates what is unknown, so whole reconstructions go with them."""
    if not (contests := open_contests(cases.asked_contests())):
        return
    if progress:
        notify("Playing whole reconstructions")
    planned, held = BesideCases(cases.base, contests), held_run(folder)
    if held and held["command"] is None and len(held["matchups"]) < len(planned.matchups):
        shutil.rmtree(folder)  # more games bring more reconstructions, among them all of these
    conduct(planned, folder, workers, command=None, progress=progress, temporary=temporary)


def _ready(study: Study, command: str | None) -> Study:
    games = first_look(study.precision) if study.precision else study.games
    return dataclasses.replace(study, games=games, command=command)


def _warn(messages: list[str]) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=6)
