"""Playing games for their tables, or one game for its story."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from labsim.core.account import Account
from labsim.core.batches import Legend, Numbered, batch, only_row, play_each
from labsim.core.game import Scenario
from labsim.core.narration import Chronicle
from labsim.core.policy import Outcome, Policy
from labsim.core.tables import Answers, Batch, Log
from labsim.games.terror_war.columns import COLUMNS, ENDINGS
from labsim.games.terror_war.data.names import STRATEGY_NAMES
from labsim.games.terror_war.logs.narrator import Narrator
from labsim.games.terror_war.logs.play_log import PlayLog
from labsim.games.terror_war.logs.recorder import Recorder
from labsim.games.terror_war.players.relay import Relay
from labsim.games.terror_war.rules.constants import STEPS
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.scenario_files.describe import TRACKS, changes
from labsim.games.terror_war.scenario_files.position import conceal, write_position
from labsim.games.terror_war.seating import Seating

VERDICTS: Final = {"us": "The US wins", "draw": "A draw", "terror": "The US loses"}


def play(
    scenario: Scenario,
    policies: Sequence[Policy],
    *,
    names: Sequence[str],
    seed: int,
    game_ids: Sequence[int],
    log: Log,
    count_events: bool = False,
) -> Batch:
    seating = Seating(scenario, seed)
    game = seating.match(policies[0], names[0])
    recorder = Recorder(game, seating.opening, log != "games", count_events)
    play_log = PlayLog(seating.rules, seating.opening.state.year)
    if log == "plays":
        game.watch(play_log, True)
    tape = seating.tape if isinstance(game.player, Relay) else None
    answers = play_each(partial(recorder.play, seating.key), game_ids, tape)
    plays = Numbered(
        play_log.rows,
        step=Legend(STEPS),
        answers=Legend(play_log.book.texts, play_log.answers),
        lines=Legend(play_log.book.texts, play_log.lines),
    )
    events = Legend(["none", *(event.id for event in game.events)])
    turns = Numbered(recorder.turns, event_1=events, event_2=events)
    return batch(
        COLUMNS,
        games=recorder.games,
        turns=turns if log != "games" else None,
        plays=plays if log == "plays" else None,
        answers=answers if tape else None,
        cards=recorder.cards if count_events else None,
    )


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
    game, first_year = seating.match(policies[0]), seating.opening.state.year
    chronicle = Chronicle(partial(write_position, game, scenario), changes)
    game.watch(Narrator(chronicle, seating.rules, first_year), True)
    recorder = Recorder(game, seating.opening, False)
    recorder.play(seating.key, game_id)

    row, ending = only_row(COLUMNS["games"], recorder.games), ENDINGS[game.ending]
    set_up, *entries = chronicle.entries
    return Account(
        title=f"{scenario['name']} at {scenario['difficulty']}, seed {seed}, game {game_id}",
        outcome=Outcome(ending.winner, ending.reason),
        verdict=verdict(game),
        entries=(
            replace(set_up, lines=(_opening(chronicle.positions[0]), *set_up.lines)),
            *entries,
        ),
        row=row,
        _positions=tuple(chronicle.positions),
        _conceal=conceal,
        turn_names={turn: str(first_year + turn - 1) for turn in range(1, row["turns"] + 1)},
    )


def verdict(game: Match) -> str:
    ending = ENDINGS[game.ending]
    return f"{VERDICTS[ending.winner]} in {game.state.year}: {ending.meaning}."


def _opening(position: Scenario) -> str:
    tracks = (f"{name} {position[key]}" for key, name in TRACKS.items() if position[key])
    return ", ".join([f"Strategy: {STRATEGY_NAMES[position['strategy']]}", *tracks])
