"""`train` and `advise`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import labsim
from labsim.cli import options
from labsim.cli.output import Output, Rows, keeping_stdout_clean, print_table, print_text

Log = Annotated[str | None, Option(metavar="games", help="No games are kept, so only `games`.")]


def train(
    out: Annotated[Path, Option(metavar="POLICY.toml", help="Where to write the weights.")],
    scenarios: Annotated[
        list[str] | None,
        Argument(
            metavar="SCENARIO", help="Scenarios' names or files, or a game.", show_default=False
        ),
    ] = None,
    side: Annotated[
        str | None, Option(metavar="SIDE", help="Whose weights.", show_default="us")
    ] = None,
    us: options.Us = None,
    jihadist: options.Jihadist = None,
    difficulty: options.Difficulty = None,
    decks: options.Decks = None,
    set: options.Set = None,
    generations: Annotated[int, Option(metavar="N", help="Rounds of the optimiser.")] = 30,
    population: Annotated[int, Option(metavar="N", help="Candidates in each round.")] = 24,
    games: Annotated[str, Option(metavar="N", help="Games for each candidate.")] = "400",
    test_games: Annotated[
        str | None,
        Option(
            metavar="N",
            help="Unseen games of each matchup, to measure the gain.",
            show_default="5000",
        ),
    ] = None,
    precision: Annotated[
        str | None,
        Option(
            metavar="X", help="Instead of --test-games: the half-width of the gain's 95% interval."
        ),
    ] = None,
    step: Annotated[float, Option(metavar="X", help="How boldly to vary the weights.")] = 0.7,
    from_scratch: Annotated[
        bool, Option("--from-scratch", help="Start from the untrained weights.")
    ] = False,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    log: Log = None,
    scheduler: options.Scheduler = None,
    quiet: options.Quiet = False,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """Fit the heuristic's weights to a scenario, difficulty and opponent."""
    output = Output(json, csv)
    with keeping_stdout_clean():
        training = labsim.train(
            scenarios,
            out=out,
            side=side,
            us=us,
            jihadist=jihadist,
            difficulty=difficulty,
            decks=decks,
            set=set,
            generations=generations,
            population=population,
            games=games,
            test_games=test_games,
            precision=precision,
            step=step,
            from_scratch=from_scratch,
            seed=seed or 0,
            jobs=jobs,
            log=log,
            scheduler=scheduler,
            progress=not quiet,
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


def advise(
    scenario: options.Scenario,
    side: Annotated[str | None, Option(metavar="SIDE", show_default="the side to move")] = None,
    moves: Annotated[int, Option(metavar="N", help="How many moves to try.")] = 20,
    us: Annotated[
        list[str] | None,
        Option(
            metavar="POLICY",
            help="Who plays on: a built-in policy or a weights file.",
            show_default="heuristic",
        ),
    ] = None,
    jihadist: options.Jihadist = None,
    difficulty: Annotated[
        list[str] | None, Option(metavar="NAME", help="One of `labsim list difficulties`.")
    ] = None,
    decks: Annotated[list[str] | None, Option(metavar="1|2|3", help="The game's length.")] = None,
    set: options.Set = None,
    games: Annotated[
        str | None, Option(metavar="N", help="Games played out for each move.", show_default="1000")
    ] = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    jobs: Annotated[
        int | None, Option(metavar="J", help="Has no effect: advise plays in one process.")
    ] = None,
    log: Log = None,
    scheduler: Annotated[str | None, Option(hidden=True)] = None,
    quiet: options.Quiet = False,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """List the best moves in a position, with their chances to win."""
    output = Output(json, csv)
    with keeping_stdout_clean():
        advice = labsim.advise(
            scenario,
            side=side,
            moves=moves,
            us=us,
            jihadist=jihadist,
            difficulty=difficulty,
            decks=decks,
            set=set,
            games=games,
            precision=precision,
            seed=seed or 0,
            jobs=jobs,
            log=log,
            scheduler=scheduler,
            progress=not quiet,
        )
    output.rows(advice.to_dicts(), _print_advice)


def _print_advice(rows: Rows) -> None:
    table = [
        {
            "move": row["move"],
            "card": row["card"],
            "wins": f"{row['win_rate']:.1%}",
            "95% interval": f"{row['ci_low']:.1%} to {row['ci_high']:>5.1%}",
        }
        for row in rows
    ]
    print_table(table, right=("wins", "95% interval"))
    print_text(
        f"\nEach move was played out {rows[0]['games']:,} times. The best of many "
        "is a little flattered,\nand moves whose intervals overlap may be equally good."
    )


COMMANDS: dict[str, Callable[..., None]] = {"train": train, "advise": advise}
