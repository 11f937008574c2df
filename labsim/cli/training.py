"""The command `labsim train`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import labsim
from labsim.cli import options
from labsim.cli.options import reworded
from labsim.cli.output import Output, Rows, keeping_stdout_clean, print_text
from labsim.wording import points, span


@options.playing(
    us=reworded(options.Us, "Where to start, or the opponent of another --side.", "heuristic"),
    games=reworded(options.Games, "Games for each candidate.", "400"),
    precision=reworded(options.Precision, "Instead of --test-games: the gain's 95% half-width."),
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
        from labsim.reporting.blocks import Table
        from labsim.reporting.terminal import print_blocks

        side = rows[0]["side"]
        table = [
            {
                "matchup": row["matchup"],
                "games": f"{row['games']:,}",
                "before": f"{row['before']:.1%}",
                "after": f"{row['after']:.1%}",
                "gain": points(row["gain"]),
                "95% interval": span(row),
                **{key.replace("_", " "): f"{row[key]:.1%}" for key in row if "draws" in key},
            }
            for row in rows
        ]
        print_blocks([Table.of(f"Win rates of {side}, on games that training never saw:", table)])
        print_text(f"\nPlay it with --{side} {out}")

    output.rows(training.gains.to_dicts(), for_people)
    output.notes(training.notice)
