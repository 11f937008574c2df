"""One game that stops at each of the caller's decisions, and can be copied there.

The engine makes the play under way again from the journal at each step. Players that have a side
take no part in that, so each hears a question once, as in a batch.
"""

from __future__ import annotations

import copy
import copyreg
import io
import pickle
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from typing import Any, Final, NamedTuple, cast

import cloudpickle

from labsim.core.fast.answer_tape import Tape
from labsim.core.fast.decision import Decision
from labsim.core.fast.journal import AT_SET_UP
from labsim.core.fast.policy_caller import PolicyCaller
from labsim.core.game import Scenario
from labsim.core.policy import BuiltIn, Option, Outcome, Policy
from labsim.core.stepping import SteppingSeating
from labsim.errors import BadInput, ReplayError
from labsim.games import GAMES
from labsim.runs.optional_parts import needed
from labsim.runs.policies.loading import Player
from labsim.runs.policies.own_modules import PROGRAM

Players = Sequence[Player | None]
"""One for each deciding side, with None for the caller."""

NOBODY: Final = Policy()
NO_MODULES: Final = nullcontext()


class Memory(NamedTuple):
    """What a side that Python plays has gathered so far."""

    serial: int
    so_far: list[Option]
    imagined: int = 0
    rng: Any = None
    """The state of `view.rng`, once that has been used."""
    mind: Any = (None, ())
    """The policy, and the built-in ones that were consulted in this play, each with a position."""


Thaw = Callable[[Any, int, Any], Any]
"""Given a `Memory.mind`, its side and that side's new view, gives the mind to go on with."""


def seating_of(scenario: Scenario) -> SteppingSeating:
    return _seating(pickle.dumps(scenario))


@lru_cache(maxsize=8)
def _seating(pickled: bytes) -> SteppingSeating:
    scenario = pickle.loads(pickled)
    game = GAMES[scenario["game"]]
    return needed(game.stepping, game, "labsim.start")(scenario, 0)


class Playthrough:
    def __init__(self, seating: SteppingSeating, seed: int, players: Players) -> None:
        self.seating, self.seed, self.players = seating, seed, list(players)
        self.game = GAMES[seating.scenario["game"]]
        self.stepper = seating.stepper(self._provide)
        self.match = self.stepper.game
        self.journal = self.match.journal
        self.relays: list[Any] = [None] * len(players)
        self.outcome: Outcome | None = None
        self.untouched = True
        """Whether the caller has yet to answer."""

    @classmethod
    def begin(
        cls, seating: SteppingSeating, seed: int, game_id: int, players: Players
    ) -> Playthrough:
        game = cls(seating, seed, players)
        game.journal.open(seating.key_of(seed), game_id)
        game.play_on()
        return game

    @property
    def decision(self) -> Decision | None:
        return None if self.outcome else self.relays[self.journal.asked].caller.decision

    def relay(self, side: int) -> Any:
        """The side's link to Python. One that a built-in policy plays gets an onlooker's."""
        return self.relays[side] or self._new_relay(side, None)

    # Playing

    def step(self, index: int) -> None:
        """Answer the decision with one of its options."""
        relay = self.relays[self.journal.asked]
        self.stepper.give(relay.caller.accept(relay.choices, index))
        self.untouched = False
        self.play_on()

    def finish(self, newcomers: dict[int, Player]) -> None:
        """Give sides to policies, which must leave none to the caller."""
        journal, before = self.journal, list(self.players)
        afresh = self.untouched and not journal.guesses
        for relay in filter(None, self.relays):
            relay.caller.decision = None
        try:
            for side, player in newcomers.items():
                self.players[side] = player
                self.stepper.seats[side].player = None
                self.stepper.seats[side].unheard = self._first_to_hear(side)
                if not (afresh or player.built_in):
                    with _modules_of([player]):
                        self.stepper.seats[side].occupant()
            if afresh:  # The policies see the set-up, as in a batch.
                journal.rewind()
            self._run()
        except BaseException:
            for side in newcomers:
                if before[side] is None:
                    self.players[side] = self.stepper.seats[side].player = None
            self._halt()
            raise

    def play_on(self) -> None:
        """Play from the bookmark to the caller's next decision."""
        try:
            self._run()
        except BaseException:
            self._halt()
            raise

    def _run(self) -> None:
        with _modules_of(self.players):
            self.outcome = self.stepper.run()
            if self.outcome is None:
                return
            for side, (seat, player) in enumerate(
                zip(self.stepper.seats, self.players, strict=True)
            ):
                if player and seat.player:
                    seat.player.finish(self.match)
                    if player.built_in:
                        policy = cast(BuiltIn, player.policy)
                        self.seating.idle_players(side, policy).append(seat.player)
                        seat.player = None

    def _halt(self) -> None:
        """After a policy's error or Ctrl-C, stop at the question that it did not answer."""
        if self.outcome:
            return
        seats = self.stepper.seats
        for side, seat in enumerate(seats):
            seat.player, seat.unheard = self.relay(side), len(self.journal.entries)
            seat.player.caller.waits = True
        self.outcome = self.stepper.run()
        for seat, player in zip(seats, self.players, strict=True):
            if player and player.built_in:  # It may have been stopped in the midst of a thought.
                seat.player = None
            elif player:
                seat.player.caller.waits = False

    def _provide(self, side: int) -> Any:
        player = self.players[side]
        if player is None:
            return self.relay(side)
        if player.built_in:
            policy = cast(BuiltIn, player.policy)
            idle = self.seating.idle_players(side, policy)
            compiled = idle.pop() if idle else self.seating.compiled(side, policy)
            compiled.start(self.match)
            return compiled
        before, relay = self.relays[side], self._new_relay(side, player)
        relay.start(self.match)
        vars(relay.caller.view)["_consults"] = []
        if before and self.journal.position:
            relay.caller.serial = before.caller.serial
            relay.caller.answers = list(before.caller.answers)
            # The side's own luck goes on where it was, or its numbers and guesses would repeat.
            old, view = before.caller.view, relay.caller.view
            vars(view)["_imagined"] = old._imagined
            if "rng" in vars(old):
                view.rng.setstate(old.rng.getstate())
        return relay

    def _new_relay(self, side: int, player: Player | None) -> Any:
        policy, name = (player.policy, player.name) if player else (NOBODY, "")
        tape = Tape(self.game.side_names)
        caller = PolicyCaller(policy, name, self.game.sides[side], tape, self.seed, False)
        relay = self.relays[side] = self.seating.relay(side, caller)
        caller.waits, caller.game_id = player is None, self.match.game_id
        caller.view = relay.make_view(relay, self.match)
        vars(caller.view)["_consults"] = []
        return relay

    def _first_to_hear(self, side: int) -> int:
        """A new built-in player hears the play so far, and so makes the plan that it would have.

        But not from before the other side imagined the game: it would see its true hand.
        """
        player, journal = self.players[side], self.journal
        if self.outcome or not (player and player.built_in):
            return len(journal.entries) + bool(self.outcome)
        guesses = (at for at, (guesser, _) in journal.guesses.items() if guesser != side)
        return int(max([journal.start, *guesses]))

    # Copies

    def copy(self) -> Playthrough:
        def thaw(mind: Any, side: int, view: Any) -> Any:
            if mind[0] is None:
                return mind
            old, new = _belongings(self.relays[side].caller.view), _belongings(view)
            return copy.deepcopy(mind, {id(old[name]): new[name] for name in old})

        twin = Playthrough(self.seating, self.seed, self.players)
        twin.stepper.take_up(self.match)
        twin.outcome, twin.untouched = self.outcome, self.untouched
        twin._resume(self._memories(), thaw)
        return twin

    @classmethod
    def imagined(cls, view: Any, key: int, players: Players) -> Playthrough:
        """The game of a view, with all that it hides dealt afresh at the decision under way."""
        caller, side = view._relay.caller, view._relay.side
        guess = cls(view._seating, caller.seed, players)
        guess.stepper.take_up(view._game)
        guess.journal.asked = side
        guess.journal.guesses[len(guess.journal.entries)] = side, key
        guess._resume({side: Memory(caller.serial, caller.answers)}, lambda mind, *_: mind)
        decision = guess.decision
        if not decision or decision.options != caller.decision.options:
            raise ReplayError(f"the play that led to {caller.decision!r} cannot be made again")
        return guess

    def _memories(self) -> dict[int, Memory]:
        memories = {}
        for side, (relay, player) in enumerate(zip(self.relays, self.players, strict=True)):
            if relay:
                caller, kept = relay.caller, vars(relay.caller.view)
                policy = caller.policy if player and not player.built_in else None
                consults = [each for each in kept["_consults"] if each[0] >= self.journal.start]
                rng = kept["rng"].getstate() if "rng" in kept else None
                memories[side] = Memory(
                    caller.serial, caller.answers, kept["_imagined"], rng, (policy, consults)
                )
        return memories

    def _resume(self, memories: dict[int, Memory], thaw: Thaw) -> None:
        """Seat the players of a game whose journal is that of another, and catch up with it."""
        journal, seats = self.journal, self.stepper.seats
        for side, memory in memories.items():
            player = self.players[side]
            in_python = player if player and not player.built_in else None
            relay = self._new_relay(side, in_python)
            caller, view = relay.caller, relay.caller.view
            caller.serial, caller.answers = memory.serial, list(memory.so_far)
            if memory.rng:
                vars(view)["rng"] = caller.generator()
                view.rng.setstate(memory.rng)
            with _modules_of([player]):
                policy, consults = thaw(memory.mind, side, view)
            vars(view).update(_imagined=memory.imagined, _consults=list(consults))
            for position, adviser in consults:
                journal.rehearsals.setdefault(position, []).append(view._player(adviser))
            if in_python:
                caller.policy, seats[side].player = policy, relay
        for side, seat in enumerate(seats):
            seat.unheard = self._first_to_hear(side)
        if journal.stage == AT_SET_UP:
            journal.rewind()
        if self.outcome or self.players[journal.asked] is None:
            self.stepper.run()
        else:
            self._halt()

    def __reduce__(self) -> tuple[Any, ...]:
        journal = self.journal
        if journal.key < 0:
            raise BadInput("a game imagined within `advise` or `resolve` cannot be pickled")
        memories = self._memories()
        for side, memory in memories.items():
            if memory.mind[0] is not None:
                with _modules_of([self.players[side]]):
                    frozen = _freeze(memory.mind, self.relays[side].caller.view)
                memories[side] = memory._replace(mind=frozen)
        kept = {name: getattr(journal, name) for name in _KEPT}
        game = self.seating.scenario, self.seed, self.players, self.outcome, self.untouched
        return _unpickle, (self.game.signature, *game, kept, memories)


_KEPT: Final = ("key", "game_id", "entries", "guesses", "start", "asked")


def _unpickle(
    signature: str,
    scenario: Scenario,
    seed: int,
    players: Players,
    outcome: Outcome | None,
    untouched: bool,
    kept: dict[str, Any],
    memories: dict[int, Memory],
) -> Playthrough:
    game = Playthrough(seating_of(scenario), seed, players)
    if signature != game.game.signature:
        raise ReplayError("this game was pickled by a version of labsim that plays differently")
    game.outcome, game.untouched, game.match.game_id = outcome, untouched, kept["game_id"]
    game.journal.open(kept["key"], kept["game_id"])
    for name, value in kept.items():
        setattr(game.journal, name, copy.copy(value))
    game._resume(memories, _thaw)
    return game


def _decision_parts(asked: Decision) -> tuple[Any, ...]:
    about = asked.country, asked.value, asked.unit, asked.place, asked.event
    return Decision, (asked.kind, asked.options, asked.card, list(asked.so_far), *about)


copyreg.pickle(Decision, _decision_parts)  # A policy may keep one, and it is a compiled class.


def _belongings(view: Any) -> dict[str, Any]:
    """What a policy may hold of its game. In a copy of the policy, the copy's takes its place."""
    return {"view": view, **({"rng": view.rng} if "rng" in vars(view) else {})}


def _freeze(mind: Any, view: Any) -> bytes:
    names = {id(thing): name for name, thing in _belongings(view).items()}

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, thing: object) -> str | None:
            return names.get(id(thing))

    file = io.BytesIO()
    Pickler(file).dump(mind)
    return file.getvalue()


def _thaw(mind: Any, side: int, view: Any) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, name: str) -> Any:
            return _belongings(view)[name]

    return Unpickler(io.BytesIO(mind)).load() if isinstance(mind, bytes) else mind


def _modules_of(players: Players) -> AbstractContextManager[None]:
    """Lets a policy that was loaded from a file import its own modules."""
    for player in players:
        if player and player.modules is not PROGRAM:
            return player.modules.in_use()
    return NO_MODULES
