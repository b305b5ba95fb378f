"""How version 0.1 plays with open hands: by a proof if it finds one in time, and otherwise its cheapest card."""

from pycards import durak

QUEEN = 12
HOPELESS_STOCK = 14  # no proof comes within a second, so waiting for one would change no move


def proof_or_rule_of_thumb(position: durak.Position, seconds: float) -> durak.Move:
    if len(position.stock) < HOPELESS_STOCK:
        solution = durak.solve(position, seconds)
        if solution.outcome.winner == 1 - position.to_move:
            return durak.choose_move(position, seconds).move  # the same traps
        if solution.best_move:
            return solution.best_move
    return rule_of_thumb(position)


def rule_of_thumb(position: durak.Position) -> durak.Move:
    """Throw in no trump, nor a high card while there is a stock."""
    cards = [move.card for move in position.legal_moves() if move.card]
    cheapest = min(cards, key=lambda card: (card.suit == position.trump, card.rank))
    is_throwing_in = position.attacks and position.to_move == position.attacker
    is_worth_keeping = cheapest.suit == position.trump or (position.stock and cheapest.rank >= QUEEN)
    return durak.Move("done" if is_throwing_in and is_worth_keeping else cheapest)
