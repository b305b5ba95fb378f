# The solver as a Python object: it owns a table, and searches without the GIL.

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.time cimport monotonic
from libc.stdint cimport UINT64_MAX, uint64_t

from durak.answers cimport Answer, find_answer, outcome_of
from durak.core.rules cimport NO_MOVE, may_repeat
from durak.core.search cimport Deadline, Search, search_begin, search_close, search_open, search_until
from durak.core.state cimport UNKNOWN, Outcome, State, legal_moves, play, result, seat_to_move
from durak.progress cimport progressing_move

import threading

cdef extern from "Python.h":
    # Declared so that a call raises the exception which a signal handler left pending, if there is one.
    void* raise_pending "PyErr_Occurred" () except *


@cython.final
cdef class Cancellation:
    """Lets one thread stop the searches of others. A copy sent to another process is cut off from the original."""

    cdef volatile bint requested

    def request(self):
        self.requested = True

    def __reduce__(self):
        return Cancellation, ()


cdef struct Task:
    State state
    Answer answer


cdef list move_outcomes(const State* state, const Answer* answer):
    return [(move, answer.after[private_move(state, move)]) for move in public_moves(state, legal_moves(state))]


cdef tuple public_answer(const State* state, const Answer* answer, bint all_moves):
    after = move_outcomes(state, answer) if all_moves else None
    return answer.outcome, public_move(state, answer.move), answer.counters.nodes, answer.seconds, after


@cython.final
@cython.auto_pickle(False)
cdef class Solver:
    """For one thread at a time."""

    cdef Search search
    cdef Cancellation cancellation
    cdef Game latest  # the game that the table is about, if it is known

    def __cinit__(self, size_t table_bytes):
        if not search_open(&self.search, table_bytes):
            raise MemoryError(f"cannot reserve {table_bytes:,} bytes for the solver's table")

    def __dealloc__(self):
        search_close(&self.search)

    @property
    def counters(self):
        """What the search of the latest position did."""
        return self.search.counters

    def limit_depth(self, unsigned char bouts):
        """For tests: put off the positions below so many bouts, which few games reach otherwise."""
        self.search.trail.deepest = max(1, bouts)

    cdef int prepare(self, Cancellation cancellation) except -1:
        self.cancellation = cancellation or Cancellation()
        self.search.cancelled = &self.cancellation.requested
        self.search.watches_signals = threading.current_thread() is threading.main_thread()
        self.search.interrupted = False
        return 0

    def solve(self, list games not None, double time_limit, bint all_moves=False, double budget=float("inf"),
              Cancellation cancellation=None, uint64_t node_limit=UINT64_MAX):
        """Answer the games in order, each as (outcome, move, nodes, seconds, each move's outcome or None).

        Those that do not fit in `budget` seconds are left out.
        """
        cdef Py_ssize_t i, count = len(games)
        cdef Task* tasks = <Task*>PyMem_Malloc(count * sizeof(Task))
        if not tasks:
            raise MemoryError
        try:
            for i in range(count):
                if not isinstance(games[i], Game):
                    raise TypeError(f"expected a Game, not {type(games[i]).__name__}")
                tasks[i].state = (<Game>games[i]).state
            self.prepare(cancellation)
            self.latest = games[0] if count == 1 else None
            with nogil:
                count = self.run(tasks, count, time_limit, node_limit, all_moves, monotonic() + budget)
            raise_pending()
            return [public_answer(&tasks[i].state, &tasks[i].answer, all_moves) for i in range(count)]
        finally:
            PyMem_Free(tasks)

    cdef Py_ssize_t run(
        self, Task* tasks, Py_ssize_t count, double time_limit, uint64_t node_limit, bint all_moves,
        double end_of_budget
    ) noexcept nogil:
        cdef Py_ssize_t i
        cdef double deadline
        cdef bint on_budget
        for i in range(count):
            deadline = monotonic() + time_limit
            on_budget = end_of_budget < deadline
            search_begin(&self.search, &tasks[i].state)
            find_answer(&self.search, &tasks[i].state, Deadline(min(deadline, end_of_budget), node_limit), all_moves,
                        &tasks[i].answer)
            if on_budget and monotonic() >= end_of_budget:
                return i
            if self.search.interrupted or self.search.cancelled[0]:
                return i + 1
        return count

    cdef int turn_to(self, Game game, double time_limit, uint64_t node_limit) except -1:
        """Keep what the table knows of this very game, so that looking at it in several ways costs one search.

        Under a node limit, the answer must not depend on what went before.
        """
        self.prepare(None)
        if game is not self.latest or node_limit != UINT64_MAX:
            search_begin(&self.search, &game.state)
            self.latest = game
        search_until(&self.search, Deadline(monotonic() + time_limit, node_limit))
        return 0

    def analyse(self, Game game not None, double time_limit, uint64_t node_limit=UINT64_MAX):
        """Each legal move with its outcome."""
        cdef Answer answer
        self.turn_to(game, time_limit, node_limit)
        with nogil:
            find_answer(&self.search, &game.state, self.search.deadline, True, &answer)
        raise_pending()
        return move_outcomes(&game.state, &answer)

    def best_move(self, Game game not None, double time_limit):
        """The first move of `best_line`, or NO_MOVE if the time runs out."""
        self.turn_to(game, time_limit, UINT64_MAX)
        return public_move(&game.state, self.next_move(&game.state))

    def best_line(self, Game game not None, double time_limit, uint64_t node_limit=UINT64_MAX):
        """Moves that keep the outcome, until the game ends or a position repeats; None if a limit comes first."""
        cdef State state = game.state
        cdef list line = []
        cdef set seen = set()
        self.turn_to(game, time_limit, node_limit)
        while result(&state) == UNKNOWN:
            if not state.attack_count:
                position = state.attacking_seat, state.hands.attacker, state.hands.defender
                if position in seen:
                    break
                seen.add(position)
            move = self.next_move(&state)
            if move == NO_MOVE:
                return None
            line.append(public_move(&state, move))
            play(&state, move)
        return line

    cdef int next_move(self, const State* state) except -2:
        cdef int move = NO_MOVE
        with nogil:
            if outcome_of(&self.search, state, &move) == <Outcome>seat_to_move(state) and may_repeat(state.rules):
                move = progressing_move(&self.search, state)
        raise_pending()
        return move
