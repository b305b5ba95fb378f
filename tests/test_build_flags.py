"""The flags that setup.py gives each compiler on each platform."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest
from setuptools import Distribution

SETUP = Path(__file__).parents[1] / "setup.py"


@pytest.fixture
def flags_for(monkeypatch):
    def flags_for(platform, compiler_type, kernel="pycards._durak_avx2"):
        arguments = {}
        monkeypatch.setattr("sysconfig.get_platform", lambda: platform)
        monkeypatch.setattr("Cython.Build.cythonize", lambda extensions, **_: extensions)
        monkeypatch.setattr("setuptools.setup", arguments.update)
        monkeypatch.setattr("setuptools.command.build_ext.build_ext.build_extension", lambda *_: None)
        runpy.run_path(SETUP)
        command = Distribution(arguments).get_command_obj("build_ext")
        command.compiler = SimpleNamespace(compiler_type=compiler_type)
        (extension,) = (each for each in arguments["ext_modules"] if each.name == kernel)
        command.build_extension(extension)
        return extension.extra_compile_args

    return flags_for


def test_only_the_second_durak_kernel_gets_avx2(flags_for):
    assert "-mavx2" in flags_for("linux-x86_64", "unix")
    assert "-mavx2" not in flags_for("linux-x86_64", "unix", "pycards._durak")


@pytest.mark.parametrize("platform", ["macosx-10.9-x86_64", "macosx-10.9-universal2", "macosx-11.0-arm64"])
def test_on_macos_avx2_is_for_the_intel_slice_alone(flags_for, platform):
    flags = flags_for(platform, "unix")
    assert {flags[i - 1] for i, flag in enumerate(flags) if flag.startswith("-m")} == {"-Xarch_x86_64"}


@pytest.mark.parametrize(
    ("platform", "compiler_type"),
    [("linux-aarch64", "unix"), ("win-amd64", "mingw32"), ("mingw_x86_64", "mingw32"), ("cygwin-3.5.4-x86_64", "unix")],
)
def test_gcc_optimises_without_avx2_on_arm_and_windows(flags_for, platform, compiler_type):
    flags = flags_for(platform, compiler_type)
    assert "-O3" in flags
    assert not any(flag.startswith("-m") for flag in flags)


def test_microsofts_compiler_gets_none_of_gccs_flags(flags_for):
    assert flags_for("win-amd64", "msvc") == []
