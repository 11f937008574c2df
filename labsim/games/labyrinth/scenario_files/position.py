"""Converting between a scenario's keys and the engine's state."""

from __future__ import annotations

import copy
from typing import Any, Final

from labsim.core.fast.bits import bit, each, has
from labsim.core.game import Scenario
from labsim.games.labyrinth.data import CARDS
from labsim.games.labyrinth.data.deck import build_deck
from labsim.games.labyrinth.rules.board import UNITED_STATES
from labsim.games.labyrinth.rules.constants import (
    ALIGNMENTS,
    GOVERNANCES,
    JIHADIST,
    NO_CARD,
    POSTURES,
    REGIME_CHANGES,
    SIDES,
    US,
    WMD,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.parameters import Rules
from labsim.games.labyrinth.rules.plot_markers import (
    ANY_MARKER,
    BACKLASH,
    SEEN,
    balance_markers,
    count_available,
    country_of,
    face_up,
    make_plot,
    marker_of,
    put_on_map,
    seen_of,
    wmd_in_play,
)
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.victory import REASONS
from labsim.games.labyrinth.scenario_files.card_changes import in_order

UNKNOWN: Final = "unknown"
OIL_PRICE_SPIKE: Final = "oil-price-spike"
PLOT_VALUES: Final[tuple[int | str, ...]] = (UNKNOWN, 1, 2, 3, "wmd")


def read_position(scenario: Scenario, rules: Rules, cards: list[int]) -> State:
    """A state in which what the scenario calls unknown is still to be filled in by `Opening`."""
    state = State(rules)
    state.turn, state.deck_pass = scenario["turn"], scenario["deck"]
    state.to_move = SIDES.index(scenario["to_move"] or "jihadist")
    state.cards_played, state.held = scenario["cards_played"], scenario["held"]
    state.opening_plays = (scenario.get("opening") or {}).get("plays", 0)
    state.prestige, state.funding = scenario["prestige"], scenario["funding"]
    for country, keys in enumerate(scenario["countries"].values()):
        _read_country(state, country, keys)
    state.set_posture(UNITED_STATES, POSTURES.index(scenario["us_posture"]))
    state.disrupted = state.board.named(scenario["this_phase"]["disrupted"])
    state.improved = state.board.named(scenario["this_phase"]["improved"])
    state.disrupted_before = state.board.named(scenario["last_phase"]["disrupted"])
    state.improved_before = state.board.named(scenario["last_phase"]["improved"])
    for event in scenario["events"]:
        state.begin_effect(rules.markers.named(event))
    for side in (US, JIHADIST):
        state.reserves[side] = scenario["reserves"][SIDES[side]]
    state.flipped = sum(map(rules.markers.named, scenario["flipped"]))
    state.oil_price_spikes = scenario["events"].count(OIL_PRICE_SPIKE)
    _read_plots(state, scenario)
    _read_cards(state, scenario, cards)
    return state


def _read_country(state: State, country: int, keys: dict[str, Any]) -> None:
    here = bit(country)
    if here & state.board.muslim and keys["governance"] != "unmarked":
        governance = GOVERNANCES.index(keys["governance"])
        state.set_regime(country, governance, ALIGNMENTS.index(keys["alignment"]))
    state.set_posture(country, POSTURES.index(keys["posture"]))
    state.add_cubes(country, keys["troops"])
    state.add_sleepers(country, keys["sleepers"] + keys["actives"])
    state.activate(country, keys["actives"])
    state.add_aid(country, keys["aid"])
    state.add_cadres(here if keys["cadre"] else 0)
    if keys["besieged"]:
        state.besiege(country)
    state.regime_change |= here if keys["regime_change"] != "none" else 0
    state.green |= here if keys["regime_change"] == "green" else 0
    state.ctr |= here if "ctr" in keys["markers"] else 0
    if "nato" in keys["markers"]:
        state.move_nato(here)
    if "sadr" in keys["markers"]:
        state.add_sadr()


def _read_plots(state: State, scenario: Scenario) -> None:
    rules = state.rules
    for marker in (1, 2, 3):
        state.available_plots[marker] = rules.plot_markers[marker]
    for country, keys in enumerate(scenario["countries"].values()):
        marked = list(keys["backlash"])
        for i, value in enumerate(keys["plots"]):
            seen = SEEN.index(keys["plots_seen"][i]) if i < len(keys["plots_seen"]) else 0
            plot = make_plot(country, PLOT_VALUES.index(value), seen)
            if value in marked:
                marked.remove(value)
                plot |= BACKLASH
            put_on_map(state, plot)
    state.available_plots[0] = 0
    state.available_plots[WMD] = scenario["wmd_available"]
    if rules.solitaire:
        for marker in scenario["plots_set_aside"] or ():
            state.available_plots[marker] -= 1
            state.plots_set_aside[marker] += 1
    balance_markers(state)
    _free_markers_for_unknown_plots(state)
    state.arsenal = scenario["arsenal"]
    if scenario["wmd_in_box"] is None:
        from_events = wmd_in_play(state) - (0 if state.arsenal else rules.wmd_in_arsenal)
        state.wmd_in_box = max(0, rules.wmd_from_events - max(0, from_events))
    else:
        state.wmd_in_box = scenario["wmd_in_box"]


def _free_markers_for_unknown_plots(state: State) -> None:
    """A marker that must be on the map cannot have been set aside (S15)."""
    unknown = sum(marker_of(plot) == 0 for plot in state.plots.to_list())
    for marker in (3, 2, 1):
        while state.plots_set_aside[marker] and count_available(state, ANY_MARKER) < unknown:
            state.plots_set_aside[marker] -= 1
            state.available_plots[marker] += 1


def _read_cards(state: State, scenario: Scenario, cards: list[int]) -> None:
    state.first_plot = scenario["first_plot"]
    state.first_plot_card = scenario["first_plot_card"] or NO_CARD
    state.pile_shuffled = scenario["pile_shuffled"]
    placed = {state.first_plot_card}
    for pile, listed in (
        (state.us_hand, scenario["hands"]["us"] or []),
        (state.jihadist_hand, (scenario["hands"]["jihadist"] or [])[::-1]),
        (state.discard, scenario["discard"]),
        (state.removed, scenario["removed"]),
        (state.lapsing, scenario["lapsing"]),
        (state.shown, scenario["shown"]),
    ):
        placed.update(listed)
        for card in listed:
            pile.add(NO_CARD if card == UNKNOWN else card)
    for card in cards:
        if card not in placed:
            state.deck.add(card)


class PositionWriter:
    """Writes one game's position again and again. Unchanged countries are shared between them."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.countries: dict[str, Any] = {}
        self.sets: list[int] = []
        self.counts: list[list[int]] = []

    def __call__(self, game: Match) -> Scenario:
        state = game.state
        sets = [state.good, state.fair, state.poor, state.islamist, state.ally, state.neutral]
        sets += [state.hard, state.soft, state.regime_change, state.green, state.besieged]
        sets += [state.cadre, state.ctr, state.nato, state.sadr, state.with_plots]
        vectors = (state.sleepers, state.actives, state.cubes, state.aid)
        counts = [list(vector) for vector in vectors]
        changed = state.with_plots if self.countries else state.board.everywhere
        for now, before in zip(sets, self.sets, strict=False):
            changed |= now ^ before
        for new, old in zip(counts, self.counts, strict=False):
            if new != old:
                changed |= sum(1 << c for c in range(state.board.size) if new[c] != old[c])
        self.sets, self.counts = sets, counts
        ids = state.board.ids
        self.countries = self.countries | {ids[c]: write_country(state, c) for c in each(changed)}
        return _write(game, self.scenario, self.countries)


def write_position(game: Match, scenario: Scenario) -> Scenario:
    """The position of a game of this scenario, with nothing hidden."""
    countries = {game.board.ids[c]: write_country(game.state, c) for c in range(game.board.size)}
    return _write(game, scenario, countries)


def _write(game: Match, scenario: Scenario, countries: dict[str, Any]) -> Scenario:
    state = game.state
    altering = state.rules.lasting
    markers = (state.events & ~sum(altering), *altering)
    events = [id_ for marker in markers for id_ in _marker_ids(state, marker)]
    events += [OIL_PRICE_SPIKE] * state.oil_price_spikes
    aside = [marker for marker in (1, 2, 3) for _ in range(state.plots_set_aside[marker])]
    return {
        **scenario,
        "deck": state.deck_pass,
        "turn": state.turn,
        "to_move": SIDES[state.to_move],
        "cards_played": state.cards_played,
        "held": state.held,
        "prestige": state.prestige,
        "funding": state.funding,
        "us_posture": POSTURES[state.us_posture()],
        "events": in_order(events, scenario["cards"]),
        "flipped": _marker_ids(state, state.flipped),
        "removed": sorted(state.removed.to_list()),
        "discard": sorted(state.discard.to_list()),
        "lapsing": sorted(state.lapsing.to_list()),
        "in_deck": [card for card in cards_of_events(state) if state.deck.holds(card)],
        "first_plot": state.first_plot,
        "first_plot_card": state.first_plot_card or None,
        "wmd_available": state.available_plots[WMD],
        "wmd_in_box": state.wmd_in_box,
        "arsenal": state.arsenal,
        "plots_set_aside": aside or None,
        "hands": {"us": state.us_hand.to_list(), "jihadist": state.jihadist_hand.to_list()[::-1]},
        "shown": sorted(state.shown.to_list()),
        "pile_shuffled": state.pile_shuffled,
        "reserves": {"us": state.reserves[US], "jihadist": state.reserves[JIHADIST]},
        "this_phase": {
            "disrupted": _ids(state, state.disrupted),
            "improved": _ids(state, state.improved),
        },
        "last_phase": {
            "disrupted": _ids(state, state.disrupted_before),
            "improved": _ids(state, state.improved_before),
        },
        "countries": countries,
        "setup": [],
        "handicap": None,
        "opening": {**scenario["opening"], "plays": plays}
        if (plays := state.opening_plays)
        else None,
        "cards": copy.deepcopy(scenario["cards"]),
        "map": copy.deepcopy(scenario.get("map", {})),
        "rules": dict(scenario["rules"]),
        "rulings": dict(scenario["rulings"]),
        "winner": SIDES[game.winner] if game.winner >= 0 else None,
        "reason": REASONS[game.ending] if game.winner >= 0 else None,
    }


def _ids(state: State, countries: int) -> list[str]:
    return [state.board.ids[country] for country in each(countries)]


def _marker_ids(state: State, markers: int) -> list[str]:
    return [state.rules.markers.ids[marker] for marker in each(markers)]


def cards_of_events(state: State) -> list[int]:
    """The cards that a reader puts where their event does, unless they are listed elsewhere."""
    pieces = {
        "nato": state.nato,
        "ctr": state.ctr,
        "moqtada-al-sadr": state.sadr,
        OIL_PRICE_SPIKE: state.oil_price_spikes,
    }
    events = _marker_ids(state, state.events | state.flipped) + [e for e in pieces if pieces[e]]
    if not state.rules.scenario["cards"]:
        return sorted(card for event in events for card in CARDS[event]["numbers"])
    deck = build_deck(state.rules.scenario["cards"])
    return [number for number, card in deck.items() if card.id in events]


def plots_in(state: State, country: int) -> list[int]:
    if not has(state.with_plots, country):
        return []
    return [plot for plot in state.plots.to_list() if country_of(plot) == country]


def write_country(state: State, country: int, face_down: bool = False) -> dict[str, Any]:
    """A country's scenario keys; with `face_down`, as the US sees them."""
    here = 1 << country
    plots = plots_in(state, country)
    values = [
        UNKNOWN if face_down and not face_up(state, plot) else PLOT_VALUES[marker_of(plot)]
        for plot in plots
    ]
    seen = [SEEN[seen_of(plot)] for plot in plots]
    markers = {"ctr": state.ctr, "nato": state.nato, "sadr": state.sadr}
    return {
        "governance": GOVERNANCES[state.governance(country)],
        "alignment": ALIGNMENTS[state.alignment(country)],
        "posture": POSTURES[state.posture(country)],
        "troops": state.cubes[country],
        "sleepers": state.sleepers[country],
        "actives": state.actives[country],
        "cadre": bool(state.cadre & here),
        "aid": state.aid[country],
        "besieged": bool(state.besieged & here),
        "regime_change": REGIME_CHANGES[state.regime_change_marker(country)],
        "plots": values,
        "plots_seen": seen if any(seen_of(plot) for plot in plots) else [],
        "backlash": [value for value, plot in zip(values, plots, strict=True) if plot & BACKLASH],
        "markers": [marker for marker, countries in markers.items() if countries & here],
    }
