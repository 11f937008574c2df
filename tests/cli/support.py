"""Running a command line in this process."""

import json
import shlex

from typer.testing import CliRunner

from labsim.cli import app


def cli(line, status=0):
    result = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def rows(line):
    return json.loads(cli(f"{line} --json").stdout)
