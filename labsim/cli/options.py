"""The arguments and options that commands share."""

import functools
import inspect
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any, TypeAlias, get_args

from typer import Argument, Context, Option
from typer.core import TyperCommand

from labsim.cli.output import Output
from labsim.input.field_types import Integer, attempt
from labsim.runs.limits import MAX_GAMES

Command: TypeAlias = Callable[..., None]

POLICY = "NAME, NAME:param=value, WEIGHTS.toml, NETWORKS.npz, file.py:Class or module:Class."
OTHER_SIDES = "In an added game, each side's id is such an option."


def _option(name: str, metavar: str, help: str, default: str | bool = False) -> Any:
    return Option(name, metavar=metavar, help=help, show_default=default)


def reworded(shared: Any, help: str, default: str | bool = False) -> Any:
    """One of the shared options, with another help text."""
    kind, option = get_args(shared)
    return Annotated[kind, _option(option.default, option.metavar, help, default)]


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
Out = Annotated[
    Path | None, Option(metavar="RUN", help="The run folder. Without it no games are kept.")
]

Us = Annotated[
    list[str] | None,
    _option(
        "--us",
        "POLICY",
        f"{POLICY} May be repeated. {OTHER_SIDES}",
        "expert; in Terror War, heuristic",
    ),
]
Jihadist = Annotated[
    list[str] | None,
    _option(
        "--jihadist",
        "POLICY",
        "In Labyrinth, as --us. Any but the flowchart selects the two-player rules.",
        "flowchart; with two players, expert",
    ),
]
SKILL = (
    "Another US player to show beside the main one, or `none`. May be repeated. A verdict is "
    "given only if it holds for each."
)
Skill = Annotated[list[str] | None, _option("--skill", "POLICY", SKILL)]
BalanceSkill = Annotated[
    list[str] | None, _option("--skill", "POLICY", SKILL, "in Labyrinth, heuristic")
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
NoLog = Annotated[str | None, Option(metavar="games", help="No games are kept, so only `games`.")]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Show no progress.")]
Json = Annotated[bool, Option("--json", help="Print a JSON array of rows.")]
Csv = Annotated[bool, Option("--csv", help="Print CSV.")]

PLAYING = {
    "us": Us,
    "jihadist": Jihadist,
    "difficulty": Difficulty,
    "decks": Decks,
    "games": Games,
    "precision": Precision,
    "seed": Seed,
    "jobs": Jobs,
    "scheduler": Scheduler,
    "set": Set,
    "log": Log,
}
FLAGS = {"quiet": Quiet, "json": Json, "csv": Csv}


class WithSides(TyperCommand):
    """Takes `--SIDE POLICY` for any game's side. Only an unknown option makes it load the games."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        known = {name for param in self.get_params(ctx) for name in param.opts}
        others, rest = [], iter(args)
        for arg in rest:
            option, equals, policy = arg.partition("=")
            if "--games" in known and option.startswith("--") and option not in known:
                from labsim.runs.optional_parts import all_sides

                if option[2:] in all_sides():
                    given = ctx.meta.setdefault("sides", {}).setdefault(option[2:], [])
                    given.append(policy if equals else next(rest, ""))
                    continue
            others.append(arg)
        return super().parse_args(ctx, others)


def playing(**reworded: Any) -> Callable[[Command], Command]:
    """Give a command the options of `PLAYING`, some perhaps `reworded`, and `FLAGS`.

    The command ends in `*, output: Output, **shared: Any`, and `shared` is ready for the library.
    """
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
        for kinds, default in ((PLAYING | reworded, None), (FLAGS, False))
        for name, kind in kinds.items()
    ]
    added.append(inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=Context))

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_options(
            *, context: Context, quiet: bool, json: bool, csv: bool, **others: Any
        ) -> None:
            from labsim.runs.execute.process_pool import starting_early

            others |= context.meta.get("sides", {})
            early = _needs_workers(command.__name__, others)
            with starting_early(others["jobs"]) if early else nullcontext():
                command(output=Output(json, csv), progress=not quiet, **others)

        *own, _output, _shared = inspect.signature(command).parameters.values()
        vars(with_options)["__signature__"] = inspect.Signature([*own, *added])
        return with_options

    return decorate


def _needs_workers(command: str, given: dict[str, Any]) -> bool:
    """A guess from the options alone, so that workers can import the library while we do."""
    if given["scheduler"] is not None:
        return False
    if given["jobs"] is not None:
        return True
    if command == "advise":
        return False
    scenarios = given.get("scenarios") or []
    one_quick_matchup = command == "run" and not (
        any(given[name] for name in ("us", "jihadist", "skill", "difficulty", "precision"))
        or len(scenarios) > 1
        or any("." in name for name in scenarios)  # perhaps a study file
    )
    games = attempt(Integer(1, MAX_GAMES), given["games"] or 1000, "games", []) or 0
    return games > (2000 if one_quick_matchup else 100)
