"""The observation and the mask say what the view and the decision say."""

import random
from pathlib import Path

import numpy as np
import pytest

import labsim
from labsim.games.labyrinth.rules.questions import QUESTIONS as LABYRINTH_QUESTIONS
from labsim.games.terror_war.rules.board import IDS as PLACES
from labsim.games.terror_war.rules.constants import STEPS
from labsim.games.terror_war.rules.questions import QUESTIONS as TERROR_WAR_QUESTIONS
from tests.stepping.support import DESIGNED, GAMES, SETTINGS, SOLITAIRE, TERROR_WAR, TWO_PLAYERS

DOCS = Path(__file__).parents[2] / "docs/reference"


def decisions(setting, share):
    """Games at some of their decisions, each with its observation's parts."""
    first = labsim.start(**setting)
    layout = first.layout
    for game_id in range(GAMES):
        game, rng = first.restart(game_id=game_id), random.Random(game_id)
        while game.outcome is None:
            if rng.random() < share:
                observation = game.observation()
                yield game, {name: observation[part.where] for name, part in layout.items()}
            game.step(rng.choice(game.decision.options))


def ones(part):
    return np.flatnonzero(part).tolist()


def check_labyrinth(game, parts):
    view, decision = game.view, game.decision
    for name in ("turn", "prestige", "funding", "world_posture", "gwot_penalty", "deck_size"):
        assert parts[name] == getattr(view, name)
    for name in ("good_resources", "troops_on_track", "cells_available", "opponent_hand_size"):
        assert parts[name] == getattr(view, name)
    for name in ("hand", "opponent_cards", "removed"):
        assert ones(parts[name]) == sorted(getattr(view, name))
    assert set(view.discard) <= set(ones(parts["discard"]))
    assert ones(parts["card"]) == ([decision.card] if decision.card else [])
    assert ones(parts["side"]) == [("us", "jihadist").index(game.side)]
    assert [LABYRINTH_QUESTIONS[i].kind for i in ones(parts["kind"])] == [decision.kind]
    countries = list(view.countries.values())
    assert ones(parts["on_map"]) == list(range(len(countries)))
    assert [countries[i].id for i in ones(parts["country"])] == [*filter(None, [decision.country])]
    for i, country in enumerate(countries):
        for name in ("troops", "sleepers", "actives", "aid", "cadre", "besieged", "muslim"):
            assert parts[name][i] == getattr(country, name)
        assert parts["plots"][i] == len(country.plots)
        assert parts["plot_values"][i] == sum(p for p in country.plots if isinstance(p, int))
        assert parts["wmd"][i] == ("wmd" in country.plots)
        assert parts["ally"][i] == (country.alignment == "ally")
        assert parts["soft"][i] == (country.posture == "soft")
        if country.muslim:
            assert parts["resources"][i] == country.resources
            assert parts["poor"][i] == (country.governance == "poor")


@pytest.mark.parametrize("setting", [SOLITAIRE, TWO_PLAYERS, DESIGNED])
def test_labyrinths_parts_agree_with_the_view(setting):
    for game, parts in decisions(setting, 0.2):
        check_labyrinth(game, parts)


def test_terror_wars_parts_agree_with_the_view():
    for game, parts in decisions(TERROR_WAR, 0.2):
        view = game.view
        for name in ("ep", "dos", "street", "al_qaeda_ep", "al_qaeda_units", "conquests_owed"):
            assert parts[name] == getattr(view, name)
        assert ones(parts["step"]) == [STEPS.index(view.step)]
        assert [TERROR_WAR_QUESTIONS[i].kind for i in ones(parts["kind"])] == [game.decision.kind]
        assert {
            PLACES[i]: parts["face_down"][i] for i in ones(parts["face_down"])
        } == view.face_down
        for i in (0, 3, 22):
            units = view.units_at(PLACES[i])
            assert parts["troops"][i] == sum(u.western and u.kind == "ground" for u in units)
            assert parts["local_strength"][i] == sum(u.strength for u in units if not u.western)
        enemies = view.battle.enemies if view.battle else ()
        assert parts["enemies"] == sum(unit.strength for unit in enemies)


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_each_option_has_an_action_of_its_own_that_bears_its_name(setting):
    for game, _ in decisions(setting, 0.08):
        taken = []
        for action in ones(game.action_mask()):
            twin = game.copy()
            twin.act(action)
            taken.append(twin.history[len(game.history)].option)
            kind, _, name = game.actions[action].rpartition(":")
            assert name == taken[-1].id or kind in ("western", "local") or name.startswith("new-")
        assert sorted(o.id for o in taken) == sorted(o.id for o in game.decision.options)


@pytest.mark.parametrize(
    ("side", "pieces", "use", "kind"),
    [
        ("us", {"troops": 2, "markers": ["nato"]}, "deploy", "send-nato"),
        ("jihadist", {"sleepers": 1, "actives": 1}, "travel", "traveller"),
    ],
)
def test_the_destination_is_shown_while_the_question_is_about_the_origin(side, pieces, use, kind):
    position = {"to_move": side, f"hands.{side}": ["Zawahiri", "Wahhabism"]}
    position["countries.iraq"] = {"governance": "fair", "alignment": "ally", **pieces}
    game = labsim.start(players=2, set=position)
    for option in ("Zawahiri", use, "iraq", "gulf-states"):
        game.step(option)
    targets = game.observation()[game.layout["targets"].where]
    assert (game.decision.kind, game.decision.country) == (kind, "iraq")
    assert [list(game.view.countries)[i] for i in ones(targets)] == ["gulf-states"]
    game.step(game.decision.options[0])
    assert game.observation()[game.layout["targets"].where].sum() == (use == "travel")


def test_a_side_that_is_not_to_decide_sees_its_own_hand_and_no_decision():
    hands = {"hands.us": [3, 43], "hands.jihadist": [60, 70]}
    game = labsim.start(players=2, set=hands)
    us, jihadist = game.observation("US"), game.observation()
    hand, kind = game.layout["hand"].where, game.layout["kind"].where
    assert (ones(us[hand]), ones(us[kind]), ones(jihadist[hand])) == ([3, 43], [], [60, 70])
    with pytest.raises(labsim.BadInput, match="unknown side"):
        game.observation("them")


@pytest.mark.parametrize(
    ("game", "page", "questions"),
    [
        ("labyrinth", "labyrinth", LABYRINTH_QUESTIONS),
        ("terror-war", "terror-war", TERROR_WAR_QUESTIONS),
    ],
)
def test_the_layout_is_the_same_in_every_scenario_and_is_documented(game, page, questions):
    first, *others = map(labsim.start, labsim.games.GAMES[game].scenarios())
    assert all((each.layout, each.actions) == (first.layout, first.actions) for each in others)
    assert len(set(first.actions)) == len(first.actions)
    assert len(questions) <= len(first.observation()[first.layout["kind"].where])
    text = (DOCS / page / "observation.md").read_text("utf-8")
    assert [name for name in first.layout if f"`{name}`" not in text] == []
    assert f"{len(first.observation()):,} numbers" in text
    assert f"{len(first.actions)} actions" in text
