"""`start`: a game that is played one decision at a time."""

from __future__ import annotations

import reprlib
import textwrap
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from labsim.api.position import Position
from labsim.core.fast.decision import Decision
from labsim.core.fast.sheet import Sheet
from labsim.core.policy import Option, Outcome
from labsim.core.position_text import WIDTH
from labsim.core.stepping import Part, SteppingSeating
from labsim.core.view import Frozen
from labsim.errors import BadInput, IllegalMove
from labsim.games import GAMES
from labsim.input.names import Names, slug
from labsim.runs.arguments import Changes, check_keywords
from labsim.runs.limits import MAX_GAMES, MAX_SEED, whole_number
from labsim.runs.optional_parts import check_deciding, inapplicable, side_named
from labsim.runs.plan.study import ScenarioLike
from labsim.runs.playthrough import Players, Playthrough
from labsim.runs.policies.loading import PolicyLike, load_player
from labsim.runs.seats import load_seat, plan_seats


class Answer(NamedTuple):
    """A decision that was made, in the play of this number."""

    play: int
    side: str
    kind: str
    option: Option


def start(
    scenario: ScenarioLike | None = None,
    *,
    us: PolicyLike | None = None,
    jihadist: PolicyLike | None = None,
    players: int | None = None,
    difficulty: str | None = None,
    decks: int | None = None,
    set: Changes = None,
    seed: int = 0,
    game_id: int = 0,
    **sides: Any,
) -> LiveGame:
    """Start a game in which you make every decision that no rulebook bot or given policy makes.

    Args:
        scenario: A built-in name (default `lets-roll`), a file or a dict.
        us: A policy to play this side for you, as in `Options`.
        jihadist: Likewise. Any but `flowchart` selects the two-player rules.
        players: In Labyrinth, 2 selects those rules with no policy given.
        difficulty: One difficulty.
        decks: The game's length.
        set: Scenario keys to change.
        seed: The seed of a run.
        game_id: Which game to play. It has the cards and dice of that game of any run.
        **sides: In an added game, a policy under each side's id.

    Example:
        >>> game = labsim.start("lets-roll", seed=1, game_id=17)
        >>> while game.outcome is None:
        ...     game.step(game.decision.options[0])
        >>> game.outcome.winner
        'jihadist'
    """
    if sides:
        check_keywords(start, sides)
    given = {"us": us, "jihadist": jihadist, **sides}
    seating, seated = plan_seats(scenario, players, difficulty, decks, set, given)
    return _begin(seating, seated, seed, game_id)


def _begin(seating: SteppingSeating, players: Players, seed: int, game_id: int) -> LiveGame:
    seed = whole_number("seed", seed, 0, MAX_SEED)
    game_id = whole_number("game_id", game_id, 0, MAX_GAMES)
    return LiveGame(Playthrough.begin(seating, seed, game_id, players), players)


class LiveGame:
    """A game under way, from `labsim.start` or `view.imagine()`. It can be pickled.

    Example:
        >>> game = labsim.start("lets-roll")
        >>> game.side, game.view.turn, game.decision.kind, game.outcome
        ('us', 1, 'card', None)
    """

    def __init__(self, playthrough: Playthrough, seated: Players | None) -> None:
        self._playthrough = playthrough
        self._seated = seated
        """The players that it began with. An imagined game has none."""

    @classmethod
    def _imagined(cls, view: Any, key: int) -> LiveGame:
        seating, game = view._seating, GAMES[view._scenario["game"]]
        usual = [game.default_policy(side, seating.scenario) for side in game.deciding_sides]
        players = [
            load_seat(seating, game, side, name)
            if name in seating.bots and side != view._relay.side
            else None
            for side, name in enumerate(usual)
        ]
        return cls(Playthrough.imagined(view, key, players), None)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None while it goes on."""
        return self._playthrough.outcome

    @property
    def decision(self) -> Decision | None:
        """What is to be decided now; None once the game is over."""
        return self._playthrough.decision

    @property
    def side(self) -> str | None:
        """The id of the side that is to decide; None once the game is over."""
        own = self._playthrough
        return None if own.outcome else own.game.sides[own.journal.asked]

    @property
    def sides(self) -> tuple[str, ...]:
        """The ids of the sides that no policy plays."""
        own = self._playthrough
        return tuple(own.game.sides[side] for side, p in enumerate(own.players) if p is None)

    @property
    def view(self) -> Any:
        """What the side to move may know, as a policy sees it. At the end, your first side's."""
        return self._playthrough.relay(self._looking(None)).caller.view

    @property
    def seed(self) -> int | None:
        """The seed that it was started with; None if it is imagined."""
        return None if self._seated is None else self._playthrough.seed

    @property
    def game_id(self) -> int | None:
        """The id that it was started with; None if it is imagined."""
        return None if self._seated is None else int(self._playthrough.journal.game_id)

    @property
    def history(self) -> tuple[Answer, ...]:
        """Every decision since it was started or imagined, the policies' secret ones included.

        Each has a `play`, `side`, `kind` and `option`.
        """
        own, journal = self._playthrough, self._playthrough.journal
        entries = map(journal.read, range(max(journal.guesses, default=0), len(journal.entries)))
        return tuple(
            Answer(play, own.game.sides[side], *own.seating.answer(question, answer))
            for play, side, question, answer in entries
        )

    @property
    def actions(self) -> tuple[str, ...]:
        """The name of each action. The list is the same in every scenario of a game."""
        return self._playthrough.seating.actions

    @property
    def layout(self) -> Mapping[str, Part]:
        """The parts of an observation by name, each with a slice `where`, a `low` and a `high`."""
        own, sheet = self._playthrough, Sheet(True)
        own.relay(0).observe(own.match, sheet)
        parts = {name: Part(slice(a, b), low, high) for name, a, b, low, high in sheet.parts}
        return Frozen(parts)

    def step(self, option: Option | str | int) -> None:
        """Answer the decision, and play on to your next one.

        Args:
            option: One of `decision.options`, or its id or label.

        Raises:
            IllegalMove: It is none of them, or the game is over. The game stays as it was.

        Example:
            >>> game = labsim.start("lets-roll", set={"hands.us": [3, 43]})
            >>> game.step("Patriot Act")
            >>> game.step("event")
            >>> game.view.events
            ('patriot-act',)
        """
        own, relay = self._playthrough, self._asked()
        index = relay.choices.find(option)
        own.step(index if index >= 0 else _named(relay.caller.decision, option))

    def act(self, action: int) -> None:
        """As `step`, by an action's number.

        Args:
            action: An index into `actions`, at which `action_mask()` is 1.

        Example:
            >>> game = labsim.start("lets-roll")
            >>> game.act(game.action_mask().argmax())
        """
        legal = self._asked().actions()
        if action not in legal:
            raise IllegalMove(f"action {action!r} is not legal now; these are: {sorted(legal)}")
        self._playthrough.step(legal.index(action))

    def observation(self, side: str | None = None) -> NDArray[np.float32]:
        """Return what a side may know as an array, whose parts `layout` gives.

        Args:
            side: By default that of `view`.

        Example:
            >>> game = labsim.start("lets-roll")
            >>> game.observation()[game.layout["turn"].where]
            array([1.], dtype=float32)
        """
        view = self._playthrough.relay(self._looking(side)).caller.view
        observation: NDArray[np.float32] = view.observation()
        return observation

    def action_mask(self) -> NDArray[np.int8]:
        """Return 1 for each of `actions` that is legal now, and 0 for the others.

        Example:
            >>> game = labsim.start("lets-roll")
            >>> int(game.action_mask().sum()) == len(game.decision.options)
            True
        """
        mask: NDArray[np.int8] = self.view.action_mask()
        return mask

    def copy(self) -> LiveGame:
        """Return the same game from here on, luck included. A Python policy in it is copied too.

        Example:
            >>> game = labsim.start("lets-roll")
            >>> game.copy().finish(us="heuristic") == game.finish(us="heuristic")
            True
        """
        return LiveGame(self._playthrough.copy(), self._seated)

    def finish(
        self, *, us: PolicyLike | None = None, jihadist: PolicyLike | None = None, **sides: Any
    ) -> Outcome:
        """Have policies play the game to its end, from the decision at hand.

        Args:
            us: This side's policy, as in `Options`. By default the one that has the side already,
                or else the game's default.
            jihadist: Likewise. It cannot change solitaire rules into two-player ones, or back.
            **sides: In an added game, a policy under each side's id.

        Example:
            >>> labsim.start("lets-roll", game_id=17).finish() == run.replay(17).outcome
            True
        """
        if sides:
            check_keywords(self.finish, sides)
        own, game = self._playthrough, self._playthrough.game
        given = {"us": us, "jihadist": jihadist, **sides}
        for side, policy in given.items():
            if policy is not None and side not in game.sides:
                raise inapplicable(side, game, f"its sides are {' and '.join(game.sides)}")
            if policy is not None and side not in game.deciding_sides:
                load_player(game, side, policy)  # refuses all but the rules' own
        newcomers = {}
        for number, side in enumerate(game.deciding_sides):
            source = given.get(side)
            if source is None and own.players[number] is None:
                source = game.default_policy(side, own.seating.scenario)
            if source is not None:
                newcomers[number] = load_seat(own.seating, game, number, source)
        if own.outcome is None:
            own.finish(newcomers)
        assert own.outcome is not None
        return own.outcome

    def restart(self, *, seed: int | None = None, game_id: int | None = None) -> LiveGame:
        """Return a new game of the same scenario and policies, without reading them again.

        Args:
            seed: By default this game's.
            game_id: By default this game's.

        Example:
            >>> labsim.start("anaconda", seed=5).restart(game_id=1).seed
            5
        """
        own = self._playthrough
        if self._seated is None:
            raise BadInput("an imagined game has no start to go back to; keep a copy() of it")
        game_id = own.journal.game_id if game_id is None else game_id
        return _begin(own.seating, self._seated, own.seed if seed is None else seed, game_id)

    def _asked(self) -> Any:
        own = self._playthrough
        if own.outcome:
            raise IllegalMove(f"the game is over ({own.outcome.reason}), so nothing is to decide")
        return own.relays[own.journal.asked]

    def _looking(self, side: str | None) -> int:
        own, game = self._playthrough, self._playthrough.game
        if side is None and not own.outcome:
            return int(own.journal.asked)
        if side is None:
            players = self._seated or own.players
            return players.index(None) if None in players else 0
        if side not in game.deciding_sides:
            side = side_named(game, side)
            check_deciding(game, side, "an observation")
        return game.sides.index(side)

    def __copy__(self) -> LiveGame:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> LiveGame:
        return self.copy()

    def _status(self) -> str:
        if outcome := self.outcome:
            return f"The game is over: {outcome.winner}, {outcome.reason}"
        asked = self._asked().caller.decision
        about = [asked.card, asked.event, asked.unit, asked.place or asked.country]
        heading = ", ".join(map(str, filter(None, [asked.kind, *about])))
        ids = (o.id if slug(o.label) == o.id else f"{o.id} ({o.label})" for o in asked.options)
        return f"{self.side} to decide: {heading}\n" + textwrap.fill(", ".join(ids), WIDTH)

    def __repr__(self) -> str:
        which = "imagined" if self._seated is None else f"seed {self.seed}, game {self.game_id}"
        name = self._playthrough.seating.scenario["name"]
        return f"<LiveGame of {name}, {which}: {self.outcome or self.decision!r}>"

    def __str__(self) -> str:
        return f"{Position(self.view.to_dict())}\n\n{self._status()}"

    def _repr_html_(self) -> str:
        from labsim.reporting.jupyter import position_html

        return position_html(self.view.to_dict(), str(self))


def _named(decision: Decision, name: object) -> int:
    """The index of the option that has this id or label."""
    ids = {option.id: index for index, option in enumerate(decision.options)}
    labels = {option.label: index for index, option in reversed([*enumerate(decision.options)])}
    if isinstance(name, int | np.integer) and not isinstance(name, bool):
        name = str(int(name))
    index = ids.get(name) if isinstance(name, str) else None
    if index is None and isinstance(name, str) and any(map(str.isalpha, name)):
        index = Names("option", ids, labels).get(name)
    if index is None:
        raise IllegalMove(f"{reprlib.repr(name)} is not one of the options of {decision!r}")
    return index
