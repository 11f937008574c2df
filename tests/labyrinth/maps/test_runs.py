"""A run whose matchups have different maps."""

import json
import shutil

import polars as pl
import pytest

import labsim
from labsim import charts
from labsim.core.tables import Answers
from labsim.games.labyrinth.rules.board import TRACK
from tests.labyrinth.maps.support import NIGERIA
from tests.labyrinth.rules.support import Scripted
from tests.labyrinth.support import LABYRINTH, seated

EIGHT = {f"land-{n}": NIGERIA | {"name": f"Land <{n}>"} for n in range(8)}
MARKED = {"governance": "islamist", "sleepers": 2, "actives": 1, "plots": [1]}
SCENARIOS = [
    {"name": "eight", "extends": "lets-roll", "map": EIGHT, "countries": {"land-7": MARKED}},
    "lets-roll",
    {"name": "one", "extends": "lets-roll", "map": {"nigeria": NIGERIA}},
]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    out = tmp_path_factory.mktemp("maps") / "run"
    return labsim.simulate(SCENARIOS, us="random", games=6, log="plays", out=out, jobs=1)


def test_each_matchup_has_the_rows_of_its_own_countries(run):
    rows = run.countries.collect()
    counted = rows.group_by("matchup", maintain_order=True).agg(pl.col("country").n_unique())
    assert counted["country"].to_list() == [46, 38, 39]
    start = rows.filter(country="land-7", turn=0).select("governance", "cells", "actives", "plots")
    assert start.rows() == [("islamist", 3, 1, 1)] * 6
    on_map = rows.group_by("matchup", "game_id", "turn", maintain_order=True).agg(pl.sum("cells"))
    assert on_map["cells"].to_list() == run.turns.collect()["cells"].to_list()
    assert run.table("countries", 2).collect().equals(rows.filter(matchup=counted["matchup"][2]))


def test_a_printed_matchup_is_the_same_beside_others(run):
    alone = labsim.simulate("lets-roll", us="random", games=6, jobs=1).turns.collect()
    assert run.table("turns", 1).collect().drop("matchup").equals(alone.drop("matchup"))


def test_plays_and_rolls_name_new_countries(run):
    assert set(run.rolls.collect()["country"]) & set(EIGHT)
    assert set(run.plays.collect()["targets"].explode(empty_as_null=False)) & set(EIGHT)


def test_analyses_charts_and_replays_take_in_new_countries(run):
    fates = run.country_fates().filter(fate="islamist")
    assert fates.filter(country="land-7")["at_start"].to_list() == [1]
    assert fates.height == 26 + 18 + 19
    texts = [text.get_text() for text in charts.country_map(run, 0).axes[0].texts]
    assert "Land <7>" in texts
    assert run.replay(0, 0).position(0)["countries"]["land-7"]["governance"] == "islamist"


def test_a_damaged_board_is_refused(run, tmp_path):
    copy = shutil.copytree(run.path, tmp_path / "copy")
    manifest = json.loads((copy / "manifest.json").read_text("utf-8"))
    manifest["matchups"][0]["board"]["countries"] = 3
    (copy / "manifest.json").write_text(json.dumps(manifest), "utf-8")
    with pytest.raises(labsim.BadInput, match="/matchups/0/board/countries"):
        labsim.open_run(copy)


def test_stored_answers_of_0_1_0_still_mean_the_track():
    """It came straight after the 38 countries. The card with its new number is left out."""
    deploys = Scripted("deploy", "track")
    position, policies = seated("lets-roll", deploys, "flowchart", removed=[TRACK])
    asked = {"names": ["us", "jihadist"], "seed": 1, "game_ids": [0], "log": "games"}
    (now,) = LABYRINTH.play(position, policies, **asked).tables["answers"]["choices"]
    old = now.replace(bytes([TRACK]), bytes([38]))
    assert old != now
    one, other = (
        LABYRINTH.narrate(
            position, [None, policies[1]], seed=1, game_id=0, answers=Answers(a, None)
        )
        for a in (old, now)
    )
    assert one.entries == other.entries
