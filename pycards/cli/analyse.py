"""`pycards durak analyse`: each move's outcome and a line of perfect play, or advice where cards are unseen."""

import time

import click
from rich.text import Text

from pycards import InputError, durak
from pycards.cli import inputs
from pycards.cli.options import node_limit_option, rule_options, rules_were_given, threads_option, time_limit_option
from pycards.cli.progress import status_shown
from pycards.cli.screen import Screen
from pycards.durak.io.records import holds_a_record, read_record
from pycards.durak.solver import Limits
from pycards.text import lines_of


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
    A game's record is analysed at its last position.

    For a line with ? for each card that you cannot see, it gives advice: each move's estimated score.

    \b
      pycards durak analyse --rules podkidnoy "C | 6H 8H TC AS | KC ??? | ??? 7C"
    """
    count, solver, limits = 0, durak.Solver(threads=threads), Limits(time_limit, node_limit)
    for opened in inputs.file_or_line(file):
        if holds_a_record(lines := lines_of(opened)):
            game, notation, _ = read_record(lines, rules if rules_were_given() else None)
            _show_last_position(Screen(game.start.trump, cards or notation), game, solver, limits)
            continue
        for count, found in enumerate(durak.read_views(lines, rules, cards), 1):
            if count > 1:
                print(f"\n--- Position {count} ---\n")
            screen = Screen(found.trump, cards or "en")
            position = _show_advice(screen, found) if isinstance(found, durak.View) else found
            if position:
                _show_analysis(screen, position, solver, limits)
        if not count:
            raise InputError("there is no position", opened.name)


def _show_last_position(screen: Screen, game: durak.Game, solver: durak.Solver, limits: Limits) -> None:
    if game.seat is None:  # every card is there, whatever the players could see
        moves, game = game.moves, durak.Game(game.start, open_hands=True)
        for move in moves:
            game.play(move)
    view = game.view(game.view(0).to_move if game.seat is None else game.seat)
    if game.position and view.legal_moves() and not (game.outcome or game.seen_twice):
        _show_analysis(screen, game.position, solver, limits)
        return
    screen.view(view, with_the_rest=bool(view.unseen))
    screen.say()
    if game.outcome:
        screen.say(f"The game is over: {screen.outcome(game.outcome)}.")
    elif view.legal_moves():
        _show_scores(screen, view)
    else:
        screen.say(
            f"There is no advice until the record has {'the cards drawn' if game.to_draw else 'a move of the rival'}."
        )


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
    screen.say(f"Perfect play is {screen.outcome(game.outcome or durak.Outcome.DRAW)}:")
    screen.rows(
        (f"{number:>3}.", screen.players[bout.leader], screen.bout(bout))
        for number, bout in enumerate(game.bouts, 1)
        if bout.is_over
    )
    if game.outcome is None:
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
    advice = durak.advise(view)
    is_exact = all(score.exact for score in advice.values())
    screen.say(f"{screen.players[view.seat]} is to move. {'Proved' if is_exact else 'Estimated'} scores, best first:")
    screen.rows(("", screen.move(move), screen.showable(score)) for move, score in advice.items())
    if is_exact:
        return
    screen.note("A win is 100% and a draw 50%. Scores within their noise (±) may be equal.")
    if missing := len(view.unseen) - (view.rival_size - len(view.seen)) - view.stock.count(None):
        screen.note(
            f"The line leaves out {missing} of the discards, so the advice is weaker:"
            " it must guess which unseen cards are gone. List those that you remember after '| discarded'.",
        )
