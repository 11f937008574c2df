"""Whole games, played in this process."""

import pytest

import labsim
from labsim.games import GAMES
from labsim.games.scenarios import load_scenario
from labsim.runs.store.frames import to_frame

TERROR_WAR = GAMES["terror-war"]

OCCUPATION = {
    "extends": "tw-small-axis",
    "year": 2016,
    "strategy": "freedom-fighters",
    "earlier_strategies": ["small-axis"],
    "ep": 8,
    "extra_dos": 2,
    "options": {"full_intel": True, "income_delta": 4},
    "countries": {"iraq": "insurgency", "iran": "hostile", "afghanistan": "invaded"},
    "counters": {
        "us-82nd": "baghdad",
        "us-3rd-mech": "basra",
        "us-4th-mech": "fallujah",
        "us-1st-marine": "mosul",
        "us-uav": "us-box",
    },
}
"""A late position in which most things can happen, and soon."""


def built_in(name, **settings):
    return TERROR_WAR.policy("us", name, settings)


def tables(scenario, us, games, *, seed=0, log="turns", **keys):
    _, position = load_scenario(scenario, keys)
    policies = [us, TERROR_WAR.policy("terror", "events", {})]
    batch = TERROR_WAR.play(
        position, policies, names=["mine", "events"], seed=seed, game_ids=range(games), log=log
    )
    return {
        name: to_frame([table], TERROR_WAR.columns[name]) for name, table in batch.tables.items()
    }


class Stop(Exception):
    pass


def at_question(kind, look, scenario="tw-historical", answers=(), **keys):
    """What `look` makes of the first decision of a kind, if until then the US does nothing else."""
    seen = []

    class Looks(labsim.Policy):
        def choose(self, view, decision):
            if decision.kind == kind:
                seen.append(look(view, decision))
                raise Stop
            ids = {option.id: option for option in decision.options}
            stay = decision.unit and view.units[decision.unit].place
            wanted = (ids[id_] for id_ in (*answers, "done", "no", stay) if id_ in ids)
            return next(wanted, decision.options[0])

    with pytest.raises(Stop):
        labsim.play(scenario, us=Looks(), set=keys)
    return seen[0]
