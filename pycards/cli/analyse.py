"""`pycards durak analyse`: each move's outcome and a line of perfect play, or advice where cards are unseen."""

import time

import click
from rich.text import Text

from pycards import InputError, durak
from pycards.cli import inputs
from pycards.cli.options import node_limit_option, rule_options, threads_option, time_limit_option
from pycards.cli.progress import status_shown
from pycards.cli.screen import Screen
from pycards.durak.solver import Limits


@click.command("analyse")
@click.argument("file", type=inputs.FILE, default=inputs.STDIN)
@rule_options
@time_limit_option(30, "For each position; past it a move's outcome is 'unknown'.")
@node_limit_option
@threads_option(None)
def command(
    file: str, rules: durak.Rules, cards: str | None, time_limit: float, node_limit: int | None, threads: int
) -> None:
    """Show each move's outcome, and a line of perfect play.

    Reads the file, or standard input, in line format or judge format. A line in quotes may stand in place of FILE.

    For a line with ? for each card that you cannot see, it gives advice: each move's estimated score.

    \b
      pycards durak analyse --rules podkidnoy "C | 6H 8H TC AS | KC ??? | ??? 7C"
    """
    count, solver, limits = 0, durak.Solver(threads=threads), Limits(time_limit, node_limit)
    for opened in inputs.file_or_line(file):
        for count, found in enumerate(durak.read_views(opened, rules, cards), 1):
            if count > 1:
                print(f"\n--- Position {count} ---\n")
            screen = Screen(found.trump, cards or "en")
            position = _show_advice(screen, found) if isinstance(found, durak.View) else found
            if position:
                _show_analysis(screen, position, solver, limits)
        if not count:
            raise InputError("there is no position", opened.name)


def _show_analysis(screen: Screen, position: durak.Position, solver: durak.Solver, limits: Limits) -> None:
    screen.position(position, with_rules=True)
    screen.say()
    if position.outcome:
        screen.say(f"The game is over: {screen.outcome(position.outcome)}.")
        return

    # The outcome matters most, then the line. Each search builds on the one before.
    start, line, line_stopped_by = time.monotonic(), None, ""
    with status_shown(solver):
        solution = solver.solve(position, limits.time_limit, limits.node_limit)
        try:
            line = solver.best_line(position, limits.left_since(start).time_limit, limits.node_limit)
        except TimeoutError:
            line_stopped_by = solver.limit_met(limits)
        outcomes = solver.analyse(position, limits.left_since(start).time_limit, limits.node_limit)
    if solution.best_move:
        outcomes[solution.best_move] = solution.outcome
    screen.say(f"{screen.players[position.to_move]} is to move:")
    screen.rows(
        ("", screen.move(move), Text(screen.outcome(outcome), style=_style(outcome, position.to_move)))
        for move, outcome in outcomes.items()
    )
    screen.say()
    if line is None:
        screen.say(f"No line of perfect play was found within {line_stopped_by}.")
        return
    if durak.Outcome.UNKNOWN in outcomes.values():
        screen.say(f"Some moves were not solved within {solver.limit_met(limits)}.\n")
    game = durak.Game(position)
    for move in line:
        game.play(move)
    screen.say(f"Perfect play is {screen.outcome(game.position.outcome or durak.Outcome.DRAW)}:")
    screen.rows(
        (f"{number:>3}.", screen.players[bout.leader], screen.bout(bout))
        for number, bout in enumerate(game.bouts, 1)
        if bout.is_over
    )
    if game.position.outcome is None:
        screen.say("This position has occurred before, so the game is endless.")


def _style(outcome: durak.Outcome, mover: int) -> str:
    return "green" if outcome.winner == mover else "yellow" if outcome is durak.Outcome.DRAW else "dim"


def _show_advice(screen: Screen, view: durak.View) -> durak.Position | None:
    """Returns the position, if counting shows every card and there is something to solve instead."""
    is_over = not view.attacks and not (view.hand and view.rival_size)
    is_rivals_turn = view.to_move != view.seat and not is_over
    if view.position and not is_rivals_turn:
        screen.say("Counting shows every card, so nothing below is an estimate.\n")
        return view.position
    screen.view(view)
    screen.say()
    if is_rivals_turn:
        screen.rows([(_why_not(screen, view),)])
    elif not view.legal_moves():
        screen.say("The game is over.")
    else:
        _show_scores(screen, view)
    return None


def _why_not(screen: Screen, view: durak.View) -> str:
    me, rival = screen.players[view.seat].lower(), screen.players[view.to_move].lower()
    if view.attacks:
        remedy = f"Add {rival}'s move to the table first."
    else:
        remedy = f"Add {rival}'s lead, as in '| table CARD'.\nOr, if {me} leads, add '| attacker {view.seat + 1}'."
    return f"There is no advice: this is {me}'s view, but {rival} is to move.\n{remedy}"


def _show_scores(screen: Screen, view: durak.View) -> None:
    screen.say(f"{screen.players[view.seat]} is to move. Estimated scores, best first:")
    screen.rows(("", screen.move(move), screen.showable(score)) for move, score in durak.advise(view).items())
    screen.note("A win is 100% and a draw 50%. Scores within their noise (±) may be equal.")
    if missing := len(view.unseen) - (view.rival_size - len(view.seen)) - view.stock.count(None):
        screen.note(
            f"The line leaves out {missing} of the discards, so the advice is weaker:"
            " it must guess which unseen cards are gone. List those that you remember after '| discarded'.",
        )
