"""The rolls and tables of the components, made ready for dice."""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import clamp, least

OPEN_BOUND: Final = 1000


@final
class Roll:
    """A die that succeeds between two bounds once it is modified."""

    def __init__(self, name: str, values: dict[str, Any], prefix: str = "") -> None:
        self.name = name
        self.low: i64 = values.get(f"{prefix}min", -OPEN_BOUND)
        self.high: i64 = values.get(f"{prefix}max", OPEN_BOUND)
        modifiers = [value for key, value in values.items() if key.startswith(f"{prefix}drm_")]
        self.drm: i64 = modifiers[0] if modifiers else 0
        """Its one modifier, for the rule to apply when it is earned."""

    def succeeds(self, total: i64) -> bool:
        return self.low <= total <= self.high

    def faces(self, modifier: i64) -> i64:
        """How many faces of the die succeed."""
        found: i64 = 0
        for face in range(i64(1), i64(7)):
            if self.succeeds(face + modifier):
                found += 1
        return found


@final
class Table:
    """Results for modified rolls from 0 up. A roll beyond either end takes that end's."""

    def __init__(self, name: str, values: dict[str, Any], per: str = "") -> None:
        self.name = name
        self.results: list[str] = list(values["results"])
        self.per: i64 = values[per] if per else 1
        self.cap: i64 = values.get("drm_cap", 0)

    def result(self, total: i64) -> str:
        return self.results[clamp(total, 0, len(self.results) - 1)]

    def modifier(self, held: i64) -> i64:
        """What so many EP, or units in a box, add to the roll."""
        return least(held // self.per, self.cap)

    def faces(self, result: str, modifier: i64) -> i64:
        found: i64 = 0
        for face in range(i64(1), i64(7)):
            if self.result(face + modifier) == result:
                found += 1
        return found


@final
class Pick:
    """Something for each face of a die."""

    def __init__(self, name: str, values: dict[str, Any]) -> None:
        self.name = name
        self.faces: list[str] = list(values["faces"])


@final
class CombatTable:
    def __init__(self, values: dict[str, Any]) -> None:
        self.lowest: i64 = values["columns"][0]
        self.width: i64 = len(values["columns"])
        self.height: i64 = len(values["defender_losses"])
        self.drm_cap: i64 = values["drm_cap_per_side"]
        self.defender = vec[i64]([cell for row in values["defender_losses"] for cell in row])
        self.attacker = vec[i64]([cell for row in values["attacker_losses"] for cell in row])

    def column(self, differential: i64) -> i64:
        return clamp(differential, self.lowest, self.lowest + self.width - 1)

    def defender_losses(self, column: i64, roll: i64) -> i64:
        return self.defender[self._cell(column, roll)]

    def attacker_losses(self, column: i64, roll: i64) -> i64:
        return self.attacker[self._cell(column, roll)]

    def _cell(self, column: i64, roll: i64) -> i64:
        return clamp(roll, 0, self.height - 1) * self.width + column - self.lowest


@final
class Tables:
    """Every roll, pick and table, by the rule that uses it."""

    def __init__(self, values: dict[str, Any]) -> None:
        rolls, picks, tables = values["rolls"], values["picks"], values["tables"]
        self.change_strategy = Roll("Change of strategy", rolls["change_strategy"])
        self.us_nuclear_draw = Roll("A draw from the US nuclear strike", rolls["us_nuclear_draw"])

        self.reveal = Roll("Reveal an insurgent", rolls["reveal"])
        self.find_bin_laden = Roll("A lead on bin Laden", rolls["find_bin_laden"])
        self.confirm_bin_laden = Roll("Find bin Laden", rolls["find_bin_laden"], "then_")
        self.assassinate = Roll("Assassinate bin Laden", rolls["assassinate"])
        self.cia_attack = Roll("CIA attack", rolls["assassinate"])
        self.drain = Roll("Drain al Qaeda's funds", rolls["drain"])
        self.aid_talks = Roll("Aid negotiations", rolls["aid_talks"])
        self.aid_coin = Roll("Aid counterinsurgency", rolls["aid_coin"])
        self.intel_cancel = Roll("Intelligence steps in", rolls["intel_cancel"])
        self.friendly_insurgency = Roll("Start an insurgency", rolls["friendly_insurgency"])
        self.sabotage = Roll("Sabotage the nuclear facility", rolls["sabotage"])

        self.negotiate = Roll("Negotiate", rolls["negotiate"])
        self.bribe = Roll("Bribe", rolls["bribe"])
        self.regime_change = Roll("Regime change", rolls["regime_change"])
        self.basing = Roll("Basing rights", rolls["basing"])
        self.iran_alliance = Roll("Alliance with Iran", rolls["iran_alliance"])
        self.turkey_joins = Roll("Turkey joins the war", rolls["turkey_joins"])
        strong = values["options"]["strong_diplomacy"]
        cancel = rolls["cancel_event_optional" if strong else "cancel_event"]
        self.cancel_event = Roll("Head off the event", cancel)
        self.propaganda = Roll("Propaganda", rolls["propaganda"])

        self.catch_hidden = Roll("Catch the hidden defenders", rolls["catch_hidden"])
        self.uav_strike = Roll("UAV strike", rolls["uav_strike"])
        self.uav_leader = Roll("A UAV sights the leadership", rolls["uav_leader"])
        self.uav_leader_hit = Roll("The UAV hits bin Laden", rolls["uav_leader"], "then_")

        self.israeli_nuclear = Roll("Israeli nuclear strike", rolls["israeli_nuclear"])
        self.civil_war_ends = Roll("The civil war ends", rolls["civil_war_ends"])
        self.iranian_nuclear = Roll("Iranian nuclear strike", rolls["iranian_nuclear"])
        self.peace_accord = Roll("Peace accord", rolls["peace_accord"])
        self.force_breaks = Roll("The force breaks", rolls["force_breaks"])
        self.force_recovers = Roll("The force recovers", rolls["force_recovers"])
        self.hezbollah_missile = Roll("Hezbollah's missile", rolls["hezbollah_missile"])
        self.wmd_attack = Roll("WMD attack", rolls["wmd_attack"])
        self.wmd_acquire = Roll("Al Qaeda gets WMD", rolls["wmd_acquire"])
        self.crush_insurgency = Roll(
            "The insurgency is crushed", rolls["crush_friendly_insurgency"]
        )
        pakistan, iran = rolls["pakistan_nuclear"], rolls["iran_nuclear_on_invasion"]
        self.pakistan_launches = Roll("Pakistan launches a nuclear strike", pakistan)
        self.pakistan_hits = Roll("Pakistan's strike hits", pakistan, "then_")
        self.iran_launches = Roll("Iran launches a nuclear strike", iran)
        self.iran_hits = Roll("Iran's strike hits", iran, "then_")

        self.civil_war = Pick("Civil war", picks["civil_war"])
        self.iran_reply = Pick("Iran's reply", picks["iran_reply"])
        self.civilian_casualties = Pick("Civilian casualties", picks["civilian_casualties"])
        self.ally_insurgency = Pick("Insurgency", picks["ally_insurgency"])
        self.bin_laden_found = Pick("Bin Laden appears", picks["bin_laden_found"])
        self.terror_target = Pick("Target", picks["terror_target"])
        self.europe_fallout = Pick("Fallout in Europe", picks["europe_fallout"])

        self.combat = CombatTable(tables["combat"])
        self.strike = Table("Strike", tables["strike"])
        self.facility_drm: i64 = tables["strike"]["drm_facility"]
        self.fleet_drm: i64 = tables["strike"]["drm_per_defending_fleet"]
        insurgency = tables["insurgency"]
        self.insurgency = Table("Counterinsurgency", insurgency, "ground_units_per_drm")
        self.insurgency.cap = insurgency["ground_drm_cap"]
        self.sof_drm: i64 = insurgency["drm_sof"]
        self.uav_drm: i64 = insurgency["drm_uav"]
        self.intel_drm: i64 = insurgency["drm_intel"]
        self.corruption_drm: i64 = insurgency["drm_corruption"]
        self.pakistan_cia_drm: i64 = insurgency["drm_pakistan_cia"]
        self.terror = Table("Terror strike", tables["terror"])
        self.economic_collapse = Table("The economy", tables["economic_collapse"], "ep_per_drm")
        self.economic_crisis = Table("The economic crisis", tables["economic_crisis"], "ep_per_drm")
        self.indo_pakistani = Table("Indo-Pakistani War", tables["indo_pakistani"])
        self.korean = Table("Korean conflict", tables["korean"])
        self.far_east = Table("Far East War", tables["far_east"], "units_per_drm")
        self.escalation_drm: i64 = tables["far_east"]["drm_korean_escalation"]
        self.european_war = Table("War in Europe", tables["european_war"], "units_per_drm")
