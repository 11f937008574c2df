"""All that runs, analysis, reports and the command line know about a game.

A game implements `Game`. Not every game has `Cards` or `Moves`: one without gives `Absent`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, runtime_checkable

from labsim.core.account import Account
from labsim.core.board_layout import Fate, Layout, Tile, Use
from labsim.core.levers import CardEvent, Lever
from labsim.core.policy import Policy
from labsim.core.tables import Answers, Batch, Column, Ending, Log, PackedBoard, Table, Track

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


@runtime_checkable
class Reconstructed(Protocol):
    """What a `Game` with assumed values adds for `labsim reconstructions`."""

    def reconstruction(self, scenario: Scenario, number: int) -> Reconstruction | None:
        """The same for the same number, from 1. None if nothing is left to draw in this scenario.

        Each should play with dice of its own, or one run of luck would shift the whole range.
        """


@dataclass(frozen=True)
class Words:
    """The game's own words, for reports and errors. Nouns take a regular plural."""

    turn: str
    """As in "after turn 3" and "lasts 5 turns"."""
    play: str
    """What a row of `plays` is, as in "after 41 plays"."""
    difficulty: str
    """As in "What each difficulty adds"."""
    luck: str
    """As in "the luck of cards and dice"."""
    spent: str
    """What `Game.uses` spend, as in "How the US spends its cards"."""
    uses: str
    """What they are together, as in "Share of its events and operations"."""
    uses_note: str
    """A sentence on how they are counted."""
    setting: str
    """An example for `--set` and `--vs`, such as `prestige=5`."""
    setting_range: str
    """An example for `--vary`, such as `prestige=4..9`."""


@dataclass(frozen=True)
class Absent:
    """Stands for a feature that a game does not have. What needs the feature is refused."""

    why: str
    """Follows "labsim cards does not apply to Terror War: ", as in "it has no cards"."""


class Cards(Protocol):
    """For `labsim cards` and `--decks`. Such a game's scenarios have a `decks` key."""

    most_decks: int
    """The longest game, in passes through the deck."""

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
        side: str | None,
        moves: int,
        samples: range,
        seed: int,
        progress: Callable[[int], None],
    ) -> Advice:
        """Play the most promising moves out to the end, from what the side to move can see.

        The moves do not depend on `samples`, so the results of several calls can be joined. No
        sample, here or in `resolve`, has the luck of any game of a run.
        """


class Game(Protocol):
    """A board game. `policies` are always given in the order of `sides`.

    Each of its scenarios has the keys `game`, `name`, `players` (1 or 2) and `difficulty`. The
    last position of a game also has `winner` and `reason`, and shared code refuses to play on.
    """

    id: str
    name: str
    sides: tuple[str, str]
    """The first side is the one whose win rate is reported. Its id is `us`."""
    side_names: tuple[str, str]
    """Each reads after "the", in the singular: "the US wins", "the Terror side wins"."""
    deciding_sides: tuple[str, ...]
    """Those that make decisions. Any other has one built-in policy, and users' are refused."""
    difficulties: tuple[str, ...]
    """From the easiest for the first side."""
    default_difficulty: str
    signature: str
    """Changes whenever the rules or a built-in policy play any differently."""
    source_digest: str
    """A hash of the rules' source and data as they are on disk."""
    words: Words
    columns: Mapping[str, tuple[Column, ...]]
    """The columns of each table, less those that describe the matchup. All start with `game_id`.

    `games` has `winner`, `us_won`, `reason`, `turns`, `plays`, `decisions`, and the last value of
    each track and use. `turns` has `turn` (0 to the game's `turns`), the tracks, the uses and
    `board.columns`; its numbers and labels, but for uses, history and board, estimate the chance
    to win.
    `plays` has `turn` and `play`. `answers` has `choices` and `notes`, as in `Answers`.
    """
    tracks: tuple[Track, ...]
    endings: tuple[Ending, ...]
    board: PackedBoard
    layout: Layout
    fates: tuple[Fate, ...]
    """One to three, with different labels. A side may have none."""
    uses: tuple[Use, ...]
    """A side may have none."""
    topics: tuple[str, ...]
    """What `listing` can list, such as `countries` and `rules`."""
    cards: Cards | Absent
    moves: Moves | Absent

    def scenarios(self) -> dict[str, str]:
        """The ids and printed names of the built-in scenarios, the default first.

        Each is the file `scenarios/ID.toml`.
        """

    def tidy(self, keys: Mapping[str, Any], source: str) -> dict[str, Any]:
        """One file's keys and values in their standard spelling, with nothing filled in."""

    def complete(self, layers: Sequence[Mapping[str, Any]], source: str) -> Scenario:
        """Merge tidy layers, the last on top, fill in defaults and check the position."""

    def caveats(self, scenario: Scenario) -> tuple[str, ...]:
        """What its results rest on, such as substitutes for components that were not available."""

    def notice(self, scenario: Scenario) -> str | None:
        """One line that goes with every result of a reconstruction; None if this is not one.

        It begins "This describes a reconstruction: ".
        """

    def cases(self, scenario: Scenario) -> tuple[Case, ...]:
        """The sensitivity cases that are still open in this scenario, each with at least one end.

        A scenario that is itself an end of a case has none.
        """

    def policy_names(self, side: str) -> dict[str, str]:
        """The built-in policies of a side, each with a line on how it plays.

        A deciding side has `random` and `heuristic`. A tournament leaves out `search` unless asked.
        """

    def policy(self, side: str, name: str, settings: Mapping[str, Any]) -> Policy:
        """A built-in policy. Settings may be text, as typed after `NAME:`.

        `heuristic` takes `weights`, the content of a weights file.
        """

    def default_policy(self, side: str, scenario: Scenario) -> str: ...

    def seat(self, scenario: Scenario, policies: Sequence[Policy]) -> Scenario:
        """The scenario with the `players` that these policies select.

        Its `difficulty` is None if that leaves it without one. Refuses a policy on the wrong side.
        """

    def play(
        self,
        scenario: Scenario,
        policies: Sequence[Policy],
        *,
        names: Sequence[str],
        seed: int,
        game_ids: Sequence[int],
        log: Log,
        progress: Callable[[int], None] | None = None,
    ) -> Batch:
        """Play games. `progress` is told now and then how many more are done.

        Raises `PolicyError`, calling the policy by its entry in `names`.
        """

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

    def tuning(self, side: str, scenario: Scenario, policy: Policy) -> Tuning:
        """The weights of a deciding side's `heuristic`. Refuses a policy that has none."""

    def lead(self, games: Table) -> Any:
        """For each game, how well the first side stood at the end, from -1 to 1.

        Beside the result, this gives training a steadier signal.
        """

    def levers(self, scenario: Scenario) -> tuple[Lever, ...]:
        """The ways in which a designer would usually rebalance this scenario."""

    def setting(self, scenario: Scenario, key: str) -> Any:
        """The value that a tidy dotted key has in this scenario, or None."""

    def setting_name(self, scenario: Scenario, key: str) -> str:
        """What a tidy dotted key is called in a sentence, such as "troops in Iraq"."""

    def describe(self, scenario: Scenario) -> str:
        """A position as plain text, without the `notice`."""

    def tiles(self, position: Scenario) -> dict[str, Tile]:
        """What a drawing of a position shows on each space of `layout`."""

    def listing(self, topic: str, scenario: Scenario | None = None) -> list[dict[str, Any]]:
        """The rows of `labsim list` for one of `topics`, with a scenario's changes if one is given.

        Rows whose value may be a reconstruction have `assumed`, true or false, for `--assumed`.
        """
