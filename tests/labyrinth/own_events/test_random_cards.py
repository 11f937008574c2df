"""Random games with random cards, half of them on random maps."""

import pytest

import labsim
from labsim import _loader
from labsim.games.labyrinth.scenario_files.position import write_position
from labsim.games.scenarios import load_scenario
from tests.labyrinth.inspector import Inspector
from tests.labyrinth.own_events.support import digest, random_game
from tests.labyrinth.support import LABYRINTH, interpreted, recorder
from tests.sizes import size

DESIGNS = size(36, 1200)


@pytest.mark.parametrize("seed", range(DESIGNS))
def test_every_invariant_holds_and_the_last_position_loads_back(seed):
    scenario, us, jihadist, keys = random_game(seed)
    seating, games = recorder(scenario, us, jihadist, seed=seed, **keys)
    inspector = Inspector(list(seating.deck))
    games.game.watch(inspector, seed % 5 == 0)
    for game_id in range(2):
        games.play(seating.key, game_id)
        position = write_position(games.game, seating.scenario)
        _, loaded = load_scenario(position)
        assert [loaded[key] for key in ("cards", "events")] == [
            position[key] for key in ("cards", "events")
        ]
    LABYRINTH.remarks(seating.scenario)
    assert inspector.occurred


def test_an_event_that_check_calls_unplayable_never_occurs():
    unplayable = 0
    for seed in range(0, size(18, 600), 6):
        scenario, us, jihadist, keys = random_game(seed)
        remarks = labsim.check({"extends": scenario, **keys}).splitlines()
        named = {line.split(":")[0].split(".")[1] for line in remarks if "never be played" in line}
        seating, games = recorder(scenario, us, jihadist, seed=seed, **keys)
        inspector = Inspector(list(seating.deck))
        games.game.watch(inspector, False)
        for game_id in range(3):
            games.play(seating.key, game_id)
        assert named.isdisjoint(seating.deck[number].id for number in inspector.occurred)
        unplayable += len(named)
    assert unplayable


@pytest.mark.skipif(not _loader.COMPILED, reason="there is only one engine to run")
def test_the_interpreted_engine_plays_the_same_games():
    games = size(6, 60)
    assert interpreted("tests.labyrinth.own_events.support", games) == digest(games)
