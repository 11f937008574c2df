"""What the tests of networks share."""

import labsim
from labsim.core.networks import Networks, write_networks
from labsim.games.labyrinth.expert import DESIGN
from labsim.learning.network_fitting import random_network

SMALL = {"rounds": 1, "positions": 60, "games": 2, "test_games": 2, "jobs": 1, "progress": False}
SMALL |= {"rate": 0.01, "final_rate": 0.01}  # or so little would change no whole number


def untrained(path, sections=("us-solitaire",), seed=0):
    """Write a file of random networks."""
    networks = {name: random_network(DESIGN.inputs, seed) for name in sections}
    write_networks(path, Networks("labyrinth", DESIGN.inputs, networks))
    return path


def train(out, scenarios="lets-roll", **options):
    return labsim.train(scenarios, out=out, **SMALL | options)
