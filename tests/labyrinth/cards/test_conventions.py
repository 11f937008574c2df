"""What holds for all events: the card in play, reshuffles, endings, and events within events."""

import pytest

import labsim
from tests.labyrinth.cards.support import check, moves, position, row

INSURGENCY = "iraq occupied sleepers=2"
DRAWS = [
    row("lets-roll", "egypt poor ally plots=1", "us # event"),
    row("wiretapping", "canada soft cadre", "us # event"),
    row("detainee-release", "last_phase.disrupted=iraq; iraq poor", "jihadist # event"),
    row("abu-ghurayb", INSURGENCY, "jihadist # event"),
    row("tora-bora", INSURGENCY, "us # event"),
    row("hambali", "india hard sleepers=1", "us # event"),
    row("ksm", "india hard plots=1", "us # event"),
]


def with_an_empty_deck(case, decks):
    """The position, with every card that it does not place in the discard pile."""
    start = labsim.resolve(position(case), [], samples=1)[0]
    placed = {*start["hands"]["us"], *start["hands"]["jihadist"], *start["lapsing"]}
    discard = [number for number in range(1, 121) if number not in placed]
    return position(case) | {"decks": decks, "discard": discard}


@pytest.mark.parametrize("case", DRAWS, ids=str)
def test_a_draw_reshuffles_all_but_the_card_in_play(case):
    start = with_an_empty_deck(case.also("+gtmo" * (case.card.id != "detainee-release")), 2)
    (after,) = labsim.resolve(start, moves(case))
    assert (after["deck"], after["winner"], after["lapsing"]) == (2, None, [])
    assert after["discard"] + after["removed"] == [case.card.numbers[-1]]
    assert set(start["events"]) <= set(after["events"])  # 4.7.7.3


@pytest.mark.parametrize("case", DRAWS, ids=str)
def test_a_draw_from_the_last_deck_ends_the_game(case):
    (after,) = labsim.resolve(with_an_empty_deck(case, 1), moves(case))
    assert (after["winner"], after["reason"]) == ("jihadist", "deck-end-jihadist")


def test_nothing_follows_the_draw_that_ends_the_game():
    """R16: Abu Ghurayb draws before it costs Prestige and an Ally."""
    case = row("abu-ghurayb", INSURGENCY, "jihadist # event")
    (after,) = labsim.resolve(with_an_empty_deck(case, 1), moves(case))
    assert (after["prestige"], after["countries"]["iraq"]["alignment"]) == (5, "ally")


def test_the_us_itjihad_takes_away_the_choice_of_card():
    def first_question(given):
        kinds = []

        class Listener(labsim.Random):
            def choose(self, view, decision):
                kinds.append(decision.kind)
                return super().choose(view, decision)

        start = position(row("itjihad-us", f"jihadist=66,68 {given}", ""))
        labsim.play(start, us="random", jihadist=Listener())
        return kinds[0]

    assert (first_question(""), first_question("+itjihad-us")) == ("card", "use")


ALMOST_GOOD = "egypt good; saudi-arabia good; gulf-states good; iraq fair ally tan"
INTERACTIONS = {
    "R17 a victory between event and operation": row(
        "mass-turnout",
        f"{ALMOST_GOOD}; sudan islamist sleepers=1",
        "jihadist # recruit sudan +event-first",
        "winner=us; iraq good regime_change=none",
    ),
    "R17 a victory within Intel Community ends it": row(
        "intel-community",
        "alone us=20; egypt good ally actives=1",
        "us # event with disrupt egypt",
        "winner=us; egypt actives=0 cadre",
    ),
    "R17 a victory within Quagmire ends it": row(
        "quagmire",
        f"rules.poor_islamist_countries_to_win=1 prestige=2 us=56; {INSURGENCY}",
        "jihadist # event",
        "winner=jihadist prestige=1 us= +vieira-de-mello-slain gone=56 discarded=90",
    ),
    "the condition is judged when the event is due": row(
        "fres", "iraq poor ally troops=2", "us # deploy iraq track 2", "iraq troops=0"
    ),
    "so an operation can also meet it": row(
        "fres", "iraq good ally", "us # deploy track iraq 2", "iraq troops=2 sleepers=4"
    ),
    "the owner chooses in a triggered US event": row(
        "euro-islam", "", "jihadist # reserves", "asks us: hard soft"
    ),
    "the owner chooses in a triggered Jihadist event": row(
        "ansar-al-islam", "iraq poor", "us # reserves", "asks jihadist: iraq iran"
    ),
    "a triggered event leaves the card's value alone": row(
        "intel-community",
        "us=43; iraq islamist sleepers=1",
        "jihadist # recruit iraq iraq +event-first with reserves 43 event",
        "us= reserves.us=1 +patriot-act; iraq sleepers=3",
    ),
    "Iraqi WMD lets the US invade in the Jihadists' phase": row(
        "iraqi-wmd",
        "iraq poor adversary; sudan islamist sleepers=1",
        "jihadist # recruit sudan with yes track 6",
        "prestige=?; sudan sleepers=2; iraq poor/fair ally green troops=6",
    ),
    "the first Plot ignores the event and keeps the card": row(
        "king-abdullah",
        "iran actives=1",
        "jihadist # plot iran",
        "first_plot_card=20; iran plots=?",
    ),
    "a lapsing event that is triggered goes to its box": row(
        "biometrics", "", "jihadist # reserves", "+biometrics reserves.jihadist=1 lapsing=2"
    ),
    "an Unassociated card used for operations does not lapse": row(
        "gtmo", "iraq poor ally", "us # deploy track iraq 1", "discarded=114; iraq troops=1"
    ),
    "Oil Price Spike takes back the phase's first card": row(
        "oil-price-spike",
        "",
        "us 101 event; us # event",
        "+oil-price-spike us=101 prestige=6; serbia soft",
    ),
    "Intel Community's extra card cannot take it back": row(
        "intel-community",
        "us=117",
        "us # event with reserves 117 event",
        "+oil-price-spike us= reserves.us=1 discarded=18",
    ),
    "Intel Community's extra card never opens a Jihadist phase": row(
        "intel-community",
        "us=53; iraq islamist",
        "jihadist # reserves with reserves 53 operation-first reserves",
        "us= reserves.us=2 reserves.jihadist=2",
    ),
    "Madrassas can trigger Intel Community": row(
        "madrassas",
        "alone jihadist=18; iraq islamist sleepers=1",
        "jihadist # event with event-first reserves",
        "jihadist= reserves.us=1 cards_played=2; iraq sleepers=4",
    ),
    "an event under Quagmire can discard the second card": row(
        "quagmire",
        f"us=52,66; {INSURGENCY}",
        "jihadist # event",
        "1/2 of united-kingdom sleepers=1",
    ),
    "S14 an ignored event under Quagmire is discarded": row(
        "quagmire",
        "funding=9 prestige=3 us=87; iraq poor tan sleepers=1",
        "bot #",
        "soft cells=2 plots=0 discarded=87,90 ...",
    ),
    "7.6.3 Axis of Evil after the switch undoes it": row(
        "axis-of-evil", "us=43,78", "us # reassess 43", "us= prestige=?"
    ),
    "7.6.3 Axis of Evil before the switch does not": row(
        "axis-of-evil", "us=43,78", "us # reassess 43 +event-first", "soft us= prestige=?"
    ),
    "7.6.3 a Reassessment's cards cannot be discarded": row(
        "lebanon-war", "us=86,120,19", "us # reassess 120", "us= discarded=19,86,120 ..."
    ),
    "7.6.3 the switch follows Quagmire all the same": row(
        "quagmire", f"us=43,90; {INSURGENCY}", "us # reassess 43 +event-first", "us="
    ),
}


@pytest.mark.parametrize("name", INTERACTIONS)
def test_interaction(name):
    check(INTERACTIONS[name])
