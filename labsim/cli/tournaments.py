"""`tournament`."""

from typing import Annotated, Any

from typer import Option

import labsim
from labsim.cli import options
from labsim.cli.output import Output, keeping_stdout_clean
from labsim.cli.standings import print_rankings, print_standings
from labsim.engine.names import Names

TABLES = Names("table", {name: name for name in ("matrix", "ratings", "equilibrium")})

Entrants = Annotated[
    list[str] | None,
    Option(
        metavar="POLICY",
        help=f"{options.POLICY} May be repeated. `all` is every built-in one but search.",
        show_default="all",
    ),
]


@options.playing(us=Entrants, jihadist=Entrants)
def tournament(
    scenario: options.Scenarios = None,
    out: options.Out = None,
    table: Annotated[
        str, Option(metavar="matrix|ratings|equilibrium", help="What --json and --csv print.")
    ] = "matrix",
    *,
    output: Output,
    **shared: Any,
) -> None:
    """Play every policy of one side against every one of the other, and rate them.

    Prints the matrix of win rates, ratings, and each side's best mix of policies.
    Where the other side makes no decisions, it ranks the US policies.
    """
    from labsim.runs.features import check_deciding, is_solo
    from labsim.runs.request import Request
    from labsim.runs.study_file import load_study

    table = TABLES.find(table)
    if table != "matrix":
        game = load_study(Request(scenario)).game
        check_deciding(game, game.sides[1], f"--table {table}")
    with keeping_stdout_clean():
        result = labsim.tournament(scenario, out=out, **shared)
    show = print_rankings if is_solo(result.run.game) else print_standings
    output.rows(getattr(result, table).to_dicts(), lambda rows: show(result))
    output.notes(*_scoring(result), result.run.notice)


def _scoring(result: "labsim.Tournament") -> list[str]:
    from labsim.analysis.scores import SCORING

    return [SCORING] if result.run.has_draws else []
