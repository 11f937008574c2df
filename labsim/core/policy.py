"""The base classes of policies in any game, and the options and outcomes that they see."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from labsim.core.fast.decision import Decision
    from labsim.core.networks import Networks


@dataclass(frozen=True, slots=True, repr=False)
class Option:
    """One possible answer to a decision. Its `id` is stable, and its `label` is for people.

    Example:
        >>> print(labsim.Option("iraq", "Iraq", country="iraq"))
        Iraq
    """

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
    """How a game ended: the `winner`, a side's id or `draw`, and the `reason`.

    Example:
        >>> run.replay(17).outcome.reason in [ending.reason for ending in run.endings]
        True
    """

    winner: str
    reason: str


class Policy:
    """The base class of a player of one side. Subclass it and write `choose`.

    Each game gets a fresh copy, so nothing that a policy remembers crosses from game to game.

    Example:
        >>> class Dice(labsim.Policy):
        ...     def choose(self, view, decision):
        ...         return view.rng.choice(decision.options)
        >>> labsim.simulate(us=Dice, games=2).matchups["us"].item()
        'Dice'
    """

    def start(self, view: Any) -> None:
        """Prepare for a game. It is called once, before the first decision.

        Args:
            view: What this side may know of the position.

        Example:
            >>> class Curious(labsim.Heuristic):
            ...     def start(self, view):
            ...         print(view.prestige)
            >>> account = labsim.play("lets-roll", us=Curious)
            7
        """

    def choose(self, view: Any, decision: Decision) -> Option:
        """Return one of `decision.options`.

        Args:
            view: What this side may know of the position.
            decision: What is asked, and the legal answers.

        Example:
            >>> class First(labsim.Policy):
            ...     def choose(self, view, decision):
            ...         return decision.options[0]
            >>> account = labsim.play(us=First)
        """
        raise NotImplementedError(f"{type(self).__name__} needs a choose(view, decision) method")

    def finish(self, view: Any, outcome: Outcome) -> None:
        """Learn the result. It is called once, when the game is over.

        Args:
            view: What this side may know of the final position.
            outcome: Who won, and why.

        Example:
            >>> class Reporter(labsim.Random):
            ...     def finish(self, view, outcome):
            ...         print(outcome.winner)
            >>> account = labsim.play(us=Reporter)
            jihadist
        """


class BuiltIn(Policy):
    """A policy that a game supplies. Left unchanged it runs compiled, with no Python calls."""

    name: ClassVar[str]
    """Its name on the command line."""

    imagines_cards: ClassVar[bool] = False
    """Whether cards that nobody has drawn can affect its choices, as they do in rollouts."""

    settings: Mapping[str, Any] = {}
    """Plain data that, with `name`, gives this policy again through `Game.policy`."""

    networks: Networks | None = None
    """Any that it plays by in place of the shipped ones. `settings` has only their digest."""

    def _play_by(self, networks: Networks) -> None:
        self.networks = networks
        self.settings = {**self.settings, "networks": networks.digest}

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
