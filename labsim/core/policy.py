"""What a policy is, what it is asked and what it answers, in any game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from labsim.core.fast.decision import Decision


@dataclass(frozen=True, slots=True, repr=False)
class Option:
    """One answer to a decision. `id` is stable, and is how a move's `with` names it."""

    id: str
    label: str
    card: Any = None
    """The card that this option picks, if it picks one."""
    use: str | None = None
    """The operation, purchase or use of a card that this option picks: `recruit`, `bribe`, ..."""
    country: str | None = None
    """The id of the country that this option picks, if it picks one."""
    number: int | None = None
    """The number that this option picks: of troops, on a plot marker, or of a strategy."""
    unit: str | None = None
    """The id of the unit that this option picks, if it picks one."""

    def __str__(self) -> str:
        return self.label

    def __repr__(self) -> str:
        return f"<Option {self.id}>" if self.card is None else f"<Option {self.id} {self.label}>"


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended: the winning side's id, and one of the game's documented reasons."""

    winner: str
    reason: str


class Policy:
    """Makes one side's decisions. Subclass it and write `choose`.

    Each game gets a fresh copy, so nothing that a policy remembers crosses from game to game.
    """

    def start(self, view: Any) -> None:
        """Called once, before the game's first decision."""

    def choose(self, view: Any, decision: Decision) -> Option:
        """Return one of `decision.options`. `view` holds only what this side may know."""
        raise NotImplementedError(f"{type(self).__name__} needs a choose(view, decision) method")

    def finish(self, view: Any, outcome: Outcome) -> None:
        """Called once, when the game is over."""


class BuiltIn(Policy):
    """A policy that a game supplies. Left unchanged it runs compiled, with no Python calls."""

    name: ClassVar[str]
    """Its name on the command line."""

    imagines_cards: ClassVar[bool] = False
    """Whether cards that nobody has drawn can affect its choices, as they do in rollouts."""

    settings: Mapping[str, Any] = {}
    """Plain data that, with `name`, gives this policy again through `Game.policy`."""

    def choose(self, view: Any, decision: Decision) -> Option:
        option: Option = view._consult(self)
        return option


def built_in_base(policy: BuiltIn) -> type[BuiltIn]:
    """The class of labsim's own that this policy is, or that its class extends."""
    kinds = (kind for kind in type(policy).__mro__ if issubclass(kind, BuiltIn))
    return next(kind for kind in kinds if kind.__module__.startswith("labsim."))


def is_built_in(policy: Policy) -> bool:
    """Whether this is one of labsim's own policies, rather than a user's class or subclass."""
    return (
        isinstance(policy, BuiltIn)
        and type(policy) is built_in_base(policy)
        and not {"start", "choose", "finish"} & vars(policy).keys()
    )
