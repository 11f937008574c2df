"""`balance`, `run`, `summary` and `report`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import labsim
from labsim.cli import options
from labsim.cli.experiments import print_findings
from labsim.cli.output import Output, keeping_stdout_clean, print_text
from labsim.runs.plan.default_games import default_text


def _play(function: Callable[..., Any], output: Output, *arguments: Any, **keywords: Any) -> None:
    from labsim.analysis.summaries import RunSummary
    from labsim.experiments.common.contents import contents_of

    with keeping_stdout_clean():
        played = function(*arguments, **keywords)
    print_findings(contents_of(RunSummary(played), kept=keywords["out"] is not None), output)


@options.playing(
    games=options.reworded(
        options.Games, "Games for each matchup.", default_text("balance", 10_000)
    )
)
def balance(
    scenarios: options.Scenarios = None,
    skill: options.BalanceSkill = None,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Gets index.html and run/.", show_default="reports/balance"),
    ] = None,
    *,
    output: Output,
    **shared: Any,
) -> None:
    """Play every scenario at every difficulty, then write the report.

    By default that is Labyrinth's 24 matchups, with heuristic beside the main player. Name a
    game for all of its scenarios: labsim balance terror-war. Where values are assumed, the
    sensitivity cases and whole reconstructions are played too.
    """
    _play(labsim.balance, output, scenarios, skill=skill, out=out, **shared)


@options.playing()
def run(
    scenarios: options.Scenarios = None,
    skill: options.Skill = None,
    out: options.Out = None,
    *,
    output: Output,
    **shared: Any,
) -> None:
    """Play a study into a run folder.

    By default that is 1,000 games of lets-roll at basic.
    The same command resumes a run, and a larger --games extends it.
    """
    _play(labsim.simulate, output, scenarios, skill=skill, out=out, **shared)


def summary(
    run: options.RunFolder,
    by: Annotated[
        list[str] | None,
        Option(metavar="COLUMN,...", help="Pool the games by these columns of the games table."),
    ] = None,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """Print a run's win rates with 95% intervals."""
    from labsim.analysis.summaries import RunSummary
    from labsim.reporting.terminal import print_blocks
    from labsim.reporting.win_rate_table import skill_blocks, win_rate_table

    output, opened = Output(json, csv), labsim.open_run(run)
    rows, side = labsim.summary(opened, by or None).to_dicts(), opened.game.side_names[0]
    skilled = rows and "verdict" in rows[0]
    blocks = skill_blocks(RunSummary(opened)) if skilled else [win_rate_table(rows, side)]
    output.rows(rows, lambda _: print_blocks(blocks))
    uneven = by and opened.matchups["games"].n_unique() > 1
    evened = "Each matchup that has games counts equally, however many it has." if uneven else None
    output.notes(evened, opened.notice)


def report(
    run: options.RunFolder,
    out: Annotated[
        Path,
        Option(
            metavar="PATH", help="A new folder, an earlier report's, or FILE.html for one file."
        ),
    ],
    jobs: options.Jobs = None,
    quiet: options.Quiet = False,
) -> None:
    """Write a run's report: an index, and a page for each matchup.

    As FILE.html it is one file to send, which holds the charts and the scenario files.
    """
    print_text(labsim.report(run, out, jobs=jobs, progress=not quiet))
