import pytest

from labsim import Policy
from labsim.core.fast.answer_tape import Tape
from labsim.core.fast.policy_caller import PolicyCaller


class Counts(Policy):
    def __init__(self):
        self.games = 0

    def start(self, view):
        self.games += 1


class Lists(Counts):
    def __init__(self):
        self.games = []

    def start(self, view):
        self.games.append(view)


class Slotted(Counts):
    __slots__ = ("games",)


class CopiesItself(Counts):
    def __deepcopy__(self, memo):
        copy = Counts()
        copy.games = 10
        return copy


@pytest.mark.parametrize(
    ("kind", "games"), [(Counts, 1), (Lists, ["view"]), (Slotted, 1), (CopiesItself, 11)]
)
def test_each_game_starts_from_a_fresh_copy(kind, games):
    original = kind()
    caller = PolicyCaller(original, "mine", "us", Tape(["US"]), 0, True)
    for game_id in range(3):
        caller.start("view", game_id)
        assert caller.policy.games == games
    assert not original.games
