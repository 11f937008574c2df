"""`labsim.start` as its user meets it, mistakes included."""

import base64
import pickle
import re

import pytest

import labsim
from tests.stepping.support import SETTINGS, TWO_PLAYERS, Hashing, by_hash, ending

HAND = {"to_move": "us", "hands.us": [3, 43]}


@pytest.mark.parametrize(
    ("keywords", "sides"),
    [
        ({}, ("us",)),
        ({"players": 2}, ("us", "jihadist")),
        ({"jihadist": "random"}, ("us",)),
        ({"players": 2, "us": "random"}, ("jihadist",)),
        ({"us": "random"}, ()),
        ({"scenario": "tw-historical"}, ("us",)),
    ],
)
def test_the_caller_has_the_sides_that_no_bot_or_policy_has(keywords, sides):
    game = labsim.start(**keywords)
    assert game.sides == sides
    assert game.side in sides if sides else (game.side, game.decision) == (None, None)


@pytest.mark.parametrize("name", ["43", 43, "Patriot Act", "patriot-act"])
def test_an_option_goes_by_its_id_or_label(name):
    game = labsim.start(set=HAND)
    game.step(name)
    assert game.decision.card == 43
    assert game.history == ((1, "us", "card", game.history[0].option),)
    assert game.history[0].option.id == "43"


@pytest.mark.parametrize("bad", ["44", 0, None, True, "event", [], labsim.Option("3", "x"), "-3"])
def test_a_bad_option_is_refused_and_changes_nothing(bad):
    game = labsim.start(set=HAND)
    twin, decision = game.copy(), game.decision
    with pytest.raises(labsim.IllegalMove, match=r"not one of the options.*3, 43"):
        game.step(bad)
    with pytest.raises(labsim.IllegalMove, match=r"\[3, 43\]"):
        game.act(44)
    assert game.decision is decision
    assert game.finish(us="random") == twin.finish(us="random")
    assert ending(game) == ending(twin)
    with pytest.raises(labsim.IllegalMove, match="the game is over"):
        game.step("3")


@pytest.mark.parametrize(
    ("keywords", "policies", "message"),
    [
        ({}, {"jihadist": "heuristic"}, "solitaire rules"),
        ({"players": 2}, {"jihadist": "flowchart"}, "two-player rules"),
        ({}, {"us": "heurstic"}, "heuristic"),
        ({}, {"us": labsim.Flowchart()}, "cannot play"),
        ({"scenario": "tw-historical"}, {"jihadist": "random"}, "does not apply"),
        ({"scenario": "tw-historical"}, {"us": labsim.Expert()}, "cannot play"),
    ],
)
def test_a_policy_that_cannot_take_over_is_refused(keywords, policies, message):
    game = labsim.start(**keywords)
    decision = game.decision
    with pytest.raises(labsim.BadInput, match=message):
        game.finish(**policies)
    assert game.decision is decision


@pytest.mark.parametrize(
    "keywords",
    [{"seed": -1}, {"game_id": 0.5}, {"players": 1, "jihadist": "random"}, {"decks": [1, 2]}],
)
def test_a_bad_setting_is_refused(keywords):
    with pytest.raises(labsim.BadInput):
        labsim.start(**keywords)


class Faulty(Hashing):
    def __init__(self, patience):
        self.patience = patience

    def choose(self, view, decision):
        self.patience -= 1
        if self.patience == -1:
            raise ZeroDivisionError
        return super().choose(view, decision)


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_after_an_error_in_finish_the_game_waits_at_that_decision(setting):
    game = labsim.start(**setting)
    whole, sides = game.copy(), game.sides
    whole.finish(**dict.fromkeys(sides, Hashing))
    with pytest.raises(ZeroDivisionError):
        game.finish(**dict.fromkeys(sides, Faulty(9)))
    assert game.sides == sides
    while game.outcome is None:
        game.step(by_hash(game.view, game.decision))
    assert ending(game) == ending(whole)


def test_after_an_opponents_error_its_decision_is_put_to_the_caller():
    whole = labsim.start(**TWO_PLAYERS, us=Hashing, jihadist=Hashing)
    game, errors = labsim.start(**TWO_PLAYERS, jihadist=Faulty(20)), 0
    while game.outcome is None:
        try:
            game.step(by_hash(game.view, game.decision))
        except ZeroDivisionError:
            errors += 1
            game = pickle.loads(pickle.dumps(game.copy()))
            assert game.side == "jihadist"
    assert (errors, game.history) == (1, whole.history)


def test_a_changed_file_is_read_again_and_a_policy_file_is_copied_and_pickled(tmp_path):
    scenario, code = tmp_path / "mine.toml", tmp_path / "mine.py"
    code.write_text("import labsim\nclass Mine(labsim.Random):\n    pass\n")
    for funding in (4, 5):
        scenario.write_text(f'extends = "lets-roll"\nto_move = "us"\nfunding = {funding}')
        game = labsim.start(str(scenario), jihadist=str(code))
        assert game.view.funding == funding
    games = game.copy(), pickle.loads(pickle.dumps(game)), game
    assert len({(each.finish(us="random"), each.history) for each in games}) == 1


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_a_game_prints_at_any_decision_and_draws_itself(setting):
    game = labsim.start(**setting)
    kinds = set()
    while game.outcome is None:
        if game.decision.kind not in kinds:
            kinds.add(game.decision.kind)
            assert f"{game.side} to decide: {game.decision.kind}" in str(game)
        game.step(by_hash(game.view, game.decision))
    assert game.outcome.reason in repr(game)
    image = re.search('base64,(.*?)"', game.restart()._repr_html_())[1]
    assert ">Pakistan</text>" in base64.b64decode(image).decode()


def test_the_drawing_hides_the_other_hand():
    game = labsim.start(set={**HAND, "hands.jihadist": ["Martyrdom Operation"]})
    assert "Patriot Act" in game._repr_html_()
    assert "Martyrdom" not in game._repr_html_()


def test_a_finished_game_is_seen_from_the_callers_side():
    game = labsim.start(players=2, us="random")
    game.finish(jihadist="random")
    assert game.view.side == "jihadist"


def test_a_view_says_why_it_cannot_be_pickled():
    with pytest.raises(TypeError, match="to_dict"):
        pickle.dumps(labsim.start().view)
