"""Tells a game in words."""

import itertools
from collections.abc import Iterator, Sequence

from rich.text import Text

from pycards import durak
from pycards.cli.durak.interactive.screen import Screen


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


def count(cards: int) -> str:
    return f"{cards or 'no'} card{'' if cards == 1 else 's'}"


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
