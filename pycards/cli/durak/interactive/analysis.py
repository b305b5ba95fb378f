"""Shows a position, the outcome of each move, and a line of perfect play."""

import contextlib
import time

from rich.text import Text

from pycards import durak
from pycards.cli.durak.interactive.screen import Screen
from pycards.cli.durak.interactive.story import bout_story


def show_analysis(position: durak.Position, cards: str, time_limit: float, node_limit: int | None) -> None:
    screen = Screen(position.trump, cards)
    screen.position(position, with_rules=True)
    screen.say()
    if position.outcome:
        screen.say(f"The game is over: {screen.outcome(position.outcome)}.")
        return

    # The outcome matters most, then the line; each search builds on the one before.
    deadline = time.monotonic() + time_limit
    solution = durak.solve(position, time_limit, node_limit=node_limit)
    line = None
    with contextlib.suppress(TimeoutError):
        line = durak.best_line(position, max(0, deadline - time.monotonic()), node_limit=node_limit)
    outcomes = durak.analyse(position, max(0, deadline - time.monotonic()), node_limit=node_limit)
    if solution.best_move:
        outcomes[solution.best_move] = solution.outcome

    screen.say(f"{screen.players[position.to_move]} is to move:")
    screen.rows(
        ("", screen.move(move), Text(screen.outcome(outcome), style=_style(outcome, position.to_move)))
        for move, outcome in outcomes.items()
    )
    screen.say()
    if line is None or solution.best_move is None:
        nodes = "" if node_limit is None else f" or the node limit ({node_limit:,})"
        screen.say(f"No line of perfect play was found within the time limit ({time_limit:g} s){nodes}.")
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
