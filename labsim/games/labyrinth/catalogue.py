"""The built-in policies by name."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from typing import Any, Final

from labsim.engine.errors import BadInput
from labsim.engine.names import Names, nearest
from labsim.engine.policy import Policy
from labsim.games.labyrinth import strategies
from labsim.games.labyrinth.data import FEATURES
from labsim.games.labyrinth.policies import Flowchart, Heuristic, LabyrinthPolicy, Random, Search

POLICIES: Final[tuple[type[LabyrinthPolicy], ...]] = (
    Random,
    Flowchart,
    Heuristic,
    strategies.Invade,
    strategies.NeverInvade,
    strategies.GoSoft,
    strategies.HuntCells,
    strategies.BuildGovernance,
    strategies.PakistanFirst,
    strategies.CentralAsiaFirst,
    strategies.SeekWmd,
    strategies.DrainPrestige,
    Search,
)


def policy_names(side: str) -> dict[str, str]:
    return {p.name: (p.__doc__ or "").partition("\n")[0] for p in POLICIES if side in p.sides}


def built_in_policy(side: str, name: str, settings: Mapping[str, Any]) -> Policy:
    kind = Names(f"{side} policy", {p.name: p for p in POLICIES if side in p.sides}).find(name)
    parameters = inspect.signature(kind).parameters.values()
    known = [p.name for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD]
    if any(p.kind is p.VAR_KEYWORD for p in parameters):
        known += ["weights", *(key for key in FEATURES if side in FEATURES[key]["start"])]
    for key, value in settings.items():
        if key not in known:
            advice = nearest(key, known) if known else "it takes none"
            raise BadInput(f"policy {kind.name} has no setting {key!r}; {advice}")
        if key == "weights" and not isinstance(value, Mapping):
            raise BadInput("to play a weights file, give its path as the policy: --us FILE.toml")
    return kind(**settings)
