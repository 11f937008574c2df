"""What the rules ask the US, and the numbers that its answers are.

An answer is a byte: a word, `PLACE` plus a place, `WESTERN` or `LOCAL` plus a counter of that
roster, `BIN_LADEN` or `FACILITY`.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit

PLACE: Final = 64
WESTERN: Final = 128
LOCAL: Final = 192
BIN_LADEN: Final = 254
FACILITY: Final = 255

# The strategies, by their printed numbers
DONE: Final = 0
AXIS_OF_EVIL: Final = 1
TOTAL_WAR: Final = 2
SMALL_AXIS: Final = 3
WITHDRAWAL: Final = 4
FREEDOM_FIGHTERS: Final = 5
GLOBAL_POSTURE: Final = 6

NO: Final = 7
YES: Final = 8

# Purchases
REGULAR: Final = 9
MARINE: Final = 10
RANGER: Final = 11
RESERVES: Final = 12
AIR: Final = 13
FLEET: Final = 14
SOF: Final = 15
CIA: Final = 16
UAV: Final = 17
BRITISH: Final = 18
BRITISH_SOF: Final = 19
CANADIAN: Final = 20
AUSTRALIAN: Final = 21
UPGRADE: Final = 22

# Intelligence operations
REVEAL: Final = 23
FIND_BIN_LADEN: Final = 24
ASSASSINATE: Final = 25
DRAIN: Final = 26
AID_TALKS: Final = 27
AID_COIN: Final = 28
START_INSURGENCY: Final = 29
SABOTAGE: Final = 30

# Diplomatic operations, and one more thing that a bribe buys
PROPAGANDA: Final = 31
NEGOTIATE: Final = 32
BRIBE: Final = 33
REGIME_CHANGE: Final = 34
CALL_ALLY: Final = 35
BASING: Final = 36
IRANIAN_ALLIANCE: Final = 37
TURKEY_JOINS: Final = 38
PAKISTANI_ATTACK: Final = 39

# The UAV's missions
STRIKE: Final = 40
LEADERSHIP_STRIKE: Final = 41
SUPPORT_BATTLE: Final = 42
SUPPORT_COIN: Final = 43

WORDS: Final = (
    *("done", "axis-of-evil", "total-war", "small-axis", "withdrawal", "freedom-fighters"),
    *("global-posture", "no", "yes"),
    *("regular", "marine", "ranger", "reserves", "air", "fleet", "sof", "cia", "uav", "british"),
    *("british-sof", "canadian", "australian", "upgrade"),
    *("reveal", "find-bin-laden", "assassinate", "drain", "aid-talks", "aid-coin"),
    *("start-insurgency", "sabotage"),
    *("propaganda", "negotiate", "bribe", "regime-change", "call-ally", "basing"),
    *("iranian-alliance", "turkey-joins", "pakistani-attack"),
    *("strike", "leadership-strike", "support-battle", "support-coin"),
)


def when(legal: bool, word: i64) -> i64:
    """The set of just this word, if it is legal."""
    return bit(word) if legal else i64(0)


@final
class Question:
    """`Match.unit`, `place`, `event` and `battle` say what a question is about."""

    def __init__(self, kind: str, meaning: str) -> None:
        self.kind = kind
        self.meaning = meaning
        self.index: i64 = len(QUESTIONS)


QUESTIONS: Final[list[Question]] = []


def _question(kind: str, meaning: str) -> Question:
    QUESTIONS.append(Question(kind, meaning))
    return QUESTIONS[-1]


TRY_CHANGE: Final = _question("change-strategy", "whether to try for a new strategy")
STRATEGY: Final = _question("strategy", "which strategy to adopt")
LEAVE_COUNTRY: Final = _question("leave-country", "the conquered country to withdraw from")
PAY_ENERGY: Final = _question("pay-energy", "whether to go on paying for energy independence")
HELP_RECOVERY: Final = _question("help-recovery", "whether to pay 1 EP to help a Broken Force")
PURCHASE: Final = _question("purchase", "what to buy next")
UPGRADE_UNIT: Final = _question("upgrade", "the unit to upgrade")
DEMOBILIZE: Final = _question("demobilize", "a unit to send home, of a set that earns 1 EP")
STATION_MARKER: Final = _question("station-marker", "where an intelligence marker works")
INTELLIGENCE: Final = _question("intelligence", "a marker's operation")
REVEAL_AT: Final = _question("reveal-at", "the place of the face-down insurgent to reveal")
DECLARE: Final = _question("declare", "a country to declare Hostile")
DIPLOMACY: Final = _question("diplomacy", "the next diplomatic operation")
NEGOTIATE_WITH: Final = _question("negotiate-with", "the country to negotiate with")
BRIBE_COUNTRY: Final = _question("bribe-country", "the country to bribe")
BRIBE_BENEFIT: Final = _question("bribe-benefit", "what a bribe buys")
REGIME_CHANGE_IN: Final = _question("regime-change-in", "the country whose regime is to change")
ALLY: Final = _question("ally", "the ally to call")
BASE: Final = _question("base", "the airbase to ask for")
STATION: Final = _question("station", "where a fleet or an air unit goes")
MOVE: Final = _question("move", "where a ground or SOF unit goes; its own place means stay")
UAV_MISSION: Final = _question("uav-mission", "the UAV's mission")
TARGET: Final = _question("target", "a strike's target; a place means a face-down insurgent there")
BATTLE: Final = _question("battle", "the enemy stack to attack next")
JOIN: Final = _question("join", "whether a unit joins an attack")
OWN_LOSS: Final = _question("own-loss", "a Western or Israeli unit to lose")
ENEMY_LOSS: Final = _question("enemy-loss", "an enemy unit to eliminate")
ADVANCE: Final = _question("advance", "whether a victor moves onto the objective")
COIN: Final = _question("counterinsurgency", "whether to pay for counterinsurgency in a country")
UAV_HELPS: Final = _question("uav-helps", "whether the UAV supports this counterinsurgency roll")
NUCLEAR_STRIKE: Final = _question("nuclear-strike", "whether to end the game with a nuclear strike")
ENTRY: Final = _question("entry", "where an arriving unit enters")
CANCEL_EVENT: Final = _question("cancel-event", "whether to spend 1 DO against an event")
EVENT_TAKES: Final = _question("event-takes", "the unit that an event takes")
ISRAELI_STRIKER: Final = _question("israeli-striker", "whether Israel strikes by air or missile")
HELP_ACCORD: Final = _question("help-accord", "whether to spend 1 DO on the peace accord")
DEFENSIVE_STRIKER: Final = _question("defensive-striker", "who strikes before the enemy attacks")
REINFORCE: Final = _question("reinforce", "whether a unit joins a stack under attack")

IN_BATTLE: Final = (JOIN, REINFORCE, OWN_LOSS, ENEMY_LOSS, ADVANCE)
"""Those for which `Match.battle` is the battle under way."""
