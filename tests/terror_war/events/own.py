"""A designer's event, `mine`, as the loader reads it."""

from tests.terror_war.files.loading import load
from tests.terror_war.rules.support import Game

CELL = {"event_tables.early.cells.1-1": "mine"}


def changes(**keys):
    return {"events": load({"events.mine": {"name": "Mine", **keys}})["events"]}


def game_with(*effects, **keys):
    return Game(changes=changes(effects=list(effects), **keys))


def played(*effects, **keys):
    return game_with(*effects, **keys).event("mine")
