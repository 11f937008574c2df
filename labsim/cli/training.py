"""The command `labsim train`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import labsim
from labsim.cli import options
from labsim.cli.options import reworded
from labsim.cli.output import Output, Rows, keeping_stdout_clean, print_text
from labsim.wording import points, series, span

WEIGHTS, NETWORKS = "Only with --out NAME.toml", "Only with --out NAME.npz"


def _own(panel: str, metavar: str, help: str, default: str | bool = False) -> Any:
    return Option(metavar=metavar, help=help, show_default=default, rich_help_panel=panel)


@options.playing(
    us=reworded(
        options.Us, "Where to start, or the opponent of another --side.", "expert, or heuristic"
    ),
    games=reworded(options.Games, "Games in each round's test, or for each candidate (400)."),
    precision=reworded(options.Precision, "Instead of --test-games: the gain's 95% half-width."),
    log=options.NoLog,
)
def train(
    out: Annotated[
        Path,
        Option(
            metavar="FILE",
            help="NAME.npz for expert's networks, NAME.toml for heuristic's weights.",
        ),
    ],
    scenarios: Annotated[
        list[str] | None,
        Argument(
            metavar="SCENARIO", help="Scenarios' names or files, or a game.", show_default=False
        ),
    ] = None,
    side: Annotated[
        str | None,
        Option(
            metavar="SIDE",
            help="Who learns: us, or in Labyrinth jihadist; for networks also both.",
            show_default="us",
        ),
    ] = None,
    test_games: Annotated[
        str | None,
        Option(
            metavar="N",
            help="Unseen games of each matchup, to measure the gain.",
            show_default="up to 5000",
        ),
    ] = None,
    from_scratch: Annotated[bool, Option("--from-scratch", help="Start untrained.")] = False,
    minutes: Annotated[
        float | None, _own(NETWORKS, "M", "The time allowed.", "3, unless --rounds is given")
    ] = None,
    rounds: Annotated[int | None, _own(NETWORKS, "N", "The most rounds.")] = None,
    positions: Annotated[str | None, _own(NETWORKS, "N", "Positions in each round.")] = None,
    patience: Annotated[
        int | None, _own(NETWORKS, "N", "Rounds without a point's gain that cut the rate.", "1")
    ] = None,
    rate: Annotated[float | None, _own(NETWORKS, "X", "The first learning rate.")] = None,
    final_rate: Annotated[float | None, _own(NETWORKS, "X", "The last learning rate.")] = None,
    trace: Annotated[float | None, _own(NETWORKS, "X", "The lambda of TD(lambda).")] = None,
    variations: Annotated[
        bool,
        Option(
            "--variations",
            help="Learn from randomly changed games. The scenarios only test.",
            rich_help_panel=NETWORKS,
        ),
    ] = False,
    generations: Annotated[int | None, _own(WEIGHTS, "N", "Rounds of the optimiser.", "30")] = None,
    population: Annotated[int | None, _own(WEIGHTS, "N", "Candidates in each round.", "24")] = None,
    step: Annotated[
        float | None, _own(WEIGHTS, "X", "How boldly to vary the weights.", "0.7")
    ] = None,
    *,
    output: Output,
    **shared: Any,
) -> None:
    """Fit Labyrinth's expert, or either game's heuristic, to some scenarios and opponents.

    For example: labsim train variant.toml --out mine.npz

    Or: labsim train tw-historical --difficulty rung-6 --out mine.toml
    """
    with keeping_stdout_clean():
        training = labsim.train(
            scenarios,
            out=out,
            side=side,
            test_games=test_games,
            from_scratch=from_scratch,
            minutes=minutes,
            rounds=rounds,
            positions=positions,
            patience=patience,
            rate=rate,
            final_rate=final_rate,
            trace=trace,
            variations=variations,
            generations=generations,
            population=population,
            step=step,
            **shared,
        )

    def for_people(rows: Rows) -> None:
        from labsim.reporting.blocks import Table
        from labsim.reporting.terminal import print_blocks

        sides = list(dict.fromkeys(row["side"] for row in rows))
        table = [
            {
                "matchup": row["matchup"],
                **({"side": row["side"]} if len(sides) > 1 else {}),
                "games": f"{row['games']:,}",
                "before": f"{row['before']:.1%}",
                "after": f"{row['after']:.1%}",
                "gain": points(row["gain"]),
                "95% interval": span(row),
                **{key.replace("_", " "): f"{row[key]:.1%}" for key in row if "draws" in key},
            }
            for row in rows
        ]
        title = f"Win rates of {series(sides)}, on games that training never saw:"
        print_blocks([Table.of(title, table)])
        print_text(f"\n{training.verdict}")
        print_text(f"Play it with {' '.join(f'--{side} {out}' for side in sides)}")

    output.rows(training.gains.to_dicts(), for_people)
    output.notes(training.notice)
