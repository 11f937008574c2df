"""Variants at the edge of what a scenario may say still give games that end."""

import contextlib
import random

import pytest

import labsim
from labsim import _loader
from labsim.errors import EndlessGame
from labsim.games import GAMES
from labsim.games.labyrinth import seating
from labsim.games.labyrinth.data import CARD_SETTINGS, CARDS, DIFFICULTIES, RULES, RULINGS
from labsim.games.labyrinth.data.deck import build_deck
from labsim.games.labyrinth.rules.sequence import MOST_PLAYS
from labsim.games.scenarios import load_scenario
from tests.runs.support import Dice, quick
from tests.sizes import size

GAME = GAMES["labyrinth"]
NO_VICTORY = {
    "good_resources_to_win": 60,
    "fair_good_countries_to_win": 19,
    "islamist_resources_to_win": 60,
    "poor_islamist_countries_to_win": 19,
    "wmd_from_events": 0,
    "wmd_in_arsenal": 0,
}
HANDS = [rule for rule in RULES if rule.startswith("hand_")]


class Eager(labsim.Policy):
    """Plays for the event whenever it can, and takes every card that it is offered."""

    def choose(self, view, decision):
        events = [option for option in decision.options if option.id == "event"]
        offers = [option for option in decision.options if option.id not in ("none", "done")]
        return view.rng.choice(events or offers)


def only(**copies):
    """A deck of nothing but these cards."""
    wanted = {card.replace("_", "-"): number for card, number in copies.items()}
    return {card: {"copies": wanted.get(card, 0)} for card in CARDS}


def play(keys, us, jihadist, games=1):
    _, scenario = load_scenario({"extends": "lets-roll", **keys})
    policies = [
        GAME.policy(side, policy, {"rollouts": 4} if policy == "search" else {})
        if isinstance(policy, str)
        else policy
        for side, policy in zip(GAME.sides, (us, jihadist), strict=True)
    ]
    seated = GAME.seat(scenario, policies)
    batch = GAME.play(seated, policies, names="ab", seed=0, game_ids=range(games), log="plays")
    assert len(batch.tables["games"]["winner"]) == games
    assert max(batch.tables["games"]["plays"]) < MOST_PLAYS / 5


def extreme(rng):
    def edge(limits):
        return rng.choice([limits["low"], limits["high"]])

    often = rng.choice([0.05, 0.3, 0.9])
    rules = {rule: edge(limits) for rule, limits in RULES.items() if rng.random() < often}
    rules |= NO_VICTORY if rng.random() < 0.6 else {}
    rules["cells"], rules["troops"] = rng.choice([4, 15, 25]), rng.choice([4, 15, 25])
    few = rng.sample(list(CARDS), rng.choice([0, 0, 1, 3, 10]))
    cards = only(**{card: rng.choice([1, 3, 120 // len(few)]) for card in few}) if few else {}
    for card, printed in CARDS.items():
        for setting in printed.get("event", {}):
            if rng.random() < often:
                cards.setdefault(card, {})[setting] = edge(CARD_SETTINGS[setting])
        if rng.random() < often / 2:
            cards.setdefault(card, {})["ops"] = rng.choice([1, 3])
    return {
        "rules": rules,
        "cards": cards,
        "rulings": {label: rng.choice(ruling["choices"]) for label, ruling in RULINGS.items()},
        "decks": rng.choice([1, 3]),
        "difficulty": rng.choice(DIFFICULTIES),
        "mini_decks": rng.random() < 0.3,
    }


@pytest.mark.parametrize("first", range(0, size(40, 4000), size(20, 200)))
def test_any_extreme_variant_is_refused_or_played_out(first):
    played = 0
    for seed in range(first, first + size(20, 200)):
        rng = random.Random(seed)
        keys = extreme(rng)
        us = rng.choice([*GAME.policy_names("us"), "random", Eager(), Dice()])
        jihadist = rng.choice([*GAME.policy_names("jihadist"), *["flowchart"] * 3, Eager()])
        try:
            load_scenario({"extends": "lets-roll", **keys})
        except labsim.BadInput:
            continue
        play(keys, us, jihadist)
        played += 1
    assert played >= size(10, 100)


@pytest.mark.skipif(not _loader.COMPILED, reason="too many plays to interpret")
@pytest.mark.parametrize(
    ("us", "jihadist"), [("expert", "flowchart"), ("expert", "expert"), ("search", "flowchart")]
)
def test_the_expert_plays_out_any_extreme_variant(us, jihadist):
    played, variants = 0, size(5 if us == "search" else 15, 400)
    for seed in range(5000, 5000 + variants):
        with contextlib.suppress(labsim.BadInput):
            play(extreme(random.Random(seed)), us, jihadist)
            played += 1
    assert played >= variants / 3


@pytest.mark.parametrize(
    "cards",
    [
        only(),
        only(intel_community=1),
        only(intel_community=130),
        only(intel_community=60, oil_price_spike=60),
        only(oil_price_spike=100, lets_roll=10, zarqawi=10),
        only(madrassas=60, adam_gadahn=60),
    ],
    ids=["no cards", "one card", "chained", "taken back", "spikes", "second cards"],
)
@pytest.mark.parametrize("hand", [1, 20])
def test_cards_that_bring_more_cards_do_not_stop_the_deck_running_out(cards, hand):
    keys = {"cards": cards, "rules": NO_VICTORY | dict.fromkeys(HANDS, hand), "decks": 3}
    for jihadist in ("flowchart", Eager()):
        play(keys, Eager(), jihadist)
    if _loader.COMPILED:
        for jihadist in ("flowchart", "expert"):
            play(keys | {"decks": 1}, "expert", jihadist)


def test_the_largest_hand_can_be_played_as_one_chain():
    cards = only(intel_community=130)
    numbers = list(build_deck(cards))[:40]
    for us in (Eager(), "expert") if _loader.COMPILED else (Eager(),):
        play({"cards": cards, "hands": {"us": numbers, "jihadist": []}}, us, "flowchart")


def test_a_game_without_an_end_is_stopped_and_named(monkeypatch):
    """No scenario is known to be endless, so this one gets more decks than a file can ask for."""
    rules = seating.Rules
    monkeypatch.setattr(seating, "Rules", lambda scenario: _with_decks(rules(scenario), 10**9))
    idle = {"cards": {card: {"event": False} for card in CARDS}, "rules": NO_VICTORY}
    with pytest.raises(EndlessGame, match=r"(?s)game 0 was stopped.*random-vs-flowchart.*seed 7"):
        quick(set=idle, seed=7)


def _with_decks(rules, decks):
    rules.decks = decks
    return rules
