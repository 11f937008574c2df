"""The tables, against what the same games' stories and positions say."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path

import polars as pl
import pytest

import labsim
from labsim.games.terror_war.columns import BOARD, COLUMNS, ENDINGS
from labsim.games.terror_war.data.components import SHIPPED
from labsim.games.terror_war.rules.board import IDS, region_of
from labsim.games.terror_war.rules.constants import STEPS
from labsim.games.terror_war.rules.roster import WESTERN_NATIONS
from labsim.games.terror_war.rules.tallies import TALLIES
from labsim.games.terror_war.scenario_files.position_keys import unit_of
from labsim.runs.store.frames import unpack_countries
from tests.terror_war.games import OCCUPATION, tables

SCENARIO = {**OCCUPATION, "peace_accord": True}
ATTEMPTS = {
    "reveals": "Reveal an insurgent",
    "assassinations": "Assassinate bin Laden",
    "drains": "Drain al Qaeda's funds",
    "talks_aided": "Aid negotiations",
    "coin_aided": "Aid counterinsurgency",
    "insurgencies_backed": "Start an insurgency",
    "sabotages": "Sabotage the nuclear facility",
    "interceptions": "Intelligence steps in",
}
LINES = {
    **{column: f"{roll}: " for column, roll in ATTEMPTS.items()},
    **{f"{column}_won": f"{roll}: .*yes" for column, roll in ATTEMPTS.items()},
    "searches": "A lead on bin Laden: ",
    "searches_won": "Find bin Laden: .*yes",
    "leadership_strikes": "A UAV sights the leadership: ",
    "leadership_strikes_won": "The UAV hits bin Laden: .*yes",
    "strikes": "US .+ strikes at ",
    "strikes_won": r"US .+ strikes at .*\n.*(yes|hit)$",
    "do_propaganda": "Propaganda: ",
    "do_negotiations": "Negotiate: ",
    "do_bribes": "Bribe: ",
    "ep_bribes": "Bribe: .*yes",
    "do_regime_change": "Regime change: ",
    "ep_regime_change": "Regime change: ",
    "do_basing": "Basing rights: .*(yes|no)$",
    "do_turkey": "Turkey joins the war: ",
    "do_events": "Head off the event: |The US backs the accord",
    "ep_insurgency": "Start an insurgency: ",
    "ep_recovery": "The US pays to help its force recover",
    "ep_counterinsurgency": "Counterinsurgency in ",
    "coin_rolls": "Counterinsurgency in ",
    "battles": "Battle at ",
    "terror_successes": "Terror strike: .*success",
    "terror_backfires": "Terror strike: .*backfire",
    "events_rolled": r"Event \d-\d",
    "events_void": "It has no effect",
    "events_cancelled": "It is cancelled",
    "perils": "The next die loses the game",
}
"""Tallies that count the lines of a story that begin so."""
START_OF_2020 = {
    "ep_earned": 3 + 4,
    "ep_lost_oil": 1,
    "ep_lost_terror": 1,
    "ep_lost_gulf_war": 1,
    "ep_wasted": 8 + 7 - 1 - 8,
    "ep_energy": 1,
    "al_qaeda_recruits": 2,
    "taliban_recruits": 1,
}
"""The tallies that a story does not tell apart, for one turn (7.0 to 7.6, R65)."""
SAME_AS_KEYS = (
    *("strategy", "ep", "energy_payments", "street", "al_qaeda_ep"),
    *("wmd", "iran_bomb", "iran_facility", "broken_force"),
)


@cache
def played():
    return tables(SCENARIO, labsim.Random(), 60, log="plays")


@cache
def account(game_id):
    return labsim.play(SCENARIO, us="random", game_id=game_id)


def telling_games():
    """A few that between them have every tally that any of the games has."""
    games, chosen = played()["games"], []
    wanted = {column for column in TALLIES if games[column].abs().sum()}
    while wanted:
        row = max(games.iter_rows(named=True), key=lambda row: sum(row[c] != 0 for c in wanted))
        chosen.append(row["game_id"])
        wanted = {column for column in wanted if not row[column]}
    return chosen


def unit(counter):
    return SHIPPED["units"][unit_of(counter)]


def on_map(position, region=None, **having):
    return sum(
        having.items() <= unit(counter).items()
        and IDS.index(place) < IDS.index("pool")
        and region in (None, IDS[region_of(IDS.index(place))])
        for counter, place in position["counters"].items()
    )


def tallies_of(story):
    text = "\n".join(line for entry in story.entries for line in entry.lines)
    told = Counter({c: len(re.findall(f"^({start})", text, re.M)) for c, start in LINES.items()})
    told["do_iranian_alliance"] = 2 * text.count("Alliance with Iran: ")
    told["fatal_faces"] = sum(map(int, re.findall(r"on (\d) of its 6 faces", text)))
    for entry in story.entries[1:]:
        before, after = story.position(entry.play - 1), story.position(entry.play)
        lines, step = "\n".join(entry.lines), before["step"]
        purpose = {"declarations": "do_declarations", "end-of-turn": "do_unused"}.get(step)
        if purpose:
            told[purpose] += before["dos"] - after["dos"]
        elif step == "income":
            told["do_received"] += after["dos"]
        elif step == "purchases":
            upgrades = len(after["upgraded"]) - len(before["upgraded"])
            told.update(ep_upgrades=upgrades, ep_units=before["ep"] - after["ep"] - upgrades)
        elif step == "strategy":
            column = "strategy_changes" if "tries" in lines else "forced_changes"
            told[column] += before["strategy"] != after["strategy"]
        elif step == "diplomacy":
            called = after["counters"].keys() - before["counters"].keys()
            told["do_allies"] += sum(unit(ally)["dip"] for ally in called)
        elif step == "counterinsurgency":
            told["coin_modifiers"] += sum(
                int(sign + n) for sign, n in re.findall(r"rolls \d ([+-]) (\d)", lines)
            )
            told.update(
                coin_destroys=lines.count(", destroy"), coin_pacifies=lines.count(", pacify")
            )
        elif step == "enemy-operations":
            told["terror_strikes"] += before["al_qaeda_ep"] - after["al_qaeda_ep"]
        for earlier, block in pairwise(["", *re.split("\n(?!\u21b3)", lines)]):
            told.update(block_tallies(step, earlier, block))
    return told


def block_tallies(step, earlier, block):
    """What a line and the changes under it add. `earlier` is the line before."""
    told, cause = Counter(), block.partition(" ")[0]
    for old, new in re.findall(r"Arab Street (\d+) . (\d+)", block):
        column = {"Propaganda:": "propaganda", "Terror": "terror"}.get(cause, "events")
        column = "invasions" if step in ("movement", "battles") else column
        told[f"street_{'pacifications' if 'Pacified' in block else column}"] += int(new) - int(old)
    means = {"Battle": "in_battle", "UAV": "by_uav", "Strike:": "by_air"}
    means["Counterinsurgency:"] = "by_coin" if step == "counterinsurgency" else "by_pakistan"
    for dead in re.findall(r"(.*(?:al Qaeda|Taliban).*): .* pool", block) if cause in means else []:
        numbers = re.findall(r"(\d)? ?(?:weak|strong)", dead)
        told[f"killed_{means[cause]}"] += sum(int(number or 1) for number in numbers)
    if cause == "Battle":
        column, *losses = map(int, re.findall(r"(?:column|defender|attacker) ([+-]?\d+)", block))
        sides = re.match(r"Attacking: (.*)\. Defending: (.*)", earlier).groups()
        (west, enemy), (dealt, taken) = sides, losses
        if step != "battles":
            enemy, west, taken, dealt, column = west, enemy, dealt, taken, -column
        mortal = [name for name in west.split(", ") if not re.search("Air|Bomber|Fleet|UAV", name)]
        targets = [name for name in enemy.split(", ") if "Missile" not in name]
        told["battle_columns"] += column
        told["western_losses"] += min(taken, len(mortal))
        told["enemy_losses"] += min(dealt, len(targets)) - ("Bin Laden: dead" in block)
    return told


def standing_of(position):
    countries = position["countries"].values()
    western = [c for c in position["counters"] if unit(c)["nation"] in WESTERN_NATIONS]
    hidden = "found" if position["bin_laden_found"] else "face-down"
    return {
        **{key: position[key] for key in SAME_AS_KEYS},
        "al_qaeda_units": on_map(position, nation="al_qaeda"),
        "taliban_units": on_map(position, nation="taliban"),
        "bin_laden": position["bin_laden"] if position["bin_laden"] not in IDS else hidden,
        "hostile_countries": sum(c["status"] in ("hostile", "invaded") for c in countries),
        "open_bases": sum(c.get("base", False) for c in countries),
        "units_in_transit": len(position["on_loan"])
        + sum(position["counters"][counter] == "transit" for counter in western),
    }


def test_each_tally_counts_what_the_story_tells():
    games = played()["games"]
    assert len([column for column in TALLIES if not games[column].abs().sum()]) < 5
    for game_id in telling_games():
        row, told = games.row(game_id, named=True), tallies_of(account(game_id))
        assert row == account(game_id).row
        columns = [column for column in TALLIES if column not in START_OF_2020]
        assert {c: row[c] for c in columns} == {c: told[c] for c in columns}


def test_a_turns_row_has_the_position_that_the_turn_left():
    turns = played()["turns"]
    board = unpack_countries(turns.lazy().with_columns(matchup=pl.lit("")), BOARD).collect()
    for game_id in telling_games()[:4]:
        story = account(game_id)
        rows = turns.filter(game_id=game_id).to_dicts()
        assert [row["turn"] for row in rows] == list(range(story.row["turns"] + 1))
        for row in rows:
            position = story.position(min(row["turn"] * len(STEPS), story.plays), exact=True)
            assert row["year"] == 2016 + max(row["turn"] - 1, 0)
            assert row.items() >= standing_of(position).items()
            for there in board.filter(game_id=game_id, turn=row["turn"]).iter_rows(named=True):
                assert there.items() >= country_of(position, there["country"]).items()


def country_of(position, id_):
    keys = position["countries"][id_]
    return {
        "status": keys["status"],
        "base": keys.get("base", False),
        "abandoned": keys.get("abandoned", False),
        "civil_war": "civil_war" in keys,
        "troops": sum(on_map(position, id_, kind="ground", nation=n) for n in WESTERN_NATIONS),
        "al_qaeda": on_map(position, id_, nation="al_qaeda"),
        "taliban": on_map(position, id_, nation="taliban"),
    }


def test_a_turns_row_names_its_events_and_what_came_of_them():
    ids = {event["name"]: key.replace("_", "-") for key, event in SHIPPED["events"].items()}
    results = set()
    for game_id in telling_games():
        for entry in (e for e in account(game_id).entries if e.title == "Random events"):
            row = played()["turns"].filter(game_id=game_id, turn=entry.turn).row(0, named=True)
            told = []
            for text in re.split(r"Event \d-\d: ", "\n".join(entry.lines))[1:]:
                result = "cancelled" if "It is cancelled" in text else "applied"
                told += [ids[text.partition("\n")[0]], "void" if "no effect" in text else result]
            columns = ("event_1", "event_1_result", "event_2", "event_2_result")
            assert [row[column] for column in columns] == [*told, "none", "none"][:4]
            results.update(told[1::2])
    assert results == {"applied", "void", "cancelled"}


def test_income_and_recruits_are_booked_by_their_causes():
    keys = {"year": 2020, "strategy": "small-axis", "earlier_strategies": [], "terror_loss": 1}
    keys |= {"gulf_war_year": 2019, "limits.event_rolls": 0, "strategies.3.later": False}
    keys |= {"strategies.4.later": False, "strategies.5.later": False}
    row = tables(SCENARIO, labsim.Random(), 1, **keys)["games"].row(0, named=True)
    assert {column: row[column] for column in START_OF_2020} == START_OF_2020


def test_ep_and_the_street_add_up():
    games = played()["games"]
    spent = [c for c in TALLIES if c.startswith("ep_") and c != "ep_earned"]
    assert games.select(8 + pl.col("ep_earned") - pl.sum_horizontal(spent))[:, 0].to_list() == (
        games["ep"].to_list()
    )
    shifts = pl.sum_horizontal(pl.col("^street_.*$"))
    assert games.select(4 + shifts)[:, 0].to_list() == games["street"].to_list()


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, (1, 1, 0, 4, 5, True)),
        ({"counters.us-82nd": "us-box"}, (1, 1, 1, 3, 6, True)),
        ({"counters.us-82nd": "basra", "countries.iraq": "pacified"}, (1, 0, 1, 4, 5, True)),
        ({"counters.us-ranger": "iraq", "pakistan_collapsed": True}, (1, 1, 0, 4, 5, False)),
    ],
)
def test_conquests_and_their_garrisons(keys, expected):
    """The set-up has nine ground units: five of the US, two Afghan and two Turkish."""
    found = tables(SCENARIO, labsim.Random(), 1, year=2020, **keys)["turns"].head(1)
    columns = "conquests unpacified_conquests garrisons_short troops_on_garrison troops_free"
    assert found.select(*columns.split(), "afghan_supply").row(0) == expected
    board = unpack_countries(found.lazy().with_columns(matchup=pl.lit("")), BOARD).collect()
    assert board.filter(conquered=1)["country"].to_list() == ["iraq"]
    assert board["garrison_short"].sum() == expected[2]


@pytest.mark.parametrize(
    ("keys", "reason", "unmet"),
    [
        ({}, "timeout", ["bin_laden", "al_qaeda"]),
        ({"bin_laden": "dead", "countries.iran": "hostile"}, "draw-time", ["al_qaeda", "hostiles"]),
        ({"bin_laden": "dead", "from_set_up": False}, "victory", []),
        (
            {"bin_laden": "dead", "from_set_up": False, "countries.iraq": "insurgency"},
            "timeout",
            ["pacification"],
        ),
        (
            {"bin_laden": "dead", "from_set_up": False, "strategy": 1, "year": 2003},
            "deadline-missed",
            ["conquests"],
        ),
    ],
)
def test_a_games_row_says_what_victory_lacked(keys, reason, unmet):
    story = labsim.play(
        "tw-small-axis", us="random", set={"year": 2020, "step": "end-of-turn", **keys}
    )
    row, (ending,) = story.row, (ending for ending in ENDINGS if ending.reason == reason)
    assert [column[6:] for column in row if column.startswith("unmet_") and row[column]] == unmet
    assert (row["reason"], row["winner"], row["turns"], row["plays"]) == (
        reason,
        ending.winner,
        1,
        1,
    )
    assert row["us_won"] == (reason == "victory")
    assert story.verdict.endswith(f" in {keys.get('year', 2020)}: {ending.meaning}.")


def test_bin_ladens_death_has_its_year_and_manner():
    manners = {"assassination": "Assassinate", "leadership-strike": "The UAV hits"}
    manners |= {"uav": "UAV strike", "air-strike": "Strike", "battle": "Battle"}
    games = played()["games"]
    assert set(games.filter(bin_laden_died=0)["bin_laden_killed_by"]) == {"none"}
    deaths = games.filter(bin_laden="dead").unique("bin_laden_killed_by", keep="first")
    assert len(deaths) > 1
    for row in deaths.iter_rows(named=True):
        story, dead = account(row["game_id"]), "\u21b3 Bin Laden: dead"
        (entry,) = (entry for entry in story.entries if dead in entry.lines)
        said = [line for line in entry.lines[: entry.lines.index(dead)] if line[0] != dead[0]]
        assert story.turn_name(entry.turn) == str(row["bin_laden_died"])
        assert said[-1].startswith(manners[row["bin_laden_killed_by"]])


def test_plays_has_every_step_with_its_answers_and_rolls():
    story, plays = account(0), played()["plays"].filter(game_id=0)
    assert plays["play"].to_list() == list(range(1, story.plays + 1))
    assert plays["answers"].list.len().sum() == story.row["decisions"]
    for row in plays.iter_rows(named=True):
        before = story.position(row["play"] - 1)
        assert (row["year"], row["step"]) == (before["year"], before["step"])
        assert row["turn"] == row["year"] - 2015
        told = [
            line for entry in story.entries if entry.play == row["play"] for line in entry.lines
        ]
        assert [line for line in told if line in row["lines"]] == row["lines"]
        assert [line for line in told if ": rolls" in line and line not in row["lines"]] == []
    step = STEPS.index("movement")
    moves = [answer.removeprefix("move ").split(": ") for answer in plays["answers"][step]]
    assert dict(moves).items() <= story.position(step + 1)["counters"].items()
    assert moves


def test_a_story_leaves_out_idle_steps_and_its_positions_play_on():
    story = account(0)
    assert all(entry.lines for entry in story.entries)
    assert len(story.entries) < story.plays
    assert "=== 2016 ===" in str(story)
    assert labsim.play(story.position(12), us="random").position(0) == story.position(12)


def test_every_column_and_ending_is_documented():
    reference = Path(__file__).parents[3] / "docs/reference"
    pages = (reference / "runs.md", reference / "terror-war/tables.md")
    manual = "".join(page.read_text("utf-8") for page in pages)
    names = {column.name for columns in COLUMNS.values() for column in columns}
    names |= {field.name for field in BOARD.fields} | {ending.reason for ending in ENDINGS}
    names -= {*BOARD.columns, "game_id", "choices", "notes"}
    assert names - set(re.findall(r"`([\w-]+)`", manual)) == set()
