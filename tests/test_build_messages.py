"""What the build says of a Python that lacks a part, as Debian's does until more packages are installed."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
WITHOUT_HEADERS = """
import sysconfig
get_path = sysconfig.get_path
sysconfig.get_path = lambda name, *rest: "/nonexistent" if name == "include" else get_path(name, *rest)
"""
WITHOUT_VENV = "import sys; sys.modules['ensurepip'] = None"


@pytest.fixture
def run_without(tmp_path):
    def run(part, *command):
        (tmp_path / "sitecustomize.py").write_text(part)
        environment = {**os.environ, "PYTHONPATH": str(tmp_path), "MAKEFLAGS": ""}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(("part", "package"), [(WITHOUT_HEADERS, "python3-dev"), (WITHOUT_VENV, "python3-venv")])
def test_make_names_the_missing_package_before_it_creates_anything(run_without, tmp_path, part, package):
    done = run_without(part, "make", "-f", ROOT / "Makefile", f"PYTHON={sys.executable}", ".venv/.created")
    assert done.returncode != 0
    assert package in done.stderr.partition("pycards needs Python's")[2]
    assert not (tmp_path / ".venv").exists()


def test_the_script_that_pip_runs_names_the_missing_headers(run_without):
    done = run_without(WITHOUT_HEADERS, sys.executable, ROOT / "setup.py", "--version")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith("pycards needs Python's C headers")
