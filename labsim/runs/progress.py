"""Notices and the progress bar, on standard error or in a notebook."""

from __future__ import annotations

import functools
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from labsim import _loader

RATE_WINDOW_SECONDS = 60
START_UP_SECONDS = 5
LONG_SECONDS = 3
Draw = Callable[[int, str], None]

_seconds_played = 0.0


def notify(message: str) -> None:
    # Jupyter shows standard error in red, as if something had gone wrong.
    stream = sys.stdout if "ipykernel" in sys.modules and Console().is_jupyter else sys.stderr
    print(printable(message), file=stream, flush=True)


def printable(text: str) -> str:
    """Text without the control characters by which a name could take over a terminal."""
    return "".join(
        "\ufffd" if (c < " " and c not in "\n\t") or "\x7f" <= c <= "\x9f" else c for c in text
    )


@functools.cache
def mention_slow_engine() -> None:
    """Say, once, how to get the compiled engine. One that failed to load has been mentioned."""
    if _loader.COMPILED or _loader.FAILED:
        return
    remedy = (
        "For the compiled one, unset LABSIM_INTERPRETED."
        if _loader.INTERPRETED_BY_CHOICE and _loader.LIBRARY.exists()
        else "It was installed without a C compiler, or edited since. With a C compiler and "
        "Python's headers in place, and LABSIM_INTERPRETED unset, install labsim again "
        "(in a clone: make install)."
    )
    notify(f"labsim's engine is running interpreted: {_loader.SLOWER}. {_loader.QUICKER} {remedy}")


def mentioning_slow_engine(advance: Callable[[int], None]) -> Callable[[int], None]:
    """`advance`, which also mentions a slow engine once this process has played for long."""
    last = time.monotonic()

    def advancing(games: int) -> None:
        global _seconds_played
        nonlocal last
        before, last = last, time.monotonic()
        _seconds_played += last - before
        if _seconds_played >= LONG_SECONDS:
            mention_slow_engine()
        advance(games)

    return advancing


@contextmanager
def progress_bar(
    total: int, *, done: int = 0, shown: bool = True, unit: str = "games"
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each number of games newly played."""
    if not shown or done >= total:
        yield lambda games: None
        return
    console = Console(stderr=True)
    display: AbstractContextManager[Draw]
    if console.is_jupyter:
        display, every = _in_notebook(total), 0.25
    elif console.is_terminal and not console.is_dumb_terminal:
        display, every = _in_terminal(total, console), 0.1
    else:
        display, every = nullcontext(lambda done, text: notify(text)), 10.0
    history, before = deque([(time.monotonic(), done)]), done

    with display as draw:

        def advance(games: int) -> None:
            nonlocal done
            now = time.monotonic()
            if games and done == before and now - history[0][0] < START_UP_SECONDS:
                # The workers' start-up says nothing of how long the rest will take.
                history.clear()
                history.append((now, done + games))
            done += games
            if now - history[-1][0] < every:
                return
            history.append((now, done))
            while len(history) > 2 and now - history[0][0] > RATE_WINDOW_SECONDS:
                history.popleft()
            then, done_then = history[0]
            draw(done, status(done, total, (done - done_then) / (now - then), unit))

        yield advance


def status(done: int, total: int, rate: float, unit: str = "games") -> str:
    text = f"{done:,} of {total:,} {unit}"
    if rate <= 0:
        return text
    return f"{text}, {speed(rate, unit)}, {timedelta(seconds=round((total - done) / rate))} left"


def speed(rate: float, unit: str = "games") -> str:
    return f"{rate:,.0f} {unit}/s" if rate >= 10 else f"{rate:.2g} {unit}/s"


@contextmanager
def _in_terminal(total: int, console: Console) -> Iterator[Draw]:
    columns = BarColumn(bar_width=24), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=console, transient=True, auto_refresh=False) as bar:
        task = bar.add_task("starting", total=total)
        yield lambda done, text: bar.update(task, completed=done, description=text, refresh=True)


@contextmanager
def _in_notebook(total: int) -> Iterator[Draw]:
    """A plain HTML bar: rich's own would need ipywidgets."""
    display = sys.modules["IPython.display"].display
    handle = display({"text/plain": ""}, raw=True, display_id=True)

    def draw(done: int, text: str) -> None:
        bar = f'<progress value="{done}" max="{total}"></progress> {text}'
        handle.update({"text/html": bar, "text/plain": text}, raw=True)

    try:
        yield draw
    finally:
        handle.update({"text/plain": ""}, raw=True)
