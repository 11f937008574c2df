"""The command line: parse, call the library, print. Commands import what they use."""

from typing import Annotated

import typer

from labsim import _loader
from labsim._version import VERSION
from labsim.cli import advice, experiments, play, positions, reference, review, studies, training
from labsim.cli.failures import reporting_failures
from labsim.cli.options import Command, WithSides
from labsim.experiments.common.definition import definitions
from labsim.runs.stdout_guard import reserving_stdout

GROUPS: dict[str, list[Command]] = {
    "Studies": [studies.balance, studies.run, studies.summary, studies.report],
    "Experiments": [experiments.command_of(each) for each in definitions().values()],
    "Policies": [training.train, advice.advise],
    "Games and positions": [
        play.play,
        review.review,
        positions.replay,
        positions.show,
        positions.resolve,
    ],
    "Reference": [reference.list_, reference.check, reference.bench],
}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for panel, commands in GROUPS.items():
    for command in commands:
        name = command.__name__.removesuffix("_")
        app.command(name, cls=WithSides, rich_help_panel=panel)(reporting_failures(command))


def _print_version(asked: bool) -> None:
    if asked:
        print(f"labsim {VERSION} ({'compiled' if _loader.COMPILED else 'interpreted'})")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["--help", "-h"]})
def _labsim(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            help="Show the version, and which engine is in use.",
        ),
    ] = False,
) -> None:
    """Monte Carlo strategy analysis for Labyrinth and Terror War. Start with `labsim balance`."""


def main() -> None:
    with reserving_stdout():
        app(prog_name="labsim")
