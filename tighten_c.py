"""Take needless work out of the C that mypyc writes. `setup.py` runs this before compiling it.

mypyc looks at one function at a time, so it checks every call for an error and counts every
reference. Seen whole, most of the engine can neither raise nor free anything. Each step here leaves
alone what it does not recognise, and every exception still propagates, index errors among them.
"""

import re
from collections.abc import Callable

Functions = dict[str, str]
Calls = dict[str, set[str]]

FUNCTION = re.compile(r"(?ms)^(?!static )\w[^\n=;]*?\b(CPyDef_\w+)\([^\n]*\) \{\n.*?^\}\n")
STATIC = re.compile(r"(?m)^static [^=(;]*?(\w+) *[\[(=;]")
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
ARGUMENT = re.compile(r"cpy_r_\w+")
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
HINTS = """
#ifdef __GNUC__
PyAPI_FUNC(void) PyErr_SetNone(PyObject *) __attribute__((cold));
PyAPI_FUNC(void) PyErr_SetString(PyObject *, const char *) __attribute__((cold));
PyAPI_FUNC(PyObject *) PyErr_Occurred(void) __attribute__((cold, pure));
PyAPI_FUNC(void) _Py_Dealloc(PyObject *) __attribute__((cold));
#endif
"""
JUMP = """
#include <setjmp.h>
#ifdef _WIN32
#define _setjmp setjmp
#define _longjmp longjmp
#endif
static CPyThreadLocal jmp_buf *landing;
_Py_NO_RETURN CPy_NOINLINE CPy_COLD static void jump(PyObject *type, const char *message) {
    jmp_buf *to = landing;
    if (message) PyErr_SetString(type, message);
    else if (type) PyErr_SetNone(type);
    _longjmp(*to, 1);
}
"""
CHECKS_WORTH_A_LANDING = 30
UNOPTIMISED = """#if defined(__clang__)
__attribute__((optnone))
#elif defined(__GNUC__)
__attribute__((optimize("O0", "fp-contract=off")))
#endif
"""


def tighten(code: str) -> tuple[str, str]:
    """Give two C files: the glue to Python, and the functions that are worth optimising.

    The glue is two thirds of the code, and most of it runs once or never.
    """
    code = TRACEBACK.sub("", code)
    statics = set(STATIC.findall(code))
    functions = {}

    def move(match: re.Match[str]) -> str:
        text, name = match[0], match[1]
        if name.endswith("___top_level__"):
            return UNOPTIMISED + text
        if name.endswith("___init__") or not statics.isdisjoint(re.findall(r"\w+", text)):
            return text
        functions[name] = INDEX_CHECK.sub(r"\1likely(\2))", _trust_constants(text))
        return ""

    glue = FUNCTION.sub(move, code)
    return glue, _headers(code) + HINTS + JUMP + _tighten_calls(functions)


def _tighten_calls(functions: Functions) -> str:
    calls = {name: _called(text) - {name} for name, text in functions.items()}
    cannot_raise = _calling_only(calls, CANNOT_RAISE.fullmatch)
    for name, text in functions.items():
        functions[name] = _use_instruction(name, _drop_error_checks(text, cannot_raise))

    borrowers = _borrowers(functions, calls)
    for name in borrowers:
        functions[name] = re.sub(COUNTING, "", functions[name])

    among_borrowers = {name: calls[name] for name in borrowers}
    twinned = _calling_only(among_borrowers, RUNS_NO_PYTHON.fullmatch) - cannot_raise
    twins = [_twin(text, twinned) for name, text in functions.items() if name in twinned]
    large = [n for n in twinned if _checks_below(n, functions, calls) > CHECKS_WORTH_A_LANDING]
    for name in large:
        functions[name] = _landing(name, functions[name])
    declarations = [twin.split(" {\n")[0] + ";\n" for twin in twins]
    return "".join([*declarations, *twins, *functions.values()])


def _called(text: str) -> set[str]:
    return set(CALL.findall(INT_NARROWED.sub("narrow()", text)))


def _headers(code: str) -> str:
    """Those that the code includes, and those of the C files that it includes."""
    own = "".join(re.findall(r'(?m)^#include (?:".*"|<.*\.h>)\n', code))
    return own + "".join(
        f"#if __has_include(<{name}.h>)\n#include <{name}.h>\n#endif\n"
        for name in re.findall(r"(?m)^#include <(.*)\.c>", code)
    )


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


def _twin(text: str, twinned: set[str]) -> str:
    """A copy that leaves by `longjmp` if it fails, so that no call of it needs a check.

    That is safe among borrowers alone: they have nothing to release and no `except`.
    """
    text = _drop_error_checks(text, twinned)
    text = re.sub(r"PyErr_SetNone\((\w+)\)", r"jump(\1, NULL)", text)
    text = text.replace("PyErr_SetString(", "jump(")
    text = text.replace("= PyErr_Occurred();", "= NULL; if (PyErr_Occurred()) jump(NULL, NULL);")
    return "static " + re.sub(r"CPyDef_\w+", lambda m: m[0] + "_twin" * (m[0] in twinned), text)


def _checks_below(name: str, functions: Functions, calls: Calls) -> int:
    reached = {name}
    while further := {c for n in reached for c in calls[n] if c in functions} - reached:
        reached |= further
    return sum(functions[n].count("-113") for n in reached)


def _landing(name: str, text: str) -> str:
    """The function as a call of its twin, which turns a jump into mypyc's usual error value."""
    head = text.split("\n")[0]
    return f"""{head}
    jmp_buf here;
    if (_setjmp(here)) return {2 if head.startswith("char") else -113};
    landing = &here;
    return {name}_twin({", ".join(re.findall(ARGUMENT, head))});
}}
"""


def _use_instruction(name: str, text: str) -> str:
    for ending, expression in ONE_INSTRUCTION.items():
        if name.endswith(f"_{ending}"):
            quick = f"{{\n#ifdef __GNUC__\n    return {expression};\n#endif\n"
            return text.replace("{\n", quick, 1)
    return text
