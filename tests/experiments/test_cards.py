from functools import partial

import polars as pl
import pytest

import labsim
from labsim.games import GAMES
from labsim.runs.execute.policy_repeat_check import TRIAL_GAMES
from labsim.runs.plan.default_games import WITH_SLOW_PLAYER
from tests.cli.support import cli
from tests.experiments.support import CLOSE, QUICK, WON
from tests.runs.support import Dice
from tests.sizes import size

SOME = ["predator", "backlash", "king-abdullah", "al-azhar"]


def cards(scenario=CLOSE, **options):
    return labsim.cards(scenario, **{"card": SOME, "games": 30, **QUICK, **options})


@pytest.fixture
def played(monkeypatch):
    """The ids of the games that the engine is asked for."""
    ids, game = [], GAMES["labyrinth"]

    def spy(play, *arguments, **options):
        ids.extend(options["game_ids"])
        return play(*arguments, **options)

    for player in (game, game.cards):
        monkeypatch.setattr(player, "play", partial(spy, player.play))
    return ids


def test_an_effect_is_the_comparison_with_the_event_off():
    (row,) = cards(card=20).to_dicts()
    (same,) = labsim.compare(CLOSE, vs="cards.20.event=false", games=30, **QUICK).to_dicts()
    assert row["card"] == "king-abdullah"
    assert row["flipped"] > 0
    assert (row["effect"], row["ci_low"]) == (-same["difference"], -same["ci_high"])
    assert (row["win_rate_with"], row["win_rate_without"]) == (
        same["a_win_rate"],
        same["b_win_rate"],
    )


@pytest.mark.parametrize("amount", [{}, {"games": None, "precision": 0.09}])
def test_skipping_games_that_never_drew_the_card_changes_nothing(tmp_path, played, amount):
    short, fewer = cards(**amount), len(played)
    assert short.equals(cards(out=tmp_path, **amount))
    unseen = (short["games"] * (1 - short["drawn"])).sum()
    assert len(played) - 2 * fewer == round(unseen) > 0


@pytest.mark.parametrize(
    ("scenario", "us", "jihadist"),
    [("anaconda", "heuristic", "flowchart"), ("mission-accomplished", "random", "heuristic")],
)
def test_an_undrawn_card_leaves_no_trace_in_a_game(tmp_path, scenario, us, jihadist):
    some = ["us-election", "fata", "quagmire", "oil-price-spike", "madrassas", "wiretapping"]
    # So that games end with many cards unseen.
    early_end = {"rules.islamist_resources_to_win": 1, "rules.good_resources_to_win": 3}
    options = {"us": us, "jihadist": jihadist, "set": early_end, "games": size(3, 40)}
    cards(scenario, card=size(some, None), out=tmp_path, **options)
    run, unseen = labsim.open_run(tmp_path), 0
    draws, deck = run.table("cards").collect(), labsim.list("cards")
    for place, variant in list(enumerate(run.matchups["variant"]))[1:]:
        numbers = deck.filter(id=variant.split("cards.")[1].split(".")[0])["number"].to_list()
        drew = draws.filter(pl.col("card").is_in(numbers))["game_id"].to_list()
        base, without = (
            run.table("turns", m).filter(~pl.col("game_id").is_in(drew)).drop("matchup").collect()
            for m in (0, place)
        )
        assert base.equals(without), variant
        unseen += base["game_id"].n_unique()
    assert unseen


def test_no_game_is_skipped_where_an_undrawn_card_could_matter(played):
    cards(card="backlash", us=Dice)
    cards(card="backlash", set={"discard": ["backlash"]})
    cards(card="backlash", us="expert")
    assert len(played) == 3 * 2 * 30 + 2 * TRIAL_GAMES  # Dice first plays some twice


def test_copies_count_as_one_and_uses_are_shares_of_games(tmp_path):
    (row,) = cards(card="Predator", out=tmp_path, log="plays").to_dicts()
    plays = labsim.open_run(tmp_path).plays.filter(pl.col("card").is_in([23, 24, 25])).collect()
    base, without = plays.partition_by("matchup")
    assert row["copies"] == 3
    assert not without["event_occurred"].any()
    base = base.filter(~pl.col("use").is_in(["hold", "discard"]))
    assert row["played"] == base["game_id"].n_unique() / 30 <= row["drawn"] <= 1
    assert row["event_played"] == base.filter(use="event")["game_id"].n_unique() / 30 > 0
    triggered = base.filter(pl.col("event_occurred") & (pl.col("use") != "event"))
    assert row["triggered"] == triggered["game_id"].n_unique() / 30 > 0


def test_a_designers_winning_card_stands_out():
    royal = {"cards.royal": {"like": "king-abdullah", "copies": 8}, "removed_add": [20]}
    goal = {"countries.jordan.governance": "poor", "rules.fair_good_countries_to_win": 5}
    rows = cards({**CLOSE, **royal}, set=goal, card=["royal", "nest"], games=60)
    assert rows.select("card", "significant").rows() == [("royal", True), ("nest", False)]
    assert rows["ci_low"][0] > 0


def test_every_event_still_in_the_game_gets_a_row():
    rows = cards(WON, card=None, games=1, set="cards.nest.event=false")
    deck = labsim.list("cards").filter(pl.col("number") < 26)
    assert sorted(rows["card"]) == sorted(set(deck["id"]) - {"nest"})
    assert set(rows.select("effect", "significant").rows()) == {(0, False)}


def test_an_event_that_was_hardly_played_is_not_said_to_have_no_effect(tmp_path):
    # A one-deck game never draws a discarded card.
    start = {"extends": "lets-roll", "discard": ["nato"]}
    asked = {"card": ["nato", "al-azhar"], "games": 40, "jobs": 1, "log": "games"}
    table = labsim.cards(start, out=tmp_path / "run", **asked)
    assert dict(table.select("card", "hardly_played").rows()) == {"nato": True, "al-azhar": False}
    run = labsim.open_run(tmp_path / "run")
    assert "NATO was hardly ever played" in run.experiment.notes[0]
    old = table.drop("hardly_played")
    labels = {text.get_text() for text in labsim.charts.cards(old).axes[0].texts}
    assert {"NATO (hardly ever played)", "Al-Azhar"} <= labels
    page = labsim.report(run, tmp_path / "pages", jobs=1).read_text("utf-8")
    assert page.count(">hardly ever played<") == 1
    printed = cli("cards --set discard=nato --card nato --games 5 --jobs 1").stdout
    assert any("nato" in line and "hardly ever played" in line for line in printed.splitlines())


def test_the_effect_of_a_lone_event_that_was_hardly_played_is_still_given(tmp_path):
    start = {"extends": "lets-roll", "discard": ["nato"]}
    labsim.cards(start, card="nato", games=10, us="heuristic", jobs=1, out=tmp_path / "run")
    page = labsim.report(tmp_path / "run", tmp_path / "pages", jobs=1).read_text("utf-8")
    assert "NATO moves the US win rate by" in page
    assert "NATO was hardly ever played" in page
    assert "no clear effect" not in page


def test_by_default_a_named_card_is_played_to_two_points(tmp_path, monkeypatch):
    monkeypatch.setitem(WITH_SLOW_PLAYER, "cards", 50)
    monkeypatch.setattr("labsim.runs.plan.planner.SLOW_PLAYER", "random")
    asked = {"card": ["backlash", "sanctions"], **QUICK}
    rows = labsim.cards(CLOSE, out=tmp_path, **asked)
    assert (rows["ci_high"] - rows["ci_low"]).max() <= 0.04
    assert rows["games"].min() > 50
    assert labsim.cards(CLOSE, games=rows["games"][0], **asked).equals(rows)
    assert labsim.cards(CLOSE, out=tmp_path, **asked).equals(rows)
    assert labsim.cards(CLOSE, games=50, **asked)["games"].to_list() == [50, 50]
