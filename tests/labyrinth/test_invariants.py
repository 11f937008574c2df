import pytest

from labsim import _loader
from labsim.games.labyrinth.rules.board import AFGHANISTAN, EGYPT, FRANCE
from tests.labyrinth.inspector import Inspector, faults
from tests.labyrinth.support import OPPONENTS, SCENARIOS, recorder
from tests.sizes import size


def inspect(scenario, us, jihadist, games, seed, narrating=False, **keys):
    seating, games_of = recorder(scenario, us, jihadist, seed=seed, **keys)
    inspector = Inspector(list(seating.deck))
    games_of.game.watch(inspector, narrating)
    for game_id in range(games):
        games_of.play(seating.key, game_id)
    assert inspector.plays > games
    return inspector.occurred


def test_invariants_hold_after_every_play_of_random_games_and_every_event_occurs():
    opponents = [*OPPONENTS, *[("random", None)] * 3]
    setups = [(s, *o, decks) for s in SCENARIOS for o in opponents for decks in (1, 2, 3)]
    games = -(-size(600, 20_000) // len(setups))
    occurred = set()
    for seed, (scenario, jihadist, difficulty, decks) in enumerate(setups):
        keys = {"difficulty": difficulty, "decks": decks, "mini_decks": seed % 4 == 0}
        occurred |= inspect(scenario, "random", jihadist, games, seed, **keys)
    assert occurred == set(range(1, 121))


@pytest.mark.parametrize("jihadist", ["flowchart", "heuristic", "seek-wmd"])
@pytest.mark.parametrize("us", ["heuristic", "invade:country=iraq", "go-soft"])
def test_invariants_hold_when_the_players_have_a_plan(us, jihadist):
    for seed, scenario in enumerate(SCENARIOS):
        assert inspect(
            scenario, us, jihadist, size(20 if _loader.COMPILED else 2, 500), seed, decks=2
        )


@pytest.mark.parametrize(
    ("us", "jihadist"), [("expert", "flowchart"), ("expert", "random"), ("random", "expert")]
)
def test_invariants_hold_when_an_expert_plays(us, jihadist):
    for seed, scenario in enumerate(SCENARIOS):
        assert inspect(
            scenario, us, jihadist, size(5 if _loader.COMPILED else 1, 200), seed, decks=2
        )


@pytest.mark.parametrize("jihadist", ["flowchart", "random"])
@pytest.mark.parametrize(
    "brink",
    [
        {"rules.fair_good_countries_to_win": 5},
        {"rules.good_resources_to_win": 1},
        {"rules.poor_islamist_countries_to_win": 8, "prestige": 2},
        {"rules.poor_islamist_countries_to_win": 5, "prestige": 4},
        {"rules.islamist_resources_to_win": 2},
        {"rules.cells": 4, "countries.afghanistan.sleepers": 1},
    ],
    ids=lambda brink: " ".join(f"{key}={value}" for key, value in brink.items()),
)
def test_nothing_is_asked_or_rolled_once_a_side_has_won(brink, jihadist):
    games = size(80 if _loader.COMPILED else 15, 3000)
    inspect("lets-roll", "random", jihadist, games, 0, narrating=True, **brink)


def test_the_inspector_sees_a_win_that_was_passed_over():
    seating, games = recorder("lets-roll", "random", "random")
    seating.opening.begin(games.game, seating.key, 0)
    games.game.watch(Inspector(list(seating.deck)), True)
    games.game.roll_prestige()
    games.game.state.remove_all_cells(AFGHANISTAN)
    with pytest.raises(AssertionError, match="won by no-cells"):
        games.game.roll_prestige()


@pytest.mark.parametrize(
    ("damage", "invariant"),
    [
        (lambda state: state.deck.pop(), "every card once"),
        (lambda state: state.sleepers.__setitem__(EGYPT, 9), "every cell once"),
        (lambda state: state.add_cubes(FRANCE, 1), "troops where they can go"),
        (lambda state: state.available_plots.__setitem__(3, 2), "every plot marker once"),
    ],
)
def test_the_inspector_sees_damage(damage, invariant):
    seating, games = recorder("lets-roll", "random", "flowchart")
    seating.opening.begin(games.game, seating.key, 0)
    assert faults(games.game.state, list(seating.deck)) == []
    damage(games.game.state)
    assert invariant in faults(games.game.state, list(seating.deck))
