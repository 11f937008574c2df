"""Gather the C that mypyc writes into a few units, which `setup.py` compiles side by side.

Two thirds of that C sets up modules and classes, or passes values to and from Python. It is cold:
optimising it would take long and gain nothing. Functions move here, but none is changed.
"""

import re
from typing import NamedTuple

FUNCTION = re.compile(r"(?m)^(?!static )(\w[^\n=;]*?\b(CPyDef_\w+)\(.*\)) \{\n(?:.*\n)*?\}\n")
STATIC = re.compile(r"(?m)^static [^=(;]*?(\w+) *[\[(=;]")
INCLUDE = re.compile(r"(?m)^#include .*\n")
LONGEST_HOT_CONSTRUCTOR = 200
"""In lines. The longer ones read a game's rules or weights, once for many games."""


class Unit(NamedTuple):
    name: str
    code: str
    hot: bool


def split(shared: list[str], games: dict[str, list[str]]) -> list[Unit]:
    """Given the C of each module: a hot and a cold unit for each game, and one for what they share.

    The hot units come first, since they take longest.
    """
    includes = "".join(INCLUDE.findall(shared[0]))
    helpers = "".join(_hot_and_cold(module)[0] for module in shared)
    units = [Unit("shared", "".join(shared), hot=True)]
    for game, modules in games.items():
        hot, cold = map("".join, zip(*map(_hot_and_cold, modules), strict=True))
        units.append(Unit(game, includes + _private_copy(helpers) + hot, hot=True))
        units.append(Unit(f"{game}_glue", cold, hot=False))
    return sorted(units, key=lambda unit: (unit.hot, len(unit.code)), reverse=True)


def _hot_and_cold(module: str) -> tuple[str, str]:
    statics = set(STATIC.findall(module))
    hot = []

    def move(function: re.Match[str]) -> str:
        text, name = function[0], function[2]
        seldom_run = name.endswith("___top_level__") or (
            name.endswith("___init__") and text.count("\n") > LONGEST_HOT_CONSTRUCTOR
        )
        if seldom_run or not statics.isdisjoint(re.findall(r"\w+", text)):
            return text
        hot.append(text)
        return ""

    cold = FUNCTION.sub(move, module)
    return "".join(hot), cold


def _private_copy(functions: str) -> str:
    """The functions under names of one unit's own, so that the compiler can inline them there."""
    declarations = (
        f"#define {name} {name}_copy\nstatic {head};\n"
        for head, name in FUNCTION.findall(functions)
    )
    return "".join(declarations) + functions
