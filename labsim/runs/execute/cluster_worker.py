"""What a worker of a cluster does. It shares no disk with the user, so files travel as bytes."""

from __future__ import annotations

import ctypes
import pickle
import threading
from collections.abc import Callable
from typing import Any

from labsim._loader import ROOT, digest
from labsim._version import VERSION
from labsim.core.game import Game
from labsim.errors import BadInput, PolicyError
from labsim.games import GAMES
from labsim.runs.execute.tasks import Task, play_task
from labsim.runs.policies.stalls import told_to
from labsim.wording import bullets

_SOURCES = [
    path
    for folder in ("input", "core", "games", "runs", "learning")
    for path in sorted((ROOT / folder).rglob("*"), key=lambda path: path.parts)
    if path.suffix in (".py", ".toml", ".json", ".npz")
]
BUILD = f"labsim {VERSION} (source {digest(_SOURCES)})"
"""Equal where two installations play and store the same games, whether compiled or not."""
LOOK_SECONDS = 1.0

# Threads would gain nothing, since the engine holds the GIL, and users' policies may share state.
_one_at_a_time = threading.Lock()


class _Cancelled(BaseException):
    """Not an `Exception`, which a policy would be blamed for, or might catch."""


def has_game(game_id: str, source_digest: str) -> bool:
    return game_id in GAMES and GAMES[game_id].source_digest == source_digest


def game_refusal(game_id: str, workers: list[str]) -> BadInput:
    return BadInput(
        f"the game {game_id} is missing, or is another version, on:\n{bullets(workers, 6)}\n"
        "Install the same package of it on the workers, and start them again."
    )


def play_unwatched(task: Task) -> object:
    return play_task(task, lambda games: None)


def pack(call: Callable[[], object], game: Game) -> bytes:
    """As bytes, so that a policy that cannot be loaded is labsim's error and not Dask's."""
    return pickle.dumps((game.id, game.source_digest, pickle.dumps(call)))


def play(packed: bytes, topic: str) -> bytes | None:
    """Make a packed call, and send its stalls to the client's `topic`.

    Gives None if the client gives up first: Dask itself would let the task run on.
    """
    from distributed import get_worker

    worker: Any = get_worker()
    status = worker.state.tasks[worker.get_current_task()]
    player, done, lock = ctypes.c_ulong(threading.get_ident()), threading.Event(), threading.Lock()

    def stop_if_cancelled() -> None:
        while not done.wait(LOOK_SECONDS):
            with lock:
                if status.state == "cancelled" and not done.is_set():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(player, ctypes.py_object(_Cancelled))

    threading.Thread(target=stop_if_cancelled, daemon=True).start()
    try:
        try:
            with _one_at_a_time, told_to(lambda stall: worker.log_event(topic, list(stall))):
                return pickle.dumps(_outcome(packed))
        finally:
            with lock:
                done.set()
    except _Cancelled:
        done.set()
        return None


def _outcome(packed: bytes) -> object:
    """An error that labsim raises on purpose is given back, so that it keeps its notes."""
    try:
        game_id, source_digest, call = pickle.loads(packed)
        if not has_game(game_id, source_digest):
            raise game_refusal(game_id, ["a worker that joined later"])
        return pickle.loads(call)()
    except (BadInput, PolicyError) as error:
        return error
    except ImportError as error:
        return BadInput(f"a policy needs what the cluster's workers lack: {error}")
