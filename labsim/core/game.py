"""`Game`: all that runs, analysis, reports and the command line know about a game."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from pathlib import Path
from random import Random
from typing import Any, Protocol, TypeAlias

from labsim._loader import digest
from labsim.core.account import Account
from labsim.core.board_layout import Fate, Layout, Tile, Use
from labsim.core.columns import basic_columns
from labsim.core.difficulties import DifficultyKeys
from labsim.core.faces import Face
from labsim.core.hosting import Host
from labsim.core.interventions import Interventions
from labsim.core.levers import CardEvent, Lever
from labsim.core.networks import Design, Examples, Network
from labsim.core.policy import BuiltIn, Policy, built_in_base
from labsim.core.position_text import position_text
from labsim.core.reenactment import Reenactment
from labsim.core.seating import BaseSeating
from labsim.core.stepping import SteppingSeating
from labsim.core.tables import Answers, Batch, Column, Ending, Log, PackedBoard, Table, Track
from labsim.core.turn import Choose, FunctionPolicy, Turn, at_random, play_batch, tell
from labsim.errors import BadInput
from labsim.input import field_types as fields
from labsim.input.dotted_keys import merged, value_at
from labsim.input.names import Names
from labsim.input.toml_reading import source_digest
from labsim.wording import capital

Scenario: TypeAlias = dict[str, Any]
"""A scenario with every key spelled out, as plain JSON data. It loads again as a scenario."""


@dataclass(frozen=True)
class Tuning:
    """The weights that training may change, for one side under one set of rules."""

    section: str
    """Their heading in a weights file."""
    weights: dict[str, float]
    untrained: dict[str, float]
    steps: dict[str, float]
    """How far to vary each at first."""
    meanings: dict[str, str]


@dataclass(frozen=True)
class Advice:
    """How some moves of one side fared, each over the same deals and dice."""

    side: str
    moves: tuple[tuple[str, str, bytes], ...]
    """Each move, the name of its card, and for each sample 1 if it won and 0 if not."""
    notes: tuple[str, ...]
    """What was assumed where the position was silent."""


@dataclass(frozen=True)
class Case:
    """A doubt about the game's assumed values, and a scenario's changes at either end of it."""

    id: str
    name: str
    """For a chart's axis: about 24 letters at most."""
    why: str
    """A sentence on why it may matter."""
    low: Mapping[str, Any] | None
    """Dotted keys, as for `--set`, that should hurt the first side. None if it has no such end."""
    high: Mapping[str, Any] | None
    """Likewise, those that should help it."""


@dataclass(frozen=True)
class Doubt:
    """Assumed values that are unknown for one reason, and how they fell in one reconstruction."""

    id: str
    name: str
    """For a chart's axis: about 24 letters at most."""
    why: str
    keys: tuple[str, ...]
    """The dotted keys that would settle it."""
    measures: tuple[float, ...]
    """A few numbers that sum up the values drawn, as many in every reconstruction."""


@dataclass(frozen=True)
class Reconstruction:
    """All of a scenario's assumed values, drawn together from their plausible ranges."""

    changes: Mapping[str, Any]
    """Dotted keys, as for `--set`, that select it."""
    doubts: tuple[Doubt, ...]
    """Each is drawn independently of the others."""


@dataclass(frozen=True)
class Words:
    """The game's own words, for reports and errors. Nouns take a regular plural."""

    turn: str = "turn"
    """As in "after turn 3" and "lasts 5 turns"."""
    play: str = "play"
    """What a row of `plays` is, as in "after 41 plays"."""
    difficulty: str = "difficulty"
    """As in "What each difficulty adds"."""
    luck: str = "the dice"
    """As in "the luck of cards and dice"."""
    spent: str = "resources"
    """What `Game.uses` spend, as in "How the US spends its cards"."""
    uses: str = "actions"
    """What they are together, as in "Share of its events and operations"."""
    uses_note: str = ""
    """A sentence on how they are counted."""
    setting: str = "KEY=VALUE"
    """An example for `--set` and `--vs`, such as `prestige=5`."""
    setting_range: str = "KEY=LOW..HIGH"
    """An example for `--vary`, such as `prestige=4..9`."""
    card: str = "card"
    """What one of `Game.faces` is, as in "2 new cards"."""


@dataclass(frozen=True)
class Absent:
    """Stands for a feature that a game does not have. What needs the feature is refused."""

    why: str
    """Follows "labsim cards does not apply to Chess: ", as in "it has no cards"."""


class Cards(Protocol):
    """For `labsim cards` and `--decks`: a game's events, on cards or rolled for on a table."""

    most_decks: int
    """The longest game, in passes through the deck, which a scenario gives as `decks`.

    0 if events are rolled for. `listing("events")` then stands for `listing("cards")`.
    """

    def events(self, scenario: Scenario) -> tuple[CardEvent, ...]:
        """The events that can still occur in this scenario, each once for all its copies."""

    def play(
        self,
        scenario: Scenario,
        policies: Sequence[Policy],
        *,
        names: Sequence[str],
        seed: int,
        game_ids: Sequence[int],
        log: Log,
    ) -> Batch:
        """As `Game.play`, with the `cards` table as well."""


class Moves(Protocol):
    """For `labsim resolve` and `labsim advise`: a notation for moves."""

    def resolve(
        self,
        scenario: Scenario,
        moves: Sequence[str],
        policies: Sequence[Policy | None],
        *,
        samples: int,
        seed: int,
    ) -> list[Scenario]:
        """The positions that these moves lead to. Open choices of a None side are the default's."""

    def changes(self, before: Scenario, after: Scenario) -> list[str]:
        """What differs between two positions, a short phrase each."""

    def advise(
        self,
        scenario: Scenario,
        policies: Sequence[Policy],
        *,
        names: Sequence[str],
        side: str | None,
        moves: int,
        named: Sequence[str],
        samples: range,
        seed: int,
        progress: Callable[[int], None],
    ) -> Advice:
        """Play the best `moves` and those `named` to the end, from what the side to move can see.

        Neither the moves nor a sample's result depend on the other `samples`, so several calls can
        be joined. No sample, here or in `resolve`, has the luck of any game of a run.
        """


class Learning(Protocol):
    """For `labsim train --out NAME.npz`: a built-in policy that plays by value networks."""

    policy: str
    """Its name. It takes the setting `networks`."""
    benchmark: str
    """A policy of either side that tests it."""
    design: Design

    def section(self, side: str, scenario: Scenario) -> str:
        """The network by which a side plays."""

    def network(self, policy: BuiltIn, section: str) -> Network:
        """The policy's own, or else the shipped one."""

    def opponents(self, side: str) -> Sequence[str]:
        """The built-in policies of a side that the other trains against now and then."""

    def variation(self, rng: Random, players: int) -> tuple[str, Mapping[str, Any]]:
        """A built-in scenario, and random changes to it. One that fails to load is skipped."""

    def examples(
        self,
        scenario: Scenario,
        policies: Sequence[Policy],
        learning: Sequence[str],
        seed: int,
        games: int,
        trace: float,
    ) -> Mapping[str, Examples]:
        """Play games in which some sides explore, and give their labelled positions by section.

        `trace` is the lambda of TD(lambda).
        """


class Stepping(Protocol):
    """For `labsim.start`, `view.imagine()` and the learning environments."""

    def __call__(self, scenario: Scenario, seed: int) -> SteppingSeating: ...


class Reviewing(Protocol):
    """For `labsim review`, and for the chance to win on a game's page."""

    judge: str
    """The built-in policy that is taken to play on."""

    def reenact(
        self,
        scenario: Scenario,
        policies: Sequence[Policy | None],
        *,
        seed: int,
        game_id: int,
        answers: Answers | None,
        side: int,
    ) -> Reenactment:
        """Play a game as `Game.narrate` does. If the answers run out, it is left unfinished."""

    def reenact_account(self, account: Account) -> Reenactment:
        """The first side's plays beside a printed game, of which only the account is true."""

    def chances(self, account: Account) -> dict[int, float]:
        """A quick estimate of the first side's chance to win, before some plays, by number."""


class Game:
    """A board game for two sides. Subclass it, and name the class in a `labsim.games` entry point.

    A small game gives `id`, `name`, `sides`, `setup`, `endings` and `play_turn`. All else has a
    default, and a command that needs a part which the game lacks says so. A game with its own
    engine overrides `columns`, `play` and `narrate` instead of `play_turn`.

    Example:
        >>> class Toss(labsim.Game):
        ...     id, name, sides = "toss", "Toss", ("caller", "bank")
        ...     setup = {"faces": (2, range(2, 7))}
        ...     endings = (
        ...         labsim.Ending("hit", "caller", "Hit", "the die showed 1"),
        ...         labsim.Ending("miss", "bank", "Miss", "it showed more"),
        ...     )
        ...
        ...     def play_turn(self, turn):
        ...         return "hit" if turn.roll(turn.state["faces"]) == 1 else "miss"
        >>> Toss().scenarios(), Toss().side_names
        ({'toss': 'Toss'}, ('Caller', 'Bank'))
    """

    id: str
    name: str
    sides: tuple[str, str]
    """Ids, which also name options and keywords. The first's win rate is the one reported."""
    endings: tuple[Ending, ...]
    setup: Mapping[str, tuple[Any, range | fields.FieldType]] = {}
    """Each key of a position: its usual starting value, and the values that it can take."""
    presets: Mapping[str, Mapping[str, Any]] = {}
    """Built-in scenarios by id, the default first: a `name` and changes to `setup`."""
    strategies: Mapping[str, Mapping[str, Choose]] = {}
    """Each side's built-in policies beside `random`, as functions like `Policy.choose`."""
    tracks: tuple[Track, ...] = ()
    difficulties: tuple[str, ...] = ()
    """From the easiest for the first side. A scenario holds its own under `difficulty`."""
    difficulty_keys: DifficultyKeys | None = None
    """What a scenario's `[difficulties]` may change. The rules then use `at_printed_difficulty`."""
    default_skill: tuple[str, ...] = ()
    """The first side's policies that `balance` shows beside the one asked for."""
    words = Words()
    board = PackedBoard((), (), (), 1)
    layout = Layout((), (), (), ())
    fates: tuple[Fate, ...] = ()
    """With a map, one to three, with different labels."""
    uses: tuple[Use, ...] = ()
    topics: tuple[str, ...] = ()
    """What `listing` can list, such as `countries` and `rules`."""
    cards: Cards | Absent = Absent("it has no cards")
    moves: Moves | Absent = Absent("it has no notation for moves")
    learning: Learning | Absent = Absent("it has no learned player")
    stepping: Stepping | Absent = Absent("its rules cannot stop at a decision")
    host: type[Host] | Absent = Absent("it cannot put its questions to a person")
    reviewing: Reviewing | Absent = Absent("it has no player to judge its moves")

    @cached_property
    def side_names(self) -> tuple[str, ...]:
        """Each reads after "the", in the singular: "the US wins", "the Terror side wins"."""
        return tuple(capital(side.replace("_", " ")) for side in self.sides)

    @cached_property
    def deciding_sides(self) -> tuple[str, ...]:
        """Those that make decisions. Any other has one built-in policy, and users' are refused."""
        return self.sides

    @cached_property
    def default_difficulty(self) -> str | None:
        return next(iter(self.difficulties), None)

    @cached_property
    def source_digest(self) -> str:
        """A hash of the class's package, or of its file if it is in none."""
        file = Path(inspect.getfile(type(self)))
        in_package = sys.modules[type(self).__module__].__package__
        return source_digest(file.parent) if in_package else digest([file])

    @cached_property
    def signature(self) -> str:
        """Changes whenever the rules or a built-in policy play any differently."""
        return self.source_digest

    @cached_property
    def columns(self) -> Mapping[str, tuple[Column, ...]]:
        """Each table's columns: `basic_columns`, and any of the game's own.

        `games` and `turns` also hold the uses, and `turns` the board. Its other numbers and
        labels, but for history, estimate the chance to win.
        """
        return basic_columns(self.tracks)

    # Scenarios. A game's last position has `winner` and `reason`, and nothing plays on from it.

    def scenarios(self) -> dict[str, str]:
        """The ids and names of the built-in scenarios, the default first."""
        return {id_: keys.get("name", id_) for id_, keys in self._presets.items()}

    def preset(self, scenario_id: str) -> dict[str, Any] | None:
        """A built-in scenario's keys, or None for one in labsim's own `scenarios/ID.toml`."""
        keys = self._presets.get(scenario_id)
        return None if keys is None else {"game": self.id, "name": scenario_id, **keys}

    @property
    def _presets(self) -> Mapping[str, Mapping[str, Any]]:
        return self.presets or {self.id: {"name": self.name}}

    def tidy(self, keys: Mapping[str, Any], source: str) -> dict[str, Any]:
        """One file's keys and values in their standard spelling, with nothing filled in."""
        known: dict[str, fields.FieldType] = {
            key: fields.Integer(kind[0], kind[-1]) if isinstance(kind, range) else kind
            for key, (_, kind) in self.setup.items()
        }
        known |= dict.fromkeys(("name", "winner", "reason"), fields.Text())
        known["description"] = fields.Text(2000, lines=True)
        known["game"] = fields.Choice("game", [self.id], {self.name: self.id})
        if self.difficulties:
            known["difficulty"] = fields.Choice("difficulty", self.difficulties)
        return dict(fields.read(fields.Table(known), keys, source))

    def complete(self, layers: Sequence[Mapping[str, Any]], source: str) -> Scenario:
        """Merge tidy layers, the last on top, fill in defaults and check the position."""
        usual: Scenario = {"game": self.id, "name": self.name, "description": ""}
        usual |= {"difficulty": self.default_difficulty} if self.difficulties else {}
        usual |= {key: value for key, (value, _) in self.setup.items()}
        return reduce(merged, layers, usual)

    def setting(self, scenario: Scenario, key: str) -> Any:
        """The value that a tidy dotted key has in this scenario, or None."""
        return value_at(scenario, key)

    def setting_name(self, scenario: Scenario, key: str) -> str:
        """What a tidy dotted key is called in a sentence, such as "troops in Iraq"."""
        return key

    def describe(self, scenario: Scenario) -> str:
        """A position as plain text, without the `notice`."""
        keys = [key for key in scenario if key not in ("game", "name", "description")]
        return position_text(scenario, self.name, [(key, str(scenario[key])) for key in keys])

    # Policies, which are always given in the order of `sides`.

    def policy_names(self, side: str) -> dict[str, str]:
        """A side's built-in policies, each with a line on how it plays."""
        if side not in self.deciding_sides:
            return {"rules": "Makes no decisions."}
        own = {**self.strategies.get(side, {}), "random": at_random}
        return {name: (choose.__doc__ or "").partition("\n")[0] for name, choose in own.items()}

    def policy(self, side: str, name: str, settings: Mapping[str, Any]) -> Policy:
        """A built-in policy. Settings may be text, as typed after `NAME:`.

        In a game that can be trained, `heuristic` takes `weights`, a weights file's content.
        """
        name = Names(f"{side} policy", {each: each for each in self.policy_names(side)}).find(name)
        if settings:
            raise BadInput(f"policy {name} has no setting {next(iter(settings))!r}; it takes none")
        return FunctionPolicy(name, self.strategies.get(side, {}).get(name, at_random))

    def default_policy(self, side: str, scenario: Scenario) -> str:
        return next(iter(self.policy_names(side)))

    def seat(self, scenario: Scenario, policies: Sequence[Policy]) -> Scenario:
        """The scenario with any `players` and `difficulty` that these policies select.

        Refuses a policy that is not for this game and side.
        """
        for kind in (built_in_base(each) for each in policies if isinstance(each, BuiltIn)):
            if getattr(kind, "name", "random") != "random":
                raise BadInput(f"policy {kind.name} cannot play {self.name}")
        return scenario

    # Playing.

    def play_turn(self, turn: Turn) -> str | None:
        """The rules: change `turn.state` by one turn. Return an ending's `reason` to end there."""
        raise NotImplementedError(f"{type(self).__name__} needs a play_turn(turn) method")

    def play(
        self,
        scenario: Scenario,
        policies: Sequence[Policy],
        *,
        names: Sequence[str],
        seed: int,
        game_ids: Sequence[int],
        log: Log,
    ) -> Batch:
        """Play games. Raises `PolicyError`, calling the policy by its entry in `names`."""
        seating = BaseSeating(scenario, seed, self.side_names, wraps_errors=True)
        callers = list(map(seating.caller, policies, names, self.sides))
        return play_batch(self, seating, callers, game_ids, log)

    def narrate(
        self,
        scenario: Scenario,
        policies: Sequence[Policy | None],
        *,
        seed: int,
        game_id: int,
        answers: Answers | None = None,
    ) -> Account:
        """Play one game in this process and tell it. A side given as None repeats `answers`.

        A policy's own exception passes through, with a note added, so that a debugger stops in it.
        Raises `ReplayError` if the answers do not fit.
        """
        seating = BaseSeating(scenario, seed, self.side_names, wraps_errors=False)
        if answers is not None:  # `play` has kept those of both sides
            seating.tape.load(answers)
            return tell(self, seating, [], game_id)
        callers = list(map(seating.caller, filter(None, policies), (None, None), self.sides))
        return tell(self, seating, callers, game_id)

    # Optional parts.

    def caveats(self, scenario: Scenario) -> tuple[str, ...]:
        """What its results rest on, such as substitutes for components that were not available."""
        return ()

    def remarks(self, scenario: Scenario) -> tuple[str, ...]:
        """What `check` points out in a valid scenario, such as an event that can never occur."""
        return ()

    def notice(self, scenario: Scenario) -> str | None:
        """A line for every result of assumed values: "This describes a reconstruction: ..."."""
        return None

    def cases(self, scenario: Scenario) -> tuple[Case, ...]:
        """The sensitivity cases still open. A scenario that is itself an end of one has none."""
        return ()

    def reconstruction(self, scenario: Scenario, number: int) -> Reconstruction | None:
        """The same for the same number, from 1. None if nothing is left to draw in this scenario.

        Each should play with dice of its own, or one run of luck would shift the whole range.
        """
        return None

    def levers(self, scenario: Scenario) -> tuple[Lever, ...]:
        """The ways in which a designer would usually rebalance this scenario."""
        return ()

    def interventions(self, scenario: Scenario) -> Interventions:
        """What `labsim guide` may change in a scenario. By default only the players."""
        return Interventions(
            skill={side: (*self.policy_names(side),) for side in self.deciding_sides}
        )

    def tuning(self, side: str, scenario: Scenario, policy: Policy) -> Tuning:
        """The weights of a deciding side's `heuristic`. Refuses a policy that has none."""
        raise BadInput(f"labsim train does not apply to {self.name}: it has no weights to train")

    def lead(self, games: Table) -> Any:
        """How well the first side stood at each game's end, from -1 to 1, to steady training."""
        return 0.0

    def board_of(self, scenario: Scenario) -> PackedBoard:
        """`board`, with any countries that a scenario adds, and the columns that they need."""
        return self.board

    def layout_of(self, scenario: Scenario) -> Layout:
        """`layout`, with a scenario's changes to the map."""
        return self.layout

    def tiles(self, position: Scenario) -> dict[str, Tile]:
        """What a drawing of a position shows on each space of `layout`."""
        return {}

    def gauges(self, position: Scenario, sides: Sequence[str]) -> dict[str, str]:
        """What a game's page shows beside the map, by name, with what these sides hold."""
        return {t.name: str(position[t.column]) for t in self.tracks if t.column in position}

    def describe_changes(self, scenario: Scenario) -> dict[str, str]:
        """A line for each table, by its dotted key, that reads better whole than key by key."""
        return {}

    def faces(self, scenario: Scenario) -> tuple[Face, ...]:
        """Each card or random event in words, once for all its copies, as a scenario has it."""
        return ()

    def listing(self, topic: str, scenario: Scenario | None = None) -> list[dict[str, Any]]:
        """The rows of `labsim list` for one of `topics`, with a scenario's changes if one is given.

        Rows whose value may be a reconstruction have `assumed`, true or false, for `--assumed`.
        """
        return []
