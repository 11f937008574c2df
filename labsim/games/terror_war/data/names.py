"""Ids as users see them, and the names that are printed for them."""

from __future__ import annotations

from typing import Final

from labsim.games.terror_war.data import FILE, STRATEGIES

_UPPER: Final = ("us", "uk", "ep", "do", "cia", "sof", "uav", "wmd", "nato", "coin", "cf", "drm")
_SPELT: Final = {**{word: word.upper() for word in _UPPER}, "aq": "al Qaeda"}
_NAMES: Final = {
    "bin_laden": "bin Laden",
    "al_qaeda": "al Qaeda",
    "aq_weak": "weak al Qaeda",
    "aq_strong": "strong al Qaeda",
    "taliban_weak": "weak Taliban",
    "taliban_strong": "strong Taliban",
    "us_box": "the US box",
    "europe_box": "the Europe box",
    "asia_box": "the Asia box",
    "iran_nuclear": "Iran's nuclear facility",
    "saudi_oil": "the Saudi oil field",
    "kuwait_oil": "the Kuwaiti oil field",
}

STRATEGY_NAMES: Final = {
    id_: FILE["strategies"][str(number)]["name"] for number, id_ in enumerate(STRATEGIES, 1)
}


def kebab(id_: str) -> str:
    """The components' `saudi_arabia` as the `saudi-arabia` of positions and tables."""
    return id_.replace("_", "-")


def snake(id_: str) -> str:
    return id_.replace("-", "_")


def name_of(id_: str) -> str:
    """The name of a place or a unit, from its id in either spelling."""
    words = snake(id_).split("_")
    return _NAMES.get(snake(id_)) or " ".join(_SPELT.get(w, w.capitalize()) for w in words)


def in_words(key: str) -> str:
    """`aq_ep_cap` as `al Qaeda EP cap`."""
    return " ".join(_SPELT.get(word, word) for word in snake(key).split("_"))


def regions(kind: str) -> tuple[str, ...]:
    """The components' ids of each `country`, `sea` or `box`."""
    return tuple(id_ for id_, region in FILE["regions"].items() if region["kind"] == kind)
