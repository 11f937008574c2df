from labsim.games.terror_war.data.components import components
from tests import loading

BUILT_IN = ("tw-historical", "tw-total-war", "tw-small-axis", "tw-global-posture")


def load(changes=None, source="tw-historical", **options):
    return loading.load(source, changes, **options)


def in_force(changes=None, source="tw-historical", **options):
    return components(load(changes, source, **options))


def refusal(changes=None, source="tw-historical"):
    return loading.refusal(source, changes)


def fields(thing, skipping=("rules", "values")):
    """An engine object as plain data. Compiled ones have no `vars`."""
    if isinstance(thing, int | float | str):
        return thing
    if hasattr(thing, "__len__"):
        return [fields(item) for item in thing]
    names = [name for name in dir(thing) if name[0] != "_" and name not in skipping]
    values = {name: getattr(thing, name) for name in names}
    return {name: fields(value) for name, value in values.items() if not callable(value)}
