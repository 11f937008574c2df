"""A heuristic's features, and their weights as people read and write them."""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Final

from labsim.core.game import Tuning
from labsim.errors import BadInput
from labsim.input.field_types import DRAFT, Described, FieldType, Table
from labsim.input.problems import quoted
from labsim.input.spelling import key_name, number_in, word

LIMIT: Final = 1e6


class _Weight:
    def read(self, value: object) -> float:
        weight = number_in(value)
        if weight is None or abs(weight) > LIMIT:
            raise BadInput(f"must be a number from -1000000 to 1000000, not {quoted(value)}")
        return weight

    def schema(self) -> dict[str, Any]:
        return {"type": "number", "minimum": -LIMIT, "maximum": LIMIT}


class _AnyKeys(Table):
    def __init__(self, spelling: Callable[[Any], str], kind: FieldType) -> None:
        super().__init__({})
        self.spelling, self.kind = spelling, kind

    def entry(self, key: Any) -> tuple[str, FieldType]:
        return self.spelling(key), self.kind


WEIGHT: Final = _Weight()
ANY_FILE: Final = _AnyKeys(word, _AnyKeys(key_name, WEIGHT))
"""A weights file of whichever game: its names are checked once the game is known."""


def side_of(section: str) -> str:
    """A heading of a weights file begins with its side."""
    return word(section).partition("-")[0]


class Features:
    """The features of one game's heuristic.

    Each has a `meaning`, a `start` for each side that uses it, and the `step` by which training
    first varies it. `shipped` is a weights file with these `sections`. In a user's file, a side's
    bare id is a heading too, for all the sections of that side.
    """

    def __init__(
        self,
        game: str,
        features: Mapping[str, Mapping[str, Any]],
        shipped: Path,
        sections: Sequence[str],
    ) -> None:
        self.game, self.features, self.path = game, features, shipped
        self.file = Table(
            {name: self._table(side_of(name)) for name in (*sections, *map(side_of, sections))},
            "section",
            hints=dict.fromkeys(features, f"a weight goes under a heading: {', '.join(sections)}"),
        )

    def starting(self, side: str) -> dict[str, float]:
        """The untrained weights of a side's features."""
        starts = {name: feature["start"] for name, feature in self.features.items()}
        return {name: float(start[side]) for name, start in starts.items() if side in start}

    def weights(self, section: str, settings: Mapping[str, Any]) -> dict[str, float]:
        """The shipped weights of a section, with a policy's own on top."""
        side, given = side_of(section), settings.get("weights", {})
        weights = {
            **self.starting(side),
            **self._shipped.get(section, {}),
            **given.get(side, {}),
            **given.get(section, {}),
        }
        return {name: settings.get(name, weight) for name, weight in weights.items()}

    def tuning(self, section: str, settings: Mapping[str, Any]) -> Tuning:
        weights = self.weights(section, settings)
        return Tuning(
            section=section,
            weights=weights,
            untrained=self.starting(side_of(section)),
            steps={name: self.features[name]["step"] for name in weights},
            meanings={name: feature["meaning"] for name, feature in self.features.items()},
        )

    def json_schema(self) -> dict[str, Any]:
        return {
            "$schema": DRAFT,
            "title": f"Weights for labsim's {self.game} heuristic",
            **self.file.schema(),
        }

    @cached_property
    def _shipped(self) -> dict[str, dict[str, float]]:
        return tomllib.loads(self.path.read_text("utf-8"))

    def _table(self, side: str) -> Table:
        own = self.starting(side)
        return Table(
            {name: Described(WEIGHT, self.features[name]["meaning"]) for name in own},
            "feature",
            hints=dict.fromkeys(self.features.keys() - own.keys(), "only the other side uses it"),
        )
