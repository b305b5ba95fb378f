"""The table of `make mutations` still fits the kernel and the tests."""

import pytest

from tests.mutations.run import CHANGES, ROOT, SOURCES, TESTS


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_has_one_place_and_a_test(name):
    change = CHANGES[name]
    assert change["new"] != change["old"]
    assert (ROOT / SOURCES / change["file"]).read_text(encoding="utf-8").count(change["old"]) == 1
    file, test = change["test"].split("::")
    assert f"\ndef {test.partition('[')[0]}(" in (ROOT / TESTS / file).read_text(encoding="utf-8")
