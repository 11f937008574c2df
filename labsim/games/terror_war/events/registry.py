"""Each event's class, by its key in the components."""

from __future__ import annotations

from typing import Any, Final

from librt.vecs import vec

from labsim.games.terror_war.events import al_qaeda, crises, home_front, israel_and_iran, unrest
from labsim.games.terror_war.rules.event import Event

EVENTS: Final[dict[str, type[Event]]] = {
    "lose_basing": home_front.LoseBasing,
    "indo_pakistani_war": unrest.IndoPakistaniWar,
    "korean_conflict": crises.KoreanConflict,
    "israeli_syrian_war": israel_and_iran.IsraeliSyrianWar,
    "arab_israeli_war": israel_and_iran.ArabIsraeliWar,
    "far_east_war": crises.FarEastWar,
    "civil_war": unrest.CivilWar,
    "israel_preempts_iran": israel_and_iran.IsraelPreemptsIran,
    "gulf_war": israel_and_iran.GulfWar,
    "peace_accord": israel_and_iran.PeaceAccord,
    "broken_force": home_front.BrokenForce,
    "hezbollah_conflict": israel_and_iran.HezbollahConflict,
    "pakistan_collapse": unrest.PakistanCollapse,
    "civilian_casualties": al_qaeda.CivilianCasualties,
    "ally_insurgency": unrest.AllyInsurgency,
    "european_war": crises.EuropeanWar,
    "taliban_offensive": al_qaeda.TalibanOffensive,
    "aq_iraq_operation": al_qaeda.IraqOperation,
    "afghan_corruption": al_qaeda.AfghanCorruption,
    "somali_pirates": crises.SomaliPirates,
    "far_east_cells": crises.FarEastCells,
    "bin_laden_found": al_qaeda.BinLadenFound,
    "diplomatic_emphasis": home_front.DiplomaticEmphasis,
    "iranian_nukes": israel_and_iran.IranianNukes,
    "must_change_strategy": home_front.MustChangeStrategy,
    "terror_strikes": al_qaeda.TerrorStrikes,
    "wmd_attack": al_qaeda.WmdAttack,
    "economic_collapse": crises.EconomicCollapse,
    "economic_boom": crises.EconomicBoom,
}


def build_events(values: dict[str, Any]) -> vec[Event]:
    """The events in the components' order, which gives each its number."""
    return vec[Event]([EVENTS[key](key, values) for key in values["events"]])
