"""Rule 9.5.1, against distances worked out here from the map's links."""

from collections import Counter

import pytest

import labsim
from labsim.games.labyrinth.data import COUNTRIES
from tests.labyrinth.rules.support import CHANCE_SAMPLES, MUSLIM, assert_chance, position

NON_MUSLIM = [name for name, country in COUNTRIES.items() if country["kind"] == "non-muslim"]
GOOD = {"canada", "france", "spain", "italy", "benelux", "germany", "india"}
FAIR = {"morocco", "yemen", "iraq", "jordan", "saudi-arabia", "gulf-states", "afghanistan"}
ONE_RESOURCE = {"libya", "sudan", "somalia", "jordan", "lebanon", "yemen", "afghanistan"}


def closest(start, candidates, patriot_act):
    reached = {start}
    while not reached & candidates:
        reached |= {
            other
            for country in reached
            for other in COUNTRIES[country]["adjacent"]
            if not (patriot_act and "united-states" in (country, other))
            or "canada" in (country, other)
        }
    return reached & candidates


@pytest.mark.parametrize(
    ("candidates", "mark", "events", "move", "pool"),
    [
        (FAIR, "fair", "", "bot 4", list(COUNTRIES)),
        (ONE_RESOURCE, "fair", "", "bot 26", MUSLIM),
        (GOOD, "soft", "patriot-act", "bot 4", NON_MUSLIM),
    ],
    ids=["plot anywhere", "jihad", "plot non-muslim under patriot act"],
)
def test_s7_m7_more_than_six_candidates_go_by_nearness(candidates, mark, events, move, pool):
    chances = Counter()
    for drawn in pool:
        nearest = closest(drawn, candidates, bool(events))
        chances.update(dict.fromkeys(nearest, 1 / len(nearest) / len(pool)))
    cells = "; ".join(f"{name} {mark} sleepers=2" for name in candidates)
    results = labsim.resolve(position(f"events={events}; {cells}"), [move], samples=CHANCE_SAMPLES)
    for name in candidates:
        hits = sum(result["countries"][name]["sleepers"] < 2 for result in results)
        assert_chance(hits, CHANCE_SAMPLES, chances[name], name)
