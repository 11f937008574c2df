"""The rows of a card table. The manual describes their keys."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypedDict

HARDLY = 0.05
"""An event that occurs in a smaller share of games than this has hardly been tried."""
HARDLY_PLAYED = "hardly ever played"


class CardEffect(TypedDict):
    matchup: str
    card: str
    name: str
    side: str
    games: int
    effect: float
    ci_low: float
    ci_high: float
    significant: bool
    drawn: float
    played: float
    event_played: float
    triggered: float


def hardly_played(row: Mapping[str, Any]) -> bool:
    """Rows that 0.1.0 stored lack the key, and a frame for a chart may lack the shares."""
    occurred = row.get("event_played", 1) + row.get("triggered", 0)
    return bool(row.get("hardly_played", occurred < HARDLY))
