"""What the views of all games have in common."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from importlib import import_module
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import NDArray

from labsim.core.fast.journal import NO_BOOKMARK
from labsim.core.fast.random_streams import Stream
from labsim.core.fast.sheet import Sheet
from labsim.core.policy import BuiltIn, Option
from labsim.errors import BadInput
from labsim.input.names import nearest, slug

if TYPE_CHECKING:
    from labsim.api.live_game import LiveGame
    from labsim.core.stepping import SteppingSeating

T = TypeVar("T")


class BaseView:
    """One side's window on the game under way. It is live and read-only; `to_dict` takes a copy."""

    _relay: Any
    """The player that calls the policy, with `side`, `caller`, `stream`, `enlist`, `consult`."""
    _game: Any
    _scenario: dict[str, Any]
    _make_player: Callable[[BuiltIn], Any]
    _players: dict[int, tuple[BuiltIn, Any]]
    _consults: list[tuple[int, BuiltIn]] | None = None
    """In a stepped game, the built-in policies asked, each with the journal's position."""

    def __init__(
        self, scenario: dict[str, Any], make_player: Callable[[BuiltIn], Any], relay: Any, game: Any
    ) -> None:
        vars(self).update(
            _scenario=scenario, _make_player=make_player, _relay=relay, _game=game, _players={}
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"the view is read-only, so {name} cannot be set")

    def __reduce__(self) -> NoReturn:
        raise TypeError("a view is live, and cannot be copied or pickled; take view.to_dict()")

    def __getattr__(self, name: str) -> Any:
        """Any other key of a scenario file."""
        if name.startswith("_"):
            raise AttributeError(f"the view has no {name!r}")
        if name not in self._scenario:
            known = [*self._scenario, *(key for key in dir(type(self)) if key[0] != "_")]
            raise AttributeError(f"the view has no {name!r}; {nearest(name, known)}")
        return frozen(self.to_dict()[name])

    @property
    def side(self) -> str:
        """The id of the side that is looking, such as `us`."""
        return str(self._relay.caller.side)

    @cached_property
    def rng(self) -> random.Random:
        """This side's own random numbers, which depend on the seed and the game's id alone."""
        stream = self._relay.stream(self._game)
        rng: random.Random = self._relay.caller.generator()
        rng.seed(stream.word_at(1) << 32 | stream.word_at(2))
        return rng

    def note(self, text: object) -> None:
        """Add a line to this game's replay."""
        self._game.say(self._relay.caller.tape.add_note(self._relay.side, str(text)))

    def to_dict(self) -> dict[str, Any]:
        """The position as this side knows it. It loads as a scenario."""
        raise NotImplementedError

    def _player(self, policy: BuiltIn) -> Any:
        """A built-in policy's compiled player, which lasts for the game."""
        if id(policy) not in self._players:
            self._players[id(policy)] = policy, self._make_player(policy)
            self._relay.enlist(self._game, self._players[id(policy)][1])
        return self._players[id(policy)][1]

    def _consult(self, policy: BuiltIn) -> Option:
        if self._consults is not None:
            if self._relay.caller.decision is None:
                raise BadInput(f"the {self.side} side has no decision to make now")
            self._consults.append((self._game.journal.position, policy))
        option: Option = self._relay.consult(self._game, self._player(policy))
        return option


class SteppingView(BaseView):
    """The view of a game that can be played one decision at a time."""

    _seating: SteppingSeating
    _imagined: int

    def __init__(self, seating: SteppingSeating, relay: Any, game: Any) -> None:
        super().__init__(seating.scenario, partial(seating.compiled, relay.side), relay, game)
        vars(self).update(_seating=seating, _imagined=0)

    def imagine(self) -> LiveGame:
        """Return a game at this decision, with all that this side cannot see dealt afresh.

        It has dice of its own, and each call gives another. The real game is not disturbed.
        You make all its decisions but the rulebook bot's, or leave them to `finish`.

        Example:
            >>> game = labsim.start("lets-roll")
            >>> guess = game.view.imagine()
            >>> guess.view.hand == game.view.hand
            True
            >>> outcome = guess.finish(us="heuristic")
        """
        if self._relay.caller.decision is None:
            raise BadInput(f"imagine() needs a decision, and the {self.side} side has none now")
        if self._game.journal.stage == NO_BOOKMARK:
            raise BadInput("imagine() does not work in the set-up of `resolve` or `advise`")
        self._game.journal.in_use = True
        own, stream = self._relay.stream(self._game), Stream()
        stream.seed(own.word_at(3) << 31 ^ own.word_at(4), self._imagined, 0)
        vars(self)["_imagined"] += 1
        # That class loads policies by name and draws itself, so it stands far above this layer.
        live_game: type[LiveGame] = import_module("labsim.api.live_game").LiveGame
        return live_game._imagined(self, stream.key())

    def observation(self) -> NDArray[np.float32]:
        """Return what this side may know as an array, whose parts `LiveGame.layout` gives.

        Example:
            >>> labsim.start().view.observation().ndim
            1
        """
        sheet = Sheet(False)
        self._relay.observe(self._game, sheet)
        values: Any = sheet.values
        return np.frombuffer(values, np.int16, sheet.end).astype(np.float32)

    def action_mask(self) -> NDArray[np.int8]:
        """Return 1 for each of `LiveGame.actions` that this side may take now, and else 0.

        Example:
            >>> game = labsim.start()
            >>> game.view.action_mask().nonzero()[0].tolist() == sorted(game.view.hand)
            True
        """
        mask = bytearray(len(self._seating.actions))
        if self._relay.caller.decision is not None:
            for action in self._relay.actions():
                mask[action] = 1
        return np.frombuffer(mask, np.int8)


class Frozen(Mapping[str, T]):
    """Like a `MappingProxyType`, but it can be copied and pickled with a policy that keeps it."""

    def __init__(self, items: dict[str, T]) -> None:
        self._items = items

    def __getitem__(self, key: str) -> T:
        return self._items[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __or__(self, other: Mapping[str, T]) -> dict[str, T]:
        return {**self._items, **other}

    def __repr__(self) -> str:
        return repr(self._items)

    def copy(self) -> dict[str, T]:
        return self._items.copy()


def frozen(value: Any) -> Any:
    """Plain data that cannot be changed."""
    if isinstance(value, dict):
        return Frozen({key: frozen(item) for key, item in value.items()})
    return tuple(map(frozen, value)) if isinstance(value, list) else value


class Lookup(Mapping[str, T]):
    """Makes a thing's view only when it is asked for. `aliases` are keyed by their slugs.

    `source` is the view and the property that give it, so that a copy follows the view's copy.
    """

    def __init__(
        self,
        what: str,
        numbers: Mapping[str, int],
        make: Callable[[int], T],
        aliases: Mapping[str, int] = MappingProxyType({}),
        source: tuple[BaseView, str] | None = None,
    ) -> None:
        self._what, self._numbers, self._make, self._aliases = what, numbers, make, aliases
        self._source = source

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, self._source

    def __getitem__(self, name: str) -> T:
        key = name if name in self._numbers else slug(name)
        number = self._numbers.get(key, self._aliases.get(key))
        if number is None:
            raise KeyError(f"unknown {self._what} {name!r}; {nearest(name, self._numbers)}")
        return self._make(number)

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)
