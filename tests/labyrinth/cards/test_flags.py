"""What is printed on each card, and what follows from it whoever holds the card."""

from dataclasses import replace

import pytest

import labsim
from labsim.games.labyrinth.data import CARDS as PRINTED
from labsim.games.labyrinth.data.deck import build_deck
from tests.labyrinth.cards.support import CARDS, CASES, check, first_play, play

EVENTS = [card for card in CARDS.values() if "automatic" not in card.flags]
US_CARDS = [card for card in EVENTS if card.side == "us"]
BOT_CARDS = [card for card in EVENTS if card.side != "us"]
COUNTRY_MARKERS = {"ctr": "ctr", "nato": "nato", "moqtada-al-sadr": "sadr"}
NEVER_TRIGGERED = {"adam-gadahn", "madrassas"}


def test_every_card_has_cases():
    assert CARDS.keys() == PRINTED.keys()
    assert sorted(n for card in CARDS.values() for n in card.numbers) == list(range(1, 121))


@pytest.mark.parametrize("ruling", [f"C{n}" for n in range(1, 28)])
def test_every_ruling_has_a_case(ruling):
    assert any(case.name.split()[0] == ruling for case in CASES)


def test_sides_and_values():
    expected = {n: (c.id, c.side, c.ops) for c in CARDS.values() for n in c.numbers}
    assert {n: (c.id, c.side, c.ops) for n, c in build_deck({}).items()} == expected


@pytest.mark.parametrize("card", EVENTS, ids=str)
def test_marker_and_where_the_card_goes(card):
    case = first_play(card)
    (after,) = play(case, samples=1)
    removed = "remove" in card.flags or ("remove-us" in card.flags and case.moves.startswith("us"))
    home = "removed" if removed else "lapsing" if "lapsing" in card.flags else "discard"
    piles = [pile for pile in ("removed", "lapsing", "discard") if card.numbers[-1] in after[pile]]
    assert piles == [home]
    markers = [marker for country in after["countries"].values() for marker in country["markers"]]
    marked = card.id in after["events"] or COUNTRY_MARKERS.get(card.id) in markers
    assert marked == bool(card.flags & {"mark", "lapsing"})


@pytest.mark.parametrize(
    "card", [c for c in EVENTS if c.side != "unassociated" and c.id not in NEVER_TRIGGERED], ids=str
)
def test_the_other_side_triggers_the_same_event(card):
    """6.3.2.2: the event comes first, and then an operation that disturbs nothing."""
    case = first_play(card)
    if card.side == "us":
        play_, change = "jihadist # travel kenya-tanzania:kenya-tanzania", "kenya-tanzania tested"
        case = replace(case, given=case.given.replace("alone", "") + "; kenya-tanzania sleepers=1")
        if card.id in ("renditions", "enhanced-measures") and " with " not in case.moves:
            case = replace(case, moves=f"{case.moves} with iraq")
    else:
        case = case.also("philippines troops=1")
        play_, change = "us # deploy philippines track 1", "philippines troops=0"
    moves = case.moves.replace(f"{card.side} # event", f"{play_} +event-first")
    check(replace(case, moves=moves, outcome=f"{case.outcome}; {change}"), samples=2)


def bot_play(case):
    """The kinds of question that the bot's play of the card raises, and the position after it."""
    kinds = []

    class Listener(labsim.Flowchart):
        def choose(self, view, decision):
            kinds.append(decision.kind)
            return super().choose(view, decision)

    (after,) = play(replace(case, moves="bot #"), samples=1, jihadist=Listener())
    return kinds, after


@pytest.mark.parametrize("card", US_CARDS, ids=str)
def test_the_bot_plots_with_a_playable_us_event(card):
    """S4."""
    kinds, after = bot_play(first_play(card).also("thailand soft sleepers=3"))
    assert kinds[0] == "bot-plot"
    assert card.numbers[-1] in after["discard"]


@pytest.mark.parametrize("card", [c for c in BOT_CARDS if c.id != "adam-gadahn"], ids=str)
def test_an_empty_track_radicalizes_the_events_that_place_cells(card):
    """S5. Adam Gadahn is then unplayable. Radicalization starts at its second step."""
    kinds, after = bot_play(first_play(card).also("track=0; morocco good sleepers=3"))
    assert (kinds[:1] == ["radical-travel"]) == ("places-cells" in card.flags)
    if "places-cells" in card.flags:
        assert card.numbers[-1] in after["discard"]
        assert card.id not in after["events"]
        assert not {"bot-jihad", "bot-travel-to"} & set(kinds)
