"""Times functions and processes. Machines are noisy, so figures are ratios of things measured in turn in one run."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

# A child's peak counts what it had before exec, so it is started from a process that is smaller than itself.
_PEAK_OF_CHILD = """
import os, sys
quiet = (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=[quiet])
_, status, usage = os.wait4(child, 0)
print(usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(os.waitstatus_to_exitcode(status))
"""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def time_ratio(work: Callable[[], object], baseline: Callable[[], object], rounds: int = 5) -> float:
    """The median of how many times as long `work` takes as `baseline`."""
    return statistics.median(seconds(work) / seconds(baseline) for _ in range(rounds))


def run(command: Sequence[str | Path]) -> str:
    return subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True).stdout


def peak_mib(command: Sequence[str | Path]) -> float:
    """The most memory that the command had resident."""
    return float(run([sys.executable, "-I", "-S", "-c", _PEAK_OF_CHILD, *command]))
