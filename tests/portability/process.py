"""Runs `pycards` with the Python that runs the tests, on any system. Output stays bytes, newlines and all."""

import subprocess
import sys
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"
COMMAND = [sys.executable, "-m", "pycards"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def start(*arguments, **options):
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **PIPES | options)


def run(*arguments, typed=b"", **options):
    """The exit status, stdout and stderr."""
    with start(*arguments, **options) as process:
        out, err = process.communicate(typed)
    return process.returncode, out, err
