import shutil

import pytest

from labsim.games import GAMES, scenarios
from tests.third_game.ridge import Ridge

FILES = {"north-face": 'game = "ridge"\n', "south-face": 'game = "ridge"\nslip = 6\n'}


@pytest.fixture(scope="module", autouse=True)
def ridge(tmp_path_factory):
    """All that adding a game takes: its line in `GAMES`, and its scenarios' files."""
    folder = shutil.copytree(scenarios.shipped_folder(), tmp_path_factory.mktemp("ridge") / "files")
    for name, text in FILES.items():
        (folder / f"{name}.toml").write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(GAMES, "ridge", Ridge())
        patch.setattr(scenarios, "shipped_folder", lambda: folder)
        yield
