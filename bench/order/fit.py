"""Fits the move order of the search for one-card bouts, and rewrites csrc/durak/single_weights.h.

    .venv/bin/python bench/order/fit.py && make build

Each round solves seeded random deals with the last round's weights, and fits new ones to the choices that it meets.
"""

import importlib
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from Cython.Build import cythonize
from setuptools import Extension, setup

from pycards import durak
from pycards.durak.kernel import KERNEL
from pycards.durak.position import game_of
from pycards.durak.rules import switches

HERE = Path(__file__).resolve().parent
KERNEL_SOURCES = HERE.parents[1] / "csrc"
HEADER = KERNEL_SOURCES / "durak" / "single_weights.h"
PASSES, RATE = 6, 0.2


class Round(NamedTuple):
    stock: int
    choices: int
    interval: int  # one choice in this many is weighed


# The first weights are zero, so the first deals are short.
ROUNDS = {
    "MUST_BEAT_WEIGHTS": (durak.DURNIUS, [Round(6, 50_000, 20), Round(26, 200_000, 20), Round(26, 600_000, 10)]),
    "MAY_TAKE_WEIGHTS": (durak.Rules(may_take=True), [Round(0, 20_000, 20)]),
}


def build_trainer(folder: str) -> ModuleType:
    flags = [
        "-O3",
        "-fno-math-errno",
        "-ffp-contract=off",
        *["-mpopcnt", "-mbmi", "-mbmi2", "-mavx2"] * (KERNEL == "avx2"),
    ]
    sources = [str(KERNEL_SOURCES)]
    trainer = Extension("trainer", [str(HERE / "trainer.pyx")], include_dirs=sources, extra_compile_args=flags)
    directives = {"language_level": 3, "cdivision": True}
    modules = cythonize(trainer, build_dir=folder, include_path=sources, compiler_directives=directives, quiet=True)
    os.chdir(folder)
    setup(ext_modules=modules, script_args=["--quiet", "build_ext", "--build-lib", folder])
    sys.path.insert(0, folder)
    return importlib.import_module("trainer")


def games(kernel: ModuleType, rules: durak.Rules, stock: int, seed: int) -> Iterator[Any]:
    for deal in durak.random_deals(sys.maxsize, seed, rules, stock):
        game = game_of(deal)
        yield kernel.Game.create(switches(rules), game.trump, *map(bytes, (game.hand(0), game.hand(1), game.stock())))


def fit(kernel: ModuleType, rules: durak.Rules, rounds: list[Round]) -> list[list[int]]:
    trainer = kernel.Trainer(max(plan.choices for plan in rounds))
    for seed, plan in enumerate(rounds, 1_000_000):
        nodes = trainer.record(games(kernel, rules, plan.stock, seed), plan.choices, plan.interval)
        print(f"{plan}: {nodes:,.0f} nodes a deal before fitting", flush=True)
        trainer.fit(PASSES, RATE, seed)
    return list(trainer.rows())


def array(name: str, rows: list[list[int]]) -> str:
    lines = [f"    [{number}] = {{{','.join(map(str, row))}}},\n" for number, row in enumerate(rows) if any(row)]
    return f"\nstatic const uint8_t {name}[{len(rows)}][{len(rows[0])}] = {{\n{''.join(lines)}}};\n"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        kernel = build_trainer(folder)
        arrays = [array(name, fit(kernel, *plan)) for name, plan in ROUNDS.items()]
    preface = (
        "/* Written by bench/order/fit.py. single_order.pxd says what the rows mean; those left out are zero. */\n"
    )
    HEADER.write_text(preface + "#include <stdint.h>\n" + "".join(arrays))


if __name__ == "__main__":
    main()
