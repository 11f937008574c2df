"""What a worker of a cluster does. It shares no disk with the user, so files travel as bytes."""

from __future__ import annotations

import pickle
import threading
from typing import Any

from labsim._loader import COMPILED, ROOT, digest
from labsim._version import VERSION
from labsim.errors import BadInput, PolicyError
from labsim.games import GAMES
from labsim.runs.execute.tasks import Receipt, Task, play_task
from labsim.wording import bullets

_PLAYING = [
    path
    for folder in ("input", "core", "games", "runs")
    for path in sorted((ROOT / folder).rglob("*"), key=lambda path: path.parts)
    if path.suffix in (".py", ".toml", ".json")
]
BUILD = f"labsim {VERSION} (source {digest(_PLAYING)})"
"""Equal where two installations play and store the same games, whether compiled or not."""
ENGINE_IS_COMPILED = COMPILED

# Threads would gain nothing, since the engine holds the GIL, and users' policies may share state.
_one_at_a_time = threading.Lock()


def has_game(game_id: str, source_digest: str) -> bool:
    return game_id in GAMES and GAMES[game_id].source_digest == source_digest


def game_refusal(game_id: str, workers: list[str]) -> BadInput:
    return BadInput(
        f"the game {game_id} is missing, or is another version, on:\n{bullets(workers, 6)}\n"
        "Install the same package of it on the workers, and start them again."
    )


def pack(task: Task) -> bytes:
    """As bytes, so that a policy that cannot be loaded is labsim's error and not Dask's."""
    return pickle.dumps((task.matchup.game_id, task.matchup.game.source_digest, pickle.dumps(task)))


def play(parcel: bytes) -> bytes:
    """Play a packed task. An error that labsim raises on purpose is the reply, with its notes."""
    reply: Any
    with _one_at_a_time:
        try:
            game_id, source_digest, task = pickle.loads(parcel)
            if not has_game(game_id, source_digest):
                raise game_refusal(game_id, ["a worker that joined later"])
            reply = play_task(pickle.loads(task), lambda games: None)
        except (BadInput, PolicyError) as error:
            reply = error
        except ImportError as error:
            reply = BadInput(f"a policy needs what the cluster's workers lack: {error}")
    return pickle.dumps(reply)


def unpack(reply: bytes) -> tuple[Receipt, dict[str, bytes]]:
    content = pickle.loads(reply)
    if isinstance(content, Exception):
        raise content
    receipt, files = content
    return receipt, files
