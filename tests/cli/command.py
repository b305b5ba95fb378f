"""Runs `pycards` as a real process."""

import subprocess
from typing import NamedTuple


class Result(NamedTuple):
    status: int
    out: str
    err: str


def pycards(*arguments, stdin="", **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    feed = {"input": stdin} if isinstance(stdin, str) else {"stdin": stdin}
    done = subprocess.run(["pycards", *map(str, arguments)], text=True, timeout=120, **feed, **options)
    return Result(done.returncode, done.stdout, done.stderr)
