"""`solve_many`: order, laziness, executors and threads."""

import gc
import itertools
import multiprocessing
import pickle
import queue
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from pycards import InputError, durak
from pycards.durak import kernel
from pycards.durak.batch import pool as scheduling
from tests.durak.support import DATA, HARD

POSITIONS = [*durak.read(DATA / "durnius-small.txt"), *durak.read(DATA / "durnius-deals.txt")]
ANSWERS = (DATA / "durnius-small.ans").read_text().split() + (DATA / "durnius-deals.ans").read_text().split()
EASY = POSITIONS[0]


def outcomes(solutions):
    return [solution.outcome for solution in solutions]


def batch_threads():
    return [thread for thread in threading.enumerate() if thread.name.startswith("pycards")]


@pytest.mark.parametrize(("jobs", "memory_mb"), [(None, None), (1, 1), (2, 64), (7, 3)])
def test_outcomes_are_the_same_for_any_jobs_and_memory(jobs, memory_mb):
    assert outcomes(durak.solve_many(POSITIONS, jobs, memory_mb=memory_mb)) == ANSWERS


@pytest.mark.parametrize(
    "pool",
    [lambda: ThreadPoolExecutor(3), lambda: ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))],
    ids=["threads", "processes"],
)
def test_outcomes_are_the_same_on_an_executor_which_stays_open(pool):
    with pool() as executor:
        assert outcomes(durak.solve_many(POSITIONS, executor=executor)) == ANSWERS
        assert executor.submit(abs, -1).result() == 1


def test_an_executors_threads_keep_no_table():
    def solvers():
        return sum(isinstance(thing, kernel.Solver) for thing in gc.get_objects())

    with ThreadPoolExecutor(1) as executor:
        before = solvers()
        assert outcomes(durak.solve_many([EASY], 1, executor)) == ANSWERS[:1]
        assert solvers() <= before


def test_many_batches_may_run_at_once_on_the_same_positions():
    with ThreadPoolExecutor(4) as executor:
        results = executor.map(lambda jobs: outcomes(durak.solve_many(POSITIONS[:1050], jobs)), [1, 2, 3, 4])
        assert list(results) == [ANSWERS[:1050]] * 4


def test_many_threads_may_solve_at_once():
    with ThreadPoolExecutor(16) as executor:
        assert outcomes(executor.map(durak.solve, POSITIONS)) == ANSWERS


def test_chunks_that_overrun_their_budget_lose_nothing(monkeypatch):
    monkeypatch.setattr(scheduling, "CHUNK_BUDGET", 0.0005)
    assert outcomes(durak.solve_many(POSITIONS, jobs=2)) == ANSWERS


def test_all_moves():
    solutions = durak.solve_many(POSITIONS[:200], all_moves=True)
    for position, answer, solution in zip(POSITIONS[:200], ANSWERS, solutions, strict=False):
        assert solution.position is position
        assert dict(solution.moves) == durak.analyse(position)
        assert solution.outcome == answer == dict(solution.moves).get(solution.best_move, position.outcome)


def test_endless_input_is_read_only_a_window_ahead():
    drawn = itertools.count()
    solutions = durak.solve_many((EASY for _ in drawn), jobs=2)
    assert outcomes(itertools.islice(solutions, 10_000)) == ANSWERS[:1] * 10_000
    solutions.close()
    assert next(drawn) <= 10_000 + 2 * scheduling.WINDOW_PER_JOB
    assert not batch_threads()


def test_a_result_comes_without_waiting_for_more_input():
    pipe = queue.SimpleQueue()
    solutions = durak.solve_many(iter(pipe.get, None))
    for position, answer in zip(POSITIONS[:5], ANSWERS, strict=False):
        pipe.put(position)
        assert next(solutions).outcome == answer
    pipe.put(None)
    assert list(solutions) == []


def test_a_hard_position_holds_up_no_answer_before_it_and_closing_stops_it():
    solutions = durak.solve_many([*POSITIONS[:1000], HARD, EASY], jobs=2)
    assert outcomes(itertools.islice(solutions, 1000)) == ANSWERS[:1000]
    assert batch_threads()
    solutions.close()
    assert not batch_threads()


def test_a_position_cut_off_by_its_chunks_budget_goes_before_later_hard_ones(monkeypatch):
    monkeypatch.setattr(scheduling, "CHUNK_BUDGET", 0.001)
    solutions = durak.solve_many([*POSITIONS, *[HARD] * 2000], jobs=1)
    assert outcomes(itertools.islice(solutions, len(POSITIONS))) == ANSWERS
    solutions.close()


def test_the_other_jobs_work_on_behind_a_hard_position():
    """The hard position keeps its worker until all the others are solved, however slow the machine."""
    solved, all_solved = [], threading.Event()

    def watched(work, *arguments):
        answers = pickle.loads(result := work(*arguments))
        if any(answer[0] == list(durak.Outcome).index("unknown") for answer in answers):
            assert all_solved.wait(60)
        solved.extend(answers)
        if len(solved) >= 3000:
            all_solved.set()
        return result

    class Watcher(ThreadPoolExecutor):
        def submit(self, *call):
            return super().submit(watched, *call)

    with Watcher(2) as executor:
        solutions = durak.solve_many([HARD, *[EASY] * 3000], jobs=2, executor=executor, time_limit=1)
        assert outcomes(solutions) == ["unknown", *ANSWERS[:1] * 3000]


@pytest.mark.parametrize(("last", "error"), [(lambda: durak.parse("?"), InputError), (lambda: "text", TypeError)])
def test_an_error_in_the_input_comes_after_the_answers_before_it(last, error):
    def positions():
        yield from POSITIONS[:100]
        yield last()

    solutions = durak.solve_many(positions())
    assert outcomes(itertools.islice(solutions, 100)) == ANSWERS[:100]
    with pytest.raises(error):
        next(solutions)


@pytest.mark.parametrize("stream", ["sys.stdin", "sys.stdin.buffer"])
def test_python_exits_with_a_batch_left_open_on_a_waiting_pipe(stream):
    program = f"""
import sys
from pycards import durak
solutions = durak.solve_many(durak.read({stream}, durak.PODKIDNOY))
print(next(solutions).outcome)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([sys.executable, "-c", program], text=True, **pipes) as process:
        print("S | 6H | 7D |", HARD, sep="\n", file=process.stdin, flush=True)
        assert (process.wait(60), process.stdout.read()) == (0, "1\n")
