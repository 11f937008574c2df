"""The scenario keys `barred`, `opening` and `luck`, with every kind of player."""

import polars as pl
import pytest

import labsim
from labsim.games.labyrinth.scenario_files.intervention_keys import BARS
from labsim.games.scenarios import load_scenario
from tests.labyrinth.support import LABYRINTH, SCENARIOS, SHORT_GAME, recorder, tables
from tests.sizes import size

EVERY_BAR = [(side, use) for side in BARS for use in BARS[side]]
THREES = [38, 39, 40, 41]


class Last(labsim.Policy):
    def choose(self, view, decision):
        return decision.options[-1] if view.rng.random() < 0.5 else decision.options[0]


def plays_of(scenario, us, jihadist, games, side="us", **keys):
    found = tables(scenario, us, jihadist, games, log="plays", **keys)
    return pl.DataFrame(found["plays"]).filter(side=side), found["games"]


@pytest.mark.parametrize("player", ["random", "heuristic", "expert", "search:rollouts=2", Last])
def test_a_barred_use_is_never_made_by_any_player(player):
    slow = player in ("expert", "search:rollouts=2")
    games = size(1, 5) if slow else size(8, 100)
    for side, use in EVERY_BAR:
        own = player if isinstance(player, str) else player()
        pair = (own, "random") if side == "us" else ("random", own)
        soft = {"us_posture": "soft"} if use == "withdraw" else {}
        keys = {f"barred.{side}": [use], **(SHORT_GAME if slow and not soft else {})}
        scenario = "mission-accomplished" if soft else "lets-roll"
        plays, rows = plays_of(scenario, *pair, games, side, **keys, **soft)
        assert len(plays)
        assert use not in plays["use"]
        (bar,) = (
            each
            for each in LABYRINTH.interventions(load_scenario(scenario, {"players": 2})[1]).bars
            if (each.side, each.use) == (side, use)
        )
        assert not bar.column or not any(rows[bar.column]), (side, use)


def test_without_the_bars_each_of_those_uses_is_made():
    made = set()
    for side in BARS:
        for scenario, posture in (("lets-roll", "hard"), ("mission-accomplished", "soft")):
            plays, _ = plays_of(scenario, "random", "random", 60, side, us_posture=posture)
            made |= {(side, use) for use in plays["use"]}
    assert made >= set(EVERY_BAR)


@pytest.mark.parametrize("player", ["heuristic", "expert"])
def test_a_barred_player_takes_the_win_that_is_left(player):
    """King Abdullah would win at once, and so does War of Ideas on any roll."""
    keys = {
        "to_move": "us",
        "hands": {"us": ["king-abdullah", 38, 39], "jihadist": []},
        "rules.fair_good_countries_to_win": 4,
        "rules.war_of_ideas_roll": 1,
    }
    for use, left in (("event", "war-of-ideas"), ("war-of-ideas", "event")):
        plays, games = plays_of("lets-roll", player, "flowchart", 5, **keys, **{"barred.us": [use]})
        assert set(plays["use"]) == {left}
        assert all(games["us_won"])


def test_a_side_that_is_barred_from_everything_passes_and_still_sets_off_events():
    barred = {"barred": {side: list(uses) for side, uses in BARS.items()}}
    plays, _ = plays_of("lets-roll", "heuristic", "heuristic", 3, **barred)
    assert set(plays["use"]) <= {"pass", "discard"}
    assert plays["event_occurred"].any()


def test_a_bar_on_an_impossible_operation_changes_no_game():
    keys = {"rules.troops": 5, **SHORT_GAME}
    for player in ("random", "heuristic", "expert"):
        free = tables("lets-roll", player, "flowchart", 4, **keys)
        barred = {"barred.us": ["regime-change"]}
        assert tables("lets-roll", player, "flowchart", 4, **keys, **barred) == free


@pytest.mark.parametrize("player", ["random", "heuristic", "expert", "search:rollouts=2", Last])
@pytest.mark.parametrize(
    ("use", "countries", "times"),
    [
        ("regime-change", ["afghanistan"], 1),
        ("war-of-ideas", ["france", "spain"], 2),
        ("deploy", ["saudi-arabia"], 1),
        ("reassess", [], 1),
    ],
)
def test_an_opening_comes_first_with_any_player(player, use, countries, times):
    keys = {
        "opening": {"use": use, "countries": countries, "plays": times},
        "hands": {"us": [3, *THREES], "jihadist": []},
        "removed": list(range(50, 121)),
        "discard": list(range(4, 36)),
        "to_move": "us",
    }
    own = player if isinstance(player, str) else player()
    plays, _ = plays_of("lets-roll", own, "flowchart", 2, **keys)
    first = plays.group_by("game_id").head(times)
    assert first["use"].to_list() == [use] * 2 * times
    assert {target for targets in first["targets"] for target in targets} <= set(countries)


def test_an_opening_that_no_card_can_follow_changes_nothing_and_lapses_with_the_turn():
    keys = {"hands": {"us": [1, 2], "jihadist": []}, "barred.us": ["reserves"]}
    opening = {"use": "regime-change", "countries": ["afghanistan"]}
    free = tables("lets-roll", "random", "flowchart", 10, **keys)
    assert tables("lets-roll", "random", "flowchart", 10, opening=opening, **keys) == free


@pytest.mark.parametrize("scenario", size(["mission-accomplished"], SCENARIOS))
def test_the_guides_bars_and_openings_give_a_game_the_same_course_in_any_batch(scenario):
    asked = LABYRINTH.interventions(load_scenario(scenario)[1])
    for each in (*asked.openings, *asked.bars):
        for player, games in (("heuristic", size(6, 200)), ("expert", size(2, 20))):
            ids = list(range(games))
            one, other = (
                tables(scenario, player, "flowchart", order, log="games", **each.changes)["games"]
                for order in (ids, ids[::-1])
            )
            assert one == {key: values[::-1] for key, values in other.items()}, each.name


def test_a_saved_position_keeps_what_is_left_of_the_opening():
    opening = {"use": "war-of-ideas", "countries": ["france"], "plays": 2}
    keys = {"opening": opening, "to_move": "us", "hands.us": THREES}
    account = labsim.play("lets-roll", us="random", set=keys)
    assert account.position(play=1)["opening"] == {**opening, "plays": 1}
    assert account.position(play=2)["opening"] is None


def test_other_dice_leave_the_deal_and_another_deal_leaves_the_dice():
    def first(cards, dice):
        keys = {"luck": {"cards": cards, "dice": dice}}
        found = tables("mission-accomplished", "random", "flowchart", 5, log="plays", **keys)
        hands, rolls = pl.DataFrame(found["hands"]), pl.DataFrame(found["rolls"])
        dealt = hands.filter(turn=1, source="dealt")["card"].to_list()
        return dealt, rolls.filter(phase="set-up")["roll"].to_list()

    (deal, dice), (same_deal, other_dice), (other_deal, same_dice) = (
        first(*pair) for pair in ((0, 0), (0, 1), (1, 0))
    )
    assert deal == same_deal != other_deal
    assert dice == same_dice != other_dice


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"barred.us": ["recruit"]}, "barred.us"),
        ({"barred.jihadist": ["plot"]}, "the flowchart makes no choices"),
        ({"opening.plays": 2}, "opening.use: is missing"),
        ({"opening": {"use": "deploy", "countries": ["narnia"]}}, "unknown country"),
        ({"opening": {"use": "reassess", "countries": ["iraq"]}}, "takes no countries"),
        ({"opening.use": "deploy", "barred.us": ["deploy"]}, "is barred from deploy"),
    ],
)
def test_a_restriction_that_makes_no_sense_is_refused(keys, message):
    with pytest.raises(labsim.BadInput, match=message):
        labsim.simulate("lets-roll", set=keys, games=1)


def test_a_barred_move_is_refused_with_the_reason():
    with pytest.raises(labsim.IllegalMove, match="this scenario bars war-of-ideas"):
        labsim.resolve(
            {"extends": "lets-roll", "barred.us": ["war-of-ideas"]}, ["us 38 war-of-ideas france"]
        )


def test_the_expert_judges_a_position_alike_whether_or_not_the_us_is_bound():
    """It keeps what it has read of a position, even from one game to the next."""
    opening = {"use": "war-of-ideas", "countries": ["france"]}
    for scenario in ("lets-roll", "mission-accomplished"):
        chances = set()
        for bound in (False, True):
            seating, played = recorder(scenario, "expert", "flowchart", opening=opening)
            seating.opening.begin(played.game, seating.key, 0)
            seating.opening.deal(played.game)
            played.game.state.bound = bound
            chances.add(played.game.us.judge(played.game))
        assert len(chances) == 1
