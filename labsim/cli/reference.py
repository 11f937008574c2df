"""`list`, `check` and `bench`."""

import sys
from typing import Annotated

from typer import Argument, Option

import labsim
from labsim.cli import options
from labsim.cli.output import Output, Rows, facts_of, keeping_stdout_clean, print_table, print_text


def list_(
    topic: Annotated[
        str,
        Argument(
            metavar="TOPIC",
            help="scenarios, studies, policies, difficulties, countries or rules. In Labyrinth "
            "also cards; in Terror War units, events or sensitivity.",
        ),
    ],
    scenario: Annotated[
        str | None, Option(metavar="NAME", help="As this scenario, or file, has them.")
    ] = None,
    game: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="labyrinth or terror-war.",
            show_default="both where the topic allows, else labyrinth",
        ),
    ] = None,
    set: options.Set = None,
    assumed: Annotated[
        bool, Option("--assumed", help="Only the values that are a reconstruction's.")
    ] = False,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """List the scenarios, policies, rules and more."""
    from labsim.api.reference import listing_rows

    output = Output(json, csv)
    rows, notice = listing_rows(topic, scenario, game, set, assumed)
    output.rows(rows, _print_listing)
    output.notes(notice)


def _print_listing(rows: Rows) -> None:
    """In a terminal, a card's text has no room in a column."""
    if not rows:
        print("There are none.")
    elif "text" in rows[0] and sys.stdout.isatty():
        from labsim.reporting.terminal import print_paragraphs

        print_paragraphs((facts_of(row, but="text"), row["text"] or "") for row in rows)
    else:
        print_table(rows)


def check(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Scenario, study, weights or networks files.")
    ],
) -> None:
    """Validate a scenario, study, weights or networks file, reporting all of its problems.

    Checking a study runs any Python files that it names.
    """
    problems = []
    for file in files:
        try:
            with keeping_stdout_clean():
                verdict = labsim.check(file)
            print_text(f"{file} is {verdict}")
        except labsim.BadInput as error:
            problems.append(str(error))
    if problems:
        raise labsim.BadInput("\n".join(problems))


def bench(
    seconds: Annotated[float, Option(metavar="S", help="CPU time for each row.")] = 3.0,
    full: Annotated[
        bool, Option("--full", help="Add start-up, two jobs, and memory at scale: many minutes.")
    ] = False,
    quiet: options.Quiet = False,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """Measure speed, beside OpenSpiel's hearts where that is installed."""
    output = Output(json, csv)
    measured = labsim.bench(seconds=seconds, full=full, progress=not quiet)
    output.rows(measured.to_dicts(), _print_speeds)


def _print_speeds(rows: Rows) -> None:
    table = [
        {
            **row,
            "value": f"{row['value']:,.0f}" if row["value"] >= 100 else f"{row['value']:.3g}",
            "ratio": row["ratio"] and f"{row['ratio']:.3g}x",
        }
        for row in rows
    ]
    print_table(table, right=("value", "ratio"))
