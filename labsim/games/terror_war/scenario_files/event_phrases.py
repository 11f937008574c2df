"""The English for each word of `event_words`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from labsim.core.event_text import Phrases
from labsim.core.phrases import (
    Does,
    Says,
    by_value,
    change,
    counted,
    flag,
    more_or_fewer,
    number,
    one_of,
)
from labsim.games.terror_war.data.names import STRATEGY_NAMES, kebab, name_of
from labsim.games.terror_war.scenario_files.position_keys import COUNTRY_IDS
from labsim.wording import count

_STATUSES: Final = {
    "neutral": "neutral",
    "allied": "allied",
    "hostile": "Hostile but not invaded",
    "invaded": "Hostile and invaded",
    "insurgency": "in insurgency",
    "unsettled": "unsettled",
    "pacified": "Pacified",
}
_BIN_LADEN: Final = {"hiding": "in hiding", "face-down": "face down"}


def _switch(on: str, off: str) -> Does:
    return by_value({True: on, False: off})


def _year(allowed: Any) -> str:
    told = number("the year is {}")(allowed).replace("more than", "after")
    return told.replace("less than", "before").replace("more", "later").replace("less", "earlier")


def _it(verb: str, rest: str) -> Says:
    return flag(f"{verb} {rest}", f"{verb} not {rest}")


CONDITIONS: Final = {
    "year": _year,
    "strategy": one_of("the strategy is {}", "the strategy is not {}", STRATEGY_NAMES),
    "ep": number("US EP are {}"),
    "dos": number("the DO left are {}"),
    "street": number("the Arab Street is {}"),
    "al_qaeda_ep": number("al Qaeda's EP are {}"),
    "al_qaeda_units": counted("al Qaeda has {}", "unit"),
    "taliban_units": counted("the Taliban have {}", "unit"),
    "energy_payments": counted("the US has made {}", "energy payment"),
    "conquests_owed": counted("the US owes {}", "conquest"),
    "civil_wars": counted("the game has seen {}", "civil war"),
    "years_since_gulf_war": number("the years since any Gulf War are {}"),
    "years_since_arab_israeli_war": number("the years since any Arab-Israeli War are {}"),
    "bin_laden": one_of("bin Laden is {}", "bin Laden is not {}", _BIN_LADEN),
    "broken_force": _it("the US force is", "broken"),
    "must_change": _it("a change of strategy is", "due"),
    "crisis_pending": _it("an Economic Crisis is", "pending"),
    "crisis_survived": flag(
        "an Economic Crisis has come since the last Boom",
        "no Economic Crisis has come since the last Boom",
    ),
    "offensive": _it("the offensive in Afghanistan is", "under way"),
    "wmd": flag("al Qaeda has WMD", "al Qaeda has no WMD"),
    "pakistan_collapsed": _it("Pakistan's government has", "collapsed"),
    "syrian_war": _it("Syria is", "at war with Israel"),
    "peace_accord": _it("the peace accord is", "in force"),
    "iran_facility": _it("Iran's nuclear facility is", "intact"),
    "iran_bomb_known": _it("Iran is", "known to have the bomb"),
    "iran_bomb_barred": _it("Iran has", "been shown to have no bomb"),
}
COUNTRY_CONDITIONS: Final = {
    "status": one_of("is {}", "is not {}", _STATUSES),
    "troops": counted("has {}", "Western ground unit"),
    "insurgents": counted("has {}", "insurgent"),
    "army": counted("has {} of its own", "ground unit"),
    "hostile": _it("is", "Hostile"),
    "invaded": _it("has", "been invaded by the US"),
    "conquered": _it("has", "been conquered by the US"),
    "israeli_conquest": _it("has", "been conquered by Israel"),
    "insurgency": flag("has an Insurgency marker", "has no Insurgency marker"),
    "friendly_insurgency": flag("has a friendly insurgency", "has no friendly insurgency"),
    "civil_war": _it("is", "in civil war"),
    "base": flag("has an open base", "has no open base"),
    "oil": flag("has oil", "has no oil"),
    "supplied": _it("is", "in supply"),
    "garrison_short": _it("is", "short of its garrison"),
}
EFFECTS: Final[dict[str, Does]] = {
    "ep": change("US EP"),
    "dos": change("this turn's DO"),
    "extra_ep": change("from now on, EP a turn"),
    "extra_dos": change("from now on, DO a turn"),
    "street": change("Arab Street"),
    "al_qaeda_ep": change("al Qaeda's EP"),
    "corruption": lambda turns, _: (
        f"corruption hampers counterinsurgency in Afghanistan for {count(turns, 'turn')}"
    ),
    "broken_force": _switch("the US force breaks", "the US force recovers"),
    "must_change": _switch(
        "the US must change its strategy in the next strategy year",
        "the US no longer has to change its strategy",
    ),
    "crisis_pending": _switch("an Economic Crisis begins", "any Economic Crisis ends"),
    "crisis_survived": _switch(
        "War in Europe can now occur", "War in Europe cannot occur before the next Economic Crisis"
    ),
    "offensive": _switch(
        "the insurgents begin an offensive in Afghanistan", "any offensive in Afghanistan ends"
    ),
    "wmd": _switch("al Qaeda gets WMD", "al Qaeda loses any WMD"),
    "pakistan_collapsed": _switch(
        "Pakistan's government collapses", "Pakistan's government is restored"
    ),
    "syrian_war": _switch("Syria turns Hostile and attacks Israel", "Syria's war on Israel ends"),
    "peace_accord": _switch("the peace accord is reached", "the peace accord breaks down"),
    "iran_facility": _switch(
        "Iran's nuclear facility is rebuilt", "Iran's nuclear facility is destroyed"
    ),
    "iran_bomb": _switch("Iran gets the bomb, openly", "Iran gives up any bomb, openly"),
}
COUNTRY_EFFECTS: Final = {
    "hostile": _switch("place a Hostile marker in {place}", "end any hostility in {place}"),
    "insurgency": _switch(
        "place an Insurgency marker in {place}", "remove any Insurgency marker from {place}"
    ),
    "civil_war": _switch("start a civil war in {place}", "end any civil war in {place}"),
    "base": _switch("open the base in {place}", "close the base in {place}"),
    "oil_down": more_or_fewer(
        "stop the oil for {} in {place}", "bring the oil back {} sooner in {place}", "turn"
    ),
    "army": more_or_fewer("give back {} in {place}", "destroy {} in {place}", "local ground unit"),
    "al_qaeda": more_or_fewer("place {} in {place}", "remove {} from {place}", "al Qaeda unit"),
    "taliban": more_or_fewer("place {} in {place}", "remove {} from {place}", "Taliban unit"),
}


def phrases(events: Mapping[str, Any]) -> Phrases:
    """For a scenario with these events."""
    countries = {id_: name_of(id_) for id_ in COUNTRY_IDS}
    return Phrases(
        CONDITIONS,
        COUNTRY_CONDITIONS,
        EFFECTS,
        COUNTRY_EFFECTS,
        countries | {"gulf-states": "the Gulf States", "stans": "the Stans"},
        {kebab(id_): event["name"] for id_, event in events.items()},
        choose="pick at random {}",
        event=("{} has occurred", "{} has not occurred"),
        adjectives={"hostile": {True: "Hostile"}, "oil": {True: "oil"}},
        fixed=("oil",),
    )
