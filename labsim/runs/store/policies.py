"""A run's built-in policies. Its manifest has their settings, and `networks/` their networks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from labsim.core.game import Game
from labsim.core.networks import SUFFIX, read_networks, write_networks
from labsim.core.policy import BuiltIn, Policy
from labsim.errors import BadInput
from labsim.input.problems import quoted
from labsim.runs.plan.study import Matchup


def networks_path(run: Path, digest: object) -> Path:
    if not (isinstance(digest, str) and re.fullmatch("[0-9a-f]{16}", digest)):
        raise BadInput(f"the run's manifest is damaged: {quoted(digest)} is no networks' digest")
    return run / "networks" / f"{digest}{SUFFIX}"


def keep_networks(run: Path, matchups: Iterable[Matchup]) -> None:
    """Keep one copy of each, so that games replay whatever becomes of the user's file."""
    policies = (player.policy for each in matchups for player in each.players if player.built_in)
    used = {
        p.networks.digest: p.networks for p in policies if isinstance(p, BuiltIn) and p.networks
    }
    for digest, networks in used.items():
        write_networks(networks_path(run, digest), networks)


def stored_policy(run: Path, game: Game, side: str, record: Mapping[str, Any]) -> Policy | None:
    """The built-in policy of a manifest's record. A user's policy is None: it is never run."""
    if "built_in" not in record:
        return None
    settings = dict(record["settings"])
    if "networks" in settings:
        path = networks_path(run, settings["networks"])
        settings["networks"] = read_networks(path)
        if settings["networks"].digest != path.stem:
            raise BadInput(f"{path} has changed since the run was played")
    return game.policy(side, record["built_in"], settings)
