"""Checking a scenario's `cards` table, once its layers are merged."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final

from labsim.games.labyrinth.data import CARDS
from labsim.games.labyrinth.data.deck import MOST_CARDS, PRINTED_CARDS
from labsim.games.labyrinth.data.world import World
from labsim.games.labyrinth.rules.markers import MARKER_IDS, MOST_OWN_MARKERS
from labsim.games.labyrinth.scenario_files.card_keys import (
    CARD_KEYS,
    LASTING_EVENTS,
    MARKER_EVENTS,
    EventName,
)
from labsim.games.labyrinth.scenario_files.event_words import WORDS
from labsim.games.labyrinth.scenario_files.map_keys import SHORT_NAMES
from labsim.input.event_grammar import Grammar
from labsim.input.field_types import Choice, ListOf, attempt
from labsim.input.names import nearest
from labsim.input.problems import Problem

Cards = Mapping[str, Mapping[str, Any]]
WITH_PIECES: Final = (*MARKER_EVENTS.values(), "oil-price-spike")
"""The lasting events that the position holds as more than a marker."""


def sound_changes(cards: Cards, world: World, problems: list[Problem]) -> dict[str, Any]:
    """The entries of a `cards` table from which a deck can be built."""
    if len(cards) > MOST_CARDS:
        problems.append(Problem("cards", f"may hold at most {MOST_CARDS} cards, not {len(cards)}"))
        return {}
    names = SHORT_NAMES | {country["name"]: id_ for id_, country in world.items()}
    grammar = Grammar(WORDS, Choice("country", world, names), _event_names(cards))
    sound = {}
    added = 0
    for id_, written in sorted(cards.items()):
        key = f"cards.{id_}"
        change = _with_event_read(id_, written, grammar, problems)
        if faults := list(_faults(id_, change)):
            problems += (Problem(f"{key}.{part}".rstrip("."), fault) for part, fault in faults)
        elif change:
            like = change.get("like", id_)
            replaced = "effects" in change or like not in CARDS
            settings = [] if replaced else list(CARDS[like].get("event", {}))
            known = [*CARD_KEYS, *settings]
            message = f"is no setting of {like}, which has {', '.join(known[1:])}"
            if replaced:
                message = "is a setting of a printed event; give this card's numbers in `effects`"
            problems += (Problem(f"{key}.{name}", message) for name in change if name not in known)
            printed = len(CARDS[id_]["numbers"]) if id_ in CARDS else 0
            added += max(0, change.get("copies", 1) - printed)
            if PRINTED_CARDS + added > MOST_CARDS:
                most = MOST_CARDS - PRINTED_CARDS
                problems.append(Problem(key, f"at most {most} cards can be added to the deck"))
                break
            sound[id_] = {name: change[name] for name in known if name in change}
    own = [id_ for id_ in sound if "lasting" in sound[id_] and id_ not in MARKER_IDS]
    for id_ in own[MOST_OWN_MARKERS:]:
        message = f"at most {MOST_OWN_MARKERS} events can last, beside the printed ones"
        problems.append(Problem(f"cards.{id_}.lasting", message))
        del sound[id_]["lasting"]
    return sound


def _event_names(cards: Cards) -> EventName:
    own = {id_: card.get("name", id_) for id_, card in cards.items() if "lasting" in card}
    return EventName(own=own, others=cards)


def _with_event_read(
    id_: str, change: Mapping[str, Any], grammar: Grammar, problems: list[Problem]
) -> dict[str, Any]:
    found = dict(change)
    for key, kind in (("requires", grammar.requires), ("effects", grammar.effects)):
        if key in change:
            faults: list[Problem] = []
            found[key] = attempt(kind, change[key], f"cards.{id_}.{key}", faults)
            problems += (fault._replace(certain=True) for fault in faults)
    if not found.get("requires"):
        found.pop("requires", None)
    if "lasting" in change:
        printed = CARDS.get(id_, {}).get("lasting", {})
        found["lasting"] = printed | {
            key: value for key, value in change["lasting"].items() if value
        }
        if id_ in WITH_PIECES and found["lasting"] == printed and "effects" not in change:
            del found["lasting"]
    return found


def _faults(id_: str, change: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """What keeps a card out of the deck, each with its key."""
    like = change.get("like", id_)
    if id_ in CARDS and like != id_:
        yield "like", "is only for a new card; give it a new id"
    elif like not in CARDS and "side" not in change and not {"ops", "effects"} <= change.keys():
        advice = "a new card needs `side`, `ops` and `effects`, or `like`, naming a printed one"
        yield "", f"unknown card; {nearest(id_, CARDS)} ({advice})"
    elif like not in CARDS:
        for key, what in (("side", "us, jihadist or unassociated"), ("ops", "1, 2 or 3")):
            if key not in change:
                yield key, f"is missing; a new card needs it: {what}"
    elif change.get("side") not in (None, CARDS[like]["side"]) and not any(
        "effects" in card for card in (change, CARDS[like])
    ):
        yield "side", f"cannot change, as the event of {like} is code; give `effects` too"
    if "lasting" in change and id_ in WITH_PIECES:
        yield "lasting", f"cannot change, as {id_} has pieces of its own; use a new id"
    elif "lasting" in change and "until" not in change["lasting"]:
        yield "lasting.until", "is missing; give end-of-turn or end-of-game"


def sound_events(events: list[str], cards: Cards, problems: list[Problem]) -> list[str]:
    """A position's `events`, each once but for Oil Price Spikes."""
    ids = attempt(ListOf(_event_names(cards)), events, "events", problems) or []
    once = [id_ for i, id_ in enumerate(ids) if id_ == "oil-price-spike" or id_ not in ids[i + 1 :]]
    return in_order(once, cards)


def in_order(events: Iterable[str], cards: Cards) -> list[str]:
    """Printed events by number, then others by id. Those that alter rules stay in order, last."""

    def place(id_: str) -> tuple[int, str]:
        if "rules" in cards.get(id_, {}).get("lasting", {}):
            return len(LASTING_EVENTS) + 1, ""
        return (
            (LASTING_EVENTS.index(id_), "") if id_ in LASTING_EVENTS else (len(LASTING_EVENTS), id_)
        )

    return sorted(events, key=place)
