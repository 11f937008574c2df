"""A game's built-in policies by name."""

from __future__ import annotations

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from labsim.core.built_in_policies import Heuristic
from labsim.core.game import Tuning
from labsim.core.networks import Design
from labsim.core.policy import BuiltIn, Policy, built_in_base
from labsim.core.weights import Features, side_of
from labsim.errors import BadInput
from labsim.input.names import Names, nearest


@dataclass(frozen=True)
class Catalogue:
    sides: Mapping[str, Sequence[type[BuiltIn]]]
    """The policies of each side."""
    features: Features
    design: Design | None = None
    """Of the networks, in a game that has a learned player."""

    def names(self, side: str) -> dict[str, str]:
        return {kind.name: (kind.__doc__ or "").partition("\n")[0] for kind in self.sides[side]}

    def policy(self, side: str, name: str, settings: Mapping[str, Any]) -> Policy:
        kind = Names(f"{side} policy", {kind.name: kind for kind in self.sides[side]}).find(name)
        policy = kind(**self._tidy(kind, [side], settings))
        self._check_networks(policy)
        return policy

    def check(self, side: str, policy: Policy) -> None:
        """Refuse a built-in policy, or a subclass of one, that is not for this game and side."""
        if not isinstance(policy, BuiltIn):
            return
        kind = built_in_base(policy)
        if kind not in self.sides[side]:
            known = any(kind in kinds for kinds in self.sides.values())
            what = f"the {side} side" if known else self.features.game
            raise BadInput(f"policy {kind.name} cannot play {what}")
        if isinstance(policy, Heuristic):
            self._tidy(kind, list(self.sides), policy.settings)
        self._check_networks(policy)

    def tuning(self, section: str, policy: Policy) -> Tuning:
        if type(policy) is not Heuristic:
            raise BadInput(
                "training starts from `heuristic` or a weights file, "
                f"so give one for {side_of(section)}"
            )
        return self.features.tuning(section, policy.settings)

    def _check_networks(self, policy: BuiltIn) -> None:
        if policy.networks and not self.design:
            raise BadInput(f"policy {policy.name} takes no networks in {self.features.game}")
        if policy.networks and self.design:
            self.design.check(policy.networks)

    def _tidy(
        self, kind: type[BuiltIn], sides: Sequence[str], settings: Mapping[str, Any]
    ) -> dict[str, Any]:
        """A policy's settings, among which may be the features of these sides."""
        parameters = inspect.signature(kind).parameters.values()
        known = [p.name for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD]
        if any(p.kind is p.VAR_KEYWORD for p in parameters):
            known += ["weights", *(key for side in sides for key in self.features.starting(side))]
        for key in settings:
            if key not in known:
                advice = nearest(key, known) if known else "it takes none"
                raise BadInput(f"policy {kind.name} has no setting {key!r}; {advice}")
        if "weights" not in settings:
            return dict(settings)
        if not isinstance(settings["weights"], Mapping):
            raise BadInput("to play a weights file, give its path as the policy: --us FILE.toml")
        return {**settings, "weights": self.features.file.read(settings["weights"])}
