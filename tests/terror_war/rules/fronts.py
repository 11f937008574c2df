"""Positions and readings that the military and event tests share."""

from tests.terror_war.rules.support import Game

FOUR = ("us-regular-1", "us-regular-2", "us-regular-3", "us-regular-4")
"""A garrison. Round Iraq's objectives they stand in Baghdad, Basra, Fallujah and Mosul."""
GUARD = ("us-guard-1", "us-guard-2", "us-guard-3", "us-guard-4")
BOXES = {"us-box", "europe-box", "asia-box"}
IRAN_ARMY = ("iran-army-1", "iran-army-2", "iran-army-3", "iran-army-4")
"""They start in Tehran, Isfahan, Khorramshar and Hormuz."""
SYRIA_ARMY = ("syria-army-1", "syria-army-2", "syria-army-3")
PHASE_D = "enemy-operations"


def quiet(changes=None, strategy="axis-of-evil"):
    """The set-up with no insurgents, and no DO to cancel an event with."""
    return Game(strategy, changes).without_insurgents()


def occupied_iraq(changes=None):
    return quiet(changes).conquer("iraq", *FOUR)


def only(*names):
    """A script in which just these units or countries say yes."""
    return dict.fromkeys(names, "yes")


def asked_of(game, kind):
    """The Western units that a question came up for."""
    return {subjects[0] for asked, subjects, _, _ in game.record.questions if asked == kind}
