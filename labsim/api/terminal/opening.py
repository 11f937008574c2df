"""Sitting down to a new game, or to a saved one."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from shlex import quote
from typing import Any

from labsim.api.terminal.sitting import Sitting
from labsim.core.account import Account
from labsim.core.game import Game
from labsim.errors import BadInput
from labsim.runs.arguments import Changes, PathLike
from labsim.runs.hosted_game import HostedGame, open_game
from labsim.runs.plan.changes import changes_of, setting_words
from labsim.runs.plan.study import Matchup
from labsim.runs.policies.loading import Player, built_in_player, load_player
from labsim.runs.saved_game import GameFile, SavedGame, read_game


def begin(
    matchup: Matchup,
    seed: int,
    game_id: int,
    *,
    table: bool,
    dice: bool,
    save: PathLike | None,
    given: Mapping[str, Any],
) -> Account:
    """`given` has the policies as they were named, by side."""
    if dice and not table:
        raise BadInput("dice: your own dice are for a game at the table; add --table")
    players = dict(zip(matchup.game.sides, matchup.players, strict=True))
    records = {side: {"name": player.name, **player.record} for side, player in players.items()}
    game = _hosted(SavedGame(matchup.scenario, seed, game_id, records, table, dice), players)
    file = GameFile.unnamed(matchup.scenario_id) if save is None else GameFile.named(_path(save))
    return _play(game, file, given)


def go_on(
    source: PathLike,
    *,
    table: bool,
    dice: bool,
    save: PathLike | None,
    changes: Changes,
    given: Mapping[str, Any],
) -> Account:
    """The moves are checked before any policy is loaded, and before anything is written."""
    path = _path(source)
    saved = read_game(path)
    over = open_game(path, saved=saved).outcome is not None
    copy = save is not None and _path(save).resolve() != path.resolve()
    if saved.signature != saved.game.signature and not copy:
        raise BadInput(
            f"{path}: was saved by another engine, of labsim {saved.labsim}. Its moves are still "
            "legal, but the rules or players may differ from here on; to go on in a copy, add "
            "--save NEW"
        )
    if table and not saved.table:
        raise BadInput(f"table: {path} was begun without it")
    for side in (side for side, policy in given.items() if policy is not None):
        if side not in saved.game.deciding_sides:
            raise BadInput(f"{side}: this game has no such side to play")
    players = {
        side: _player(saved.game, side, saved.players[side], given.get(side), over)
        for side in saved.game.deciding_sides
    }
    game = _hosted(saved, {side: player for side, player in players.items() if player})
    if changes:
        game.correct(" ".join(setting_words(changes_of(changes))))
    if dice:
        game.ask_dice("on")
    return _play(game, GameFile.named(_path(save or path)) if copy else GameFile(path), given)


def _path(path: PathLike) -> Path:
    return Path(os.path.expanduser(path))


def _is_whole(record: Mapping[str, Any]) -> bool:
    """Whether a saved game holds all that makes the policy."""
    settings = record.get("settings")
    return "built_in" in record and isinstance(settings, dict) and "networks" not in settings


def _player(
    game: Game, side: str, record: Mapping[str, Any], source: Any, over: bool
) -> Player | None:
    name = record["name"]
    if source is not None:
        player = load_player(game, side, source)
        if player.name != name:
            raise BadInput(f"{side}: {name} plays that side of this game, not {player.name}")
        return player
    if _is_whole(record):
        policy = game.policy(side, str(record["built_in"]), record["settings"])
        return built_in_player(game, side, name, policy)
    if record.get("human") or over:
        return None
    raise BadInput(
        f"{side}: this game's {name} comes from a file of its own, which a saved game never "
        f"loads; to go on, name it again with --{side}"
    )


def _hosted(saved: SavedGame, players: Mapping[str, Player]) -> HostedGame:
    viewers = saved.people or ([saved.game.sides[0]] if saved.table else [])
    policies = {side: player for side, player in players.items() if not player.human}
    return HostedGame(saved, viewers, policies)


def _play(game: HostedGame, file: GameFile, given: Mapping[str, Any]) -> Account:
    saved = game.saved
    if game.viewers:
        own = [side for side in game.policies if not _is_whole(saved.players[side])]
        names = {side: given[side] if isinstance(given[side], str) else "POLICY" for side in own}
        sitting = Sitting(game, file, "".join(f" --{s} {quote(n)}" for s, n in names.items()))
        sitting.run()
        game = sitting.game
        return (HostedGame(game.saved) if game.outcome else game).account()
    try:
        while not game.outcome:
            game.answer(game.think())
    except BaseException:
        file.save(HostedGame(game.saved).record())
        raise
    file.save(game.record())
    return game.account()
