"""`play`."""

import io
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import labsim
from labsim.cli import options
from labsim.cli.output import print_text
from labsim.cli.positions import OneDifficulty


def play(
    scenario: Annotated[
        str | None,
        Argument(
            metavar="SCENARIO | FILE",
            help="A scenario's name or file, or a saved game to go on with.",
            show_default="lets-roll",
        ),
    ] = None,
    us: Annotated[
        str | None,
        Option(
            metavar="POLICY",
            help=f"`human`, or {options.POLICY}",
            show_default="human, unless the Jihadist is",
        ),
    ] = None,
    jihadist: Annotated[
        str | None,
        Option(
            metavar="POLICY",
            help="Likewise. Any but the flowchart selects the two-player rules.",
            show_default="flowchart; with two players, expert",
        ),
    ] = None,
    save: Annotated[
        Path | None,
        Option(metavar="FILE", help="A new file to keep it in.", show_default="SCENARIO-1.json"),
    ] = None,
    table: Annotated[
        bool, Option("--table", help="Play beside the printed Labyrinth, and type its cards.")
    ] = False,
    dice: Annotated[bool, Option("--dice", help="With --table, type your own dice too.")] = False,
    difficulty: OneDifficulty = None,
    decks: Annotated[
        int | None, Option(metavar="1|2|3", help="The length of a game with cards.")
    ] = None,
    seed: options.Seed = None,
    game_id: Annotated[
        int, Option(metavar="N", help="Take the cards and dice of this game of a run.")
    ] = 0,
    set: options.Set = None,
) -> None:
    """Play one game yourself, or go on with a saved one."""
    from labsim.input.names import slug
    from labsim.runs.saved_game import is_saved_game, read_game

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    people = "human" in (slug(us), slug(jihadist))
    if scenario and is_saved_game(scenario):
        saved = read_game(scenario)
        people, table = bool(saved.people), table or saved.table
    elif us is None and not people:
        us, people = "human", True
    account = labsim.play(
        scenario,
        us=us,
        jihadist=jihadist,
        difficulty=difficulty,
        decks=decks,
        set=set,
        seed=seed or 0,
        game_id=game_id,
        save=save,
        table=table,
        dice=dice,
    )
    if not (people or table):
        print_text(account)
