"""Where a scenario's cards are: names become numbers, and each card gets at most one place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from labsim.core.game import Scenario
from labsim.games.labyrinth.data import CARDS
from labsim.games.labyrinth.data.deck import PRINTED_CARDS, Card, build_deck
from labsim.games.labyrinth.scenario_files.card_keys import MARKER_EVENTS
from labsim.input.names import nearest, slug
from labsim.input.problems import Problem


def place_cards(scenario: Scenario, removed_add: list[Any], problems: list[Problem]) -> None:
    """Rewrite the scenario's lists of cards as numbers, adding the cards of events in effect."""
    deck = build_deck(scenario["cards"])
    places = _Places(deck, problems)
    hands, first = scenario["hands"], scenario["first_plot_card"]
    written = {
        # A printed card that `copies` has dropped is as good as removed.
        "removed": [card for card in scenario["removed"] if not places.dropped(card)],
        "discard": scenario["discard"],
        "lapsing": scenario["lapsing"],
        "first_plot_card": [] if first is None else [first],
        **{f"hands.{side}": hand for side, hand in hands.items() if hand is not None},
    }
    added = [card for card in removed_add if not places.dropped(card)]
    # Numbers go first, so that an id takes a copy that nothing else asks for.
    for kind in (int, str):
        for key, cards in written.items():
            written[key] = [places.put(c, key) if isinstance(c, kind) else c for c in cards]
        for card in added:
            if isinstance(card, kind) and not places.all_in("removed", card):
                places.put(card, "removed", "removed_add")
    for card in scenario["in_deck"]:
        if not places.dropped(card) and (free := places.free(places.copies(card, "in_deck"))):
            places.of[free[0]] = "in_deck"
    for event, count in Counter(_in_effect(scenario)).items():
        places.put_event(event, count)

    for key in ("removed", "discard", "lapsing", "in_deck"):
        scenario[key] = sorted(number for number, place in places.of.items() if place == key)
    scenario["first_plot_card"] = next(iter(written["first_plot_card"]), None)
    scenario["hands"] = {side: written.get(f"hands.{side}") for side in hands}
    scenario["shown"] = places.in_hands(scenario["shown"])
    unknown = sum(cards.count("unknown") for cards in written.values())
    if unknown > (left := len(deck) - len(places.of) + len(scenario["in_deck"])):
        problems.append(Problem("hands", f"{unknown} unknown cards, but the deck has {left} left"))


def _in_effect(scenario: Scenario) -> Iterator[str]:
    yield from scenario["events"]
    yield from scenario["flipped"]
    markers = {m for country in scenario["countries"].values() for m in country["markers"]}
    yield from (event for marker, event in MARKER_EVENTS.items() if marker in markers)


class _Places:
    """The key under which each card is listed."""

    def __init__(self, deck: Mapping[int, Card], problems: list[Problem]):
        self.deck = deck
        self.problems = problems
        self.of: dict[int, str] = {}

    def matching(self, card: int | str) -> list[int]:
        if isinstance(card, int):
            return [card] if card in self.deck else []
        by_id = [number for number, each in self.deck.items() if each.id == card]
        return by_id or [number for number, each in self.deck.items() if slug(each.name) == card]

    def dropped(self, card: int | str) -> bool:
        printed = card <= PRINTED_CARDS if isinstance(card, int) else card in CARDS
        return printed and not self.matching(card)

    def copies(self, card: int | str, key: str) -> list[int]:
        numbers = self.matching(card)
        if numbers:
            return numbers
        if self.dropped(card):
            message = f"card {card} is not in the deck, since `copies` leaves it out"
        elif isinstance(card, int):
            message = f"there is no card {card}; the highest is {max(self.deck, default=0)}"
        else:
            ids = dict.fromkeys(each.id for each in self.deck.values())
            message = f"unknown card {card!r}; {nearest(card, ids)}"
        self.problems.append(Problem(key, message))
        return []

    def free(self, numbers: list[int]) -> list[int]:
        return [number for number in numbers if number not in self.of]

    def all_in(self, place: str, card: int | str) -> bool:
        return {self.of.get(number) for number in self.matching(card)} == {place}

    def put(self, card: int | str, place: str, key: str | None = None) -> int | str | None:
        if card == "unknown":
            return card
        numbers = self.copies(card, key or place)
        if free := self.free(numbers):
            self.of[free[0]] = place
            return free[0]
        if numbers:
            title = f"{self.deck[numbers[0]].name} ({', '.join(map(str, numbers))})"
            there = " and ".join(dict.fromkeys(self.of[number] for number in numbers))
            message = f"{title} is also in {there}; a card can be in only one place"
            self.problems.append(Problem(key or place, message))
        return None

    def put_event(self, event: str, count: int) -> None:
        """Put the unlisted cards of an event in effect where it puts them (6.2.7)."""
        if not (numbers := self.matching(event)):
            return
        script = self.deck[numbers[0]].script
        place = "lapsing" if (script["lasting"] or {}).get("until") == "end-of-turn" else "discard"
        place = "removed" if script["remove"] else place
        listed = sum(
            card.id == event or (card.marker == event and self.of[number] == place)
            for number, card in self.deck.items()
            if number in self.of
        )
        for number in self.free(numbers)[: max(0, count - listed)]:
            self.of[number] = place

    def in_hands(self, cards: list[int | str]) -> list[int]:
        shown: list[int] = []
        for card in cards:
            numbers = self.copies(card, "shown")
            held = [n for n in numbers if self.of.get(n, "").startswith("hands.")]
            shown += [n for n in held if n not in shown][:1]
            if numbers and not held:
                name = self.deck[numbers[0]].name
                self.problems.append(Problem("shown", f"{name} is in neither of the hands"))
        return shown
