"""Every answer set in tests/data, through the command line.

`RULES-NAME.ans` answers `RULES-NAME.txt`. So does `RULES-NAME.SWITCH.ans`, under that switch of the rules.
"""

import pytest

from tests.portability.process import DATA, run

SWITCHES = {"may-take": ["--may-take"], "every-bout": ["--refill", "every-bout"], "draw": ["--both-out", "draw"]}
SWITCHES["all-three"] = [word for words in SWITCHES.values() for word in words]


@pytest.mark.parametrize("answers", sorted(DATA.glob("*.ans")), ids=lambda path: path.stem)
def test_answer_set(answers):
    name, _, switch = answers.stem.partition(".")
    rules = name.partition("-")[0]
    command = (
        ["juch"] if rules == "juch" else ["durak", "solve", "--rules", rules, *(SWITCHES[switch] if switch else [])]
    )
    status, out, err = run(*command, DATA / f"{name}.txt")
    assert (status, err) == (0, b"")
    assert out.splitlines() == answers.read_bytes().splitlines()
