"""Typical and extreme games, each with its command and a page on which to watch it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from labsim.analysis.notable_games import COLUMNS, notable_games
from labsim.analysis.summaries import MatchupSummary
from labsim.core.game import Absent
from labsim.errors import ReplayError
from labsim.reporting.blocks import Code, Facts, Link, Note, Section
from labsim.reporting.html import PageFolder
from labsim.reporting.replay_page import Replay, write_replay
from labsim.reporting.reproduction import replay_command
from labsim.runs.store.experiment_record import grouped
from labsim.runs.store.replay import replay_game
from labsim.wording import capital, count, percent, series

KINDS = {
    "typical": "a typical {result}",
    "quickest": "the quickest {result}",
    "comeback": "the greatest comeback",
}
MOST_SENT = 24
"""Games told in a report as one file, unless it has more matchups: they are most of its size."""


def game_page(game_id: int) -> str:
    return f"game-{game_id}.html"


def games_to_read(
    matchup: MatchupSummary, folder: PageFolder, matchups: int, wanted: Mapping[int, str]
) -> Section:
    """`wanted` are games that an experiment links to, each with what it is."""
    foreseeable = matchup.has_turns and matchup.run.tracks and matchup.contested
    forecast = matchup.forecast if foreseeable else None
    asked = matchup.sample.games.filter(pl.col("game_id").is_in(list(wanted))).select(COLUMNS)
    picks = [row | {"kind": "wanted"} for row in asked.collect().to_dicts()]
    games = grouped([*picks, *notable_games(matchup.sample, forecast).to_dicts()], "game_id")
    endings = {ending.reason: ending.name for ending in matchup.run.endings}
    items: list[tuple[str | Link, list[str | Code | Link]]] = []
    failure, words = None, matchup.words
    told = list(games)[: max(1, len(wanted), MOST_SENT // matchups) if folder.sent else None]
    for game_id, rows in games.items():
        game, result = rows[0], matchup.overall.result(rows[0]["winner"])
        kinds = (KINDS[row["kind"]].format(result=result) for row in rows if row["kind"] in KINDS)
        title = capital(wanted.get(game_id) or series(kinds))
        text = (
            f"Game {game_id}: a {result} "
            f"(“{endings[game['reason']]}”) in {words.turn} {game['turns']}, "
            f"after {count(game['plays'], words.play)}."
        )
        if forecast and rows[-1]["kind"] == "comeback":
            lowest = percent(forecast.greatest_comeback["lowest"][0], 1)
            text += f" The winner's chance had been {lowest}."
        command = replay_command(matchup.run, matchup.sample.index, game_id)
        if game_id not in told:
            items.append((title, [text, Code(command)]))
            continue
        try:
            page = _write_game(matchup, folder, game_id, title, command)
        except ReplayError as error:
            failure = failure or str(error)
            items.append((title, [text, Code(command)]))
        else:
            items.append((Link(title, page), [text, Code(command)]))
    note = (
        "A typical game has its result's commonest ending, and of those the length and final "
        f"tracks nearest the middle. Each link leads to its game, to watch {words.play} by "
        f"{words.play}."
    )
    failed = [f"Not every game can be told: {failure}"] if failure else []
    return Section("games", "Games to read", [*failed, Facts(items), Note([note])])


def _write_game(
    matchup: MatchupSummary, folder: PageFolder, game_id: int, title: str, command: str
) -> str:
    account, page = replay_game(matchup.run, game_id, matchup.sample.index), game_page(game_id)
    game = matchup.run.game
    replay = Replay(game, account, game.sides[0], {})
    if not isinstance(game.reviewing, Absent):
        replay = replace(
            replay, chances=game.reviewing.chances(account), judge=game.reviewing.judge
        )
    about = {"name": matchup.name, "title": title, "game_id": game_id, "command": command}
    write_replay(replay, folder, page, "game.html", **about)
    return page
