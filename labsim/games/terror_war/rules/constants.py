"""The steps of a turn, the endings of a game and the fates of an event, as numbers with ids."""

from typing import Final

NEW_YEAR: Final = 0
STRATEGY_STEP: Final = 1
INCOME: Final = 2
PURCHASES: Final = 3
RECRUITING: Final = 4
INTELLIGENCE_STATIONS: Final = 5
INTELLIGENCE_OPERATIONS: Final = 6
DECLARATIONS: Final = 7
DIPLOMATIC_OPERATIONS: Final = 8
AIR_AND_SEA: Final = 9
MOVEMENT: Final = 10
UAV_STEP: Final = 11
STRIKES: Final = 12
BATTLES: Final = 13
COUNTERINSURGENCY: Final = 14
ARRIVALS: Final = 15
RANDOM_EVENTS: Final = 16
ENEMY_OPERATIONS: Final = 17
END_OF_TURN: Final = 18
STEP_COUNT: Final = 19
STEPS: Final = (
    *("new-year", "strategy", "income", "purchases", "recruiting"),
    *("intelligence-stations", "intelligence-operations", "declarations", "diplomacy"),
    *("air-and-sea", "movement", "uav", "strikes", "battles", "counterinsurgency", "arrivals"),
    *("random-events", "enemy-operations", "end-of-turn"),
)

UNDER_WAY: Final = -1
VICTORY: Final = 0
FREEDOM_FIGHTERS_WIN: Final = 1
DRAW_TIME: Final = 2
DRAW_US_NUCLEAR: Final = 3
DRAW_ISRAELI_NUCLEAR: Final = 4
TIMEOUT: Final = 5
DEADLINE_MISSED: Final = 6
WMD: Final = 7
ECONOMIC_COLLAPSE: Final = 8
FAR_EAST_WAR: Final = 9
EUROPEAN_WAR: Final = 10
US_NUCLEAR: Final = 11
INDO_PAKISTANI_NUCLEAR: Final = 12
IRANIAN_NUCLEAR: Final = 13
PAKISTANI_NUCLEAR: Final = 14
UNMET_REQUIREMENT: Final = 15
GARRISON: Final = 16
REASONS: Final = (
    *("victory", "freedom-fighters", "draw-time", "draw-us-nuclear", "draw-israeli-nuclear"),
    *("timeout", "deadline-missed", "wmd", "economic-collapse", "far-east-war", "european-war"),
    *("us-nuclear", "indo-pakistani-nuclear", "iranian-nuclear", "pakistani-nuclear"),
    *("unmet-requirement", "garrison"),
)
WINNERS: Final = ("us",) * 2 + ("draw",) * 3 + ("terror",) * 12
"""For each of `REASONS`."""

# What became of a random event
APPLIED: Final = 0
FELL_FLAT: Final = 1
"""It was played, but not in the way that moves the Arab Street."""
VOID: Final = 2
CANCELLED: Final = 3

NO_LIMIT: Final = -1
