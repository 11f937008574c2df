"""Scenarios that are built so that each table's answer is known."""

import polars as pl
import pytest

import labsim
from labsim.games.labyrinth.data import CARDS
from labsim.games.labyrinth.scenario_files.intervention_keys import BARS
from tests.experiments.support import CLOSE, QUICK

ALONE = {"us": "heuristic", "jobs": 1, "progress": False}
ONE_CARD = {
    "extends": "lets-roll",
    "name": "one card",
    "players": 2,
    "removed": list(range(25, 121)),
    "cards": {id_: {"event": False} for id_ in CARDS if id_ != "king-abdullah"},
    "barred": {
        "us": ["war-of-ideas", "regime-change", "disrupt"],
        "jihadist": list(BARS["jihadist"]),
    },
    "rules.fair_good_countries_to_win": 4,
}
"""The US wins just if King Abdullah is among the 18 cards dealt of 24. No die matters."""
ONE_DIE = {
    "extends": "lets-roll",
    "name": "one die",
    "to_move": "us",
    "hands": {"us": [38], "jihadist": []},
    "cards.38.event": False,
    "removed": [number for number in range(1, 121) if number != 38],
    "rules.good_resources_to_win": 3,
    "rules.war_of_ideas_roll": 4,
}
"""One play: War of Ideas in the Gulf States wins on 4 to 6 (+1 Prestige, -1 for Good)."""


def row(table, **keys):
    return table.filter(**keys).row(0, named=True)


def holds(found, truth, low="ci_low", high="ci_high"):
    return found[low] <= truth <= found[high]


@pytest.fixture(scope="module")
def one_die():
    return labsim.guide(
        ONE_DIE, part=["operations", "openings", "countries", "luck", "skill"], games=600, **ALONE
    )


@pytest.fixture(scope="module")
def one_card():
    parts = ["cards", "luck", "defeats"]
    return labsim.guide(ONE_CARD, part=parts, jihadist="random", games=400, **ALONE)


def test_the_one_operation_that_wins_is_needed_and_every_other_is_dead(one_die):
    needed = row(one_die.operations, use="war-of-ideas")
    assert needed["verdict"] == "needed"
    assert holds(needed, 0.5)
    assert needed["used"] == 1
    assert needed["games"] < 600
    rest = one_die.operations.filter(pl.col("use") != "war-of-ideas")
    assert len(rest) == 9
    assert set(rest["verdict"]) == {"dead"}
    assert set(rest["effect"]) == {0}
    assert "Dead design" in one_die._repr_html_()


def test_too_few_games_call_nothing_dead():
    few = labsim.guide(ONE_DIE, part="operations", games=30, **ALONE)
    assert set(few.operations["verdict"]) == {"needed", "unused"}


def test_the_opening_that_wins_ties_with_the_players_own_and_the_others_are_behind(one_die):
    openings = one_die.openings
    assert set(openings.filter("tied")["opening"]) == {
        "default",
        "build-up-gulf-states",
        "reassess",
    }
    invade = row(openings, opening="invade-afghanistan")
    assert invade["us_win_rate"] == 0
    assert holds(invade, 0.5, "behind_low", "behind_high")
    assert invade["followed"] == 1
    assert row(openings, opening="reassess")["followed"] == 0
    assert openings["behind"].to_list() == pytest.approx(
        openings["us_win_rate"][0] - openings["us_win_rate"]
    )


def test_the_countries_that_win_at_a_step_are_found(one_die):
    assert len(one_die.countries) == 18
    gulf = row(one_die.countries, country="gulf-states")
    assert gulf["significant"]
    assert holds(gulf, 0.5)
    assert gulf["step"] == "Good rather than Fair"
    assert row(one_die.countries, country="morocco")["effect"] == 0
    assert row(one_die.countries, country="afghanistan")["step"] == "Poor rather than Islamist Rule"


def test_a_good_country_that_decides_all_comes_first_and_jihad_counts_against_the_us():
    found = labsim.guide(
        CLOSE, part=["countries", "operations"], games=200, **QUICK | {"jihadist": "heuristic"}
    )
    first = found.countries.filter(step="Good rather than Fair", country="jordan").row(
        0, named=True
    )
    assert first["significant"]
    assert first["effect"] > 0
    assert set(found.operations["side"]) == {"us", "jihadist"}
    assert row(found.operations, side="jihadist", use="jihad")["effect"] < 0


def test_where_one_die_decides_the_dice_have_it_all(one_die):
    assert dict(one_die.luck.select("source", "share").rows()) == pytest.approx(
        {"cards": 0, "dice": 1, "both": 0}
    )
    assert row(one_die.luck, source="dice")["variance"] == pytest.approx(0.25, abs=0.04)


def test_where_no_die_matters_the_cards_have_it_all(one_card):
    assert dict(one_card.luck.select("source", "share").rows()) == pytest.approx(
        {"cards": 1, "dice": 0, "both": 0}
    )


def test_a_random_players_own_luck_is_not_put_down_to_the_dice():
    found = labsim.guide(ONE_CARD, part="luck", games=100, **QUICK)
    assert row(found.luck, source="cards")["share"] == pytest.approx(1)


def test_skill_is_the_gap_to_a_player_who_seldom_finds_the_one_play(one_die):
    assert row(one_die.skill, player="random")["gap_high"] < -0.3
    assert row(one_die.skill, player="expert")["gap"] == 0


def test_the_one_event_is_playable_when_dealt_automatic_and_worth_the_game(one_card):
    (king,) = one_card.cards.to_dicts()
    rate = one_card.overview["us_win_rate"].item()
    assert king["playable"] == pytest.approx(0.75, abs=0.07)
    assert king["event_played"] + king["triggered"] == pytest.approx(rate)
    assert king["offered"] == king["event_played"] == pytest.approx(0.375, abs=0.07)
    assert king["verdict"] == "automatic"
    won = one_card.run.table("games", 0).collect()["us_won"]
    assert king["effect"] == won.head(king["games"]).mean()


def test_an_event_whose_condition_never_holds_is_unplayable_and_a_useless_one_dead():
    cards = {**ONE_CARD["cards"], "sanctions": {}, "moro-talks": {"funding": 3}}
    found = labsim.guide(
        {**ONE_CARD, "cards": cards, "funding": 5},
        part="cards",
        jihadist="random",
        games=400,
        **ALONE,
    )
    sanctions = row(found.cards, card="sanctions")
    assert (sanctions["playable"], sanctions["verdict"]) == (0, "unplayable")
    assert sanctions["drawn"] > 0.8
    assert row(found.cards, card="moro-talks")["verdict"] == "dead"


def test_each_side_has_one_road_to_defeat_and_its_typical_game_takes_it(one_card):
    roads = one_card.defeats
    assert roads.select("side", "share").rows() == [("us", 1), ("jihadist", 1)]
    assert roads["games"].sum() == 400
    assert roads["collapse_turn"].to_list() == [1, 1]
    for road in roads.to_dicts():
        outcome = one_card.run.replay(road["game_id"], road["matchup"]).outcome
        assert outcome.reason == road["reason"]
        assert outcome.winner != road["side"]


def test_advice_quotes_fresh_games_that_a_comparison_repeats(one_die):
    advice = one_die.advice
    assert 3 <= len(advice) <= 10
    assert set(advice["part"]) == {"operations", "openings", "countries"}
    first = row(advice, about="war-of-ideas")
    assert first["seed"] != one_die.run.seed
    assert f"{100 * first['effect']:.1f} points" in first["advice"]
    again = labsim.compare(
        ONE_DIE,
        vs={"barred.us": ["war-of-ideas"]},
        games=first["games"],
        seed=first["seed"],
        **ALONE,
    )
    assert again["difference"].item() == -first["effect"] != -first["first_effect"]
