import re
from pathlib import Path

import pytest

import labsim
from labsim.core.tables import Answers
from labsim.games.labyrinth.named_strategies import NeverInvade
from labsim.games.scenarios import load_scenario
from labsim.games.terror_war.rules.questions import QUESTIONS
from tests.terror_war.games import OCCUPATION, TERROR_WAR, at_question, tables

MANUAL = (Path(__file__).parents[3] / "docs/reference/terror-war/policies.md").read_text("utf-8")
LATE = {**OCCUPATION, "year": 2019}


class Diarist(labsim.Policy):
    def start(self, view):
        self.calls = 0

    def choose(self, view, decision):
        assert len({option.id for option in decision.options}) == len(decision.options) > 1
        self.calls += 1
        if decision.kind == "purchase" and not decision.so_far:
            view.note(f"shopping in {view.year}")
        return view.rng.choice(decision.options)

    def finish(self, view, outcome):
        view.note(f"{outcome.winner} by {outcome.reason} after {self.calls} decisions")


@pytest.mark.parametrize("name", TERROR_WAR.policy_names("us"))
def test_an_unchanged_subclass_plays_the_games_of_its_built_in_policy(name):
    settings = {"rollouts": 4} if name == "search" else {}
    built_in = TERROR_WAR.policy("us", name, settings)

    class Same(type(built_in)):
        def choose(self, view, decision):
            return super().choose(view, decision)

    scenario = {**LATE, "year": 2020} if name == "search" else "tw-small-axis"
    own, compiled = (tables(scenario, policy, 2) for policy in (Same(**settings), built_in))
    assert own["turns"].equals(compiled["turns"])
    assert "answers" in own.keys() - compiled.keys()


def test_a_run_replays_a_users_policy_and_its_notes_without_its_code(monkeypatch):
    run = labsim.simulate(LATE, us=Diarist(), games=2, jobs=1, progress=False)
    told = labsim.play(LATE, us=Diarist(), game_id=1)
    monkeypatch.delattr(Diarist, "choose")
    replayed = run.replay(1)
    assert replayed.entries == told.entries
    assert "US note: shopping in 2019" in str(replayed)
    ending = f"US note: {told.winner} by {told.reason} after {told.row['decisions']} decisions"
    assert ending in replayed.entries[-1].lines


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda choices: choices[:-1], "run out"),
        (lambda choices: choices + b"\0", "before its stored answers did"),
        (lambda choices: b"\xff" + choices[1:], "is not legal"),
    ],
)
def test_answers_that_do_not_fit_are_refused(spoil, message):
    choices = tables(LATE, Diarist(), 1)["answers"]["choices"][0]
    _, scenario = load_scenario(LATE, {})
    with pytest.raises(labsim.ReplayError, match=message):
        TERROR_WAR.narrate(
            scenario, [None, None], seed=0, game_id=0, answers=Answers(spoil(choices), None)
        )


@pytest.mark.parametrize(
    ("choose", "message"),
    [
        (lambda self, view, decision: "done", "answered 'done', which is not one of"),
        (lambda self, view, decision: 1 / 0, "raised ZeroDivisionError"),
        (lambda self, view, decision: view.prestige, "the view has no 'prestige'"),
    ],
)
def test_a_failing_policy_is_named_with_its_decision_and_game(choose, message):
    policy = type("Fails", (labsim.Policy,), {"choose": choose})()
    where = "on <Decision purchase: done, .* as us, in play 4 of seed 7, game 0"
    with pytest.raises(labsim.PolicyError, match=f"policy mine .*{message}.*{where}"):
        tables("tw-historical", policy, 1, seed=7)


@pytest.mark.parametrize("base", [labsim.Flowchart, NeverInvade])
def test_labyrinths_own_policies_are_refused(base):
    for policy in (base(), type("Own", (base,), {})()):
        with pytest.raises(labsim.BadInput, match=f"{base.name} cannot play Terror War"):
            labsim.play("tw-historical", us=policy)


@pytest.mark.parametrize("policy", [labsim.Random(), Diarist()])
def test_the_terror_side_takes_no_policy(policy):
    _, scenario = load_scenario("tw-historical", {})
    with pytest.raises(labsim.BadInput, match="makes no decisions"):
        TERROR_WAR.seat(scenario, [labsim.Random(), policy])


def test_a_decision_tells_what_it_is_about():
    def look(view, decision):
        return decision.unit, decision.place, decision.country, [o.id for o in decision.so_far]

    assert at_question("move", look, "tw-small-axis") == ("us-82nd", None, None, [])
    assert at_question("intelligence", look, answers=["iraq"]) == ("cia-1", "iraq", "iraq", [])
    assert at_question("ally", look, answers=["call-ally"]) == (None, None, None, ["call-ally"])
    before_events = {"year": 2002, "step": "random-events", "dos": 1}
    grid = {"event_tables.early.grid": [["korean_conflict"] * 6] * 6}
    event = at_question("cancel-event", lambda _, d: d.event, **before_events, **grid)
    assert event == "korean-conflict"


def test_options_carry_what_they_pick():
    def options(view, decision):
        return {option.id: option for option in decision.options}

    purchases = at_question("purchase", options)
    assert (purchases["sof"].use, str(purchases["sof"])) == ("sof", "SOF")
    assert purchases["done"].use is None
    places = at_question("move", options)
    assert (places["kandahar"].country, str(places["kandahar"])) == ("afghanistan", "Kandahar")
    allies = at_question("ally", options, answers=["call-ally"])
    assert (allies["nato"].unit, str(allies["nato"])) == ("nato", "NATO")
    late = {"year": 2017, "must_change": True}
    strategies = at_question("strategy", options, OCCUPATION, **late)
    assert {id_: option.number for id_, option in strategies.items()} == {
        "small-axis": 3,
        "withdrawal": 4,
    }


def test_every_kind_of_decision_is_documented():
    assert {question.kind for question in QUESTIONS} <= set(re.findall(r"`([\w-]+)`", MANUAL))


def test_the_manuals_example_runs():
    names = {"__name__": "__main__"}
    exec(
        re.search(r"```python\n(.*?)```", MANUAL, re.S)[1].replace("games=500", "games=2, jobs=1"),
        names,
    )
    assert names["run"].win_rates()["games"].to_list() == [2, 2]
