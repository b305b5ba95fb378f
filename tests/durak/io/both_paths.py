"""Reads a file with and without the fast path, for the tests and the fuzzer that compare the two."""

import io
from unittest import mock

from pycards import InputError, durak
from pycards.text import Lines


def all_that_is_read(data, rules, cards):
    """Each entry, and any error that ends the reading."""
    found = []
    try:
        for entry in durak.read_entries(io.BytesIO(data), rules, cards):
            found.append((entry.line, str(entry.position), str(entry.error)))
    except InputError as error:
        found.append(str(error))
    return found


def assert_both_paths_agree(data, rules, cards):
    with mock.patch.object(Lines, "take", return_value=None):
        forgiving = all_that_is_read(data, rules, cards)
    assert all_that_is_read(data, rules, cards) == forgiving
