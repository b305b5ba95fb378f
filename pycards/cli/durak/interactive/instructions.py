"""What `play` tells a person about the rules and the commands."""

from pycards import durak

_SUIT_LETTERS = {
    "en": "H hearts, D diamonds, C clubs, S spades",
    "lt": "S hearts, B diamonds, K clubs, V spades",
    "ru": "Ч hearts, Б diamonds, К clubs, П spades",
}


def how_to_type(cards: str) -> str:
    return f"Type a card as its rank, then its suit: {_SUIT_LETTERS[cards]}."


def help_text(rules: durak.Rules, cards: str) -> str:
    lines = [
        "Be the first to have no cards once the stock is gone.",
        "- A card is beaten by a higher one of its suit, or by a trump.",
        rules.jokers and "- A joker beats its own colour; that of the trumps' colour beats everything.",
        rules.jokers and "- A joker cannot attack, and an attacker who holds nothing else loses.",
        "- The defender may beat or take." if rules.may_take else "- A defender who can beat a card must.",
        rules.throw_ins and "- The attacker may add cards of the ranks on the table, up to six in all.",
        rules.first_bout == 5 and "- Until a card has been discarded, the limit is five.",
        rules.transfers and "- The attacker may lead several cards of one rank.",
        rules.transfers and "- A defender who has beaten nothing may add that rank, and so turn the attack.",
        "- A defender who beats attacks next; one who takes is attacked again.",
        f"- Both draw up to six {'after every bout' if rules.refill == 'every-bout' else 'when a hand is empty'}.",
        f"- If both go out together, {'it is a draw' if rules.both_out == 'draw' else 'the attacker wins'}.",
        rules.transfers and "- The third time that a position occurs between bouts, it is a draw.",
        how_to_type(cards),
        "  take  pick up the cards on the table",
        rules.throw_ins and "  done  add no more cards to this bout",
        rules.transfers and "  transfer CARD  turn the attack with a card that could also beat it",
        cards == "ru" and f"  беру, бито{', перевод' * rules.transfers}  the same, in Russian",
        "  hint  ask the solver for a move",
        "  undo  take back your last move",
        "  quit  leave the game",
    ]
    return "\n".join(line for line in lines if line)
