"""What the views of all games have in common."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, TypeVar

from labsim.core.policy import BuiltIn, Option
from labsim.input.names import nearest, slug

T = TypeVar("T")


class BaseView:
    """One side's window on the game under way. It is live and read-only; `to_dict` takes a copy."""

    _relay: Any
    """The player that calls the policy, with `side`, `caller`, `stream`, `enlist`, `consult`."""
    _game: Any
    _scenario: dict[str, Any]
    _make_player: Callable[[BuiltIn], Any]
    _players: dict[int, tuple[BuiltIn, Any]]

    def __init__(
        self, scenario: dict[str, Any], make_player: Callable[[BuiltIn], Any], relay: Any, game: Any
    ) -> None:
        vars(self).update(
            _scenario=scenario, _make_player=make_player, _relay=relay, _game=game, _players={}
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"the view is read-only, so {name} cannot be set")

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
        rng: random.Random = self._relay.caller.rng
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
        option: Option = self._relay.consult(self._game, self._player(policy))
        return option


def frozen(value: Any) -> Any:
    """Plain data that cannot be changed."""
    if isinstance(value, dict):
        return MappingProxyType({key: frozen(item) for key, item in value.items()})
    return tuple(map(frozen, value)) if isinstance(value, list) else value


class Lookup(Mapping[str, T]):
    """Makes a thing's view only when it is asked for. `aliases` are keyed by their slugs."""

    def __init__(
        self,
        what: str,
        numbers: Mapping[str, int],
        make: Callable[[int], T],
        aliases: Mapping[str, int] = MappingProxyType({}),
    ) -> None:
        self._what, self._numbers, self._make, self._aliases = what, numbers, make, aliases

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
