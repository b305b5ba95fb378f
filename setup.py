"""Builds the Cython kernels. The metadata is in pyproject.toml."""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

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


def avx2_flags(platform: str) -> list[str]:
    """Where there are none, `cpu_runs_avx2_build` must be false."""
    if platform.startswith("macosx"):
        # One command may compile for Arm too, whatever the platform's name says, so each flag names its architecture.
        return [part for flag in AVX2_FLAGS for part in ("-Xarch_x86_64", flag)]
    if platform.startswith(("win", "mingw", "cygwin", "msys")):
        return []  # there gcc spills AVX registers to a stack that it has not aligned for them (its bug 54412)
    return AVX2_FLAGS if platform.endswith(("x86_64", "amd64")) and sys.maxsize > 2**32 else []


class BuildKernels(build_ext):
    """Only this command knows the compiler, which on Windows may be Microsoft's or MinGW's."""

    def build_extension(self, extension: Extension) -> None:
        if self.compiler.compiler_type != "msvc":
            flags = avx2_flags(sysconfig.get_platform()) if extension.name.endswith("avx2") else []
            extension.extra_compile_args = [*OPTIMISE, *flags, *OVERRIDES]
        super().build_extension(extension)


def kernel(name: str, source: str) -> Extension:
    headers = [str(header) for header in Path("csrc").rglob("*.h")]
    return Extension(f"pycards.{name}", [source], include_dirs=["csrc"], depends=headers)


kernels = [
    kernel("_cartel", "csrc/cartel/kernel.pyx"),
    kernel("_juch", "csrc/juch.pyx"),
    kernel("_cpu", "csrc/cpu.pyx"),
    kernel("_durak", "csrc/durak/portable.pyx"),
    kernel("_durak_arrays", "csrc/durak/arrays.pyx"),
    kernel("_durak_avx2", "csrc/durak/avx2.pyx"),
]

setup(
    ext_modules=cythonize(kernels, build_dir="build", include_path=["csrc"], compiler_directives=DIRECTIVES),
    cmdclass={"build_ext": BuildKernels},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
