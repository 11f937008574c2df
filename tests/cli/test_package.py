import os
import pkgutil
import subprocess
import sys
from pathlib import Path

import labsim
from tests.runs.support import command


def test_every_public_name_is_there_and_no_module_hides_one():
    modules = {module.name for module in pkgutil.iter_modules(labsim.__path__)}
    assert all(
        callable(getattr(labsim, name)) for name in {*labsim.__all__, "list"} - {"charts", "stats"}
    )
    assert modules & set(dir(labsim)) == {"charts", "stats"}
    assert callable(labsim.charts.grid)


def test_help_imports_nothing_heavy():
    words = [sys.executable, "-X", "importtime", "-m", "labsim", "run", "--help"]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "polars", "pandas", "joblib", "matplotlib", "labsim.games"}


def test_the_manuals_python_example_runs(tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[2] / "docs/reference/python.md").read_text("utf-8")
    example = manual.split("```python")[1].split("```")[0]
    monkeypatch.chdir(tmp_path)
    exec(example.replace("games=200", "games=18, jobs=1"), {"__name__": "__main__"})
    assert "seed 0, game 17" in capsys.readouterr().out


def test_version_names_the_engine():
    done = command("--version", env={**os.environ, "LABSIM_INTERPRETED": "1"})
    assert done.stdout == f"labsim {labsim.__version__} (interpreted)\n"
