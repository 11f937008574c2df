"""NumPy's `.npz` files, from anyone: an array is unpacked only once its header is as expected."""

from __future__ import annotations

import math
import os
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.lib import format as npy

from labsim.errors import BadInput
from labsim.input.paths import trying_to

MOST_BYTES: Final = 100_000_000
MOST_LETTERS: Final = 1_000_000
PACKINGS: Final = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""NumPy's own. `zipfile` unpacks any other without a limit."""


class ArrayFile:
    def __init__(self, archive: zipfile.ZipFile, what: str) -> None:
        self._archive, self._what = archive, what
        self.names = [name.removesuffix(".npy") for name in archive.namelist()]

    def array(self, name: str, dtype: str, shape: tuple[int | range, ...]) -> Any:
        """An array of this type and shape, in which a range stands for any of its lengths."""
        with self._member(name) as (member, found, by_column, kind):
            if (
                kind != np.dtype(dtype)
                or len(found) != len(shape)
                or not all(
                    size in wanted if isinstance(wanted, range) else size == wanted
                    for size, wanted in zip(found, shape, strict=True)
                )
            ):
                raise BadInput(
                    f"{name} is {kind} of shape {found}, not {np.dtype(dtype)} of {shape}"
                )
            flat = np.frombuffer(member.read(math.prod(found) * kind.itemsize + 1), kind)
            return flat.reshape(found, order="F" if by_column else "C")

    def text(self, name: str) -> str:
        with self._member(name) as (member, found, _, kind):
            if found or not kind.str.startswith("<U") or kind.itemsize > 4 * MOST_LETTERS:
                raise BadInput(f"{name} must be a text of at most {MOST_LETTERS:,} letters")
            return str(member.read(kind.itemsize).decode("utf-32-le")).rstrip("\0")

    @contextmanager
    def _member(self, name: str) -> Iterator[tuple[Any, ...]]:
        if name not in self.names:
            raise BadInput(f"it is not {self._what}: it has no {name}")
        if self._archive.getinfo(f"{name}.npy").compress_type not in PACKINGS:
            raise BadInput(f"{name} is not packed as NumPy packs it")
        with self._archive.open(f"{name}.npy") as member:
            if npy.read_magic(member) != (1, 0):
                raise BadInput(f"{name} is not a plain array")
            yield member, *npy.read_array_header_1_0(member)


@contextmanager
def open_arrays(path: Path, what: str) -> Iterator[ArrayFile]:
    """Whatever goes wrong within is `BadInput` that names the file. `what` is such as "a map"."""
    with trying_to("read", path):
        size = path.stat().st_size
        if not path.is_file() or size > MOST_BYTES:
            raise BadInput(f"{path}: it is not {what}: it is too large, or no plain file")
        file = path.open("rb")
    try:
        with file, zipfile.ZipFile(file) as archive:
            yield ArrayFile(archive, what)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    except Exception as error:  # zipfile, zlib and NumPy's parser raise a dozen kinds
        raise BadInput(f"{path}: it is damaged, or is not {what} ({error})") from None


def write_arrays(path: Path, arrays: Mapping[str, Any], *, compressed: bool) -> None:
    """Write a file, whole or not at all. Its links and permissions stay."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".labsim-{os.getpid()}")
    try:
        with draft.open("wb") as file:
            (np.savez_compressed if compressed else np.savez)(file, **arrays)
            file.flush()
            os.fsync(file.fileno())
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
