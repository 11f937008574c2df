import labsim
from labsim.api.benchmark_full import _repeat


def test_the_large_run_of_the_memory_benchmark_is_whole(one_game, tmp_path):
    small = labsim.open_run(one_game)
    _repeat(small, tmp_path, 3)
    large = labsim.open_run(tmp_path)
    assert large.complete
    assert large.games.collect()["game_id"].to_list() == [0, 1, 2]
    assert len(large.turns.collect()) == 3 * len(small.turns.collect())
