"""Solves what a file's reader gives, and brings each block or entry together with its answers."""

from collections import deque
from collections.abc import Iterable, Iterator

from pycards.durak.io.blocks import Block
from pycards.durak.io.positions import Entry
from pycards.durak.kernel import Answers, Games
from pycards.durak.position import Position, game_of
from pycards.durak.solver import Solution, solution_from

Answered = tuple[Block, Answers] | tuple[Entry, Solution]

# Goes through the batch in a bad entry's place, so that its error comes out in order, and as promptly as an answer.
_FINISHED_GAME = Position("S", ((), ()))


class InFlight:
    """Holds the items between `games`, which feeds `solve_blocks`, and `answered`, which takes what that gives."""

    def __init__(self) -> None:
        self._items: deque[Block | Entry] = deque()

    def games(self, items: Iterable[Block | Entry], *, keep_going: bool) -> Iterator[Games]:
        for item in items:
            if isinstance(item, Entry) and item.error and not keep_going:
                raise item.error
            self._items.append(item)
            yield item.games if isinstance(item, Block) else Games([game_of(item.position or _FINISHED_GAME)])

    def answered(self, batch: Iterable[Answers]) -> Iterator[Answered]:
        for answers in batch:
            yield from self._items_for(answers)

    def _items_for(self, answers: Answers) -> Iterator[Answered]:
        """The rest of a block may have to wait for the next answers."""
        done = 0
        while done < len(answers):
            item = self._items.popleft()
            if isinstance(item, Entry):
                yield item, solution_from(item.position or _FINISHED_GAME, *answers.part(done, done + 1))
                done += 1
                continue
            count = min(len(item.games), len(answers) - done)
            if count < len(item.games):
                self._items.appendleft(item.part(count, len(item.games)))
            yield item.part(0, count), answers.part(done, done + count)
            done += count
