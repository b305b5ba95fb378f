"""Tells which build of the Durak kernel suits this CPU, without loading either."""

from bits cimport cpu_runs_avx2_build


def runs_avx2_build():
    return cpu_runs_avx2_build()
