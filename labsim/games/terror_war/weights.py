"""Terror War's weights files, which have the one section."""

from __future__ import annotations

from typing import Final

from labsim.engine.weights import Features
from labsim.games.terror_war.data import FOLDER

SECTION: Final = "us"
WEIGHTS: Final = Features("Terror War", {}, FOLDER / "weights.toml", (SECTION,))
