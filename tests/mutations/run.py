"""Checks that the tests can fail: makes each wrong change of changes.toml to a copy of the kernel, and runs its test.

python tests/mutations/run.py [NAME ...]
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
CHANGES = tomllib.loads(Path(__file__).with_name("changes.toml").read_text())
SOURCES = Path("csrc/durak")
TESTS = Path("tests/durak")
SECONDS_A_STEP = 180

# The portable kernel only, and unoptimised, since compiling takes longer than any of the tests.
DIRECTIVES = "boundscheck=False,wraparound=False,cdivision=True,autotestdict=False,freethreading_compatible=True"
CYTHON = [sys.executable, "-m", "cython", "-3", "-Icsrc", "-X", DIRECTIVES, "--module-name", "pycards._durak"]
CC = [*shlex.split(os.environ.get("CC", "cc")), "-shared", "-fPIC", "-fwrapv", "-O0", "-DNDEBUG", "-Icsrc"]
KERNEL = "pycards/_durak" + sysconfig.get_config_var("EXT_SUFFIX")


def run(command, folder):
    environment = os.environ | {"PYCARDS_KERNEL": "portable"}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=SECONDS_A_STEP)


def build(change, folder):
    for part in ("csrc", "pycards", "tests"):
        shutil.copytree(ROOT / part, folder / part)
    shutil.copy(ROOT / "pyproject.toml", folder)
    source = folder / SOURCES / change["file"]
    source.write_text(source.read_text().replace(change["old"], change["new"]))
    for command in (
        [*CYTHON, SOURCES / "portable.pyx", "-o", "kernel.c"],
        [*CC, "-I", sysconfig.get_path("include"), "kernel.c", "-o", KERNEL],
    ):
        if (step := run(command, folder)).returncode:
            sys.exit(step.stderr)


def verdict(change, folder):
    """Only a failed assertion catches a change. A crash, a hang or an exception says nothing about the answers."""
    report = folder / "report.xml"
    try:
        tests = run([sys.executable, "-m", "pytest", "-x", f"--junitxml={report}", TESTS / change["test"]], folder)
    except subprocess.TimeoutExpired:
        return "timed out"
    if tests.returncode == 0:
        return "survived"
    failure = ElementTree.parse(report).find(".//failure") if report.exists() else None
    if failure is not None and failure.get("message").startswith(("assert", "AssertionError")):
        return "caught"
    return "broke"


def main(names):
    if unknown := [name for name in names if name not in CHANGES]:
        sys.exit(f"changes.toml has no {', '.join(unknown)}")
    caught = 0
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            build(CHANGES[name], Path(folder))
            result = verdict(CHANGES[name], Path(folder))
        print(f"{result:10}{name}", flush=True)
        caught += result == "caught"
    print(f"{caught} of {len(names)} caught")
    return caught == len(names)


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:] or list(CHANGES)))
