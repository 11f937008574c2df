"""Every public name is documented, and its example runs."""

import ast
import doctest
import inspect
import re

import joblib
import pytest

import labsim
import labsim.envs
from labsim import _loader
from labsim.games.labyrinth import view as labyrinth
from labsim.games.labyrinth.data.deck import Card
from labsim.games.terror_war import view as terror_war

WITH_METHODS = ("Run", "Account", "Position", "Experiment", "Training", "Tournament", "Policy")
WITH_METHODS += ("LiveGame",)
OF_VIEWS = (".playable", ".units_at", ".imagine", ".observation", ".action_mask")


def members(kind):
    """The public methods and properties that labsim gives a class."""
    for name, member in inspect.getmembers(kind):
        code = member.fget if isinstance(member, property) else member
        if not name.startswith("_") and inspect.isfunction(code):
            yield f"{kind.__name__}.{name}", member


NAMES = {name: getattr(labsim, name) for name in {*labsim.__all__, "list"} - {"charts", "stats"}}
NAMES |= {f"charts.{name}": getattr(labsim.charts, name) for name in labsim.charts.__all__}
NAMES |= {f"stats.{name}": getattr(labsim.stats, name) for name in labsim.stats.__all__}
NAMES |= {name: member for kind in WITH_METHODS for name, member in members(NAMES[kind])}
NAMES |= {
    f"{kind.__module__}.{kind.__name__}": kind
    for kind in (
        Card,
        labyrinth.CountryView,
        terror_war.CountryView,
        terror_war.UnitView,
        terror_war.BattleView,
    )
}
NAMES |= {
    name: member
    for kind in (labsim.View, labsim.TerrorWarView, labyrinth.CountryView)
    for name, member in members(kind)
    if isinstance(member, property) or name.endswith(OF_VIEWS)
}
NAMES |= {"as_policy": labsim.envs.as_policy, "env": labsim.envs.labyrinth_v0.env}
PROPERTIES = sorted(name for name in NAMES if isinstance(NAMES[name], property))
CALLABLES = sorted(NAMES.keys() - PROPERTIES)


def arguments(public):
    if public is labsim.Options:
        return set(public.__annotations__)
    if inspect.isclass(public):  # Users make policies; labsim makes the other objects.
        public = public.__init__ if issubclass(public, labsim.Policy) else None
    if not inspect.isfunction(public):
        return set()
    return inspect.signature(inspect.unwrap(public)).parameters.keys() - {"self"}


def docstring_of(name):
    if name != "Decision":
        return NAMES[name].__doc__ or ""
    # A compiled class keeps no docstring, and the reference is made from its source.
    source = (_loader.ROOT / "core/fast/decision.py").read_text("utf-8")
    return next(ast.get_docstring(n) for n in ast.parse(source).body if isinstance(n, ast.ClassDef))


def described(docstring):
    section = re.search(r"^(?:Args|Attributes):\n((?:    .*\n?)+)", docstring, re.MULTILINE)
    return set(re.findall(r"^    \**(\w+): \S", section[1], re.MULTILINE)) if section else set()


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return labsim.simulate("lets-roll", games=200, jobs=1, out=tmp_path_factory.mktemp("run"))


@pytest.mark.parametrize("name", PROPERTIES)
def test_a_property_says_what_it_is(name):
    assert NAMES[name].__doc__


@pytest.mark.parametrize("name", CALLABLES)
def test_the_arguments_are_described(name):
    public = NAMES[name]
    found = described(inspect.cleandoc(public.__doc__ or ""))
    assert found >= arguments(public)
    assert inspect.isclass(public) or found == arguments(public)


@pytest.mark.parametrize("name", CALLABLES)
def test_there_is_an_example_and_it_runs(name, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"labsim": labsim, "run": run, "__name__": "__main__"}
    test = doctest.DocTestParser().get_doctest(docstring_of(name), names, name, None, 0)
    assert test.examples
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    failures = []
    with joblib.parallel_config(n_jobs=1):
        runner.run(test, out=failures.append)
    assert not failures, "".join(failures)
