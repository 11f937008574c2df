"""Playing, logging and telling a game whose rules are one Python method, `Game.play_turn`."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from labsim.core.account import Account, Entry
from labsim.core.fast.answer_tape import illegal_answer
from labsim.core.fast.decision import Decision
from labsim.core.fast.policy_caller import Choices, PolicyCaller
from labsim.core.fast.random_streams import Stream
from labsim.core.policy import BuiltIn, Option, Outcome
from labsim.core.position_text import ARROW
from labsim.core.seating import BaseSeating
from labsim.core.tables import DRAW, Batch, Log
from labsim.core.view import BaseView, frozen
from labsim.errors import EndlessGame
from labsim.input.names import Names
from labsim.wording import capital

if TYPE_CHECKING:
    from labsim.core.game import Game, Scenario

MOST_TURNS = 10_000
MOST_OPTIONS = 256
"""An answer is stored as a byte."""

Choose = Callable[[Any, Decision], Option]


class FunctionPolicy(BuiltIn):
    """A built-in policy whose `choose` is a function."""

    def __init__(self, name: str, choose: Choose) -> None:
        vars(self).update(name=name, choose=choose)


def at_random(view: Any, decision: Decision) -> Option:
    """Takes each option with equal chance."""
    option: Option = view.rng.choice(decision.options)
    return option


class StateView(BaseView):
    """Shows every key of the state."""

    def __getattr__(self, name: str) -> Any:
        state = vars(self).get("_scenario", {})
        return frozen(state[name]) if name in state else super().__getattr__(name)

    def to_dict(self) -> Scenario:
        return copy.deepcopy(self._scenario)

    def _consult(self, policy: BuiltIn) -> Option:
        return at_random(self, self._game._decision)  # `Game.seat` lets only `Random` ask


class Turn:
    """What `Game.play_turn` is given: the position to change, the players and the dice.

    Attributes:
        state: The scenario's keys. They are all that lasts from turn to turn, and all that
            policies see.
        number: The turn, from 1.

    Example:
        >>> def play_turn(self, turn: labsim.Turn) -> str | None:
        ...     if turn.ask("climber", "route", ["climb", "rest"]) == "climb":
        ...         turn.state["height"] += turn.roll(6)
        ...     return "summit" if turn.state["height"] >= 10 else None
    """

    def __init__(self, game: Game, seating: BaseSeating, callers: list[PolicyCaller], game_id: int):
        """With no `callers`, both sides repeat the tape."""
        self.state: Scenario = copy.deepcopy(seating.scenario)
        self.number = self._decisions = 0
        self._game, self._tape, self._callers, self._id = game, seating.tape, callers, game_id
        self._lines: list[str] = []
        self._dice, *streams = Stream(), Stream(), Stream()
        for purpose, stream in enumerate([self._dice, *streams]):
            stream.seed(seating.key, game_id, purpose)
        for side, caller in enumerate(callers):
            relay = SimpleNamespace(side=side, caller=caller, stream=lambda _, s=streams[side]: s)
            caller.start(StateView(self.state, lambda policy: policy, relay, self), game_id)

    def ask(self, side: str, kind: str, options: Sequence[str]) -> str:
        """The one of `options` that a side's policy chooses. `kind` names the question."""
        if not 0 < len(options) <= MOST_OPTIONS:
            raise ValueError(f"{kind}: give 1 to {MOST_OPTIONS} options, not {len(options)}")
        if len(options) == 1:
            return options[0]
        seat = self._game.sides.index(side)
        if self._callers:
            choices = Choices([Option(id_, id_) for id_ in options], list(range(len(options))))
            so_far = self._callers[seat].so_far(self.number)
            self._decision = Decision(kind, choices.options, None, so_far, None, 0)
            answer = self._callers[seat].ask(self._decision, choices, self.number)
        else:
            self._lines += self._tape.due_notes()
            if (answer := self._tape.next_answer(self.number)) >= len(options):
                raise illegal_answer(kind, self.number)
        self._decisions += 1
        self.say(f"{self._game.side_names[seat]}, {kind}: {options[answer]}")
        return options[answer]

    def roll(self, faces: int = 6) -> int:
        """Roll a die, from 1 to `faces`. Each turn's dice are the same whatever came before."""
        rolled = 1 + self._dice.below(faces)
        self.say(f"Rolled {rolled}")
        return rolled

    def say(self, text: str) -> None:
        """Add a line to the game's replay."""
        self._lines.append(text)

    def _play(self) -> Iterator[None]:
        """Play to the end, pausing at the set-up and after each turn."""
        yield
        for self.number in range(1, MOST_TURNS + 1):
            self._dice.jump(self.number)
            if (reason := self._game.play_turn(self)) is not None:
                self._finish(reason)
            yield
            self._lines = []
            if reason is not None:
                return
        raise EndlessGame(f"game {self._id} had not ended after {MOST_TURNS:,} turns")

    def _finish(self, reason: str) -> None:
        ending = Names("ending", {each.reason: each for each in self._game.endings}).find(reason)
        self._ending = ending
        self.state.update(winner=ending.winner, reason=ending.reason)
        for caller in self._callers:
            caller.finish(Outcome(ending.winner, ending.reason), self.number)
        if not self._callers:
            self._lines += self._tape.due_notes()
            self._tape.check_spent(self.number)

    def _tracks(self) -> list[int]:
        return [self.state[track.column] for track in self._game.tracks]

    def _row(self) -> tuple[Any, ...]:
        """Of the `games` table."""
        winner, reason = self._ending.winner, self._ending.reason
        counts = self.number, self.number, self._decisions
        return self._id, winner, reason, winner == self._game.sides[0], *counts, *self._tracks()


def play_batch(
    game: Game, seating: BaseSeating, callers: list[PolicyCaller], game_ids: Sequence[int], log: Log
) -> Batch:
    rows: dict[str, list[tuple[Any, ...]]] = {table: [] for table in game.columns}
    for game_id in game_ids:
        seating.tape.clear()
        turn = Turn(game, seating, callers, game_id)
        for _ in turn._play():
            if log != "games":
                rows["turns"].append((game_id, turn.number, *turn._tracks()))
            if log == "plays" and turn.number:
                rows["plays"].append((game_id, turn.number, turn.number, turn._lines))
        answers = seating.tape.save()
        rows["answers"].append((game_id, answers.choices, answers.notes))
        rows["games"].append(turn._row())
    return Batch(
        {
            table: {column.name: [row[i] for row in rows[table]] for i, column in enumerate(own)}
            for table, own in game.columns.items()
        }
    )


def tell(game: Game, seating: BaseSeating, callers: list[PolicyCaller], game_id: int) -> Account:
    turn, word = Turn(game, seating, callers, game_id), game.words.turn
    positions = [copy.deepcopy(turn.state)]
    entries = []
    for _ in filter(lambda _: turn.number, turn._play()):
        old, new = positions[-1], copy.deepcopy(turn.state)
        changed = [f"{key} {old[key]} {ARROW} {new[key]}" for key in old if old[key] != new[key]]
        title = capital(", ".join(changed) or "no change")
        entries.append(Entry(turn.number, turn.number, None, title, None, tuple(turn._lines)))
        positions.append(new)
    ending, names = turn._ending, dict(zip(game.sides, game.side_names, strict=True))
    result = "A draw" if ending.winner == DRAW else f"The {names[ending.winner]} wins"
    return Account(
        title=f"{turn.state['name']}, seed {seating.seed}, game {game_id}",
        outcome=Outcome(ending.winner, ending.reason),
        verdict=f"{result} in {word} {turn.number}: {ending.meaning}.",
        entries=tuple(entries),
        row=dict(zip((c.name for c in game.columns["games"]), turn._row(), strict=True)),
        _positions=tuple(positions),
        turn_names={entry.turn: f"{capital(word)} {entry.turn}" for entry in entries},
    )
