"""The command `labsim advise`."""

from typing import Annotated, Any

from typer import Option

import labsim
from labsim.cli import options
from labsim.cli.options import reworded
from labsim.cli.output import Output, Rows, keeping_stdout_clean
from labsim.runs.plan.default_games import default_text
from labsim.wording import count, lead_over


@options.playing(
    us=reworded(options.Us, "Who plays on: any policy, even your own.", "expert"),
    difficulty=reworded(options.Difficulty, "One of `labsim list difficulties`."),
    decks=reworded(options.Decks, "The game's length."),
    games=reworded(options.Games, "Games played out for each move.", default_text("advise", 1000)),
    scheduler=Annotated[str | None, Option(hidden=True)],
    log=options.NoLog,
)
def advise(
    scenario: options.Scenario,
    side: Annotated[
        str | None, Option(metavar="SIDE", help="us or jihadist.", show_default="the side to move")
    ] = None,
    moves: Annotated[int, Option(metavar="N", help="How many of the best moves to try.")] = 20,
    move: Annotated[
        list[str] | None,
        Option("--move", metavar="MOVE", help="Rate this move of yours too. May be repeated."),
    ] = None,
    *,
    output: Output,
    **shared: Any,
) -> None:
    """List the best moves in a Labyrinth position, with their chances to win."""
    with keeping_stdout_clean():
        advice = labsim.advise(scenario, side=side, moves=moves, move=move, **shared)
    output.rows(advice.to_dicts(), _print_advice)


def _print_advice(rows: Rows) -> None:
    from labsim.reporting.blocks import Table
    from labsim.reporting.terminal import print_blocks

    table = [
        {
            "move": row["move"] + (" (yours)" if row["named"] else ""),
            "card": row["card"],
            "wins": f"{row['win_rate']:.1%}",
            "95% interval": f"{row['ci_low']:.1%} to {row['ci_high']:>5.1%}",
            "against the first": lead_over(row),
            "verdict": "clearly behind" if row["clearly_behind"] else "could be best",
        }
        for row in rows
    ]
    games = count(rows[0]["games"], "game")
    method = f"Each move was ranked by {games} and measured on as many fresh ones"
    note = f"{method}, so a later move may show a higher rate than the first."
    print_blocks([Table.of("", table, names=2), note])
