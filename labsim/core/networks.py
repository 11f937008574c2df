"""A learned player's networks, and the `.npz` files that hold them."""

from __future__ import annotations

import hashlib
import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Final, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from labsim.core.fast.layers import HIDDEN, MOST_HIDDEN_WEIGHT, WIDTH
from labsim.errors import BadInput
from labsim.input.array_files import ArrayFile, open_arrays, write_arrays
from labsim.input.problems import quoted

FORMAT: Final = 1
"""Raise it when an input changes its meaning. Groups of inputs can be appended without that."""
SUFFIX: Final = ".npz"
MOST_ROWS: Final = 1 << 16
MOST_SECTIONS: Final = 8
MOST_END_WEIGHT: Final = 1 << 20
"""With `MOST_HIDDEN_WEIGHT`, it keeps the output within 57 bits."""
LAYERS: Final = ("table", "hidden", "ends")

Inputs: TypeAlias = tuple[tuple[int, ...], ...]
"""For each group of rows, the sizes of the numbers that pick one. The first varies fastest."""


@dataclass(frozen=True, eq=False)
class Network:
    """A value network in whole numbers, laid out as `core/fast/layers.py` takes it."""

    table: NDArray[np.int16]
    hidden: NDArray[np.int16]
    ends: NDArray[np.int32]

    @cached_property
    def digest(self) -> str:
        layers = (getattr(self, name) for name in LAYERS)
        content = b"".join(each.astype(each.dtype.newbyteorder("<")).tobytes() for each in layers)
        return hashlib.sha256(content).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Network) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)


@dataclass(frozen=True)
class Examples:
    """Positions to learn from. Position `i` has the inputs `rows[ends[i - 1] : ends[i]]`."""

    rows: NDArray[np.uint16]
    ends: NDArray[np.int64]
    chances: NDArray[Any]


@dataclass(frozen=True, eq=False)
class Networks:
    """What a networks file holds. Its sections are named as those of a weights file."""

    game_id: str
    inputs: Inputs
    sections: Mapping[str, Network] = field(repr=False)
    about: Mapping[str, str] = field(default_factory=dict)
    """What each section was trained on."""
    name: str = ""
    """Of the file that it was read from, without the suffix."""

    @cached_property
    def digest(self) -> str:
        """A hash of all that decides how they play."""
        each = sorted((section, network.digest) for section, network in self.sections.items())
        return hashlib.sha256(repr(each).encode()).hexdigest()[:16]

    def __deepcopy__(self, memo: object) -> Self:
        """Each game copies a user's policy, but nothing changes its networks."""
        return self


NetworksLike: TypeAlias = str | os.PathLike[str] | Networks


@dataclass(frozen=True)
class Design:
    """What one game's networks look like."""

    game_id: str
    inputs: Inputs
    sections: tuple[str, ...]

    def check(self, networks: Networks) -> None:
        """Refuse networks of another design. Those from before some inputs were appended fit."""
        what = f"{networks.name}{SUFFIX}" if networks.name else "networks"
        if networks.game_id != self.game_id:
            raise BadInput(f"{what}: its game is {quoted(networks.game_id)}, not {self.game_id}")
        if networks.inputs != self.inputs[: len(networks.inputs)]:
            raise BadInput(
                f"{what}: it has the inputs of another version of labsim; train it again"
            )
        for section in networks.sections.keys() - set(self.sections):
            known = ", ".join(self.sections)
            raise BadInput(f"{what}: unknown section {quoted(section)}; there are {known}")

    def network(self, networks: Networks, section: str) -> Network:
        """A section's network, which ignores any inputs that it does not know."""
        return _padded(networks.sections[section], _rows(self.inputs))


@lru_cache(maxsize=8)
def _padded(network: Network, rows: int) -> Network:
    table = np.pad(network.table, ((0, rows - len(network.table)), (0, 0)))
    return Network(table, network.hidden, network.ends)


def _rows(inputs: Sequence[Sequence[int]]) -> int:
    return sum(map(math.prod, inputs))


def names_networks(path: object) -> bool:
    return isinstance(path, str | os.PathLike) and os.fspath(path).lower().endswith(SUFFIX)


def read_networks(source: NetworksLike) -> Networks:
    """Read and check a file. Raises `BadInput`, naming it."""
    if isinstance(source, Networks):
        return source
    if not isinstance(source, str | os.PathLike):
        raise BadInput(f"networks: expected the path of a {SUFFIX} file, not {quoted(source)}")
    path = Path(os.path.expanduser(source))
    with open_arrays(path, "a networks file from labsim train") as file:
        if (found := int(file.array("format", "<i8", ()))) != FORMAT:
            advice = "upgrade labsim" if found > FORMAT else "train it again"
            raise BadInput(f"it has format {found}, but this labsim reads {FORMAT}; {advice}")
        inputs = tuple(map(tuple, file.array("inputs", "<i8", (range(1, 1000), 5)).tolist()))
        if min(map(min, inputs)) < 1 or _rows(inputs) > MOST_ROWS:
            raise BadInput(f"its inputs must make from 1 to {MOST_ROWS:,} rows")
        names = list(dict.fromkeys(name.split("/")[0] for name in file.names if "/" in name))
        if not 1 <= len(names) <= MOST_SECTIONS:
            raise BadInput(f"it must have from 1 to {MOST_SECTIONS} sections, not {len(names)}")
        sections = {name: _network(file, name, _rows(inputs)) for name in names}
        about = {name: file.text(f"{name}/about") for name in names}
        return Networks(file.text("game"), inputs, sections, about, path.stem)


def _network(file: ArrayFile, section: str, rows: int) -> Network:
    network = Network(
        file.array(f"{section}/table", "<i2", (rows, WIDTH)),
        file.array(f"{section}/hidden", "<i2", (HIDDEN, WIDTH)),
        file.array(f"{section}/ends", "<i4", (2 * HIDDEN + 1,)),
    )
    for layer, most in (("hidden", MOST_HIDDEN_WEIGHT), ("ends", MOST_END_WEIGHT)):
        if abs(getattr(network, layer).astype(np.int64)).max() > most:
            raise BadInput(f"{section}/{layer} has a weight beyond ±{most:,}")
    if network.table[0].any():
        raise BadInput(f"the first row of {section}/table must be all zeros")
    return network


def write_networks(path: Path, networks: Networks) -> None:
    """Write a file, whole or not at all."""
    arrays: dict[str, Any] = {"format": np.int64(FORMAT), "game": networks.game_id}
    arrays["inputs"] = np.array(networks.inputs, np.int64)
    for section, network in networks.sections.items():
        arrays |= {f"{section}/{layer}": getattr(network, layer) for layer in LAYERS}
        arrays[f"{section}/about"] = networks.about.get(section, "")
    write_arrays(path, arrays, compressed=True)
