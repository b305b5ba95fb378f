"""Decodes and splits input, for every reader: files as people save them become numbered lines of words."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from typing import IO, NamedTuple

from pycards.errors import InputError

Source = str | os.PathLike[str] | IO[bytes] | IO[str]

MAX_LINE_LENGTH = 64 * 1024

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_MARKED_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# Besides white space: what spreadsheets put around cells, DOS's end-of-file mark, zero-width spaces, a byte-order mark
# in joined files, and the byte that is a non-breaking space in Windows code pages.
_SEPARATORS = re.compile('[,;"\x1a\u200b\u2060\ufeff\udca0]')
_EMOJI_SELECTORS = re.compile("[\ufe0e\ufe0f]")


class Block(NamedTuple):
    """Whole lines, each ending in a plain newline, and the number of the first."""

    first_line: int
    text: str


def name_of(source: Source) -> str:
    """What to call a source in messages."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fsdecode(name) if isinstance(name, str | bytes | os.PathLike) else "<input>"


def clean(line: str) -> str:
    """A line in upper case, without its comment, and with only white space between its words."""
    line = _SEPARATORS.sub(" ", line.partition("#")[0])
    if not line.isascii():
        line = _EMOJI_SELECTORS.sub("", line)
    return line.upper().strip()


def has_undecoded_bytes(text: str) -> bool:
    return any("\udc80" <= character <= "\udcff" for character in text)


def quote(word: str, longest: int = 20) -> str:
    """A user's word for a message: short, and with nothing in it that a terminal would obey."""
    if has_undecoded_bytes(word):
        return f"{word[:longest].encode(errors='backslashreplace').decode()!a} (not UTF-8: save the file as UTF-8)"
    return repr(word if len(word) <= longest else word[:longest] + "...")


def lines(source: Source) -> Iterator[tuple[int, str]]:
    """Each line with its number, from 1, as soon as it has arrived."""
    for block in blocks(source):
        yield from enumerate(block.text[:-1].split("\n"), block.first_line)


def blocks(source: Source) -> Iterator[Block]:
    """The decoded text in blocks, for a kernel that reads many lines in one call.

    A binary file or an overlong line raises `InputError`, after the lines before it.
    """
    number, unfinished = 1, ""
    try:
        for piece in _with_plain_newlines(_decoded(source)):
            text = unfinished + piece
            fault = _first_fault(text)
            end = text.rfind("\n", 0, fault[0] if fault else len(text)) + 1
            if end:
                yield Block(number, text[:end])
                number += text.count("\n", 0, end)
            if fault:
                raise InputError(fault[1], name_of(source), number)
            unfinished = text[end:]
    except UnicodeError as error:
        raise InputError(f"the text cannot be decoded: {error}", name_of(source), number) from None
    if unfinished:
        yield Block(number, unfinished + "\n")


def _first_fault(text: str) -> tuple[int, str] | None:
    """Where and why reading must stop. Pieces are within the limit, so only the first line can be over it."""
    if len(text) > MAX_LINE_LENGTH and text.find("\n", 0, MAX_LINE_LENGTH + 1) < 0 and "\0" not in text:
        return 0, f"the line is longer than {MAX_LINE_LENGTH // 1024} KiB"
    if (place := text.find("\0")) >= 0:
        return place, "this is a binary file, not text; save it as plain text or CSV"
    return None


def _with_plain_newlines(pieces: Iterator[str]) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for piece in pieces:
        yield newlines.decode(piece)
    yield newlines.decode("", final=True)


def _decoded(source: Source) -> Iterator[str]:
    if isinstance(source, str | os.PathLike):
        with open(source, "rb", buffering=0) as file:  # noqa: PTH123
            yield from _decoded(file)
        return
    pieces = _pieces(source)
    start = next(pieces, "")
    if isinstance(start, str):
        yield start
        yield from map(str, pieces)
        return
    while len(start) < 4 and b"\n" not in start and isinstance(more := next(pieces, None), bytes):
        start += more
    encoding = _encoding_of(start)
    # Undecodable bytes are kept: they do no harm in a comment, and anywhere else they make an unknown word.
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if encoding == "utf-8" else "replace")
    yield decoder.decode(start)
    for piece in pieces:
        yield piece if isinstance(piece, str) else decoder.decode(piece)
    yield decoder.decode(b"", final=True)


def _pieces(file: IO[bytes] | IO[str]) -> Iterator[bytes | str]:
    """What the file has ready, piece by piece: a slow pipe must not be waited on for more than it has."""
    if not hasattr(file, "read"):
        raise TypeError(f"expected a path or an open file, not {type(file).__name__}")
    is_text_pipe = isinstance(file, io.TextIOBase) and not file.seekable()
    read = file.readline if is_text_pipe else getattr(file, "read1", file.read)
    while piece := read(MAX_LINE_LENGTH // 2):
        yield piece


def _encoding_of(start: bytes) -> str:
    for mark, encoding in _MARKED_ENCODINGS.items():
        if start.startswith(mark):
            return encoding
    # UTF-16 without a mark shows by its first two characters: other text, read that way, is mostly Chinese.
    for encoding in ("utf-16-le", "utf-16-be"):
        opening = start[:4].decode(encoding, "replace")
        if len(opening) == 2 and all(map(_may_open_a_file, opening)):
            return encoding
    return "utf-8"


def _may_open_a_file(character: str) -> bool:
    is_latin_or_cyrillic = "\x01" <= character <= "\xff" or "\u0401" <= character <= "\u045f"
    return is_latin_or_cyrillic or character in "♠♡♢♣♤♥♦♧❤\ufe0e\ufe0f"
