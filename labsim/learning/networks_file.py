"""Writing trained networks into a file, which keeps its other sections."""

from __future__ import annotations

import os
from pathlib import Path

from filelock import SoftFileLock, Timeout

from labsim.core.networks import Design, Networks, read_networks, write_networks
from labsim.errors import BadInput
from labsim.input.paths import probe_writing, trying_to

LOCK_SECONDS = 30


def networks_to_keep(design: Design, path: Path) -> Networks:
    """What a file holds, if anything. Refuses one that cannot or must not be written."""
    with trying_to("write the networks to", path):
        probe_writing(path)
    if not os.path.exists(path):
        return Networks(design.game_id, design.inputs, {})
    try:
        design.check(networks := read_networks(path))
    except BadInput as error:
        raise BadInput(f"{path} exists and is not a networks file; name another\n{error}") from None
    return networks


def add_networks(design: Design, path: Path, trained: Networks) -> None:
    """Set some sections, even while another training sets others."""
    lock = Path(f"{path.resolve()}.lock")
    try:
        with SoftFileLock(lock, timeout=LOCK_SECONDS):
            old = networks_to_keep(design, path)
            sections = {name: design.network(old, name) for name in old.sections}
            sections |= trained.sections
            both = Networks(design.game_id, design.inputs, sections, {**old.about, **trained.about})
            with trying_to("write the networks to", path):
                write_networks(path, both)
    except Timeout:
        raise BadInput(f"{lock} is in the way; delete it, and give the same command") from None
