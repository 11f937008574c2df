"""Sides, governances, postures and the like, as the engine's small numbers, each with its id."""

from typing import Final, TypeAlias

from mypy_extensions import i64

Side: TypeAlias = i64
US: Final = 0
JIHADIST: Final = 1
UNASSOCIATED: Final = 2
SIDES: Final = ("us", "jihadist", "unassociated")


def opponent(side: Side) -> Side:
    return 1 - side


# Good, Fair and Poor are also the governance values of 4.2.1.
UNMARKED: Final = 0
GOOD: Final = 1
FAIR: Final = 2
POOR: Final = 3
ISLAMIST: Final = 4
GOVERNANCES: Final = ("unmarked", "good", "fair", "poor", "islamist")

ALLY: Final = 1
NEUTRAL: Final = 2
ADVERSARY: Final = 3
ALIGNMENTS: Final = ("unmarked", "ally", "neutral", "adversary")

HARD: Final = 1
SOFT: Final = 2
POSTURES: Final = ("unmarked", "hard", "soft")


def opposite(posture: i64) -> i64:
    return HARD + SOFT - posture


REGIME_CHANGES: Final = ("none", "green", "tan")

MAX_PRESTIGE: Final = 12
MAX_FUNDING: Final = 9
MAX_VALUE: Final = 3
MAX_WORLD_POSTURE: Final = 3
MOST_IN_HAND: Final = 40
NATO_TROOPS: Final = 2

ACTIVE: Final = 0
SLEEPER: Final = 1
SADR: Final = 2
CELL_KINDS: Final = ("active", "sleeper", "sadr")

NO_CARD: Final = 0

# A plot marker is its number, or this.
WMD: Final = 4

NO: Final = 0
YES: Final = 1

OPERATION_FIRST: Final = 0
EVENT_FIRST: Final = 1

# What a card is used for.
EVENT: Final = 0
WAR_OF_IDEAS: Final = 1
DEPLOY: Final = 2
REGIME_CHANGE: Final = 3
WITHDRAW: Final = 4
DISRUPT: Final = 5
ALERT: Final = 6
REASSESS: Final = 7
RECRUIT: Final = 8
TRAVEL: Final = 9
JIHAD: Final = 10
MAJOR_JIHAD: Final = 11
PLOT: Final = 12
RESERVES: Final = 13
PASS: Final = 14
PLAY: Final = 15
HOLD: Final = 16
DISCARD: Final = 17
RADICALIZATION: Final = 18
USES: Final = (
    "event",
    "war-of-ideas",
    "deploy",
    "regime-change",
    "withdraw",
    "disrupt",
    "alert",
    "reassess",
    "recruit",
    "travel",
    "jihad",
    "major-jihad",
    "plot",
    "reserves",
    "pass",
    "play",
    "hold",
    "discard",
    "radicalization",
)

# A game's tally has a count for each use by each side, and then these.
USE_COUNT: Final = 19
PLOTS_PLACED: Final = 2 * USE_COUNT
PLOTS_BLOCKED: Final = PLOTS_PLACED + 1
PLOTS_RESOLVED: Final = PLOTS_PLACED + 2
TALLY_SIZE: Final = PLOTS_PLACED + 3
