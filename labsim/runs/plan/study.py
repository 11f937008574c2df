"""A study and its matchups, checked and ready to play."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias, get_args

from labsim.core.difficulties import REPLACED, ladder
from labsim.core.game import Game, Scenario
from labsim.core.tables import DETAILS, Log
from labsim.games import GAMES
from labsim.games.scenarios import check_unfinished, load_scenario
from labsim.runs.plan.changes import BASE_VARIANT, combined
from labsim.runs.policies.loading import Player, load_player

ScenarioLike: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]

DEFAULT_GAMES = 1000
MODES = {0: "automatic", 1: "solitaire", 2: "two-player"}
"""By the number of players."""


@dataclass(frozen=True, eq=False)
class Matchup:
    """Everything but the seed that decides how a game goes: one row of a result."""

    game_id: str
    scenario_id: str
    scenario: Scenario
    players: tuple[Player, ...]
    """In the order of the game's sides."""
    variant: str = BASE_VARIANT
    counts_cards: bool = False
    """Whether it fills the `cards` table."""
    needed: bytes | None = None
    """A flag for each game id, where the other games are known without playing them."""
    least_log: Log = "games"
    """What it logs even where its study logs less."""

    @property
    def game(self) -> Game:
        return GAMES[self.game_id]

    @property
    def seats(self) -> int:
        """The number of players."""
        return int(self.scenario.get("players", len(self.game.deciding_sides)))

    @property
    def id(self) -> str:
        """Such as `lets-roll/basic/expert-vs-flowchart`; a length or variant is added."""
        decks = self.scenario.get("decks") or 1
        parts = [self.scenario_id, self.scenario.get("difficulty") or MODES[self.seats]]
        parts += [f"{decks}-decks"] if decks > 1 else []
        parts += ["-vs-".join(player.name for player in self.players)]
        parts += [self.variant] if self.variant != BASE_VARIANT else []
        return "/".join(parts)

    @property
    def has_person(self) -> bool:
        return any(player.human for player in self.players)

    @property
    def notice(self) -> str | None:
        return self.game.notice(self.scenario)

    @property
    def columns(self) -> dict[str, Any]:
        """The columns of the `games` table that describe this matchup."""
        return {
            "matchup": self.id,
            "scenario": self.scenario_id,
            "players": self.seats,
            **{key: self.scenario.get(key) for key in ("difficulty", "decks")},
            **{
                side: player.name
                for side, player in zip(self.game.sides, self.players, strict=True)
            },
            "variant": self.variant,
        }

    def logged(self, log: Log) -> Log:
        """What it logs in a study that logs so much."""
        return max(log, self.least_log, key=get_args(Log).index)

    def tables(self, log: Log) -> tuple[str, ...]:
        """The tables that its games fill."""
        log = self.logged(log)
        wanted = {
            "games": True,
            "turns": log != "games",
            "plays": log == "plays",
            **{table: log == "plays" and table in self.game.columns for table in DETAILS},
            "answers": not all(player.built_in for player in self.players),
            "cards": self.counts_cards,
        }
        return tuple(table for table, filled in wanted.items() if filled)


@dataclass(frozen=True)
class Recipe:
    """What a matchup is made from. With a change, it makes the matchup that `--set` would."""

    game: Game
    name: str
    source: ScenarioLike
    base: Path | None
    changes: Mapping[str, Any]
    players: Mapping[str, Player]
    """By side. One that is left out gets the scenario's default."""
    variant: str

    def matchup(self) -> Matchup:
        game = self.game
        _, scenario = load_scenario(self.source, self.changes, base=self.base)
        players = [
            self.players.get(side) or load_player(game, side, game.default_policy(side, scenario))
            for side in game.sides
        ]
        matchup = seat(game, self.name, scenario, players, self.variant)
        if matchup.scenario.get("difficulty") and not scenario.get("difficulty"):
            # Read as a two-player scenario, it has lost any difficulty that was asked for.
            changes = combined(self.changes, {"players": matchup.scenario["players"]})
            _, scenario = load_scenario(self.source, changes, base=self.base)
            matchup = seat(game, self.name, scenario, players, self.variant)
        return matchup


@dataclass(frozen=True)
class Study:
    """Matchups of one game, and how many games of each to play."""

    matchups: tuple[Matchup, ...]
    games: int = DEFAULT_GAMES
    seed: int = 0
    log: Log = "turns"
    command: str | None = None
    """The command line that plays it again, where there is one."""
    precision: float | None = None
    """Where given, the half-width of interval to play for, in place of `games`."""
    experiment: Mapping[str, Any] | None = None
    """The `kind` and `settings` of the experiment that it is played for."""
    recipes: tuple[Recipe, ...] = ()
    """One for each matchup, as `plan` gives them."""
    skill: tuple[Player, ...] = ()
    """The first side's other players, each of which plays the same matchups and seeds."""

    @property
    def game(self) -> Game:
        return self.matchups[0].game

    @property
    def difficulties(self) -> list[str]:
        """The game's and those of its scenarios' own, from the easiest."""
        return ladder(self.game.difficulties, (matchup.scenario for matchup in self.matchups))

    def players(self, side: str) -> dict[str, Player]:
        """A side's players, by name."""
        seated = (matchup.players[self.game.sides.index(side)] for matchup in self.matchups)
        return {player.name: player for player in seated}

    def played_by(self, player: Player) -> Study:
        """The same study at one other level of skill."""
        side = self.game.sides[0]
        recipes = (replace(each, players={**each.players, side: player}) for each in self.recipes)
        found = {matchup.id: (matchup, each) for each in recipes for matchup in [each.matchup()]}
        matchups, own = zip(*found.values(), strict=True)
        return replace(self, matchups=matchups, recipes=own, skill=())


def seat(
    game: Game, name: str, scenario: Scenario, players: Sequence[Player], variant: str
) -> Matchup:
    """A matchup under the rules, solitaire or two-player, that these players select."""
    check_unfinished(scenario)
    seated = game.seat(scenario, [player.policy for player in players])
    if REPLACED in seated and not seated["difficulty"]:
        seated = load_scenario(seated)[1]  # Two players play without an own difficulty's changes.
    return Matchup(game.id, name, seated, tuple(players), variant)
