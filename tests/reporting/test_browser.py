"""Every kind of page in Chromium, wide and narrow.

The pages come from a server on the loopback, with a policy that makes the browser block and report
any request for something else.
"""

import json
import os
import shutil
import subprocess
import threading
from functools import partial as bound
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest

import labsim
from tests.reporting.test_one_file import FEW, design_in
from tests.runs.support import quick

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--hide-scrollbars"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]
POLICY = "default-src 'self' data: 'unsafe-inline'; report-uri /blocked"

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on PATH")


class Site(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Content-Security-Policy", POLICY)
        super().end_headers()

    def send_error(self, *arguments):
        if self.path != "/favicon.ico":
            self.server.faults.append(f"not found: {self.path}")
        super().send_error(*arguments)

    def do_POST(self):
        said = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/blocked":
            self.server.faults.append(f"network request: {said['csp-report']['blocked-uri']}")
        else:
            self.server.faults += said
            self.server.done.set()
        self.send_response(204)
        self.end_headers()

    def log_message(self, *arguments):
        pass


def faults_of(site, profile, unopened=()):
    """Pages whose paths start with any of `unopened` are only followed as links."""
    pages = [f"/{page.relative_to(site).as_posix()}" for page in sorted(site.rglob("*.html"))]
    pages = [page for page in pages if not page.startswith(unopened)]
    assert pages
    (site / "pages.json").write_text(json.dumps(pages))
    shutil.copy(Path(__file__).with_name("inspect.html"), site)
    with ThreadingHTTPServer(("127.0.0.1", 0), bound(Site, directory=site)) as server:
        server.faults, server.done = [], threading.Event()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/inspect.html"
        words = [CHROMIUM, *FLAGS, f"--user-data-dir={profile}", url]
        with psutil.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as browser:
            try:
                assert server.done.wait(180), "Chromium did not finish"
            finally:
                family = [browser, *browser.children(recursive=True)]
                browser.terminate()
                for process in psutil.wait_procs(family, timeout=3)[1]:
                    process.kill()
                server.shutdown()
        return server.faults


def test_no_page_has_a_fault(
    full, one_game, mixed, skilled, partial, reconstruction, experiments, tmp_path
):
    for report in (full, one_game, mixed, skilled, partial, reconstruction, *experiments.values()):
        shutil.copytree(report, tmp_path / "site" / report.name, ignore=lambda *_: ["run"])
    alike = tuple(f"/{report.name}/matchups/" for report in experiments.values())
    assert faults_of(tmp_path / "site", tmp_path / "profile", alike) == []


def test_a_report_as_one_file_has_no_fault(tmp_path):
    run = labsim.simulate(design_in(tmp_path), **FEW | {"games": 1, "log": "turns"})
    labsim.report(run, tmp_path / "site/sent.html", jobs=1)
    assert faults_of(tmp_path / "site", tmp_path / "profile") == []


def test_a_review_can_be_watched_and_has_no_fault(tmp_path):
    for scenario in ("sahel", "tw-historical"):
        page = tmp_path / f"site/{scenario}.html"
        found = labsim.review(quick(scenario, games=1), 0, out=page, effort=0.2)
        marks = found.plays["verdict"].is_in(["mistake", "blunder"]).sum()
        assert page.read_text("utf-8").count('class="mark"') == marks > 0
    assert faults_of(tmp_path / "site", tmp_path / "profile") == []


def test_the_inspection_finds_each_kind_of_fault(tmp_path):
    (site := tmp_path / "site").mkdir()
    (site / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="50" height="50">'
        '<text y="20">one</text><text y="22">far too long for it</text></svg>'
    )
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as elsewhere:
        (site / "index.html").write_text(
            '<!doctype html><a href="#gone">.</a><a href="a.svg">.</a><img src="gone.svg">'
            f'<link rel="stylesheet" href="http://127.0.0.1:{elsewhere.server_port}/a.css">'
            '<p style="width: 500px">.'
        )
        found = {fault.split(":")[0] for fault in faults_of(site, tmp_path / "profile")}
    assert found == {
        *("broken link", "missing image", "not found", "no alt text", "network request"),
        *("too wide at 360", "cut off", "overlap"),
    }
