"""What the prompt shows, what it keeps back, and what it makes of a line."""

import pytest
from rich.cells import cell_len

import labsim
from labsim.api.terminal import hints
from labsim.api.terminal.screen import CLEAR
from labsim.games.terror_war.hosting.host import RULE_OF
from labsim.games.terror_war.rules.questions import QUESTIONS
from labsim.runs.hosted_game import open_game
from tests.playing.support import at_terminal, choose, flat, hosted, labels, moves_in, piped

US_TO_MOVE = {"to_move": "us", "hands.us": [43, 19, 3, 70]}


def answers(lines, scenario="lets-roll", **keywords):
    text, _ = piped(lines, scenario, save="g.json", **{"us": "human", **keywords})
    return flat(text), [move[3] for move in moves_in("g.json")]


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        (["1"], ["43"]),
        (["3"], ["3"]),
        (["patriot act", "woi", "Gulf States"], ["43", "war-of-ideas", "gulf-states"]),
        (["patr", "war", "gulf"], ["43", "war-of-ideas", "gulf-states"]),
        (["us 43 deploy track gulf-states 2"], ["43", "deploy", "track", "gulf-states", "2"]),
        (["Patriot Act event"], ["43", "event"]),
        (["43", "war-of-ideas pakistan"], ["43", "war-of-ideas", "pakistan"]),
        (["70", "reserves"], ["70", "operation-first", "reserves"]),
        (["43 deploy", "track", "back", "saudi"], ["43", "deploy", "saudi-arabia"]),
        (["43 event", "3", "undo"], ["43", "event"]),
        (["43 event", "3", "undo", "undo"], []),
        (["43 regime-change track afghanistan", "1"], ["43", "regime-change", "6"]),
    ],
)
def test_a_line_is_a_number_a_name_or_a_move(lines, meant):
    assert answers(lines, set=US_TO_MOVE)[1] == meant


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        (["44"], "44 Renditions is not in your hand (5.2.2)"),
        (["us 44 event"], "is not in the hand"),
        (["jihadist 70 event"], "it is for us to play a card (5.2.2)"),
        (["70 event"], "is the other side's event (6.2.5)"),
        (["43 war-of-ideas iraq"], "Iraq is an Adversary (7.2.1.1)"),
        (["3 war-of-ideas pakistan"], "Pakistan needs a value of 2, not 1 (7.1.1)"),
        (["43 hold"], "only the last card in the hand can be held or discarded (5.2.4)"),
        (["43 event with iraq"], "the rules ask nothing that 'iraq' answers (6.2.1)"),
        (["43", "alert"], "no plot is out (7.5.2)"),
        (["43", "jihad"], "is for the other side (7.1.2, 8.1.3)"),
        (["43", "us 19 reserves"], "Patriot Act is being played (5.2.2)"),
        (["43", "woi", "afghanistan"], "under Islamist Rule, where only Regime Change"),
        (["43", "woi", "99"], "no option has the number 99"),
        (["43", "woi", "43 event"], "a whole move does not fit here"),
        (
            ["43 regime-change track afghanistan", "3"],
            "from 6 to 11 troops can make that move (7.3.4)",
        ),
        (["end-turn"], "no option or command"),
        (["bot 70"], "it is for us to play a card"),
        (["undoo"], "did you mean undo?"),
        (["undo"], "there is nothing to take back"),
        (["card nothing"], "unknown card"),
    ],
)
def test_bad_input_says_what_is_wrong_and_changes_nothing(lines, complaint):
    text, made = answers(lines, set=US_TO_MOVE)
    assert complaint in text
    piped(lines[:-1], us="human", set=US_TO_MOVE, save="without.json")
    assert made == [move[3] for move in moves_in("without.json")]


def test_terror_war_names_the_rule_of_every_question():
    assert set(RULE_OF) == set(QUESTIONS)
    assert (
        "uav is not among the answers that the rules allow here (7.3)"
        in answers(["uav"], "tw-historical")[0]
    )


def test_all_and_always_and_auto_answer_for_the_person():
    lines = ["all cia", "done", "auto", "auto", "auto", "done", "all stay", "all stay"]
    answers(lines, "tw-historical", seed=1)
    game = open_game("g.json")
    assert [move.answer for move in game.saved.moves[:2]] == ["cia", "cia"]
    assert [move.kind for move in game.saved.moves].count("move") > 3
    assert not any(entry.title == "Movement" for entry in game.entries)
    assert game.saved.helps == {"auto": 3}


def test_always_done_keeps_the_cadres_and_so_does_a_whole_move():
    position = {"countries.iraq.cadre": True, "hands.jihadist": [70, 3, 4, 5]}
    for name, lines in {"a": ["always done"], "b": []}.items():
        moves = [*lines, "70 event", "3 recruit afghanistan +event-first"]
        piped(moves, us="random", jihadist="human", set=position, save=name)
    assert moves_in("a")[:6] == moves_in("b")[:6]
    assert [move[3] for move in moves_in("b")[:5]] == ["done", "70", "event", "done", "3"]


# The odds


def test_the_odds_of_war_of_ideas():
    game = hosted(set=US_TO_MOVE)
    choose(game, "43", "war-of-ideas")
    odds = labels(game)
    # It takes a 5. High Prestige adds 1, and a shift to Good takes 1 off (7.2.2).
    assert odds["pakistan"] == odds["saudi-arabia"].replace("Saudi Arabia", "Pakistan")
    assert (odds["pakistan"], odds["gulf-states"]) == ("Pakistan: 50%", "Gulf States: 33%")
    assert odds["france"] == "France: Hard 33%"
    # With a value of 2 an unmarked country must first test Fair: a third of a half.
    game = hosted(set=US_TO_MOVE)
    choose(game, "70", "operation-first", "war-of-ideas")
    assert labels(game)["egypt"] == "Egypt: 17%"


def test_the_odds_of_each_jihadist_die():
    position = {"hands.jihadist": [81], "countries.pakistan.sleepers": 2}
    game = hosted(jihadist="human", set=position)
    choose(game, "recruit")
    assert labels(game) == {"pakistan": "Pakistan: 33%", "afghanistan": "Afghanistan"}
    game = hosted(jihadist="human", set=position)
    choose(game, "travel", "afghanistan")
    odds = labels(game)
    # An unmarked country is Fair on a third of the tests: 1/3 * 2/6 + 2/3 * 3/6.
    assert (odds["egypt"], odds["iraq"]) == ("Egypt: 44%", "Iraq: 50%")
    assert (odds["pakistan"], odds["india"]) == ("Pakistan", "India: 17%")
    choose(game, "india", "pakistan")
    assert labels(game)["india"] == "India: Hard 33%"  # From next door it needs no roll.


def test_the_odds_in_terror_war_are_those_of_the_dice():
    wins = 0
    for seed in range(60):
        game = labsim.start("tw-historical", seed=seed)
        while "drain" not in [option.id for option in game.decision.options]:
            game.step(game.decision.options[0])
        before, path = game.view.al_qaeda_ep, [answer.option.id for answer in game.history]
        game.step("drain")
        wins += game.view.al_qaeda_ep < before
    game = hosted("tw-historical", seed=seed)
    choose(game, *path)
    assert labels(game)["drain"].endswith("50%")
    assert 20 <= wins <= 40


# What a side may not know


class Plotter(labsim.Policy):
    marker = "1"

    def choose(self, view, decision):
        wanted = {"81", "82", "plot", "iraq", self.marker if decision.kind == "plot-marker" else ""}
        return next((o for o in decision.options if o.id in wanted), decision.options[0])


def test_the_us_sees_the_same_whatever_the_other_hand_and_the_plots(monkeypatch):
    monkeypatch.setattr(hints, "GAMES", {2: 1})
    screens = []
    for marker, rest in (("2", [50, 51]), ("wmd", [65, 71])):
        plotter = Plotter()
        plotter.marker = marker
        position = {"hands": {"us": [43, 19, 3], "jihadist": [81, *rest]}, "cards_played": 1}
        position |= {"to_move": "jihadist", "countries.iraq.sleepers": 3, "wmd_available": 3}
        lines = ["board", "hint", "43 alert syria", "43", "hint", "woi"]
        text, account = piped(lines, us="human", jihadist=plotter, set=position, save=marker)
        assert marker in [move[3] for move in moves_in(marker)]
        screens.append((text.splitlines()[2:-1], str(account)))
    assert screens[0] == screens[1]
    assert "unknown plot placed" in screens[0][1]


def test_odds_advice_and_refusals_know_nothing_of_the_dice_or_the_deck(monkeypatch):
    monkeypatch.setattr(hints, "GAMES", {1: 2})
    lines = ["70 war-of-ideas iraq +event-first", "hint", "43", "woi"]
    texts = [piped(lines, us="human", set=US_TO_MOVE, seed=seed)[0] for seed in (1, 2)]
    kept = [[line for line in text.splitlines()[3:-1] if "would" not in line] for text in texts]
    assert kept[0] == kept[1]
    assert sum(line.startswith("  wins ") for line in kept[0]) == hints.MOVES


def test_terror_wars_face_down_counters_are_only_counted():
    game, counted = hosted("tw-historical", seed=2), 0
    while not game.outcome:
        game.answer(game.decision.options[0])
    for line in (line for entry in game.entries for line in entry.lines):
        assert "(face down)" not in line
        counted += ": face down " in line and "Bin Laden" not in line
    assert counted > 0


def test_two_people_never_see_each_others_cards():
    hands = {"us": [43, 44, 19], "jihadist": [70, 81, 87]}
    lines = iter(["70 event", "81 recruit afghanistan", "43 event", "44 woi pakistan", "quit"])

    def typist(game, prompt):
        return "" if "Enter" in prompt else next(lines)

    text, _ = at_terminal(typist, us="human", jihadist="human", set={"hands": hands})
    first, second, third = text.split(CLEAR)
    assert "Martyrdom" in first
    assert "Patriot Act" not in first
    assert "Martyrdom" not in second
    assert second.index("only you can see") < second.index("Patriot Act")
    assert "Kemalist" in second
    assert "Kemalist" not in third


def test_the_card_that_the_us_holds_is_not_named():
    position = {"to_move": "us", "hands": {"us": [19], "jihadist": [70]}}
    game = hosted(jihadist="human", set=position)
    choose(game, "hold")
    assert game.entries[1].title == "The US holds its last card"
    assert "Kemalist" not in str(game.account())


def test_a_designers_long_wide_and_marked_up_names_fit_and_stay_text():
    name = "[red]" + "長い名前" * 12 + "[/red]"
    position = {
        "map.nigeria": {"name": name[:40], "kind": "sunni", "resources": 2, "adjacent": ["sudan"]},
        "countries.nigeria": {"governance": "poor", "alignment": "ally"},
        "cards.own": {"name": name, "side": "us", "ops": 3, "effects": [{"prestige": 2}]},
        "to_move": "us",
        "hands.us": ["own", 43, 19],
    }
    text, _ = piped(["own event", "43 woi", "nigeria"], us="human", set=position)
    assert max(map(cell_len, text.splitlines())) <= 80
    assert "[red]" in text
    assert "Prestige 7 → 9" in text
    assert "War of Ideas, [red]" in flat(text)
