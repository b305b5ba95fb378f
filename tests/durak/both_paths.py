"""Reads a file with and without the kernel's blocks, for the tests and the fuzzer that compare the two."""

import io
import warnings
from unittest import mock

from pycards import InputError, durak
from pycards.durak.io.style import Style


def all_that_is_read(data, rules, cards):
    """Each entry, any error that ends the reading, and each warning."""
    found = []
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        try:
            for entry in durak.read_entries(io.BytesIO(data), rules, cards):
                found.append((entry.line, str(entry.position), str(entry.error)))
        except InputError as error:
            found.append(str(error))
    return found + [str(warning.message) for warning in warned]


def assert_both_paths_agree(data, rules, cards):
    with mock.patch.multiple(Style, plain_notation=None, judge_notation=None):
        forgiving = all_that_is_read(data, rules, cards)
    assert all_that_is_read(data, rules, cards) == forgiving
