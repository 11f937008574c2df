"""The words in which a Terror War event is written."""

from __future__ import annotations

from typing import Final

from labsim.games.terror_war.data.event_scripts import NEVER
from labsim.games.terror_war.events.facts import LARGEST
from labsim.games.terror_war.rules.status import BIN_LADEN_STATES, STATUSES
from labsim.games.terror_war.scenario_files.position_keys import STRATEGY
from labsim.input.event_grammar import Grammar, Vocabulary, Word
from labsim.input.field_types import Choice, Flag, Integer

COUNT: Final = Integer(0, LARGEST)
CHANGE: Final = Integer(-20, 20)

CONDITIONS: Final = {
    "year": Word(Integer(2001, NEVER), "The year."),
    "strategy": Word(STRATEGY, "The grand strategy in force."),
    "ep": Word(COUNT, "US EP."),
    "dos": Word(COUNT, "DO left this turn."),
    "street": Word(COUNT, "The Arab Street."),
    "al_qaeda_ep": Word(COUNT, "Al Qaeda's EP."),
    "al_qaeda_units": Word(COUNT, "Al Qaeda units on the map."),
    "taliban_units": Word(COUNT, "Taliban units on the map."),
    "energy_payments": Word(COUNT, "Payments in a row towards energy independence."),
    "conquests_owed": Word(COUNT, "Conquests that the strategy still demands."),
    "civil_wars": Word(COUNT, "Civil wars so far."),
    "years_since_gulf_war": Word(COUNT, "0 in its year; above every number if there was none."),
    "years_since_arab_israeli_war": Word(COUNT, "Likewise, for the Arab-Israeli War."),
    "bin_laden": Word(Choice("state of bin Laden", BIN_LADEN_STATES), "How bin Laden stands."),
    "broken_force": Word(Flag(), "The US force is broken."),
    "must_change": Word(Flag(), "The strategy must change in the next strategy year."),
    "crisis_pending": Word(Flag(), "An Economic Crisis is to be rolled for next turn."),
    "crisis_survived": Word(Flag(), "There has been an Economic Crisis, and no Boom since."),
    "offensive": Word(Flag(), "The offensive in Afghanistan goes on."),
    "wmd": Word(Flag(), "Al Qaeda holds the WMD counter."),
    "pakistan_collapsed": Word(Flag(), "Pakistan's government has collapsed."),
    "syrian_war": Word(Flag(), "Syria's war on Israel goes on."),
    "peace_accord": Word(Flag(), "The peace accord was reached."),
    "iran_facility": Word(Flag(), "Iran's nuclear facility is intact."),
    "iran_bomb_known": Word(Flag(), "Iran is known to have the bomb."),
    "iran_bomb_barred": Word(Flag(), "Iran was shown to have no bomb (11.10)."),
}

COUNTRY_CONDITIONS: Final = {
    "status": Word(Choice("status", STATUSES, {"ally": "allied"}), "Its status."),
    "troops": Word(COUNT, "Its Western ground units."),
    "insurgents": Word(COUNT, "Its insurgents, face up or down."),
    "army": Word(COUNT, "The ground units of its own army."),
    "hostile": Word(Flag(), "It is Hostile."),
    "invaded": Word(Flag(), "The US has ever invaded it."),
    "conquered": Word(Flag(), "The US has ever conquered it."),
    "israeli_conquest": Word(Flag(), "Israel has conquered it."),
    "insurgency": Word(Flag(), "It has an Insurgency marker."),
    "friendly_insurgency": Word(Flag(), "The US backs an insurgency there."),
    "civil_war": Word(Flag(), "It is in civil war."),
    "base": Word(Flag(), "It has an open airbase."),
    "oil": Word(Flag(), "It produces oil."),
    "supplied": Word(Flag(), "Western units there have supply."),
    "garrison_short": Word(Flag(), "Its garrison is too small or has lost an objective."),
}

EFFECTS: Final = {
    "ep": Word(CHANGE, "Changes US EP."),
    "dos": Word(CHANGE, "Changes the DO left this turn, which serve only against events."),
    "extra_ep": Word(CHANGE, "Changes the US's income in every later turn."),
    "extra_dos": Word(CHANGE, "Changes the US's DO in every later turn."),
    "street": Word(CHANGE, "Shifts the Arab Street."),
    "al_qaeda_ep": Word(CHANGE, "Changes al Qaeda's EP."),
    "corruption": Word(Integer(1, 20), "Hampers Afghan counterinsurgency for so many turns."),
    "broken_force": Word(Flag(), "Breaks or mends the US force."),
    "must_change": Word(Flag(), "Forces a change of strategy, or lifts that."),
    "crisis_pending": Word(Flag(), "Starts or averts an Economic Crisis."),
    "crisis_survived": Word(Flag(), "Opens or closes the way to War in Europe."),
    "offensive": Word(Flag(), "Starts or ends the offensive in Afghanistan."),
    "wmd": Word(Flag(), "Gives al Qaeda the WMD counter, or takes it."),
    "pakistan_collapsed": Word(Flag(), "Pakistan's government collapses, or is restored."),
    "syrian_war": Word(Flag(), "Syria turns Hostile and attacks Israel, or that war ends."),
    "peace_accord": Word(Flag(), "Makes or breaks the peace accord."),
    "iran_facility": Word(Flag(), "Rebuilds or destroys Iran's nuclear facility."),
    "iran_bomb": Word(Flag(), "Gives Iran the bomb, or takes it, openly."),
}

COUNTRY_EFFECTS: Final = {
    "hostile": Word(Flag(), "It turns Hostile, or makes peace and Western troops leave."),
    "insurgency": Word(Flag(), "Marks an Arab ally or a conquest, or removes the marker."),
    "civil_war": Word(Flag(), "Starts or ends a civil war."),
    "base": Word(Flag(), "Opens or closes its airbase."),
    "oil_down": Word(CHANGE, "Changes how many incomes its oil misses."),
    "army": Word(CHANGE, "Its own army loses ground units, or gets lost ones back."),
    "al_qaeda": Word(CHANGE, "Brings in or removes al Qaeda units."),
    "taliban": Word(CHANGE, "Brings in or removes Taliban units."),
}

LASTING: Final = "for a lasting change, use the effects extra_ep, extra_dos, oil_down or corruption"
WORDS: Final = Vocabulary(
    CONDITIONS,
    COUNTRY_CONDITIONS,
    EFFECTS,
    COUNTRY_EFFECTS,
    hints={
        "lasting": LASTING,
        "occurred": "write event or no_event",
        "income": "write extra_ep",
        "status": "it is a country's condition; the effects are hostile and insurgency",
        "insurgents": "it is a country's condition; the effects are al_qaeda and taliban",
        "iran_bomb": "as a condition it would tell a secret; write iran_bomb_known",
        **dict.fromkeys(("requires", "once"), "it is a key of the event itself"),
    },
)
GRAMMAR: Final = Grammar(WORDS)
