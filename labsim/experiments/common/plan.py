"""What the experiments share: a study to start from, and changed copies of its matchups."""

from __future__ import annotations

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from labsim.analysis.precision import draws, wins
from labsim.analysis.scores import draw_keys
from labsim.core.game import Game
from labsim.errors import BadInput
from labsim.experiments.common.definition import definitions
from labsim.games.scenarios import change_tables
from labsim.input.dotted_keys import flatten
from labsim.input.field_types import attempt
from labsim.input.problems import Problem, catching, refuse
from labsim.input.spelling import key_name
from labsim.runs.execute.runner import Rounds, study_size
from labsim.runs.execute.workers import Workers
from labsim.runs.limits import list_fault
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
        ).matchup()


def read_change(game: Game, keys: Mapping[str, Any], base: Path | None = None) -> Change:
    """Keys as typed, a side's among them naming its policy."""
    sides = {key: key_name(key) for key in keys if key_name(key) in game.sides}
    players = {side: load_player(game, side, keys[key], base) for key, side in sides.items()}
    others = {key: keys[key] for key in keys if key not in sides}
    return Change(tidy_keys(game, others, base), players)


def tidy_keys(game: Game, keys: Mapping[str, Any], base: Path | None = None) -> dict[str, Any]:
    tables = (game.tidy(table, "") for table in change_tables(keys, base))
    return {key: value for table in tables for key, value in flatten(table) if value != {}}


def same_games(a: Matchup, b: Matchup) -> bool:
    return a.scenario == b.scenario and all(map(Player.is_same, a.players, b.players))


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

    def __init__(self, request: Request) -> None:
        assert request.question is not None
        self.request, self.question = request, request.question
        self.definition = definitions()[self.question.kind]
        self.problems: list[Problem] = []
        own = {name: each for name, each in self.definition.options.items() if not each.output}
        hint = f"choose from {', '.join(own)}{self.definition.misplaced}"
        table = self.definition.study_table(dict.fromkeys(self.question.settings, hint))
        with self._as_in_file():
            self.asked = attempt(table, self.question.settings, "", self.problems) or {}
            for key, value in self.asked.items():
                lists = value.values() if isinstance(value, Mapping) and key == "rival" else ()
                if fault := next(filter(None, map(list_fault, [value, *lists])), ""):
                    self.problems.append(Problem(key, fault))
        so_far = (*request.problems, *self.problems)
        self.base = self.plan_base(dataclasses.replace(request, problems=so_far))
        self.game = self.base.game
        self.settings: dict[str, Any] = {
            name: self.asked.get(name, each.default)
            for name, each in own.items()
            if each.default is not None
        }
        """The options in their standard spelling, as plain data."""
        self.warnings: list[str] = []
        self.matchups: list[Matchup] = []
        self._places: dict[str, int] = {}
        with self._as_in_file():
            self.lay_out()
        refuse(self.problems, request.file)

    def plan_base(self, request: Request) -> Study:
        return plan(request)

    @abstractmethod
    def lay_out(self) -> None:
        """Read `asked` into `settings`, and enter the matchups. Faults go into `problems`."""

    def prepare(self, workers: Workers, out: Path, progress: bool) -> dict[str, Any]:
        """Whatever must come before the run begins. Gives what its manifest should keep of that."""
        return {}

    @abstractmethod
    def play(self, rounds: Rounds) -> Sequence[Mapping[str, Any]]:
        """Play the games, and give the result's rows."""

    def finish(self, result: Any) -> None:  # noqa: B027
        """Write whatever the output options ask for."""

    def play_beside(self, runner: Any, folder: Path) -> None:  # noqa: B027
        """Have the `Runner` play any other experiment that goes with this one."""

    def study(self) -> Study:
        log = self.base.log if self.question.games_are_kept else "games"
        return dataclasses.replace(self.base, matchups=tuple(self.matchups), recipes=(), log=log)

    def size(self) -> str:
        return study_size(self.study())

    def enter(self, matchup: Matchup) -> int:
        """A matchup's place in the run. One that is entered twice is played once."""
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
        """A study file has the options under the experiment's heading."""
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
