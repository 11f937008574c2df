"""The options that every playing command and its function share."""

import inspect

import pytest
import typer

import labsim
from labsim.cli import app, options
from labsim.runs.arguments import Options
from tests.cli.support import cli

COMMANDS = typer.main.get_command(app).commands
PLAYING = "run balance compare sweep cards rebalance sensitivity reconstructions tournament"
PLAYING += " train advise"


@pytest.mark.parametrize("name", PLAYING.split())
def test_a_commands_options_are_its_functions_keywords(name):
    function = getattr(labsim, "simulate" if name == "run" else name)
    flags = {parameter.name for parameter in COMMANDS[name].params} - {*options.FLAGS, "table"}
    keywords = inspect.signature(function).parameters.keys()
    assert flags == keywords - {"progress", "variants"}
    assert Options.__annotations__.keys() <= keywords
    with pytest.raises(TypeError, match=rf"{function.__name__}\(\).*'gmes'; did you mean games"):
        function("lets-roll", gmes=1)


@pytest.mark.parametrize(
    "line", ["run", "compare --vs funding=5", "train --out w.toml", "advise", "resolve end-turn"]
)
@pytest.mark.parametrize("keys", ["--set winner=us", "--set winner=us --set reason=economic"])
def test_a_finished_game_is_not_played_on(line, keys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command, _, rest = line.partition(" ")
    assert "is over" in cli(f"{command} lets-roll {rest} {keys}", status=2).stderr


def test_a_finished_game_is_still_shown():
    finished = labsim.play("lets-roll", us="random")
    last = finished.position(finished.plays)
    assert labsim.show(last)["winner"] == labsim.resolve(last, [])[0]["winner"] == finished.winner
