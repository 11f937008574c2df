"""The folder from which a training goes on after a kill. Its name has a hash of the request."""

from __future__ import annotations

import dataclasses
import glob
import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from labsim.core.networks import Networks, read_networks, write_networks
from labsim.errors import BadInput
from labsim.input.array_files import open_arrays, write_arrays
from labsim.input.paths import trying_to
from labsim.learning.network_fitting import Fitter
from labsim.learning.schedule import Standing
from labsim.runs.progress import notify

STATE = "state.npz"


class Checkpoint:
    """`state.npz` has the standing and the optimisers, and `round-N.npz` each round's networks."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def save(self, standing: Standing, fitters: Mapping[str, Fitter]) -> None:
        arrays = {f"{s}/{name}": a for s, f in fitters.items() for name, a in f.arrays.items()}
        arrays["standing"] = json.dumps(dataclasses.asdict(standing))
        write_arrays(self.folder / STATE, arrays, compressed=False)

    def restore(self, fitters: Mapping[str, Fitter]) -> Standing:
        """Put the fitters back as they were saved, if they were."""
        if not (self.folder / STATE).exists():
            return Standing()
        with self._reading(), open_arrays(self.folder / STATE, "a checkpoint") as file:
            for section, fitter in fitters.items():
                for name, array in fitter.arrays.items():
                    array[...] = file.array(f"{section}/{name}", array.dtype.str, array.shape)
            return Standing(**json.loads(file.text("standing")))

    def keep_round(self, number: int, networks: Networks) -> None:
        write_networks(self.folder / f"round-{number}.npz", networks)

    def round(self, number: int) -> Networks:
        with self._reading():
            return read_networks(self.folder / f"round-{number}.npz")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            raise BadInput(f"{error}\nDelete {self.folder} to start again.") from None


@contextmanager
def open_checkpoint(out: Path, request: object) -> Iterator[Checkpoint]:
    """Lock the checkpoint of a request, which is plain data. It is deleted if all goes well."""
    key = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()[:8]
    folder = out.with_name(f"{out.name}.checkpoint-{key}")
    for other in sorted(set(out.parent.glob(f"{glob.escape(out.name)}.checkpoint-*")) - {folder}):
        notify(f"{other} is from a training with other settings, and is left alone.")
    lock = FileLock(folder / "lock")
    with trying_to("keep a checkpoint in", folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise BadInput(f"another labsim is at this very training, in {folder}") from None
    keep = False
    try:
        yield Checkpoint(folder)
    except BaseException as error:
        keep = (folder / STATE).exists()
        if keep and not isinstance(error, BadInput):
            error.add_note(f"The same command goes on from {folder}.")
        raise
    finally:
        lock.release()
        if not keep:
            shutil.rmtree(folder, ignore_errors=True)
