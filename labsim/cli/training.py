"""`train`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import labsim
from labsim.cli import options
from labsim.cli.output import Output, Rows, keeping_stdout_clean, print_table, print_text


@options.playing(
    us=Annotated[
        list[str] | None,
        Option(
            metavar="POLICY",
            help="Where to start: heuristic or WEIGHTS.toml. For another --side, its opponent.",
            show_default="heuristic",
        ),
    ],
    games=Annotated[
        str | None, Option(metavar="N", help="Games for each candidate.", show_default="400")
    ],
    precision=Annotated[
        str | None,
        Option(
            metavar="X", help="Instead of --test-games: the half-width of the gain's 95% interval."
        ),
    ],
    log=options.NoLog,
)
def train(
    out: Annotated[Path, Option(metavar="POLICY.toml", help="Where to write the weights.")],
    scenarios: Annotated[
        list[str] | None,
        Argument(
            metavar="SCENARIO", help="Scenarios' names or files, or a game.", show_default=False
        ),
    ] = None,
    side: Annotated[
        str | None,
        Option(
            metavar="SIDE", help="Whose weights: us, or in Labyrinth jihadist.", show_default="us"
        ),
    ] = None,
    generations: Annotated[int, Option(metavar="N", help="Rounds of the optimiser.")] = 30,
    population: Annotated[int, Option(metavar="N", help="Candidates in each round.")] = 24,
    test_games: Annotated[
        str | None,
        Option(
            metavar="N",
            help="Unseen games of each matchup, to measure the gain.",
            show_default="5000",
        ),
    ] = None,
    step: Annotated[float, Option(metavar="X", help="How boldly to vary the weights.")] = 0.7,
    from_scratch: Annotated[
        bool, Option("--from-scratch", help="Start from the untrained weights.")
    ] = False,
    *,
    output: Output,
    **shared: Any,
) -> None:
    """Fit the heuristic's weights to some scenarios and difficulties of either game.

    For example: labsim train tw-historical --difficulty rung-6 --out mine.toml

    In Labyrinth they are fitted to the opponent too.
    """
    with keeping_stdout_clean():
        training = labsim.train(
            scenarios,
            out=out,
            side=side,
            generations=generations,
            population=population,
            test_games=test_games,
            step=step,
            from_scratch=from_scratch,
            **shared,
        )

    def for_people(rows: Rows) -> None:
        side = rows[0]["side"]
        print_text(f"Win rates of {side}, on games that training never saw:\n")
        table = [
            {
                "matchup": row["matchup"],
                "games": f"{row['games']:,}",
                "before": f"{row['before']:.1%}",
                "after": f"{row['after']:.1%}",
                "gain": f"{100 * row['gain']:+.1f}",
                "95% interval": f"{100 * row['ci_low']:+.1f} to {100 * row['ci_high']:+.1f}",
                **{key.replace("_", " "): f"{row[key]:.1%}" for key in row if "draws" in key},
            }
            for row in rows
        ]
        print_table(table, right=list(table[0])[1:])
        print_text(f"\nPlay it with --{side} {out}")

    output.rows(training.gains.to_dicts(), for_people)
    output.notes(training.notice)
