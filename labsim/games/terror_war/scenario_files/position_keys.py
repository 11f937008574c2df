"""The keys of a position between two steps. Each left out is as the set-up has it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, Final

from labsim.errors import BadInput
from labsim.games.terror_war.data import STRATEGIES
from labsim.games.terror_war.data.components import SHIPPED
from labsim.games.terror_war.data.names import STRATEGY_NAMES, kebab, snake
from labsim.games.terror_war.rules.board import COUNTRY_COUNT, HIDEOUTS, IDS, POOL, region_of
from labsim.games.terror_war.rules.constants import REASONS, STEPS, WINNERS
from labsim.games.terror_war.scenario_files.event_names import EventName
from labsim.input.field_types import (
    Choice,
    FieldType,
    Flag,
    Integer,
    Key,
    ListOf,
    Maybe,
    Table,
    described,
)
from labsim.input.problems import quoted
from labsim.input.spelling import word

COUNTRY_IDS: Final = IDS[:COUNTRY_COUNT]

STATUSES: Final = {
    "neutral": (),
    "allied": ("allied",),
    "hostile": ("hostile",),
    "invaded": ("hostile", "invaded"),
    "insurgency": ("invaded", "conquered"),
    "unsettled": ("invaded", "conquered"),
    "pacified": ("invaded", "conquered"),
}
"""What each implies in a country that the US can invade, unless the position says otherwise."""
STATUS_FLAGS: Final = ("allied", "hostile", "invaded", "conquered")
CIVIL_WARS: Final = ("none", "new", "under-way", "long")
UAV_SUPPORTS: Final = ("none", "battle", "counterinsurgency")

STRATEGY: Final = Choice(
    "strategy",
    STRATEGIES,
    {
        **{str(number): id_ for number, id_ in enumerate(STRATEGIES, 1)},
        **{f"strategy-{number}": id_ for number, id_ in enumerate(STRATEGIES, 1)},
        **{name: id_ for id_, name in STRATEGY_NAMES.items()},
    },
)
_UNIT: Final = Choice("counter", (kebab(id_) for id_ in SHIPPED["units"] if id_ != "bin_laden"))


def unit_of(counter: str) -> str:
    """The components' `us_regular`, from `us-regular-2`."""
    return snake(re.sub(r"-\d+$", "", counter))


class _Counter:
    """A unit's id, with a number if the mix has several."""

    def read(self, value: Any) -> str:
        if word(value) == "bin-laden":
            raise BadInput("give his place as bin_laden, at the top of the file")
        if found := re.fullmatch(r"(.+)-(\d{1,2})", word(value)):
            return f"{_UNIT.read(found[1])}-{int(found[2])}"
        return str(_UNIT.read(value))

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "pattern": f"^({'|'.join(_UNIT.choices)})(-[0-9]+)?$"}


class _ByCounter(Table):
    def __init__(self, kind: FieldType) -> None:
        super().__init__({})
        self.kind = kind

    def entry(self, key: Any) -> tuple[str, FieldType]:
        return _Counter().read(key), self.kind

    def schema(self) -> dict[str, Any]:
        names, values = _Counter().schema(), self.kind.schema()
        return {"type": "object", "propertyNames": names, "additionalProperties": values}


class _Country(Table):
    """A status alone will do."""

    def read(self, value: Any) -> dict[str, Any]:
        if isinstance(value, str) and "=" not in value:
            value = {"status": value}
        elif not isinstance(value, str | Mapping):
            raise BadInput(f"must be a status or a table of keys, not {quoted(value)}")
        return super().read(value)

    def schema(self) -> dict[str, Any]:
        return {**super().schema(), "type": ["object", "string"]}


def _auto(kind: FieldType, meaning: str, word: str = "auto") -> Key:
    """A key whose default depends on the set-up, or on other keys."""
    return Key(Maybe(kind, (word,)), None, meaning)


def _flag(meaning: str) -> Key:
    return Key(Flag(), False, meaning)


def _year(meaning: str) -> Key:
    return Key(Maybe(Integer(2001, 2060), ("none", "never")), None, meaning)


_NUMBER: Final = Integer(0, 999)
_COUNTERS: Final = ListOf(_Counter(), repeats=False)
_EVENTS: Final = ListOf(EventName(hyphens=True), repeats=False)
_HIDEOUTS: Final = [IDS[place] for place in range(POOL) if HIDEOUTS >> region_of(place) & 1]

COUNTRY_KEYS: Final = {
    "status": Key(
        Choice("status", STATUSES, {"conquered": "insurgency", "ally": "allied"}),
        "neutral",
        "Unsettled is rid of its Insurgency marker, but not yet of its insurgents.",
    ),
    "allied": _auto(Flag(), "Iran has become an ally (9.7)."),
    "hostile": _auto(Flag(), "It has a Hostile marker."),
    "invaded": _auto(Flag(), "The US has ever invaded it."),
    "conquered": _auto(Flag(), "The US has ever conquered it."),
    "declared": _auto(Flag(), "It was declared Hostile under the strategy in force."),
    "garrisoned": _auto(Flag(), "It needs a garrison this turn."),
    "base": _auto(Flag(), "Its airbase is open."),
    "hostile_by_event": _flag("An event made it Hostile."),
    "abandoned": _flag("The US has withdrawn from it."),
    "withdrawal_due": _flag("Its civil war forces the US to withdraw (11.9)."),
    "israeli_conquest": _flag("Israel has conquered it."),
    "friendly_insurgency": _flag("The US backs an insurgency there (8.8)."),
    "regime_change": _flag("It has the Regime Change marker (9.3)."),
    "turkish_front": _flag("The Turks have joined the war against it (9.9)."),
    "civil_war": Key(
        Choice("civil war", CIVIL_WARS, {"true": "under-way", "false": "none"}),
        "none",
        "New in the turn that it breaks out, long once it has outlasted a roll to end it.",
    ),
    "base_lost": _year("The year in which an event last closed its base."),
    "oil_down": Key(_NUMBER, 0, "Incomes that its struck oil field has yet to miss."),
    "talks_last_turn": _flag("Negotiations succeeded last turn."),
    "talks": _flag("Negotiations succeeded this turn."),
    "talks_aided": _flag("A bribe or a marker aids the next negotiation this turn."),
    "coin_aided": _flag("A marker aids counterinsurgency this turn."),
    "bribed": _flag("A bribe aids regime change this turn."),
    "strike_leave": _flag("Negotiations allow one attack on al Qaeda this turn."),
}

POSITION_KEYS: Final = {
    "year": Key(Integer(2001, 2020), 2001, "The turn under way."),
    "step": Key(Choice("step", STEPS), STEPS[0], "The next step to be played."),
    "strategy": Key(STRATEGY, STRATEGIES[0], "The grand strategy in force (5.3)."),
    "earlier_strategies": Key(ListOf(STRATEGY, repeats=False), [], "Those in force before it."),
    "declarations": _auto(_NUMBER, "Countries declared Hostile since it was adopted."),
    "invasions": _auto(_NUMBER, "Invasions since it was adopted."),
    "reserve_cap": _auto(Integer(-1, 30), "The cap on reserves, where it is not the strategy's."),
    "must_change": _flag("The strategy must change in the next strategy year (11.27)."),
    "ep": _auto(_NUMBER, "US EP."),
    "dos": _auto(_NUMBER, "DO left this turn."),
    "extra_dos": _auto(Integer(-99, 99), "DO a turn from events, and from a roll for 14.4.1."),
    "extra_ep": Key(Integer(-99, 99), 0, "EP a turn from a designer's events."),
    "energy_payments": Key(_NUMBER, 0, "Payments in a row towards energy independence."),
    "terror_loss": Key(_NUMBER, 0, "EP that terror strikes take off the next income."),
    "street": _auto(_NUMBER, "The Arab Street."),
    "al_qaeda_ep": _auto(_NUMBER, "Al Qaeda's EP."),
    "bin_laden": _auto(
        Choice("place for bin Laden", ("hiding", "dead", *_HIDEOUTS)),
        "Hiding, dead, or the place of his counter.",
    ),
    "bin_laden_found": _auto(Flag(), "His counter is face up."),
    "decoy": _auto(Flag(), "His face-down counter is a blank (15.4).", "unknown"),
    "offensive": _flag("The offensive in Afghanistan goes on (11.19)."),
    "wmd": _flag("Al Qaeda holds the WMD counter."),
    "wmd_check_due": _flag("Al Qaeda has yet to roll for Pakistan's WMD."),
    "iran_bomb": _auto(Flag(), "Iran has the bomb.", "unknown"),
    "iran_bomb_known": _flag("The stockpile counter is face up."),
    "iran_bomb_barred": _flag("Iran can never get the bomb (11.10)."),
    "iran_facility": Key(Flag(), True, "Iran's nuclear facility is intact."),
    "iran_was_hostile": _flag("Iran has been Hostile before."),
    "occurred": Key(_EVENTS, [], "The events that have been played."),
    "pending": Key(_EVENTS, [], "This turn's events whose operations are still to come."),
    "event_ignored": _flag("An event was void or cancelled this turn."),
    "civil_wars": _auto(_NUMBER, "How many there have been."),
    "gulf_war_year": _year("The year of the Gulf War."),
    "arab_israeli_war_year": _year("The year of the Arab-Israeli War."),
    "corruption_until": _year("The last year of Afghanistan's corrupt election (11.21)."),
    "syrian_war": _flag("Syria's war on Israel goes on."),
    "israel_occupied": _flag("Israel has lost a war."),
    "peace_accord": _flag("The peace accord was reached."),
    "egypt_defeated": _flag("Egypt has lost a war, which shuts fleets out (12.9)."),
    "pakistan_collapsed": _flag("Pakistan's government has collapsed."),
    "korea_escalated": _flag("The Korean Conflict escalated."),
    "broken_force": _flag("The US force is broken (11.13)."),
    "crisis_pending": _flag("An Economic Crisis is to be rolled for next turn."),
    "crisis_survived": _flag("There has been an Economic Crisis, and no Boom since."),
    "economy_sound": _flag("Economic Collapse can no longer occur."),
    "regime_change_tried": _flag("The one try at regime change is spent."),
    "turks_withdrawn": _flag("The Turks have gone home for good."),
    "uav_support": Key(
        Choice("support", UAV_SUPPORTS), "none", "What the UAV has yet to support this turn."
    ),
    "upgraded": Key(_COUNTERS, [], "Upgraded counters."),
    "fielded": Key(_COUNTERS, [], "Western counters that have been bought or set up before."),
    "on_loan": Key(_COUNTERS, [], "Counters that an event holds in a box until they are `due`."),
    "tied": Key(_COUNTERS, [], "Markers that may not move at the next stationing."),
    "confined": Key(_COUNTERS, [], "Fleets that Egypt's civil war keeps in their box."),
    "visiting": Key(_COUNTERS, [], "Allied SOF that bombings have brought for one turn (12.1)."),
    "struck": Key(_COUNTERS, [], "Counters that have had their strike or mission this turn."),
    "face_up": Key(_COUNTERS, [], "Insurgents named in `counters` that are face up."),
    "unknown": Key(_COUNTERS, [], "Insurgents that stand for ones drawn in each game."),
    "from_set_up": Key(Flag(), True, "Counters not named stand as set up, and not in the pool."),
    "winner": Key(Maybe(Choice("winner", dict.fromkeys(WINNERS))), None, "Of a finished game."),
    "reason": Key(Maybe(Choice("ending", REASONS)), None, "How a finished game ended."),
    "countries": Key(
        Table(dict.fromkeys(COUNTRY_IDS, _Country(described(COUNTRY_KEYS))), "country"),
        {},
        "Each country's status and markers.",
    ),
    "counters": Key(_ByCounter(Choice("place", IDS)), {}, "Where counters are."),
    "due": Key(
        _ByCounter(Integer(2001, 2060)),
        {},
        "The year in which a counter arrives, ends its tour, or is for sale again.",
    ),
}
WESTERN_LISTS: Final = ("upgraded", "fielded", "on_loan", "tied", "confined", "visiting", "struck")
INSURGENT_LISTS: Final = ("face_up", "unknown")
