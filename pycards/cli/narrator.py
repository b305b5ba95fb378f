"""What `play` says: the game in words, the rules, and the moves to choose from."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from pycards import durak
from pycards.cli.screen import Screen, count

_HINT_LINES = 3
_SUIT_LETTERS = {
    "en": "H hearts, D diamonds, C clubs, S spades",
    "lt": "S hearts, B diamonds, K clubs, V spades",
    "ru": "Ч hearts, Б diamonds, К clubs, П spades",
}


class Narrator:
    def __init__(self, screen: Screen, human: int) -> None:
        self.screen = screen
        self.human = human

    def move(self, position: durak.Position, move: durak.Move) -> Text:
        seat = position.to_move
        if move.card is None:
            return Text(self._does(seat, "take") if move == "take" else f"{self._does(seat, 'add')} no more")
        return Text.assemble(self._does(seat, _verb(position, move)), " ", self._played(position, move))

    def draw(self, seat: int, cards: Sequence[durak.Card], *, is_seen: bool = True) -> Text:
        return Text.assemble(self._does(seat, "draw"), " ", self.screen.cards(cards) if is_seen else count(len(cards)))

    def ending(self, game: durak.Game) -> Text:
        assert game.outcome
        if game.outcome.winner is None:
            why = "both went out together" if game.position.outcome else "this position has occurred three times"
            return Text(f"A draw: {why}.")
        why = ": an attacker with only jokers loses" if all(game.position.hands) else ""
        return Text(f"{self._does(game.outcome.winner, 'win')}{why}.", style="bold")

    def hidden_news(self, game: durak.Game, since: int) -> list[Text]:
        """What the person saw after the first `since` moves: a paragraph for each bout."""
        paragraphs = []
        for bout in game.bouts:
            if since < len(bout.moves):
                paragraphs.append(Text(" ").join(sentence + "." for sentence in self._hidden_bout(bout, since)))
            since = max(0, since - len(bout.moves))
        return [paragraph for paragraph in paragraphs if paragraph]

    def _hidden_bout(self, bout: durak.Bout, since: int) -> Iterator[Text]:
        # Only an attacker who could add a card ever says `done`, so to tell of it would give that card away.
        turns = [turn for turn in list(zip(bout.positions, bout.moves, strict=False))[since:] if turn[1] != "done"]
        for (_, verb), run in itertools.groupby(turns, lambda turn: _deed(*turn)):
            first, *others = run
            separator = Text(", " if verb == "beat" else " ")
            yield separator.join([self.move(*first), *(self._played(*turn) for turn in others)])
        if not bout.is_over:
            return
        size = count(len(bout.attacks) + len(bout.defences))
        if not bout.taken:
            yield Text(f"{size} are discarded")
        elif not turns or turns[-1][1] != "take":
            yield Text(f"{self._does(1 - bout.attacker, 'pick')} up {size}")
        for seat, cards in bout.draws:
            yield self.draw(seat, cards, is_seen=seat == self.human)

    def _played(self, position: durak.Position, move: durak.Move) -> Text:
        assert move.card
        card = self.screen.card(move.card)
        if _verb(position, move) == "beat":
            return Text.assemble(self.screen.card(position.attacks[len(position.defences)]), " with ", card)
        return Text.assemble("with " * move.is_transfer, card)

    def _does(self, seat: int, verb: str) -> str:
        return f"{self.screen.players[seat]} {verb}{'' if seat == self.human else 's'}"


def _deed(position: durak.Position, move: durak.Move) -> tuple[int, str]:
    """The same for moves that are told in one sentence."""
    return position.to_move, "lead" if position.adding else _verb(position, move)


def _verb(position: durak.Position, move: durak.Move) -> str:
    if move.card is None:
        return move.name
    if move.is_transfer:
        return "transfer"
    if position.to_move != position.attacker:
        return "beat"
    return "add" if position.attacks else "lead"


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
        rules.throw_ins and "Several cards may go on one line. If one is wrong, none is played.",
        "  take, t  pick up the cards on the table",
        rules.throw_ins and "  done, d, pass  add no more cards to this bout",
        rules.transfers and "  transfer CARD  turn the attack with a card that could also beat it",
        cards == "ru" and f"  беру, бито{', перевод' * rules.transfers}  the same, in Russian",
        "  hint  ask the computer what to play",
        "  undo  take back your last move",
        "  save [FILE]  keep the game, to review it or to go on later",
        "  quit  leave the game",
    ]
    return "\n".join(line for line in lines if line)


def choices(view: durak.View, screen: Screen) -> list[Text]:
    """What the person may type."""
    moves = view.legal_moves()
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
    return [
        Text.assemble(
            ("Your move: ", "bold"), Text(", or ").join(ways), " to let the computer answer" * view.adding, "."
        ),
        Text("Also: hint, undo, save, help, quit", style="dim"),
    ]


def hint(advice: Mapping[durak.Move, durak.Estimate], screen: Screen, width: int) -> list[Text]:
    """A heading, and as many of the best moves as fit in a few lines."""
    cells = [Text.assemble(screen.move(move), " ", screen.showable(score)) for move, score in advice.items()]
    cell_width = max(map(len, cells)) + 2
    shown = cells[: width // cell_width * _HINT_LINES]
    is_exact = all(score.exact for score in advice.values())
    heading = "With perfect play" if is_exact else "Your chances, estimated from what you can see"
    left_out = f" ({len(shown)} of {len(cells)} moves)" if len(shown) < len(cells) else ""
    return [Text(f"{heading}, best first{left_out}:", style="yellow")] + [
        Text().join(Text.assemble("  ", cell, " " * (cell_width - 2 - len(cell))) for cell in shown[line::_HINT_LINES])
        for line in range(min(_HINT_LINES, len(shown)))
    ]
