import copy
import pickle
import re
from pathlib import Path

import pytest

import labsim
from labsim.games.labyrinth.rules.questions import QUESTIONS
from tests.labyrinth.support import tables

POSITION = {
    "extends": "lets-roll",
    "players": 2,
    "to_move": "us",
    "hands": {"us": [19, 43], "jihadist": [68, 81, 90]},
    "shown": [81],
    "countries": {"pakistan": {"plots": [3], "sleepers": 2}},
}


class Stop(Exception):
    pass


def first_question(look, **keys):
    seen = []

    class Looks(labsim.Policy):
        def choose(self, view, decision):
            seen.append(look(view, decision))
            raise Stop

    with pytest.raises(Stop):
        labsim.play({**POSITION, **keys}, us=Looks(), jihadist="random")
    return seen[0]


def test_the_view_has_the_scenario_files_names():
    def look(view, decision):
        gulf = view.countries["Gulf States"]
        return (
            view.prestige,
            view.funding,
            view.reserves["us"],
            view.events,
            gulf.troops,
            gulf.resources,
        )

    assert first_question(look) == (7, 9, 0, (), 2, 3)


def test_a_card_is_its_number_and_knows_its_face():
    hand = first_question(lambda view, decision: view.hand)
    assert hand == (19, 43)
    for card in (hand[1], copy.deepcopy(hand[1]), pickle.loads(pickle.dumps(hand[1]))):
        assert (card.id, str(card), card.side, card.ops) == ("patriot-act", "Patriot Act", "us", 3)


def test_the_us_sees_only_shown_cards_and_the_backs_of_plots():
    position = first_question(lambda view, decision: view.to_dict())
    assert sorted(position["hands"]["jihadist"], key=str) == [81, "unknown", "unknown"]
    assert position["countries"]["pakistan"]["plots"] == ["unknown"]
    assert len(labsim.resolve(position, [])[0]["hands"]["jihadist"]) == 3


def test_the_view_counts_the_other_hand_and_the_deck():
    def look(view, decision):
        return view.opponent_cards, view.opponent_hand_size, view.deck_size

    assert first_question(look) == ((81,), 3, 120 - 2 - 3)


@pytest.mark.parametrize(("funding", "available"), [(9, 9), (7, 9), (6, 4), (4, 4), (3, 0)])
def test_cells_are_available_by_the_level_of_funding(funding, available):
    """Ample, Moderate and Tight Funding allow 15, 10 and 5 cells; 6 are on the map (4.7.4)."""
    assert first_question(lambda view, decision: view.cells_available, funding=funding) == available


def test_a_built_in_policy_is_checked_once_its_game_is_known():
    class Own(labsim.Heuristic):
        pass

    for policy in (labsim.Heuristic(prestiege=1), Own({"us": {"prestiege": 1}})):
        with pytest.raises(labsim.BadInput, match="did you mean prestige"):
            labsim.play("lets-roll", us=policy)
    with pytest.raises(labsim.BadInput, match="flowchart cannot play the us side"):
        labsim.play("lets-roll", us=labsim.Flowchart())


@pytest.mark.parametrize(
    "change",
    [
        lambda view, decision: setattr(view, "prestige", 12),
        lambda view, decision: setattr(view.countries["iraq"], "troops", 9),
        lambda view, decision: view.reserves.__setitem__("us", 2),
        lambda view, decision: setattr(view.hand[0], "ops", 3),
        lambda view, decision: setattr(decision.options[0], "id", "43"),
    ],
)
def test_a_policy_can_change_nothing(change):
    with pytest.raises(AttributeError):
        first_question(change)


def test_a_decision_tells_the_card_and_the_answers_so_far():
    asked = []

    class Deploys(labsim.Policy):
        def choose(self, view, decision):
            asked.append((decision.kind, decision.card, [option.id for option in decision.so_far]))
            if decision.kind == "troops":
                raise Stop
            wanted = {"43", "deploy", "track", "gulf-states"}
            return next(
                option
                for option in decision.options
                if option.id in wanted
                and option not in decision.so_far
                and (decision.kind != "deploy-from" or option.id == "track")
            )

    with pytest.raises(Stop):
        labsim.play(POSITION, us=Deploys(), jihadist="random")
    assert asked == [
        ("card", None, []),
        ("use", 43, ["43"]),
        ("deploy-from", 43, ["43", "deploy"]),
        ("deploy-to", 43, ["43", "deploy", "track"]),
        ("troops", 43, ["43", "deploy", "track", "gulf-states"]),
    ]


def test_decisions_counts_the_calls_to_both_policies():
    calls = []

    class Counts(labsim.Policy):
        def start(self, view):
            self.calls = 0

        def choose(self, view, decision):
            assert len(decision.options) > 1
            self.calls += 1
            return view.rng.choice(decision.options)

        def finish(self, view, outcome):
            calls.append(self.calls)

    games = tables("anaconda", Counts(), Counts(), 3)["games"]
    assert games["decisions"] == [calls[i] + calls[i + 1] for i in (0, 2, 4)]


@pytest.mark.parametrize("base", [labsim.Heuristic, labsim.Search])
def test_a_subclass_can_overrule_any_of_a_built_in_policys_decisions(base):
    class Meddles(base):
        def choose(self, view, decision):
            if view.rng.random() < 0.3:
                return view.rng.choice(decision.options)
            return super().choose(view, decision)

    policy = Meddles(rollouts=4) if base is labsim.Search else Meddles()
    games = 1 if base is labsim.Search else 12
    for scenario in ("lets-roll", "mission-accomplished"):
        assert len(tables(scenario, policy, policy, games)["games"]["winner"]) == games


def test_every_kind_of_decision_is_documented():
    text = (Path(__file__).parents[3] / "docs/reference/labyrinth/policies.md").read_text("utf-8")
    assert {question.kind for question in QUESTIONS} <= set(re.findall(r"`([\w-]+)`", text))
