"""Playing games for their tables, or one game for its story."""

from __future__ import annotations

import dataclasses
import time
from collections.abc import Callable, Sequence
from typing import Any, Final

import numpy as np

from labsim.engine.account import Account, Entry
from labsim.engine.fast.pile import Pile
from labsim.engine.game import Answers, Batch, Log, Scenario, Table
from labsim.engine.policy import Outcome, Policy
from labsim.games.labyrinth.columns import COLUMNS, ENDINGS
from labsim.games.labyrinth.files.describe import changes
from labsim.games.labyrinth.files.position import PositionWriter
from labsim.games.labyrinth.logs.narrator import Narrator
from labsim.games.labyrinth.logs.recorder import Recorder
from labsim.games.labyrinth.logs.scribe import Scribe
from labsim.games.labyrinth.players.relay import Relay
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.terms import JIHADIST, US
from labsim.games.labyrinth.seating import Seating

SECONDS_BETWEEN_REPORTS: Final = 0.2


def play(
    scenario: Scenario,
    policies: Sequence[Policy],
    *,
    names: Sequence[str],
    seed: int,
    game_ids: Sequence[int],
    log: Log,
    count_cards: bool = False,
    progress: Callable[[int], None] | None = None,
) -> Batch:
    seating = Seating(scenario, seed)
    game = seating.match(*(seating.player(s, policies[s], names[s]) for s in (US, JIHADIST)))
    recorder = Recorder(game, seating.opening, log != "games", count_cards)
    scribe = Scribe(scenario["turn"])
    if log == "plays":
        game.watch(scribe, False)
    taping = isinstance(game.us, Relay) or isinstance(game.jihadist, Relay)
    tapes = []

    unreported, next_report = 0, time.monotonic() + SECONDS_BETWEEN_REPORTS
    for game_id in game_ids:
        recorder.play(seating.key, game_id)
        if taping:
            answers = seating.tape.save()
            tapes.append((game_id, answers.choices, answers.notes))
            seating.tape.clear()
        unreported += 1
        if progress and time.monotonic() >= next_report:
            progress(unreported)
            unreported, next_report = 0, time.monotonic() + SECONDS_BETWEEN_REPORTS
    if progress and unreported:
        progress(unreported)

    tables = {"games": _from_numbers("games", recorder.games)}
    if log != "games":
        tables["turns"] = _from_numbers("turns", recorder.turns)
    if log == "plays":
        tables["plays"] = _from_rows("plays", scribe.rows)
    if taping:
        tables["answers"] = _from_rows("answers", tapes)
    if count_cards:
        tables["cards"] = _from_numbers("cards", recorder.cards)
    return Batch(tables)


def _from_numbers(table: str, numbers: Pile) -> Table:
    columns = COLUMNS[table]
    buffer: Any = numbers.items if numbers.size else b""
    rows = np.frombuffer(buffer, np.int64, numbers.size).reshape(-1, len(columns))
    return {
        column.name: rows[:, i].astype("int8" if column.labels else column.type)
        for i, column in enumerate(columns)
    }


def _from_rows(table: str, rows: Sequence[tuple[Any, ...]]) -> Table:
    return {column.name: [row[i] for row in rows] for i, column in enumerate(COLUMNS[table])}


def narrate(
    scenario: Scenario,
    policies: Sequence[Policy | None],
    *,
    seed: int,
    game_id: int,
    answers: Answers | None = None,
) -> Account:
    seating = Seating(scenario, seed, wraps_errors=False)
    if answers is not None:
        seating.tape.load(answers)
    game = seating.match(*(seating.player(side, policies[side]) for side in (US, JIHADIST)))
    narrator = Narrator(PositionWriter(scenario), changes)
    game.watch(narrator, True)
    recorder = Recorder(game, seating.opening, False, False)
    recorder.play(seating.key, game_id)

    row: dict[str, Any] = {}
    for column, number in zip(COLUMNS["games"], recorder.games.to_list(), strict=True):
        row[column.name] = column.labels[number] if column.labels else number
    row["us_won"] = bool(row["us_won"])
    ending = ENDINGS[game.ending]
    mode = f"solitaire at {scenario['difficulty']}" if game.rules.solitaire else "two players"
    winner = "The US wins" if game.winner == US else "The Jihadists win"
    set_up, *entries = narrator.entries
    return Account(
        title=f"{scenario['name']}, {mode}, seed {seed}, game {game_id}",
        outcome=Outcome(ending.winner, ending.reason),
        verdict=f"{winner} in turn {game.state.turn}: {ending.meaning}.",
        entries=(_with_hands(set_up, narrator.positions[0], game), *entries),
        row=row,
        _positions=tuple(narrator.positions),
    )


def _with_hands(set_up: Entry, opening: Scenario, game: Match) -> Entry:
    hands = {
        "us": "US hand",
        "jihadist": "Jihadist pile" if game.rules.solitaire else "Jihadist hand",
    }
    lines = list(set_up.lines)
    for side, name in hands.items():
        cards = ", ".join(f"{card} {game.events[card].name}" for card in opening["hands"][side])
        lines.append(f"{name}: {cards or 'empty'}")
    return dataclasses.replace(set_up, lines=tuple(lines))
