"""Many positions at once: scheduling, threads, and the cores and memory that they may use."""

from pycards.durak.batch.scheduling import solve_many

__all__ = ["solve_many"]
