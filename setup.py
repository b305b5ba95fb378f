"""Builds the Cython kernels. The metadata is in pyproject.toml."""

import os
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# The instructions that `cpu_runs_avx2_build` in csrc/bits.h looks for.
AVX2_FLAGS = ["-mpopcnt", "-mbmi", "-mbmi2", "-mavx2"]
# A search is fastest as one recursive function. By its own limits gcc may split it, which costs a sixth of the speed;
# clang ignores the parameters.
INLINING = {"max-inline-insns-single": 2000, "large-function-growth": 2000, "inline-unit-growth": 500}
if "-fsanitize" in os.environ.get("CFLAGS", ""):
    INLINING.clear()  # instrumented, functions that large are slow to compile
# Python's own flags ask for debugging information, which nearly doubles the time to compile.
# Without fused multiply-adds, the bot makes the same moves on every processor.
OPTIMISE = ["-O3", "-g0", "-ffp-contract=off", *(f"--param={name}={limit}" for name, limit in INLINING.items())]
# These come last, so they prevail. CFLAGS does not, since many environments set it to -O2.
OVERRIDES = os.environ.get("PYCARDS_CFLAGS", "").split()
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "autotestdict": False,
    "freethreading_compatible": True,
}

if not Path(sysconfig.get_path("include"), "Python.h").exists():
    sys.exit("pycards needs Python's C headers. Install them (python3-dev or python3-devel), then try again.")


def kernel(name: str, source: str, flags: Sequence[str] = ()) -> Extension:
    return Extension(
        f"pycards.{name}",
        [source],
        include_dirs=["csrc"],
        depends=[str(header) for header in Path("csrc").rglob("*.h")],
        extra_compile_args=[] if os.name == "nt" else [*OPTIMISE, *flags, *OVERRIDES],
    )


kernels = [
    kernel("_cartel", "csrc/cartel/kernel.pyx"),
    kernel("_juch", "csrc/juch.pyx"),
    kernel("_cpu", "csrc/cpu.pyx"),
    kernel("_durak", "csrc/durak/portable.pyx"),
    kernel("_durak_arrays", "csrc/durak/arrays.pyx"),
    kernel("_durak_avx2", "csrc/durak/avx2.pyx", AVX2_FLAGS if sysconfig.get_platform().endswith("x86_64") else ()),
]

setup(
    ext_modules=cythonize(kernels, build_dir="build", include_path=["csrc"], compiler_directives=DIRECTIVES),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
