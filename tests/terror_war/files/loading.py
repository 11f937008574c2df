import pytest

from labsim.engine.errors import BadInput
from labsim.games.scenarios import load_scenario
from labsim.games.terror_war.data.components import components

BUILT_IN = ("tw-historical", "tw-total-war", "tw-small-axis", "tw-global-posture")


def load(changes=None, source="tw-historical", **options):
    return load_scenario(source, changes, **options)[1]


def in_force(changes=None, source="tw-historical", **options):
    return components(load(changes, source, **options))


def refusal(changes=None, source="tw-historical"):
    with pytest.raises(BadInput) as caught:
        load(changes, source)
    return str(caught.value)
