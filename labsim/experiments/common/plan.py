"""What the experiments share: a study to start from, and changed copies of its matchups."""

from __future__ import annotations

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from labsim.analysis.precision import Interval, draws, play_rows, wins
from labsim.analysis.scores import draw_keys
from labsim.core.game import Game
from labsim.errors import BadInput
from labsim.experiments.common.definition import definitions
from labsim.games import own_difficulties
from labsim.games.scenarios import change_tables
from labsim.input.dotted_keys import flatten
from labsim.input.field_types import Table, attempt
from labsim.input.problems import Problem, catching, refuse
from labsim.input.spelling import key_name
from labsim.reporting.result import Result
from labsim.runs.execute.runner import Rounds, study_size
from labsim.runs.execute.workers import Workers
from labsim.runs.limits import list_fault, listed
from labsim.runs.optional_parts import has_draws
from labsim.runs.plan.changes import BASE_VARIANT, combined, variant_name
from labsim.runs.plan.planner import plan, unused_name
from labsim.runs.plan.request import Request
from labsim.runs.plan.study import Matchup, Recipe, Study
from labsim.runs.policies.loading import Player, load_player
from labsim.runs.store.experiment_record import Row
from labsim.stats.intervals import Z95, wilson

LONGEST_VARIANT = 200
"""An experiment has many variants, and a count of their changes would not tell them apart."""


@dataclass(frozen=True)
class Change:
    """Scenario keys in their standard spelling, and other policies."""

    keys: Mapping[str, Any]
    players: Mapping[str, Player] = dataclasses.field(default_factory=dict)

    @property
    def plain(self) -> dict[str, Any]:
        return {**self.keys, **{side: player.name for side, player in self.players.items()}}

    def applied_to(self, recipe: Recipe) -> Matchup:
        return self.added_to(recipe).matchup()

    def added_to(self, recipe: Recipe) -> Recipe:
        earlier = tidy_keys(recipe.game, recipe.changes, recipe.base)
        changes = combined(earlier, self.keys)
        variants = [recipe.variant, variant_name(self.keys, LONGEST_VARIANT)]
        if earlier.keys() & self.keys.keys() and recipe.variant == variant_name(recipe.changes):
            variants = [variant_name(changes, LONGEST_VARIANT)]  # not `KEY=4,KEY=5`
        return dataclasses.replace(
            recipe,
            changes=changes,
            players={**recipe.players, **self.players},
            variant=",".join(name for name in variants if name != BASE_VARIANT) or BASE_VARIANT,
        )


def read_change(game: Game, keys: Mapping[str, Any], base: Path | None = None) -> Change:
    """Read keys as a user typed them. A key that is a side names that side's policy."""
    sides = {key: key_name(key) for key in keys if key_name(key) in game.sides}
    players = {side: load_player(game, side, keys[key], base) for key, side in sides.items()}
    others = {key: keys[key] for key in keys if key not in sides}
    return Change(tidy_keys(game, others, base), players)


def tidy_keys(game: Game, keys: Mapping[str, Any], base: Path | None = None) -> dict[str, Any]:
    tables = (own_difficulties.tidy(game, table, "") for table in change_tables(keys, base))
    return {key: value for table in tables for key, value in flatten(table) if value != {}}


def same_games(a: Matchup, b: Matchup) -> bool:
    return a.scenario == b.scenario and all(map(Player.is_same, a.players, b.players))


def play_groups(
    rounds: Rounds, groups: Sequence[Sequence[int]], interval: Callable[[int, int], Interval]
) -> list[int]:
    """As `play_rows`, where each row needs the same games from a group of matchups."""

    def play(games: Sequence[int]) -> None:
        wanted = [0] * len(rounds.held)
        for group, number in zip(groups, games, strict=True):
            for place in group:
                wanted[place] = max(wanted[place], number)
        rounds.play(wanted)

    return play_rows(rounds, len(groups), play, interval)


def rate_row(rounds: Rounds, matchup: int, games: int, z: float = Z95) -> Row:
    """The record of a matchup's first games, with the keys of `Run.win_rates`."""
    won = int(wins(rounds, matchup, games).sum())
    row = {"games": games, "us_wins": won, "us_win_rate": won / games}
    row["ci_low"], row["ci_high"] = wilson(won, games, z)
    if has_draws(rounds.study.game.endings):
        row |= draw_keys(games, won, int(draws(rounds, matchup, games).sum()))
    return row


class Plan(ABC):
    """An experiment, checked and ready to play. Making one plays nothing."""

    games_are_open = False
    """Whether the user has left the number of games to the defaults."""

    def __init__(self, request: Request, base: Study | None = None) -> None:
        """`base` is the study to start from, if it is not the one that the request names."""
        assert request.question is not None
        self.request, self.question = request, request.question
        self.definition = definitions()[self.question.kind]
        self.problems: list[Problem] = []
        with self._as_in_file():
            self.asked = self._read_options()
        if listed(request.skill) and "skill" not in self.definition.options:
            why = f"does not apply to {self.definition.name}; give it several policies instead"
            self.problems.append(Problem("skill", why))
        so_far = (*request.problems, *self.problems)
        self.base = base or self.plan_base(dataclasses.replace(request, problems=so_far))
        self.game = self.base.game
        self.settings: dict[str, Any] = {
            name: self.asked.get(name, each.default)
            for name, each in self.definition.settings.items()
            if each.default is not None
        }
        """The options in their standard spelling, as plain data."""
        self.warnings: list[str] = []
        self.matchups: list[Matchup] = []
        self._places: dict[str, int] = {}
        with self._as_in_file():
            self.enter_matchups()
        refuse(self.problems, request.file)

    def _read_options(self) -> dict[str, Any]:
        own, given = self.definition.settings, self.question.settings
        types = {name: option.type for name, option in own.items()}
        plurals = {option.plural: name for name, option in own.items() if option.plural}
        hints = dict.fromkeys(given, f"choose from {', '.join(own)}{self.definition.misplaced}")
        table = Table(types, f"option of {self.definition.name}", plurals, hints)
        asked = attempt(table, given, "", self.problems) or {}
        self.problems += [Problem(k, fault) for k in asked if (fault := list_fault(asked[k]))]
        return asked

    def plan_base(self, request: Request) -> Study:
        """Plan the study whose matchups the experiment starts from."""
        return plan(request)

    @abstractmethod
    def enter_matchups(self) -> None:
        """Read `asked` into `settings`, and enter the matchups. Faults go into `problems`."""

    def prepare(self, workers: Workers, out: Path, progress: bool) -> dict[str, Any]:
        """Do any work that must precede the run, and give what the manifest should keep of it."""
        return {}

    @abstractmethod
    def play(self, rounds: Rounds) -> Sequence[Mapping[str, Any]]:
        """Play the games, and give the result's rows."""

    def finish(self, result: Result[Any]) -> None:  # noqa: B027
        """Write whatever the output options ask for."""

    def companions(self, folder: Path, progress: bool) -> dict[Path, Plan]:
        """The other experiments to play after this one, by their folders."""
        return {}

    def study(self) -> Study:
        log = self.base.log if self.question.games_are_kept else "games"
        return dataclasses.replace(self.base, matchups=tuple(self.matchups), recipes=(), log=log)

    def size(self) -> str:
        return study_size(self.study())

    def enter(self, matchup: Matchup) -> int:
        """Add a matchup to the run, unless it is there already, and give its index."""
        place = self._places.get(matchup.id)
        if place is not None and same_games(self.matchups[place], matchup):
            return place
        taken = {each.variant: None for each in self.matchups} if place is not None else {}
        matchup = dataclasses.replace(matchup, variant=unused_name(matchup.variant, taken))
        self._places[matchup.id] = len(self.matchups)
        self.matchups.append(matchup)
        return len(self.matchups) - 1

    def folder_of(self, option: str) -> Path | None:
        """Where the paths in an option start from."""
        return self.request.base if option in self.question.written else None

    def require(self, option: str, example: str) -> bool:
        if not self.asked.get(option):
            self.problems.append(Problem(option, f"is missing; give for example {example}"))
        return bool(self.asked.get(option))

    def reading(self, option: str) -> AbstractContextManager[None]:
        return catching(self.problems, option)

    @contextmanager
    def _as_in_file(self) -> Iterator[None]:
        """Collect problems, and name their keys as a study file would: `sweep.vary`."""
        before = len(self.problems)
        try:
            yield
        except BadInput as error:
            self.problems.append(Problem("", str(error)))
        if self.question.written:
            self.problems[before:] = [
                problem._replace(key=f"{self.definition.name}.{problem.key}".rstrip("."))
                for problem in self.problems[before:]
            ]
