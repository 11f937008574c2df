"""The manual builds, its links hold on a code host too, and its first examples run as written."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import labsim
from labsim.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
OTHERS = [ROOT / "CONTRIBUTING.md", ROOT / "reports/README.md"]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/how-to/write-a-policy.md"])
def test_the_first_python_example_runs(page):
    names = {"__name__": "__main__"}
    exec(blocks(page, "python")[0].replace("games=200", "games=4"), names)
    assert names["run"].win_rates()["games"].to_list() == [4, 4]


@pytest.mark.parametrize("page", ["step-through-a-game", "learn-a-policy"])
def test_the_examples_of_stepping_run(page):
    names = {"__name__": "__main__"}
    for code in blocks(f"docs/how-to/{page}.md", "python"):
        exec(code.replace("games=200", "games=2, jobs=1"), names)
    assert names["run"].win_rates()["games"].to_list() == [2, 2]


def test_the_example_of_skill_runs():
    names = {}
    exec(blocks("docs/how-to/allow-for-skill.md", "python")[0].replace("=200", "=4"), names)
    assert names["run"].win_rates()["games_invade"].to_list() == [4]


def test_the_board_typed_in_for_advice_is_advised_on(tmp_path):
    (board,) = blocks("docs/reference/labyrinth/policies.md", "toml")
    (tmp_path / "board.toml").write_text(board)
    advice = labsim.advise(tmp_path / "board.toml", moves=3, games=2, progress=False)
    assert {move.split()[1] for move in advice["move"]} <= {"43", "19", "66"}
    assert len(advice) == 3


@pytest.mark.parametrize("page", [*PAGES, *OTHERS], ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r'(?:\]\(|src=")([^)"#:]+)[)"#]', page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)$", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, *OTHERS], ids=lambda page: page.name)
def test_every_anchor_leads_to_a_heading(page):
    links = re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text("utf-8"))
    assert [at for file, at in links if at not in anchors(page.parent / (file or page))] == []


def test_the_readme_links_every_page():
    readme, *pages = PAGES
    text = readme.read_text("utf-8")
    assert [page.name for page in pages if f"({page.relative_to(ROOT)})" not in text] == []


def test_the_page_of_commands_names_every_one():
    text = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    assert [each.name for each in app.registered_commands if f"`{each.name}`" not in text] == []


def test_the_site_builds_with_every_command_and_public_name_and_needs_no_network(tmp_path):
    words = [sys.executable, "-m", "mkdocs", "build", "--site-dir", tmp_path]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    pages = {page.stem: page.read_text("utf-8") for page in tmp_path.rglob("*.html")}
    commands = re.findall(r'id="labsim-([\w-]+)"', pages["commands"])
    assert commands == [each.name for each in app.registered_commands]
    names = {*labsim.__all__, "list", "Run.win_rates", "Policy.choose", "charts.grid", "stats.rate"}
    assert names - set(re.findall(r'id="labsim\.([\w.]+)"', pages["python"])) == set()
    assert "<blockquote>" not in pages["python"], "a doctest was taken for a quotation"
    remote = re.compile(r'<(?:link|script|img)[^>]*="(?:https?:)?//')
    assert [name for name, text in pages.items() if remote.search(text)] == []


def test_the_expansion_in_the_how_to_is_the_one_that_ships(tmp_path):
    first, second = blocks("docs/how-to/design-an-expansion.md", "toml")
    for text, shipped in ((first, "sahel"), (second, "sahel-2")):
        (tmp_path / "draft.toml").write_text(text)
        for card in ("tuareg-revolt", "development-compact"):
            written = labsim.show(tmp_path / "draft.toml", card=card)
            assert written.text == labsim.show(shipped, card=card).text
