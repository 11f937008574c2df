"""Take needless work out of the C that mypyc writes. `setup.py` runs this on each hot unit.

mypyc looks at one function at a time, so it checks every call for an error and counts every
reference. Seen whole, most of the engine can neither raise nor free anything. Each step here leaves
alone what it does not recognise, and every exception still propagates, index errors among them.
`LABSIM_PLAIN_C=1` builds without it.
"""

import re
from collections.abc import Callable

from split_c import FUNCTION

Functions = dict[str, str]
Calls = dict[str, set[str]]

CALL = re.compile(r"\b([A-Za-z_][\w.]*)\(")
INT_NARROWED = re.compile(r"(\w+) = \(void \*\)\w+;\n +\w+ = CPyLong_AsInt64\(\1\)")
"""Of a true `int`. Any other object would be asked for its `__index__`."""
TRACEBACK = re.compile(r"(?m)^ *CPy_AddTraceback\(.*\n")
CONSTANT_CHECK = re.compile(
    r"(    (cpy_r_r\d+) = CPyStatic_\w+;\n    if \()"
    r"(un)?likely\(\2(?: [=!]= [-\w.]+|\.len (?:<|>=) 0)\)"
)
CONSTANT_UNSET = re.compile(r'(?m)^ *PyErr_SetString\(PyExc_NameError, "value for final name.*\n')
INDEX_CHECK = re.compile(r"(    (cpy_r_r\d+) = \(uint64_t\)\S+ < \(uint64_t\)\w+;\n    if \()\2\)")
COUNTS = r"(?:CPy_X?(?:INCREF|DECREF|DecRef)(?:_NO_IMM)?|VEC_\w+_(?:INC|DEC)REF)"
COUNTING = rf"(?m:^ *{COUNTS}\(\w+\);\n)"
ERROR_CHECK = re.compile(
    rf"(    (cpy_r_r\d+) = (CPyDef_\w+)\(.*\n{COUNTING}*)"
    r"(?:(    cpy_r_r\d+ = )\2 == -113(?:\.0)?;|    if \(unlikely\(\2 == (?:2|NULL)\)\))"
)
ERROR_RETURNED = re.compile(r"(cpy_r_r\d+) = -113(?:\.0)?;\n    return \1;")
RETURNED = re.compile(r"\breturn ([^;]+);")
NUMBER_CHECK = re.compile(
    rf"(?P<result>cpy_r_r\d+) = (?P<name>CPyDef_\w+)(?P<arguments>\(.*\));\n(?P<counts>{COUNTING}*)"
    r"    (?P<flag>cpy_r_r\d+) = (?P=result) == -113(?:\.0)?;\n"
    r"(?P<jump>    if \(unlikely\((?P=flag)\)\)[{\s]+goto (?P<label>\w+);)"
)
ERROR_ASKED = re.compile(r"(?m)^((\w+): ;\n    cpy_r_r\d+ = )PyErr_Occurred\(\)")
NUMBER_RETURNED = re.compile(r"(?:int64_t|double|char) ")
NUMBER = re.compile(r"\b(?:int64_t|double|char) (cpy_r_\w+)")
STORE = re.compile(r"(?m)^ +(?!cpy_r_\w+ = )\S.* = (.*)$")

# What a function may call, beside others like it, and still never raise or never run Python code
CANNOT_RAISE = re.compile(
    rf"(un)?likely|CPy_Unreachable|PyErr_Occurred|Py_TYPE|offsetof|fabs|__builtin_\w+|{COUNTS}"
)
RUNS_NO_PYTHON = re.compile(
    rf"{CANNOT_RAISE.pattern}|PyErr_Set(None|String)|narrow|CPyInt64_(Divide|Remainder)"
    r"|CPyTagged_(INCREF|DECREF|DecRef|FromInt64|Add|Subtract|Negate|IsLt_)"
)

ONE_INSTRUCTION = {
    "bits___count": "__builtin_popcountll(cpy_r_members)",
    "bits___first": "cpy_r_members ? __builtin_ctzll(cpy_r_members) : 64",
}
# Loops that the compiler can vectorise once the lengths have been checked. If a length is wrong,
# the function goes on as mypyc wrote it, and raises. WIDTH and HIDDEN are those of `layers.py`.
QUICK_STARTS = {
    "pile___copy_items": """
    if (cpy_r_count >= 0 && cpy_r_count <= cpy_r_target.len && cpy_r_count <= cpy_r_source.len) {
        memmove(cpy_r_target.items, cpy_r_source.items, 8 * cpy_r_count);
        return 1;
    }""",
    "layers___swap_rows": """
    if (cpy_r_sums.len == WIDTH && cpy_r_start.len == WIDTH && cpy_r_count <= cpy_r_swaps.len / 2
        && swap_rows(cpy_r_sums.items, cpy_r_start.items, cpy_r_table.items,
                     cpy_r_table.len / WIDTH, cpy_r_swaps.items, cpy_r_count))
        return 1;""",
    "layers___log_odds": """
    if (cpy_r_sums.len == WIDTH && cpy_r_hidden.len == WIDTH * HIDDEN
        && cpy_r_ends.len == 2 * HIDDEN + 1)
        return log_odds(cpy_r_sums.items, cpy_r_hidden.items, cpy_r_ends.items);""",
}
LAYERS = """
enum { WIDTH = 96, HIDDEN = 32, SCALE = 1024, MOST_ACTIVE = 8191 };
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define VECTORISED __attribute__((optimize("O3"), target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

VECTORISED static int swap_rows(int16_t *sums, const int16_t *start, const int16_t *table,
                                uint64_t rows, const int64_t *swaps, int64_t count) {
    int16_t total[WIDTH];
    for (int i = 0; i < WIDTH; i++) total[i] = start[i];
    for (; count > 0; count--, swaps += 2) {
        if ((uint64_t)swaps[0] >= rows || (uint64_t)swaps[1] >= rows) return 0;
        const int16_t *out = table + swaps[0] * WIDTH, *in = table + swaps[1] * WIDTH;
        for (int i = 0; i < WIDTH; i++) total[i] += in[i] - out[i];
    }
    for (int i = 0; i < WIDTH; i++) sums[i] = total[i];
    return 1;
}

VECTORISED static int64_t log_odds(const int16_t *sums, const int16_t *hidden,
                                   const int32_t *ends) {
    int16_t active[WIDTH];
    for (int i = 0; i < WIDTH; i++)
        active[i] = sums[i] < 0 ? 0 : sums[i] > MOST_ACTIVE ? MOST_ACTIVE : sums[i];
    int64_t output = (int64_t)ends[2 * HIDDEN] * SCALE * SCALE;
    for (int unit = 0; unit < HIDDEN; unit++, hidden += WIDTH) {
        int32_t dot = 0;
        for (int i = 0; i < WIDTH; i++) dot += active[i] * hidden[i];
        int64_t total = dot + (int64_t)ends[unit] * SCALE;
        output += (total & ~(total >> 63)) * ends[HIDDEN + unit];
    }
    return output;
}
"""
HINTS = """
#include <Python.h>
#ifdef __GNUC__
PyAPI_FUNC(void) PyErr_SetNone(PyObject *) __attribute__((cold));
PyAPI_FUNC(void) PyErr_SetString(PyObject *, const char *) __attribute__((cold));
PyAPI_FUNC(PyObject *) PyErr_Occurred(void) __attribute__((cold, pure));
PyAPI_FUNC(void) _Py_Dealloc(PyObject *) __attribute__((cold));
#endif
"""
FLAGGED = """
typedef struct { int64_t value; char failed; } flagged_int64_t;
typedef struct { double value; char failed; } flagged_double;
"""


def tighten(unit: str) -> str:
    """The same unit of C, but quicker. A function of another unit is taken to do anything."""
    unit = TRACEBACK.sub("", unit)
    functions = {
        found[2]: INDEX_CHECK.sub(r"\1likely(\2))", _trust_constants(found[0]))
        for found in FUNCTION.finditer(unit)
        if not found[2].endswith("___top_level__")
    }
    calls = {name: _called(text) - {name} for name, text in functions.items()}
    cannot_raise = _calling_only(calls, CANNOT_RAISE.fullmatch)
    for name, text in functions.items():
        functions[name] = _drop_error_checks(text, cannot_raise)
    for name in _borrowers(functions, calls):
        functions[name] = re.sub(COUNTING, "", functions[name])
    for name, text in functions.items():
        functions[name] = _start_quickly(name, text)
    _flag_errors(functions)
    unit = FUNCTION.sub(lambda found: functions.get(found[2], found[0]), unit)
    return HINTS + FLAGGED + LAYERS + unit


def _called(text: str) -> set[str]:
    return set(CALL.findall(INT_NARROWED.sub("narrow()", text)))


def _trust_constants(text: str) -> str:
    """A `Final` constant is set by the time that its module has been imported."""
    trusting, checks = CONSTANT_CHECK.subn(
        lambda match: match[1] + ("0" if match[3] else "1"), text
    )
    trusting, errors = CONSTANT_UNSET.subn("", trusting)
    return trusting if checks == errors else text


def _calling_only(calls: Calls, allowed: Callable[[str], object]) -> set[str]:
    """The functions that call nothing but what is allowed, and each other."""
    needs = {name: {c for c in called if not allowed(c)} for name, called in calls.items()}
    found = set(needs)
    while others := {name for name in found if not needs[name] <= found}:
        found -= others
    return found


def _drop_error_checks(text: str, cannot_raise: set[str]) -> str:
    def unchecked(match: re.Match[str]) -> str:
        if match[3] not in cannot_raise:
            return match[0]
        return match[1] + (f"{match[4]}0;" if match[4] else "    if (0)")

    return ERROR_CHECK.sub(unchecked, text)


def _borrowers(functions: Functions, calls: Calls) -> set[str]:
    """The functions that need not count references.

    While they run no object is stored or freed, and they neither get nor give one as a result.
    """
    readers = {name: calls[name] for name, text in functions.items() if not _stores_objects(text)}
    givers = {name for name, text in functions.items() if not NUMBER_RETURNED.match(text)}
    quiet = _calling_only(readers, RUNS_NO_PYTHON.fullmatch)
    return {name for name in quiet - givers if not calls[name] & givers}


def _stores_objects(text: str) -> bool:
    """Whether it writes anything but a number to memory, or counts what no variable holds."""
    if re.search(COUNTS, re.sub(COUNTING, "", text)):
        return True
    numbers = {f"{name};" for name in NUMBER.findall(text)}
    return any(
        not re.fullmatch(r"-?[\d.]+;", value) for value in set(STORE.findall(text)) - numbers
    )


def _flag_errors(functions: Functions) -> None:
    """Have functions that return a number say by a flag whether they have raised.

    mypyc returns -113, and its caller then asks Python whether that was an error or a result. The
    compiler must keep that test even after inlining, whereas it sees through a flag.
    """
    heads = {
        name: f"static flagged_{text.partition(' {')[0].replace(name, f'{name}_flagged')}"
        for name, text in functions.items()
        if text.startswith(("int64_t ", "double ")) and ERROR_RETURNED.search(text)
    }
    for name, text in functions.items():
        text = _read_flags(text, heads)
        functions[name] = _with_flag(name, text, heads[name]) if name in heads else text
    for first in list(functions)[:1]:
        functions[first] = "".join(f"{head};\n" for head in heads.values()) + functions[first]


def _read_flags(text: str, heads: Functions) -> str:
    sure = set()

    def read(call: re.Match[str]) -> str:
        if call["name"] not in heads:
            return call[0]
        sure.add(call["label"])
        kind = heads[call["name"]].split()[1]
        return call.expand(
            rf"{{ {kind} got = \g<name>_flagged\g<arguments>; "
            r"\g<result> = got.value; \g<flag> = got.failed; }\n\g<counts>\g<jump>"
        )

    text = NUMBER_CHECK.sub(read, text)
    return ERROR_ASKED.sub(lambda ask: f"{ask[1]}Py_None" if ask[2] in sure else ask[0], text)


def _with_flag(name: str, text: str, head: str) -> str:
    """The function under this new head, and under its old one for all other callers."""
    old_head, _, body = text.partition(" {")
    kind = head.split()[1]
    body = ERROR_RETURNED.sub(f"return({kind}){{-113, 1}};", body)  # No space: RETURNED skips it.
    body = RETURNED.sub(rf"return({kind}){{\1, 0}};", body)
    arguments = ", ".join(re.findall(r"cpy_r_\w+", old_head))
    return f"{head} {{{body}{old_head} {{ return {name}_flagged({arguments}).value; }}\n"


def _start_quickly(name: str, text: str) -> str:
    for ending, expression in ONE_INSTRUCTION.items():
        if name.endswith(f"_{ending}"):
            quick = f"{{\n#ifdef __GNUC__\n    return {expression};\n#endif\n"
            return text.replace("{\n", quick, 1)
    for ending, start in QUICK_STARTS.items():
        if name.endswith(f"_{ending}"):
            return text.replace("{\n", f"{{{start}\n", 1)
    return text
