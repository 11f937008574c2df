"""The arguments that the functions share."""

from __future__ import annotations

import functools
import inspect
import os
import shlex
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypedDict, TypeVar, Unpack, cast

from labsim.core.tables import Log
from labsim.errors import BadInput
from labsim.input.names import nearest
from labsim.runs.cleanup import temporary_folder
from labsim.runs.execute.workers import Scheduler, Workers
from labsim.runs.fork_guard import refuse_if_forked
from labsim.runs.limits import listed, some
from labsim.runs.optional_parts import all_sides
from labsim.runs.plan.changes import changes_of, setting_words
from labsim.runs.plan.planner import NUMBERS, plan
from labsim.runs.plan.request import Question, Request
from labsim.runs.plan.study import ScenarioLike, Study
from labsim.runs.policies.loading import PolicyLike

PathLike: TypeAlias = str | os.PathLike[str]
Scenarios: TypeAlias = ScenarioLike | Iterable[ScenarioLike] | None
Policies: TypeAlias = PolicyLike | Iterable[PolicyLike] | Mapping[str, PolicyLike] | None
"""One policy or several; a dict gives them names of your own."""
Difficulties: TypeAlias = str | Iterable[str] | None
Decks: TypeAlias = int | Iterable[int] | None
Changes: TypeAlias = Mapping[str, Any] | str | Iterable[str] | None
"""Scenario keys, dotted or nested, or `KEY=VALUE` texts."""


_Function = TypeVar("_Function", bound=Callable[..., Any])


class Options(TypedDict, total=False):
    """The keywords that all functions which play games share. `None` stands for the default.

    Policies, difficulties and lengths take one value or a list, and every combination is played.

    Attributes:
        us: The US policy: a built-in name, a trained file, `file.py:Class`, or a `Policy` class or
            instance. A dict gives several policies names of your own. The default is `expert` in
            Labyrinth, and `heuristic` in Terror War.
        jihadist: Likewise in Labyrinth; by default `flowchart`, or with two players `expert`.
        difficulty: A difficulty, or `all`. The default is the scenario's, or else the game's.
        decks: The length of a game of Labyrinth: 1, 2 or 3. The default is the scenario's.
        games: The games for each matchup, up to 2,000,000,000.
        precision: Instead of `games`, play until each 95% interval's half-width is at most this:
            from 0.0001 to 0.25.
        seed: From 0, the default, to 2**63 - 1. The same seed gives the same games.
        jobs: The processes that play, up to 1,024; 1 is the calling process alone. The default is
            all cores, or what `joblib.parallel_config` sets.
        scheduler: The address or client of a Dask cluster on which to play instead.
        set: Scenario keys to change: a dict with dotted or nested keys, or `KEY=VALUE` texts.
        log: The most detailed table to keep: `games`, `turns` (a study's default) or `plays`.
        progress: `False` hides the progress bar.

    Example:
        >>> len(labsim.simulate(us=["heuristic", "random"], decks=[1, 2], games=2).matchups)
        4
    """

    us: Policies
    jihadist: Policies
    difficulty: Difficulties
    decks: Decks
    games: int | None
    precision: float | None
    seed: int | None
    jobs: int | None
    scheduler: Scheduler
    set: Changes
    log: Log | None
    progress: bool


def takes_options(function: _Function) -> _Function:
    """Do at run time what `**options: Unpack[Options]` does for a type checker.

    `help` and notebooks list the keywords one by one, and an unknown one is refused.
    """
    signature = inspect.signature(function)
    *own, _ = signature.parameters.values()
    shared = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=True if name == "progress" else None,
            annotation=kind.__forward_arg__,
        )
        for name, kind in Options.__annotations__.items()
    ]
    signature = signature.replace(parameters=[*own, *shared])

    @functools.wraps(function)
    def checked(*arguments: Any, **keywords: Any) -> Any:
        refuse_if_forked()
        check_keywords(checked, keywords)
        return function(*arguments, **keywords)

    vars(checked)["__signature__"] = signature
    return cast(_Function, checked)


def check_keywords(function: Callable[..., Any], keywords: Iterable[str]) -> None:
    """Refuse any that is neither in the function's signature nor the id of some game's side."""
    named = inspect.signature(function).parameters.values()
    known = [*(each.name for each in named if each.kind is not each.VAR_KEYWORD), *all_sides()]
    for name in keywords:
        if name not in known:
            raise TypeError(
                f"{function.__name__}() got an unexpected keyword argument {name!r}; "
                f"{nearest(name, known)}"
            )


def request(
    scenarios: Scenarios,
    *,
    variants: Mapping[str, Changes] | None = None,
    question: Question | None = None,
    skill: Policies = None,
    **options: Unpack[Options],
) -> Request:
    """What to play. The other options say how."""
    policies: dict[str, Any] = {side: options.get(side) for side in all_sides()}
    named = {side: some(side, asked) for side, asked in policies.items()}
    some("variants", variants)
    levels = some("skill", skill)
    return Request(
        scenarios=[scenarios] if isinstance(scenarios, Mapping) else some("scenarios", scenarios),
        policies={s: p if isinstance(p, Mapping) else named[s] for s, p in policies.items()},
        difficulty=some("difficulty", options.get("difficulty")),
        decks=some("decks", options.get("decks")),
        changes=changes_of(options.get("set")),
        variants={str(name): changes_of(keys) for name, keys in (variants or {}).items()},
        games=options.get("games"),
        precision=options.get("precision"),
        seed=options.get("seed"),
        log=options.get("log"),
        skill=skill if isinstance(skill, Mapping) else levels,
        question=question,
    )


def workers_for(options: Options) -> Workers:
    return Workers(options.get("jobs"), options.get("scheduler"))


def shows_progress(options: Options) -> bool:
    return options.get("progress", True)


def run_folder(out: PathLike | None) -> Path:
    return temporary_folder() if out is None else Path(os.path.expanduser(out))


def plan_unlogged(command: str, asked: Request) -> Study:
    """The study of a command that keeps no games."""
    study = plan(asked)
    if asked.log is not None and study.log != "games":
        raise BadInput(f"log: {command} keeps no {study.log}; leave it out, or use `labsim run`")
    return study


def command_line(command: str, asked: Request, **own: Any) -> str | None:
    """The command that makes this request, unless it holds objects that cannot be typed."""
    options = {**own, **asked.policies, "skill": asked.skill}
    options |= {"difficulty": asked.difficulty, "decks": asked.decks}
    for key, kind in NUMBERS.items():
        options[key] = None if (given := getattr(asked, key)) is None else kind.read(given)
    options["log"] = asked.log
    words = ["labsim", command, *map(_not_an_option, listed(asked.scenarios))]
    for option, values in options.items():
        if isinstance(values, bool):
            words += [f"--{option}"] * values
        else:
            words += [word for value in listed(values) for word in (f"--{option}", value)]
    try:
        words += (settings := setting_words(asked.changes))
        changes_of(settings[1::2])  # refuses a key that is given twice
        texts = [str(word) if isinstance(word, int | float) else os.fspath(word) for word in words]
    except (TypeError, BadInput):
        return None
    return shlex.join(texts) if not asked.variants and all(map(str.isprintable, texts)) else None


def _not_an_option(scenario: Any) -> Any:
    named = isinstance(scenario, str | os.PathLike) and os.fspath(scenario).startswith("-")
    return f"./{os.fspath(scenario)}" if named else scenario
