"""The figures of docs/reference/review.md: `python tools/measure_review.py GAMES EFFORT`."""

import sys
import tempfile
import time
from statistics import fmean, stdev

import labsim

MATCHUPS = {
    "solitaire": ({"scenarios": "lets-roll", "difficulty": "potent"}, "us"),
    "jihadist": ({"scenarios": "lets-roll", "us": "expert"}, "jihadist"),
    "terror-war": ({"scenarios": "tw-historical"}, "us"),
}


def mean(values: list[float], decimals: int) -> str:
    """With the half-width of its 95% interval. Each value is one game's."""
    return f"{fmean(values):.{decimals}f} ± {2 * stdev(values) / len(values) ** 0.5:.{decimals}f}"


def measure(kind: str, player: str, games: int, effort: float) -> None:
    settings, side = MATCHUPS[kind]
    with tempfile.TemporaryDirectory() as folder:
        asked = {**settings, side: player, "games": games, "seed": 18, "log": "games"}
        run = labsim.simulate(**asked, jobs=1, progress=False, out=folder)
        began = time.process_time()
        found = [
            labsim.review(run, n, side=side, effort=effort, progress=False) for n in range(games)
        ]
    losses = [each.players["loss"].to_list() for each in found]
    marks = [each.plays["verdict"].is_in(["mistake", "blunder"]).sum() for each in found]
    beside = zip(found[0].players["player"][1:], list(zip(*losses, strict=True))[1:], strict=True)
    print(
        f"{kind}, {player}: loss a play {mean([each[0] for each in losses], 2)}",
        *(f"{name} in its place {fmean(each):.2f}" for name, each in beside),
        f"loss a game {mean([each.players['loss'][0] * len(each.plays) for each in found], 0)}",
        f"marks a game {fmean(marks):.1f}",
        f"luck a game {mean([each.luck for each in found], 1)}",
        f"{(time.process_time() - began) / games:.1f} CPU s a game",
        sep="; ",
        flush=True,
    )


if __name__ == "__main__":
    for kind in sys.argv[3:] or MATCHUPS:
        for player in ("random", "heuristic", "expert")[: 2 if kind == "terror-war" else 3]:
            measure(kind, player, int(sys.argv[1]), float(sys.argv[2]))
