"""The environments, by their libraries' own checks and against the batch."""

import copy
import os
import zlib

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import labsim
import labsim.envs
from labsim.envs import as_policy, labyrinth_v0
from tests.stepping.support import batch

IDS = ["labsim/Labyrinth-v0", "labsim/TerrorWar-v0"]
REWARDS = {"us": 1, "draw": 0, "jihadist": -1, "terror": -1}


def hashing(observation, mask):
    legal = np.flatnonzero(mask)
    return legal[zlib.crc32(observation.tobytes() + mask.tobytes()) % len(legal)]


def unmasked(observation, mask):
    return zlib.crc32(observation.tobytes()) % (len(mask) + 9) - 4


def episode(env, model, **reset):
    observation, info = env.reset(**reset)
    rewards, over = [], False
    while not over:
        assert observation in env.observation_space
        observation, reward, over, cut, info = env.step(model(observation, info["action_mask"]))
        assert not cut
        assert (info["action_mask"] == env.unwrapped.action_masks()).all()
        rewards.append(reward)
    assert not any(rewards[:-1])
    assert not info["action_mask"].any()
    return rewards[-1], info


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", IDS)
def test_gymnasium_finds_no_fault(name):
    check_env(gymnasium.make(name).unwrapped)


@pytest.mark.filterwarnings("error", "ignore:We recommend agents", "ignore:Action mask numpy array")
def test_pettingzoo_finds_no_fault():
    api_test(labyrinth_v0.env(), num_cycles=1000)
    seed_test(labyrinth_v0.env)
    assert pettingzoo.make("aec", "labsim/labyrinth-v0").possible_agents == ["us", "jihadist"]


@pytest.mark.parametrize("model", [hashing, unmasked])
@pytest.mark.parametrize(
    ("name", "side", "setting"),
    [
        (IDS[0], "us", {"scenario": "anaconda", "difficulty": "potent"}),
        (IDS[0], "us", {"scenario": "lets-roll", "jihadist": "random"}),
        (IDS[0], "jihadist", {"scenario": "lets-roll", "us": "heuristic", "set": {"players": 2}}),
        (IDS[1], "us", {"scenario": "tw-total-war"}),
    ],
)
def test_episodes_are_the_games_that_the_model_plays_in_a_run(name, side, setting, model):
    env = gymnasium.make(name, **setting)
    for game_id, row in enumerate(batch(3, 7, **setting, **{side: as_policy(model)})):
        reward, info = episode(env, model, seed=None if game_id else 7)
        game = env.unwrapped.game
        assert (game.seed, game.game_id, len(game.history)) == (7, game_id, row["decisions"])
        assert reward == REWARDS[info["winner"]] * (1 if side == "us" else -1)
        assert (info["winner"] == "us") == row["us_won"]


def test_two_agents_play_the_game_of_two_policies_and_each_gets_its_reward():
    env, policy = labyrinth_v0.env("anaconda"), as_policy(hashing)
    for game_id, row in enumerate(batch(2, 7, scenario="anaconda", us=policy, jihadist=policy)):
        env.reset(seed=7, options={"game_id": game_id})
        rewards = {}
        for agent in env.agent_iter():
            seen, rewards[agent], over, _, _ = env.last()
            env.step(None if over else hashing(seen["observation"], seen["action_mask"]))
        assert len(env.unwrapped.game.history) == row["decisions"]
        assert rewards["us"] == -rewards["jihadist"] == (1 if row["us_won"] else -1)


def test_an_action_outside_the_mask_is_taken_as_the_lowest_legal_one():
    env = gymnasium.make(IDS[0], set={"hands.us": [43, 3, 19]})
    for action, card in [(19, 19), (np.array(43), 43), (4, 3), (-1, 3), (10**6, 3)]:
        env.reset(seed=0)
        info = env.step(action)[-1]
        assert (env.unwrapped.game.decision.card, info["illegal_action"]) == (card, action != card)
    with pytest.raises(labsim.BadInput, match="whole number"):
        env.step("event")


def test_a_game_that_is_over_before_the_first_decision_pays_its_reward_once():
    env = gymnasium.make(IDS[0], set={"rules.islamist_resources_to_win": 1})
    assert np.flatnonzero(env.reset(seed=0)[1]["action_mask"]).tolist() == [0]
    assert [env.step(0)[1:3] for _ in range(2)] == [(-1, True), (0, True)]


def test_seeds_come_from_reset_or_the_keywords_or_else_from_chance():
    env = gymnasium.make(IDS[0], seed=5, game_id=17)
    resets = [{}, {}, {"seed": 6}, {"options": {"game_id": 3}}, {}]
    infos = [env.reset(**each)[1] for each in resets]
    assert [(i["seed"], i["game_id"]) for i in infos] == [(5, 17), (5, 18), (6, 17), (6, 3), (6, 4)]
    assert len({gymnasium.make(IDS[0]).reset()[1]["seed"] for _ in range(2)}) == 2


@pytest.mark.filterwarnings("ignore:.*fork")
def test_vector_environments_agree_in_this_process_and_in_others():
    found = []
    for mode in ("sync", "async"):
        envs = gymnasium.make_vec(IDS[0], 2, vectorization_mode=mode, scenario="anaconda")
        seen, info = envs.reset(seed=3)
        assert info["seed"].tolist() == [3, 4]
        rewards = []
        for _ in range(150):
            seen, reward, _, _, info = envs.step(info["action_mask"].argmax(axis=1))
            rewards += reward[reward != 0].tolist()
        found.append((seen.tolist(), rewards))
        envs.close()
    assert found[0] == found[1]
    assert found[0][1]


def test_a_copy_of_an_environment_plays_on_by_itself():
    env = gymnasium.make(IDS[0])
    action = env.reset(seed=1)[1]["action_mask"].argmax()
    assert (copy.deepcopy(env).step(action)[0] == env.step(action)[0]).all()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"scenario": "tw-historical"}, "scenario of Terror War"),
        ({"us": "random"}, "none is left"),
        ({"difficulty": "hard"}, "unknown difficulty"),
    ],
)
def test_bad_keywords_are_explained(keywords, message):
    with pytest.raises(labsim.BadInput, match=message):
        gymnasium.make(IDS[0], **keywords)


def test_a_model_is_not_copied_for_each_game():
    class Model:
        def __call__(self, observation, mask):
            return mask.argmax()

        def __deepcopy__(self, memo):
            raise AssertionError

    assert len(batch(3, scenario="lets-roll", us=as_policy(Model()))) == 3


def test_a_model_plays_in_workers_as_it_does_here(tmp_path):
    weights = np.random.default_rng(0).random(len(labsim.start().actions))

    def model(observation, mask):
        (tmp_path / str(os.getpid())).touch()
        return (weights * mask).argmax()

    there, here = (labsim.simulate(us=as_policy(model), games=6, jobs=jobs) for jobs in (2, 1))
    assert there.games.collect().equals(here.games.collect())
    assert len(list(tmp_path.iterdir())) > 1


@pytest.mark.parametrize("name", ["labsim/Labyrinth-v0", "labsim/TerrorWar-v0"])
def test_a_made_environment_gives_its_mask_and_needs_a_reset(name):
    env = gymnasium.make(name)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    _, info = env.reset(seed=1)
    assert env.action_masks().tolist() == info["action_mask"].tolist()
