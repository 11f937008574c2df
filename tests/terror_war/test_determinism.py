import os
import subprocess
import sys

import pytest

import labsim
from labsim import _loader
from labsim.games.scenarios import load_scenario
from tests.terror_war.games import OCCUPATION, TERROR_WAR, built_in, tables
from tests.terror_war.signature import signature


def test_the_signature_is_that_of_the_rules_and_policies_as_they_play():
    assert signature() == TERROR_WAR.signature


@pytest.mark.skipif(not _loader.COMPILED, reason="the engine under test is interpreted already")
def test_the_interpreted_engine_plays_the_same_games():
    printed = subprocess.check_output(
        [sys.executable, "-m", "tests.terror_war.signature"],
        env={**os.environ, "LABSIM_INTERPRETED": "1"},
        text=True,
    )
    assert printed.split() == [TERROR_WAR.signature, "interpreted"]


def test_one_seed_gives_the_same_tables_with_one_job_or_two():
    one, two = (labsim.simulate("tw-total-war", games=12, seed=3, jobs=jobs) for jobs in (1, 2))
    assert one.games.collect().equals(two.games.collect())
    assert one.turns.collect().equals(two.turns.collect())


@pytest.mark.parametrize("us", [built_in("heuristic"), built_in("search", rollouts=1)])
def test_a_game_does_not_depend_on_those_played_before_it(us):
    _, position = load_scenario({**OCCUPATION, "year": 2019})
    policies = [us, TERROR_WAR.policy("terror", "events", {})]

    def last_game(ids):
        batch = TERROR_WAR.play(
            position, policies, names=["us", "events"], seed=2, game_ids=ids, log="games"
        )
        return {name: column[-1] for name, column in batch.tables["games"].items()}

    assert last_game(range(3)) == last_game([2])


def test_two_policies_meet_the_same_first_events_on_one_seed():
    def first_events(us):
        turns = tables("tw-small-axis", built_in(us), 10)["turns"]
        return turns.filter(turn=1)["event_1"].to_list()

    assert first_events("random") == first_events("heuristic")
    assert len(set(first_events("random"))) > 3
