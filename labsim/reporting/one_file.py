"""A folder of a report's pages, gathered into one HTML file that needs nothing beside it.

Each page becomes an `article`, and the style sheet shows the one that a link has led to. The
templates escape users' text, so only their own attributes look like `href="..."`.
"""

from __future__ import annotations

import base64
import hashlib
import html
import posixpath
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote, unquote

from labsim.reporting.html import TEMPLATES
from labsim.reporting.publishing import INDEX

MARK = '<meta name="generator" content="labsim">'
"""In the head of every such file. No other file is ever replaced."""
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{}'"
"""The browser fetches nothing, and runs no script but the one that steps through games."""
MEDIA = {".svg": "image/svg+xml", ".csv": "text/csv", ".toml": "application/toml"}
AS_THEY_ARE = " !$'()*+,/:;=@[]{}"
"""Letters that need no escape in a `data:` address within double quotes."""


def gather(draft: Path, clean: Callable[[str], str]) -> str:
    """The file's text. Whatever goes into it passes through `clean`."""

    def read(name: str) -> str:
        return clean((draft / name).read_bytes().decode())

    others = sorted(path.relative_to(draft).as_posix() for path in draft.rglob("*/*.html"))
    pages = [INDEX, *sorted(others, key=lambda name: (Path(name).parent, Path(name).name != INDEX))]
    head = read(INDEX).partition('<link rel="stylesheet"')[0]
    style = "".join((TEMPLATES / name).read_text("utf-8") for name in ("style.css", "one_file.css"))
    script = (TEMPLATES / "replay.js").read_text("utf-8")
    policy = POLICY.format(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode())
    return (
        f'{head}{MARK}\n<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f"<style>\n{style}</style>\n</head>\n<body>\n"
        f"{''.join(_article(page, read) for page in pages)}"
        f"<script>{script}</script>\n</body>\n</html>\n"
    )


def _article(page: str, read: Callable[[str], str]) -> str:
    def rewritten(found: re.Match[str]) -> str:
        attribute, value = found[1], html.unescape(found[2])
        if attribute == "id":
            return f' id="{_anchor(page, value)}"'
        path, _, part = value.partition("#")
        name = posixpath.normpath(posixpath.join(page, "..", unquote(path))) if path else page
        if name.endswith(".html"):
            return f' href="#{_anchor(name, part)}"'
        text = _smaller(read(name)) if name.endswith(".svg") else read(name)
        address = f"data:{MEDIA[Path(name).suffix]};charset=utf-8,{quote(text, AS_THEY_ARE)}"
        saved_as = f' download="{html.escape(Path(name).name)}"' * (attribute == "href")
        return f'{saved_as} {attribute}="{address}"'

    body = read(page).partition("<body>")[2].rpartition("</body>")[0]
    body = re.sub(r' (id|href|src)="([^"]*)"', rewritten, body)
    return f'<article id="{_anchor(page)}">{body}</article>\n'


def _anchor(page: str, part: str = "") -> str:
    """The index keeps its own anchors, and those of another page start with its name."""
    if page == INDEX:
        return part or "report"
    path = Path(page)
    return ".".join(filter(None, (path.parent.name, path.stem * (path.name != INDEX), part)))


def _smaller(svg: str) -> str:
    """Without indentation, or a precision finer than a hundredth of a point. Text is left alone."""

    def tag(found: re.Match[str]) -> str:
        short = re.sub(r"(\.\d\d)\d+", r"\1", " ".join(found[0].split()))
        short = re.sub(r' id="(?:patch|text|line2d|axes|\w+Collection)_\d+"', "", short)
        return short.replace("'", "&apos;").replace('"', "'")

    return re.sub(r">\s+<", "><", re.sub("<[^>]*>", tag, svg[svg.index("<svg") :]))
