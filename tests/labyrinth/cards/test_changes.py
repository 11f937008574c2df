"""A designer's changes under `[cards.*]`."""

from dataclasses import replace

import pytest

import labsim
from labsim.games.labyrinth.data import CARD_SETTINGS
from labsim.games.labyrinth.data import CARDS as PRINTED
from tests.labyrinth.cards.support import CARDS, cases_of, check, first_play, play, row

EVENTS = [card for card in CARDS.values() if "automatic" not in card.flags]
SETTINGS = [(card, key) for card, face in PRINTED.items() for key in face.get("event", {})]
EFFECTS = ("countries", "prestige", "funding", "hands", "reserves")


@pytest.mark.parametrize("card", EVENTS, ids=str)
def test_an_event_can_be_switched_off(card):
    with pytest.raises(labsim.IllegalMove):
        play(first_play(card).also(f"cards.{card}.event=false"), samples=1)


@pytest.mark.parametrize("card", CARDS.values(), ids=str)
def test_a_new_card_has_the_event_that_it_is_like(card):
    case = first_play(card).also(f"cards.new-card.like={card}")
    outcome = case.outcome
    for pile in ("gone", "discarded"):
        outcome = outcome.replace(f"{pile}={card.numbers[-1]}", f"{pile}=121")
    check(replace(case, card=replace(card, numbers=(121,)), outcome=outcome), samples=2)


def outcomes(case):
    try:
        return [[after[key] for key in EFFECTS] for after in play(case, samples=8)]
    except labsim.IllegalMove:
        return "refused"


@pytest.mark.parametrize(("card", "key"), SETTINGS)
def test_every_setting_changes_its_event(card, key):
    printed = PRINTED[card]["event"][key]
    low, high = CARD_SETTINGS[key]["low"], CARD_SETTINGS[key]["high"]
    values = [v for v in (printed - 1, printed + 1, 1) if v != printed and low <= v <= high]
    for case in cases_of(CARDS[card]):
        case = replace(case, moves=case.moves.partition(" with ")[0])
        before = outcomes(case.also(f"cards.{card}.{key}={printed}"))
        if any(outcomes(case.also(f"cards.{card}.{key}={value}")) != before for value in values):
            return
    pytest.fail(f"{key} = {values} changes none of the card's cases")


CHANGES = {
    "a setting, on every copy": row(
        "sanctions",
        "cards.sanctions.funding=-1 +patriot-act",
        "us 6 event; us 7 event",
        "funding=3",
    ),
    "a new card's setting is its own": row(
        "sanctions",
        "cards.embargo.like=sanctions cards.embargo.funding=-1 +patriot-act",
        "us 121 event; us 6 event",
        "funding=2",
    ),
    "a further copy": row(
        "kosovo", "cards.kosovo.copies=2", "us 121 event", "prestige=6; serbia soft"
    ),
    "Oil Price Spike takes no copy of itself": row(
        "oil-price-spike",
        "cards.boom.like=oil-price-spike discard=121",
        "us # event",
        "+oil-price-spike",
    ),
    "FSB discards a card like Loose Nuke": row(
        "fsb", "cards.dirty-bomb.like=loose-nuke jihadist=121", "us # event", "jihadist="
    ),
    "a card like US Election occurs when discarded": row(
        "us-election",
        "cards.midterms.like=us-election us=121",
        "us 121 discard",
        "us= prestige=4/6 us_posture=?",
    ),
    "a higher value for operations": row(
        "ctr", "cards.ctr.ops=3; iraq poor ally", "us # deploy track iraq 1", "iraq troops=1"
    ),
    "a lower one": row(
        "sistani", "cards.sistani.ops=2; iraq poor ally", "us # deploy track iraq 1", "refused"
    ),
    "the value for Amerithrax": row(
        "amerithrax", "cards.ctr.ops=3 us=3,19", "jihadist # event", "us=19"
    ),
    "the value for Back Channel": row(
        "back-channel",
        "cards.ctr.ops=3 soft us=3; iraq poor adversary",
        "us # event with iraq",
        "us=; iraq neutral aid=1",
    ),
    "the value for Madrassas": row(
        "madrassas",
        "cards.madrassas.ops=3 alone; iraq islamist sleepers=1",
        "jihadist # event",
        "iraq sleepers=4",
    ),
    "an event that is off is not triggered": row(
        "gaza-war", "cards.gaza-war.event=false", "us # reserves", "reserves.us=2"
    ),
    "nor by Quagmire": row(
        "quagmire",
        "cards.gaza-war.event=false us=63; iraq occupied sleepers=1",
        "jihadist # event",
        "soft us=",
    ),
    "nor by a discard": row(
        "us-election", "cards.us-election.event=false us=120", "us # discard", "us="
    ),
    "the bot uses its card for operations": row(
        "gaza-war",
        "cards.gaza-war.event=false; iraq occupied sleepers=1",
        "bot #",
        "iraq sleepers=3",
    ),
    "and does not Plot with a US one": row(
        "nest", "cards.nest.event=false; iraq occupied sleepers=1", "bot #", "iraq sleepers=2"
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_change(name):
    check(CHANGES[name])


def test_fewer_copies_drop_the_highest_numbers():
    check(row("predator", "cards.predator.copies=1", "us 23 event", "nothing"))
    with pytest.raises(labsim.BadInput, match="24"):
        play(row("predator", "cards.predator.copies=1", "us 24 event"))
