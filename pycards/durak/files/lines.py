"""Picks out the lines that stand for positions or parts of them, whatever the file was saved as."""

import re

from pycards.durak.files import records, sheets
from pycards.durak.files.encoding import cleaned_line
from pycards.durak.files.style import Layout, Line, Style
from pycards.durak.files.words import ANY_CARD, has_card, looks_like_a_card
from pycards.durak.rules import Rules

_MOST_TITLE_LINES = 50

# These are compiled when first used, which a clean file never does.
_JSON_KEY = r'[\ufeff\s\[{]*"[^"|]*"\s*:'
_FENCE_RULE_OR_SEP = r"(```|~~~)[`~]*\s*\w*|(?=.*\|)(?=.*(--|:-|-:))[-|:\s]+|SEP=\s*\|?"


class LinePicker:
    """Drops titles, headers and decoration, and rewrites rows and records in line format."""

    def __init__(self, rules: Rules, style: Style) -> None:
        self._rules = rules
        self._style = style
        self._rows = sheets.Rows(rules)
        self._titles: list[Line] | None = []
        """None once past the top of the file."""

    def add(self, number: int, raw: str) -> list[Line]:
        if self._style.layout is Layout.JUDGE and raw in ANY_CARD:  # most lines of a judge file
            return [Line(number, raw)]
        lines = self._lines_of(number, raw)
        if self._titles is None or not lines:
            return lines
        if self._style.header or not _may_be_a_title(lines[0]):
            self._titles = None
            return lines
        self._titles += lines
        return self.finish() if len(self._titles) > _MOST_TITLE_LINES else []

    def finish(self) -> list[Line]:
        """What was held back. Text with no position below it is no title, and goes on to be refused."""
        titles, self._titles = self._titles, None
        return self._rows.unfinished() or titles or []

    def _lines_of(self, number: int, raw: str) -> list[Line]:
        style, rows, cleaned = self._style, self._rows, cleaned_line(raw)
        if ":" in raw and re.match(_JSON_KEY, raw):
            return [*rows.unfinished(), records.line_of_json(number, raw, self._rules)]
        header = sheets.header_in(raw, cleaned) if style.header or not style.layout else None
        if header and (not style.header or header.is_beyond_doubt):
            style.header = None if header.is_of_line_format else header
            return rows.unfinished()
        if style.header and (rows.is_in_a_cell or self._is_a_row(style.header, raw, cleaned)):
            return rows.add(style.header, number, raw)
        return [] if is_decoration(cleaned) else [Line(number, cleaned)]

    def _is_a_row(self, header: sheets.Header, raw: str, cleaned: str) -> bool:
        """The header may itself be a stray line, so it does not claim what is plainly in another format."""
        if raw.lstrip().startswith("#"):
            return header.is_no_comment(raw)
        if header.delimiter not in raw or (is_decoration(cleaned) and "#" not in raw):
            return False
        if self._style.layout is not Layout.LINES and all(map(looks_like_a_card, cleaned.split())):
            return not self._style.layout and header.has_all_parts and header.fits(raw)
        return not header.is_ignored_by(cleaned)


def is_decoration(cleaned: str) -> bool:
    """A blank line, a row of bare bars, a Markdown fence or table rule, or Excel's note of the delimiter."""
    if cleaned.startswith(("`", "~", "|", ":", "-", "SEP=")) and re.fullmatch(_FENCE_RULE_OR_SEP, cleaned):
        return not has_card(cleaned)
    return not cleaned.strip("| \t")


def _may_be_a_title(line: Line) -> bool:
    """With bars, it must begin with a word: `S | | |` has no card either, and `X | | |` is a position gone wrong."""
    if line.is_line_format and len(line.text.lstrip("| ").partition("|")[0].strip()) < 3:
        return False
    return not has_card(line.text)
