"""How often some moves have each result."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from labsim.core.game import Game, Scenario
from labsim.runs.optional_parts import needed
from labsim.stats.intervals import wilson


def outcomes(
    game: Game, before: Sequence[Scenario], after: Sequence[Scenario]
) -> list[dict[str, Any]]:
    """A row for each different set of changes among the samples, the commonest first."""
    notation = needed(game.moves, game, "labsim resolve")
    seen = Counter(tuple(notation.changes(*pair)) for pair in zip(before, after, strict=True))
    return [
        {
            "samples": samples,
            "chance": samples / len(after),
            **dict(zip(("ci_low", "ci_high"), wilson(samples, len(after)), strict=True)),
            "changes": list(changes),
        }
        for changes, samples in seen.most_common()
    ]
