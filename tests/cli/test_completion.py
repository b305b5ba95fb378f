"""The shell completes the names of files."""

import os

import pytest

from tests.cli.command import pycards

WORDS = [
    "juch",
    "durak solve",
    "durak solve --output",
    "durak analyse",
    "durak review",
    "durak play",
    "durak play --save",
]


@pytest.mark.parametrize("words", WORDS)
def test_a_file_is_asked_for(words):
    asked = {
        "_PYCARDS_COMPLETE": "bash_complete",
        "COMP_WORDS": f"pycards {words} de",
        "COMP_CWORD": str(len(words.split()) + 1),
    }
    assert pycards(env=os.environ | asked).out == "file,de\n"
