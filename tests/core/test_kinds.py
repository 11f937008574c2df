import pickle

import numpy as np
import pytest

from labsim.errors import BadInput
from labsim.input.dotted_keys import nested
from labsim.input.field_types import Choice, Flag, Integer, ListOf, Maybe, Table, Text, read

SIDE = Choice("side", ["us", "jihadist"])
FORM = Table({"hand_size": Integer(1, 9), "inner": Table({"a": Flag(), "b": SIDE})})


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        *((Integer(-9, 9), typed, 7) for typed in (" 7 ", "07", "+7", 7.0, "7.0", np.int8(7))),
        (Integer(-9, 9), "\u22122", -2),
        (Integer(0, 2**63), str(2**62 + 1), 2**62 + 1),
        *((Flag(), typed, True) for typed in (True, "YES", " true", 1, np.True_)),
        *((Flag(), typed, False) for typed in (False, "No", "0", np.False_)),
        (SIDE, " Jihadist ", "jihadist"),
        (Choice("marker", [1, 2]), "2.0", 2),
        (Text(), " Cafe\u0301  2001 ", "Caf\u00e9 2001"),
        (Text(), 2001, "2001"),
        (Maybe(SIDE), "None", None),
        *((ListOf(Integer(1, 9)), typed, [1, 2]) for typed in ("1, 2", "[1,2]", range(1, 3))),
        (ListOf(Integer(1, 9)), np.array([1, 2]), [1, 2]),
        (ListOf(SIDE), "[US, 'jihadist']", ["us", "jihadist"]),
        (ListOf(SIDE), "us", ["us"]),
        (ListOf(SIDE), "", []),
        (FORM, {"Hand Size": "3", "inner": "{a = true}"}, {"hand_size": 3, "inner": {"a": True}}),
        (FORM, {"inner": {"a": 0}, "Inner": {"b": "US"}}, {"inner": {"a": False, "b": "us"}}),
    ],
)
def test_values_are_read_as_typed(kind, typed, value):
    assert repr(kind.read(typed)) == repr(value)


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        *((Integer(0, 9), typed) for typed in (True, 1.5, "1,5", 10, -1, "nan", None, [1])),
        pytest.param(Integer(0, 9), 10**5000, id="huge"),
        *((Flag(), typed) for typed in (2, -1, "maybe", "", None)),
        *((Choice("marker", [1, 2]), typed) for typed in (True, -1, "-1", 1.5, [1])),
        *((Text(5), typed) for typed in ("too long", "\x1b[31m", "\ud800", ["a"], None)),
        *((ListOf(SIDE, 1), typed) for typed in (["us", "us"], {"us": 1}, None, [None])),
        (FORM, 3),
    ],
)
def test_other_values_are_refused(kind, typed):
    with pytest.raises(BadInput):
        kind.read(typed)


def test_one_error_holds_every_problem_and_survives_pickling():
    keys = {"hand_sise": 1, "hand_size": 2, "HAND SIZE": 3, "inner": {"a": 5, "b": "us"}}
    with pytest.raises(BadInput) as caught:
        read(FORM, keys, "form.toml")
    assert str(pickle.loads(pickle.dumps(caught.value))).splitlines() == [
        "3 problems:",
        "  form.toml: hand_sise: unknown key; did you mean hand_size?",
        "  form.toml: hand_size: is given twice, as 2 and 3; keep one",
        "  form.toml: inner.a: must be true or false, not 5",
    ]
    assert caught.value.readable == {"hand_size": 2, "inner": {"b": "us"}}


def test_a_flood_of_problems_is_cut_short():
    with pytest.raises(BadInput, match="the first 40 problems") as caught:
        FORM.read({f"key{n}": 1 for n in range(50_000)})
    assert len(str(caught.value).splitlines()) == 41


def test_dotted_keys_open_into_tables_without_touching_the_original():
    keys = {"a": {"b": {"c": 1}}, "a.b.d": 2, "e.f": 3}
    assert nested(keys) == {"a": {"b": {"c": 1, "d": 2}}, "e": {"f": 3}}
    assert keys["a"] == {"b": {"c": 1}}
