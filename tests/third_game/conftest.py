import pytest

from labsim.games import GAMES
from tests.third_game.ridge import Ridge


@pytest.fixture(scope="module", autouse=True)
def ridge():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(GAMES, "ridge", Ridge())
        yield
