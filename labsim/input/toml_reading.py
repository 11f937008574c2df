"""Reading a TOML file, however an editor saved it."""

from __future__ import annotations

import json
import math
import os
import re
import stat
import tomllib
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from labsim import _loader
from labsim.errors import BadInput
from labsim.input.paths import explain_os_error

MOST_BYTES = 1_000_000
LONGEST_LINE = 50_000
MOST_DOTS = 200
"""In one key, since tomllib's time and memory grow with their square."""
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]

_SLIPS = re.compile(
    r"""
      ^[ \t]*\[[ ]*(?!.*\.[ ]*')(?P<table>[^\W\d][^][\n"\u201c\u2018,=\#]*)\]  # [a.Gulf States]
    | "{3}(?s:.*?)"{3} | '{3}(?s:.*?)'{3} | (?<!\\)"(?:\\.|[^"\\\n])*" | '.*?' | \#.*  # sound
    | ["\u201c\u201d\u201e](?P<double>[^"\u201c\u201d\n]*)["\u201c\u201d]
    | [\u2018\u2019](?P<single>.*?)[\u2018\u2019](?=[ \t]*(?:[],}=\#]|$))  # past any apostrophe
    | ["\u2018\u2019].*  # never closed
    """,
    re.VERBOSE | re.MULTILINE,
)

_HINTS = {
    r"^```": "remove the lines of backticks, which are Markdown's",
    r"[^\S \t]|[\u200b\ufeff\x1a]": "it has an invisible character; type the line again",
    r"[\u2212\u2013]\d": "write a minus sign as -",
    r"=\s*(?:True|False|TRUE|FALSE)\b": "write true and false in lower case",
    r"\\": "write a path with / between its folders",
    r"=\s*\[?\s*(?!(?i:true|false)\b)[^\W\d]": 'text goes in quotes, as in name = "text"',
    r"^[^=\[]*$|^[^=\[]*\w\s+\w[^=]*=": "a line is key = value, with no spaces inside the key",
}


def read_toml(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The keys of a TOML file. Raises `BadInput`, naming the file."""
    text = read_text(path)
    try:
        return _parse(text)
    except BadInput as error:
        raise BadInput(f"{os.fspath(path)}: {error}") from None


def read_text(path: str | os.PathLike[str]) -> str:
    """A file's text in UTF-8, UTF-16 or Windows-1252, with Unix line ends. Raises `BadInput`."""
    try:
        return _decode(_contents(path))
    except BadInput as error:
        raise BadInput(f"{os.fspath(path)}: {error}") from None


def mended(text: str) -> str:
    """Return the text with two slips corrected: curly quotes, and spaces in a table's name."""
    return _SLIPS.sub(_mend, text)


def source_digest(folder: Path) -> str:
    """A hash of the Python and data files in a folder of labsim, as they are on disk."""
    paths = sorted(folder.rglob("*"), key=Path.as_posix)
    return _loader.digest([p for p in paths if p.suffix in (".py", ".toml", ".json", ".npz")])


def _contents(path: str | os.PathLike[str]) -> bytes:
    try:
        mode = os.stat(path).st_mode
        if not stat.S_ISREG(mode):
            what = "a folder" if stat.S_ISDIR(mode) else "not an ordinary file"
            raise BadInput(f"is {what}; name a text file")
        with open(path, "rb") as file:
            raw = file.read(MOST_BYTES + 1)
    except BadInput:
        raise
    except (FileNotFoundError, ValueError):
        raise BadInput("no such file") from None
    except OSError as error:
        raise BadInput(f"cannot be read: {explain_os_error(error)}") from None
    if len(raw) > MOST_BYTES:
        raise BadInput(f"is too large; the limit is {MOST_BYTES:,} bytes")
    return raw


def _decode(raw: bytes) -> str:
    # The library ranks readings as prose, which misreads a few short files. So it is to drop none,
    # and one that shows a key's "=" wins, UTF-8 first.
    readings = from_bytes(
        raw, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    plain = [each for each in readings if "\0" not in str(each)]
    if not plain or raw.startswith(b"{\\rtf"):
        raise BadInput("is not plain text; save it as plain text in UTF-8")
    best = max(plain, key=lambda each: ("=" in str(each), each.encoding == "utf_8"))
    return re.sub(r"\r\n?", "\n", str(best))


def _parse(text: str) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), 1):
        key, equals, _ = line.partition("=")
        if len(line) > LONGEST_LINE:
            raise BadInput(f"line {number} is too long; the limit is {LONGEST_LINE:,} characters")
        if (equals or key.lstrip().startswith("[")) and key.count(".") > MOST_DOTS:
            raise BadInput(f"line {number}: a key may have at most {MOST_DOTS} dots")
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(mended(text))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(_explain(str(error), text)) from None
    except (RecursionError, ValueError):
        raise BadInput("has brackets nested too deeply, or a number too long, to read") from None


def _mend(slip: re.Match[str]) -> str:
    if slip.lastgroup == "table" and re.search(r"[^\w.-]", slip["table"], re.ASCII):
        return f"[{'.'.join(_string(part.strip()) for part in slip['table'].split('.'))}]"
    return _string(slip[slip.lastgroup]) if slip.lastgroup in ("double", "single") else slip[0]


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _explain(error: str, text: str) -> str:
    """tomllib's complaint, with the line that it is about and the likely cure."""
    reason, _, place = error.rpartition(" (at ")
    lines = text.rstrip("\n").split("\n")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip(" \t")[:100]
    if reason.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        hint = "a key or a [table] may appear only once"
    elif reason.startswith(("Unclosed", "Unterminated", "Illegal character '\\n'")) or not found:
        hint = "look for a missing quote, comma or bracket, here or above"
    else:
        hints = (hint for pattern, hint in _HINTS.items() if re.search(pattern, line))
        hint = next(hints, "")
    message = f"line {number} is not valid TOML ({reason[:200]}): {line}"
    message = "".join(c if c.isprintable() else " " for c in message)
    return f"{message}; {hint}" if hint else message
