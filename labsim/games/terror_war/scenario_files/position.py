"""Converting between a scenario's keys and the engine's state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final

from labsim.core.fast.bits import count, each, first, has
from labsim.core.game import Scenario
from labsim.games.terror_war.data import STRATEGIES
from labsim.games.terror_war.data.components import components
from labsim.games.terror_war.data.names import kebab
from labsim.games.terror_war.rules.board import (
    BASES,
    GONE,
    IDS,
    IRAN,
    POOL,
    SYRIA,
    TALIBAN_LANDS,
    TRANSIT,
    places_named,
    region_of,
)
from labsim.games.terror_war.rules.constants import INCOME, REASONS, STEPS, UNDER_WAY, WINNERS
from labsim.games.terror_war.rules.economy import yearly_dos
from labsim.games.terror_war.rules.hostility import beyond_cap
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.parameters import Rules
from labsim.games.terror_war.rules.questions import DONE, SUPPORT_BATTLE, SUPPORT_COIN
from labsim.games.terror_war.rules.set_up import Opening, printed_opening
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.status import STATUSES as STATUS_IDS
from labsim.games.terror_war.rules.status import status_of
from labsim.games.terror_war.scenario_files.bar_keys import bar
from labsim.games.terror_war.scenario_files.position_keys import (
    CIVIL_WARS,
    COUNTRY_IDS,
    COUNTRY_KEYS,
    STATUS_FLAGS,
    STATUSES,
    UAV_SUPPORTS,
)

INVADABLE: Final = places_named(["afghanistan", "pakistan", "iran", "iraq", "syria"])
_UAV_SUPPORTS: Final = (DONE, SUPPORT_BATTLE, SUPPORT_COIN)
_OFF_THE_MAP: Final = {"hiding": POOL, "dead": GONE}

_SAME_NAME: Final = (
    *("year", "must_change", "declarations", "invasions", "ep", "dos", "energy_payments"),
    *("terror_loss", "street", "al_qaeda_ep", "decoy", "offensive", "wmd", "wmd_check_due"),
    *("iran_was_hostile", "event_ignored", "civil_wars", "syrian_war", "israel_occupied"),
    *("peace_accord", "egypt_defeated", "pakistan_collapsed", "korea_escalated", "broken_force"),
    *("crisis_pending", "crisis_survived", "economy_sound", "regime_change_tried"),
    *("turks_withdrawn", "extra_ep"),
)
_PLAIN: Final = {key: key for key in _SAME_NAME} | {
    f"iran_{field}": field for field in ("bomb", "bomb_known", "bomb_barred", "facility")
}
"""Keys, and the fields of `State` that hold them as they are."""
_YEARS: Final = ("gulf_war_year", "arab_israeli_war_year", "corruption_until")
_EVENT_SETS: Final = ("occurred", "pending")
_SETS_OF_SAME_NAME: Final = (
    *("hostile", "invaded", "conquered", "garrisoned", "hostile_by_event", "abandoned"),
    *("withdrawal_due", "friendly_insurgency", "regime_change", "turkish_front", "talks"),
    *("talks_last_turn", "talks_aided", "coin_aided", "bribed", "strike_leave"),
)
_COUNTRY_SETS: Final = {key: key for key in _SETS_OF_SAME_NAME} | {
    "declared": "named",
    "base": "bases",
    "israeli_conquest": "israeli_conquests",
}
"""A country's keys, and the sets of `State` that they put it in."""
_OWN_KEYS: Final = [
    *(name for name, key in COUNTRY_KEYS.items() if key.default is not None and name != "status"),
    "base_lost",
]


def read_position(scenario: Scenario, rules: Rules) -> Opening:
    """The set-up with the scenario's keys over it, and what is left to draw for each game."""
    opening = printed_opening(rules, STRATEGIES.index(scenario["strategy"]) + 1)
    state = opening.state
    state.step = STEPS.index(scenario["step"])
    bar(state, scenario.get("barred", {}).get("us", ()))
    for country, id_ in enumerate(COUNTRY_IDS):
        _read_country(state, country, scenario["countries"].get(id_, {}))
    _read_strategy(state, scenario)
    _read_counters(opening, scenario)
    _read_bin_laden(opening, scenario)

    state.year = scenario["year"]
    state.extra_dos += scenario["extra_dos"] or 0
    state.dos = yearly_dos(state) if state.step > INCOME else 0
    state.civil_wars = count(state.civil_war)
    for key, field in _PLAIN.items():
        if scenario.get(key) is not None:
            setattr(state, field, scenario[key])
    state.iran_was_hostile |= has(state.hostile, IRAN)
    for key in _YEARS:
        setattr(state, key, scenario[key] or 0)
    for key in _EVENT_SETS:
        setattr(state, key, _set_of(scenario[key], _event_ids(rules)))
    state.uav_support = _UAV_SUPPORTS[UAV_SUPPORTS.index(scenario["uav_support"])]
    opening.draws_bomb = scenario["iran_bomb"] is None
    opening.draws_diplomacy &= scenario["extra_dos"] is None
    return opening


def _event_ids(rules: Rules) -> list[str]:
    return [kebab(id_) for id_ in rules.values["events"]]


def _set_of(members: Iterable[str], ids: Sequence[str]) -> int:
    return sum(1 << ids.index(member) for member in members if member in ids)


def _implied(country: int, keys: Mapping[str, Any]) -> dict[str, Any]:
    """A country's keys, with those left out following from its status."""
    given = {key: value for key, value in keys.items() if value is not None}
    found = {**{name: key.default for name, key in COUNTRY_KEYS.items()}, **given}
    by_the_us = has(INVADABLE, country) and not found["israeli_conquest"]
    for flag in STATUS_FLAGS:
        usual = flag in STATUSES[found["status"]]
        if found[flag] is None:
            found[flag] = usual and (by_the_us or "conquered" not in STATUSES[found["status"]])
    declared = (found["hostile"] or found["invaded"]) and not found["hostile_by_event"]
    found["declared"] = given.get("declared", declared and country != SYRIA)
    found["garrisoned"] = given.get("garrisoned", found["conquered"] and not found["abandoned"])
    return found


def _read_country(state: State, country: int, written: Mapping[str, Any]) -> None:
    keys, here = _implied(country, written), 1 << country
    for key, field in _COUNTRY_SETS.items():
        if keys[key] is not None:
            setattr(state, field, getattr(state, field) & ~here | here * keys[key])
    state.restive |= here * (keys["status"] in ("insurgency", "unsettled", "pacified"))
    state.insurgency |= here * (keys["status"] == "insurgency")
    state.pacified |= here * (keys["status"] == "pacified")
    state.civil_war |= here * (keys["civil_war"] != "none")
    state.new_civil_war |= here * (keys["civil_war"] == "new")
    state.long_civil_war |= here * (keys["civil_war"] == "long")
    state.base_lost[country] = keys["base_lost"] or 0
    state.oil_down[country] = keys["oil_down"]
    if keys["base"] is None and (keys["base_lost"] or state.restive & here):
        state.bases &= ~here
    if country == IRAN:
        state.iran_allied = keys["allied"]


def _read_strategy(state: State, scenario: Scenario) -> None:
    earlier = [STRATEGIES.index(id_) + 1 for id_ in scenario["earlier_strategies"]]
    state.strategies_used |= sum(1 << number for number in earlier)
    state.declarations = count(state.named)
    enemies = state.named | state.hostile_by_event | 1 << SYRIA
    state.invasions = count(enemies & state.invaded & ~beyond_cap(state.strategy))
    if scenario["reserve_cap"] is not None:
        state.reserve_cap = scenario["reserve_cap"]
    elif earlier and state.terms().inherits_reserve_cap:
        state.reserve_cap = state.rules.strategy(earlier[-1]).reserve_cap


def _read_counters(opening: Opening, scenario: Scenario) -> None:
    state, places = opening.state, scenario["counters"]
    western, local = state.rules.western, state.rules.local
    if not scenario["from_set_up"]:
        state.western.move_all(western.all, POOL)
        state.local.move_all(local.all, POOL)
        state.face_up = state.fielded = opening.undrawn = 0
    for country in each(state.conquered | state.israeli_conquests):  # 3.6
        state.local.move_all(state.rules.armies[country], GONE)
    named = _set_of(places, local.ids)
    _free_stand_ins(opening, named)
    for forces, roster in ((state.western, western), (state.local, local)):
        for unit, id_ in enumerate(roster.ids):
            if id_ in places:
                forces.move(unit, IDS.index(places[id_]))

    def listed(key: str) -> int:
        return _set_of(scenario[key], western.ids)

    in_play, coming = state.western.in_play, state.western.at(TRANSIT)
    state.upgraded = listed("upgraded") & (in_play | coming)
    state.awaited = listed("on_loan") & in_play | coming
    state.tied, state.confined, state.struck = listed("tied"), listed("confined"), listed("struck")
    state.visiting = listed("visiting") & in_play
    state.fielded |= listed("fielded") | (in_play | coming) & ~western.touring
    for unit, id_ in enumerate(western.ids):
        serving = has(in_play & western.touring, unit)
        state.due[unit] = scenario["due"].get(id_, scenario["year"] + 1 if serving else 0)

    at_large = state.local.in_play & local.insurgents
    unknown = _set_of(scenario["unknown"], local.ids) & at_large
    state.face_up = (state.face_up & ~named | _set_of(scenario["face_up"], local.ids)) & at_large
    opening.undrawn |= unknown
    opening.mingled = unknown & state.face_down() & state.local.within_any(TALIBAN_LANDS)


def _free_stand_ins(opening: Opening, named: int) -> None:
    """The set-up still draws its insurgents, as far as counters are left that are not named."""
    state, rules = opening.state, opening.state.rules
    for unit in each(opening.undrawn & named):
        nation = rules.taliban if has(rules.taliban, unit) else rules.al_qaeda
        opening.undrawn &= ~(1 << unit)
        if spare := nation & state.local.at(POOL) & ~named:
            state.local.move(first(spare), state.local.place_of(unit))
            state.face_up |= has(state.face_up, unit) << first(spare)
            opening.undrawn |= 1 << first(spare)


def _read_bin_laden(opening: Opening, scenario: Scenario) -> None:
    state, where = opening.state, scenario["bin_laden"]
    if where is not None:
        place = _OFF_THE_MAP[where] if where in _OFF_THE_MAP else IDS.index(where)
        state.bin_laden_found |= place != state.bin_laden
        state.bin_laden = place
    if scenario["bin_laden_found"] is not None:
        state.bin_laden_found = scenario["bin_laden_found"]
    state.bin_laden_found &= state.bin_laden < POOL
    opening.draws_decoy = scenario["decoy"] is None and _may_be_decoy(state)


def _may_be_decoy(state: State) -> bool:
    lurking = state.bin_laden < POOL and not state.bin_laden_found
    return lurking and bool(state.rules.values["options"]["uncertain_bin_laden"])


def write_position(game: Match, scenario: Scenario, face_down: bool = False) -> Scenario:
    """The position of a game of this scenario. With `face_down`, as the US sees it."""
    over = game.ending != UNDER_WAY
    return {
        **scenario,
        **_write(game.state, face_down),
        "winner": WINNERS[game.ending] if over else None,
        "reason": REASONS[game.ending] if over else None,
    }


def conceal(position: Scenario) -> dict[str, Any]:
    """The keys of a position with nothing left to draw, as the US sees them."""
    return _write(read_position(position, Rules(components(position))).state, True)


def spelled_out(scenario: Scenario) -> Scenario:
    """The scenario with all that it leaves to the set-up filled in, except what each game draws."""
    opening = read_position(scenario, Rules(components(scenario)))
    position = {**scenario, **_write(opening.state, False)}
    position["unknown"] = _ids(opening.undrawn, opening.state.rules.local.ids)
    undrawn = ("iran_bomb", "decoy", "extra_dos")
    drawn = (opening.draws_bomb, opening.draws_decoy, opening.draws_diplomacy)
    return position | {key: None for key, draws in zip(undrawn, drawn, strict=True) if draws}


def _ids(members: int, ids: Sequence[str]) -> list[str]:
    return [ids[member] for member in each(members)]


def _write(state: State, face_down: bool) -> dict[str, Any]:
    rules, western = state.rules, state.rules.western
    off_the_map = {place: word for word, place in _OFF_THE_MAP.items()}
    earlier = state.strategies_used & ~(1 << state.strategy)
    inherited = state.terms().inherits_reserve_cap or state.reserve_cap != state.terms().reserve_cap
    by_option = {"plus": 1, "minus": -1}.get(rules.values["options"]["diplomacy"], 0)
    position = {
        **{key: getattr(state, field) for key, field in _PLAIN.items()},
        **{key: getattr(state, key) or None for key in _YEARS},
        **{key: _ids(getattr(state, key), _event_ids(rules)) for key in _EVENT_SETS},
        "step": STEPS[state.step],
        "strategy": STRATEGIES[state.strategy - 1],
        "earlier_strategies": _ids(earlier >> 1, STRATEGIES),
        "reserve_cap": state.reserve_cap if inherited else None,
        "extra_dos": state.extra_dos - by_option,
        "bin_laden": off_the_map.get(state.bin_laden, IDS[state.bin_laden]),
        "bin_laden_found": state.bin_laden_found,
        "uav_support": UAV_SUPPORTS[_UAV_SUPPORTS.index(state.uav_support)],
        "upgraded": _ids(state.upgraded, western.ids),
        "fielded": _ids(state.fielded & ~_plainly_fielded(state), western.ids),
        "on_loan": _ids(state.awaited & state.western.in_play, western.ids),
        **{key: _ids(getattr(state, key), western.ids) for key in ("tied", "confined", "struck")},
        "visiting": _ids(state.visiting, western.ids),
        "face_up": _ids(state.face_up, rules.local.ids),
        "unknown": [],
        "from_set_up": False,
        "countries": {id_: write_country(state, i) for i, id_ in enumerate(COUNTRY_IDS)},
        "due": {id_: year for id_, year in zip(western.ids, state.due, strict=True) if year},
    }
    local = list(state.local.places)
    if face_down:
        position["unknown"] = _ids(_turn_over(state, local), rules.local.ids)
        position["iran_bomb"] = state.bomb if state.bomb_known else None
        position["decoy"] = None if _may_be_decoy(state) else False
    places = zip((*western.ids, *rules.local.ids), (*state.western.places, *local), strict=True)
    position["counters"] = {id_: IDS[place] for id_, place in places if place != POOL}
    return position


def _plainly_fielded(state: State) -> int:
    """Allied SOF can also be in play unbought (12.1)."""
    return (state.western.in_play | state.western.at(TRANSIT)) & ~state.rules.western.touring


def _turn_over(state: State, places: list[int]) -> int:
    """Swap the face-down insurgents for stand-ins that tell no more than the US knows."""
    rules, hidden = state.rules, state.face_down()
    spots = sorted(places[unit] for unit in each(hidden))
    taliban = count(hidden & rules.taliban)
    stand_ins, free = 0, hidden | state.local.at(POOL)
    for unit in each(hidden):
        places[unit] = POOL
    for spot in spots:
        is_taliban = taliban > 0 and has(TALIBAN_LANDS, region_of(spot))
        taliban -= is_taliban
        unit = first((rules.taliban if is_taliban else rules.al_qaeda) & free & ~stand_ins)
        places[unit] = spot
        stand_ins |= 1 << unit
    return stand_ins


def country_keys(state: State, country: int) -> dict[str, Any]:
    """Every key of a country, spelled out."""
    return {**_implied(country, write_country(state, country)), "base": has(state.bases, country)}


def write_country(state: State, country: int) -> dict[str, Any]:
    """A country's status, and only those other keys that do not follow from it."""
    keys = {key: bool(getattr(state, field) >> country & 1) for key, field in _COUNTRY_SETS.items()}
    age = has(state.civil_war, country) * (2 - has(state.new_civil_war, country))
    actual = {
        **keys,
        "allied": country == IRAN and state.iran_allied,
        "civil_war": CIVIL_WARS[age + has(state.long_civil_war, country)],
        "base_lost": state.base_lost[country] or None,
        "oil_down": state.oil_down[country],
    }
    written: dict[str, Any] = {"status": STATUS_IDS[status_of(state, country)]}
    written |= {key: actual[key] for key in _OWN_KEYS if actual[key] not in (None, 0, "none")}
    for derived in (STATUS_FLAGS, ("declared", "garrisoned")):
        implied = _implied(country, written)
        written |= {key: actual[key] for key in derived if actual[key] != implied[key]}
    return {**written, "base": actual["base"]} if has(BASES, country) else written
