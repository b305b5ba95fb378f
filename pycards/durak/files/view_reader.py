"""Reads a file in which a line with `?` is a view, and any other a position."""

from collections.abc import Iterator
from dataclasses import dataclass

from pycards import text
from pycards.durak.files.reader import Entry, Reader, entries_in
from pycards.durak.files.style import Line, Style
from pycards.durak.position import Position
from pycards.durak.rules import DURNIUS, Rules, checked
from pycards.durak.view import View, view_on
from pycards.errors import InputError


def read_views(
    path_or_file: text.Source, rules: Rules | str = DURNIUS, cards: str | None = None
) -> Iterator[View | Position]:
    """Like `read`, but a line with `?` gives a `View`."""
    return _values(entries_in(_ViewReader(path_or_file, checked(rules), Style.of(cards)).items()))


def _values(entries: Iterator[Entry]) -> Iterator[View | Position]:
    for entry in entries:
        if entry.error:
            raise entry.error
        if isinstance(entry, _ViewEntry):
            yield entry.view
        elif entry.position:
            yield entry.position


@dataclass(frozen=True, slots=True)
class _ViewEntry(Entry):
    view: View


class _ViewReader(Reader):
    def _entry(self, lines: list[Line]) -> Entry:
        line = lines[0]
        if len(lines) > 1 or line.fault or not ("?" in line.text and line.is_line_format):
            return super()._entry(lines)
        try:
            return _ViewEntry(self._name, line.number, None, None, view_on(line, self._parser))
        except InputError as error:
            return Entry(self._name, line.number, None, InputError(error.cause, self._name, line.number))
