"""Playing games for their tables, or one game for its story."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from functools import partial

from labsim.core.account import Account, Entry
from labsim.core.batches import Legend, Numbered, batch, only_row, play_each, reserve
from labsim.core.columns import with_board
from labsim.core.game import Scenario
from labsim.core.narration import Chronicle
from labsim.core.policy import Outcome, Policy
from labsim.core.tables import Answers, Batch, Log
from labsim.games.labyrinth.columns import COLUMNS, ENDINGS, board_of
from labsim.games.labyrinth.logs.narrator import Narrator
from labsim.games.labyrinth.logs.recorder import Recorder
from labsim.games.labyrinth.logs.table_log import PHASES, PURPOSES, SOURCES, TableLog
from labsim.games.labyrinth.players.relay import Relay
from labsim.games.labyrinth.rules.constants import JIHADIST, SIDES, US, USES
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.scenario_files.card_text import faces
from labsim.games.labyrinth.scenario_files.describe import changes
from labsim.games.labyrinth.scenario_files.hidden import conceal
from labsim.games.labyrinth.scenario_files.position import PositionWriter
from labsim.games.labyrinth.seating import Seating

TURN_ROWS = 8
"""About the most rows of `turns` that a game has for each deck."""


def play(
    scenario: Scenario,
    policies: Sequence[Policy],
    *,
    names: Sequence[str],
    seed: int,
    game_ids: Sequence[int],
    log: Log,
    count_cards: bool = False,
) -> Batch:
    seating = Seating(scenario, seed)
    game = seating.match(*(seating.player(s, policies[s], names[s]) for s in (US, JIHADIST)))
    recorder = Recorder(game, seating.opening, log != "games", count_cards)
    columns = with_board(COLUMNS, board_of(scenario))
    if log != "games":
        reserve(recorder.turns, columns["turns"], len(game_ids) * TURN_ROWS * scenario["decks"])
    table_log = TableLog()
    if log == "plays":
        game.watch(table_log, False)
    taping = isinstance(game.us, Relay) or isinstance(game.jihadist, Relay)
    tape = seating.tape if taping else None
    answers = play_each(partial(recorder.play, seating.key), game_ids, tape)
    return batch(
        columns,
        games=recorder.games,
        turns=recorder.turns if log != "games" else None,
        **(_play_tables(table_log, game) if log == "plays" else {}),
        answers=answers if taping else None,
        cards=recorder.cards if count_cards else None,
    )


def _play_tables(log: TableLog, game: Match) -> dict[str, Numbered]:
    return {
        "plays": Numbered(
            log.plays,
            side=Legend(SIDES),
            use=Legend(USES),
            targets=Legend(game.board.ids, log.targets),
            move=Legend(log.writer.book.texts, log.words),
        ),
        "rolls": Numbered(
            log.rolls,
            purpose=Legend(PURPOSES),
            country=Legend(game.board.ids),
            success=Legend((False, True)),
            phase=Legend(PHASES),
            faces=Legend(range(7)),
            event=Legend(range(len(game.events))),
        ),
        "hands": Numbered(log.hands, side=Legend(SIDES), source=Legend(SOURCES)),
    }


class CardReader(Chronicle):
    """Gives each event's text where it occurs."""

    def __init__(self, scenario: Scenario, game: Match) -> None:
        super().__init__(partial(PositionWriter(scenario), game), changes)
        self.game = game
        self.faces = {number: face for face in faces(scenario) for number in face.numbers}

    def say(self, text: str) -> None:
        super().say(text)
        if (face := self.faces.get(self.game.card)) and text == f"Event: {face.name}":
            self.lines.append(f"\u201c{face.line}\u201d")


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
    chronicle = CardReader(scenario, game)
    game.watch(Narrator(chronicle), True)
    recorder = Recorder(game, seating.opening, False, False)
    recorder.play(seating.key, game_id)

    ending = ENDINGS[game.ending]
    mode = f"solitaire at {scenario['difficulty']}" if game.rules.solitaire else "two players"
    set_up, *entries = chronicle.entries
    return Account(
        title=f"{scenario['name']}, {mode}, seed {seed}, game {game_id}",
        outcome=Outcome(ending.winner, ending.reason),
        verdict=verdict(game),
        entries=(_with_hands(set_up, chronicle.positions[0], game), *entries),
        row=only_row(COLUMNS["games"], recorder.games),
        _positions=tuple(chronicle.positions),
        _conceal=conceal,
    )


def verdict(game: Match) -> str:
    winner = "The US wins" if game.winner == US else "The Jihadists win"
    return f"{winner} in turn {game.state.turn}: {ENDINGS[game.ending].meaning}."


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
