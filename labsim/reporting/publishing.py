"""Putting a finished report into its folder, which may hold an earlier one and other files."""

from __future__ import annotations

import os
import shutil
from contextlib import suppress
from pathlib import Path, PurePosixPath

from labsim.errors import BadInput
from labsim.wording import bullets

LEDGER = ".labsim-report"
"""Lists the files of the report, a line each. No other file is ever replaced or removed."""
INDEX = "index.html"
KINDS = (".html", ".css", ".js", ".svg", ".csv", ".toml")
"""All that a report is made of. A ledger that was edited cannot reach a run's files."""


def publish(draft: Path, out: Path) -> Path:
    """Copy the files of `draft` into `out`, and remove what is left of an earlier report."""
    new = {path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file()}
    old = _ledger(out) | {name for name in new if _is_copy(out / name, draft / name)}
    if obstacles := sorted({found for name in new if (found := _obstacle(out, name, name in old))}):
        raise BadInput(
            f"{out} holds files that labsim did not write, where the report's would go; "
            f"move them or name another folder:\n{bullets(obstacles, 6)}"
        )
    out.mkdir(parents=True, exist_ok=True)
    # Listed first, so that a report cut short can be written again.
    _keep_ledger(out, old | new)
    for name in sorted(new, key=lambda name: name == INDEX):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).unlink(missing_ok=True)
        shutil.copyfile(draft / name, out / name)
    for name in old - new:
        if not _obstacle(out, name, ours=True):
            (out / name).unlink(missing_ok=True)
            for parent in PurePosixPath(name).parents[:-1]:
                with suppress(OSError):
                    (out / parent).rmdir()
    _keep_ledger(out, new)
    return out / INDEX


def _is_copy(path: Path, of: Path) -> bool:
    """Replacing such a file loses nothing, even if the ledger has lost sight of it."""
    return path.is_file() and path.read_bytes() == of.read_bytes()


def _obstacle(out: Path, name: str, ours: bool) -> str | None:
    """What stands where this file belongs. A link might lead out of the folder."""
    for parent in PurePosixPath(name).parents[:-1]:
        if (out / parent).is_symlink() or (out / parent).is_file():
            return str(parent)
    path = out / name
    return name if path.is_symlink() or path.is_dir() or (path.exists() and not ours) else None


def _ledger(out: Path) -> set[str]:
    if not (out / LEDGER).is_file():
        return set()
    lines = (out / LEDGER).read_text(encoding="utf-8", errors="replace").splitlines()
    return {
        name
        for name in lines
        if name.endswith(KINDS) and not Path(name).anchor and ".." not in Path(name).parts
    }


def _keep_ledger(out: Path, names: set[str]) -> None:
    fresh = out / f"{LEDGER}.new"
    fresh.write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")
    os.replace(fresh, out / LEDGER)
