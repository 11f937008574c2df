"""The lingering and lapsing events (6.2.7), each a bit of `State.events`.

NATO, CTR and Sadr stand in a country, and Oil Price Spikes add up, so the state holds those apart.
"""

from typing import Final

BIOMETRICS: Final = 1 << 0
MORO_TALKS: Final = 1 << 1
NEST: Final = 1 << 2
ABBAS: Final = 1 << 3
ANBAR_AWAKENING: Final = 1 << 4
SADDAM_CAPTURED: Final = 1 << 5
WIRETAPPING: Final = 1 << 6
BENAZIR_BHUTTO: Final = 1 << 7
ENHANCED_MEASURES: Final = 1 << 8
INDO_PAKISTANI_TALKS: Final = 1 << 9
IRAQI_WMD: Final = 1 << 10
LIBYAN_DEAL: Final = 1 << 11
LIBYAN_WMD: Final = 1 << 12
PATRIOT_ACT: Final = 1 << 13
RENDITIONS: Final = 1 << 14
ITJIHAD_US: Final = 1 << 15
VIEIRA_DE_MELLO_SLAIN: Final = 1 << 16
ABU_SAYYAF: Final = 1 << 17
AL_ANBAR: Final = 1 << 18
BHUTTO_SHOT: Final = 1 << 19
PIRATES: Final = 1 << 20
FATA: Final = 1 << 21
GTMO: Final = 1 << 22

LAPSING: Final = BIOMETRICS | ITJIHAD_US | GTMO
LEAKABLE: Final = WIRETAPPING | ENHANCED_MEASURES | RENDITIONS

MARKER_IDS: Final = (
    "biometrics",
    "moro-talks",
    "nest",
    "abbas",
    "anbar-awakening",
    "saddam-captured",
    "wiretapping",
    "benazir-bhutto",
    "enhanced-measures",
    "indo-pakistani-talks",
    "iraqi-wmd",
    "libyan-deal",
    "libyan-wmd",
    "patriot-act",
    "renditions",
    "itjihad-us",
    "vieira-de-mello-slain",
    "abu-sayyaf",
    "al-anbar",
    "bhutto-shot",
    "pirates",
    "fata",
    "gtmo",
)
