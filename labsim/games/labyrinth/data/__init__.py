"""The printed components as data: the map, the cards and the rulebook's numbers."""

import tomllib
from pathlib import Path
from typing import Any, Final

FOLDER: Final = Path(__file__).parent


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / name).read_text("utf-8"))


_cards, _rules = _read("cards.toml"), _read("rules.toml")

COUNTRIES: Final[dict[str, dict[str, Any]]] = _read("map.toml")["countries"]
CARDS: Final[dict[str, dict[str, Any]]] = _cards["cards"]
CARD_SETTINGS: Final[dict[str, dict[str, Any]]] = _cards["settings"]
RULES: Final[dict[str, dict[str, Any]]] = _rules["rules"]
RULINGS: Final[dict[str, dict[str, Any]]] = _rules["rulings"]
RULE_WORTHS: Final[dict[str, dict[str, int]]] = _read("rule_worths.toml")
FEATURES: Final[dict[str, dict[str, Any]]] = _read("features.toml")

SCENARIOS: Final = {
    "lets-roll": "Let's Roll!",
    "call-me-al": "You Can Call Me Al",
    "anaconda": "Anaconda",
    "mission-accomplished": "Mission Accomplished?",
}
DIFFICULTIES: Final = ("basic", "coherent", "attractive", "potent", "infectious", "virulent")
SETUP_STEPS: Final = ("place-three-cells", "roll-schengen-postures", "shuffle-pile")
