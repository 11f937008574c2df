"""Short games between random players, so that nothing rests on a trained policy."""

CLOSE = {
    "extends": "lets-roll",
    "name": "close",
    "removed": list(range(26, 121)),
    "countries.jordan": {"governance": "good", "alignment": "neutral", "sleepers": 2},
    "rules.final_resource_ratio": 0,
}
"""One turn, which the US wins if any Good country is left."""

WON = {**CLOSE, "name": "won", "rules.good_resources_to_win": 1}
LOST = {
    **CLOSE,
    "name": "lost",
    "countries.iraq.governance": "islamist",
    "countries.syria.governance": "islamist",
}

QUICK = {"us": "random", "jihadist": "random", "jobs": 1, "progress": False}
