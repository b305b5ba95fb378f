"""How much a player may search for one choice: until a time, or a number of nodes, which is repeatable."""

import math
import time
from dataclasses import dataclass

from pycards.durak.batch import resources
from pycards.durak.position import Position

_NODES_A_SECOND = 5_000_000
_NODES_FOR_A_GLANCE = 20_000


@dataclass(frozen=True, slots=True)
class Budget:
    deadline: float = math.inf
    nodes: int | None = None
    """For each search."""
    threads: int = 1

    @staticmethod
    def of_seconds(time_limit: float | None, threads: int | None = 1) -> "Budget":
        return Budget(time.monotonic() + resources.seconds_allowed(time_limit), None, resources.thread_count(threads))

    @property
    def seconds(self) -> float:
        return max(0, self.deadline - time.monotonic())

    def nodes_worth_trying(self, position: Position) -> int | None:
        """The node limit for a proof: no more than a glance, if few such positions are solved within the budget."""
        affordable = self.nodes or self.seconds * self.threads * _NODES_A_SECOND
        return self.nodes if _nodes_for_an_easy_proof(position) <= affordable else _NODES_FOR_A_GLANCE


def _nodes_for_an_easy_proof(position: Position) -> float:
    """About what the easiest tenth of random deals with this stock take."""
    rules, stock = position.rules, len(position.stock)
    if not rules.throw_ins:
        return 0
    if rules.transfers:
        return 300 * 4.4 ** (stock - 2)
    if rules.jokers:  # which the planner does not know
        return 300 * 4.4 ** (stock - 4)
    return 25 * 2.9 ** (stock - 4)
