"""The value network's inputs. Each is a row of its table, picked by a few small numbers.

A card is known only by its value, its side, and what its event was just measured to be worth.
Users' networks stay good if groups are appended. To change one needs a migration of their files.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import clamp

GROUPS: Final[list[Group]] = []


@final
class Group:
    """A row for each combination of up to five numbers, each from 0 to below its size."""

    def __init__(self, a: i64, b: i64 = 1, c: i64 = 1, d: i64 = 1, e: i64 = 1) -> None:
        self.a: Final = a
        self.b: Final = b
        self.c: Final = c
        self.d: Final = d
        self.e: Final = e
        self.first: Final[i64] = GROUPS[-1].end if GROUPS else i64(0)
        self.end: Final[i64] = self.first + a * b * c * d * e
        GROUPS.append(self)

    def one(self, a: i64) -> i64:
        """The row for a number, or for the nearest one that the group has."""
        return self.first + clamp(a, 0, self.a - 1)

    def two(self, a: i64, b: i64) -> i64:
        return self.one(a) + self.a * clamp(b, 0, self.b - 1)

    def three(self, a: i64, b: i64, c: i64) -> i64:
        return self.two(a, b) + self.a * self.b * clamp(c, 0, self.c - 1)

    def four(self, a: i64, b: i64, c: i64, d: i64) -> i64:
        return self.three(a, b, c) + self.a * self.b * self.c * clamp(d, 0, self.d - 1)

    def five(self, a: i64, b: i64, c: i64, d: i64, e: i64) -> i64:
        return self.four(a, b, c, d) + self.a * self.b * self.c * self.d * clamp(e, 0, self.e - 1)


NOTHING: Final = Group(1)
"""Row 0, which is all zeros."""
RULES: Final = Group(2, 2, 4, 2, 2)  # the Ideologies, in the order of 9.7
"""Every position has one row of this second group, so training keeps the biases there."""

# A country. "Standing" is its governance and alignment, and "short" counts cells to a Major Jihad.
WHO_STANDS_HOW: Final = Group(18, 4, 3)  # Muslim country, governance, alignment
PROSPECTS: Final = Group(3, 4, 3, 4, 2)  # resources, standing, War of Ideas modifier, besieged
THREAT: Final = Group(3, 3, 7, 2, 2)  # resources, governance, short, besieged, troops
CELLS: Final = Group(4, 3, 7, 4)  # governance, open to Disrupt, cells, Active cells
CELLS_ABROAD: Final = Group(2, 2, 4, 3, 3)  # governance, Hard, cells, Active cells, Recruit roll
WHO_HAS_CELLS: Final = Group(38, 4)
TROOPS: Final = Group(4, 7, 4, 2)  # governance, troops, cells, Ally
OCCUPATION: Final = Group(2, 9, 2, 3)  # governance, surplus of troops, green, resources

# A plot, an event's marker, and a card in hand
PLOT: Final = Group(7, 7, 2, 2)  # place, what is known of it, troops there, another play to come
PLOT_STAKE: Final = Group(3, 3, 2, 2)  # resources, governance, Aid, another play to come
MARKER: Final = Group(31)
DRAWN_CARD: Final = Group(1)
CARD: Final = Group(3, 4, 3)  # value, kind, cards in hand
CARD_WORTH: Final = Group(21, 3, 2)  # its event's worth, value, triggered

# The hand
HANDS: Final = Group(10, 10, 3)  # own cards, the other side's, another play to come or a card held
HAND_VALUE: Final = Group(5, 4, 2)  # 3-value cards, harmless ones, another play to come
WORST_CARD: Final = Group(11, 4, 2)  # its worth, cards in hand, it could go unplayed
BEST_CARD: Final = Group(11, 2)  # its worth, another play to come
RESERVES: Final = Group(3, 4, 3, 2)  # own Reserves, low cards, 3-value cards, another play to come

# Victory and the clock
RULES_OF_HANDS: Final = Group(5, 5)  # each side's cards in a turn, beside the printed number
CLOCK: Final = Group(14, 3)  # deals to come, the rest of this turn
LAST_DEALS: Final = Group(3, 9)  # deals to come, cards to spare in the deck
FINAL_COUNT: Final = Group(13, 5, 3)  # lead, deals to come, the rest of this turn
GOOD_RESOURCES: Final = Group(12, 4)  # resources to win, deals to come
RESOURCE_RACE: Final = Group(6, 6, 3)  # each side's resources to win, Islamist Rule and adjacency
NEAR_GOOD: Final = Group(9, 6)  # resources of Fair Allies, resources to win
FAIR_COUNTRIES: Final = Group(9)
ISOLATION: Final = Group(7, 5)  # countries to win, Prestige
REVOLUTION: Final = Group(4, 2, 3, 2)  # successes needed, it wins, Jihadist cards, another play
WINNING_ROLL: Final = Group(7, 3)  # faces with which War of Ideas would win, US cards to come

# Tracks
PRESTIGE: Final = Group(12, 4)  # Prestige, GWOT penalty
WAR_OF_IDEAS: Final = Group(8, 5)  # modifier, resources of the countries that it could improve
WORLD: Final = Group(13, 2)  # support for the US, its posture
UNTESTED: Final = Group(6, 5)  # untested postures, those that disagree
TURN_END: Final = Group(3, 2, 2, 3)  # Prestige in its band, Islamist Rule, full support, the rest
FUNDING: Final = Group(9, 3)  # Funding, the rest of this turn
RECRUITS: Final = Group(7, 3, 3)  # Available cells, best Recruit roll, Jihadist cards
CELLS_ON_MAP: Final = Group(16, 3)  # cells, countries with any
TROOPS_ON_TRACK: Final = Group(16, 3)  # troops, the rest of this turn
INVASION: Final = Group(4, 2, 2)  # resources under Islamist Rule, it is possible, Regime Changes
EXPOSURE: Final = Group(7, 4)  # Good resources beside cells, and with cells
WMD_THREAT: Final = Group(3, 4, 3, 2)  # WMD, cells in the US, Active ones, cells beside it
ARSENAL: Final = Group(7, 4)  # cells short in Pakistan, WMD that events could release
ALERTS: Final = Group(3, 3, 4, 2)  # possible WMD in the US, other plots, Alerts, another play
PHASE: Final = Group(2, 3, 2, 2)  # first Plot made, the other side's Reserves, Disrupt, improvement

# What the events in hand would do
CARD_EFFECT: Final = Group(9, 2, 5, 3)  # what it changes, triggered, its worth, cards in hand
PENDING_HARM: Final = Group(7, 5, 3)  # change of Prestige, and of support, cards in hand
PENDING_HELP: Final = Group(7, 5, 3)  # the same for the events that it may choose

ROWS: Final[i64] = GROUPS[-1].end
