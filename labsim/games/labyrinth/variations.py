"""Randomly changed games, on which `expert` trains beside the printed ones."""

from __future__ import annotations

from random import Random
from typing import Any, Final

from labsim.games.labyrinth.data import CARD_SETTINGS, CARDS, COUNTRIES, DIFFICULTIES, RULES
from labsim.games.labyrinth.data.world import is_muslim

MUSLIM: Final = [name for name, c in COUNTRIES.items() if is_muslim(c)]
POSTURE_BOXES: Final = [
    name
    for name, country in COUNTRIES.items()
    if country["kind"] == "non-muslim" and name not in ("united-states", "israel")
]
MAPS: Final = ("lets-roll", "lets-roll", "call-me-al", "anaconda", "mission-accomplished")


def variation(rng: Random, players: int) -> tuple[str, dict[str, Any]]:
    """A built-in scenario, and changes to it. They may break a limit, which loading reports."""
    keys: dict[str, Any] = {"players": players, "decks": rng.choices((1, 2, 3), (80, 14, 6))[0]}
    if players == 1:
        keys["difficulty"] = rng.choices(DIFFICULTIES, (2, 2, 2, 3, 2, 2))[0]
    if rng.random() < 0.3:
        keys |= _cards(rng)
    if rng.random() < 0.2:
        keys |= _rules(rng)
    if rng.random() < 0.35:
        return "lets-roll", keys | _position(rng)
    return rng.choice(MAPS), keys


def _cards(rng: Random) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for name in rng.sample(list(CARDS), rng.choice((3, 10, 30))):
        settings = CARDS[name].get("event", {})
        if settings and rng.random() < 0.7:
            key = rng.choice(list(settings))
            number = settings[key] + rng.choice((-2, -1, 1, 2, 3))
            limits = CARD_SETTINGS[key]
            keys[f"cards.{name}.{key}"] = max(limits["low"], min(limits["high"], number))
        else:
            key, value = rng.choice(
                [("ops", rng.randint(1, 3)), ("event", False), ("copies", rng.randint(1, 4))]
            )
            keys[f"cards.{name}.{key}"] = value
    return keys


def _rules(rng: Random) -> dict[str, Any]:
    keys = {}
    for name in rng.sample(list(RULES), rng.choice((1, 3, 6))):
        rule = RULES[name]
        reach = 1 + abs(rule["default"]) // 6
        number = rule["default"] + rng.choice((-1, 1)) * rng.randint(1, reach)
        keys[f"rules.{name}"] = max(rule["low"], min(rule["high"], number))
    return keys


def _position(rng: Random) -> dict[str, Any]:
    """A position from some way into a game, now and then close to one of its endings."""
    keys: dict[str, Any] = {
        "prestige": rng.randint(1, 12),
        "funding": rng.randint(1, 9),
        "us_posture": rng.choice(("hard", "hard", "soft")),
        "wmd_available": rng.choice((0, 0, 0, 1, 2, 3)),
    }
    if rng.random() < 0.5:
        keys["discard"] = rng.sample(range(1, 121), rng.randint(10, 95))
    weights = rng.choice(((1, 3, 6, 8), (2, 4, 4, 6), (1, 1, 12, 1), (1, 14, 3, 1), (1, 2, 3, 12)))
    for name in MUSLIM:
        governance = rng.choices(("good", "fair", "poor", "unmarked"), weights)[0]
        boxes = ("ally", "neutral", "adversary")
        alignment = rng.choices(boxes, (8, 1, 0) if governance == "good" else (4, 5, 2))[0]
        keys[f"countries.{name}"] = {
            "governance": governance,
            "alignment": "unmarked" if governance == "unmarked" else alignment,
            "besieged": governance in ("fair", "poor") and rng.random() < 0.12,
            "aid": int(governance in ("fair", "poor") and rng.random() < 0.1),
            "troops": 0,
            "sleepers": 0,
        }
    marked = [
        keys[f"countries.{n}"] for n in MUSLIM if keys[f"countries.{n}"]["alignment"] != "unmarked"
    ]
    rng.shuffle(marked)
    for country in marked[: rng.choice((0, 1, 1, 2))]:
        country.update(besieged=False, aid=0, sleepers=rng.randint(0, 3))
        if rng.random() < 0.7:
            country.update(governance="islamist", alignment="adversary")
        else:
            country.update(governance="poor", alignment="ally", regime_change="tan", troops=6)
    for country in marked[2:5]:
        country["sleepers"] = rng.choice((0, 1, 1, 2, 4))
    for country in marked[3:9]:
        if country["alignment"] == "ally" and rng.random() < 0.6:
            country["troops"] = 2
    for name in rng.sample(POSTURE_BOXES, rng.randint(0, 10)):
        cells = int(rng.random() < 0.1)
        keys[f"countries.{name}"] = {"posture": rng.choice(("hard", "soft")), "sleepers": cells}
    if keys["wmd_available"] or rng.random() < 0.3:
        near = {"sleepers": rng.choice((0, 0, 1, 2))}
        if rng.random() < 0.7:
            keys["countries.united-states"] = near
        else:
            keys["countries.canada"] = {"posture": rng.choice(("hard", "soft")), **near}
    return keys
