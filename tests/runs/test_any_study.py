"""Whatever a study file holds, it gives a study or a clear error that names the file."""

import datetime

import tomlkit
from hypothesis import example, given
from hypothesis import strategies as st

import labsim
from labsim.experiments import EXPERIMENTS
from labsim.runs.plan.study_file import study_keys
from tests.labyrinth.files.test_properties import examples, one_of

WORDS = [
    *("lets-roll", "Anaconda", "all", "random", "flowchart", "potent", "plays", "", " ", "."),
    *("invade:by_turn=x", "search:rollouts=-1", "heuristic:weights=1", "random:", ":", "=", "5%"),
    *("study.toml", "absent.toml", "absent.py:A", "\x00.toml", "\x00.py", "~nobody-at-all/a.toml"),
    *("prestige=4..5", "prestige=", "us=random", "1..0", "1,2", "1e400", "x" * 300 + ".toml"),
]
INNER = ["vs", "vary", "card", "lever", "target", "prestige", "us", "extends", "rules", "a.b", ""]
values = st.recursive(
    one_of(*WORDS, -1, 0, 2, 2**63 - 1, 0.1, float("nan"), True, datetime.date(2001, 9, 11)),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(one_of(*INNER), inner, max_size=2),
    max_leaves=4,
)


@examples(150, 5000)
@given(
    keys=st.dictionaries(
        one_of(*study_keys(EXPERIMENTS).ids, "gams"), values, min_size=1, max_size=2
    )
)
@example(keys={"us": "~nobody-at-all/a.toml"})
def test_any_keys_give_a_study_or_a_clear_error(tmp_path_factory, keys):
    file = tmp_path_factory.getbasetemp() / "study.toml"
    file.write_text(tomlkit.dumps({"scenarios": "lets-roll", **keys}), "utf-8")
    try:
        said = labsim.check(file)
    except labsim.BadInput as error:
        said = str(error)
    assert said.startswith("a valid") or "study.toml" in said
