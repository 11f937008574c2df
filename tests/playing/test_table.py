"""`--table`: the game follows the cards, dice and corrections that are typed."""

import random
import re

import pytest

import labsim
from labsim.runs.hosted_game import HostedGame, open_game
from tests.playing.support import choose, flat, hosted, moves_in, piped
from tests.sizes import size

HAND = "43 19 3 6 25 13 104 111 117"


def card_of(real, game, typed):
    """What a person would read off the printed game, of which `real` is the record."""
    before, after = (real.position(game.play + n, exact=True)["hands"] for n in (-1, 0))
    kind, view, blanks = game.request.kind, game.view, game.host.table.blanks
    if kind == "hand":
        known = {card for card in view.hand if card not in blanks}
        drawn = [card for card in before["us"] if card not in known and card not in view.played]
        return drawn or [card for card in after["us"] if card not in known]
    entry = next(each for each in real.entries if each.play == game.play)
    if kind == "lost-card":
        lost = [card for card in before["us"] if card not in (*after["us"], *typed)]
        lost = [card for card in lost if card != int(entry.move.split()[1])]
        told = "\n".join(entry.lines)
        deck = game.host.seating.deck
        return sorted(lost, key=lambda card: told.find(f"discards {deck[card].name}"))[:1]
    played = [] if entry.side == "us" or not game.host.narrator.playing else before["jihadist"][:1]
    pile = [card for card in before["jihadist"] if card not in (*typed, *played)]
    if kind == "pile":
        shown = real.position(game.play - 1, exact=True)["shown"]
        return [card for card in pile if card not in shown]
    return pile[:1]


@pytest.mark.parametrize("decks", [1, 2])
def test_typing_the_cards_of_another_deal_gives_that_deals_game(decks):
    kinds = set()
    for seed in range(size(2, 60)):
        luck = [{"luck": {"cards": deal, "dice": 0}, "decks": decks} for deal in (1, 2)]
        printed = hosted(us="heuristic", seed=seed, set=luck[0])
        while not printed.outcome:
            printed.answer(printed.think())
        real, answers = printed.account(), iter(printed.saved.moves)
        game, typed = hosted(seed=seed, table=True, set=luck[1]), {}
        while not game.outcome:
            if game.request:
                kinds.add(game.request.kind)
                cards = card_of(real, game, own := typed.setdefault(game.play, []))
                own += cards if game.request.kind != "hand" else []
                game.supply(" ".join(map(str, cards)))
            else:
                choose(game, next(answers).answer)
        assert [e.title for e in game.entries] == [e.title for e in real.entries]
        assert game.verdict == real.verdict
        assert game.view.to_dict()["countries"] == printed.view.to_dict()["countries"]
    assert kinds >= {"hand", "card"}


def play_at_random(game, rng, corrections=0.0):
    """Gives the dice that were typed."""
    faces = []
    while not game.outcome:
        if rng.random() < corrections:
            game.correct(f"prestige={rng.randint(3, 9)} --set funding={rng.randint(3, 9)}")
        elif not game.request:
            events = [option for option in game.decision.options if option.id == "event"]
            game.answer(rng.choice(events or game.decision.options))
        elif game.request.kind == "die":
            dice = [rng.randint(1, 6) for _ in range(2 if "two" in game.request.text else 1)]
            game.supply(" ".join(map(str, dice)))
            faces += dice
        else:
            for card in rng.sample(sorted(game.host.seating.deck), len(game.host.seating.deck)):
                try:
                    game.supply(str(card))
                    break
                except labsim.BadInput:
                    continue
            else:
                pytest.fail(f"no card answers {game.request}")
    return faces


@pytest.mark.parametrize("scenario", ["lets-roll", "mission-accomplished", "sahel"])
def test_every_die_shows_the_face_that_was_typed(scenario):
    for seed in range(size(1, 20)):
        game = hosted(scenario, seed=seed, table=True, dice=True)
        faces = play_at_random(game, random.Random(seed))
        lines = [line for e in game.entries for line in e.lines if not line.startswith("\u201c")]
        told = re.findall(r": rolls (\d)|lower of (\d) and (\d)", "\n".join(lines))
        assert [int(face) for found in told for face in found if face] == faces != []


@pytest.mark.parametrize("changes", [{}, {"decks": 2}, {"mini_decks": True}])
def test_any_cards_and_corrections_leave_a_whole_deck_and_a_game_that_opens(changes):
    for seed in range(size(1, 20)):
        game = hosted(seed=seed, table=True, dice=seed % 2 == 0 and not changes, set=changes)
        play_at_random(game, random.Random(seed), 0.02)
        state = game.host.match.state
        piles = state.deck, state.discard, state.removed, state.lapsing, state.us_hand
        cards = [card for pile in (*piles, state.jihadist_hand) for card in pile.to_list()]
        assert sorted(cards) == list(range(1, 121))
        again = HostedGame(game.saved)
        assert again.record() == game.record()
        account = again.account()
        assert [e.play for e in account.entries if e.play] == list(range(1, account.plays + 1))


def test_a_card_that_an_event_takes_at_random_is_the_one_typed():
    position = {"prestige": 4, "countries.iraq": {"regime_change": "tan", "sleepers": 1}}
    game = hosted(table=True, set=position)
    game.supply(HAND)
    game.supply("Quagmire")
    assert game.request.kind == "lost-card"
    with pytest.raises(labsim.BadInput, match="not in the US hand"):
        game.supply("44")
    game.supply("Patriot Act")
    game.supply("19")
    assert sorted(game.view.hand) == [3, 6, 13, 25, 104, 111, 117]


def test_fsb_has_the_pile_typed_and_asks_again_once_it_is_shuffled():
    game = hosted(table=True, set={"hands.jihadist": ["unknown"] * 3, "to_move": "us"})
    game.supply("FSB, 3, 6")
    game.supply("43 19 25 13 104 111")
    choose(game, str(game.view.hand[0].number), "event")
    assert game.request.kind == "pile"
    game.supply("70, HEU")
    game.supply("7")
    assert [card.id for card in game.view.discard] == ["fsb", "heu"]
    choose(game, "3", "reserves")
    with pytest.raises(labsim.BadInput, match="what has been seen of the Jihadist pile"):
        game.supply("44")
    game.supply("7")
    assert game.view.played[2:] == (7, 70)


def test_the_flowchart_plays_the_card_typed_with_the_dice_typed():
    # Lashkar-e-Tayyiba places a cell in India, whose test a 5 makes Hard (4.9.4).
    text, _ = piped([HAND, "Lashkar-e-Tayyiba", "7", "5"], us="human", table=True, dice=True)
    assert "! type a number from 1 to 6" in text
    assert "↳ India: Sleeper cells 0 → 1" in text
    assert "Roll a die for Hard posture, India (succeeds on 5-6)" in text
    assert "↳ India: Unmarked → Hard" in text
    assert "↳ GWOT: US Hard, world Hard 2" in text


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("43", "43 Patriot Act is in the US hand"),
        ("999", "no card has the number 999"),
        ("Lashkar e Taiba", "did you mean lashkar-e-tayyiba"),
        ("70 71", "type a card's number or name, not 2"),
        ("done", "is no card"),
        ("set prestige=99", "prestige: must be a whole number from 1 to 12"),
        ("set players=2", "players"),
        ("set", "say what to change"),
        ("hint", "there is none now"),
        ("dice maybe", "must be true or false"),
    ],
)
def test_bad_input_at_the_table_changes_nothing(line, complaint):
    text, _ = piped([HAND, line], us="human", table=True, save="g.json")
    assert complaint in flat(text)
    assert moves_in("g.json") == [[1, "table", "hand", HAND]]


def test_a_position_is_corrected_at_the_prompt_and_on_going_on():
    lines = [HAND, "7", "70", "43", "--set prestige=4 countries.iraq.sleepers=2 hands.us=[43, 44]"]
    piped(lines, us="human", table=True, save="g.json")
    piped([], "g.json", set=["funding=3", "name=a=b c"])
    game = open_game("g.json")
    view = game.view
    assert (view.prestige, view.funding, view.countries["iraq"].sleepers) == (4, 3, 2)
    assert (view.hand, view.opponent_hand_size, game.play) == ((43, 44), 7, 3)
    piped(["undo", "undo"], "g.json")
    assert open_game("g.json").view.prestige == 7


def test_undo_takes_back_a_mistyped_card_and_leaves_the_hand():
    piped([HAND, "70", "undo", "7"], us="human", table=True, save="g.json")
    assert [move[2:] for move in moves_in("g.json")] == [["hand", HAND], ["card", "7"]]


@pytest.mark.parametrize(
    ("keywords", "complaint"),
    [
        ({"scenario": "tw-historical", "table": True}, "does not apply to Terror War"),
        ({"jihadist": "random", "table": True}, "only the solitaire Jihadist"),
        ({"dice": True}, "add --table"),
    ],
)
def test_the_table_is_for_solitaire_labyrinth(keywords, complaint, tmp_path):
    with pytest.raises(labsim.BadInput, match=complaint):
        piped([], us="human", **keywords)
    assert list(tmp_path.iterdir()) == []
