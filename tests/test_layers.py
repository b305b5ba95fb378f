"""Imports go one way, those inside functions included, and the command line uses only public names."""

import ast
import graphlib
import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.glob("pycards/**/*.py")
}
LAYERS = ["pycards.durak.solver", "pycards.durak.io", "pycards.durak.batch", "pycards.durak.play", "pycards.cli"]


def imports(module):
    """Each module of the package that it imports, with the name that it takes, if it is not the whole."""
    for node in ast.walk(ast.parse(MODULES[module].read_text())):
        if isinstance(node, ast.Import):
            yield from ((each.name, None) for each in node.names if each.name in MODULES)
        elif isinstance(node, ast.ImportFrom) and node.module in MODULES:
            for name in (each.name for each in node.names):
                yield (whole, None) if (whole := f"{node.module}.{name}") in MODULES else (node.module, name)


def layer(module):
    return next((number for number, name in enumerate(LAYERS, 1) if module.startswith(name)), 0)


def test_there_is_no_circle():
    # The top package names the games for the type checker alone. At run time it loads each when it is first used.
    graph = {module: {imported for imported, _ in imports(module)} for module in MODULES if module != "pycards"}
    assert set(graphlib.TopologicalSorter(graph).static_order()) == set(MODULES)


@pytest.mark.parametrize(
    "module", sorted(MODULES.keys() - {"pycards.__main__", "pycards.durak", "pycards.durak.arrays"})
)
def test_no_module_imports_from_a_layer_above_it(module):
    assert [imported for imported, _ in imports(module) if layer(imported) > layer(module)] == []


@pytest.mark.parametrize("module", sorted(name for name in MODULES if name.startswith("pycards.cli")))
def test_the_command_line_uses_only_public_names(module):
    for imported, name in imports(module):
        if not imported.startswith("pycards.cli"):
            assert name in [None, *importlib.import_module(imported).__all__]


@pytest.mark.parametrize("module", sorted(name for name in MODULES if not name.startswith("pycards.cli")))
def test_the_library_neither_prints_nor_prompts(module):
    names = {node.id for node in ast.walk(ast.parse(MODULES[module].read_text())) if isinstance(node, ast.Name)}
    # The first has the render mode "human", and the second is a program too.
    allowed = {"print"} if module in ("pycards.durak.pettingzoo", "pycards.durak.checker") else set()
    assert names & {"print", "input", "click", "rich"} == allowed
