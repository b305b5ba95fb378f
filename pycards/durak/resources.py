"""The cores and memory that this process may use, and the checks of what a caller asks for."""

import contextlib
import functools
import operator
import os
import sys

from pycards.durak import cgroups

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
    return jobs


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
    if memory_mb * MB >= limit:
        raise ValueError(f"memory must be less than the {limit // MB:,} MB available, not {memory_mb}")
    return int(memory_mb * MB / jobs)


def worker_table_bytes(wanted: int, jobs: int, *, is_default: bool) -> int:
    """On an executor's worker: the size that the caller wanted, cut down to fit where the search turns out to run.

    By default the tables there may take a quarter of the memory, as they do locally, and on request a half.
    """
    limit, threads = memory_limit(), min(jobs, usable_cores())
    # In a Dask worker the package is already imported, and it is needed nowhere else.
    if distributed := sys.modules.get("distributed"):
        with contextlib.suppress(ValueError):  # not a worker's thread
            worker = distributed.get_worker()
            limit, threads = min(limit, worker.memory_manager.memory_limit or limit), worker.state.nthreads
    return min(wanted, limit // (4 if is_default else 2) // threads)


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *cgroups.core_limits()])


@functools.cache
def memory_limit() -> int:
    """In bytes: the least of the machine's memory, its control groups' limits, and the process's limits."""
    limits = [sys.maxsize, *cgroups.memory_limits()]
    if sys.platform != "win32":
        import resource

        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
        limits += [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return min(limit for limit in limits if limit > 0)
