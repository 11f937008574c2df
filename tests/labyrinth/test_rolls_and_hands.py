"""The tables `rolls`, `hands` and `countries`, against the rules, the plays and the replays."""

import re

import polars as pl
import pytest
from scipy.stats import chisquare

import labsim
from labsim import _loader
from labsim.games.labyrinth.logs.table_log import PHASES, PURPOSES, SOURCES
from tests.labyrinth.support import SHORT_GAME
from tests.sizes import size

pytestmark = pytest.mark.skipif(not _loader.COMPILED, reason="too many games to interpret")
QUIET = {"jobs": 1, "progress": False, "log": "plays"}
GAME, TURN = ["matchup", "game_id"], ["matchup", "game_id", "turn"]
ROLL, PURPOSE, SUCCESS = pl.col("roll"), pl.col("purpose"), pl.col("success")
OPERATIONS = ["recruit", "travel", "jihad", "major-jihad", "plot"]
TOLD = re.compile(r": rolls (\d)|by the lower of (\d) and (\d)")


@pytest.fixture(scope="module")
def run():
    scenarios, jihadists = ["lets-roll", "mission-accomplished"], ["flowchart", "heuristic"]
    games = size(100, 2000)
    return labsim.simulate(scenarios, us="heuristic", jihadist=jihadists, games=games, **QUIET)


@pytest.fixture(scope="module")
def rolls(run):
    return run.rolls.collect()


@pytest.fixture(scope="module")
def hands(run):
    return run.hands.collect()


def test_the_dice_of_every_purpose_are_fair(rolls):
    assert set(rolls["purpose"]) == set(PURPOSES)
    assert set(rolls["phase"]) == set(PHASES)
    # One matchup at a time, since matchups share their dice.
    for dice in rolls.partition_by("matchup", "purpose"):
        counts = [(dice["roll"] == face).sum() for face in range(1, 7)]
        assert sum(counts) == dice.height
        assert dice.height < 30 or chisquare(counts).pvalue > 1e-4


def test_success_is_as_the_rules_say(rolls):
    attempts = [*OPERATIONS, "war-of-ideas", "plot-damage", "event"]
    assert rolls.filter(SUCCESS.is_null() == PURPOSE.is_in(attempts)).is_empty()
    assert rolls["faces"].is_null().equals(rolls["success"].is_null())
    ideas = rolls.filter(purpose="war-of-ideas")
    assert (ideas["success"] == (ideas["roll"] + ideas["modifier"] >= 5)).all()
    assert (ideas["faces"] == (2 + ideas["modifier"]).clip(0, 6)).all()
    low = rolls.filter(PURPOSE.is_in([*OPERATIONS, "plot-damage"]))
    assert (low["success"] == (low["roll"] <= low["faces"])).all()
    assert set(low["faces"]) == {1, 2, 3}
    # France is Good, with the Recruit number 2; the Philippines are Fair, with 3.
    plain = low.filter(pl.col("event").is_null())
    for country, purpose, faces in [
        ("france", "recruit", 2),
        ("united-states", "plot", 1),
        ("philippines", "recruit", 3),
        ("philippines", "plot", 2),
    ]:
        assert set(plain.filter(country=country, purpose=purpose)["faces"]) == {faces}


def test_the_dice_of_an_operation_belong_to_its_play(run, rolls):
    own = PURPOSE.is_in([*OPERATIONS, "war-of-ideas"]) & pl.col("event").is_null()
    plays = run.plays.collect()
    dice = rolls.filter(own).join(plays, [*TURN, "play"], "left")
    assert set(dice["phase"]) == {"play"}
    assert ((dice["side"] == "us") == (dice["purpose"] == "war-of-ideas")).all(ignore_nulls=False)
    chosen = dice.filter(pl.col("matchup").str.contains("two-player"))
    assert chosen.select(pl.col("targets").list.contains(pl.col("country")).all()).item()
    assert chosen.group_by(*GAME, "play").len()["len"].max() == 3
    others = chosen.filter(pl.col("use") != PURPOSE).select("use", "purpose").unique()
    assert set(others.rows()) <= {("major-jihad", "jihad")}


def test_the_set_up_of_mission_accomplished_rolls_each_schengen_posture(run):
    dice = run.table("rolls", "mission-accomplished/flowchart").filter(game_id=0, turn=0).collect()
    assert set(dice.select("play", "phase", "purpose").rows()) == {(0, "set-up", "posture")}
    start = run.table("countries", "mission-accomplished/flowchart").filter(game_id=0, turn=0)
    found = dice.join(start.collect(), "country")
    assert found["country"].n_unique() == 7
    assert ((found["posture"] == "hard") == (found["roll"] >= 5)).all()


def assert_dice_are_those_told(run, matchup, game_id):
    told, play = [], 0
    for entry in run.replay(game_id, matchup).entries:
        play = entry.play or play
        faces = TOLD.findall("\n".join(entry.lines))
        told += [(play, int(face)) for each in faces for face in each if face]
    dice = run.table("rolls", matchup).filter(PURPOSE != "shia-mix-table", game_id=game_id)
    assert dice.select("play", "roll").collect().rows() == told != []


@pytest.mark.parametrize("matchup", range(4))
def test_the_dice_are_those_of_the_replay(run, matchup):
    for game_id in range(size(2, 40)):
        assert_dice_are_those_told(run, matchup, game_id)


def test_trials_and_rollouts_leave_no_rows():
    short = {"extends": "lets-roll", **SHORT_GAME}
    run = labsim.simulate(short, us="search:rollouts=2", jihadist="expert", games=1, **QUIET)
    assert_dice_are_those_told(run, 0, 0)
    assert run.hands.collect().select("turn", "side", "card", "source").is_unique().all()


def test_the_deal_is_as_large_as_the_tracks_say(run, hands):
    """The tracks of 4.7.3 and 4.7.4, as the turn before left them."""
    before = run.turns.collect().select(
        *GAME,
        turn=pl.col("turn") + 1,
        us=9 - (pl.col("troops_deployed") - 1).clip(0) // 5,
        jihadist=7 + (pl.col("funding") - 1) // 3,
    )
    dealt = hands.filter(source="dealt").group_by(*TURN, "side").len().join(before, TURN)
    assert dealt.height == 2 * run.games.collect()["turns"].sum()
    due = pl.when(side="us").then("us").otherwise("jihadist")
    assert dealt.filter(pl.col("len") != due).is_empty()
    assert set(dealt["len"]) == {7, 8, 9}


def test_every_card_played_was_in_the_hand(run, hands):
    assert set(hands["source"]) == set(SOURCES)
    assert run.plays.collect().join(hands, [*TURN, "side", "card"], "anti").is_empty()


def test_a_held_card_is_in_the_next_turns_hand(run, hands):
    held = hands.filter(source="held").select(*GAME, pl.col("turn") - 1, "side", "card")
    plays = run.plays.collect()
    assert held.join(plays.filter(use="hold"), [*TURN, "side", "card"], "anti").is_empty()
    last = plays.filter(pl.col("play") == pl.col("play").max().over(TURN), use="hold")
    went_on = last.join(hands.select(*GAME, pl.col("turn") - 1), TURN, "semi")
    assert went_on.height > 10
    assert went_on.join(held, [*TURN, "card"], "anti").is_empty()


def test_a_scenarios_own_hands_are_held():
    position = {"extends": "lets-roll", "hands": {"us": [19], "jihadist": [3]}}
    first = labsim.simulate(position, us="random", games=1, **QUIET).hands.filter(turn=1).collect()
    assert first.drop(TURN).rows() == [("us", 19, "held"), ("jihadist", 3, "held")]


@pytest.mark.parametrize("matchup", range(4))
def test_hands_and_markers_are_those_of_the_replays_positions(run, hands, matchup):
    countries, name = run.table("countries", matchup).collect(), run.matchups["matchup"][matchup]
    for game_id in range(size(2, 40)):
        account = run.replay(game_id, matchup)
        rows = hands.filter(
            pl.col("source").is_in(["held", "dealt"]), matchup=name, game_id=game_id
        )
        starts = {entry.turn: entry.play for entry in reversed(account.entries) if entry.play}
        boards = {turn - 1: account.position(play - 1, exact=True) for turn, play in starts.items()}
        for turn, position in boards.items():
            for side, cards in position["hands"].items():
                assert sorted(rows.filter(turn=turn + 1, side=side)["card"]) == sorted(cards)
        end = countries.filter(game_id=game_id, turn=account.row["turns"])
        board = account.position(exact=True)["countries"]
        for row in end.to_dicts():
            country = board[row["country"]]
            assert row["plots"] == len(country["plots"])
            for key in ("aid", "cadre", "besieged", "actives"):
                assert row[key] == country.get(key, 0)


def test_crowded_countries_keep_their_own_markers():
    iraq = {"governance": "poor", "alignment": "ally", "aid": 99, "besieged": True, "actives": 21}
    countries = {"iraq": iraq | {"plots": [1, 1, 2]}, "yemen": {**iraq, "actives": 0, "aid": 1}}
    countries |= {"france": {"posture": "soft", "cadre": True}}
    position = {"extends": "lets-roll", "rules": {"cells": 25}, "countries": countries}
    start = labsim.simulate(position, us="random", games=1, **QUIET).countries.filter(turn=0)
    found = start.select("country", "posture", "aid", "plots", "cadre", "besieged", "actives")
    marked = {
        row[0]: row[1:] for row in found.collect().rows() if row[1:] != ("unmarked", *[0] * 5)
    }
    assert marked == {
        "united-states": ("hard", 0, 0, 0, 0, 0),
        "israel": ("hard", 0, 0, 0, 0, 0),
        "france": ("soft", 0, 0, 1, 0, 0),
        "somalia": ("unmarked", 0, 0, 0, 1, 0),
        "yemen": ("unmarked", 1, 0, 0, 1, 0),
        "iraq": ("unmarked", 99, 3, 0, 1, 21),
    }


def test_a_run_without_them_says_why():
    with pytest.raises(labsim.BadInput, match=r"no rolls table; .* --log plays"):
        _ = labsim.simulate(us="random", games=1, **QUIET | {"log": "turns"}).rolls
    with pytest.raises(labsim.BadInput, match=r"no hands table: .* records none"):
        _ = labsim.simulate("tw-historical", us="random", games=1, **QUIET).hands
