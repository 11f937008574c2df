"""Whole games through a pipe."""

import select
import signal
import subprocess
import sys
from functools import partial

import pytest

import labsim
from labsim.runs.hosted_game import open_game
from tests.cli.support import cli
from tests.playing.support import flat, hosted, moves_in, piped
from tests.sizes import size

GAMES = {
    "solitaire": ("lets-roll", {"us": "human"}),
    "as the Jihadist": ("anaconda", {"us": "expert", "jihadist": "human"}),
    "against chance": ("sahel", {"us": "human", "jihadist": "random"}),
    "two people": ("lets-roll", {"us": "human", "jihadist": "human"}),
    "Terror War": ("tw-historical", {"us": "human"}),
}
NONSENSE = ["xyzzy", "", "9999", "-1", "us 999 dance", "\x1b[2J", "[bold]", "card", "set x=1"]
BETWEEN_PLAYS = ("resolve-plot", "remove-cadre", "roll-posture", "reroll-posture")
PLOT = ("jihadist", "which-plot")


def model_game(scenario, players, seed=1):
    """An unbroken game with `heuristic` in the people's places, and their moves in it."""
    stand_ins = {side: "heuristic" if p == "human" else p for side, p in players.items()}
    game = hosted(scenario, seed=seed, **stand_ins)
    while not game.outcome:
        game.answer(game.think())
    own = [move for move in game.saved.moves if players[move.by] == "human"]
    return labsim.play(scenario, seed=seed, **stand_ins), own


def middle(moves):
    """The stretch of one play's answers, from the middle of a game."""
    first = ("card", "purchase")
    start = next(i for i in range(len(moves) // 2, len(moves)) if moves[i].kind in first)
    start = next(i for i, move in enumerate(moves) if move.play == moves[start].play)
    return start, start + sum(move.play == moves[start].play for move in moves)


@pytest.mark.parametrize("name", size(["solitaire", "as the Jihadist", "Terror War"], GAMES))
def test_an_undo_nonsense_and_a_restart_change_nothing(name):
    scenario, players = GAMES[name]
    model, moves = model_game(scenario, players)
    lines, (start, stop) = [move.answer for move in moves], middle(moves)
    before = [*lines[:3], *NONSENSE, *lines[3:stop], "undo", lines[start], "board", "help"]
    text, left = piped(before, scenario, seed=1, save="broken.json", **players)
    assert left.reason == "unfinished"
    assert max(map(len, text.splitlines())) <= 80
    assert "\x1b" not in text
    text, ended = piped(lines[start + 1 :], "broken.json")
    assert max(map(len, text.splitlines())) <= 80
    assert "\n! " not in text
    assert model.verdict in flat(text)
    assert ended.entries[1:] == model.entries[1:]
    assert ended.position() == model.position()
    assert open_game("broken.json").saved.helps == {"undo": 1}


def test_the_command_reads_a_real_pipe_and_goes_on_from_its_file():
    model, moves = model_game(*GAMES["solitaire"])
    lines, (start, stop) = [move.answer.encode() for move in moves], middle(moves)

    def play(lines, *words):
        command = [sys.executable, "-m", "labsim", "play", *words]
        done = subprocess.run(command, input=b"\r\n".join(lines), capture_output=True, check=True)
        return flat(done.stdout.decode())

    text = play([*lines[:stop], b"undo", b"\xff\xfe", lines[start]], "lets-roll", "--seed", "1")
    assert text.endswith("labsim play lets-roll-1.json")
    assert model.verdict in play(lines[start + 1 :], "lets-roll-1.json")


@pytest.mark.parametrize("jihadist", ["flowchart", "human"])
@pytest.mark.parametrize("seed", range(size(1, 10)))
def test_a_replays_moves_can_be_typed_whole(jihadist, seed):
    other = "random" if jihadist == "human" else jihadist
    model = labsim.play("lets-roll", us="random", jihadist=other, seed=seed)
    game = hosted(us="random", jihadist=other, seed=seed)
    while not game.outcome:
        game.answer(game.think())
    entries = {each.play: each for each in model.entries if each.play}
    lines, typed = [], set()
    for move in game.saved.moves:
        entry = entries[move.play]
        within = entry.side == move.by and move.kind in ("card", "last-card", "order", "use")
        if within and move.play not in typed:
            lines.append(entry.move)
            typed.add(move.play)
        elif move.play not in typed or move.kind in BETWEEN_PLAYS or (move.by, move.kind) == PLOT:
            lines.append(move.answer)
    text, account = piped(lines, us="human", jihadist=jihadist, seed=seed)
    assert [line for line in text.splitlines() if line.startswith("! ")] == []
    assert account.entries[1:] == model.entries[1:]


@pytest.mark.parametrize("scenario", ["lets-roll", "tw-historical"])
def test_the_first_option_is_always_1(scenario):
    _, account = piped(["1"] * 1500, scenario, us="human")
    assert account.reason != "unfinished"


def test_human_plays_in_a_run_and_its_games_replay(monkeypatch, capsys):
    model, moves = model_game(*GAMES["solitaire"], seed=0)
    lines = iter(["nonsense", *(move.answer for move in moves)])
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    run = labsim.simulate("lets-roll", us="human", games=1, jobs=2, out="run")
    text = flat(capsys.readouterr().out)
    assert all(entry.title in text for entry in model.entries if entry.play)
    assert model.verdict in text
    assert run.matchups["us"].to_list() == ["human"]
    assert labsim.open_run("run").replay(0).entries == model.entries


def test_human_takes_over_a_stepped_game_and_quits_as_ctrl_c_does(monkeypatch):
    game = labsim.start("tw-historical")
    game.step("done")
    lines = iter(["1", "1", "quit"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    with pytest.raises(KeyboardInterrupt):
        game.finish(us=labsim.Human())
    assert len(game.history) == 3
    assert game.decision is not None


def test_with_no_person_the_command_tells_the_game_and_saves_it_if_asked(tmp_path):
    model = labsim.play("lets-roll", us="random")
    assert model.verdict in cli("play lets-roll --us random").stdout
    assert list(tmp_path.iterdir()) == []
    assert model.verdict in cli("play lets-roll --us random --save g").stdout
    assert open_game("g").account().entries[1:] == model.entries[1:]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_ends_a_wait_at_the_prompt():
    command = [sys.executable, "-m", "labsim", "play"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    with subprocess.Popen(command, preexec_fn=heeding, **pipes) as process:
        process.stdin.write(b"1\n")
        process.stdin.flush()
        seen = b""
        while seen.count(b"us> ") < 2:
            seen += (more := process.stdout.read1())
            assert more
        for _ in range(10):  # Python misses one that comes between the prompt and the read.
            process.send_signal(signal.SIGINT)
            if select.select([process.stderr], [], [], 2)[0]:
                break
        else:
            pytest.fail("it still waits for a line")
        assert process.wait() == 130
        assert b"labsim play lets-roll-1.json" in process.stderr.read()
    assert len(moves_in("lets-roll-1.json")) == 1
