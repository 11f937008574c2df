"""Printing blocks and tables in a terminal. Charts and links are left out."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich import box
from rich import table as rich_table
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from labsim.reporting.blocks import Block, Bullets, Code, Facts, Link, Note, Table
from labsim.runs.progress import printable

WIDEST_PADDED = 100
WIDEST_PARAGRAPH = 100


def print_text(text: object) -> None:
    print(printable(str(text).rstrip("\n")))


def print_paragraphs(items: Iterable[tuple[str, str]]) -> None:
    """Each heading, with its text indented below it."""
    width = min(Console().width, WIDEST_PARAGRAPH)
    for heading, text in items:
        body = textwrap.indent(textwrap.fill(text, width - 4, break_on_hyphens=False), "    ")
        print(printable(f"{textwrap.fill(heading, width, break_on_hyphens=False)}\n{body}\n"))


def print_blocks(blocks: Iterable[Block]) -> None:
    """With an empty line between one and the next."""
    gap = ""
    for block in blocks:
        if isinstance(block, Table):
            print(end=gap)
            _print_figures(block)
        elif lines := list(_lines(block)):
            print_text(gap + "\n".join(lines))
        else:
            continue
        gap = "\n"


def _lines(block: object) -> Iterator[str]:
    match block:
        case str() if block:
            width = min(Console().width, WIDEST_PARAGRAPH) if sys.stdout.isatty() else sys.maxsize
            yield from textwrap.wrap(_ascii_minus(block), width, break_on_hyphens=False)
        case Code():
            yield f"  {block.text}"
        case Note():
            yield from _lines(" ".join(part for part in block.parts if isinstance(part, str)))
        case Bullets(printed=True):
            for lead, text in block.items:
                yield from _lines(f"- {lead} {text}" if lead else f"- {text}")
        case Facts():
            for term, parts in block.items:
                words = " ".join(part for part in parts if isinstance(part, str))
                yield from _lines(f"{term.text if isinstance(term, Link) else term}: {words}")
                yield from (f"  {part.text}" for part in parts if isinstance(part, Code))


def _ascii_minus(text: str) -> str:
    return text.replace("\N{MINUS SIGN}", "-")


def _print_figures(table: Table) -> None:
    """Columns that the terminal has no room for go into further tables, after the names."""
    if table.caption:
        print_text("\n".join(_lines(table.caption)) + "\n")
        print()
    cells = {
        key: [_ascii_minus(row[i]) for row in table.rows] for i, key in enumerate(table.columns)
    }
    widths = {key: 2 + max(map(cell_len, (key, *texts))) for key, texts in cells.items()}
    names, figures = table.columns[: table.names], table.columns[table.names :]
    room = Console().width if sys.stdout.isatty() else sys.maxsize
    room -= min(sum(widths[key] for key in names), room // 2)
    parts: list[list[str]] = [[]]
    for column in figures:
        if parts[-1] and sum(widths[each] for each in (*parts[-1], column)) > room:
            parts.append([])
        parts[-1].append(column)
    for number, part in enumerate(parts):
        print(end="\n" if number else "")
        print_columns({key: cells[key] for key in (*names, *part)}, part)


def print_columns(columns: Mapping[str, Sequence[str]], right: Sequence[str]) -> None:
    """Each column's texts under its heading. Those named in `right` are set flush right."""
    cells = {
        printable(k): list(map(printable, texts)) for k, texts in columns.items() if any(texts)
    }
    flush = [key in right for key, texts in columns.items() if any(texts)]
    console = Console()
    if not sys.stdout.isatty():
        _print_unwrapped(cells, flush, "-" if console.options.ascii_only else "─")
        return
    table = rich_table.Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
    )
    for key, to_right in zip(cells, flush, strict=True):
        table.add_column(Text(key), justify="right" if to_right else "left", overflow="fold")
    for texts in zip(*cells.values(), strict=True):
        table.add_row(*map(Text, texts))
    words = [max(map(len, " ".join([key, *texts]).split())) for key, texts in cells.items()]
    if sum(words) + 2 * (len(words) - 1) > console.width:
        _print_records(cells, console.width)
        return
    for column, key, width in zip(table.columns, cells, words, strict=True):
        column.min_width = width
        column.no_wrap = not any(" " in text for text in cells[key])
    with console.capture() as drawn:
        console.print(table)
    print("\n".join(line.rstrip() for line in drawn.get().splitlines()))


def _print_unwrapped(cells: Mapping[str, Sequence[str]], flush: Sequence[bool], rule: str) -> None:
    """A row stays on one line, for grep. A very long cell widens only its own row."""
    columns = []
    for (key, texts), to_right in zip(cells.items(), flush, strict=True):
        sizes = [cell_len(text) for text in (key, *texts)]
        width = max((size for size in sizes if size <= WIDEST_PADDED), default=0)
        padded = zip((key, *texts), (" " * (width - size) for size in sizes), strict=True)
        columns.append([pad + text if to_right else text + pad for text, pad in padded])
    head, *lines = map("  ".join, zip(*columns, strict=True))
    print("\n".join(line.rstrip() for line in (head, rule * cell_len(head), *lines)))


def _print_records(cells: Mapping[str, Sequence[str]], width: int) -> None:
    """A paragraph for each row, where the terminal is too narrow for columns."""
    for texts in zip(*cells.values(), strict=True):
        facts = "; ".join(f"{key}: {text}" for key, text in zip(cells, texts, strict=True) if text)
        print(textwrap.fill(facts, width, subsequent_indent="    ", break_on_hyphens=False))
