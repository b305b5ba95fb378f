"""`pycards durak solve` and `deal`, as real processes."""

import io
import json
import re
import resource
import signal
import subprocess
import sys

import pandas as pd
import pytest
from pexpect.popen_spawn import PopenSpawn

from pycards import durak
from tests.cli.command import pycards
from tests.cli.console import Console
from tests.durak.support import DATA, HARD

SMALL = DATA / "durnius-small.txt"
FIRST_WINS, SECOND_WINS, BAD = "S | 6H | 7D |\n", "S | 8C KD | 9S QD |\n", "S | KH | KH |\n"
FIELDS = ["source", "line", "position", "rules", "outcome", "best_move", "nodes", "seconds", "error"]


def solve(*arguments, **options):
    return pycards("durak", "solve", *arguments, **options)


def test_answers_and_nothing_else():
    assert solve(SMALL, "--jobs", 3, "--memory", 2) == (0, SMALL.with_suffix(".ans").read_text(), "")


def test_one_plain_deal_imports_nothing_that_only_options_need():
    program = """
import atexit, sys
before = set(sys.modules)
atexit.register(lambda: print(*set(sys.modules) - before))
from pycards.cli import main
main()
"""
    command = [sys.executable, "-c", program, "durak", "solve"]
    answer, *imported = subprocess.check_output(command, input=FIRST_WINS, text=True).split()
    assert answer == "1"
    assert not {"distributed", "filelock", "loky", "numpy", "rich"} & set(imported)


def test_files_and_standard_input_each_have_their_own_notation():
    assert solve(DATA / "durnius-sample.txt", "-", stdin=SECOND_WINS) == (0, "1\n2\n", "")


def test_past_the_time_limit_the_answer_is_unknown():
    assert solve("--rules", "podkidnoy", "--time-limit", 0.05, stdin=f"{HARD}\n{FIRST_WINS}").out == "unknown\n1\n"


def test_past_the_node_limit_the_answer_is_unknown():
    options = ["--rules", "podkidnoy", "--node-limit", 1000]
    _, out, err = solve(*options, "--format", "jsonl", "--summary", stdin=f"{HARD}\n{HARD}\n{FIRST_WINS}")
    records = [json.loads(line) for line in out.splitlines()]
    assert [(record["outcome"], record["nodes"]) for record in records[:2]] == [("unknown", 1000)] * 2
    assert records[2]["outcome"] == "1"
    assert re.search(r"unknown \(at a limit\) +2 ", err)
    assert "the node limit (1,000)" in " ".join(pycards("durak", "analyse", *options, stdin=f"{HARD}\n").out.split())


def test_a_bad_line_stops_the_run_after_the_earlier_answers():
    result = solve(stdin=FIRST_WINS * 3000 + BAD + SECOND_WINS, stderr=subprocess.STDOUT)
    assert result[:2] == (2, "1\n" * 3000 + "<stdin>:3001: KH appears twice\n")


def test_keep_going_keeps_the_answers_aligned():
    result = solve("--keep-going", stdin=FIRST_WINS + BAD + SECOND_WINS)
    assert result == (2, "1\nerror\n2\n", "<stdin>:2: KH appears twice\n")


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_records_load_in_pandas(format):
    lines = "C | AD 8D RJ | JH TH KH |\n\n" + BAD + "S | | 6H |\n"
    out = io.StringIO(solve("--format", format, "--all-moves", "--keep-going", stdin=lines).out)
    table = pd.read_csv(out) if format == "csv" else pd.read_json(out, lines=True)
    assert list(table) == [*FIELDS, "moves", "score"]
    assert table[["source", "line", "position", "rules", "outcome", "best_move", "error"]].fillna(
        ""
    ).values.tolist() == [
        ["<stdin>", 1, "C | 8D AD RJ | TH JH KH |", "durnius", "1", "AD", ""],
        ["<stdin>", 3, "", "durnius", "error", "", "KH appears twice"],
        ["<stdin>", 4, "S | | 6H |", "durnius", "1", "", ""],
    ]
    assert (json.loads(table.moves[0]) if format == "csv" else table.moves[0]) == {"8D": "2", "AD": "1"}
    assert table.nodes[0] >= 0 <= table.seconds[0]


@pytest.mark.parametrize(("format", "function"), [("csv", "read_csv"), ("jsonl", "read_json")])
@pytest.mark.parametrize(("name", "copies", "last"), [("007", 1, ""), ("NA", 1, ""), ("deals", 40_000, BAD)])
def test_the_documented_pandas_calls_keep_text_as_text(tmp_path, format, function, name, copies, last):
    (tmp_path / name).write_text(FIRST_WINS + SECOND_WINS + last)
    lines = solve("--format", format, "--keep-going", name, cwd=tmp_path).out.splitlines(keepends=True)
    start = 1 if format == "csv" else 0
    # pandas guesses the types of a large file a part at a time.
    path = tmp_path / "results"
    path.write_text("".join(lines[:start] + lines[start : start + 2] * copies + lines[start + 2 :]))

    page = (DATA.parents[1] / "docs/solving.md").read_text()
    (call,) = re.findall(rf"^    results = (pandas\.{function}\(.*?\))$", page, re.MULTILINE | re.DOTALL)
    results = eval(call, {"pandas": pd, "path": path})
    assert results.outcome.value_counts().to_dict() == {"1": copies, "2": copies} | ({"error": 1} if last else {})
    assert set(results.source) == {name}
    assert results.line[1] == 2
    assert results.nodes.sum() >= 0 <= results.seconds.sum()
    assert results.error.count() == bool(last)


@pytest.mark.parametrize("format", ["csv", "jsonl"])
@pytest.mark.parametrize(
    ("last", "score"), [("", 1 / 2), ("S | 6H | 7H |\n", 1 / 2), (BAD, 1 / 2), ("S | 7H | 6H |", 21 / 41)]
)
def test_the_score_is_a_number_whatever_else_the_file_holds(format, last, score):
    lines = "S | 7H | 6H |\nS | 6H | |\n" * 20 + last
    out = io.StringIO(solve("--format", format, "--rules", "podkidnoy jokers=yes", "--keep-going", stdin=lines).out)
    table = pd.read_csv(out) if format == "csv" else pd.read_json(out, lines=True)
    assert table.score.mean() == score


def test_an_unknown_outcome_has_no_score():
    record = json.loads(solve("--format", "jsonl", "--rules", "podkidnoy", "--node-limit", 1, stdin=str(HARD)).out)
    assert (record["outcome"], record["score"]) == ("unknown", None)


def test_a_nul_costs_one_answer():
    assert solve("--keep-going", stdin=f"{FIRST_WINS}\0\n{SECOND_WINS}")[:2] == (2, "1\nerror\n2\n")


def test_an_empty_input_gives_only_the_header():
    assert solve("--format", "csv") == (0, ",".join(FIELDS) + ",score\n", "")


@pytest.mark.parametrize(
    ("name", "cell"),
    [("=1+1", "'=1+1"), ("-x", "'-x"), (" @x", "' @x"), ("a;+b", "a;'+b"), ("\t=a\n", r"\t=a\n"), ("a-b", "a-b")],
)
def test_no_cell_can_act_as_a_formula(tmp_path, name, cell):
    (tmp_path / name).write_text(FIRST_WINS)
    assert solve("--format", "csv", "--", name, cwd=tmp_path).out.splitlines()[1].startswith(cell + ",1,")


def test_results_from_a_slow_pipe_appear_as_they_are_ready():
    process = PopenSpawn("pycards durak solve --keep-going", encoding="utf-8", timeout=60)
    for line, answer in [(FIRST_WINS, "1\n"), (BAD, "error\n"), (SECOND_WINS, "2\n")]:
        process.send(line)
        process.expect_exact(answer)
    process.kill(signal.SIGINT)
    assert process.wait() == 130
    process.proc.communicate()


@pytest.mark.parametrize("pipeline", ["deal -n 1000000000", "deal -n 1000000000 --stock 0 | pycards durak solve"])
def test_a_closed_pipe_ends_quietly(pipeline):
    command = ["bash", "-o", "pipefail", "-c", f"pycards durak {pipeline} | head -1"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout.count("\n"), done.stderr) == (0, 1, "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve missing.txt", "missing.txt: No such file or directory"),
        ("solve .", ".: Is a directory"),
        ("solve /dev/zero", "/dev/zero:1: this is a binary file"),
        ("solve --jobs 0", "jobs must be from 1 to 16, not 0"),
        ("solve --jobs 100000", "jobs must be from 1 to 16, not 100000"),
        ("solve --memory 100000", "less than the 512 MB available, not 100000"),
        ("solve --time-limit nan", "must be 0 or more"),
        ("solve --node-limit -1", "-1 is not in the range"),
        ("solve --all-moves", "--all-moves needs --format csv or --format jsonl"),
        ("solve --resume --format csv", "--resume needs --output"),
        ("solve --output missing/out.txt", "missing/out.txt: No such file or directory"),
        ("deal --stock 25 --rules podkidnoy", "stock must be from 0 to 24"),
        ("deal --stock 4 --format judge", "the judge format holds only a full deal"),
        ("analyse", "<stdin>: there is no position"),
    ],
)
def test_refusals_under_a_memory_cap(tmp_path, arguments, message):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))

    status, out, err = pycards("durak", *arguments.split(), cwd=tmp_path, preexec_fn=cap)
    assert (status, out) == (2, "")
    assert message in err


def test_an_endless_line_is_refused():
    done = subprocess.run("tr '\\0' x </dev/zero | pycards durak solve", shell=True, capture_output=True)
    assert (done.returncode, done.stderr) == (2, b"<stdin>:1: the line is longer than 64 KiB\n")


@pytest.mark.parametrize("options", ["", "--format judge", "--cards lt", "--format judge --cards en"])
@pytest.mark.parametrize(("name", "rules"), [("durnius", durak.DURNIUS), ("podkidnoy", durak.PODKIDNOY)])
def test_deals_read_back(options, name, rules):
    dealt = pycards("durak", "deal", "-n", 20, "--seed", 7, "--rules", name, *options.split()).out
    assert list(durak.read(io.StringIO(dealt), rules)) == list(durak.random_deals(20, 7, rules))


def test_a_terminal_gets_a_progress_bar_and_a_summary(tmp_path):
    (tmp_path / "in").write_text(f"{FIRST_WINS}{SECOND_WINS}{HARD}\n")
    console = Console("durak", "solve", "--rules", "podkidnoy", "--time-limit", "2", str(tmp_path / "in"))
    shown, status = console.end()
    assert status == 0
    assert re.search(r"1\ndraw\n.*2 of 3, \S+ a second, 0:00:\d\d left", shown, re.DOTALL)
    # The last answer may come just before a frame of the bar, which is then erased.
    assert re.search(r"unknown\n(?s:.*\x1b\[2K)?3 positions in .*\n  first player wins +1 +33.3%\n", shown)
    assert f"slowest: {tmp_path / 'in'}:3, 2." in shown


def test_one_ctrl_d_ends_typed_input_even_before_any_line():
    console = Console("durak", "solve")
    console.process.sendeof()
    assert console.end() == ("", 0)
