"""The arguments and options that commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

POLICY = "NAME, NAME:param=value, WEIGHTS.toml, file.py:Class or module:Class."


def _option(name: str, metavar: str, help: str, default: str | bool = False) -> Any:
    return Option(name, metavar=metavar, help=help, show_default=default)


Scenario = Annotated[str, Argument(metavar="SCENARIO", help="A scenario's name or file.")]
Scenarios = Annotated[
    list[str] | None,
    Argument(
        metavar="SCENARIO | STUDY.toml",
        help="Scenarios' names or files, a game for all of its own, or one study file.",
        show_default=False,
    ),
]
RunFolder = Annotated[Path, Argument(metavar="RUN", help="A run folder.")]

Us = Annotated[
    list[str] | None, _option("--us", "POLICY", f"{POLICY} May be repeated.", "heuristic")
]
Jihadist = Annotated[
    list[str] | None,
    _option(
        "--jihadist",
        "POLICY",
        "In Labyrinth, as --us. Any but the flowchart selects the two-player rules.",
        "flowchart",
    ),
]
Difficulty = Annotated[
    list[str] | None,
    _option(
        "--difficulty", "NAME", "One of `labsim list difficulties`, or `all`. May be repeated."
    ),
]
Decks = Annotated[
    list[str] | None,
    _option("--decks", "1|2|3", "The length of a game with cards. May be repeated."),
]
Games = Annotated[str | None, _option("--games", "N", "Games for each matchup.")]
Precision = Annotated[
    str | None,
    _option(
        "--precision",
        "X",
        "Instead of --games: play until the 95% interval's half-width is at most X, such as 0.01.",
    ),
]
Seed = Annotated[int | None, _option("--seed", "S", "The same seed gives the same games.", "0")]
Jobs = Annotated[int | None, _option("--jobs", "J", "Worker processes.", "all cores")]
Scheduler = Annotated[
    str | None, _option("--scheduler", "ADDRESS", "Play on a Dask cluster, as tcp://host:8786.")
]
Set = Annotated[
    list[str] | None,
    _option("--set", "KEY=VALUE", "Change any scenario key, dotted. May be repeated."),
]
Log = Annotated[str | None, _option("--log", "games|turns|plays", "How much to keep.", "turns")]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Show no progress.")]
Json = Annotated[bool, Option("--json", help="Print a JSON array of rows.")]
Csv = Annotated[bool, Option("--csv", help="Print CSV.")]
