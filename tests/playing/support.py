"""Games at the prompt, in this process."""

import contextlib
import io
import json
import sys
from pathlib import Path
from unittest import mock

import labsim
from labsim.api.terminal import sitting
from labsim.runs.arguments import request
from labsim.runs.hosted_game import HostedGame
from labsim.runs.plan.planner import only_matchup
from labsim.runs.saved_game import SavedGame


def piped(lines, scenario="lets-roll", **keywords):
    """What `labsim.play` prints with these lines for its input, and what it returns."""
    text, out = "".join(f"{line}\n" for line in lines), io.StringIO()
    with mock.patch.object(sys, "stdin", io.StringIO(text)), contextlib.redirect_stdout(out):
        account = labsim.play(scenario, **keywords)
    return out.getvalue(), account


def at_terminal(typist, scenario="lets-roll", **keywords):
    """As `piped`, with a function of the game and the prompt that gives each line, live."""
    out, seats, run = io.StringIO(), [], sitting.Sitting.run

    def run_live(self):
        seats.append(self)
        self.screen.live = True
        run(self)

    def read(prompt):
        print(prompt)
        return typist(seats[0].game, prompt)

    with (
        mock.patch.object(sitting.Sitting, "run", run_live),
        mock.patch("builtins.input", read),
        contextlib.redirect_stdout(out),
    ):
        account = labsim.play(scenario, **keywords)
    return out.getvalue(), account


def hosted(scenario="lets-roll", *, seed=0, table=False, dice=False, **options):
    """A game whose people are the sides given as `human`; by default the US."""
    matchup = only_matchup(request(scenario, **{"us": "human", **options}))
    players = dict(zip(matchup.game.sides, matchup.players, strict=True))
    records = {side: {"name": player.name, **player.record} for side, player in players.items()}
    saved = SavedGame(matchup.scenario, seed, 0, records, table, dice)
    return HostedGame(saved, saved.people, {s: p for s, p in players.items() if not p.human})


def choose(game, *ids):
    for id_ in ids:
        game.answer(next(option for option in game.decision.options if option.id == id_))


def labels(game):
    titles = [label.title for label in game.host.labels(game.view, game.decision)]
    return {option.id: title for option, title in zip(game.decision.options, titles, strict=True)}


def moves_in(path):
    return json.loads(Path(path).read_text())["moves"]


def flat(text):
    """Without its line breaks."""
    return " ".join(text.split())
