import polars as pl
import pytest
from polars.testing import assert_frame_equal

import labsim
from labsim import _loader
from tests.labyrinth.signature import signature
from tests.labyrinth.support import LABYRINTH, interpreted, tables
from tests.sizes import size


def test_the_signature_is_that_of_the_rules_and_policies_as_they_play():
    """After a change that is meant, copy the new value to SIGNATURE in labyrinth/game.py."""
    assert signature() == LABYRINTH.signature


def test_the_interpreted_engine_plays_the_same_games():
    assert interpreted("tests.labyrinth.signature").split() == [LABYRINTH.signature, "interpreted"]


def test_one_seed_gives_the_same_tables_with_one_job_or_two():
    study = {"jihadist": ["flowchart", "expert"], "games": 12, "seed": 5, "log": "plays"}
    one, two = (labsim.simulate("anaconda", jobs=jobs, progress=False, **study) for jobs in (1, 2))
    for table in ("games", "turns", "plays"):
        assert_frame_equal(getattr(one, table).collect(), getattr(two, table).collect())


@pytest.mark.parametrize(
    ("us", "jihadist", "games"),
    [
        ("heuristic", "heuristic", 40),
        ("expert", "flowchart", 40),
        ("expert", "expert", 12),
        ("search:rollouts=4", "flowchart", 4),
        ("search:rollouts=4", "search:rollouts=4", 2),
    ],
)
@pytest.mark.parametrize("scenario", ["lets-roll", "mission-accomplished"])
def test_a_game_does_not_depend_on_those_played_before_it(scenario, us, jihadist, games):
    """The players' caches are kept from game to game, and brought up to date bit by bit."""

    def moves(*batches):
        played = (tables(scenario, us, jihadist, ids, seed=2, log="plays") for ids in batches)
        plays = pl.concat(pl.DataFrame(each["plays"]) for each in played)
        return plays.sort("game_id", "play").select("game_id", "move").rows()

    ids = list(range(size(games, 25 * games) if _loader.COMPILED else 2))
    assert moves(ids) == moves(ids[::-1]) == moves(*([each] for each in ids))


def test_seeds_and_game_ids_give_different_games():
    openings = set()
    for seed in range(6):
        plays = pl.DataFrame(
            tables("lets-roll", "random", "random", 6, seed=seed, log="plays")["plays"]
        )
        openings |= {tuple(g["card"].head(6)) for _, g in plays.group_by("game_id")}
    assert len(openings) == 36


def test_one_card_more_leaves_the_others_in_their_order():
    def dealt(keys, seed):
        (position,) = labsim.resolve({"extends": "lets-roll", **keys}, ["end-turn"], seed=seed)
        us, jihadist = position["hands"]["us"], position["hands"]["jihadist"][::-1]
        return [card for pair in zip(jihadist, us, strict=True) for card in pair]

    for seed in range(20):
        with_more = dealt({"cards": {"saddam": {"copies": 9}}}, seed)
        printed = [card for card in with_more if card <= 120]
        assert printed == dealt({}, seed)[: len(printed)]
