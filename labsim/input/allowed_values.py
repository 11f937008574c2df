"""What a condition allows of one attribute: a value, a list, a comparison or a range."""

from __future__ import annotations

import operator
import re
from dataclasses import dataclass
from typing import Any, Final

from labsim.errors import BadInput
from labsim.input.field_types import FieldType, Flag, Integer
from labsim.input.problems import Problem, catching, quoted, refuse
from labsim.input.spelling import check_signs

MOST_VALUES: Final = 60
COMPARISONS: Final = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
}
_SPELLINGS: Final = {"\u2265": ">=", "\u2264": "<=", "\u2260": "!=", "=>": ">=", "=<": "<="}
_COMPARISON: Final = re.compile(r"\s*(>=|<=|=>|=<|!=|==|[<>=\u2265\u2264\u2260])\s*(.*)", re.DOTALL)
_RANGE: Final = re.compile(r"\s*(-?\d{1,9})\s*(?:\.\.|[-\u2013])\s*(-?\d{1,9})\s*")


@dataclass(frozen=True)
class Allowed:
    """Reads `4`, `[4, 5]`, `">= 4"`, `"4..6"` or `"!= poor"`, for values of one kind."""

    kind: FieldType

    def read(self, value: Any) -> Any:
        if not isinstance(value, list | tuple):
            return self._one(value)
        if not 0 < len(value) <= MOST_VALUES:
            raise BadInput(f"must list from 1 to {MOST_VALUES} allowed values, not {len(value)}")
        problems: list[Problem] = []
        found = []
        for item in value:
            with catching(problems):
                found.append(self._one(item))
        if len(found) > 1 and any(comparison(item)[0] for item in found):
            advice = 'a list holds if any entry does, so give values, or a range such as "4..6"'
            problems.append(Problem("", f"has a comparison in its list; {advice}"))
        refuse(problems)
        return found

    def _one(self, value: Any) -> Any:
        numeric = isinstance(self.kind, Integer)
        if numeric and (ends := span(value)):
            low, high = map(self.kind.read, ends)
            if low > high:
                raise BadInput(f'{quoted(value)} runs backwards; write "{high}..{low}"')
            return f"{low}..{high}"
        sign, rest = comparison(value)
        check_signs([rest])
        try:
            operand = self.kind.read(rest)
        except BadInput as error:
            forms = ' (a condition also takes a list, ">= 4" or "4..6")' if numeric else ""
            raise BadInput(f"{error}{forms}") from None
        if sign in ("", "=", "=="):
            return operand
        if isinstance(operand, bool) or not (numeric or sign == "!="):
            raise BadInput(f"{quoted(value)} compares what is no number; list the allowed values")
        return f"{sign} {operand}"

    def schema(self) -> dict[str, Any]:
        one = self.kind.schema()
        if isinstance(self.kind, Flag):
            return one
        numeric = isinstance(self.kind, Integer)
        pattern = r"^((>=|<=|!=|>|<) ?-?\d+|-?\d+\.\.-?\d+)$" if numeric else r"^!= ?\S+$"
        single = {"anyOf": [one, {"type": "string", "pattern": pattern}]}
        return {"anyOf": [single, {"type": "array", "items": single, "minItems": 1}]}


def comparison(value: Any) -> tuple[str, Any]:
    """The sign of a comparison and what follows it; for any other value, no sign and the value."""
    if isinstance(value, str) and (found := _COMPARISON.fullmatch(value)):
        return _SPELLINGS.get(found[1], found[1]), found[2]
    return "", value


def span(value: Any) -> tuple[int, int] | None:
    """The ends of a range such as `1..2`, if the value is one."""
    found = _RANGE.fullmatch(value) if isinstance(value, str) else None
    return (int(found[1]), int(found[2])) if found else None


def allows(allowed: Any, value: Any) -> bool:
    """Whether a value is among those that `Allowed` has read.

    A set stands for an attribute with several values: one must be allowed, or none after `!=`.
    """
    if isinstance(allowed, list):
        return any(allows(item, value) for item in allowed)
    sign, operand = comparison(allowed)
    if isinstance(value, set | frozenset):
        return (operand in value) != bool(sign)
    if isinstance(value, str | bool):
        return bool(value == operand) != bool(sign)
    if ends := span(allowed):
        return bool(ends[0] <= value <= ends[1])
    return bool(COMPARISONS[sign](value, int(operand)) if sign else value == operand)
