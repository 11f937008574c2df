"""Terror War's weights files, which have the one section."""

from __future__ import annotations

import tomllib
from typing import Final

from labsim.engine.weights import Features
from labsim.games.terror_war.data import FOLDER

SECTION: Final = "us"
FEATURES: Final = tomllib.loads((FOLDER / "features.toml").read_text("utf-8"))
WEIGHTS: Final = Features("Terror War", FEATURES, FOLDER / "weights.toml", (SECTION,))
