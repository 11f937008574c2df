"""Who plays each side of a stepped game, and under which rules."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from labsim.core.game import Game
from labsim.core.policy import BuiltIn, is_built_in
from labsim.core.stepping import MOST_KINDS_KEPT, SteppingSeating
from labsim.errors import BadInput
from labsim.games import GAMES
from labsim.runs.arguments import Changes, request
from labsim.runs.limits import whole_number
from labsim.runs.plan.changes import changes_of, combined
from labsim.runs.plan.planner import only_matchup
from labsim.runs.plan.study import ScenarioLike
from labsim.runs.playthrough import Players, seating_of
from labsim.runs.policies.loading import Player, PolicyLike, load_player


def plan_seats(
    scenario: ScenarioLike | None,
    players: int | None,
    difficulty: str | None,
    decks: int | None,
    changes: Changes,
    given: Mapping[str, Any],
) -> tuple[SteppingSeating, Players]:
    """The caller has each side that no rulebook bot has, and for which no policy is given."""
    arguments: tuple[Any, ...] = scenario, players, difficulty, decks, changes, tuple(given.items())
    # Planning takes as long as several games, so a plan is kept unless it might read a file.
    scenarios, policies = _built_in_names()
    plain = changes is None and scenario in scenarios and all(p in policies for p in given.values())
    plain = plain and {type(players), type(difficulty), type(decks)} <= {str, int, type(None)}
    return (_planned if plain else _plan)(*arguments)


@lru_cache(maxsize=1)
def _built_in_names() -> tuple[list[str | None], list[str | None]]:
    """Of the scenarios, and of the policies."""
    games = GAMES.values()
    policies = (name for game in games for side in game.sides for name in game.policy_names(side))
    return [None, *(name for game in games for name in game.scenarios())], [None, *policies]


def _plan(
    scenario: ScenarioLike | None,
    players: int | None,
    difficulty: str | None,
    decks: int | None,
    changes: Changes,
    policies: tuple[tuple[str, Any], ...],
) -> tuple[SteppingSeating, Players]:
    given = dict(policies)
    if players is not None:
        players = whole_number("players", players, 1, 2)
        changes = combined(changes_of(changes), {"players": players})
    asked = request(scenario, difficulty=difficulty, decks=decks, set=changes, **given)
    matchup = only_matchup(asked)
    if players not in (None, matchup.seats):
        raise BadInput(f"players: with {matchup.players[1].name} it must be {matchup.seats}")
    seating, game = seating_of(matchup.scenario), matchup.game
    return seating, tuple(
        player if given.get(side) is not None or player.name in seating.bots else None
        for side, player in zip(game.deciding_sides, matchup.players, strict=False)
    )


_planned = lru_cache(maxsize=16)(_plan)


def load_seat(seating: SteppingSeating, game: Game, side: int, source: PolicyLike) -> Player:
    """A policy that can play a side under the rules in force."""
    key: object = None
    if isinstance(source, BuiltIn) and is_built_in(source):
        key = side, type(source), repr(source.settings)
    elif isinstance(source, str) and source in _built_in_names()[1]:
        key = side, source
    if key in seating.loaded:
        player: Player = seating.loaded[key]
        return player
    scenario = seating.scenario
    player = load_player(game, game.sides[side], source)
    usual = [game.policy(each, game.default_policy(each, scenario), {}) for each in game.sides]
    seated = game.seat(scenario, [*usual[:side], player.policy, *usual[side + 1 :]])
    if seated.get("players") != scenario.get("players"):
        rules = "solitaire" if scenario["players"] == 1 else "two-player"
        raise BadInput(f"policy {player.name} cannot take over in a game under the {rules} rules")
    if key and len(seating.loaded) < MOST_KINDS_KEPT:
        seating.loaded[key] = player
    return player
