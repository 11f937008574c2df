"""`replay`, `show` and `resolve`."""

from json import dumps
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import labsim
from labsim.cli import options
from labsim.cli.output import Output, Rows, keeping_stdout_clean, print_table, print_text

SAMPLES = 1000
OUTCOMES_SHOWN = 12
OneDifficulty = Annotated[
    str | None, Option(metavar="NAME", help="One of `labsim list difficulties`.")
]


def replay(
    run: options.RunFolder,
    game_id: Annotated[int, Argument(metavar="GAME_ID", help="Games count from 0.")],
    matchup: Annotated[
        str | None, Option(metavar="M", help="Its id, or enough of it to tell: anaconda/potent.")
    ] = None,
    at: Annotated[
        int | None, Option(metavar="N", help="Show the position after play N; 0 is the set-up.")
    ] = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Write that position as a scenario file.")
    ] = None,
    exact: Annotated[
        bool, Option("--exact", help="Keep in that position what no player has seen.")
    ] = False,
) -> None:
    """Tell one game of a run, play by play."""
    told = labsim.replay(run, game_id, matchup, at=at, save=save, exact=exact)
    print_text(told if save is None else f"Saved {save}")


def show(
    scenario: options.Scenario,
    card: Annotated[
        str | None, Option(metavar="ID", help="Print this card, or random event, in words instead.")
    ] = None,
    difficulty: OneDifficulty = None,
    set: options.Set = None,
    toml: Annotated[bool, Option("--toml", help="Print it as a scenario file's keys.")] = False,
    json: Annotated[bool, Option("--json", help="Print it as a JSON object.")] = False,
) -> None:
    """Print a position, with everything that it extends filled in, or one of its cards."""
    if toml and json:
        raise labsim.BadInput("choose one of --toml and --json")
    if toml:
        print_text(labsim.show(scenario, card=card, difficulty=difficulty, set=set, toml=True))
        return
    shown = labsim.show(scenario, card=card, difficulty=difficulty, set=set)
    print_text(dumps(shown if isinstance(shown, dict) else vars(shown)) if json else shown)
    if json:
        Output(json, False).notes(shown.notice)


def resolve(
    scenario: options.Scenario,
    moves: Annotated[
        list[str],
        Argument(metavar="MOVE...", help='Each in quotes: "us 43 disrupt iraq" "bot 68" end-turn'),
    ],
    samples: Annotated[
        int | None, Option(metavar="N", help="Tries.", show_default="1,000; with --json, 1")
    ] = None,
    us: Annotated[
        str | None,
        Option(metavar="POLICY", help="Makes the choices left open.", show_default="random"),
    ] = None,
    jihadist: Annotated[
        str | None,
        Option(metavar="POLICY", help="Likewise.", show_default="flowchart; random if players = 2"),
    ] = None,
    difficulty: OneDifficulty = None,
    seed: options.Seed = None,
    set: options.Set = None,
    json: Annotated[bool, Option("--json", help="Print the resulting positions.")] = False,
    csv: options.Csv = False,
) -> None:
    """Show what some moves do to a Labyrinth position, and how often."""
    from labsim.analysis.move_outcomes import outcomes
    from labsim.games import GAMES

    output = Output(json, csv)

    def positions(moves: list[str]) -> list[dict[str, object]]:
        with keeping_stdout_clean():
            return labsim.resolve(
                scenario,
                moves,
                samples=samples if samples is not None else 1 if json else SAMPLES,
                seed=seed or 0,
                us=us,
                jihadist=jihadist,
                difficulty=difficulty,
                set=set,
            )

    try:
        after = positions(moves)
    except labsim.UnreadableMove as error:
        if len(moves) > 1 and not any(" " in move for move in moves):
            error.add_note(f'Put each move in quotes: "{" ".join(moves)}"')
        raise
    if json:
        output.rows(after)
    else:
        # The same samples with no moves: a random set-up is not something that the moves did.
        game = GAMES[str(after[0]["game"])]
        output.rows(outcomes(game, positions([]), after), _print_outcomes)


def _print_outcomes(rows: Rows) -> None:
    samples = sum(row["samples"] for row in rows)
    chances: dict[str, float] = {}
    for row in rows:
        for change in row["changes"]:
            chances[change] = chances.get(change, 0) + row["samples"]
    always = [change for change, seen in chances.items() if seen == samples]
    if always or len(rows) == 1:
        heading = f"In all {samples:,} samples:" if samples > 1 else "In one sample:"
        print_text("\n  ".join([heading, *(always or ["nothing changes"])]))
    if len(rows) == 1:
        return
    if len(rows) <= OUTCOMES_SHOWN:
        shown = [
            (row["samples"], "\n".join(c for c in row["changes"] if c not in always))
            for row in rows
        ]
        heading = "and then" if always else "outcome"
    else:
        ranked = sorted(chances.items(), key=lambda item: -item[1])
        shown = [(seen, change) for change, seen in ranked if change not in always]
        heading = f"change, among {len(rows):,} different outcomes (--csv lists those)"
    print()
    table = [{"chance": f"{n / samples:.1%}", heading: text or "nothing more"} for n, text in shown]
    print_table(table, right=["chance"])
