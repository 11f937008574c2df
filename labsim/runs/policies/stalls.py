"""Saying where a user's policy is while one call of it lasts long, and on Ctrl-C.

A thread looks at the playing thread's stack a few times a second, so the games pay nothing. A
policy is never stopped, since a slow one cannot be told from a stuck one.
"""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType
from typing import NamedTuple

from labsim._loader import ROOT
from labsim.core.fast.policy_caller import PolicyCaller
from labsim.core.seating import CALLERS
from labsim.runs.progress import notify

FRAMES_SHOWN = 8
LOOK_SECONDS = 0.25
PATIENCE_SECONDS = 10
"""A call is mentioned when it has lasted this long, and again at each sixfold of that."""
FRESH_SECONDS = 3
"""A stall that was last heard of longer ago than this is over."""

Frames = Sequence[tuple[FrameType, int]]
"""Frames with their line numbers, the outermost first."""


class Stall(NamedTuple):
    policy: str
    doing: str
    lines: str
    seconds: float


_listener: ContextVar[Callable[[Stall], object] | None] = ContextVar("listener", default=None)


class Stalls:
    """Tells the user of the stalls that it hears of, from any thread."""

    def __init__(self) -> None:
        self._mentioned: dict[str, float] = {}
        self._latest: dict[tuple[str, str], tuple[float, Stall]] = {}
        self._lock = threading.Lock()

    def hear(self, stall: Stall) -> None:
        with self._lock:
            self._latest = self._fresh() | {stall[:2]: (time.monotonic(), stall)}
            if stall.seconds < max(PATIENCE_SECONDS, 6 * self._mentioned.get(stall.policy, 0)):
                return
            self._mentioned[stall.policy] = stall.seconds
        notify(
            f"Policy {stall.policy} has not returned for {stall.seconds:.0f} s {stall.doing}. "
            f"If it is stuck, Ctrl-C stops it. It is at:\n{stall.lines}"
        )

    def explain(self, error: BaseException | None) -> None:
        """Add to a Ctrl-C where the longest of the present stalls is."""
        if isinstance(error, KeyboardInterrupt) and (fresh := self._fresh().values()):
            stall = max((stall for _, stall in fresh), key=lambda stall: stall.seconds)
            error.add_note(f"Policy {stall.policy} was running {stall.doing}, at:\n{stall.lines}")

    def _fresh(self) -> dict[tuple[str, str], tuple[float, Stall]]:
        since = time.monotonic() - FRESH_SECONDS
        return {key: heard for key, heard in self._latest.items() if heard[0] > since}


@contextmanager
def told_to(listener: Callable[[Stall], object]) -> Iterator[None]:
    """Have `watching` pass its stalls to a listener, such as one in another process."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def watching(loading: str | None = None) -> Iterator[None]:
    """Watch the policies that this thread seats in the block, or the one that it is `loading`."""
    own, callers, done = Stalls(), list[PolicyCaller](), threading.Event()
    tell, player = _listener.get() or own.hear, threading.get_ident()
    outside = {frame for frame, _ in traceback.walk_stack(sys._getframe())}

    def find(frames: Frames) -> tuple[FrameType, Stall] | None:
        frames = _users([each for each in frames if each[0] not in outside])
        if loading and frames:
            return frames[0][0], Stall(loading, "while loading", users_lines(frames), 0)
        return _in_policy(frames, callers)

    def look() -> None:
        call, began = None, 0.0
        while not done.wait(LOOK_SECONDS):
            found = find(list(traceback.walk_stack(sys._current_frames()[player]))[::-1])
            if found and found[0] is call:
                tell(found[1]._replace(seconds=time.monotonic() - began))
            else:
                call, began = found and found[0], time.monotonic()

    token, thread = CALLERS.set(callers), threading.Thread(target=look, daemon=True)
    thread.start()
    try:
        with _sharing_the_gil():
            yield
    except KeyboardInterrupt as error:
        if found := find(list(traceback.walk_tb(error.__traceback__))):
            tell(found[1])
        own.explain(error)
        raise
    finally:
        CALLERS.reset(token)
        done.set()
        thread.join()


@contextmanager
def _sharing_the_gil() -> Iterator[None]:
    """A runaway regular expression lets another thread run only during a signal's handler."""
    in_main = threading.current_thread() is threading.main_thread()
    if os.name != "posix" or not in_main or signal.getitimer(signal.ITIMER_VIRTUAL) != (0, 0):
        yield
        return
    if signal.getsignal(signal.SIGVTALRM) == signal.SIG_DFL:
        signal.signal(signal.SIGVTALRM, lambda *_: None)  # it stays, for a signal still on its way
    signal.setitimer(signal.ITIMER_VIRTUAL, LOOK_SECONDS, LOOK_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def users_lines(frames: Iterable[tuple[FrameType, int]]) -> str:
    """The last of these frames that are not labsim's, as a traceback shows them."""
    shown = traceback.StackSummary.extract(iter(_users(frames)[-FRAMES_SHOWN:]))
    return "".join(shown.format()).rstrip()


def _users(frames: Iterable[tuple[FrameType, int]]) -> Frames:
    # Compiled frames have relative paths.
    ours = f"{ROOT}{os.sep}", f"{ROOT.name}/", "<frozen "
    return [each for each in frames if not each[0].f_code.co_filename.startswith(ours)]


def _in_policy(frames: Frames, callers: Sequence[PolicyCaller]) -> tuple[FrameType, Stall] | None:
    """The outermost frame that holds a caller's policy or view is a call of that policy."""
    for depth, (frame, _) in enumerate(frames):
        held = set(map(id, list(frame.f_locals.values())))
        for caller in callers:
            if caller.view is not None and held & {id(caller.policy), id(caller.view)}:
                doing = f"as {caller.side}, in seed {caller.seed}, game {caller.game_id}"
                return frame, Stall(caller.name, doing, users_lines(frames[depth:]), 0)
    return None
