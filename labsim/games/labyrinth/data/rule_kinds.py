"""How the numbers of `[rules]` take to a lasting event that changes them."""

from typing import Final

from labsim.games.labyrinth.data import RULES

PIECE_COUNTS: Final = frozenset(
    {"cells", "troops"} | {name for name in RULES if name.startswith(("plot_markers_", "wmd_"))}
)
"""These cannot change in mid-game."""
FINAL_COUNT: Final = frozenset(
    {"final_resource_ratio"} | {name for name in RULES if name.startswith("solitaire_good_")}
)
VICTORY: Final = FINAL_COUNT | {name for name in RULES if name.endswith("_to_win")}
AT_TURN_END: Final = frozenset({"funding_drop", "islamist_prestige_drop", "diplomacy_prestige"})
"""These apply once a turn, before events lapse (5.2.5)."""
AT_DEAL: Final = frozenset(name for name in RULES if name.startswith("hand_"))
"""These apply after events have lapsed (5.2.6, 5.2.8)."""
