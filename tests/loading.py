"""Loading a scenario of any game, or failing to."""

from pathlib import Path

import pytest

from labsim.errors import BadInput
from labsim.games.scenarios import load_scenario

ROOT = Path(__file__).parents[1]


def load(source, changes=None, **options):
    return load_scenario(source, changes, **options)[1]


def refusal(source, changes=None):
    with pytest.raises(BadInput) as caught:
        load(source, changes)
    return str(caught.value)
