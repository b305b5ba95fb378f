"""Fits the move order of the search for one-card bouts, and rewrites its weights in csrc/durak/.

    .venv/bin/python -m training.one_card_order [must_beat] [may_take] && make build

Each round solves seeded random deals with the last round's weights, and fits new ones to the choices that it meets.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from pycards import durak
from pycards.durak.position import game_of
from pycards.durak.rules import switches
from training.compiling import compiled
from training.options import parse_options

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
TRIAL = [Round(2, 500, 5)]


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
        "/* Written by training/one_card_order. one_card/order.pxd explains the rows; those left out are zero. */",
        "#include <stdint.h>",
        "",
        f"static const uint8_t {name.upper()}_WEIGHTS[{len(rows)}][{len(rows[0])}] = {{",
        *(f"    [{number}] = {{{','.join(map(str, row))}}}," for number, row in enumerate(rows) if any(row)),
        "};",
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    options = parse_options(__doc__, PLANS)
    kernel = compiled(Path(__file__).with_name("trainer.pyx"), optimise=not options.is_trial)
    for name in options.names:
        rules, rounds = PLANS[name]
        (options.folder / f"{name}.h").write_text(
            header(name, fit(kernel, rules, TRIAL if options.is_trial else rounds))
        )


if __name__ == "__main__":
    main()
