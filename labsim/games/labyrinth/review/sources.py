"""From a game that was played, or from its account alone, to what a review needs."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from contextlib import suppress

from labsim.core.account import Account
from labsim.core.game import Scenario
from labsim.core.policy import Policy
from labsim.core.reenactment import IMAGINED, Reenactment, Span
from labsim.core.tables import Answers
from labsim.errors import ReplayError
from labsim.games.labyrinth.expert import Expert
from labsim.games.labyrinth.logs.recorder import Recorder
from labsim.games.labyrinth.players.expert.value_network import SURE
from labsim.games.labyrinth.policies import make_expert
from labsim.games.labyrinth.review.reenactment import LabyrinthReenactment
from labsim.games.labyrinth.review.span_log import SpanLog
from labsim.games.labyrinth.rules.constants import JIHADIST, US
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.scenario_files.position import read_position
from labsim.games.labyrinth.seating import Seating


def reenact(
    scenario: Scenario,
    policies: Sequence[Policy | None],
    *,
    seed: int,
    game_id: int,
    answers: Answers | None,
    side: int,
) -> Reenactment:
    seating = Seating(scenario, seed)
    if answers is not None:
        seating.tape.load(answers)
    found = LabyrinthReenactment(seating, side, game_id)
    game = seating.match(*(seating.player(each, policies[each]) for each in (US, JIHADIST)))
    found.spans[0].add_luck()
    game.watch(SpanLog(side, found.spans, opens=True), False)
    with suppress(ReplayError):  # The answers of an unfinished game run out.
        Recorder(game, seating.opening, False, False).play(seating.key, game_id)
        found.won = game.winner == side
    return found


def reenact_account(account: Account) -> Reenactment:
    """A solitaire game whose dice cannot be rolled again. Each play keeps its first stage."""
    seating = Seating(account._positions[0], 0)
    found = LabyrinthReenactment(seating, US, zlib.crc32(str(account).encode()))
    found.spans[0].broken = True
    for entry in account.entries:
        if entry.play and entry.move and entry.side == "us":
            span = Span(entry.play, seating.match(found.expert, found.other), entry.turn)
            _set_out(seating, span.bookmark, account, entry.play)
            found.first_stage(span, entry.move)
            found.spans.append(span)
        elif entry.title == "Correction":
            found.spans[-1].broken = True
    found.won = account.winner == "us" if account.winner else None
    found.spans[-1].broken |= found.won is None
    return found


def chances(account: Account) -> dict[int, float]:
    """`expert`'s estimate before each play of the US."""
    seating = Seating(account._positions[0], 0)
    expert = make_expert(Expert(), US, seating.rules, seating.events)
    game, found = seating.match(expert, expert), {}
    expert.start(game)
    for entry in account.entries:
        if entry.play and entry.side == "us":
            _set_out(seating, game, account, entry.play)
            found[entry.play] = expert.foresee(game) / SURE
    return found


def _set_out(seating: Seating, game: Match, account: Account, play: int) -> None:
    """Give the game the position just before a play."""
    game.seed(IMAGINED, play)
    position = account._positions[play - 1]
    game.state.copy_from(read_position(position, seating.rules, list(seating.deck)))
    game.plays = play - 1
