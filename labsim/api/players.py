"""`train` and `advise`."""

from __future__ import annotations

import dataclasses
import html
import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from labsim.analysis.intervals import wilson
from labsim.analysis.paired import Pairs
from labsim.analysis.precision import first_look, next_look
from labsim.analysis.training import Regimen, fit_weights, with_weights
from labsim.api.arguments import (
    Changes,
    Decks,
    Difficulties,
    PathLike,
    Policies,
    Scenarios,
    request,
)
from labsim.engine.errors import BadInput
from labsim.engine.files import read_toml
from labsim.engine.game import DRAW, Game, Tuning
from labsim.engine.names import Names, slug
from labsim.runs.features import RECONSTRUCTION, check_deciding, has_draws, needed, shared_notice
from labsim.runs.inputs import MAX_JOBS, whole_number
from labsim.runs.progress import mention_slow_engine, notify, progress_bar
from labsim.runs.runner import play_matchups
from labsim.runs.study import Matchup, Request, ScenarioLike, Study, plan
from labsim.runs.workers import Scheduler, Workers

WEIGHTS_MARK = "# Weights for the `heuristic` policy, written by labsim train."
MOST_GAMES = 1_000_000
TEST_GAMES = 5000


@dataclass(frozen=True)
class Training:
    """What `train` found."""

    weights: dict[str, dict[str, float]]
    """What a weights file holds: `labsim.Heuristic(weights)` plays it."""
    gains: pl.DataFrame
    """For each matchup, the trained side's win rate before and after, on games it never saw."""
    notice: str | None = None
    """The line that says so, if these are games of a reconstruction."""

    def _repr_html_(self) -> str:
        notice = f"<p>{html.escape(self.notice)}</p>" if self.notice else ""
        return notice + self.gains._repr_html_()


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
    games: int | str = 400,
    test_games: int | str | None = None,
    precision: float | str | None = None,
    step: float = 0.7,
    from_scratch: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    log: str | None = None,
    scheduler: Scheduler = None,
    progress: bool = True,
) -> Training:
    """Fit one side's heuristic weights to some matchups, and write them to `out`.

    The side's own policy, `heuristic` or a weights file, is where training starts. Other sections
    of an existing `out` are kept. The gain is measured on `test_games` (5,000 by default), or
    until its interval has the `precision`.
    """
    asked = request(
        scenarios,
        us=us,
        jihadist=jihadist,
        difficulty=difficulty,
        decks=decks,
        changes=set,
        precision=precision,
        seed=seed,
        log=log,
    )
    study = _plan("train", asked)
    game, matchups = study.game, study.matchups
    side = _side(game, side or game.sides[0])
    check_deciding(game, side, f"training {side}")
    if side != game.sides[0] and not asked.policies.get(side):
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
    if test_games is not None:
        if study.precision:
            raise BadInput("precision: takes the place of test_games; give one of the two")
        tests = whole_number("test_games", test_games, 1, MOST_GAMES)
    else:
        tests = first_look(study.precision) if study.precision else TEST_GAMES
    tuning = _tuning(matchups, side, from_scratch)
    path = None if out is None else Path(os.path.expanduser(out))
    _other_sections(game, side, path, tuning.section)

    total = regimen.total_games(len(matchups)) + 2 * len(matchups) * tests
    pool = Workers(jobs, scheduler)
    if progress:
        notify(f"Training {len(tuning.weights)} weights of [{tuning.section}] in {total:,} games")
    with pool as workers, progress_bar(total, shown=progress) as advance:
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
            gain = _measure(workers, pair, side, study, tests, advance)
            rows.append({**matchup.columns, "side": side, **gain})
    if notice := shared_notice(matchup.notice for matchup in matchups):
        rows = [row | {RECONSTRUCTION: True} for row in rows]
    return Training({tuning.section: weights}, pl.DataFrame(rows), notice)


def _plan(command: str, asked: Request) -> Study:
    study = plan(asked)
    if asked.log is not None and study.log != "games":
        raise BadInput(f"log: {command} keeps no {study.log}; leave it out, or use `labsim run`")
    return study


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


def _measure(
    workers: Workers,
    pair: Sequence[Matchup],
    side: str,
    study: Study,
    games: int,
    advance: Callable[[int], None],
) -> dict[str, Any]:
    """The gain over this many games, and as many more as the study's precision takes."""
    before, after = pl.Series(dtype=pl.String), pl.Series(dtype=pl.String)
    while len(before) < games:
        ids = range(len(before), games)
        played = play_matchups(workers, pair, ids, seed=study.seed, advance=advance)
        for winners, tables in zip((before, after), played, strict=True):
            winners.append(tables["games"]["winner"])
        gain = _gain(before == side, after == side)
        if study.precision:
            games = next_look(games, (gain["ci_low"], gain["ci_high"]), study.precision)
    if has_draws(study.game.endings):
        gain |= {"draws_before": (before == DRAW).mean(), "draws_after": (after == DRAW).mean()}
    return gain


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
    us: Policies = None,
    jihadist: Policies = None,
    difficulty: Difficulties = None,
    decks: Decks | Sequence[str] = None,
    set: Changes = None,
    games: int | str | None = None,
    precision: float | str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    log: str | None = None,
    scheduler: Scheduler = None,
    progress: bool = True,
) -> pl.DataFrame:
    """The most promising moves of the side to move, best first, with their chances to win.

    Each is played out `games` times (1,000 by default), or until all have the `precision`, from
    only what that side can see. The games are played in this process, whatever `jobs` is.
    """
    asked = request(
        [scenario],
        us=us,
        jihadist=jihadist,
        difficulty=difficulty,
        decks=decks,
        changes=set,
        games=None if games is None else whole_number("games", games, 1, MOST_GAMES),
        precision=precision,
        seed=seed,
        log=log,
    )
    study = _plan("advise", asked)
    game = study.game
    notation = needed(game.moves, game, "labsim advise")
    if len(study.matchups) > 1:
        raise BadInput(
            f"advise takes one position, but the settings make {len(study.matchups)}: "
            "give one scenario, difficulty and length, and one policy for each side"
        )
    if scheduler is not None:
        raise BadInput("scheduler: advise plays in this process, not on a cluster; leave it out")
    if jobs is not None:
        whole_number("jobs", jobs, 1, MAX_JOBS)
    matchup = study.matchups[0]
    side = None if side is None else _side(game, side)
    moves = whole_number("moves", moves, 1, 200)
    mention_slow_engine()

    wins, cards = Counter[str](), dict[str, str]()
    played, wanted = 0, first_look(study.precision) if study.precision else study.games
    while played < wanted:
        with progress_bar(wanted - played, shown=progress) as advance:
            advice = notation.advise(
                matchup.scenario,
                [player.policy for player in matchup.players],
                side=side,
                moves=moves,
                samples=range(played, wanted),
                seed=study.seed,
                progress=advance,
            )
        for move, card, won in advice.moves:
            wins[move] += won
            cards[move] = card
        played = wanted
        if study.precision:
            wanted = max(
                next_look(played, wilson(n, played), study.precision) for n in wins.values()
            )
    for note in advice.notes:
        notify(note)
    rows = [
        (move, advice.side, cards[move], played, won / played, *wilson(won, played))
        for move, won in wins.most_common()
    ]
    columns = ["move", "side", "card", "games", "win_rate", "ci_low", "ci_high"]
    return pl.DataFrame(rows, schema=columns, orient="row")
