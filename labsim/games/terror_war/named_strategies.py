"""A policy for each grand strategy (5.3): `heuristic`, bound to that strategy.

The scenario sets the first strategy. A policy adopts its own as soon as the rules allow, and goes
back to it if forced away. Where the rules never allow it, it keeps to the scenario's.
"""

from __future__ import annotations

from typing import ClassVar, Final

from labsim.core.built_in_policies import Heuristic
from labsim.games.terror_war.rules import questions as q

WILLING: Final = 1.0


class GrandStrategy(Heuristic):
    number: ClassVar[int]
    conquers: ClassVar[tuple[str, ...]] = ()
    """Countries that it declares Hostile and invades when it may, whatever the weights say."""

    def lean(self, weights: dict[str, float]) -> dict[str, float]:
        wars = [f"conquer_{country}" for country in self.conquers]
        keen = {war: max(weights[war], WILLING) for war in wars}
        return {**weights, **keen, "later_war": 0.0} if keen else weights


class AxisOfEvil(GrandStrategy):
    """Keeps its first strategy, and conquers Afghanistan and Iraq when it may."""

    name = "axis-of-evil"
    number = q.AXIS_OF_EVIL
    conquers = ("afghanistan", "iraq")


class TotalWar(GrandStrategy):
    """Keeps its first strategy, and conquers every Hostile country that it may."""

    name = "total-war"
    number = q.TOTAL_WAR
    conquers = ("afghanistan", "iraq", "pakistan", "iran", "syria")


class SmallAxis(GrandStrategy):
    """Adopts Small Axis of Evil: one more war at most, and energy independence."""

    name = "small-axis"
    number = q.SMALL_AXIS


class Withdrawal(GrandStrategy):
    """Adopts Withdrawal once it has a Pacified conquest to leave."""

    name = "withdrawal"
    number = q.WITHDRAWAL


class FreedomFighters(GrandStrategy):
    """Keeps one Hostile country uninvaded, and backs an insurgency there to win on time."""

    name = "freedom-fighters"
    number = q.FREEDOM_FIGHTERS


class GlobalPosture(GrandStrategy):
    """Adopts Adjust Global Posture where the rules allow: one war at most, and more diplomacy."""

    name = "global-posture"
    number = q.GLOBAL_POSTURE


GRAND_STRATEGIES: Final = (
    AxisOfEvil,
    TotalWar,
    SmallAxis,
    Withdrawal,
    FreedomFighters,
    GlobalPosture,
)
