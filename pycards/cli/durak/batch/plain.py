"""The default output format of `solve`: only the outcome of each position."""

from pycards import durak
from pycards.durak.io.blocks import Block, line_writer
from pycards.durak.kernel import Answers


class PlainFormat:
    header = ""

    def line(self, entry: durak.Entry, solution: durak.Solution) -> str:
        return "error\n" if entry.error else f"{solution.outcome}\n"

    def lines(self, block: Block, answers: Answers) -> str:
        return line_writer().outcomes(answers)
