"""Putting the operating system's complaints about a path into sentences that say what to do."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from labsim.errors import BadInput

_FORBIDDEN = "permission is denied; change the permissions, or name another place"
_MISPLACED = "a file stands where a folder should be; move it away, or name another place"
_UNSPELLABLE = "this system does not allow the name; choose a plainer one"
PATH_FAULTS = {
    errno.EACCES: _FORBIDDEN,
    errno.EPERM: _FORBIDDEN,
    errno.ENOTDIR: _MISPLACED,
    errno.EEXIST: _MISPLACED,
    errno.EINVAL: _UNSPELLABLE,
    errno.EILSEQ: _UNSPELLABLE,
    errno.EISDIR: "a folder stands where a file should be; move it away, or name another place",
    errno.ELOOP: "its links lead in a circle; mend them, or name another place",
    errno.ENAMETOOLONG: "the name is too long; choose a shorter one",
    errno.ENOENT: "no such file or folder; check the name, and that nothing has removed it",
    errno.EROFS: "the disk is read-only; name a place on another",
}
"""What another path would cure, which makes it bad input."""
DISK_FAULTS = {
    errno.ENOSPC: "the disk is full; make room, or name a place on another",
    errno.EDQUOT: "the disk quota is used up; make room, or name a place on another disk",
    errno.EFBIG: "a file has reached the largest size allowed; raise that limit",
}


def explain_os_error(error: OSError) -> str:
    """Explain a file system's error, and what to do about it."""
    known = (PATH_FAULTS | DISK_FAULTS).get(error.errno or 0)
    return known or f"{error.strerror or error}; check the disk, or name another place"


@contextmanager
def trying_to(action: str, path: Path) -> Iterator[None]:
    """Turn a path's fault into `BadInput`. `action` is such as "write the report into"."""
    try:
        yield
    except OSError as error:
        if error.errno not in PATH_FAULTS:
            error.filename = error.filename or str(path)  # a failed write names no file
            raise
        culprit = Path(os.fsdecode(error.filename2 or error.filename or path))
        if error.errno == errno.ENOTDIR:
            culprit = next(filter(os.path.isfile, culprit.parents), culprit)
        plain = error.errno in (errno.ENAMETOOLONG, errno.ELOOP) or culprit == path
        at = "" if plain else f"at {culprit}, "
        refusal = BadInput(f"cannot {action} {path}: {at}{explain_os_error(error)}")
        for note in getattr(error, "__notes__", ()):
            refusal.add_note(note)
        raise refusal from None


def probe_writing(path: Path) -> None:
    """Raise now the `OSError` that writing this file would raise later, and write nothing."""
    folder = next(parent for parent in path.absolute().parents if os.path.lexists(parent))
    for name in path.absolute().relative_to(folder).parts:
        with suppress(FileNotFoundError):
            os.stat(folder / name)
    os.stat(folder)
    if path.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), path)
    if not os.access(folder, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), folder)
