"""How a command ends when it fails: a message and an exit status."""

import functools
import io
import sys
import warnings
from collections.abc import Callable
from typing import Any, NoReturn

import typer

from labsim.errors import BadInput, PolicyError, ReplayError
from labsim.input.paths import PATH_FAULTS, explain_os_error

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


def reporting_failures(command: Callable[..., None]) -> Callable[..., None]:
    """Only a fault in labsim itself is left to show a traceback."""

    @functools.wraps(command)
    def guarded(*arguments: Any, **options: Any) -> None:
        from concurrent.futures import BrokenExecutor

        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_, **__: _say(f"Warning: {message}")
                command(*arguments, **options)
            print(end="", flush=True)  # here, where a failure to write is reported
        except BadInput as error:
            _fail(f"Error: {error}", error, BAD_INPUT)
        except BrokenPipeError:
            raise
        except OSError as error:
            status = BAD_INPUT if error.errno in PATH_FAULTS else FAILED
            what = error.filename or "a file"
            _fail(f"Error: cannot read or write {what}: {explain_os_error(error)}", error, status)
        except (PolicyError, ReplayError, BrokenExecutor) as error:
            _fail(f"Error: {error}", error, FAILED)
        except KeyboardInterrupt as error:
            _fail("Interrupted.", error, INTERRUPTED)

    return guarded


def _say(message: str) -> None:
    from labsim.runs.progress import notify

    notify(message)


def _fail(message: str, error: BaseException, status: int) -> NoReturn:
    _say("\n".join([message, *getattr(error, "__notes__", ())]))
    raise typer.Exit(status)
