"""`expert` and `search`, in what holds whatever their networks have learned."""

import random

import pytest

import labsim
from labsim import _loader
from labsim.games.labyrinth.data import CARDS
from labsim.games.labyrinth.players.expert.player import ANY_PLAY
from labsim.games.labyrinth.variations import variation
from tests.labyrinth.inspector import Inspector, faults
from tests.labyrinth.support import LABYRINTH, SHORT_GAME, recorder, tables
from tests.sizes import size

compiled = pytest.mark.skipif(not _loader.COMPILED, reason="too many games to interpret")
SEATS = [("us", "flowchart"), ("us", "heuristic"), ("jihadist", "heuristic")]
GOOD = {"governance": "good", "alignment": "ally"}
ONE_WAR_OF_IDEAS_WINS = {
    "extends": "lets-roll",
    "to_move": "us",
    "cards_played": 1,
    "prestige": 12,
    "hands": {"us": [43, 44], "jihadist": []},
    "rules": {"good_resources_to_win": 5, "war_of_ideas_roll": 2},
    "countries": {
        "saudi-arabia": GOOD,
        "gulf-states": {"governance": "poor"},
        "pakistan": {"governance": "poor"},
        "jordan": {"governance": "fair", "alignment": "ally"},
        "turkey": {"governance": "fair", "alignment": "ally"},
    },
}
"""Only Turkey has the two resources that are missing, and the roll cannot fail."""


def seats(side, policy, other):
    return (policy, other) if side == "us" else (other, policy)


def inspect(scenario, us, jihadist, games, **keys):
    """Play with every invariant checked after every play, if the scenario itself keeps them."""
    seating, played = recorder(scenario, us, jihadist, **keys)
    seating.opening.begin(played.game, seating.key, 0)
    if not faults(played.game.state, list(seating.deck)):
        played.game.watch(Inspector(list(seating.deck)), False)
    for game_id in range(games):
        played.play(seating.key, game_id)


@pytest.mark.parametrize(
    ("asked", "matchup"),
    [
        ({}, "lets-roll/basic/expert-vs-flowchart"),
        ({"jihadist": "random"}, "lets-roll/two-player/expert-vs-random"),
        ({"set": {"players": 2}}, "lets-roll/two-player/expert-vs-expert"),
        ({"us": "random", "set": {"players": 2}}, "lets-roll/two-player/random-vs-expert"),
        ({"us": labsim.Expert()}, "lets-roll/basic/expert-vs-flowchart"),
    ],
)
def test_it_is_the_default_and_its_games_replay(asked, matchup):
    asked = asked | {"set": asked.get("set", {}) | SHORT_GAME}
    run = labsim.simulate("lets-roll", games=2, jobs=1, **asked)
    assert run.matchups["matchup"].item().startswith(matchup)
    assert run.replay(1).entries == labsim.play("lets-roll", game_id=1, **asked).entries


class Unchanged(labsim.Expert):
    def choose(self, view, decision):
        return super().choose(view, decision)


@compiled
@pytest.mark.parametrize(("side", "other"), SEATS)
@pytest.mark.parametrize("scenario", ["call-me-al", "mission-accomplished"])
def test_a_subclass_that_changes_nothing_plays_the_same_games(scenario, side, other):
    keys = {"log": "plays", "handicap": {"side": side, "marker": "aid", "count": 2}}
    relayed, direct = (
        tables(scenario, *seats(side, policy, other), size(6, 200), **keys)["plays"]
        for policy in (Unchanged(), "expert")
    )
    assert relayed == direct


def meddling(base, kinds, asks_first, **settings):
    """A subclass that answers some kinds of decision at random."""

    class Meddler(base):
        meddled = 0

        def choose(self, view, decision):
            if decision.kind not in kinds:
                return super().choose(view, decision)
            if asks_first:
                super().choose(view, decision)
            Meddler.meddled += 1
            return view.rng.choice(decision.options)

    return Meddler(**settings)


KINDS = {
    "card": {"card", "last-card", "reassess-with", "extra-card", "second-card"},
    "order": {"order", "spend-reserves"},
    "use": {"use"},
    "target": {"war-of-ideas", "deploy-to", "disrupt", "recruit", "jihad", "plot", "travel-to"},
    "origin": {"deploy-from", "regime-change-from", "troops", "travel-from", "major-jihad", "use"},
}


@compiled
@pytest.mark.parametrize(("side", "other"), SEATS)
@pytest.mark.parametrize("asks_first", [False, True])
@pytest.mark.parametrize("kinds", KINDS)
def test_it_plays_on_legally_whatever_a_subclass_chooses(kinds, asks_first, side, other):
    expert = meddling(labsim.Expert, KINDS[kinds], asks_first)
    inspect("anaconda", *seats(side, expert, other), size(2, 100))
    search = meddling(labsim.Search, KINDS[kinds], asks_first, rollouts=2)
    inspect("lets-roll", *seats(side, search, other), size(1, 20), **SHORT_GAME)
    assert expert.meddled


@pytest.mark.parametrize("base", [labsim.Expert, labsim.Search])
@pytest.mark.parametrize("asks_first", [False, True])
@pytest.mark.parametrize(
    "answers", [{}, {"card": "43"}, {"card": "44"}, {"card": "44", "use": "war-of-ideas"}], ids=str
)
def test_it_finds_the_rest_of_a_winning_play_that_a_subclass_began(base, asks_first, answers):
    class Beginner(base):
        def choose(self, view, decision):
            own = [o for o in decision.options if str(o.id) == answers.get(decision.kind)]
            usual = super().choose(view, decision) if asks_first or not own else None
            return own[0] if own else usual

    policy = Beginner(rollouts=8) if base is labsim.Search else Beginner()
    (move,) = tables(ONE_WAR_OF_IDEAS_WINS, policy, "flowchart", 1, log="plays")["plays"]["move"]
    assert move.endswith("war-of-ideas turkey")
    assert move.split()[1] == answers.get("card", move.split()[1])


@compiled
@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize(("policy", "variants"), [("expert", 25), ("search:rollouts=2", 5)])
def test_it_plays_legally_in_changed_scenarios(players, policy, variants):
    played = 0
    for seed in range(size(variants, 30 * variants)):
        scenario, keys = variation(random.Random(f"test {players} {policy} {seed}"), players)
        try:
            inspect(scenario, policy, policy if players == 2 else "flowchart", 1, seed=seed, **keys)
        except labsim.BadInput:
            continue
        played += 1
    assert played >= size(variants, 30 * variants) / 2


@pytest.mark.parametrize(("side", "other"), SEATS)
def test_a_card_is_judged_the_same_under_another_number_and_name(side, other):
    copies = {f"copy-of-{card}": {"like": card} for card in CARDS}
    seating, played = recorder("anaconda", *seats(side, "expert", other), cards=copies)
    game, mover = played.game, LABYRINTH.sides.index(side)
    numbers = {card.id: number for number, card in seating.deck.items()}
    expert, state = game.player(mover), game.state

    def judged(card, twin):
        """The twin is out of the game, so that both leave the same cards to draw."""
        seating.opening.begin(game, seating.key, 0)
        for number in (card, twin):
            state.deck.remove(number)
        state.hand(mover).add(card)
        state.to_move = mover
        expert.plan_play(game, state.hand(mover), ANY_PLAY)
        plan = expert.plan
        return plan.chance, plan.use, plan.targets, plan.origins, plan.troops, plan.event_first

    differing, chances = [], set()
    for name in list(CARDS)[:: 1 if _loader.COMPILED else 10]:
        printed, copy = numbers[name], numbers[f"copy-of-{name}"]
        chances.add(judged(printed, copy)[0])
        if judged(printed, copy) != judged(copy, printed):
            differing.append(name)
    assert differing == []
    assert len(chances) > 3


@pytest.mark.parametrize("policy", ["expert", "search:rollouts=2"])
@pytest.mark.parametrize("move", ["us 43 war-of-ideas", "us 44 war-of-ideas"])
def test_it_makes_the_choice_that_a_move_leaves_open(policy, move):
    (after,) = labsim.resolve(ONE_WAR_OF_IDEAS_WINS, move, us=policy)
    assert after["countries"]["turkey"]["governance"] == "good"


@compiled
def test_a_searchs_weights_play_on_in_its_rollouts():
    idle = {"us": {"war_of_ideas": -50, "disrupt": -50}}
    usual, weighted = (
        tables("lets-roll", labsim.Search(16, weights), "flowchart", 2, log="plays")["plays"]
        for weights in (None, idle)
    )
    assert usual != weighted
