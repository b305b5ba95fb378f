"""Decodes and splits input, for every reader: files as people save them become numbered lines of words."""

import codecs
import io
import itertools
import math
import os
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import IO, Any, NamedTuple, TypeAlias, TypeVar

from pycards.errors import InputError

__all__ = ["MAX_LINE_LENGTH", "lines_of", "printable", "quote"]

File = str | os.PathLike[str] | IO[bytes] | IO[str]
Source: TypeAlias = "File | Lines"
T = TypeVar("T")

MAX_LINE_LENGTH = 64 * 1024
MOST_TITLE_LINES = 50

_PIECE = MAX_LINE_LENGTH // 2
_ENCODINGS = ["utf_8", "cp1251", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Besides white space: what spreadsheets put around cells, DOS's end-of-file mark, zero-width spaces, and a byte-order
# mark in joined files.
_SEPARATORS = re.compile('[,;"\x1a\u200b\u2060\ufeff]')
_EMOJI_SELECTORS = re.compile("[\ufe0e\ufe0f]")
_DECORATION = r"[|\s]*|(```|~~~)[`~]*\s*[A-Z]*|(?=.*\|)(?=.*(--|:-|-:))[-|:\s]+|SEP=\s*\|?"
_OVERLONG = "\0" * (MAX_LINE_LENGTH + 1)  # stands for such a line, and no kernel would take it


class Line(NamedTuple):
    number: int
    """From 1."""
    raw: str
    text: str
    """As `clean` gives it."""
    fault: str | None = None
    """Why it cannot be read, whatever the format."""

    def is_decoration(self, has_card: Callable[[str], object]) -> bool:
        """A blank line or a comment, a row of bare bars, a Markdown fence or table rule, or Excel's `sep=`."""
        return not self.fault and re.fullmatch(_DECORATION, self.text) is not None and not has_card(self.text)


class Lines:
    """A source's lines, each as soon as it has arrived. Between them, a kernel may take many at once."""

    def __init__(self, source: File) -> None:
        name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
        self.name = os.fsdecode(name) if isinstance(name, str | bytes | os.PathLike) else "<input>"
        self._blocks = _blocks(_decoded(source, self.name))
        self._block, self._start, self._number = b"", 0, 1
        self._returned: deque[Line] = deque()

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> Line:
        if self._returned:
            return self._returned.popleft()
        if not self._has_block():
            raise StopIteration
        end = self._block.index(b"\n", self._start)
        number, raw = self._number, self._block[self._start : end].decode(errors="surrogatepass").lstrip("\ufeff")
        self._start, self._number = end + 1, number + 1
        if raw == _OVERLONG:
            return Line(number, "", "", f"the line is longer than {MAX_LINE_LENGTH // 1024} KiB")
        return Line(number, raw, clean(raw), "the line has a NUL character" if "\0" in raw else None)

    def put_back(self, lines: Sequence[Line]) -> None:
        self._returned.extendleft(reversed(lines))

    def take(self, read: Callable[[bytes, int], tuple[T, int]]) -> tuple[int, T] | None:
        """The fast path. `read` is given whole lines in UTF-8 and a start, and returns what it read and the end of it.

        The result is that with the number of its first line, or None if the next line is left.
        """
        if self._returned or not self._has_block():
            return None
        number, start = self._number, self._start
        value, self._start = read(self._block, start)
        self._number += self._block.count(b"\n", start, self._start)
        return (number, value) if self._start > start else None

    def _has_block(self) -> bool:
        if self._start == len(self._block):
            self._block, self._start = next(self._blocks, "").encode(errors="surrogatepass"), 0
        return bool(self._block)


def lines_of(source: Source) -> Lines:
    """One reader may look at a file's head, and hand its lines on to another."""
    return source if isinstance(source, Lines) else Lines(source)


def clean(line: str) -> str:
    """A line in upper case, without its comment, and with only white space between its words."""
    line = _SEPARATORS.sub(" ", line.partition("#")[0])
    if not line.isascii():
        line = _EMOJI_SELECTORS.sub("", line)
    return line.upper().strip()


def quote(word: str, longest: int = 20) -> str:
    """A user's word for a message: short, and with nothing in it that a terminal would obey."""
    quoted = repr(word if len(word) <= longest else word[:longest] + "...")
    return f"{quoted} (the file changes its encoding here: save it as UTF-8)" if "\ufffd" in word else quoted


def printable(text: str) -> str:
    """The text with its control characters written out as escapes."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def _blocks(pieces: Iterator[str]) -> Iterator[str]:
    """Whole lines, each ending in a plain newline. No piece is overlong, so only a line that began earlier can be."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished, is_skipping = "", False
    for piece in map(newlines.decode, pieces):
        first, newline, rest = (unfinished + piece).partition("\n")
        if len(first) > MAX_LINE_LENGTH and not is_skipping:
            yield _OVERLONG + "\n"
            is_skipping = True
        text = rest if is_skipping else first + newline + rest
        is_skipping &= not newline
        whole, newline, unfinished = text.rpartition("\n")
        if newline:
            yield whole + newline
    if unfinished:
        yield unfinished + "\n"


def _decoded(source: File, name: str) -> Iterator[str]:
    if isinstance(source, str | os.PathLike):
        with open(source, "rb", buffering=0) as file:  # noqa: PTH123
            yield from _decoded(file, name)
        return
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not {type(source).__name__}")
    # A slow pipe must not be waited on for more than it has.
    is_text_pipe = isinstance(source, io.TextIOBase) and not source.seekable()
    read: Callable[[int], Any] = source.readline if is_text_pipe else getattr(source, "read1", source.read)
    try:
        if isinstance(first := read(_PIECE), bytes):
            yield from _from_bytes(first, read, name)
        else:
            yield from itertools.chain([first], iter(lambda: read(_PIECE), ""))
    except UnicodeError as error:  # from a file that the caller opened as text
        raise InputError(f"the text cannot be decoded: {error}", name) from None


def _from_bytes(piece: bytes, read: Callable[[int], bytes], name: str) -> Iterator[str]:
    piece, encodings = _to_a_line_end(piece, read), _ENCODINGS
    if piece.isascii() and b"\0" not in piece:  # the encoding may show only far down the file
        while piece and piece.isascii():
            yield piece.decode()
            piece = read(_PIECE)
        piece, encodings = _to_a_line_end(piece, read), _ENCODINGS[:2]
    if piece:
        pieces = itertools.chain([piece], iter(lambda: read(_PIECE), b""))
        yield from codecs.iterdecode(pieces, _encoding_of(piece, encodings, name), "replace")


def _to_a_line_end(piece: bytes, read: Callable[[int], bytes]) -> bytes:
    while piece and (b"\0" in piece or not piece.endswith(b"\n")):
        if len(piece) == MAX_LINE_LENGTH or not (more := read(MAX_LINE_LENGTH - len(piece))):
            break
        piece += more
    return piece


def _encoding_of(sample: bytes, encodings: list[str], name: str) -> str:
    import charset_normalizer  # most files are ASCII, and it takes longer to import than a deal does to solve

    # It must not end inside a character. A newline has 1, 2 or 4 bytes, like the least character of its encoding.
    if len(sample) == MAX_LINE_LENGTH and (lines := re.match(rb"(?s).*([\n\r](?:\0\0\0|\0|))", sample)):
        sample = sample[: lines.end() - lines.end() % len(lines[1])]
    # The library's own ranking is for prose, and takes suit symbols for noise. Here the right reading is the one that
    # sets words apart most often.
    found = charset_normalizer.from_bytes(sample, cp_isolation=encodings, threshold=math.inf)
    readings = sorted(found, key=lambda each: encodings.index(each.encoding))
    best = max(readings, key=lambda each: sum(map(str(each).count, " \t\n,|")) / (len(str(each)) or 1), default=None)
    if best is None or (encodings is _ENCODINGS and _is_binary(str(best)[:1024])):
        raise InputError("this is a binary file, or not in UTF-8; save it as plain text or CSV", name, 1)
    return best.encoding


def _is_binary(head: str) -> bool:
    """A stray control character costs only its line."""
    return head.startswith("\0\0") or len(set(re.findall("[\0-\x08\x0e-\x19\x1c-\x1f]", head))) > 2
