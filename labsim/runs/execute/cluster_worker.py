"""What a worker of a cluster does. It shares no disk with the user, so files travel as bytes."""

from __future__ import annotations

import pickle
import threading
from typing import Any

from labsim._loader import COMPILED, ROOT, digest
from labsim._version import VERSION
from labsim.errors import BadInput, PolicyError
from labsim.runs.execute.tasks import Receipt, Task, play_task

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


def pack(task: Task) -> bytes:
    """As bytes, so that a policy that cannot be loaded is labsim's error and not Dask's."""
    return pickle.dumps(task)


def play(parcel: bytes) -> bytes:
    """Play a packed task. An error that labsim raises on purpose is the reply, with its notes."""
    reply: Any
    with _one_at_a_time:
        try:
            reply = play_task(pickle.loads(parcel), lambda games: None)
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
