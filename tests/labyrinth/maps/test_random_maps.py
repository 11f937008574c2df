"""On any map, games keep the rules' invariants, and what is written can be read."""

import itertools
import json
import random
import tomllib

import jsonschema
import numpy as np
import pytest

import labsim
from labsim import _loader
from labsim.games.labyrinth.data.world import countries_of
from labsim.games.labyrinth.scenario_files.json_schema import json_schema
from labsim.games.scenarios import to_toml
from labsim.plots import board_geometry as geometry
from tests.labyrinth.maps.support import digest, random_game, random_map, random_map_and_links
from tests.labyrinth.support import LABYRINTH, interpreted
from tests.labyrinth.test_invariants import inspect
from tests.loading import load
from tests.sizes import size


def test_invariants_hold_on_random_maps():
    for seed in range(size(48 if _loader.COMPILED else 6, 1200)):
        scenario, us, jihadist, keys = random_game(seed)
        inspect(scenario, us, jihadist, 2, seed, narrating=seed % 5 == 0, **keys)


@pytest.mark.skipif(not _loader.COMPILED, reason="there is no compiled engine to compare")
def test_the_interpreted_engine_plays_the_same_games_on_random_maps():
    maps = size(6, 60)
    assert interpreted("tests.labyrinth.maps.support", maps) == digest(maps)


def test_a_random_map_has_its_links_both_ways_and_survives_being_written_and_read():
    validator = jsonschema.Draft7Validator(json_schema())
    for seed in range(size(8, 200)):
        keys, links = random_map_and_links(random.Random(seed))
        scenario = load(keys)
        found = {(id_, b) for id_, c in countries_of(scenario).items() for b in c["adjacent"]}
        assert found == {pair for link in links for pair in itertools.permutations(link)}
        written = tomllib.loads(to_toml(scenario))
        assert load(written) == load(json.loads(json.dumps(scenario, sort_keys=True))) == scenario
        validator.validate(keys)
        validator.validate(written)


def test_a_replayed_move_is_legal_in_the_saved_position_before_it():
    in_new_countries = 0
    for seed in range(size(3, 60)):
        keys = {"extends": "anaconda", **random_map(random.Random(seed))}
        account = labsim.play(keys, us="random", jihadist="random", seed=seed)
        for entry in account.entries:
            if entry.play and "-land-" in entry.move and "+event-first" not in entry.move:
                assert labsim.resolve(account.position(entry.play - 1, exact=True), [entry.move])
                in_new_countries += 1
    assert in_new_countries


@pytest.mark.parametrize("seed", range(size(4, 100)))
def test_the_schematic_of_a_random_map_has_its_links_and_nothing_is_covered(seed):
    keys, links = random_map_and_links(random.Random(seed))
    layout = geometry.arranged(LABYRINTH.layout_of(load(keys)))
    (area,) = layout.areas
    drawn = {
        frozenset(pair)
        for ends in layout.links + layout.far_links + layout.new_links
        for pair in itertools.product(*(area.spaces if end == area.id else [end] for end in ends))
    }
    within = set(map(frozenset, itertools.combinations(area.spaces, 2)))
    assert drawn == links - within
    assert (area.note == "all adjacent") == (within <= links)

    boxes = {space.id: geometry.tile_box(space) for space in layout.spaces}
    for a, b in itertools.combinations(boxes.values(), 2):
        assert a[1] < b[0] or b[1] < a[0] or a[3] < b[2] or b[3] < a[2]
    ways = [*geometry.link_lines(layout), *geometry.routes(layout)]
    for ends, way in zip(layout.links + layout.new_links, ways, strict=True):
        x, y = np.concatenate([np.linspace(*leg, 300) for leg in itertools.pairwise(way)]).T
        for name, (left, right, top, bottom) in boxes.items():
            under = (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
            assert under.any() == (name in ends), (ends, name)
