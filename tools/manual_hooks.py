"""What MkDocs needs to build the manual from pages that are written for a code host."""

import re
import subprocess
import sys
from pathlib import Path

import griffe
from mkdocs.structure.files import File

import labsim

ROOT = Path(__file__).parents[1]
PUBLISHED = (
    "*.md",
    "LICENSE",
    "NOTICE",
    "docs/**/*.*",
    "labsim/games/*/data/*.toml",
    "notebooks/*.ipynb",
    "reports/*.*",
    "scenarios/*.toml",
    "schemas/*.json",
)
PARTS = (
    "core.account.Entry",
    "games.labyrinth.view.CountryView",
    "games.terror_war.view.CountryView",
    "games.terror_war.view.UnitView",
    "games.terror_war.view.BattleView",
)
"""Classes that users meet, but have no need to import."""


class Docstrings(griffe.Extension):
    def on_instance(self, *, obj, **_):
        """Only the heading `Examples:` makes mkdocstrings show a doctest as code."""
        if obj.docstring:
            obj.docstring.value = re.sub("(?m)^Example:$", "Examples:", obj.docstring.value)

    def on_package(self, *, pkg, **_):
        """Read from the source, `labsim.list` is a variable with no docstring."""
        pkg["list"] = griffe.Alias("list", pkg["listing"].target_path)


def on_files(files, config):
    """Lay the site out as the repository is, so that one link serves in both."""
    for file in [file for file in files if file.src_dir == config.docs_dir]:
        files.remove(file)
    for path in sorted(path for pattern in PUBLISHED for path in ROOT.glob(pattern)):
        name = path.relative_to(ROOT).as_posix()
        files.append(File(name, str(ROOT), config.site_dir, config.use_directory_urls))
    return files


def commands() -> str:
    """Each command's help, as typer writes it."""
    words = [sys.executable, "-m", "typer", "labsim.cli", "utils", "docs", "--name", "labsim"]
    text = subprocess.run(words, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    return text[text.index("\n## ") :]


def python() -> str:
    """A mkdocstrings block for each public name."""
    names = sorted({*labsim.__all__, "list"} - {"charts", "stats"})
    parts = {
        "Functions": [name for name in names if name.islower()],
        "Classes": [name for name in names if not name.islower()],
        "Their parts": PARTS,
        "Environments": ["envs.as_policy", "envs.one_side.OneSideEnv", "envs.labyrinth_v0.env"],
        "Intervals": ["stats"],
        "Charts": ["charts"],
    }
    return "".join(
        f"## {title}\n\n" + "".join(f"::: labsim.{name}\n\n" for name in part)
        for title, part in parts.items()
    )


def on_page_markdown(markdown, **_):
    """Put the generated reference where a page has `<!-- generated: NAME -->`."""
    writers = {"commands": commands, "python": python}
    return re.sub(r"<!-- generated: (\w+) -->", lambda found: writers[found[1]](), markdown)
