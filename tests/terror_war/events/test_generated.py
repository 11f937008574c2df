"""Any event that loads can be read and played, and keeps the position sound."""

import os
import subprocess
import sys

import pytest

from labsim import _loader
from labsim.games.terror_war.events.registry import build_events
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.sequence import play_out
from labsim.games.terror_war.scenario_files.position import write_position
from labsim.games.terror_war.seating import Seating
from tests.sizes import size
from tests.terror_war.events import generated
from tests.terror_war.files.loading import load
from tests.terror_war.games import TERROR_WAR, built_in
from tests.terror_war.inspector import Inspector
from tests.terror_war.rules.wandering import Campaigner


@pytest.mark.parametrize("seed", range(size(16, 400)))
def test_invariants_hold_and_the_last_position_loads(seed):
    scenario = generated.scenario(seed)
    assert all(face.text for face in TERROR_WAR.faces(scenario))
    seating, inspector = Seating(scenario, seed), Inspector()
    wanderer = Match(seating.rules, build_events(seating.rules.values), Campaigner())
    for match in (wanderer, seating.match(built_in("heuristic"))):
        match.watch(inspector, False)
        seating.opening.begin(match, seating.key, 0)
        play_out(match)
        assert load(source=write_position(match, scenario))["events"] == scenario["events"]
    for remark in TERROR_WAR.remarks(scenario):
        number = list(seating.rules.values["events"]).index(remark.split(":")[0].split(".")[1])
        assert "no effect" in remark or not inspector.occurred >> number & 1, remark


@pytest.mark.skipif(not _loader.COMPILED, reason="the engine under test is interpreted already")
def test_the_interpreted_engine_plays_the_same_games():
    seeds = size(6, 100)
    printed = subprocess.check_output(
        [sys.executable, "-m", generated.__name__, str(seeds)],
        env={**os.environ, "LABSIM_INTERPRETED": "1"},
        text=True,
    )
    assert printed.strip() == generated.digest(seeds)
