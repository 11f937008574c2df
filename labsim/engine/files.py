"""Reading a TOML file, however an editor saved it."""

from __future__ import annotations

import codecs
import json
import os
import re
import stat
import tomllib
from pathlib import Path
from typing import Any

from labsim import _loader
from labsim.engine.errors import BadInput

MOST_BYTES = 1_000_000
LONGEST_LINE = 50_000
MOST_DOTS = 200
"""In one key, since tomllib's time and memory grow with their square."""
_MOST_MENDING = 5_000**2
"""Mending can cost the square of a line's length, so a file of huge lines is left as it is."""

# UTF-32 comes first, since its little-endian mark starts like that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}

_SLIPS = re.compile(
    r"""
      ^[^\S\n]*\[(?=[ ]*[^\W\d])(?P<header>[^][\n",=\#]+)\](?=[^\S\n]*(?:\#|$))
    | (?P<sound>"{3}(?:\\.|[^\\])*?(?:"{3}|\Z) | '{3}.*?(?:'{3}|\Z) | \#[^\n]*
        | "(?:\\[^\n]|[^"\\\n])*" | '[^'\n]*')
    | ["\u201c\u201d\u201e](?P<double>[^"\u201c\u201d\n]*)["\u201c\u201d]
    | [\u2018\u2019](?P<single>[^\n]*?)[\u2018\u2019](?=[^\S\n]*(?:[],}=\#]|$))
    | (?P<unclosed>["\u201c\u201d\u201e\u2018\u2019][^\n]*)
    | (?<![\w.-])(?P<flag>(?i:true|false))(?![\w-])
    | (?P<minus>[\u2212\u2013])(?=\d)
    | (?P<space>[^\S\n\t ])
    | [\ufeff\u200b\x1a] | ^`{3}\w*[ ]*$
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)

_HINTS = {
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
    """A file's text in any usual encoding, with Unix line ends. Raises `BadInput`, naming it."""
    try:
        return _decode(_contents(path))
    except BadInput as error:
        raise BadInput(f"{os.fspath(path)}: {error}") from None


def source_digest(folder: Path) -> str:
    """A hash of the Python and data files in a folder of labsim, as they are on disk."""
    paths = sorted(folder.rglob("*"), key=Path.as_posix)
    return _loader.digest([path for path in paths if path.suffix in (".py", ".toml", ".json")])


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
        raise BadInput(f"cannot be read: {error.strerror}") from None
    if len(raw) > MOST_BYTES:
        raise BadInput(f"is too large; the limit is {MOST_BYTES:,} bytes")
    return raw


def _encodings(raw: bytes) -> list[str]:
    if marked := [encoding for mark, encoding in _MARKS.items() if raw.startswith(mark)]:
        return marked[:1]
    if 0 in raw[:2]:
        return ["utf-16-be" if raw[0] == 0 else "utf-16-le"]
    return ["utf-8", "cp1252"]


def _decode(raw: bytes) -> str:
    for encoding in _encodings(raw):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text and not text.startswith("{\\rtf"):
            return re.sub(r"\r\n?", "\n", text)
    raise BadInput("is not plain text; save it as plain text in UTF-8")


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
            if sum(len(line) ** 2 for line in text.split("\n")) > _MOST_MENDING:
                raise
            return tomllib.loads(_SLIPS.sub(_mend, text))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(_explain(str(error), text)) from None
    except (RecursionError, ValueError):
        raise BadInput("has brackets nested too deeply, or a number too long, to read") from None


def _mend(slip: re.Match[str]) -> str:
    """TOML for a slip with only one meaning, such as curly quotes or `[countries.Gulf States]`."""
    match slip.lastgroup:
        case "header":
            parts = [part.strip().strip("'\u201c\u201d") for part in slip["header"].split(".")]
            sound = re.fullmatch(r"(?:[\w\-. \t]|'[^']*')*", slip["header"], re.ASCII)
            if not all(parts) or (sound and "'" in slip["header"]):
                return slip[0]
            return f"[{'.'.join(map(_string, parts))}]"
        case "double" | "single" as quotes:
            return _string(slip[quotes])
        case "flag":
            return slip[0].lower()
        case "sound" | "unclosed":
            return slip[0]
        case other:
            return {"minus": "-", "space": " "}.get(other or "", "")


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _explain(error: str, text: str) -> str:
    """tomllib's complaint, with the line that it is about and the likely cure."""
    reason, _, place = error.rpartition(" (at ")
    lines = text.rstrip("\n").split("\n")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip()[:100]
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
