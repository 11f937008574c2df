"""The flowchart as a player: which of its procedures answers which question."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, each, first, has, prefer
from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.events import effects as e
from labsim.games.labyrinth.events.data_event import choice_under_way
from labsim.games.labyrinth.events.effects import Effect
from labsim.games.labyrinth.events.jihadist_cells import RegionalAlQaeda
from labsim.games.labyrinth.events.two_sided import JayshAlMahdi
from labsim.games.labyrinth.players.flowchart import journeys, targets
from labsim.games.labyrinth.players.flowchart.priorities import any_of, by_chance
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import CAUCASUS, CENTRAL_ASIA, SCHENGEN, Countries, Country
from labsim.games.labyrinth.rules.constants import (
    HARD,
    JIHAD,
    MAJOR_JIHAD,
    MAX_WORLD_POSTURE,
    RECRUIT,
    UNMARKED,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.questions import Question
from labsim.games.labyrinth.rules.random_country import global_table, schengen_table, shia_mix_table
from labsim.games.labyrinth.rules.state import State

SHIFTS: Final = (q.IMPROVE, q.WORSEN, q.WIN_OVER, q.ESTRANGE)


@final
class FlowchartPlayer(Player):
    def choose(self, game: Match, question: Question, options: i64) -> i64:
        if question is q.BOT_OPERATION:
            return _operation(game, options)
        if question is q.BOT_RECRUIT:
            return targets.recruit_site(game, options & game.board.everywhere)
        if question is q.BOT_PLOT:
            return targets.plot_site(game, options & game.board.everywhere, False)
        if question is q.BOT_JIHAD:
            return targets.shift_site(game, options)
        if question is q.MAJOR_JIHAD_IN:
            return targets.major_jihad_site(game, options)
        if question is q.BOT_TRAVEL_TO:
            if options == SCHENGEN:
                return journeys.schengen_destination(game)
            return journeys.next_destination(game)
        if question is q.BOT_TRAVEL_FROM:
            return journeys.origin(game, game.subject, options)
        if question is q.RADICAL_TRAVEL:
            box = journeys.first_box(game.state, journeys.TO_MAJOR_JIHAD)
            return journeys.destination_in(game, box)
        if question is q.RADICAL_CELL or question is q.RADICAL_PLOT:
            return any_of(game, options, game.board.everywhere)
        if question is q.RADICAL_WORSEN:
            return any_of(game, options, game.board.muslim)
        if question.answers == q.A_CELL:
            return first(options)  # 9.3.1: Active, then Sleeper, then Sadr
        return _for_event(game, question, options)

    def choose_card(self, game: Match, question: Question, cards: Pile, may_pass: bool) -> i64:
        return cards.at(game.jihadist_stream.below(cards.size))


def _operation(game: Match, uses: i64) -> i64:
    """The operation that the flowchart picks among those possible (9.4.1)."""
    if has(uses, MAJOR_JIHAD):
        game.say("Flowchart: a Major Jihad could succeed")
        return MAJOR_JIHAD
    if has(uses, JIHAD):
        game.say("Flowchart: no Major Jihad could succeed, and a Good or Fair country has a cell")
        return JIHAD
    game.say("Flowchart: no Jihad is called for, and cells are Available")
    return RECRUIT


def _for_event(game: Match, question: Question, options: i64) -> i64:
    """A choice within an event (9.4.2.1, 9.6, and the Solo lines of the cards)."""
    state = game.state
    stream = game.jihadist_stream
    event = game.event
    choice = choice_under_way(game)
    if choice and question in SHIFTS:
        return targets.shift_site(game, prefer(options, _shiftable(state, choice.aims[0])))
    if question is q.PLACE_CELL:
        if options == state.board.shia_mix and event.card.like == "lebanon-war":
            return by_chance(game, shia_mix_table(game, stream))
        pool = state.board.muslim if isinstance(event, RegionalAlQaeda) else state.board.everywhere
        return any_of(game, options, pool)
    if question is q.PLACE_PLOT:
        return targets.plot_site(game, options, True)
    if question is q.SEEK_RECRUITS:
        return by_chance(game, global_table(state, stream, options, state.board.everywhere))
    if question is q.ROLL_POSTURE:
        return by_chance(game, schengen_table(stream, options))
    if question is q.ESTRANGE:
        return targets.shift_site(game, prefer(options, ~state.adversary))
    if question is q.WORSEN and not isinstance(event, JayshAlMahdi):
        return targets.shift_site(game, options)
    if question is q.ADD_AID or question is q.BESIEGE:
        return any_of(game, options, state.board.muslim)  # A handicap's markers
    if question is q.EX_KGB_TARGET:
        return _ex_kgb_target(game)
    if question.answers == q.A_COUNTRY and not options & ~state.board.everywhere:
        return any_of(game, options, state.board.everywhere)
    return stream.pick(options)


def _shiftable(state: State, aim: Effect) -> Countries:
    """The countries whose governance or alignment this effect would really change (S11)."""
    found = state.board.muslim
    if aim.kind == e.IMPROVE:
        return found & ~state.good
    if aim.kind == e.SHIFT:
        return found & ~(state.ally if aim.amount < 0 else state.adversary)
    for country in each(found if aim.kind == e.REGIME else i64(0)):
        same_level = aim.amount in (UNMARKED, state.governance(country))
        if same_level and aim.detail in (UNMARKED, state.alignment(country)):
            found &= ~bit(country)
    return found


def _ex_kgb_target(game: Match) -> Country:
    state = game.state
    now: i64 = 1 if has(state.hard, CAUCASUS) else -1 if has(state.soft, CAUCASUS) else 0
    then: i64 = -1 if state.us_posture() == HARD else 1
    balance = state.posture_balance() - now + then
    if clamp(balance, -MAX_WORLD_POSTURE, MAX_WORLD_POSTURE) != state.world_posture():
        game.say("Flowchart: the Caucasus would shift World Posture (9.6)")
        return CAUCASUS
    game.say("Flowchart: the Caucasus would not shift World Posture (9.6)")
    return CENTRAL_ASIA
