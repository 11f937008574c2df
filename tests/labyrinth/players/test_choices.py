"""Positions in which the right play is plain, and what each named strategy does differently."""

import numpy as np
import pytest

import labsim
from labsim import _loader
from labsim.core.fast.pile import fill
from tests.labyrinth.support import built_in, tables

GAMES = 300 if _loader.COMPILED else 15
PLAYERS = ["heuristic", "search:rollouts=60"]


def first_move(position, us="heuristic", jihadist="flowchart"):
    return tables({"extends": "lets-roll", **position}, us, jihadist, 1, log="plays")["plays"][
        "move"
    ][:2]


@pytest.mark.parametrize("us", PLAYERS)
def test_the_us_alerts_a_wmd_at_home(us):
    position = {
        "to_move": "us",
        "cards_played": 1,
        "hands": {"us": [19, 40, 23], "jihadist": []},
        "countries": {"united-states": {"plots": ["wmd"], "plots_seen": ["value"]}},
    }
    assert first_move(position, us)[0] == "us 40 alert united-states"


@pytest.mark.parametrize("us", PLAYERS)
def test_the_us_takes_a_certain_win(us):
    good = {"governance": "good", "alignment": "ally"}
    position = {
        "to_move": "us",
        "cards_played": 1,
        "hands": {"us": [19, 117, 23], "jihadist": [68, 81]},
        "countries": {"iraq": good, "saudi-arabia": good, "gulf-states": good},
    }
    assert first_move(position, us)[0].startswith("us 117 event")


@pytest.mark.parametrize("jihadist", PLAYERS)
def test_the_jihadists_wage_the_major_jihad_that_wins(jihadist):
    fallen = {"governance": "islamist", "alignment": "adversary"}
    position = {
        "hands": {"us": [19, 23], "jihadist": [92, 95]},
        "countries": {
            "central-asia": fallen,
            "iraq": {"sleepers": 8, "besieged": True},
        },
    }
    assert "major-jihad iraq" in first_move(position, jihadist=jihadist)[0]


def test_the_us_discards_a_harmful_last_card():
    position = {"to_move": "us", "funding": 2, "hands": {"us": [92], "jihadist": []}}
    assert first_move(position)[0] in ("us 92 discard", "us 92 hold")


def mean(column, us="heuristic", jihadist="flowchart"):
    games = tables("lets-roll", us, jihadist, GAMES, log="games")["games"]
    return np.sum(games[column]) / np.sum(games["plays"])


def test_invade_invades_in_its_turn():
    plays = tables(
        "lets-roll", "invade:country=afghanistan,by_turn=1", "flowchart", GAMES, log="plays"
    )["plays"]
    invaded = {
        game
        for game, turn, use, targets in zip(
            *(plays[c] for c in ("game_id", "turn", "use", "targets")), strict=True
        )
        if (turn, use) == (1, "regime-change") and "afghanistan" in targets
    }
    assert len(invaded) >= 0.9 * GAMES


def test_never_invade_never_does():
    assert mean("us_regime_changes", "never-invade:regime_change=500") == 0
    assert mean("us_regime_changes", "heuristic:regime_change=500") > 0


def test_go_soft_is_soft_after_a_turn():
    turns = tables("lets-roll", "go-soft", "flowchart", GAMES)["turns"]
    assert (
        np.mean([p for t, p in zip(turns["turn"], turns["us_posture"], strict=True) if t == 1])
        > 0.7
    )


@pytest.mark.parametrize(
    ("name", "column"), [("hunt-cells", "us_disrupts"), ("build-governance", "us_war_of_ideas")]
)
def test_a_us_strategy_does_more_of_its_operation(name, column):
    assert mean(column, name) > mean(column)


@pytest.mark.parametrize("country", ["pakistan", "central-asia"])
def test_a_jihadist_strategy_acts_more_in_its_country(country):
    def attention(jihadist):
        plays = tables("lets-roll", "heuristic", jihadist, GAMES, log="plays")["plays"]
        early = zip(plays["side"], plays["turn"], plays["targets"], strict=True)
        return sum(country in t for side, turn, t in early if side == "jihadist" and turn <= 2)

    assert attention(f"{country}-first") > attention("heuristic")


@pytest.mark.skipif(not _loader.COMPILED, reason="too many games to interpret")
@pytest.mark.parametrize(
    ("name", "column"), [("seek-wmd", "wmd"), ("drain-prestige", "jihadist_plots")]
)
def test_a_jihadist_strategy_gets_more_of_what_it_seeks(name, column):
    assert mean(column, jihadist=name) > mean(column, jihadist="heuristic")


@pytest.mark.parametrize(
    ("side", "text", "hint"),
    [
        ("us", "invade:country=france", "unknown Muslim country"),
        ("us", "invade:contry=iraq", "did you mean country"),
        ("us", "search:rollouts=0", "whole number from 1"),
        ("us", "heuristic:prestige=much", "must be a number"),
        ("us", "random:rollouts=3", "takes none"),
        ("us", "flowchart", "unknown us policy"),
        ("jihadist", "heuristic:disrupt=3", "no setting"),
    ],
)
def test_a_bad_setting_is_refused(side, text, hint):
    with pytest.raises(labsim.BadInput, match=hint):
        built_in(side, text)


class Forgetful(labsim.Heuristic):
    """Appraises every position from nothing."""

    def choose(self, view, decision):
        for _, player in view._players.values():
            player.a.setting[0] = player.a.setting[5] = -1
            player.a.cache.forget(-1)
            fill(player.a.stakes.weighed, 0)
        return super().choose(view, decision)


@pytest.mark.parametrize("scenario", ["anaconda", "lets-roll", "mission-accomplished"])
def test_what_the_heuristic_remembers_changes_no_choice(scenario):
    games = 150 if _loader.COMPILED else 2
    for usual, forgetful in (("flowchart", "flowchart"), ("heuristic", Forgetful())):
        with_memo = tables(scenario, "heuristic", usual, games)["turns"]
        assert tables(scenario, Forgetful(), forgetful, games)["turns"] == with_memo


def test_the_us_puts_a_bid_of_aid_where_it_will_wage_war_of_ideas():
    bid = {"handicap": {"side": "us", "marker": "aid", "count": 2}}
    (position,) = labsim.resolve({"extends": "lets-roll", **bid}, [], us="heuristic")
    aided = [country for country in position["countries"].values() if country["aid"]]
    assert sum(country["aid"] for country in aided) == 2
    assert {country["alignment"] for country in aided} == {"ally"}
