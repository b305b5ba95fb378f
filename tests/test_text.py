"""Bytes become the lines that were saved, whatever the encoding."""

import gzip
import io
import random
import zipfile

import pytest

from pycards import InputError, durak
from pycards.text import Lines

TITLES = ["", "Задачи на пятницу\n", "# ♠♥ 🂡 deals!!! ======\n", "trump;first;second;stock;Имя\n"]
SPELLINGS = [{}, str.maketrans("♥♦♣♠", "чбкп"), {ord(suit): suit + "\ufe0f" for suit in "♥♦♣♠"}, {ord(" "): "\xa0"}]


def lines_of(data):
    return [line.raw for line in Lines(io.BytesIO(data))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"])
def test_short_files_of_symbols_are_never_taken_for_another_encoding(encoding):
    chance, tried = random.Random(1), 0
    for deal in durak.random_deals(300, 1, stock=0):
        size = chance.randrange(1, 7)
        line = durak.Position(deal.trump, [hand[:size] for hand in deal.hands]).text(cards=chance.choice(["en", "ru"]))
        text = chance.choice(TITLES) + line.translate(chance.choice(SPELLINGS)) + chance.choice(["", "\r\n"])
        if text.encode(encoding, "replace").decode(encoding) == text:
            tried += 1
            assert lines_of(text.encode(encoding)) == text.splitlines()
    assert tried > 100


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_a_character_may_straddle_the_blocks_of_a_long_file(encoding):
    for shift in range(24):
        text = "#" * shift + "♠ 🂡🂡 Т♥\n" * 6000
        assert lines_of(text.encode(encoding)) == text.splitlines()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_the_encoding_may_show_only_far_down_the_file(encoding):
    text = "6H 7H\n" * 20_000 + "8H беру\n" * 20_000
    assert lines_of(text.encode(encoding)) == text.splitlines()


def workbook():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("[Content_Types].xml"), "S | 6H | 7H |\n")
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [workbook(), gzip.compress(b"S | 6H | 7H |\n", mtime=1), bytes(100_000), random.Random(1).randbytes(5000)],
    ids=["workbook", "gzip", "zeros", "noise"],
)
def test_a_binary_file_is_refused_at_once(data):
    with pytest.raises(InputError, match="<input>:1: this is a binary file"):
        next(durak.read_entries(io.BytesIO(data)))


def test_an_endless_line_is_refused_without_waiting_for_its_end():
    class Endless:
        def read(self, size):
            return b"6H " * (size // 3) or b" " * size

    assert next(Lines(Endless())).fault == "the line is longer than 64 KiB"
