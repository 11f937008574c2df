"""Ridge: a whole game with an engine of its own, a map, draws, no cards and two doubts.

Each day the team rests or climbs. A climb rolls a die: up to `slip` the team falls and loses, and
from 3 it gains a step. Two steps win, and a team still on the ridge when the days run out draws.
"""

import copy
import random
from types import SimpleNamespace

from labsim.core.account import Account, Entry
from labsim.core.board_layout import Fate, Layout, Space, Tile, Use
from labsim.core.fast.decision import Decision
from labsim.core.game import Case, Game, Tuning, Words
from labsim.core.levers import Lever, Step
from labsim.core.policy import BuiltIn, Option, Outcome
from labsim.core.tables import DRAW, Batch, BoardField, Column, Ending, PackedBoard, Track
from labsim.errors import BadInput
from labsim.input import field_types as kinds

SUMMIT, GRIP = 2, 3
HEAD_STARTS = {"easy": 1, "hard": 0}
OPTIONS = (Option("climb", "Climb"), Option("rest", "Rest"))
DEFAULTS = {"game": "ridge", "name": "", "players": 1, "difficulty": "hard"}
DEFAULTS |= {"slip": 1, "days": 3, "height": 0, "printed": False}
KEYS = kinds.Table(
    {
        "game": kinds.Choice("game", ["ridge"]),
        "name": kinds.Text(),
        "players": kinds.Integer(1, 1),
        "difficulty": kinds.Choice("difficulty", HEAD_STARTS),
        **dict.fromkeys(("slip", "days", "height"), kinds.Integer(0, 6)),
        "printed": kinds.Flag(),
    }
)
WEIGHTS = kinds.Table({"us": kinds.Table({"daring": SimpleNamespace(read=float)})})
PRESETS = {"north-face": {"name": "North Face"}, "south-face": {"name": "South Face", "slip": 6}}
ENDINGS = (
    Ending("summit", "us", "Summit", "it reached the top"),
    Ending("nightfall", DRAW, "Nightfall", "the days ran out"),
    Ending("fall", "rock", "Fall", "the team fell"),
)
GAME_ID, TURN = Column("game_id", "int64", "the game"), Column("turn", "int16", "the day")
METRICS = (Column("height", "int16", "steps gained"), Column("climbs", "int16", "climbs so far"))
COLUMNS = {
    "games": (
        GAME_ID,
        *(Column(name, "text", name) for name in ("winner", "reason")),
        Column("us_won", "bool", "whether the team won"),
        *(Column(name, "int16", name) for name in ("turns", "plays", "decisions")),
        *METRICS,
    ),
    "turns": (GAME_ID, TURN, *METRICS, Column("board", "int64", "the peak's state")),
    "plays": (GAME_ID, TURN, Column("play", "int16", "the day"), Column("answer", "text", "what")),
    "answers": (GAME_ID, Column("choices", "bytes", "a byte each"), Column("notes", "text", "")),
}


class Climber(BuiltIn):
    def __init__(self, name, daring, settings):
        self.name, self.daring, self.settings = name, daring, settings

    def choose(self, view, decision):
        return decision.options[view.rng.random() >= self.daring]


def one_game(scenario, choose, seed, game_id):
    """Its row of `games`, its rows of `turns`, and each day's answer."""
    dice = random.Random(f"dice {seed} {game_id}")
    view = SimpleNamespace(rng=random.Random(f"policy {seed} {game_id}"))
    now = {"height": scenario["height"] + HEAD_STARTS[scenario["difficulty"]], "climbs": 0}
    turns, answers, ending = [{"turn": 0, **now, "board": 0}], [], ENDINGS[1]
    while ending.winner == DRAW and len(answers) < scenario["days"]:
        roll, answer = dice.randint(1, 6), choose(view, Decision("day", OPTIONS, None, [], None, 0))
        answers.append(answer)
        if answer.id == "climb":
            now["climbs"] += 1
            if roll <= scenario["slip"]:
                ending = ENDINGS[2]
            elif roll >= GRIP:
                now["height"] += 1
                ending = ENDINGS[0] if now["height"] >= SUMMIT else ending
        turns.append({"turn": len(answers), **now, "board": int(ending is ENDINGS[0])})
    row = {"winner": ending.winner, "reason": ending.reason, "us_won": ending is ENDINGS[0]}
    return row | dict.fromkeys(("turns", "plays", "decisions"), len(answers)) | now, turns, answers


class Ridge(Game):
    id = "ridge"
    name = "Ridge"
    sides = ("us", "rock")
    side_names = ("US", "Mountain")
    deciding_sides = ("us",)
    difficulties = tuple(HEAD_STARTS)
    default_difficulty = "hard"
    signature = source_digest = "1"
    words = Words("day", "move", "grade", "the die", "hours", "climbs", "", "slip=2", "slip=0..2")
    columns = COLUMNS
    tracks = (Track("height", "Height", 0, SUMMIT),)
    endings = ENDINGS
    board = PackedBoard(("peak",), (BoardField("state", 2, ("bare", "flagged")),), ("board",), 1)
    layout = Layout((Space("peak", "Peak", 0, 0, True),), (), (), ())
    fates = (Fate("us", "state", "flagged", "Flagged", "gets a flag"),)
    uses = (Use("us", "climbs", "Climb"),)
    topics = ("rules",)
    presets = PRESETS

    def tidy(self, keys, source):
        return kinds.read(KEYS, keys, source)

    def complete(self, layers, source):
        return {key: value for layer in (DEFAULTS, *layers) for key, value in layer.items()}

    def caveats(self, scenario):
        return () if scenario["printed"] else ("The rulebook was lost.",)

    def notice(self, scenario):
        return None if scenario["printed"] else "This describes a reconstruction: 2 of 3 values."

    def cases(self, scenario):
        rock = Case("loose-rock", "Loose rock", "Nobody knows.", {"slip": 3}, {"slip": 0})
        light = Case("daylight", "Daylight", "It may be summer.", None, {"days": 4})
        return () if scenario["printed"] else (rock, light)

    def policy_names(self, side):
        own = {"heuristic": "Climbs.", "random": "Tosses a coin.", "timid": "Rests."}
        return own if side == "us" else {"gravity": "Decides nothing."}

    def policy(self, side, name, settings):
        weights = kinds.read(WEIGHTS, settings.get("weights", {}), "weights").get("us", {})
        daring = {"heuristic": weights.get("daring", 1.0), "random": 0.5}.get(name, 0.0)
        return Climber(name, daring, settings)

    def play(self, scenario, policies, *, names, seed, game_ids, log):
        rows = {table: [] for table in COLUMNS}
        for game_id in game_ids:
            row, turns, answers = one_game(scenario, copy.copy(policies[0]).choose, seed, game_id)
            made = {
                "games": [row],
                "turns": turns,
                "plays": [{"turn": n, "play": n, "answer": a.id} for n, a in enumerate(answers, 1)],
                "answers": [{"choices": bytes(map(OPTIONS.index, answers)), "notes": None}],
            }
            for table, own in made.items():
                rows[table] += [{"game_id": game_id, **each} for each in own]
        return Batch(
            {t: {c.name: [row[c.name] for row in rows[t]] for c in COLUMNS[t]} for t in COLUMNS}
        )

    def narrate(self, scenario, policies, *, seed, game_id, answers=None):
        tape = iter(answers.choices if answers else ())
        choose = policies[0].choose if policies[0] else lambda *_: OPTIONS[next(tape)]
        row, turns, said = one_game(scenario, choose, seed, game_id)
        entries = (
            Entry(day, day, "us", answer.label, None, (f"Height {turns[day]['height']}",))
            for day, answer in enumerate(said, 1)
        )
        start = HEAD_STARTS[scenario["difficulty"]]
        positions = (
            {**scenario, "height": turn["height"] - start, "days": scenario["days"] - turn["turn"]}
            for turn in turns
        )
        outcome = Outcome(row["winner"], row["reason"])
        headings = {day: f"Day {day}" for day in range(1, len(turns))}
        return Account("", outcome, f"{row['reason']}.", (*entries,), row, (*positions,), headings)

    def tuning(self, side, scenario, policy):
        if policy.name != "heuristic":
            raise BadInput("training starts from `heuristic`")
        steps, meanings = {"daring": 0.3}, {"daring": "the chance of a climb"}
        return Tuning("us", {"daring": policy.daring}, {"daring": 0.5}, steps, meanings)

    def levers(self, scenario):
        more = range(scenario["slip"] + 1, 6)
        steps = (Step({"slip": n}, n - scenario["slip"], f"slip {n}") for n in more)
        return (Lever("slip", tuple(steps)),)

    def describe(self, scenario):
        return f"Height {scenario['height']}, with {scenario['days']} days left"

    def tiles(self, position):
        return {"peak": Tile(position["height"] / SUMMIT, (f"height {position['height']}",))}

    def listing(self, topic, scenario=None):
        now = scenario or DEFAULTS
        rows = [
            {"key": k, "value": now[k], "assumed": not now["printed"]} for k in ("slip", "days")
        ]
        return [*rows, {"key": "height", "value": now["height"], "assumed": False}]
