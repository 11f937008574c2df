"""`simulate`, `balance`, `summary` and `report`."""

from __future__ import annotations

import copy
import itertools
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias, Unpack

import polars as pl

from labsim.analysis.summaries import RunSummary
from labsim.api.run import Run, open_run
from labsim.errors import BadInput
from labsim.experiments.common.contents import contents_of
from labsim.experiments.common.play import Runner, check_request, run_experiment
from labsim.experiments.sensitivity.plan import BalanceSensitivity
from labsim.input.paths import probe_writing, trying_to
from labsim.reporting.result import Result
from labsim.runs.arguments import (
    Changes,
    Options,
    PathLike,
    Policies,
    Scenarios,
    command_line,
    request,
    run_folder,
    shows_progress,
    takes_options,
    workers_for,
)
from labsim.runs.execute.process_pool import job_count
from labsim.runs.plan.request import Request
from labsim.runs.plan.study import Study
from labsim.runs.progress import notify
from labsim.runs.store import manifest
from labsim.runs.store.writer import is_unused

RunLike: TypeAlias = Run | PathLike

BALANCE_OUT = Path("reports", "balance")
BALANCE = Request(scenarios="all", difficulty="all", games=10_000, skill="default")


@takes_options
def simulate(
    scenarios: Scenarios = None,
    *,
    skill: Policies = None,
    variants: Mapping[str, Changes] | None = None,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> Run:
    """Play every combination of some scenarios, policies, difficulties and lengths.

    Args:
        scenarios: Built-in names (default `lets-roll`), files or dicts; a game's id for all its
            scenarios; or a study file, whose keys the other arguments replace.
        skill: Other US players, each of which plays the same games into a run of its own: see
            `Run.skills`. `"default"` stands for those of `balance`, and `"none"` for none.
        variants: Named sets of scenario keys. Each is played, after the changes of `set`.
        out: The run's folder, by default a temporary one. The same call resumes the run, and more
            `games` extend it.
        **options: The shared `Options`; 1,000 `games` by default. They make up to 10,000 matchups.

    Returns:
        The run. If the study file holds an experiment, its result is the run's `experiment`.

    Raises:
        BadInput: An argument cannot be used, or `out` holds something else.
        PolicyError: A policy of yours failed.

    Example:
        >>> labsim.simulate("anaconda", difficulty="potent", games=10).matchups["matchup"].item()
        'anaconda/potent/expert-vs-flowchart'
    """
    asked = request(scenarios, variants=variants, skill=skill, **options)
    planned, command = check_request(asked), command_line("run", asked)
    folder = run_folder(out)
    with workers_for(options) as workers:
        runner = Runner(workers, shows_progress(options), temporary=out is None)
        return Run(folder, runner.play(planned, folder, command))


@takes_options
def balance(
    scenarios: Scenarios = None,
    *,
    skill: Policies = None,
    variants: Mapping[str, Changes] | None = None,
    out: PathLike | None = None,
    **options: Unpack[Options],
) -> Run:
    """Play every scenario at every difficulty, and write the report.

    Args:
        scenarios: As for `simulate`; by default all of Labyrinth's.
        skill: The other US players shown beside the main one; in Labyrinth `heuristic` by default.
            A verdict is given only if it holds for each. `"none"` asks for none.
        variants: As for `simulate`.
        out: The folder for `index.html` and `run/`. In the default, `reports/balance`, a run with
            other settings is moved into `earlier/`; in any other it is refused.
        **options: The shared `Options`; by default every `difficulty`, and 10,000 `games`, or
            fewer with `expert`.

    Returns:
        The main player's run, with the others in `skills`. Where values are assumed, it also has
        `sensitivity` and `reconstructions`, played at the difficulty nearest the default.

    Example:
        >>> labsim.balance("lets-roll", difficulty="basic", games=5, log="games").path.name
        'run'
    """
    asked = request(scenarios, variants=variants, skill=skill, **options)
    progress = shows_progress(options)
    planned, command = check_request(asked, "balance", BALANCE), command_line("balance", asked)
    folder = BALANCE_OUT if out is None else Path(os.path.expanduser(out))
    _check_report_folder(folder)
    with workers_for(options) as workers:
        runner = Runner(workers, progress, set_aside=_set_aside if out is None else None)
        run = Run(folder / "run", runner.play(planned, folder / "run", command))
        if isinstance(planned, Study) and any(run.game.cases(m.scenario) for m in planned.matchups):
            if progress:
                notify("Playing the sensitivity cases")
            cases = BalanceSensitivity(planned, max(run.matchups["games"]))
            Runner(workers, progress).play(cases, run.path / "sensitivity", None)
    index = report(run, folder, jobs=options.get("jobs"), progress=progress)
    if progress:
        notify(f"Report: {index}")
    return run


def run_with_page(
    kind: str,
    scenario: Scenarios,
    out: PathLike | None,
    options: Options,
    own: Mapping[str, Any],
    *,
    beside: bool = False,
) -> Result[Any]:
    """As `run_experiment`, but `out` gets the report, and the run goes into its folder `run`."""
    if out is None:
        return run_experiment(kind, scenario, None, options, own, beside=beside)
    folder, progress = Path(os.path.expanduser(out)), shows_progress(options)
    if _names_a_page(folder):
        raise BadInput(f"out is a folder; for one file, follow with labsim report DIR --out {out}")
    _check_report_folder(folder)
    result = run_experiment(kind, scenario, folder / "run", options, own)
    played = result.summary.run
    index = report(Run(played.path, played.shards), folder, jobs=1, progress=progress)
    if progress:
        notify(f"Report: {index}")
    return result


def summary(run: RunLike, by: str | Sequence[str] | None = None) -> pl.DataFrame:
    """Return a run's win rates, as `Run.win_rates` does.

    Args:
        run: A run or its folder.
        by: Columns of `games` by which to pool, instead of a row for each matchup.

    Example:
        >>> labsim.summary(run, by="scenario")["games"].item()
        200
    """
    return as_run(run).win_rates(by)


def report(run: RunLike, out: PathLike, *, jobs: int | None = None, progress: bool = True) -> Path:
    """Write a run's report as web pages or as one file, and return the path of the page to open.

    Args:
        run: A run or its folder.
        out: A new or empty folder, or that of an earlier report. A name that ends in `.html` gets
            the whole report as one file, which names none of your folders.
        jobs: The processes that draw the pages; by default all cores.
        progress: `False` hides the progress bar.

    Example:
        >>> labsim.report(labsim.simulate(games=5, log="games"), "report").name
        'index.html'
    """
    from labsim.reporting.writing import write_one_file, write_report

    run, folder = as_run(run), Path(os.path.expanduser(out))
    job_count(jobs)
    if _names_a_page(folder):
        with trying_to("write the report to", folder):
            check_page_file(folder)
            contents = contents_of(RunSummary(copy.copy(run)))
            return write_one_file(contents, folder, jobs=jobs, progress=progress)
    _check_report_folder(folder)
    with trying_to("write the report into", folder):
        folder.mkdir(parents=True, exist_ok=True)
        probe_writing(_report_mark(folder))
        return write_report(contents_of(RunSummary(run)), folder, jobs=jobs, progress=progress)


def as_run(run: RunLike) -> Run:
    return run if isinstance(run, Run) else open_run(run)


def _names_a_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm") and not os.path.isdir(path)


def _report_mark(folder: Path) -> Path:
    from labsim.reporting.publishing import LEDGER

    return folder / LEDGER


def check_page_file(file: Path) -> None:
    from labsim.reporting.one_file import MARK

    probe_writing(file)
    if file.exists() and (old := file.read_bytes()) and MARK.encode() not in old:
        raise BadInput(
            f"{file} exists, and is no one-file report or review of labsim's; name another file"
        )


def _check_report_folder(folder: Path) -> None:
    with trying_to("write the report into", folder):
        if is_unused(folder) or _report_mark(folder).exists():
            return
        run = folder / "run"
        only_a_run = [name for name in os.listdir(folder) if not name.startswith(".")] == ["run"]
        if not (only_a_run and (is_unused(run) or (run / manifest.FILE).exists())):
            raise BadInput(
                f"{folder} holds files that are not a labsim report; name a new or empty folder"
            )


def _set_aside(run: Path) -> None:
    places = (BALANCE_OUT / "earlier" / f"run-{number}" for number in itertools.count(1))
    with trying_to("set aside the run in", run):
        place = next(place for place in places if not place.exists())
        _report_mark(BALANCE_OUT).touch()
        place.parent.mkdir(exist_ok=True)
        run.rename(place)
    notify(f"{run} held a run with other settings or rules; it is now {place}")
