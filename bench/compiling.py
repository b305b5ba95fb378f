"""Compiles the Cython modules through which the fitting scripts watch the real searches."""

import importlib.util
import tempfile
from pathlib import Path
from types import ModuleType

from Cython.Build import cythonize
from setuptools import Distribution, Extension

CSRC = Path(__file__).resolve().parents[1] / "csrc"

# Without contraction the floating-point arithmetic, and so the weights, do not depend on the processor.
FLAGS = ["-O3", "-march=native", "-fno-math-errno", "-ffp-contract=off"]


def compiled(source: Path) -> ModuleType:
    """A new module each time, with the weights that are in csrc/ now."""
    extension = Extension(source.stem, [str(source.resolve())], include_dirs=[str(CSRC)], extra_compile_args=FLAGS)
    with tempfile.TemporaryDirectory() as folder:
        extensions = cythonize(
            [extension], include_path=[str(CSRC)], build_dir=folder, quiet=True, compiler_directives={"cdivision": True}
        )
        build = Distribution({"ext_modules": extensions}).get_command_obj("build_ext")
        build.build_lib = build.build_temp = folder
        build.ensure_finalized()
        build.run()
        spec = importlib.util.spec_from_file_location(source.stem, build.get_ext_fullpath(source.stem))
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    return module
