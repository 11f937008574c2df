import pytest

import labsim
from labsim.experiments.common.play import check_request
from labsim.runs.arguments import request
from labsim.runs.limits import whole_number
from tests.runs.support import DICE

STUDY = """# Prestige, à la carte
scenarios = ["lets-roll", "brink.toml"]
us = ["heuristic", "dice.py:Dice"]
games = 10_000
seed = 1

[variants.printed]
[variants.low-prestige]
prestige = 4
"""
UNTIDY = """
Scenarios = [" Let\u2019s Roll! ", "brink.toml"]
US = ["Heuristic ", " dice.py:Dice"]
GAMES = "10,000"
" seed" = "1"
[Variants.printed]
[Variants.low-prestige]
Prestige = "4"
"""


def study(scenarios=None, **options):
    return check_request(request(scenarios, **options))


def essence(planned):
    return planned.games, planned.seed, [(m.columns, m.scenario) for m in planned.matchups]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "brink.toml").write_text('extends = "lets-roll"\nfunding = 5')
    (tmp_path / "dice.py").write_text(DICE)
    (tmp_path / "study.toml").write_text(STUDY, encoding="utf-8")
    return tmp_path / "study.toml"


def test_the_default_matchup():
    (matchup,) = study().matchups
    assert matchup.columns == {
        "matchup": "lets-roll/basic/expert-vs-flowchart",
        "scenario": "lets-roll",
        "players": 1,
        "difficulty": "basic",
        "decks": 1,
        "us": "expert",
        "jihadist": "flowchart",
        "variant": "base",
    }


def test_options_multiply_but_two_players_have_no_difficulty():
    planned = study("all", difficulty="all", decks=[1, 3], jihadist=["flowchart", "random"])
    rows = [matchup.columns for matchup in planned.matchups]
    assert len({row["matchup"] for row in rows}) == len(rows) == 4 * 2 * (6 + 1)
    two_player = [row for row in rows if row["jihadist"] == "random"]
    assert [(row["players"], row["difficulty"]) for row in two_player] == [(2, None)] * 8


def test_a_two_player_scenario_gets_the_expert_jihadist():
    (matchup,) = study(set={"players": 2}).matchups
    assert (matchup.columns["jihadist"], matchup.columns["players"]) == ("expert", 2)


def test_the_flowchart_keeps_its_difficulty_in_a_two_player_scenario():
    (matchup,) = study(set={"players": 2}, jihadist="flowchart", difficulty="potent").matchups
    assert (matchup.columns["players"], matchup.columns["difficulty"]) == (1, "potent")


def test_changes_show_in_the_variant():
    (matchup,) = study(set=["countries.iraq.sleepers=2"]).matchups
    assert matchup.variant == "countries.iraq.sleepers=2"
    assert matchup.scenario["countries"]["iraq"]["sleepers"] == 2


def test_two_scenarios_of_one_name_both_play():
    planned = study([{"extends": "lets-roll", "prestige": n} for n in (3, 4)])
    assert [matchup.scenario["prestige"] for matchup in planned.matchups] == [3, 4]


def test_a_changed_dict_does_not_pass_for_the_printed_scenario():
    planned = study([{"extends": "lets-roll", "prestige": 3}, "lets-roll"])
    assert {m.scenario_id: m.scenario["prestige"] for m in planned.matchups}["lets-roll"] == 7


def test_a_study_file_finds_its_neighbours(file):
    planned = study(file)
    assert (planned.games, planned.seed, len(planned.matchups)) == (10_000, 1, 8)
    last = planned.matchups[-1]
    assert last.id == "brink/basic/Dice-vs-flowchart/low-prestige"
    assert (last.scenario["funding"], last.scenario["prestige"]) == (5, 4)


def test_options_come_before_the_files_keys(file):
    planned = study(file, games=5, seed=0, us="random", set={"PRESTIGE": 9})
    assert (planned.games, planned.seed) == (5, 0)
    assert [m.scenario["prestige"] for m in planned.matchups] == [9, 4, 9, 4]
    assert {m.columns["us"] for m in planned.matchups} == {"random"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", [STUDY, UNTIDY])
def test_a_study_reads_the_same_however_it_was_typed(file, text, encoding):
    expected = essence(study(file))
    file.write_text(text, encoding=encoding, newline="\r\n")
    assert essence(study(file)) == expected


def test_all_problems_are_reported_at_once(file):
    file.write_text("""
        scenarios = ["lets-roll", "anakonda"]
        us = "heuristik"
        dificulty = "basic"
        games = 0
        seed = "x"
        decks = 4
        [variants.low]
        prestige = 40
    """)
    with pytest.raises(labsim.BadInput) as refusal:
        labsim.check(file)
    message = str(refusal.value)
    assert message.startswith("7 problems")
    assert message.count(f"{file}: ") == 7
    for part in (
        "anaconda",
        "heuristic",
        "difficulty",
        "games:",
        "seed:",
        "decks:",
        "variants.low",
    ):
        assert part in message


def test_a_study_too_large_is_refused_before_it_is_built():
    with pytest.raises(labsim.BadInput, match="the limit is 10,000"):
        study("all", difficulty="all", variants={n: {} for n in range(1000)})


@pytest.mark.parametrize("value", [1000, "1000", " 1,000", "1_000", 1e3, "1e3"])
def test_whole_numbers_as_people_write_them(value):
    assert whole_number("games", value, 1, 5000) == 1000


@pytest.mark.parametrize("value", [True, 1.5, "1,5", "", "ten", [1], 0, 5001, float("inf")])
def test_what_is_no_whole_number_in_range(value):
    with pytest.raises(labsim.BadInput, match="games: must be a whole number from 1 to 5,000"):
        whole_number("games", value, 1, 5000)
