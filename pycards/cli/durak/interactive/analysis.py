"""Shows a position, the outcome of each move, and a line of perfect play."""

import time
from typing import NamedTuple

from rich.text import Text

from pycards import durak
from pycards.cli.durak.interactive.screen import Screen
from pycards.cli.durak.interactive.story import bout_story
from pycards.cli.status import status_shown


class Limits(NamedTuple):
    seconds: float
    nodes: int | None
    threads: int


class _Analysis(NamedTuple):
    solution: durak.Solution
    outcomes: dict[durak.Move, durak.Outcome]
    line: tuple[durak.Move, ...] | TimeoutError


def _analysed(solver: durak.Solver, position: durak.Position, limits: Limits) -> _Analysis:
    """The outcome matters most, then the line; each search builds on the one before."""
    seconds, nodes, _ = limits
    deadline = time.monotonic() + seconds
    solution = solver.solve(position, seconds, node_limit=nodes)
    line: tuple[durak.Move, ...] | TimeoutError
    try:
        line = solver.best_line(position, max(0, deadline - time.monotonic()), node_limit=nodes)
    except TimeoutError as error:
        line = error
    outcomes = solver.analyse(position, max(0, deadline - time.monotonic()), node_limit=nodes)
    if solution.best_move:
        outcomes[solution.best_move] = solution.outcome
    return _Analysis(solution, outcomes, line)


def show_analysis(position: durak.Position, cards: str, limits: Limits) -> None:
    screen = Screen(position.trump, cards)
    screen.position(position, with_rules=True)
    screen.say()
    if position.outcome:
        screen.say(f"The game is over: {screen.outcome(position.outcome)}.")
        return

    with status_shown(solver := durak.Solver(threads=limits.threads)):
        solution, outcomes, line = _analysed(solver, position, limits)
    screen.say(f"{screen.players[position.to_move]} is to move:")
    screen.rows(
        ("", screen.move(move), Text(screen.outcome(outcome), style=_style(outcome, position.to_move)))
        for move, outcome in outcomes.items()
    )
    screen.say()
    if "memory" in str(line):
        screen.say("No line of perfect play was found: the search ran out of memory, so more time would not help.")
        return
    if isinstance(line, TimeoutError) or solution.best_move is None:
        nodes = "" if limits.nodes is None else f" or the node limit ({limits.nodes:,})"
        screen.say(f"No line of perfect play was found within the time limit ({limits.seconds:g} s){nodes}.")
        return
    screen.say(f"Perfect play is {screen.outcome(solution.outcome)}:")
    game = durak.Game(position)
    for move in line:
        game.play(move)
    screen.rows(
        (f"{number:>3}.", screen.players[bout.leader], bout_story(screen, bout))
        for number, bout in enumerate(game.bouts, 1)
        if bout.is_over
    )
    if game.position.outcome is None:
        screen.say("This position has occurred before, so the game is endless.")


def _style(outcome: durak.Outcome, mover: int) -> str:
    return "green" if outcome.winner == mover else "yellow" if outcome is durak.Outcome.DRAW else "dim"
