"""Every card in words, and as keys to copy."""

import json
import pickle
import re
import tomllib

import pytest

import labsim
from labsim import BadInput
from labsim.games import GAMES
from labsim.games.labyrinth.data import CARD_SETTINGS, CARDS, RULINGS
from labsim.games.labyrinth.events.registry import CODED_EVENTS
from labsim.games.labyrinth.scenario_files.card_phrases import phrases_for
from labsim.games.labyrinth.scenario_files.event_words import WORDS
from labsim.input.field_types import Either, Flag, Integer, Table
from labsim.input.toml_writing import laid_out
from tests.cli.support import cli
from tests.labyrinth.own_events.support import random_game
from tests.sizes import size

faces = GAMES["labyrinth"].faces


def text(toml, side="us", **scenario):
    card = {"side": side, "ops": 1, **tomllib.loads(toml)}
    return labsim.show({"extends": "lets-roll", "cards": {"x": card}, **scenario}, card="x").text


CASES = {
    """
    remove = true
    requires = { us_posture = "hard", prestige = ">= 4" }
    effects = [
      { choose = { muslim = true, cells = ">= 1", governance = ["poor", "fair"] } },
      { cells = -2 },
      { roll = { "1..2" = [{ alignment = "toward-adversary" }], "6" = [{ prestige = 1 }] } },
    ]""": """\
Needs: the US is Hard; Prestige is 4 or more; and some Muslim country has at least 1 cell and is \
Poor or Fair.
The US chooses one such country.
Remove 2 cells from that country.
Roll a die:
  On 1 to 2: Shift that country one box toward Adversary.
  On 6: Prestige +1.
Remove this card from the game.""",
    """
    effects = [{ each = { governance = "fair", alignment = "ally" } }, { aid = 1 }]
    lasting = { until = "end-of-turn", rules = { war_of_ideas_roll = 4 } }""": """\
Add 1 Aid to every country that is Fair and is an Ally.
This event is in effect until the end of the turn:
  Rule 7.2.1.2 changes. Lowest modified War of Ideas roll that succeeds: 4.""",
    # The first choice is needed from the start, though earlier steps may then leave it no country.
    """
    effects = [{ funding = -1 }, { choose = { aid = "2..3" } }, { aid = -1 }]""": """\
Needs: some country has 2 to 3 Aid markers.
Funding -1.
The US chooses a country that has 2 to 3 Aid markers, if there is one.
Remove 1 Aid from that country.""",
    # After a branch, the outer country is meant again.
    """
    effects = [
      { choose = { oil = true } },
      { if = { funding = [1, 2] }, then = [{ choose = { troops = 0 } }, { cadre = false }] },
      { test = true },
    ]""": """\
The US chooses a country that exports oil; call it country A.
If Funding is 1 or 2:
  The US chooses a country that has no troops, if there is one.
  Remove any Cadre from that country.
Test country A.""",
    """
    effects = [
      { each = { kind = "sunni" } },
      { where = { cells = "> 2" }, then = [{ cells = -1 }], else = [{ draw = -1 }] },
      { aid = 1 },
    ]""": """\
Group A is every Sunni country.
Of group A, group B is every one that has more than 2 cells, and group C is the rest.
Unless group B is empty: Remove 1 cell from each country of group B.
Unless group C is empty: The US discards 1 card at random.
Add 1 Aid to each country of group A.""",
    """
    requires.any_of = [{ turn = "< 3", no_event = "fata" }, { world_posture = "<= -2" }]
    requires.no_country = { id = "!= iraq", plots = "!= 0" }
    effects = [{ if = { gwot_penalty = 0 }, else = [{ opponent_discards = 2 }] }]""": """\
Needs: either (the turn is less than 3 and FATA is not in effect) or World Posture is Soft 3 or \
Soft 2; and there is no country that is not Iraq and has at least 1 plot.
If the GWOT penalty is 0: Nothing happens.
Otherwise: The Jihadists discard 2 cards at random.""",
    """
    effects = [{ each = { id = "iran", cells = 1 } }, { cells = 1 }, { plots = 1 }]""": """\
If Iran has exactly 1 cell:
  Place 1 cell in Iran.
  The Jihadists place 1 plot in Iran, from those Available.""",
    "event = false\neffects = []": """\
This event is switched off, and can never be played.
Nothing happens.""",
}


@pytest.mark.parametrize(("toml", "words"), CASES.items(), ids=range(len(CASES)))
def test_a_cards_data_in_words(toml, words):
    assert text(toml) == words


def test_on_one_line_brackets_keep_steps_together():
    assert labsim.show("lets-roll", card="saleh").line.startswith(
        "Test Yemen. If the US plays it: [If Yemen is not under Islamist Rule: [Set the alignment "
        "of Yemen to Ally. Add 1 Aid to Yemen.]] Otherwise: [Shift"
    )


def test_new_countries_have_their_names():
    world = {"mali": {"name": "Mali {0}", "kind": "sunni", "resources": 1, "adjacent": ["sudan"]}}
    effects = 'effects = [{ country = "mali" }, { draw = 1, cells = 2 }]'
    words = "The Jihadists draw 1 card.\nPlace 2 cells in Mali {0}."
    assert text(effects, "jihadist", map=world) == words


def values_of(kind):
    if isinstance(kind, Either):
        return [*values_of(kind.kind), *kind.words]
    if isinstance(kind, Table):
        return [{"us": 1}, {"us": 2}, {"jihadist": 1}]
    if isinstance(kind, Integer):
        return [n for n in (-2, -1, 1, 2) if kind.low <= n <= kind.high]
    return [True, False] if isinstance(kind, Flag) else kind.schema()["enum"]


@pytest.mark.parametrize("part", ["conditions", "country_conditions", "effects", "country_effects"])
def test_every_value_of_every_word_reads_differently(part):
    phrases, words = getattr(phrases_for("us", {}, {}), part), getattr(WORDS, part)
    assert phrases.keys() == words.keys()
    said = {}
    for word in words.keys() - {"adjacent", "near", "ends"}:
        for value in values_of(words[word].kind):
            phrase = phrases[word](*(value, "Iraq")[: 1 + part.endswith("effects")])
            assert said.setdefault(phrase, (word, value)) in (
                (word, value),
                ("regime_change", False),  # which is "none"
            )


def test_every_printed_card_has_words_that_follow_each_setting():
    printed = {face.id: face.text for face in faces({})}
    assert printed.keys() == CARDS.keys() >= CODED_EVENTS.keys()
    assert not [text for text in printed.values() if re.search(r"[{}$=]|Nothing happens", text)]
    settings = [(id_, key) for id_, card in CARDS.items() for key in card.get("event", ())]
    while settings:
        one_each = dict(settings)
        changes = {}
        for id_, key in one_each.items():
            now = CARDS[id_]["event"][key]
            changes[id_] = {key: now + 1 if now < CARD_SETTINGS[key]["high"] else now - 1}
        changed = {face.id: face.text for face in faces({"cards": changes})}
        assert {id_ for id_ in printed if changed[id_] != printed[id_]} == one_each.keys()
        settings = [each for each in settings if each not in one_each.items()]


@pytest.mark.parametrize(
    ("ruling", "card", "words"),
    [
        ("R10", "adam-gadahn", "and GTMO is not in effect"),
        ("C12", "madrassas", "event does not occur"),
        ("C14", "opium", "every cell left on the Funding track"),
    ],
)
def test_words_follow_a_ruling(ruling, card, words):
    other = {f"rulings.{ruling}": RULINGS[ruling]["choices"][1]}
    assert words in labsim.show("lets-roll", card=card, set=other).text
    assert words not in labsim.show("lets-roll", card=card).text


OWN = {
    "tribal-areas": {"like": "fata", "cells": 2},
    "quick-sanctions": {"like": "sanctions", "funding": -3, "copies": 2},
    "more-opium": {"like": "opium", "cells": 1, "requires": {"funding": "<= 7"}},
    "predator": {"copies": 0},
    "quartet": {"event": False},
    "calm": {"side": "us", "ops": 1, "effects": [], "lasting": {"until": "end-of-turn"}},
}


@pytest.mark.parametrize("cards", [{}, OWN], ids=["printed", "changed"])
def test_pasting_every_cards_keys_changes_no_game(cards):
    original = {"extends": "lets-roll", "cards": cards}
    ids = [face.id for face in faces(labsim.show(original))]
    pasted = "\n".join(labsim.show(original, card=id_, toml=True) for id_ in ids)
    copy = {"extends": "lets-roll", **tomllib.loads(pasted)}
    assert len(copy["cards"]) == len(CARDS.keys() | cards.keys())
    assert [f.text for f in faces(labsim.show(copy))] == [
        f.text for f in faces(labsim.show(original))
    ]

    def played(scenario, **players):
        run = labsim.simulate(scenario, decks=2, log="plays", jobs=1, **players)
        return run.plays.select("game_id", "move").collect(), run.games.select("reason").collect()

    for players in (
        {
            "us": ["heuristic", "random"],
            "jihadist": ["flowchart", "heuristic"],
            "games": size(15, 500),
        },
        {"us": "expert", "games": size(3, 100)},
    ):
        for before, after in zip(played(original, **players), played(copy, **players), strict=True):
            assert before.equals(after)


@pytest.mark.parametrize("seed", range(size(3, 100)))
def test_random_cards_read_the_same_once_pasted(seed):
    scenario, _, _, keys = random_game(seed)
    own = [f for f in faces(labsim.show(scenario, set=keys)) if f.id in keys["cards"]]
    pasted = tomllib.loads("\n".join(laid_out(face.keys, face.table) for face in own))
    assert own
    assert all(face in faces(labsim.show(scenario, set=keys | pasted)) for face in own)


def test_the_commands_give_the_same_words():
    words = "Needs: Patriot Act is in effect.\nFunding -3."
    change = "--set cards.sanctions.funding=-3"
    for name in ("7", "Sanctions"):
        shown = cli(f"show lets-roll --card {name} {change}").stdout
        assert shown == f"Sanctions (sanctions)\nUS event, 1 op, cards 6 and 7\n\n{words}\n"
    assert json.loads(cli(f"show lets-roll --card 6 --json {change}").stdout)["text"] == words
    rows = json.loads(cli(f"list cards --json {change}").stdout)
    assert rows[5]["text"] == rows[6]["text"] == words.replace("\n", " ")
    assert "effects = [{ funding = -3 }]" in cli(f"show lets-roll --card 6 --toml {change}").stdout


@pytest.mark.parametrize(
    ("card", "message"),
    [
        ("sanktions", "did you mean sanctions"),
        (121, "no card has the number 121"),
        ("The door of Itjihad was closed", "itjihad-us or itjihad-jihadist"),
    ],
)
def test_an_unknown_card_is_refused(card, message):
    with pytest.raises(BadInput, match=message):
        labsim.show("lets-roll", card=card)


def test_a_policy_and_a_replay_read_the_cards():
    seen = set()

    class Reader(labsim.Random):
        def choose(self, view, decision):
            seen.update(view.hand)
            return super().choose(view, decision)

    change = {"hands.jihadist": ["homegrown"], "cards.homegrown.cells": 2}
    account = labsim.play("lets-roll", us=Reader(), set=change)
    told = next(entry.lines for entry in account.entries if entry.play == 1)
    assert told[told.index("Event: Homegrown") + 1] == "“Place 2 cells in the United Kingdom.”"
    assert seen
    for card in seen:
        words = labsim.show("lets-roll", card=card, set=change).text
        assert card.text == pickle.loads(pickle.dumps(card)).text == words
