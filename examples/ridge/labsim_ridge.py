"""Ridge: a climber races the night to a summit, and the storm has a few gusts to spend.

Each day the storm may blow, and then the climber climbs or rests. A climb rolls a die. Up to
`slip`, or two more in a gust, the climber falls. Otherwise a roll from 3 gains a step.
"""

import labsim

SUMMIT = 3


def careful(view, decision):
    """Rests in a gust, if there is a day to spare."""
    climb, rest = decision.options
    return rest if view.windy and view.days > SUMMIT - view.height else climb


def bold(view, decision):
    """Climbs every day."""
    climb, _rest = decision.options
    return climb


def patient(view, decision):
    """Saves its gusts for the last days."""
    blow, wait = decision.options
    return blow if view.days <= view.gusts + 1 else wait


# What a position holds: each key's value at the start, and the values that it can take.
SETUP = {
    "height": (0, range(SUMMIT + 1)),
    "days": (6, range(31)),
    "gusts": (2, range(31)),
    "slip": (1, range(7)),
    "windy": (0, range(2)),
}
# The built-in scenarios, and each side's built-in policies. The first of each is the default.
PRESETS = {
    "ridge-summer": {"name": "Summer Ridge", "slip": 0},
    "ridge-winter": {"name": "Winter Ridge", "gusts": 3},
}
STRATEGIES = {"climber": {"careful": careful, "bold": bold}, "storm": {"patient": patient}}


class Ridge(labsim.Game):
    id = "ridge"
    name = "Ridge"
    sides = ("climber", "storm")
    setup = SETUP
    presets = PRESETS
    strategies = STRATEGIES
    tracks = (labsim.Track("height", "Height", 0, SUMMIT), labsim.Track("gusts", "Gusts", 0, 3))
    endings = (
        labsim.Ending("summit", "climber", "Summit", "the climber reached the top"),
        labsim.Ending("fall", "storm", "Fall", "the climber fell"),
        labsim.Ending("nightfall", "storm", "Nightfall", "the days ran out"),
    )

    def play_turn(self, turn):
        state = turn.state
        if state["days"] == 0:
            return "nightfall"
        state["windy"] = 0
        if state["gusts"] and turn.ask("storm", "weather", ["blow", "wait"]) == "blow":
            state["gusts"] -= 1
            state["windy"] = 1
        if turn.ask("climber", "route", ["climb", "rest"]) == "climb":
            roll = turn.roll(6)
            if roll <= state["slip"] + 2 * state["windy"]:
                return "fall"
            if roll >= 3:
                state["height"] = min(state["height"] + 1, SUMMIT)
        state["days"] -= 1
        if state["height"] == SUMMIT:
            return "summit"
        return None if state["days"] else "nightfall"
