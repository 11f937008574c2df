"""Rule 5.2 in whole games: whose turn it is, plots, last cards, reshuffles and endings."""

import pytest

import labsim
from tests.labyrinth.rules.support import Scripted, holds, position
from tests.sizes import size

QUIET = ("reserves", "war-of-ideas", "india", "done")
"""Answers that leave the course of a turn alone."""


def last_turn(text, us=QUIET, jihadist=QUIET):
    """Play out the given hands. No other card is left, so the next deal ends the game."""
    start = position(text)
    held = start["hands"]["us"] + start["hands"]["jihadist"]
    start["discard"] = [card for card in range(1, 121) if card not in held]
    if start.get("players") == 2:
        return labsim.play(start, us=Scripted(*us), jihadist=Scripted(*jihadist))
    return labsim.play(start, us=Scripted(*us))


def course(account):
    """A letter for each step: Jihadist or US play, hold, discard, plots, cadre, end of turn."""
    letters = {"hold": "h", "discard": "d", "resolve-plots": "p", "remove-cadre": "c"}
    steps = [entry.move.split() for entry in account.entries if entry.move]
    return "".join(
        next((letters[word] for word in words if word in letters), words[0][0].upper())
        for words in steps
    ).replace("B", "J")


@pytest.mark.parametrize(
    ("jihadist", "us", "last_card", "expected"),
    [
        ("49,50,51,52", "6,7,8,9", "play", "JJUUJJUUE"),
        ("49,50,51,52,55", "6,7", "play", "JJUUJJJE"),
        ("49", "6,7,8,9,10", "play", "JUUUUUE"),
        ("", "6", "play", "UE"),
        ("49,50", "6,7", "hold", "JJUhE"),
        ("49,50", "6,7,8", "hold", "JJUUhE"),
        ("49,50,51,52,55", "6", "hold", "JJhJJhJhE"),
        ("49,50,51", "6,7", "discard", "JJUdJE"),
    ],
)
def test_5_2_2_r15_action_phases_alternate(jihadist, us, last_card, expected):
    hands = f"players=2 hands.jihadist={jihadist} hands.us={us}; iran sleepers=1"
    assert course(last_turn(hands, us=(last_card, *QUIET))) == expected


@pytest.mark.parametrize(
    ("text", "answer", "expected"),
    [
        ("hands.jihadist=87,63,88 hands.us=", "play", "JJpJpE"),
        ("hands.jihadist=87 hands.us=6,7,8", "play", "JUUpUE"),
        ("hands.jihadist=87 hands.us=6", "hold", "JhpE"),
    ],
)
def test_5_2_3_r15_plots_resolve_after_every_us_phase(text, answer, expected):
    assert course(last_turn(f"funding=1 {text}; iran sleepers=5", (answer, *QUIET))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hands.jihadist=49,50,55 hands.us=42,43,6", "JJUJUE"),
        ("hands.jihadist=48,6,49 hands.us=7,8,9", "JUUJUE"),
        ("hands.jihadist=49,48,6 hands.us=7,8,9", "JJUUJUE"),
        ("hands.jihadist=49,53 hands.us=7 to_move=us cards_played=1", "UJJE"),
    ],
    ids=["reassessment", "adam gadahn first", "adam gadahn second", "in mid-phase"],
)
def test_5_2_2_7_6_2_some_plays_take_a_whole_phase(text, expected):
    account = last_turn(f"{text}; sudan islamist sleepers=1", us=("play", "reassess", *QUIET))
    assert course(account) == expected


@pytest.mark.parametrize(("difficulty", "expected"), [("potent", "JhE"), ("infectious", "JUE")])
def test_9_7_s2_infectious_makes_the_us_play_its_last_card(difficulty, expected):
    text = f"difficulty={difficulty} hands.jihadist=49 hands.us=6"
    assert course(last_turn(text, us=("hold", "discard", *QUIET))) == expected


@pytest.mark.parametrize(("players", "expected"), [(2, "UcUE"), (1, "UUE")])
def test_4_8_4_s22_only_a_player_gives_up_cadres_even_with_no_cards(players, expected):
    text = f"players={players} hands.jihadist= hands.us=6,7 to_move=us cards_played=1"
    account = last_turn(
        f"{text}; iran sleepers=1; france soft cadre", ("play", *QUIET), ("france", *QUIET)
    )
    assert course(account) == expected
    assert account.position()["countries"]["france"]["cadre"] == (players == 1)


@pytest.mark.parametrize(
    ("text", "winner", "reason"),
    [
        ("iraq good; egypt good; gulf-states good; saudi-arabia good", "us", "good-resources"),
        ("rules.fair_good_countries_to_win=1; iraq fair", "us", "fair-good-countries"),
        ("players=2", "us", "no-cells"),
        ("iraq good; egypt good", "us", "deck-end-us"),
        ("iraq islamist; egypt islamist", "jihadist", "islamist-resources"),
        (
            "rules.poor_islamist_countries_to_win=1 prestige=1; iraq poor",
            "jihadist",
            "poor-islamist-countries",
        ),
        ("united-states plots=wmd", "jihadist", "wmd-in-us"),
        ("iraq good", "jihadist", "deck-end-jihadist"),
    ],
)
def test_2_0_each_way_to_win_has_its_reason(text, winner, reason):
    account = last_turn(f"hands.jihadist= hands.us=6; {text}", us=("play", *QUIET))
    assert (account.winner, account.reason) == (winner, reason)


NO_INSTANT_WIN = {
    "rules.good_resources_to_win": 60,
    "rules.fair_good_countries_to_win": 19,
    "rules.islamist_resources_to_win": 60,
    "rules.poor_islamist_countries_to_win": 19,
    "rules.wmd_from_events": 0,
    "rules.wmd_in_arsenal": 0,
}


@pytest.mark.parametrize("decks", [1, 2, 3])
def test_3_3_5_3_1_a_game_lasts_its_decks(decks):
    for seed in range(size(1, 20)):
        account = labsim.play("lets-roll", us="random", decks=decks, set=NO_INSTANT_WIN, seed=seed)
        assert account.reason.startswith("deck-end")
        passes = [account.position(play)["deck"] for play in range(0, account.plays, 20)]
        assert passes == sorted(passes)
        assert set(passes) == set(range(1, decks + 1))
        end = account.position()
        piles = [end["discard"], end["removed"], end["lapsing"], *end["hands"].values()]
        assert sorted(card for pile in piles for card in pile) == list(range(1, 121))


def test_5_2_8_a_held_card_comes_on_top_of_the_deal():
    start = position("hands.jihadist=49 hands.us=6 rules.poor_islamist_countries_to_win=19")
    account = labsim.play(start, us=Scripted("hold", *QUIET))
    assert holds(account.position(2), "turn=2 hands.us.count=10 hands.us~6 to_move=jihadist")


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("players=2", {"unknown"}),
        ("players=2 events=nest", {"unknown", "wmd"}),
        ("events=nest", {1, "wmd"}),
        ("", {"unknown"}),
    ],
)
def test_8_5_4_plots_are_hidden_from_the_us(text, seen):
    views = []

    class Looker(labsim.Policy):
        def choose(self, view, decision):
            views.append({name: set(view.countries[name].plots) for name in view.countries})
            return decision.options[0]

    start = position(f"{text}; united-states plots=1,wmd; iran sleepers=1 plots=3")
    labsim.resolve(start, ["us 43 alert"], us=Looker())
    assert (views[0]["united-states"], views[0]["iran"]) == (seen, {"unknown"})


def test_8_5_3_a_card_whose_us_event_came_first_cannot_be_the_first_plot():
    text = "players=2 hands.jihadist=19 hands.us=; iran sleepers=1"
    event_first = last_turn(text, jihadist=("event-first", "plot", *QUIET)).position()
    assert holds(event_first, "turkey fair ally; iran sleepers=1")
    plot_first = last_turn(text, jihadist=("operation-first", "plot", *QUIET)).position()
    assert holds(plot_first, "turkey unmarked; iran actives=1")


def test_5_2_2_under_itjihad_the_jihadists_card_is_drawn_at_random():
    text = "players=2 hands.jihadist=49,50,51,52,55,56 hands.us=; iran sleepers=1"

    def order(account):
        return [int(entry.move.split()[1]) for entry in account.entries if entry.play]

    chosen = ("56", "55", "52", "51", "50", *QUIET)
    assert order(last_turn(text, jihadist=chosen)) == [56, 55, 52, 51, 50, 49]
    drawn = order(last_turn(f"events=itjihad-us {text}", jihadist=chosen))
    assert sorted(drawn) == [49, 50, 51, 52, 55, 56]
    assert drawn != [56, 55, 52, 51, 50, 49]
