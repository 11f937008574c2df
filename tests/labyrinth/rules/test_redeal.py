"""What one side cannot see (5.3.2, 8.5.4) has no bearing on a fresh deal."""

import pytest

import labsim
from labsim.core.fast.random_streams import Stream
from labsim.games.labyrinth.rules.constants import JIHADIST, US
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.redeal import redeal
from labsim.games.labyrinth.scenario_files.position import write_position
from labsim.games.labyrinth.seating import Seating
from tests.labyrinth.rules.support import holds, position


def redealt(text, side, seed, game_id=0):
    scenario = labsim.show(position(text))
    seating = Seating(scenario, 0)
    game = seating.match(Player(US), Player(JIHADIST))
    seating.opening.lay_out(game, seating.key, game_id)
    stream = Stream()
    stream.seed(seed, 0, 0)
    redeal(game.state, side, stream)
    return write_position(game, scenario) | {"order": game.state.deck.to_list()}


@pytest.mark.parametrize(
    ("side", "known", "one", "other", "kept"),
    [
        (
            US,
            "players=2 hands.us=6,7 shown=49",
            "hands.jihadist=49,50,51; iran plots=1,3",
            "hands.jihadist=90,91,49; iran plots=2,2",
            "hands.us=6,7 hands.jihadist~49 hands.jihadist.count=3; iran plots.count=2",
        ),
        (
            US,
            "hands.us=6,7 shown=49,50",
            "hands.jihadist=49,50; iran plots=3",
            "hands.jihadist=49,50; iran plots=1",
            "hands.jihadist=49,50",
        ),
        (
            US,
            "hands.us=6,7 shown=49,50 pile_shuffled=true",
            "hands.jihadist=49,50",
            "hands.jihadist=50,49",
            "hands.jihadist~49 hands.jihadist~50",
        ),
        (
            US,
            "players=2 events=nest hands.us=6 hands.jihadist=; iran plots_seen=up-to-1",
            "wmd_available=1; iran plots=1; united-states plots=wmd,2",
            "iran plots=wmd; united-states plots=wmd,3",
            "united-states plots~wmd !plots=wmd,wmd; iran !plots~2 !plots~3",
        ),
        (
            JIHADIST,
            "players=2 hands.jihadist=49,50; iran plots=3",
            "hands.us=6,7",
            "hands.us=19,43",
            "hands.jihadist=49,50 hands.us.count=2; iran plots=3",
        ),
    ],
    ids=["hand and plots", "pile in order", "shuffled pile", "nest", "jihadist"],
)
def test_8_5_4_a_redeal_keeps_what_is_known_and_nothing_else(side, known, one, other, kept):
    deals = [redealt(f"{known}; {one}", side, seed) for seed in range(4)]
    for seed, deal in enumerate(deals):
        assert holds(deal, kept)
        assert deal == redealt(f"{known}; {other}", side, seed, game_id=1)
    assert deals[0] != deals[1]
