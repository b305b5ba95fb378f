"""The cores and memory that this process may use, and the checks of what a caller asks for."""

import functools
import math
import operator
import os
import re
import sys
from collections.abc import Iterator

# Python can ask Unix by itself, and importing psutil there would add a sixth to the time that one deal takes.
if sys.platform == "win32":
    import psutil
else:
    import resource

__all__ = ["job_count", "thread_count"]

MB = 2**20
DEFAULT_TABLE_MB = 256
MOST_THREADS = 1024
MOST_REMOTE_JOBS = 1_000_000
THREAD_MB = 32  # a generous allowance for a thread's stack and its share of the look-ahead


def job_count(jobs: int | None, threads: int = 1, *, local: bool) -> int:
    """How many searches to run at once, each on `threads`. If they are not `local`, this machine sets no limit."""
    most = max(1, _most_threads() // threads) if local else MOST_REMOTE_JOBS
    if jobs is None:
        return min(most, max(1, usable_cores() // threads))
    if not 1 <= operator.index(jobs) <= most:
        raise ValueError(f"jobs must be from 1 to {most}, not {jobs}")
    return operator.index(jobs)


def thread_count(threads: int | None, *, local: bool = True) -> int:
    """How many threads to put on each search."""
    most = _most_threads() if local else MOST_THREADS
    if threads is None:
        return min(most, usable_cores())
    if not hasattr(threads, "__index__"):
        raise TypeError(f"threads must be a whole number, not {threads!r}")
    if not 1 <= operator.index(threads) <= most:
        raise ValueError(f"threads must be from 1 to {most}, not {threads}")
    return operator.index(threads)


def _most_threads() -> int:
    return max(1, min(MOST_THREADS, memory_limit() // (THREAD_MB * MB)))


def table_bytes(memory_mb: float | None, jobs: int = 1, *, local: bool = True) -> int:
    """The size of each job's table, when together they may take `memory_mb`."""
    limit = memory_limit() if local else sys.maxsize
    if memory_mb is None:
        return min(DEFAULT_TABLE_MB * MB, limit // 4 // jobs)
    if not memory_mb > 0:
        raise ValueError(f"memory must be more than 0 MB, not {memory_mb}")
    wanted = float(min(memory_mb, sys.float_info.max)) * MB  # as a NumPy integer it could overflow
    if wanted >= limit:
        raise ValueError(f"memory must be less than the {limit // MB:,} MB available, not {memory_mb}")
    return int(wanted / jobs)


def usable_cores() -> int:
    if (given := os.environ.get("PYTHON_CPU_COUNT", "")).isdecimal() and int(given):
        return int(given)
    if sys.platform == "win32":
        return len(psutil.Process().cpu_affinity())
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *cgroup_cores()])


@functools.cache
def memory_limit() -> int:
    """In bytes: the least of the machine's memory, its control groups' limits, and the process's limits."""
    if sys.platform == "win32":
        return psutil.virtual_memory().total
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), *cgroup_memory()]
    limits += [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return min(limit for limit in limits if limit > 0)


# Linux's control groups hold a container, a systemd unit or a Slurm job to its limits. They form a tree of folders, and
# a process is bound by its own group and every group above it. Version 2 has one tree. Version 1 has one for each
# controller, with other file names. A system may mix the two.

_THIS_PROCESS = "/proc/self"
_Folder = str | os.PathLike[str]  # importing pathlib would add a twentieth to the time that one deal takes


def cgroup_memory(process: _Folder = _THIS_PROCESS) -> Iterator[int]:
    """In bytes. Above `memory.high` a process is not killed, but slowed to a crawl."""
    for folder in _folders("memory", process):
        for name in ("memory.max", "memory.high", "memory.limit_in_bytes"):
            yield from _numbers(folder, name)


def cgroup_cores(process: _Folder = _THIS_PROCESS) -> Iterator[int]:
    """Each quota of processor time, rounded up to whole cores."""
    for folder in _folders("cpu", process):
        match _numbers(folder, "cpu.max") or _numbers(folder, "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                yield math.ceil(quota / period)


def _folders(controller: str, process: _Folder) -> Iterator[str]:
    """The folders of the process's group and of those above it, as far up as they are mounted."""
    groups = {}
    for line in _text(process, "cgroup").splitlines():
        if found := re.fullmatch(r"\d+:([^:]*):(.*)", line):
            groups.update(dict.fromkeys(found[1].split(","), _parts(found[2])))
    # Version 2 is listed with no controller's name.
    kind, group = ("cgroup", groups[controller]) if controller in groups else ("cgroup2", groups.get(""))
    if group is None:
        return
    for top, mount_point in _mounts(kind, controller, process):
        # A container may see only its own part of the tree, mounted as if it were the whole.
        below = group[len(top) :] if group[: len(top)] == top else []
        yield from ("/".join([mount_point, *below[:depth]]) for depth in range(len(below), -1, -1))


def _mounts(kind: str, controller: str, process: _Folder) -> Iterator[tuple[list[str], str]]:
    """Each mount of the controller's tree: the group at its top, and where it is. The format is in proc(5)."""
    for line in _text(process, "mountinfo").splitlines():
        mount, is_wanted, source_and_options = line.partition(f" - {kind} ")
        if is_wanted and (kind == "cgroup2" or controller in source_and_options.split()[-1].split(",")):
            top, mount_point = mount.split()[3:5]
            yield _parts(_unescaped(top)), _unescaped(mount_point)


def _parts(path: str) -> list[str]:
    return [part for part in path.split("/") if part]


def _unescaped(path: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), path)


def _numbers(folder: _Folder, *names: str) -> list[int]:
    """The positive numbers in the files. "No limit" is written as max or -1."""
    return [int(word) for name in names for word in _text(folder, name).split() if word.isdecimal() and int(word)]


def _text(folder: _Folder, name: str) -> str:
    try:
        with open(f"{folder}/{name}", "rb") as file:  # noqa: PTH123
            return os.fsdecode(file.read())
    except OSError:
        return ""
