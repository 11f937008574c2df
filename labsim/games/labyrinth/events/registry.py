"""The printed cards whose events are code, since they do not fit the words of data/cards.toml."""

from __future__ import annotations

from typing import Final

from labsim.games.labyrinth.events import (
    jihadist_cells,
    jihadist_operations,
    jihadist_politics,
    two_sided,
    unassociated,
    us_diplomacy,
    us_governance,
    us_security,
)
from labsim.games.labyrinth.rules.event import Event

CODED_EVENTS: Final[dict[str, type[Event]]] = {
    "backlash": us_security.Backlash,
    "ctr": us_security.Ctr,
    "fsb": us_security.Fsb,
    "intel-community": us_security.IntelCommunity,
    "tony-blair": us_diplomacy.TonyBlair,
    "un-nation-building": us_governance.UnNationBuilding,
    "back-channel": us_diplomacy.BackChannel,
    "enhanced-measures": us_security.EnhancedMeasures,
    "iraqi-wmd": us_governance.IraqiWmd,
    "libyan-deal": us_diplomacy.LibyanDeal,
    "libyan-wmd": us_governance.LibyanWmd,
    "nato": us_governance.Nato,
    "renditions": us_security.Renditions,
    "adam-gadahn": jihadist_operations.AdamGadahn,
    "madrassas": jihadist_operations.Madrassas,
    "moqtada-al-sadr": jihadist_cells.MoqtadaAlSadr,
    "amerithrax": jihadist_politics.Amerithrax,
    "ex-kgb": jihadist_politics.ExKgb,
    "heu": jihadist_operations.Heu,
    "kazakh-strain": jihadist_operations.KazakhStrain,
    "loose-nuke": jihadist_operations.LooseNuke,
    "opium": jihadist_cells.Opium,
    "schengen-visas": jihadist_operations.SchengenVisas,
    "axis-of-evil": jihadist_politics.AxisOfEvil,
    "clean-operatives": jihadist_operations.CleanOperatives,
    "jihadist-videos": jihadist_operations.JihadistVideos,
    "leak": jihadist_politics.Leak,
    "quagmire": jihadist_politics.Quagmire,
    "regional-al-qaeda": jihadist_cells.RegionalAlQaeda,
    "danish-cartoons": unassociated.DanishCartoons,
    "fatwa": unassociated.Fatwa,
    "hamas-elected": unassociated.HamasElected,
    "iran": two_sided.Iran,
    "jaysh-al-mahdi": two_sided.JayshAlMahdi,
    "zarqawi": two_sided.Zarqawi,
    "oil-price-spike": unassociated.OilPriceSpike,
}
