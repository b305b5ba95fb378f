"""Counts the Arm instructions that the Durak kernel runs for a node, since emulation can give no times.

Run `make portability PLATFORMS=arm` first, and then `python -m bench.arm_instructions`.
"""

import os
import subprocess
import sys
from pathlib import Path

from bench import workloads

PYTHON = Path(__file__).parents[1] / ".portability/arm/bin/python"
SETS = [("DURNIUS", 26, 5), ("PODKIDNOY", 2, 10)]

# Prints the addresses of the kernel's code, and the nodes searched.
SCRIPT = """
import sys
from pycards import durak
rules, stock, count, seed = sys.argv[1:]
deals = durak.random_deals(int(count), int(seed), getattr(durak, rules), int(stock))
durak.solve(durak.parse("S | 6H | 7H |"))
nodes = sum(durak.solve(deal).nodes for deal in deals)
ranges = [line.split()[0].split("-") for line in open("/proc/self/maps") if "/_durak." in line]
print(f"0x{ranges[0][0]}..0x{ranges[-1][1]}", nodes)
"""


def instructions_and_nodes(python: str | Path, rules: str, stock: int, count: int) -> tuple[int, int]:
    command = [python, "-P", "-c", SCRIPT, *map(str, (rules, stock, count, workloads.SEED))]
    repeatable = os.environ | {"PYTHONHASHSEED": "0", "QEMU_SINGLESTEP": "1"}
    addresses, nodes = subprocess.check_output(command, env=repeatable, text=True).split()
    logging = repeatable | {"QEMU_LOG": "exec,nochain", "QEMU_DFILTER": addresses}  # a line for each instruction
    with subprocess.Popen(command, env=logging, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        lines = sum(block.count(b"\n") for block in iter(lambda: process.stderr.read(1 << 20), b""))
        if process.stdout.read().decode().split() != [addresses, nodes]:
            sys.exit("the kernel was not loaded at the same address twice")
    return lines, int(nodes)


def main(python: str | Path = PYTHON) -> None:
    start_up, _ = instructions_and_nodes(python, "DURNIUS", 0, 0)
    for rules, stock, count in SETS:
        instructions, nodes = instructions_and_nodes(python, rules, stock, count)
        print(f"{rules.lower()}, stock of {stock}: {(instructions - start_up) / nodes:,.0f} a node in {nodes:,} nodes")


if __name__ == "__main__":
    main(*sys.argv[1:])
