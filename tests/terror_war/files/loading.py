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


def fields(thing, skipping=("rules", "values")):
    """An engine object as plain data. Compiled ones have no `vars`."""
    if isinstance(thing, int | float | str):
        return thing
    if hasattr(thing, "__len__"):
        return [fields(item) for item in thing]
    names = [name for name in dir(thing) if name[0] != "_" and name not in skipping]
    values = {name: getattr(thing, name) for name in names}
    return {name: fields(value) for name, value in values.items() if not callable(value)}
