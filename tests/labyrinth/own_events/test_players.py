"""The built-in players meet cards that they were never trained on."""

import pytest

import labsim
from labsim import _loader
from tests.labyrinth.support import tables
from tests.sizes import size

compiled = pytest.mark.skipif(not _loader.COMPILED, reason="too many games to interpret")
ALLIES = {"each": {"alignment": "ally"}}


def law(until="end-of-game", **rules):
    return {"lasting": {"until": until, "rules": rules}}


# Events that plainly help the US, each with one that plainly helps the Jihadists
PAIRS = {
    "tracks": [{"effects": [{"prestige": 4 * s, "funding": -4 * s}]} for s in (1, -1)],
    "countries": [{"effects": [ALLIES, {"governance": way}]} for way in ("better", "poor")],
    "war of ideas": [law(war_of_ideas_roll=roll) for roll in (2, 8)],
    "hands": [law(hand_ample=n, hand_moderate=n, hand_tight=n) for n in (4, 13)],
}


def share_played(card, side, player):
    """How often the side takes the event, of its plays of a card that it starts with."""
    keys = {"cards": {"new": {"side": side, "ops": 1, "remove": True, **card}}}
    keys |= {f"hands.{side}": ["new", *["unknown"] * 7], "difficulty": "potent"}
    players = (player, "flowchart") if side == "us" else ("heuristic", player)
    keys |= {"discard": list(range(1, 121, 2))} if side == "jihadist" else {}
    plays = tables("lets-roll", *players, size(12, 200), log="plays", **keys)["plays"]
    first = {}
    for game_id, move in zip(plays["game_id"], plays["move"], strict=True):
        if move.startswith(f"{side} 121"):
            first.setdefault(game_id, move.split()[2])
    return list(first.values()).count("event") / len(first)


@compiled
@pytest.mark.parametrize("player", ["heuristic", "expert"])
@pytest.mark.parametrize("side", ["us", "jihadist"])
@pytest.mark.parametrize("pair", PAIRS)
def test_a_strong_event_is_used_and_a_harmful_one_shunned(pair, side, player):
    strong, harmful = PAIRS[pair][:: 1 if side == "us" else -1]
    assert share_played(strong, side, player) > 0.7
    assert share_played(harmful, side, player) < 0.1


@compiled
def test_cards_gives_each_its_sign():
    """A harmful US event hurts only when the other side triggers it, so this one is theirs."""
    good, bad = PAIRS["tracks"]
    cards = {"boon": {"side": "us", **good}, "bane": {"side": "jihadist", **bad}}
    cards = {id_: card | {"ops": 1, "copies": 4} for id_, card in cards.items()}
    design = {"extends": "lets-roll", "difficulty": "potent", "cards": cards}
    rows = labsim.cards(design, card=list(cards), games=80, jobs=1, progress=False).to_dicts()
    rows = {row["card"]: row for row in rows}
    assert rows["boon"]["ci_low"] > 0 > rows["bane"]["ci_high"]


PLAYERS = ["heuristic", "expert", "search:rollouts=2"]
BRINK = {
    "extends": "lets-roll",
    "rules.good_resources_to_win": 3,
    "countries": {name: {"governance": "fair"} for name in ("jordan", "egypt", "libya")},
}


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize(
    "before", [[], [{"choose": {"id": ["sudan", "yemen"]}}, {"aid": 1}]], ids=["first", "second"]
)
def test_the_us_chooses_the_country_that_wins(player, before):
    effects = [*before, {"choose": {"id": ["jordan", "egypt", "libya"]}}, {"governance": "better"}]
    keys = BRINK | {"cards": {"new": {"side": "us", "ops": 1, "effects": effects}}}
    (after,) = labsim.resolve(keys, "us new event", us=player)
    assert (after["winner"], after["countries"]["egypt"]["governance"]) == ("us", "good")


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("move", ["jihadist new event", "us new reserves"])
def test_the_jihadists_choose_the_country_that_wins(player, move):
    effects = [{"choose": {"governance": "fair", "muslim": True}}, {"governance": "islamist"}]
    keys = BRINK | {"cards": {"new": {"side": "jihadist", "ops": 1, "effects": effects}}}
    keys |= {"players": 2, "rules.islamist_resources_to_win": 3}
    (after,) = labsim.resolve(keys, move, jihadist=player)
    assert (after["winner"], after["countries"]["pakistan"]["governance"]) == (
        "jihadist",
        "islamist",
    )


@pytest.mark.parametrize("player", PLAYERS)
def test_a_lasting_event_that_wins_at_once_is_played(player):
    card = {"side": "us", "ops": 1, **law("end-of-turn", fair_good_countries_to_win=3)}
    keys = {"cards": {"new": card}, "to_move": "us", "hands.us": [43, "new", 19]}
    plays = tables("lets-roll", player, "flowchart", 1, log="plays", **keys)["plays"]
    assert plays["move"] == ["us 121 event"]


def test_a_policy_is_asked_in_the_usual_way():
    asked = []

    class Curious(labsim.Policy):
        def choose(self, view, decision):
            asked.append((decision.kind, decision.card.id, [o.country for o in decision.options]))
            return decision.options[0]

    choice = {"choose": {"id": ["iraq", "syria"]}}
    effects = [choice, {"aid": 1}, choice, {"cadre": True}]
    keys = {"extends": "lets-roll", "cards": {"new": {"side": "us", "ops": 1, "effects": effects}}}
    labsim.resolve(keys, "us new event", us=Curious())
    assert asked == [(kind, "new", ["syria", "iraq"]) for kind in ("add-aid", "event-country")]
