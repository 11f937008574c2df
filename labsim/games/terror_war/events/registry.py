"""The class of each event that is code, and the making of all events."""

from __future__ import annotations

from typing import Any, Final

from librt.vecs import vec

from labsim.games.terror_war.data.event_scripts import scripts
from labsim.games.terror_war.data.names import kebab
from labsim.games.terror_war.events import al_qaeda, crises, israel_and_iran, unrest
from labsim.games.terror_war.events.conditions import Condition
from labsim.games.terror_war.events.scripted import ScriptedEvent
from labsim.games.terror_war.rules.event import Event

EVENTS: Final[dict[str, type[Event]]] = {
    "indo_pakistani_war": unrest.IndoPakistaniWar,
    "korean_conflict": crises.KoreanConflict,
    "arab_israeli_war": israel_and_iran.ArabIsraeliWar,
    "far_east_war": crises.FarEastWar,
    "civil_war": unrest.CivilWar,
    "israel_preempts_iran": israel_and_iran.IsraelPreemptsIran,
    "gulf_war": israel_and_iran.GulfWar,
    "peace_accord": israel_and_iran.PeaceAccord,
    "hezbollah_conflict": israel_and_iran.HezbollahConflict,
    "pakistan_collapse": unrest.PakistanCollapse,
    "civilian_casualties": al_qaeda.CivilianCasualties,
    "european_war": crises.EuropeanWar,
    "aq_iraq_operation": al_qaeda.IraqOperation,
    "somali_pirates": crises.SomaliPirates,
    "far_east_cells": crises.FarEastCells,
    "bin_laden_found": al_qaeda.BinLadenFound,
    "terror_strikes": al_qaeda.TerrorStrikes,
    "wmd_attack": al_qaeda.WmdAttack,
    "economic_collapse": crises.EconomicCollapse,
}


def build_events(values: dict[str, Any]) -> vec[Event]:
    """The events in the components' order, which gives each its number."""
    events, ids = [], [kebab(key) for key in values["events"]]
    for key, script in scripts(values).items():
        if script.effects is None:
            event = EVENTS[key](key, values)
        else:
            event = ScriptedEvent(key, values, script.effects)
        if script.requires:
            event.requires = Condition(script.requires, ids)
        events.append(event)
    return vec[Event](events)
