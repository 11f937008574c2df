"""`advise`."""

from typing import Annotated, Any

from typer import Option

import labsim
from labsim.cli import options
from labsim.cli.output import (
    Output,
    Rows,
    keeping_stdout_clean,
    print_table,
    print_text,
)
from labsim.wording import count, lead_over


@options.playing(
    us=Annotated[
        list[str] | None,
        Option(
            metavar="POLICY",
            help="Who plays on: a built-in policy or a weights file.",
            show_default="heuristic",
        ),
    ],
    difficulty=Annotated[
        list[str] | None, Option(metavar="NAME", help="One of `labsim list difficulties`.")
    ],
    decks=Annotated[list[str] | None, Option(metavar="1|2|3", help="The game's length.")],
    games=Annotated[
        str | None, Option(metavar="N", help="Games played out for each move.", show_default="1000")
    ],
    jobs=Annotated[
        int | None, Option(metavar="J", help="Has no effect: advise plays in one process.")
    ],
    scheduler=Annotated[str | None, Option(hidden=True)],
    log=options.NoLog,
)
def advise(
    scenario: options.Scenario,
    side: Annotated[
        str | None, Option(metavar="SIDE", help="us or jihadist.", show_default="the side to move")
    ] = None,
    moves: Annotated[int, Option(metavar="N", help="How many moves to try.")] = 20,
    *,
    output: Output,
    **shared: Any,
) -> None:
    """List the best moves in a Labyrinth position, with their chances to win."""
    with keeping_stdout_clean():
        advice = labsim.advise(scenario, side=side, moves=moves, **shared)
    output.rows(advice.to_dicts(), _print_advice)


def _print_advice(rows: Rows) -> None:
    table = [
        {
            "move": row["move"],
            "card": row["card"],
            "wins": f"{row['win_rate']:.1%}",
            "95% interval": f"{row['ci_low']:.1%} to {row['ci_high']:>5.1%}",
            "against the first": lead_over(row).replace("\N{MINUS SIGN}", "-"),
            "verdict": "clearly behind" if row["clearly_behind"] else "could be best",
        }
        for row in rows
    ]
    print_table(table, right=("wins", "95% interval", "against the first"))
    print_text(
        f"\nEach move was ranked by {count(rows[0]['games'], 'game')} and measured on as many "
        "fresh ones,\nso a later move may show a higher rate than the first."
    )
