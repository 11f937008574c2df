"""`hint`: what `advise` or the game's default player makes of a decision."""

from __future__ import annotations

from typing import Final

from labsim.api.terminal.screen import Screen
from labsim.runs.hosted_game import HostedGame
from labsim.runs.policies.loading import Player, load_player
from labsim.wording import count, percent

MOVES: Final = 4
GAMES: Final = {1: 150, 2: 30}
"""For each move, by the number of players: a hint should come within seconds."""


def default_player(game: HostedGame) -> Player:
    assert game.side
    return load_player(
        game.game, game.side, game.game.default_policy(game.side, game.saved.scenario)
    )


def give_hint(game: HostedGame, screen: Screen, adviser: Player) -> None:
    """It rests on the side's view alone."""
    assert game.decision
    screen.say(f"`{adviser.name}` would answer: {game.think(adviser).label}")
    if not game.host.begins_play(game.decision):
        return
    from labsim.api.advice import advise

    position = game.view.to_dict()
    games = GAMES[position["players"]]
    screen.say(
        f"`advise` ranks moves by {count(games, 'game')} each, and rates them by {games} more:"
    )
    print(end="", flush=True)
    try:
        advice = advise(position, side=game.side, moves=MOVES, games=games, jobs=1, progress=False)
    except KeyboardInterrupt:
        screen.say("No advice, then.")
        return
    for row in advice.iter_rows(named=True):
        wins = f"{percent(row['win_rate'])} ({percent(row['ci_low'])} to {percent(row['ci_high'])})"
        behind = ", clearly behind" if row["clearly_behind"] else ""
        screen.say(f"{row['move']}  ({row['card']}{behind})", f"  wins {wins:<18} ")
