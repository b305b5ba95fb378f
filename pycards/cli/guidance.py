"""Tells a person what he may type: his choices, the advice on them, and the rules."""

from rich.text import Text

from pycards import durak
from pycards.cli.screen import Screen, count, in_letters

_HINT_LINES = 3
_SUIT_LETTERS = {
    "en": "H hearts, D diamonds, C clubs, S spades",
    "lt": "S hearts, B diamonds, K clubs, V spades",
    "ru": "Ч hearts, Б diamonds, К clubs, П spades",
}


def is_typed_as(move: durak.Move, cards: str) -> str:
    return in_letters(move.text(cards))


def how_to_type(cards: str) -> str:
    return f"Type a card as its rank, then its suit: {_SUIT_LETTERS[cards]}."


def help_text(rules: durak.Rules, cards: str, *, follows: bool) -> str:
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
        rules.throw_ins and "Several cards may go on one line. If one is wrong, none is played.",
        "  take, t  pick up the cards on the table",
        rules.throw_ins and "  done, d, pass  add no more cards to this bout",
        rules.transfers and "  transfer CARD  turn the attack with a card that could also beat it",
        cards == "ru" and f"  беру, бито{', перевод' * rules.transfers}  the same, in Russian",
        "  Enter  the answer in brackets: the advice, or the rival's done" if follows else "  hint  ask what to play",
        "  undo  take back your last line",
        "  save [FILE]  keep the game, to review it or to go on later",
        "  quit  leave the game",
    ]
    return "\n".join(line for line in lines if line)


def request(view: durak.View, to_draw: int, screen: Screen) -> Text:
    """What the person is to type in a game that he follows, when he has no move."""
    if to_draw:
        return Text.assemble(("Your draw: ", "bold"), f"type the {count(to_draw)} that you drew face down.")
    if view.attacker == view.seat:
        unbeaten = screen.cards(view.attacks[len(view.defences) :])
        ways = Text.assemble("what beats ", unbeaten, ", or a transfer" * view.rules.transfers, ", or take")
    else:
        ways = Text("what he adds, or done" if view.attacks else "what he leads")
    return Text.assemble(("The rival's move: ", "bold"), "type ", ways, ".")


def choices(view: durak.View, screen: Screen) -> Text:
    """What the person may play."""
    moves = screen.cheapest_first(view.legal_moves())
    plain = [move.card for move in moves if move.card and not move.is_transfer]
    transfers = [move.card for move in moves if move.card and move.is_transfer]
    ways = []
    if not view.attacks:
        ways.append(Text("lead a card, or several of one rank" if view.rules.throw_ins else "lead a card"))
    elif view.seat == view.attacker:
        if plain:
            ways.append(Text("add ") + screen.cards(plain))
    else:
        attack, *later = view.attacks[len(view.defences) :]
        if plain:
            then = Text.assemble(" (then ", screen.cards(later), ")") if later else ""
            ways.append(Text.assemble("beat ", screen.card(attack), " with ", screen.cards(plain), then))
        if transfers:
            ways.append(Text("transfer ") + screen.cards(transfers))
    ways += [screen.move(move) for move in moves if move.card is None]
    return Text.assemble(
        ("Your move: ", "bold"), Text(", or ").join(ways), " to let the rival answer" * view.adding, "."
    )


def hint(advice: dict[durak.Move, durak.Estimate], screen: Screen, width: int) -> list[Text]:
    """A heading, and as many of the best moves as fit in a few lines."""
    cells = [Text.assemble(screen.move(move), " ", screen.showable(score)) for move, score in advice.items()]
    cell_width = max(map(len, cells)) + 2
    shown = cells[: width // cell_width * _HINT_LINES]
    is_exact = all(score.exact for score in advice.values())
    heading = "With perfect play" if is_exact else "Your chances, estimated from what you can see"
    left_out = f" ({len(shown)} of {len(cells)} moves)" if len(shown) < len(cells) else ""
    if is_exact and not any(score.score for score in advice.values()) and len(advice) > 1:
        best_try = screen.move(next(iter(advice)))
        return [Text.assemble(("Every move loses to perfect play. The best try is ", "yellow"), best_try, ".")]
    return [Text(f"{heading}, best first{left_out}:", style="yellow")] + [
        Text().join(Text.assemble("  ", cell, " " * (cell_width - 2 - len(cell))) for cell in shown[line::_HINT_LINES])
        for line in range(min(_HINT_LINES, len(shown)))
    ]
