"""What the US may know, as numbers. A change of layout needs a new version of the environment."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import count, first
from labsim.core.fast.sheet import Sheet
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.board import COUNTRY_COUNT, PLACE_COUNT, POOL
from labsim.games.terror_war.rules.constants import STEP_COUNT
from labsim.games.terror_war.rules.forces import Forces
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.questions import Question
from labsim.games.terror_war.rules.roster import Units
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.strategies import conquests_owed

STRATEGIES: Final = 6
KINDS: Final = 48
EVENTS: Final = 63
UNITS: Final = 63
MANY: Final = 99


def observe(sheet: Sheet, game: Match, question: Question, deciding: bool) -> None:
    _tracks(sheet, game.state)
    _aftermath(sheet, game.state)
    _countries(sheet, game.state)
    _places(sheet, game.state)
    _units(sheet, game)
    _decision(sheet, game, question, deciding)


def _tracks(sheet: Sheet, state: State) -> None:
    sheet.number("turn", state.year - state.rules.first_year + 1, MANY)
    sheet.one_of("step", STEP_COUNT, state.step)
    sheet.one_of("strategy", STRATEGIES, state.strategy - 1)
    sheet.flags("strategies_used", STRATEGIES, state.strategies_used >> 1)
    sheet.flag("must_change", state.must_change)
    sheet.number("declarations", state.declarations, COUNTRY_COUNT)
    sheet.number("invasions", state.invasions, COUNTRY_COUNT)
    sheet.number("conquests_owed", conquests_owed(state), COUNTRY_COUNT)
    sheet.number("reserve_cap", state.reserve_cap, MANY, -1)
    sheet.number("ep", state.ep, 999)
    sheet.number("dos", state.dos, MANY)
    sheet.number("extra_dos", state.extra_dos, MANY, -MANY)
    sheet.number("extra_ep", state.extra_ep, MANY, -MANY)
    sheet.number("energy_payments", state.energy_payments, MANY)
    sheet.number("terror_loss", state.terror_loss, MANY)
    sheet.number("street", state.street, MANY, -MANY)
    sheet.number("al_qaeda_ep", state.al_qaeda_ep, MANY)
    sheet.number("al_qaeda_units", state.al_qaeda_units(), UNITS)
    sheet.number("taliban_units", count(state.local.in_play & state.rules.taliban), UNITS)
    sheet.one_of("uav_support", 2, state.uav_support - q.SUPPORT_BATTLE)


def _aftermath(sheet: Sheet, state: State) -> None:
    """What events and diplomacy have left behind."""
    sheet.flags("occurred", EVENTS, state.occurred)
    sheet.flags("pending", EVENTS, state.pending)
    sheet.number("civil_wars", state.civil_wars, MANY)
    sheet.flag("iran_allied", state.iran_allied)
    sheet.flag("iran_was_hostile", state.iran_was_hostile)
    sheet.flag("iran_facility", state.facility)
    sheet.flag("iran_bomb_known", state.bomb_known)
    sheet.flag("iran_bomb", state.bomb_known and state.bomb)
    sheet.flag("bin_laden_found", state.bin_laden_found)
    sheet.flag("offensive", state.offensive)
    sheet.flag("wmd", state.wmd)
    sheet.flag("corruption", state.year <= state.corruption_until)
    sheet.flag("syrian_war", state.syrian_war)
    sheet.flag("israel_occupied", state.israel_occupied)
    sheet.flag("peace_accord", state.peace_accord)
    sheet.flag("egypt_defeated", state.egypt_defeated)
    sheet.flag("pakistan_collapsed", state.pakistan_collapsed)
    sheet.flag("korea_escalated", state.korea_escalated)
    sheet.flag("broken_force", state.broken_force)
    sheet.flag("crisis_pending", state.crisis_pending)
    sheet.flag("crisis_survived", state.crisis_survived)
    sheet.flag("economy_sound", state.economy_sound)


def _countries(sheet: Sheet, state: State) -> None:
    sheet.flags("named", COUNTRY_COUNT, state.named)
    sheet.flags("hostile", COUNTRY_COUNT, state.hostile)
    sheet.flags("invaded", COUNTRY_COUNT, state.invaded)
    sheet.flags("conquered", COUNTRY_COUNT, state.conquered)
    sheet.flags("garrisoned", COUNTRY_COUNT, state.garrisoned)
    sheet.flags("abandoned", COUNTRY_COUNT, state.abandoned)
    sheet.flags("withdrawal_due", COUNTRY_COUNT, state.withdrawal_due)
    sheet.flags("israeli_conquests", COUNTRY_COUNT, state.israeli_conquests)
    sheet.flags("insurgency", COUNTRY_COUNT, state.insurgency)
    sheet.flags("pacified", COUNTRY_COUNT, state.pacified)
    sheet.flags("friendly_insurgency", COUNTRY_COUNT, state.friendly_insurgency)
    sheet.flags("regime_change", COUNTRY_COUNT, state.regime_change)
    sheet.flags("civil_war", COUNTRY_COUNT, state.civil_war)
    sheet.flags("bases", COUNTRY_COUNT, state.bases)
    sheet.flags("turkish_front", COUNTRY_COUNT, state.turkish_front)
    sheet.flags("talks", COUNTRY_COUNT, state.talks)
    sheet.flags("talks_last_turn", COUNTRY_COUNT, state.talks_last_turn)
    sheet.flags("talks_aided", COUNTRY_COUNT, state.talks_aided)
    sheet.flags("coin_aided", COUNTRY_COUNT, state.coin_aided)
    sheet.flags("bribed", COUNTRY_COUNT, state.bribed)
    sheet.flags("strike_leave", COUNTRY_COUNT, state.strike_leave)
    sheet.counts("oil_down", COUNTRY_COUNT, MANY, state.oil_down)


def _places(sheet: Sheet, state: State) -> None:
    western, local = state.rules.western, state.rules.local
    _spread(sheet, "troops", state.western, western.ground)
    _spread(sheet, "sof", state.western, western.sof)
    _spread(sheet, "air_and_sea", state.western, western.air | western.uav | western.fleets)
    _spread(sheet, "markers", state.western, western.markers)
    _spread(sheet, "local_forces", state.local, local.all & ~local.insurgents)
    _spread(sheet, "face_up", state.local, state.face_up)
    _spread(sheet, "face_down", state.local, state.face_down())
    sheet.part("western_strength", POOL, 999)
    for place in range(i64(POOL)):
        sheet.add(place, state.strength(state.western.at(place)))
    sheet.part("local_strength", POOL, 999)
    seen = ~state.face_down()
    for place in range(i64(POOL)):
        sheet.add(place, local.total(local.cf, state.local.at(place) & seen))
    sheet.one_of("bin_laden", PLACE_COUNT, state.bin_laden)


def _spread(sheet: Sheet, name: str, forces: Forces, units: Units) -> None:
    """How many of these counters each place has."""
    sheet.part(name, POOL, UNITS)
    units &= forces.in_play
    while units:
        sheet.add(forces.place_of(first(units)))
        units &= units - 1


def _units(sheet: Sheet, game: Match) -> None:
    state = game.state
    sheet.counts("unit_places", UNITS, PLACE_COUNT - 1, state.western.places)
    sheet.flags("ready", UNITS, state.ready())
    sheet.flags("awaited", UNITS, state.awaited)
    sheet.flags("upgraded", UNITS, state.upgraded)
    sheet.flags("struck", UNITS, state.struck)
    sheet.flags("spent", UNITS, game.spent)


def _decision(sheet: Sheet, game: Match, question: Question, deciding: bool) -> None:
    none: i64 = -1
    state, battle = game.state, game.battle
    sheet.one_of("kind", KINDS, question.index if deciding else none)
    sheet.one_of("unit", UNITS, game.unit if deciding else none)
    at = state.western.place_of(game.unit) if deciding and game.unit >= 0 else none
    sheet.one_of("unit_place", PLACE_COUNT, at)
    sheet.one_of("place", PLACE_COUNT, game.place if deciding else none)
    sheet.one_of("event", EVENTS, game.event if deciding else none)
    fighting = deciding and question in q.IN_BATTLE
    sheet.flag("attacking", fighting and battle.friends_attack)
    sheet.number("friends", battle.friends.strength(state) if fighting else i64(0), 999)
    sheet.number("enemies", battle.foes.strength(state) if fighting else i64(0), 999)
