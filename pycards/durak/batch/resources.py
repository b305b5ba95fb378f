"""The cores and memory that this process may use, and the checks of what a caller asks for."""

import functools
import math
import operator
import os
import sys
from pathlib import Path

MB = 2**20
DEFAULT_TABLE_MB = 256
MOST_JOBS = 1024
THREAD_MB = 32  # a generous allowance for a thread's stack and its share of the look-ahead


def job_count(jobs: int | None, *, local: bool) -> int:
    """How many searches to run at once. If they are not `local`, this machine's memory sets no limit."""
    most = max(1, int(min(MOST_JOBS, memory_limit() / MB / THREAD_MB))) if local else MOST_JOBS
    if jobs is None:
        return min(most, usable_cores())
    if not 1 <= operator.index(jobs) <= most:
        raise ValueError(f"jobs must be from 1 to {most}, not {jobs}")
    return jobs


def table_bytes(memory_mb: float | None, jobs: int = 1, *, local: bool = True) -> int:
    """The size of each job's table, when together they may take `memory_mb`."""
    limit = memory_limit() if local else sys.maxsize
    if memory_mb is None:
        return min(DEFAULT_TABLE_MB * MB, limit // 4 // jobs)
    if not memory_mb > 0:
        raise ValueError(f"memory must be more than 0 MB, not {memory_mb}")
    if memory_mb * MB >= limit:
        raise ValueError(f"memory must be less than the {limit // MB:,} MB available, not {memory_mb}")
    return int(memory_mb * MB / jobs)


def seconds_allowed(time_limit: float | None) -> float:
    if time_limit is None:
        return math.inf
    if not time_limit >= 0:
        raise ValueError(f"the time limit must be 0 seconds or more, not {time_limit}")
    return float(min(time_limit, sys.float_info.max))


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    match _container_limit("cpu.max"):
        case [quota, period]:
            return min(cores, math.ceil(quota / period))
    return cores


@functools.cache
def memory_limit() -> int:
    """In bytes: the least of the machine's memory, the container's, and the process's limits."""
    limits = [sys.maxsize, *_container_limit("memory.max")]
    if sys.platform != "win32":
        import resource

        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
        limits += [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return min(limit for limit in limits if limit > 0)


def _container_limit(name: str) -> list[int]:
    """The numbers in a cgroup v2 file; none if there is no such file, or it says "max"."""
    try:
        return [int(word) for word in Path("/sys/fs/cgroup", name).read_text().split()]
    except (OSError, ValueError):
        return []
