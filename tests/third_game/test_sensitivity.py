import polars as pl
import pytest

import labsim
from tests.cli.support import rows

QUIET = {"jobs": 1, "progress": False}


def by_end(table, policy="heuristic"):
    return {(row["case"], row["end"]): row for row in table.filter(us=policy).to_dicts()}


@pytest.fixture(scope="module")
def rivals():
    return labsim.sensitivity("north-face", us=["timid", "heuristic"], games=1500, **QUIET)


def test_each_end_moves_the_rate_as_the_dice_say(rivals):
    found, base = by_end(rivals), 16 / 27
    rates = {
        ("loose-rock", "low"): 1 / 4,
        ("loose-rock", "high"): 20 / 27,
        ("daylight", "high"): 4 / 9 * (1 + 2 / 6 + 3 / 36),
    }
    assert list(found) == [(None, None), *rates]
    for end, rate in rates.items():
        width = found[end]["difference_high"] - found[end]["difference_low"]
        assert found[end]["difference"] == pytest.approx(rate - base, abs=width)
        assert found[end]["significant"]
    assert not rivals.filter(us="timid")["significant"].any()


def test_the_ends_play_the_baselines_dice(rivals):
    # On the same dice a day more never costs a win, which unpaired games could not show so sharply.
    longer = by_end(rivals)["daylight", "high"]
    assert longer["difference_high"] - longer["difference_low"] < 0.025


def test_the_favourite_is_beaten_where_a_sure_draw_is_worth_more(rivals):
    assert set(rivals["favourite"]) == {"heuristic"}
    standings = [row["standing"] for row in by_end(rivals).values()]
    assert standings == ["holds", "overturned", "holds", "holds"]
    assert by_end(rivals, "timid")["loose-rock", "low"]["rank"] == 1


def test_equal_policies_are_too_close_to_call():
    twins = {"one": "heuristic", "other": "heuristic"}
    found = labsim.sensitivity("north-face", us=twins, games=50, **QUIET)
    assert (set(found["standing"]), set(found["rank"])) == ({"unclear"}, {1})


def test_precision_bounds_every_difference():
    found = labsim.sensitivity("north-face", precision=0.05, **QUIET).drop_nulls("case")
    assert 0.08 < (found["difference_high"] - found["difference_low"]).max() <= 0.1


def test_a_study_file_can_pick_cases(tmp_path):
    study = tmp_path / "study.toml"
    study.write_text('scenarios = "ridge"\ngames = 5\n[sensitivity]\ncases = ["Daylight"]\n')
    assert [row["case"] for row in rows(f"run {study} --jobs 1")] == [None, "daylight"] * 2
    with pytest.raises(labsim.BadInput, match="did you mean daylight"):
        labsim.sensitivity("north-face", case="dayligt")


@pytest.mark.parametrize(("asked", "played"), [("all", "hard"), ("easy", "easy")])
def test_balance_keeps_the_cases_apart_from_its_own_games(tmp_path, asked, played):
    for games in (10, 20):
        labsim.balance(
            "north-face", difficulty=asked, games=games, log="games", out=tmp_path, **QUIET
        )
    run = labsim.open_run(tmp_path)
    cases = run.sensitivity.table
    assert set(run.games.collect()["variant"]) == {"base"}
    assert (set(cases["difficulty"]), set(cases["games"]), len(cases)) == ({played}, {20}, 4)
    assert cases["us_wins"][0] == run.win_rates().filter(difficulty=played)["us_wins"].item()


def test_cases_of_other_games_are_not_shown_as_a_runs_own(tmp_path):
    labsim.simulate("north-face", games=5, seed=1, out=tmp_path, **QUIET)
    labsim.sensitivity("north-face", games=5, seed=2, out=tmp_path / "sensitivity", **QUIET)
    assert labsim.open_run(tmp_path).sensitivity is None


def test_rivals_in_different_scenarios_are_ranked_together():
    asked = {"games": 300, "case": "loose-rock", **QUIET}
    found = labsim.sensitivity(rival=["north-face/timid", "south-face/heuristic"], **asked)
    alone = labsim.sensitivity("south-face", **asked)
    assert found.select("scenario", "rival").rows()[:2] == [
        ("north-face", "timid"),
        ("south-face", "heuristic"),
    ]
    assert found.filter(rival="heuristic")["us_wins"].equals(alone["us_wins"])
    # Every climb of the south face falls, so the sure draw is the best.
    assert (set(found["favourite"]), found["standing"][0]) == ({"timid"}, "holds")


def test_each_named_list_of_rivals_is_a_contest_at_each_difficulty():
    lists = {"own": ["north-face", "south-face"], "mixed": ["north-face/heuristic"]}
    lists["mixed"] += ["north-face/random", "south-face/random"]
    found = labsim.sensitivity(rival=lists, us="timid", difficulty="all", games=2, **QUIET)
    names = dict(found.group_by("contest").agg(pl.col("rival").unique(maintain_order=True)).rows())
    assert names["mixed/easy"] == names["mixed/hard"] == lists["mixed"]
    assert names["own/easy/timid-vs-gravity"] == lists["own"]


@pytest.mark.parametrize(
    ("rival", "said"),
    [
        (["north-face/timid", "North Face/timid"], "at least two different rivals"),
        ({"none": []}, "the list is empty"),
        (["north-face/timid", "north-fase/random"], "did you mean north-face"),
        (["north-face/timid", "north-face/timd"], "did you mean timid"),
        ({name: ["north-face", "north-face/timid"] for name in "ab"}, "in two lists"),
    ],
)
def test_faulty_rivals_are_refused(rival, said):
    with pytest.raises(labsim.BadInput, match=said):
        labsim.sensitivity("north-face", rival=rival)
