"""Study files: the options of `labsim run`, variants and an experiment, written down."""

from __future__ import annotations

import dataclasses
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from labsim.errors import BadInput
from labsim.games import GAMES
from labsim.games.scenarios import shipped_folder
from labsim.input.names import Names, nearest, slug
from labsim.input.problems import Problem, quoted
from labsim.input.spelling import key_name
from labsim.input.toml_reading import read_toml
from labsim.runs.limits import list_fault, listed
from labsim.runs.optional_parts import all_sides
from labsim.runs.plan.changes import combined
from labsim.runs.plan.planner import default_scenario
from labsim.runs.plan.request import Question, Request

LISTS = ("scenarios", "difficulty", "decks")
VALUES = ("games", "precision", "seed", "log")
TABLES = ("set", "variants")
ALIASES = {
    "scenario": "scenarios",
    "difficulties": "difficulty",
    "variant": "variants",
    "skills": "skill",
}
NETWORKS_SETTING = re.compile(r"(\s*\w+:(?:.*,)?\s*networks\s*=\s*)([^,]*)(.*)", re.IGNORECASE)
SHARED_WITH_SCENARIOS = {None, "difficulty", "decks", "cards", "sensitivity", "name", "description"}


def study_keys(experiments: Sequence[str]) -> Names[str]:
    keys = (*LISTS, *all_sides(), "skill", *VALUES, *TABLES, *experiments, "name", "description")
    return Names("key", {key: key for key in keys}, aliases=ALIASES)


def shipped_studies() -> dict[str, Path]:
    """The studies that come with labsim, by the names that stand for their files."""
    scenarios = {name for game in GAMES.values() for name in game.scenarios()}
    files = (path for path in sorted(shipped_folder().glob("*.toml")) if path.stem not in scenarios)
    return {path.stem: path for path in files if _is_study(path, ())}


def study_path(source: object, experiments: Sequence[str]) -> Path | None:
    """The file of the study that this names, or None if it names a scenario."""
    if not isinstance(source, str | os.PathLike):
        return None
    if os.path.isfile(source):
        return Path(source) if _is_study(Path(source), experiments) else None
    named = isinstance(source, str) and not {"/", "\\"} & set(source)
    return shipped_studies().get(slug(source)) if named else None


def _is_study(path: Path, experiments: Sequence[str]) -> bool:
    keys = {slug(key) for key in read_toml(path)}
    if keys & {"game", "extends"} and "scenarios" not in keys:
        return False
    return any(study_keys(experiments).get(key) not in SHARED_WITH_SCENARIOS for key in keys)


def with_file(request: Request, experiments: Sequence[str]) -> Request:
    """A request over any study file that it names, which may hold one of these `experiments`."""
    sources = listed(request.scenarios)
    files = [path for source in sources if (path := study_path(source, experiments))]
    if not files:
        return dataclasses.replace(request, scenarios=sources)
    if len(sources) > 1:
        raise BadInput(f"{files[0]} is a study: give it alone, or list the scenarios in it")
    # Paths on the command line start from the working folder, not from the study's.
    policies = {side: _anchored(asked) for side, asked in request.policies.items()}
    skill = _anchored(request.skill)
    request = dataclasses.replace(request, scenarios=None, policies=policies, skill=skill)
    return with_defaults(request, _read(files[0], experiments))


def _anchored(asked: Any) -> Any:
    def anchor(policy: Any) -> Any:
        if not isinstance(policy, str | os.PathLike):
            return policy
        text = os.fspath(policy)
        if ".py:" not in text.lower() and (found := NETWORKS_SETTING.fullmatch(text)):
            return f"{found[1]}{Path.cwd() / os.path.expanduser(found[2])}{found[3]}"
        is_file = ".py:" in text.lower() or text.lower().endswith((".py", ".toml", ".npz"))
        return str(Path.cwd() / os.path.expanduser(text)) if is_file else policy

    if isinstance(asked, Mapping):
        return {name: anchor(policy) for name, policy in asked.items()}
    return [anchor(policy) for policy in listed(asked)]


def with_defaults(top: Request, bottom: Request | None) -> Request:
    if bottom is None:
        return top
    given = {key: value for key, value in vars(top).items() if _given(value)}
    given["policies"] = {
        **bottom.policies,
        **{side: asked for side, asked in top.policies.items() if _given(asked)},
    }
    given["changes"] = combined(bottom.changes, top.changes)
    given["file"] = top.file or bottom.file
    for key in {"difficulty", "decks"} & {slug(key) for key in top.changes}:
        given.setdefault(key, None)
    if given.keys() & {"games", "precision"}:
        given = {"games": None, "precision": None, **given}
    if top.question and bottom.question:
        given["question"] = _question_over(top.question, bottom.question, bottom.file)
    return dataclasses.replace(bottom, **given)


def _question_over(top: Question, bottom: Question, file: str) -> Question:
    if top.kind != bottom.kind:
        raise BadInput(
            f"{file} holds a [{bottom.kind}] experiment; give it to `labsim {bottom.kind}` "
            "or `labsim run`"
        )
    settings = {**bottom.settings, **top.settings}
    return dataclasses.replace(top, settings=settings, written=bottom.written - top.settings.keys())


def _given(value: object) -> bool:
    return bool(value) if isinstance(value, list | tuple | Mapping) else value is not None


def _read(path: Path, experiments: Sequence[str]) -> Request:
    known = study_keys(experiments)
    keys: dict[str, Any] = {}
    problems: list[Problem] = []
    for typed, value in read_toml(path).items():
        key, fault = known.get(typed), ""
        if key is None:
            fault = f"unknown key; {nearest(typed, known.ids)}"
        elif key in keys:
            fault = f"{key} is given twice"
        elif key in (*TABLES, *experiments) and not isinstance(value, dict):
            fault = f"expected a table, such as [{key}], not {quoted(value)}"
        elif not (fault := list_fault(value) if key in (*LISTS, *all_sides(), "skill") else ""):
            keys[key] = value
        problems += [Problem(typed, fault)] if fault else []
    if "scenarios" not in keys and not problems:
        example = default_scenario(next(iter(GAMES.values())))
        problems.append(Problem("scenarios", f'missing; for example, scenarios = ["{example}"]'))
    variants = _variants(keys.get("variants", {}), problems)
    question = _question({key: keys[key] for key in keys if key in experiments}, problems)
    return Request(
        scenarios=keys.get("scenarios"),
        policies={side: keys[side] for side in all_sides() if side in keys},
        changes=keys.get("set", {}),
        variants=variants,
        base=path.parent,
        question=question,
        file=str(path),
        problems=tuple(problems),
        **{key: keys.get(key) for key in ("difficulty", "decks", "skill", *VALUES)},
    )


def _variants(table: dict[str, Any], problems: list[Problem]) -> dict[str, Any]:
    variants = {}
    for typed, changes in table.items():
        name, key = typed.strip(), f"variants.{typed}"
        if not isinstance(changes, dict):
            problems.append(Problem(key, "put scenario keys under a heading, [variants.NAME]"))
        elif not name or name in variants:
            problems.append(Problem(key, "each variant needs a name of its own"))
        else:
            variants[name] = changes
    return variants


def _question(keys: Mapping[str, Any], problems: list[Problem]) -> Question | None:
    kinds = list(keys)
    if not kinds:
        return None
    for kind in kinds[1:]:
        problems.append(Problem(kind, f"a study holds one experiment, and this has [{kinds[0]}]"))
    settings = {key_name(key): value for key, value in keys[kinds[0]].items()}
    return Question(kinds[0], settings, frozenset(settings))
