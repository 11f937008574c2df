"""`train` and `advise`."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from labsim.analysis.intervals import wilson
from labsim.analysis.paired import Pairs
from labsim.analysis.training import Regimen, fit_weights, with_weights
from labsim.api.arguments import (
    Changes,
    Decks,
    Difficulties,
    PathLike,
    Policies,
    Scenarios,
    changes_of,
    request,
)
from labsim.engine.errors import BadInput
from labsim.engine.files import read_toml
from labsim.engine.game import Game, Tuning
from labsim.engine.names import Names, slug
from labsim.games.scenarios import load_scenario
from labsim.runs.inputs import MAX_SEED, whole_number
from labsim.runs.progress import mention_slow_engine, notify, progress_bar
from labsim.runs.runner import play_matchups
from labsim.runs.study import Matchup, ScenarioLike, merged, plan
from labsim.runs.workers import Scheduler, Workers

WEIGHTS_MARK = "# Weights for the `heuristic` policy, written by labsim train."
MOST_GAMES = 1_000_000


@dataclass(frozen=True)
class Training:
    """What `train` found."""

    weights: dict[str, dict[str, float]]
    """What a weights file holds: `labsim.Heuristic(weights)` plays it."""
    gains: pl.DataFrame
    """For each matchup, the trained side's win rate before and after, on games it never saw."""

    def _repr_html_(self) -> str:
        return self.gains._repr_html_()


def train(
    scenarios: Scenarios = None,
    *,
    out: PathLike | None = None,
    side: str | None = None,
    us: Policies = None,
    jihadist: Policies = None,
    difficulty: Difficulties = None,
    decks: Decks | Sequence[str] = None,
    set: Changes = None,
    generations: int = 30,
    population: int = 24,
    games: int = 400,
    test_games: int = 5000,
    step: float = 0.7,
    from_scratch: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = True,
) -> Training:
    """Fit one side's heuristic weights to some matchups, and write them to `out`.

    The side's own policy, `heuristic` or a weights file, is where training starts. Other sections
    of an existing `out` are kept.
    """
    asked = request(
        scenarios,
        us=us,
        jihadist=jihadist,
        difficulty=difficulty,
        decks=decks,
        changes=set,
        seed=seed,
    )
    study = plan(asked)
    game, matchups = study.game, study.matchups
    side = _side(game, side or game.sides[0])
    if side != game.sides[0] and jihadist is None:
        matchups = plan(
            dataclasses.replace(asked, policies={**asked.policies, side: ["heuristic"]})
        ).matchups
    if not 0 < float(step) <= 10:
        raise BadInput(f"step: {step!r} is not a number above 0 and up to 10")
    regimen = Regimen(
        whole_number("generations", generations, 1, 100_000),
        whole_number("population", population, 4, 1000),
        whole_number("games", games, 1, MOST_GAMES),
        float(step),
    )
    test_ids = range(whole_number("test_games", test_games, 1, MOST_GAMES))
    tuning = _tuning(matchups, side, from_scratch)
    path = None if out is None else Path(os.path.expanduser(out))
    _other_sections(game, side, path, tuning.section)

    total = regimen.total_games(len(matchups)) + 2 * len(matchups) * len(test_ids)
    if progress:
        notify(f"Training {len(tuning.weights)} weights of [{tuning.section}] in {total:,} games")
    with Workers(jobs, scheduler) as workers, progress_bar(total, shown=progress) as advance:
        weights = fit_weights(
            workers, matchups, side, tuning, regimen, seed=study.seed, advance=advance
        )
        if path is not None:
            _write(path, tuning, weights, _other_sections(game, side, path, tuning.section))
        rows = []
        for matchup in matchups:
            pair = [
                with_weights(matchup, side, tuning.section, w) for w in (tuning.weights, weights)
            ]
            played = play_matchups(workers, pair, test_ids, seed=study.seed, advance=advance)
            before, after = (tables["games"]["winner"] == side for tables in played)
            rows.append({**matchup.columns, "side": side, **_gain(before, after)})
    return Training({tuning.section: weights}, pl.DataFrame(rows))


def _side(game: Game, side: str) -> str:
    return Names("side", {side: side for side in game.sides}).find(side)


def _tuning(matchups: Sequence[Matchup], side: str, from_scratch: bool) -> Tuning:
    game = matchups[0].game
    tunings = [
        game.tuning(side, m.scenario, m.players[game.sides.index(side)].policy) for m in matchups
    ]
    if any(tuning != tunings[0] for tuning in tunings):
        raise BadInput(
            f"train fits one set of weights: give one {side} policy, "
            "and opponents that all select the same rules"
        )
    tuning = tunings[0]
    return dataclasses.replace(tuning, weights=tuning.untrained) if from_scratch else tuning


def _other_sections(game: Game, side: str, path: Path | None, section: str) -> dict[str, Any]:
    """Also refuses, before any game is played, a file that cannot or must not be written."""
    if path is None:
        return {}
    if path.suffix.lower() != ".toml" or path.is_dir():
        raise BadInput(f"{path}: a weights file's name ends in .toml")
    if not path.exists():
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise BadInput(f"cannot write {path}")
        return {}
    try:
        content = read_toml(path)
        game.policy(side, "heuristic", {"weights": content})
    except BadInput:
        raise BadInput(f"{path} exists and is not a weights file; name another") from None
    return {slug(name): weights for name, weights in content.items() if slug(name) != section}


def _write(
    path: Path, tuning: Tuning, weights: Mapping[str, float], others: dict[str, Any]
) -> None:
    lines = [WEIGHTS_MARK]
    for section, table in sorted({**others, tuning.section: weights}.items()):
        lines += ["", f"[{section}]"]
        for key, weight in table.items():
            name = slug(key).replace("-", "_")
            setting = f"{name} = {float(weight)}"
            lines.append(f"{setting:<36}# {tuning.meanings[name]}")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_text("\n".join(lines) + "\n", encoding="utf-8")
    draft.replace(path)


def _gain(before: pl.Series, after: pl.Series) -> dict[str, Any]:
    pairs, games = Pairs.of(before.to_numpy(), after.to_numpy()), len(before)
    low, high = pairs.interval()
    return {
        "games": games,
        "before": int(before.sum()) / games,
        "after": int(after.sum()) / games,
        "gain": pairs.difference,
        "ci_low": low,
        "ci_high": high,
    }


def advise(
    scenario: ScenarioLike,
    *,
    side: str | None = None,
    moves: int = 20,
    games: int = 1000,
    difficulty: str | None = None,
    decks: int | None = None,
    set: Changes = None,
    seed: int = 0,
    progress: bool = True,
) -> pl.DataFrame:
    """The most promising moves of the side to move, best first, with their chances to win.

    Each is played out `games` times by `heuristic`, from only what that side can see.
    """
    given = {"difficulty": difficulty, "decks": decks}
    changes = merged(changes_of(set), {key: v for key, v in given.items() if v is not None})
    game, position = load_scenario(scenario, changes)
    games = whole_number("games", games, 1, MOST_GAMES)
    mention_slow_engine()
    with progress_bar(games, shown=progress) as advance:
        advice = game.advise(
            position,
            side=None if side is None else _side(game, side),
            moves=whole_number("moves", moves, 1, 200),
            games=games,
            seed=whole_number("seed", seed, 0, MAX_SEED),
            progress=advance,
        )
    for note in advice.notes:
        notify(note)
    rows = [
        (move, advice.side, card, games, wins / games, *wilson(wins, games))
        for move, card, wins in sorted(advice.moves, key=lambda move: -move[2])
    ]
    columns = ["move", "side", "card", "games", "win_rate", "ci_low", "ci_high"]
    return pl.DataFrame(rows, schema=columns, orient="row")
