"""The input that `--resume` has yet to look at."""

from collections.abc import Iterator

from pycards import durak
from pycards.cli.terminal import printable
from pycards.durak.io.blocks import Block
from pycards.durak.io.positions import entries_in


class Unread:
    """Gives entries one by one, but can also step through a block without making an entry for each line."""

    def __init__(self, items: Iterator[Block | durak.Entry]) -> None:
        self._items = items
        self._item: Block | durak.Entry | None = None
        """The one that is in hand, of which `_used` positions are gone."""
        self._used = 0
        self._source = ""
        self._texts: list[str] = []

    def peek(self) -> tuple[str, str, str] | None:
        """If the next position is in a block: its source, line and text, as a record has them."""
        item = self._item or self._fetch()
        if isinstance(item, Block):
            return self._source, str(item.line + self._used), self._texts[self._used]
        return None

    def skip(self) -> None:
        self._used += 1
        if self._used >= len(self._texts):
            self._item = None

    def next_entry(self) -> durak.Entry | None:
        item = self._item or self._fetch()
        if isinstance(item, Block):
            (item,) = entries_in([item.part(self._used, self._used + 1)])
        self.skip()
        return item

    def rest(self) -> Iterator[Block | durak.Entry]:
        if item := self._item:
            yield item.part(self._used, len(self._texts)) if isinstance(item, Block) else item
        yield from self._items

    def _fetch(self) -> Block | durak.Entry | None:
        self._item, self._used, self._texts = next(self._items, None), 0, []
        if isinstance(self._item, Block):
            self._source, self._texts = printable(self._item.source), self._item.texts()
        return self._item
