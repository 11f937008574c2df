"""What an event's conditions can ask of a position, each as a number. None is a secret."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final

from labsim.core.fast.bits import count, has, most
from labsim.games.terror_war.data import STRATEGIES
from labsim.games.terror_war.rules.bases import supplied
from labsim.games.terror_war.rules.board import COUNTRY_COUNT, IDS
from labsim.games.terror_war.rules.garrisons import falls_short
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.status import (
    BIN_LADEN_STATES,
    STATUSES,
    bin_laden_state,
    status_of,
)
from labsim.games.terror_war.rules.strategies import conquests_owed

LARGEST: Final = 60
"""Of the counts that a condition may name. One more stands for all that are greater."""
YEARS: Final = range(2001, 2023)
_VALUES: Final[dict[str, Sequence[int | str]]] = {
    "year": YEARS,
    "strategy": STRATEGIES,
    "bin_laden": BIN_LADEN_STATES,
    "id": IDS[:COUNTRY_COUNT],
    "status": STATUSES,
}


def values_of(word: str) -> Sequence[int | str]:
    """What each number of a fact stands for. A flag is 0 or 1."""
    return _VALUES.get(word, range(LARGEST + 2))


FACTS: Final[dict[str, Callable[[State], int]]] = {
    "year": lambda state: state.year - YEARS[0],
    "strategy": lambda state: state.strategy - 1,
    "ep": lambda state: state.ep,
    "dos": lambda state: state.dos,
    "street": lambda state: state.street,
    "al_qaeda_ep": lambda state: state.al_qaeda_ep,
    "al_qaeda_units": lambda state: state.al_qaeda_units(),
    "taliban_units": lambda state: count(state.local.in_play & state.rules.taliban),
    "energy_payments": lambda state: state.energy_payments,
    "conquests_owed": lambda state: conquests_owed(state),
    "civil_wars": lambda state: state.civil_wars,
    "years_since_gulf_war": lambda state: most(0, state.year - state.gulf_war_year),
    "years_since_arab_israeli_war": lambda state: most(0, state.year - state.arab_israeli_war_year),
    "bin_laden": lambda state: bin_laden_state(state),
    "broken_force": lambda state: state.broken_force,
    "must_change": lambda state: state.must_change,
    "crisis_pending": lambda state: state.crisis_pending,
    "crisis_survived": lambda state: state.crisis_survived,
    "offensive": lambda state: state.offensive,
    "wmd": lambda state: state.wmd,
    "pakistan_collapsed": lambda state: state.pakistan_collapsed,
    "syrian_war": lambda state: state.syrian_war,
    "peace_accord": lambda state: state.peace_accord,
    "iran_facility": lambda state: state.facility,
    "iran_bomb_known": lambda state: state.bomb and state.bomb_known,
    "iran_bomb_barred": lambda state: state.bomb_barred,
}
COUNTRY_FACTS: Final[dict[str, Callable[[State, int], int]]] = {
    "id": lambda state, country: country,
    "status": lambda state, country: status_of(state, country),
    "troops": lambda state, country: count(state.troops_in(country)),
    "insurgents": lambda state, country: count(state.insurgents_in(country)),
    "army": lambda state, country: count(state.army_of(country)),
    "hostile": lambda state, country: has(state.hostile, country),
    "invaded": lambda state, country: has(state.invaded, country),
    "conquered": lambda state, country: has(state.conquered, country),
    "israeli_conquest": lambda state, country: has(state.israeli_conquests, country),
    "insurgency": lambda state, country: has(state.insurgency, country),
    "friendly_insurgency": lambda state, country: has(state.friendly_insurgency, country),
    "civil_war": lambda state, country: has(state.civil_war, country),
    "base": lambda state, country: has(state.bases, country),
    "oil": lambda state, country: has(state.rules.oil, country),
    "supplied": lambda state, country: supplied(state, country),
    "garrison_short": lambda state, country: falls_short(state, country),
}
