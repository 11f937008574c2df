import csv
import io
import json

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import labsim
from labsim.experiments.common.play import check_request
from labsim.experiments.tournament import tables as analysis
from labsim.games import GAMES
from labsim.runs.arguments import request
from labsim.runs.plan.request import Question
from tests.cli.support import cli
from tests.runs.support import Dice

SMALL = "--us random --us heuristic --jihadist random --jihadist flowchart --games 4 --jobs 1"
# With two players the US wins at once when no cell is on the map (2.1.1).
NO_CELLS = {"extends": "lets-roll", "countries": {"afghanistan": {"sleepers": 0}}}


class Bot(labsim.Flowchart):
    pass


def entrants(**policies):
    study = check_request(request("lets-roll", question=Question("tournament", {}), **policies))
    return [list(dict.fromkeys(m.players[side].name for m in study.matchups)) for side in (0, 1)]


def test_every_built_in_policy_enters_but_search_only_by_name():
    game = GAMES["labyrinth"]
    expected = [set(game.policy_names(side)) - {"search"} for side in game.sides]
    assert list(map(set, entrants())) == expected
    us, jihadist = entrants(us=["All", Dice], jihadist="random")
    assert (set(us), jihadist) == ({*expected[0], "Dice"}, ["random"])


def test_solitaire_opponents_get_a_column_but_no_rating():
    result = labsim.tournament(
        NO_CELLS,
        us=["random", Dice],
        jihadist=["flowchart", Bot, "random", "heuristic"],
        games=5,
        jobs=1,
    )
    rated = result.matrix.filter(pl.col("rated_win_rate").is_not_null())
    assert (len(result.matrix), rated["us_wins"].to_list()) == (8, [5] * 4)
    assert result.ratings["policy"].to_list() == ["random", "Dice", "random", "heuristic"]
    # Each cell has 5 wins and 3/4 of a drawn game: odds of 5.375 to 0.375, or 462.5 points.
    assert result.ratings["rating"].to_list() == pytest.approx([1962.5] * 2 + [1500] * 2, abs=0.1)
    assert result.matrix["us_rating"].is_null().to_list() == [True] * 4 + [False] * 4
    assert rated["jihadist_rating"].to_list() == pytest.approx([1500] * 4)
    assert result.ratings.row(3, named=True)["rating_low"] == 1500
    assert result.equilibrium["us_win_rate"].to_list() == [1]
    assert "rating" in result._repr_html_()


def test_only_the_flowchart_leaves_nothing_to_rate():
    said = cli("tournament --us random --jihadist flowchart --games 2 --jobs 1").stdout
    assert "flowchart (basic)" in said
    assert "rating" not in said


def test_each_length_is_rated_alone():
    both = labsim.tournament(us="random", jihadist="random", decks=[1, 2], games=6, jobs=1)
    alone = labsim.tournament(us="random", jihadist="random", decks=2, games=6, jobs=1)
    assert both.equilibrium["decks"].to_list() == [1, 2]
    assert_frame_equal(both.ratings.filter(decks=2), alone.ratings)


def test_game_ids_dealt_into_groups_keep_every_game(monkeypatch):
    monkeypatch.setattr(analysis, "MOST_UNITS", 4)
    result = labsim.tournament(us="random", jihadist="random", games=11, jobs=1)
    assert result.equilibrium["us_win_rate"].item() == pytest.approx(
        result.run.games.collect()["us_won"].mean()
    )


def test_the_command_prints_each_table_and_reuses_its_run(tmp_path):
    line = f"tournament {SMALL} --out {(tmp_path / 'run').as_posix()}"
    assert "When both sides play their mixes" in cli(line).stdout
    again = cli(f"{line} --json")
    assert "Played" not in again.stderr
    matrix = json.loads(again.stdout)
    summary = labsim.summary(tmp_path / "run").to_dicts()
    assert [{key: row[key] for key in summary[0]} for row in matrix] == summary
    ratings = list(csv.DictReader(io.StringIO(cli(f"{line} --csv --table Ratings").stdout)))
    assert [row["side"] for row in ratings] == ["us", "us", "jihadist"]
    stored = labsim.open_run(tmp_path / "run").experiment
    assert (stored.kind, len(stored.rows)) == ("tournament", 3)
    assert "the best Jihadist mix is 100% random" in stored.notes[0]
    assert sum(float(row["share"]) for row in ratings) == pytest.approx(2)


def test_precision_plays_each_pair_until_its_own_interval_is_narrow():
    result = labsim.tournament(us="random", jihadist=["random", "heuristic"], precision=0.1, jobs=1)
    assert ((result.matrix["ci_high"] - result.matrix["ci_low"]) / 2).max() <= 0.1
    assert result.matrix["games"].n_unique() == 2
    assert result.ratings["rating"].is_finite().all()


def test_bad_input_is_refused_before_any_game():
    assert "ratings" in cli("tournament --table ratigns", status=2).stderr
    assert "heuristic" in cli("tournament --us heuristik", status=2).stderr
    assert "experiment" in cli("tournament even-bid", status=2).stderr
    with pytest.raises(labsim.BadInput, match="40 policies a side, not 41"):
        labsim.tournament(us={f"p{n}": "random" for n in range(41)}, jihadist="random")
