"""The examples that a newcomer meets first run as written."""

import re
from pathlib import Path

import pytest

import labsim

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/how-to/write-a-policy.md"])
def test_the_first_python_example_runs(page):
    names = {"__name__": "__main__"}
    exec(blocks(page, "python")[0].replace("games=200", "games=4"), names)
    assert names["run"].win_rates()["games"].to_list() == [4, 4]


def test_the_board_typed_in_for_advice_is_advised_on(tmp_path):
    (board,) = blocks("docs/reference/labyrinth/policies.md", "toml")
    (tmp_path / "board.toml").write_text(board)
    advice = labsim.advise(tmp_path / "board.toml", moves=3, games=2, progress=False)
    assert {move.split()[1] for move in advice["move"]} <= {"43", "19", "66"}
    assert len(advice) == 3


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r'(?:\]\(|src=")([^)"#:]+)[)"#]', page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)$", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "reports/README.md"], ids=lambda page: page.name)
def test_every_anchor_leads_to_a_heading(page):
    links = re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text("utf-8"))
    assert [at for file, at in links if at not in anchors(page.parent / (file or page))] == []


def test_the_readme_links_every_page():
    readme, *pages = PAGES
    text = readme.read_text("utf-8")
    assert [page.name for page in pages if f"({page.relative_to(ROOT)})" not in text] == []
