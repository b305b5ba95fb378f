"""Fits the move order of the search for one-card bouts, and rewrites its weights in csrc/durak/.

    .venv/bin/python -m bench.single_order [must_beat] [may_take] && make build

Each round solves seeded random deals with the last round's weights, and fits new ones to the choices that it meets.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from bench.compiling import CSRC, compiled
from pycards import durak
from pycards.durak.position import game_of
from pycards.durak.rules import switches

FIRST_SEED = 1_000_000  # far from those of the tests and benchmarks


class Round(NamedTuple):
    stock: int
    choices: int
    interval: int  # one choice in this many is weighed


# The first round starts from no order at all, so its deals are short.
PLANS = {
    "must_beat": (
        durak.DURNIUS,
        [Round(6, 50_000, 20), Round(26, 100_000, 20), Round(26, 500_000, 20), Round(26, 7_000_000, 10)],
    ),
    "may_take": (
        durak.Rules(may_take=True),
        [Round(0, 30_000, 20), Round(4, 60_000, 20), Round(8, 150_000, 20), Round(12, 600_000, 20)],
    ),
}


def games(kernel: ModuleType, rules: durak.Rules, stock: int, seed: int) -> Iterator[object]:
    for deal in durak.random_deals(sys.maxsize, seed, rules, stock):
        game = game_of(deal)
        yield kernel.Game.create(switches(rules), game.trump, *map(bytes, (game.hand(0), game.hand(1), game.stock())))


def fit(kernel: ModuleType, rules: durak.Rules, rounds: list[Round]) -> list[list[int]]:
    trainer = kernel.Trainer()
    for seed, plan in enumerate(rounds, FIRST_SEED):
        nodes = trainer.record(games(kernel, rules, plan.stock, seed), plan.choices, plan.interval)
        print(f"{plan}: {nodes:,.0f} nodes a deal before fitting", flush=True)
        trainer.fit(seed)
    return list(trainer.rows())


def header(name: str, rows: list[list[int]]) -> str:
    lines = [
        "/* Written by bench/single_order. single_order.pxd says what the rows mean; those left out are zero. */",
        "#include <stdint.h>",
        "",
        f"static const uint8_t {name.upper()}_WEIGHTS[{len(rows)}][{len(rows[0])}] = {{",
        *(f"    [{number}] = {{{','.join(map(str, row))}}}," for number, row in enumerate(rows) if any(row)),
        "};",
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    names = sys.argv[1:] or list(PLANS)
    if not set(names) <= set(PLANS):
        sys.exit(__doc__)
    kernel = compiled(Path(__file__).with_name("trainer.pyx"))
    for name in names:
        (CSRC / "durak" / f"single_{name}.h").write_text(header(name, fit(kernel, *PLANS[name])))


if __name__ == "__main__":
    main()
