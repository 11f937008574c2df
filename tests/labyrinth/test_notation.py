"""What `replay` writes, `resolve` reads."""

import pytest

import labsim
from tests.labyrinth.support import SCENARIOS
from tests.sizes import size


@pytest.mark.parametrize("jihadist", ["flowchart", "random"])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_replayed_move_is_legal_in_the_position_before_it(scenario, jihadist):
    for game_id in range(size(1, 40)):
        account = labsim.play(scenario, us="random", jihadist=jihadist, seed=3, game_id=game_id)
        for entry in account.entries:
            # On other dice an event that comes first may spoil the operation that follows.
            if entry.play and "+event-first" not in entry.move:
                (after,) = labsim.resolve(account.position(entry.play - 1), [entry.move])
                card = int(entry.move.split()[1])
                assert (card in after["hands"][entry.side]) == entry.move.endswith("hold")


def test_names_may_be_typed_as_printed():
    position = {"extends": "lets-roll"}
    typed = labsim.resolve(position, ["US Patriot Act Deploy Track Gulf States 3"])
    assert typed == labsim.resolve(position, ["us 43 deploy track gulf-states 3"])
    assert typed[0]["countries"]["gulf-states"]["troops"] == 5


@pytest.mark.parametrize(
    ("move", "hint"),
    [
        ("us 43 disrupt irak", "did you mean iraq"),
        ("us 431 event", "no card has the number 431"),
        ("usa 43 event", "did you mean us"),
        ("jihadist 81 travel iraq syria", "FROM:TO"),
        ("us 43 event iraq", "after 'with'"),
        ("us 43", "a use is missing"),
    ],
)
def test_an_unreadable_move_says_what_is_wrong(move, hint):
    with pytest.raises(labsim.UnreadableMove, match=hint):
        labsim.resolve("lets-roll", [move])


def test_an_answer_that_only_some_dice_call_for_is_used_when_they_do():
    position = {"players": 2, "countries": {"iran": {"sleepers": 1}}}
    results = labsim.resolve(position, ["jihadist 81 plot iran with 3"], samples=60)
    assert {tuple(result["countries"]["iran"]["plots"]) for result in results} == {(), (3,)}


def test_an_answer_that_no_dice_call_for_is_refused():
    with pytest.raises(labsim.IllegalMove, match="iraq"):
        labsim.resolve("lets-roll", ["us 43 event with iraq"])


def test_the_set_up_lists_the_opening_hands():
    position = {"extends": "lets-roll", "hands": {"us": [19, 43], "jihadist": [90]}}
    assert labsim.play(position, us="random").entries[0].lines == (
        "US hand: 19 Kemalist Republic, 43 Patriot Act",
        "Jihadist pile: 90 Quagmire",
    )
