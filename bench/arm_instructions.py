"""Counts the Arm instructions that the kernel runs for a node of Durnius, since emulation can give no times.

Run `make portability PLATFORMS=arm` first, and then `python -m bench.arm_instructions`.
"""

import os
import subprocess
import sys
from pathlib import Path

from bench import workloads

PYTHON = Path(__file__).parents[1] / ".portability/arm/bin/python"
DEALS = 5

# Prints the addresses of the kernel's code, and the nodes searched.
SCRIPT = """
import sys
from pycards import durak
deals = durak.random_deals(*map(int, sys.argv[1:]))
durak.solve(durak.parse("S | 6H | 7H |"))
nodes = sum(durak.solve(deal).nodes for deal in deals)
ranges = [line.split()[0].split("-") for line in open("/proc/self/maps") if "/_durak." in line]
print(f"0x{ranges[0][0]}..0x{ranges[-1][1]}", nodes)
"""


def instructions_and_nodes(count: int) -> tuple[int, int]:
    command = [PYTHON, "-P", "-c", SCRIPT, str(count), str(workloads.SEED)]
    repeatable = os.environ | {"PYTHONHASHSEED": "0", "QEMU_SINGLESTEP": "1"}
    addresses, nodes = subprocess.check_output(command, env=repeatable, text=True).split()
    logging = repeatable | {"QEMU_LOG": "exec,nochain", "QEMU_DFILTER": addresses}  # a line for each instruction
    with subprocess.Popen(command, env=logging, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        lines = sum(block.count(b"\n") for block in iter(lambda: process.stderr.read(1 << 20), b""))
        if process.stdout.read().decode().split() != [addresses, nodes]:
            sys.exit("the kernel was not loaded at the same address twice")
    return lines, int(nodes)


def main() -> None:
    start_up, _ = instructions_and_nodes(0)
    instructions, nodes = instructions_and_nodes(DEALS)
    print(f"{(instructions - start_up) / nodes:,.0f} instructions a node, in {nodes:,} nodes")


if __name__ == "__main__":
    main()
