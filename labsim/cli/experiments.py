"""A command for each experiment, made from its definition, and the printing of its result."""

from __future__ import annotations

import inspect
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from labsim.cli import options
from labsim.cli.output import Output, keeping_stdout_clean
from labsim.experiments.common.definition import Definition, Option
from labsim.input.field_types import Flag
from labsim.runs.plan.default_games import default_text

if TYPE_CHECKING:
    from labsim.reporting.result import Contents

Out = Annotated[
    Path | None,
    typer.Option(metavar="RUN", help="Keep the games and the result in this run folder."),
]

OutWithPage = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Write index.html into this folder, and the games into run/."),
]


def command_of(definition: Definition) -> options.Command:
    def command(scenario: Any, out: Path | None, *, output: Output, **shared: Any) -> None:
        from labsim.api.studies import run_with_page
        from labsim.experiments.common.contents import contents_of
        from labsim.experiments.common.play import run_experiment

        own = {name: shared.pop(name) for name in definition.options}
        play = run_with_page if definition.writes_page else run_experiment
        with keeping_stdout_clean():
            result = play(
                definition.name, scenario, out, cast(Any, shared), own, beside=output.for_people
            )
        print_findings(contents_of(result.summary, result.kept, result), output, own.get("table"))

    kinds: dict[str, Any] = {"scenario": options.Scenarios}
    kinds |= {
        name: _flag(name, option) if isinstance(option.type, Flag) else _annotation(option)
        for name, option in definition.options.items()
    }
    kinds |= {
        "out": OutWithPage if definition.writes_page else Out,
        "output": Output,
        "shared": Any,
    }
    vars(command)["__signature__"] = inspect.Signature(
        [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            for name, kind in kinds.items()
        ]
    )
    command.__name__, command.__doc__, command.__annotations__ = (
        definition.name,
        definition.help,
        {},
    )
    usual = "Games for each matchup.", default_text(definition.name, definition.default_games)
    meaning, number = definition.games_help or usual
    reworded = {"games": _annotation(Option("N", meaning, default=number))}
    if default := definition.default_policies:
        policies = _annotation(Option("POLICY", options.POLICY, default=default, repeats=True))
        reworded |= {"us": policies, "jihadist": policies}
    return options.playing(**reworded)(command)


def _flag(name: str, option: Option) -> Any:
    return Annotated[bool | None, typer.Option(f"--{name}", help=option.help, show_default=False)]


def _annotation(option: Option) -> Any:
    shown = typer.Option(
        metavar=option.metavar,
        help=option.help + " May be repeated." * option.repeats,
        show_default=option.default is not None and str(option.default),
    )
    return Annotated[list[str] | None if option.repeats else str | None, shown]


def print_findings(contents: Contents, output: Output, table: str | None = None) -> None:
    """Print a run's experiment, or else its win rates, with whatever was played beside it."""
    from labsim.reporting.assumptions import assumed_skill
    from labsim.reporting.terminal import print_blocks
    from labsim.reporting.win_rate_table import skill_blocks, win_rate_table

    run = contents.summary.run
    if result := contents.result:
        rows = result.table(table or result.default_table)
        own = [
            result.headline(),
            *result.blocks(),
            assumed_skill(contents.summary, contents.seated),
        ]
    elif contents.summary.others:
        rows, own = contents.summary.win_rates_by_skill.to_dicts(), skill_blocks(contents.summary)
    else:
        rows = run.win_rates().to_dicts()
        own = [win_rate_table(rows, contents.summary.first)]
    output.rows(rows, lambda _: print_blocks(contents.around(own)))
    if not output.for_people:
        output.notes(*(note for each in contents.results for note in each.notes()))
    output.notes(run.notice)
