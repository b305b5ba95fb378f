"""What the commands do with files, pipes and arguments, where systems differ. `make portability` runs it on each."""

import os
import pkgutil
import subprocess
import sys
import sysconfig
import time

import pytest

import pycards
from tests.portability.process import DATA, PIPES, run, start

FIRST_WINS, SECOND_WINS = b"S | 6H | 7D |\n", b"S | KD 8C | QD 9S |\n"
SOLVE = ["durak", "solve"]


def test_the_deals_and_games_of_a_seed_are_the_same_everywhere():
    assert run("durak", "deal", "--seed", 1, "--stock", 2) == (
        0,
        b"H | JH 7D JD 6C KC 7S | KD 7C 9C QC TS BJ | 6H 8H\n",
        b"",
    )
    assert run("juch", "--generate", 1, "--seed", 1)[1].startswith(
        b"1\n7B QB JB KB JH QH AH TH JA 9A 8A 8B 7L TL 8L KL"
    )


@pytest.mark.parametrize(
    ("rules", "score"),
    [("durnius", 0.49937851552389856), ("podkidnoy", 0.44723653168907307), ("perevodnoy", 0.45145089081569556)],
)
def test_the_networks_give_the_same_bits_everywhere(rules, score):
    """Training again changes the numbers. So does a change to the features, which then need training again."""
    view = pycards.durak.Game(next(pycards.durak.random_deals(1, 1, rules))).view(0)
    assert pycards.durak.advise(view, work=20_000)[pycards.durak.Move("7D")].score == score


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("podkidnoy", "H | 8H 6D TD 9C KC AC | TH 7D 8D KD AD 6C | QC JD 6H 7C 9S JC 8S 7H"),
        ("perevodnoy", "H | 8H 6D TD 9C KC AC | TH 7D 8D KD AD 6C | 6H 7C 9S JC 8S 7H"),
        (
            "durnius may-take=yes",
            "H | 7H 6D 7D 7C 6S 7S | 8H TD JD 8C KC KS | 6C 8S 8D QH AS TC KH AC JS KD QC QD 9S 9H",
        ),
    ],
)
def test_threads_find_what_one_does(rules, text):
    position = pycards.durak.parse(text, rules)
    alone = pycards.durak.solve(position)
    assert alone.nodes > 80_000  # or no helper would start
    assert pycards.durak.solve(position, threads=3).outcome == alone.outcome


def test_a_bad_line_gets_its_place_and_status_2():
    status, out, err = run(*SOLVE, "--keep-going", typed=FIRST_WINS + b"S | KH | KH |\r\n" + SECOND_WINS)
    assert (status, out, err.strip()) == (2, b"1\nerror\n2\n", b"<stdin>:2: KH appears twice")


def test_an_answer_comes_before_the_input_ends():
    with start(*SOLVE) as process:
        process.stdin.write(SECOND_WINS)
        process.stdin.flush()
        assert process.stdout.readline() == b"2\n"


def test_suit_symbols_survive_a_pipe():
    status, out, _ = run("durak", "analyse", typed="♣ | A♦ 8♦ RJ | J♥ 10♥ K♥ |".encode())
    assert status == 0
    assert "A♦" in out.decode()


def test_a_game_of_cartel_from_the_menu():
    status, out, err = run(typed=b"7\n2\n3\n3\nA\nc\nB\nc\nq\n")
    assert (status, err) == (0, b"")
    assert b"wins" in out


@pytest.mark.parametrize("command", ["durak deal -n 1000000000", "juch --generate 1000", "durak solve", ""])
def test_a_closed_pipe_ends_quietly(command):
    with start(*command.split()) as process:
        if not command:
            process.stdout.readline()  # of the menu
        process.stdout.close()
        process.stdin.write(FIRST_WINS if command else b"5\n")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("command", ["durak solve --keep-going", "juch --keep-going", "durak analyse"])
@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_command_refuses_to_read_its_own_output(tmp_path, command, stream):
    results = tmp_path / "results.txt"
    results.touch()
    with results.open("ab") as file:
        status, _, err = run(*command.split(), results.name, cwd=tmp_path, **{stream: file})
    assert (status, (err or results.read_bytes()).strip()) == (2, b"results.txt: the output is also an input")


def test_standard_input_may_not_be_the_output_either(tmp_path):
    (tmp_path / "both").touch()
    with (tmp_path / "both").open("rb") as source, (tmp_path / "both").open("ab") as target:
        status, _, err = run(*SOLVE, typed=None, stdin=source, stdout=target)
    assert (status, err.strip()) == (2, b"<stdin>: the output is also an input")


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_a_redirected_run_can_be_resumed(tmp_path, format):
    deals, results = tmp_path / "dalybos-é.txt", tmp_path / "results"
    deals.write_bytes(FIRST_WINS)
    with results.open("wb") as file:
        environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
        assert run(*SOLVE, deals, "--format", format, stdout=file, env=environment)[0] == 0
    before = results.read_bytes()
    results.write_bytes(before + before.splitlines()[-1][:20])
    deals.write_bytes(FIRST_WINS + SECOND_WINS)
    assert run(*SOLVE, deals, "--format", format, "--output", results, "--resume") == (0, b"", b"")
    (added,) = results.read_bytes().removeprefix(before).splitlines()
    assert added.count(b"dalybos") == added.count(SECOND_WINS.strip()) == 1


def test_two_runs_cannot_write_to_one_file(tmp_path):
    results = tmp_path / "results"
    command = [*SOLVE, "--format", "jsonl", "--output", results, "--resume"]
    with start(*command) as first:
        first.stdin.write(FIRST_WINS)
        first.stdin.flush()
        while not (results.exists() and results.read_bytes()):
            assert first.poll() is None
            time.sleep(0.01)
        status, _, err = run(*command, typed=FIRST_WINS + SECOND_WINS)
        assert (status, b"another run is writing to this file" in err) == (2, True)
    assert run(*command, typed=FIRST_WINS + SECOND_WINS) == (0, b"", b"")
    assert len(results.read_bytes().splitlines()) == 2


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the shell expands them")
def test_wildcards_are_expanded():
    assert run(*SOLVE, "durnius-sampl?.txt", cwd=DATA) == (0, b"1\n", b"")


def test_the_shell_can_complete_a_command():
    asked = {"_PYCARDS_COMPLETE": "bash_complete", "COMP_WORDS": "pycards durak solve --keep", "COMP_CWORD": "3"}
    status, out, _ = run(env={**os.environ, **asked})
    assert (status, out.split()) == (0, [b"plain,--keep-going"])


@pytest.mark.parametrize("arguments", ["durak analyse a {}", "durak solve --{}", "{}", "durak deal -n {}"])
def test_a_usage_message_shows_an_escape_code_as_text(arguments):
    status, _, err = run(*arguments.format("\x1b]0;title\a").split())
    assert status == 2
    assert b"\x1b" not in err
    assert rb"\x1b]0;title" in err


def test_a_group_without_a_command_shows_its_help_in_lines():
    assert b"\nCommands:" in run("durak")[2]


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs free-threaded Python")
def test_no_kernel_turns_the_gil_back_on():
    kernels = [name for _, name, _ in pkgutil.iter_modules(pycards.__path__, "pycards.") if "._" in name]
    program = f"import sys, {', '.join(kernels)}; print(sys._is_gil_enabled())"
    done = subprocess.run([sys.executable, "-c", program], **PIPES)
    assert "pycards._cartel" in kernels
    assert (done.stdout.strip(), done.stderr) == (b"False", b"")
