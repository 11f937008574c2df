"""The shipped notebooks, and labsim in a live Jupyter kernel."""

import base64
import os
import re
import sys
import tempfile
import uuid
from importlib.util import find_spec
from pathlib import Path

import nbformat
import psutil
import pytest
from jupyter_client import KernelManager
from nbclient import NotebookClient

from tests.sizes import size

FOLDER = Path(__file__).parents[1] / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
PATIENCE = size(120, 1200)

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def kernel_manager(folder):
    """A kernel of this Python, whatever kernels and start-up files the user has installed."""
    manager = KernelManager(kernel_name="python3")
    manager.kernel_spec.argv[0] = sys.executable
    if os.name == "posix":
        # Socket files cannot clash as ports can; their paths must be short and absolute.
        manager.transport = "ipc"
        manager.ip = os.path.join(tempfile.gettempdir(), f"kernel-{uuid.uuid4().hex[:8]}")
    return manager, {**os.environ, "IPYTHONDIR": str(folder / ".ipython")}


@each_notebook
def test_a_notebook_is_stored_without_outputs_and_its_links_lead_somewhere(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    for cell in notebook.cells:
        assert not cell.get("outputs")
        assert cell.get("execution_count") is None
        for link in re.findall(r"\]\((\.\./[^)#]+)", cell.source):
            assert (FOLDER / link).exists()


@each_notebook
def test_a_notebook_runs_and_draws(path, tmp_path):
    if "from sb3_contrib" in path.read_text("utf-8") and not find_spec("sb3_contrib"):
        pytest.skip("it needs sb3-contrib and PyTorch")
    notebook = nbformat.read(path, as_version=4)
    manager, environment = kernel_manager(tmp_path)
    # Starting workers would cost more than so few games.
    environment |= {"LABSIM_NOTEBOOK_GAMES": str(size(4, 200)), "LOKY_MAX_CPU_COUNT": "1"}
    client = NotebookClient(notebook, km=manager, timeout=PATIENCE)
    client.execute(cwd=tmp_path, env=environment, cleanup_kc=True)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert "Deprecat" not in "".join(output.get("text", "") for output in outputs)


class Kernel:
    def __init__(self, folder):
        self.manager, environment = kernel_manager(folder)
        self.manager.start_kernel(cwd=folder, env=environment)
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(60)

    def run(self, code, watch=lambda message: None):
        """The contents of a cell's messages, by their type."""
        found = {}

        def keep(message):
            found.setdefault(message["msg_type"], []).append(message["content"])
            watch(message)

        self.client.execute_interactive(code, output_hook=keep, timeout=PATIENCE)
        return found

    def value(self, code, form="text/plain"):
        found = self.run(code)
        assert "error" not in found, "\n".join(found["error"][0]["traceback"])
        return found["execute_result"][0]["data"][form]

    def workers(self):
        children = psutil.Process(self.manager.provisioner.pid).children(recursive=True)
        return [child for child in children if "LokyProcess" in " ".join(child.cmdline())]


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    kernel = Kernel(tmp_path_factory.mktemp("kernel"))
    try:
        kernel.run("import labsim, os")
        yield kernel
    finally:
        kernel.client.stop_channels()
        kernel.manager.shutdown_kernel()


def test_a_run_shows_its_summary(kernel):
    shown = kernel.value("run = labsim.simulate('anaconda', games=10, jobs=1); run", "text/html")
    wins = int(kernel.value("run.games.collect()['us_won'].sum()"))
    assert f"The US wins {10 * wins}% of 10 games of Anaconda" in shown


def test_notices_are_not_shown_as_errors(kernel):
    streams = kernel.run("labsim.simulate(games=1, jobs=1)")["stream"]
    assert [stream["name"] for stream in streams if "Played" in stream["text"]] == ["stdout"]


@pytest.mark.parametrize(
    "position",
    [
        "labsim.show('anaconda')",
        "labsim.simulate(games=1, jobs=1).replay(0).position(play=3)",
        "labsim.play().position()",
        "labsim.resolve('lets-roll', ['bot 68'])[0]",
    ],
)
def test_a_position_draws_its_board(kernel, position):
    image = re.search('base64,(.*?)"', kernel.value(position, "text/html"))[1]
    assert ">Pakistan</text>" in base64.b64decode(image).decode()


def test_a_policy_from_a_cell_plays_in_workers_as_it_does_in_the_kernel(kernel):
    kernel.run("def pick(options): return options[-1]")
    kernel.run(
        "class Last(labsim.Policy):\n"
        "    def start(self, view): open(f'played-by-{os.getpid()}', 'w').close()\n"
        "    def choose(self, view, decision): return pick(decision.options)"
    )
    kernel.value("there = labsim.simulate(us=Last(), games=6, jobs=2); there")
    players = kernel.value("[name for name in os.listdir() if name.startswith('played-by-')]")
    assert "played-by" in players
    assert f"-{kernel.value('os.getpid()')}'" not in players
    kernel.value("here = labsim.simulate(us=Last(), games=6, jobs=1); here")
    assert kernel.value("here.games.collect().equals(there.games.collect())") == "True"


def test_a_bar_shows_progress_and_an_interrupt_stops_the_workers(kernel):
    workers, done = [], []

    def interrupt_once_under_way(message):
        html = message["content"].get("data", {}).get("text/html", "")
        if bar := re.match(r'<progress value="(\d+)" max="10000000">', html):
            done.append(int(bar[1]))
            if len(set(done)) > 2 and not workers:
                workers.extend(kernel.workers())
                kernel.manager.interrupt_kernel()

    code = "labsim.simulate(us='random', games=10_000_000, jobs=2, log='games', out='stopped')"
    found = kernel.run(code, interrupt_once_under_way)
    assert done == sorted(done)
    assert [error["ename"] for error in found["error"]] == ["KeyboardInterrupt"]
    assert "text/html" not in found["update_display_data"][-1]["data"]
    assert 1 <= len(workers) <= 2  # at first the kernel is one of the two jobs
    assert psutil.wait_procs(workers, timeout=10)[1] == []
    assert "1 game" in kernel.value("labsim.simulate(games=1, jobs=1)")
