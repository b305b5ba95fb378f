"""Compiles the Cython modules through which the fitting scripts watch the real searches."""

import importlib.util
import os
import re
import tempfile
from collections.abc import Collection
from pathlib import Path
from types import ModuleType

from Cython.Build import cythonize
from setuptools import Distribution, Extension

CSRC = Path(__file__).resolve().parents[1] / "csrc"
WEIGHTS = CSRC / "durak" / "weights"

# Without contraction the floating-point arithmetic, and so the weights, do not depend on the processor.
FLAGS = ["-g0", "-march=native", "-fno-math-errno", "-fno-trapping-math", "-ffp-contract=off"]
DIRECTIVES = {"cdivision": True}

# Stands in for a table of weights, whose size may be about to change.
BLANK_HEADER = """#include "bits.h"
#undef compile_time_check
#define compile_time_check(holds)
static {row} {name}[1 << 20];
"""


def compiled(source: Path, *, optimise: bool = True, blank: Collection[str] = ()) -> ModuleType:
    """The tables of weights named in `blank` are zero in the module, and can be written to."""
    with tempfile.TemporaryDirectory() as folder:
        _write_blank_headers(Path(folder, WEIGHTS.relative_to(CSRC)), blank)
        extension = Extension(
            source.stem,
            [os.fspath(source.resolve())],
            include_dirs=[os.fspath(CSRC)],
            extra_compile_args=["-O3" if optimise else "-O1", *FLAGS, "-iquote", folder],
        )
        extensions = cythonize(
            [extension], include_path=[os.fspath(CSRC)], build_dir=folder, quiet=True, compiler_directives=DIRECTIVES
        )
        build = Distribution({"ext_modules": extensions}).get_command_obj("build_ext")
        build.build_lib = build.build_temp = folder
        build.ensure_finalized()
        build.run()
        spec = importlib.util.spec_from_file_location(source.stem, build.get_ext_fullpath(source.stem))
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    return module


def _write_blank_headers(folder: Path, tables: Collection[str]) -> None:
    folder.mkdir(parents=True)
    for header in (WEIGHTS / f"{table}.h" for table in tables):
        row, name = re.findall(r"static const (\w+) (\w+)", header.read_text())[0]
        (folder / header.name).write_text(BLANK_HEADER.format(row=row, name=name))
