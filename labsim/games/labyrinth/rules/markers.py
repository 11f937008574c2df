"""The lingering and lapsing events (6.2.7), each a bit of `State.events`.

NATO, CTR and Sadr stand in a country, and Oil Price Spikes add up, so the state holds those apart.
A scenario's own lasting events have the bits after the printed ones.
"""

from typing import Any, Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit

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
PRINTED_MARKERS: Final = (1 << 23) - 1
MOST_OWN_MARKERS: Final = 38
OIL_PRICE_SPIKE: Final = 1 << 61
"""Never among `State.events`: it is how an event's data names the spikes."""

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


@final
class Markers:
    """One scenario's markers, given its `cards` table."""

    def __init__(self, cards: dict[str, dict[str, Any]]) -> None:
        given = {id_: cards[id_]["lasting"] for id_ in sorted(cards) if "lasting" in cards[id_]}
        self.ids: Final[list[str]] = [*MARKER_IDS, *[id_ for id_ in given if id_ not in MARKER_IDS]]
        self.lapsing: i64 = BIOMETRICS | ITJIHAD_US | GTMO
        self.with_rules: i64 = 0
        self.rules: Final[dict[int, dict[str, int]]] = {}
        """The numbers that each of those markers gives to `[rules]`."""
        for id_, lasting in given.items():
            marker = self.named(id_)
            self.lapsing &= ~marker
            if lasting["until"] == "end-of-turn":
                self.lapsing |= marker
            if lasting.get("rules"):
                self.with_rules |= marker
                self.rules[marker] = lasting["rules"]

    def named(self, id_: str) -> i64:
        """An event's bit, or 0 if it has none."""
        return bit(self.ids.index(id_)) if id_ in self.ids else i64(0)
