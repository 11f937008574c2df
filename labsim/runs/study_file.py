"""Study files: the options of `labsim run`, and variants, written down."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from labsim.engine.errors import BadInput
from labsim.engine.files import read_toml
from labsim.engine.names import Names, nearest, slug
from labsim.games import GAMES
from labsim.runs.inputs import Problems, listed
from labsim.runs.study import Request, Study, merged, plan

SIDES = tuple(dict.fromkeys(side for game in GAMES.values() for side in game.sides))
LISTS = ("scenarios", *SIDES, "difficulty", "decks")
TABLES = ("set", "variants")
KEYS = Names(
    "key",
    {key: key for key in (*LISTS, "games", "seed", "log", *TABLES, "name", "description")},
    aliases={"scenario": "scenarios", "difficulties": "difficulty", "variant": "variants"},
)
SHARED_WITH_SCENARIOS = {None, "difficulty", "decks", "name", "description"}


def is_study_file(source: object) -> bool:
    """Whether this is the path of a study, rather than a scenario or its name."""
    if not isinstance(source, str | os.PathLike) or not os.path.isfile(source):
        return False
    keys = {slug(key) for key in read_toml(Path(source))}
    if keys & {"game", "extends"} and "scenarios" not in keys:
        return False
    return any(KEYS.get(key) not in SHARED_WITH_SCENARIOS for key in keys)


def load_study(request: Request, defaults: Request | None = None) -> Study:
    """Plan a request whose scenario may be a study file.

    What the request gives comes first, then the file, then `defaults`.
    """
    sources = listed(request.scenarios)
    files = [source for source in sources if is_study_file(source)]
    if not files:
        return plan(_over(dataclasses.replace(request, scenarios=sources), defaults))
    if len(sources) > 1:
        raise BadInput(f"{files[0]} is a study: give it alone, or list the scenarios in it")
    problems = Problems(os.fspath(files[0]))
    written = _read(Path(files[0]), problems)
    # Paths on the command line start from the working folder, not from the study's.
    policies = {side: _anchored(asked) for side, asked in request.policies.items()}
    request = dataclasses.replace(request, scenarios=None, policies=policies)
    return plan(_over(_over(request, written), defaults), problems)


def _anchored(asked: Any) -> Any:
    def anchor(policy: Any) -> Any:
        if not isinstance(policy, str | os.PathLike):
            return policy
        text = os.fspath(policy)
        is_file = ".py:" in text.lower() or text.lower().endswith((".py", ".toml"))
        return str(Path.cwd() / os.path.expanduser(text)) if is_file else policy

    if isinstance(asked, Mapping):
        return {name: anchor(policy) for name, policy in asked.items()}
    return [anchor(policy) for policy in listed(asked)]


def _over(top: Request, bottom: Request | None) -> Request:
    if bottom is None:
        return top
    given = {key: value for key, value in vars(top).items() if _given(value)}
    given["policies"] = {
        **bottom.policies,
        **{side: asked for side, asked in top.policies.items() if _given(asked)},
    }
    given["changes"] = merged(bottom.changes, top.changes)
    for key in {"difficulty", "decks"} & {slug(key) for key in top.changes}:
        given.setdefault(key, None)
    return dataclasses.replace(bottom, **given)


def _given(value: object) -> bool:
    return bool(value) if isinstance(value, list | tuple | Mapping) else value is not None


def _read(path: Path, problems: Problems) -> Request:
    keys: dict[str, Any] = {}
    for typed, value in read_toml(path).items():
        key = KEYS.get(typed)
        if key is None:
            problems.add(f"{typed}: unknown key; {nearest(typed, KEYS.ids)}")
        elif key in keys:
            problems.add(f"{typed}: {key} is given twice")
        elif key in TABLES and not isinstance(value, dict):
            problems.add(f"{typed}: expected a table, such as [{key}], not {value!r}")
        elif key in LISTS and value == []:
            problems.add(f"{typed}: the list is empty; name at least one, or leave the key out")
        else:
            keys[key] = value
    if "scenarios" not in keys and not problems.found:
        problems.add('scenarios: missing; write for example scenarios = ["lets-roll"]')
    return Request(
        scenarios=keys.get("scenarios"),
        policies={side: keys[side] for side in SIDES if side in keys},
        changes=keys.get("set", {}),
        variants=_variants(keys.get("variants", {}), problems),
        base=path.parent,
        **{key: keys.get(key) for key in ("difficulty", "decks", "games", "seed", "log")},
    )


def _variants(table: dict[str, Any], problems: Problems) -> dict[str, Any]:
    variants = {}
    for typed, changes in table.items():
        name = typed.strip()
        if not isinstance(changes, dict):
            problems.add(f"variants.{typed}: put scenario keys under a heading, [variants.NAME]")
        elif not name or name in variants:
            problems.add(f"variants.{typed}: each variant needs a name of its own")
        else:
            variants[name] = changes
    return variants
