"""Checking that users' policies repeat their games, by playing some a second time.

This notices whatever changes a policy's play: its code, its data, its surroundings or its own luck.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path

import polars as pl

from labsim.errors import BadInput
from labsim.runs.cleanup import joblib_is_sequential, scratch_folder
from labsim.runs.execute.workers import Workers
from labsim.runs.plan.study import Matchup, Study
from labsim.runs.policies.own_modules import PROGRAM
from labsim.runs.store.shards import Shard
from labsim.runs.store.writer import scratch_file

TRIAL_GAMES = 20
FEWEST_CHECKED = 50
STRETCHES = 8
CURE = (
    "A policy must take all its randomness from view.rng, sort a set before it picks from it, and "
    "keep nothing from one game to the next."
)

Answers = dict[tuple[int, int], bytes]
"""The choices that were made, by a matchup's index and a game's id."""


def games_to_check(stored: int) -> int:
    """A change that so many games miss is smaller than the run's own 95% interval.

    With 95% confidence, n equal games put the share that differ below 3/n. The interval reaches
    up to 1/sqrt(stored) either way.
    """
    return min(stored, max(FEWEST_CHECKED, math.ceil(3 * math.sqrt(stored))))


def changed_policies(
    study: Study, workers: Workers, folder: Path, shards: Sequence[Shard]
) -> list[str]:
    """A sentence for each matchup whose users' policies no longer play a run's stored games."""
    own = {index for index, matchup in enumerate(study.matchups) if _users(matchup)}
    own -= {index for index in own if study.matchups[index].has_person}
    sample = [
        stretch for index in own for stretch in _sample([s for s in shards if s.matchup == index])
    ]
    stored: Answers = {}
    for shard, ids in sample:
        stored |= _read((folder / "answers" / shard.name).read_bytes(), shard.matchup, ids)
    wanted = [(shard.matchup, ids) for shard, ids in sample]
    differing = _differing(stored, _play(workers, study.matchups, wanted, study.seed))
    return [
        f"{_users(study.matchups[index])} does not play stored game {game_id} as it did. Its code "
        f"or data has changed since the run began, or it cannot repeat a game. {CURE}"
        for index, game_id in differing.items()
    ]


def check_policies(study: Study, workers: Workers, *, paired: bool) -> None:
    """Refuse a user's policy whose games would depend on where or when they are played.

    An object that draws on the user's modules is checked whenever workers are to play it, since
    they read those modules anew. Before `paired` games, every user's policy is.
    """
    firsts = {id(p.policy): (p, m) for m in reversed(study.matchups) for p in m.players}
    for player, matchup in firsts.values():
        if player.built_in or matchup.has_person:
            continue
        is_object, shared_out = player.modules is PROGRAM, not workers.plays_here
        modules = player.for_workers[1] if is_object and shared_out else None
        if not (paired or (modules and modules.sources)):
            continue
        wanted = [(0, range(min(TRIAL_GAMES, study.games)))]
        # A set's order differs by process, so one job too plays a second time in a worker.
        jobs = 1 if is_object or joblib_is_sequential() else 2
        with Workers(1) as here, nullcontext(workers) if shared_out else Workers(jobs) as elsewhere:
            first, second = (_play(w, [matchup], wanted, study.seed) for w in (here, elsewhere))
        if differing := _differing(first, second):
            stale = (
                " If a module of yours has changed since it was imported, start Python again or "
                "name the policy by its file."
            )
            raise BadInput(
                f"{_users(matchup)} played game {differing[0]} twice, and not in the same way. "
                f"{CURE}{stale if modules and modules.sources else ''}"
            )


def _users(matchup: Matchup) -> str:
    sides = zip(matchup.game.sides, matchup.players, strict=True)
    return " or ".join(f"{side} policy {p.name}" for side, p in sides if not p.built_in)


def _sample(shards: Sequence[Shard]) -> list[tuple[Shard, range]]:
    """Stretches of one matchup's games, spread evenly from its first game to its last."""
    stored = sum(shard.games for shard in shards)
    length = math.ceil(games_to_check(stored) / STRETCHES)
    starts = [(stored - length) * number // (STRETCHES - 1) for number in range(STRETCHES)]
    sample, passed, reached = [], 0, 0
    for shard in shards:
        for start in starts:
            first, last = max(start, passed, reached), min(start + length, passed + shard.games)
            if first < last:
                offset, reached = shard.start - passed, last
                sample.append((shard, range(first + offset, last + offset)))
        passed += shard.games
    return sample


def _play(
    workers: Workers, matchups: Sequence[Matchup], wanted: Iterable[tuple[int, range]], seed: int
) -> Answers:
    answers: Answers = {}
    with scratch_folder() as scratch:
        for shard in workers.play(matchups, wanted, scratch, seed=seed, log="games"):
            data = scratch_file(scratch, shard, "answers").read_bytes()
            answers |= _read(data, shard.matchup, range(shard.start, shard.stop))
    return answers


def _read(data: bytes, matchup: int, ids: range) -> Answers:
    rows = pl.read_parquet(data, columns=["game_id", "choices"]).iter_rows()
    return {(matchup, game_id): choices for game_id, choices in rows if game_id in ids}


def _differing(first: Answers, second: Answers) -> dict[int, int]:
    """For each matchup that has one, the first game that went otherwise."""
    found: dict[int, int] = {}
    for matchup, game_id in sorted(key for key in first if first[key] != second[key]):
        found.setdefault(matchup, game_id)
    return found
