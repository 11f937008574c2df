"""The arguments that the functions share."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from labsim.runs.inputs import as_typed, listed
from labsim.runs.inputs import changes_of as changes_of
from labsim.runs.players import PolicyLike
from labsim.runs.study import Request, ScenarioLike, flatten

PathLike: TypeAlias = str | os.PathLike[str]
Scenarios: TypeAlias = ScenarioLike | Iterable[ScenarioLike] | None
Policies: TypeAlias = PolicyLike | Iterable[PolicyLike] | Mapping[str, PolicyLike] | None
"""One policy or several; a dict gives them names of your own."""
Difficulties: TypeAlias = str | Iterable[str] | None
Decks: TypeAlias = int | Iterable[int] | None
Changes: TypeAlias = Mapping[str, Any] | str | Iterable[str] | None
"""Scenario keys, dotted or nested, or `KEY=VALUE` texts."""


def request(
    scenarios: Scenarios,
    *,
    us: Policies = None,
    jihadist: Policies = None,
    difficulty: Difficulties = None,
    decks: Decks | Iterable[str] = None,
    changes: Changes = None,
    variants: Mapping[str, Changes] | None = None,
    **others: Any,
) -> Request:
    """The shared keywords as a request. `others` are `games`, `seed` and the like."""
    policies = {"us": us, "jihadist": jihadist}
    return Request(
        scenarios=listed(scenarios),
        policies={s: p if isinstance(p, Mapping) else listed(p) for s, p in policies.items()},
        difficulty=listed(difficulty),
        decks=listed(decks),
        changes=changes_of(changes),
        variants={str(name): changes_of(keys) for name, keys in (variants or {}).items()},
        **others,
    )


def command_line(command: str, asked: Request, **own: Any) -> str | None:
    """The command that makes this request, unless it holds objects that cannot be typed."""
    options = {**own, **asked.policies, "difficulty": asked.difficulty, "decks": asked.decks}
    options |= {key: getattr(asked, key) for key in ("games", "precision", "seed", "log")}
    options["set"] = [f"{key}={as_typed(value)}" for key, value in flatten(asked.changes)]
    words = ["labsim", command, *listed(asked.scenarios)]
    for option, values in options.items():
        words += [word for value in listed(values) for word in (f"--{option}", value)]
    if asked.variants or not all(
        isinstance(word, str | int | float | os.PathLike) for word in words
    ):
        return None
    return shlex.join(map(str, words))
