# The solver as a Python object: it owns a table, and searches without the GIL.

cimport cython
from cpython.time cimport monotonic
from libc.stdint cimport UINT64_MAX, uint64_t

from atomics cimport flag_is_set, load_relaxed, set_flag
from bits cimport bit_count
from durak.answers cimport Answer, find_answer, outcome_of
from durak.core.pulse cimport Pulse
from durak.core.rules cimport NO_MOVE, may_repeat
from durak.core.search cimport Deadline, Search, search_begin, search_close, search_open, search_until
from durak.core.state cimport UNKNOWN, Outcome, State, legal_moves, play, result, seat_to_move
from durak.one_card.root cimport one_card_open
from durak.progress cimport progressing_move

import threading

cdef extern from "Python.h":
    # Declared so that a call raises the exception which a signal handler left pending, if there is one.
    void* raise_pending "PyErr_Occurred" () except *


@cython.final
@cython.auto_pickle(False)
cdef class Cancellation:
    """Lets one thread stop the searches of others."""

    cdef volatile bint requested

    def request(self):
        set_flag(&self.requested)


@cython.final
@cython.auto_pickle(False)
cdef class Monitor:
    """Lets one thread see how the searches of others are getting on."""

    cdef Pulse pulse
    cdef double start

    def __cinit__(self):
        self.start = monotonic()

    @property
    def seconds(self):
        return monotonic() - self.start

    @property
    def nodes(self):
        """Some thousands behind."""
        return load_relaxed(&self.pulse.nodes)

    @property
    def move_counts(self):
        """How many moves of the latest position are ruled out, how many have an outcome, and how many are legal."""
        solved = sum([bit_count(load_relaxed(&self.pulse.leading_to[outcome])) for outcome in range(<int>UNKNOWN)])
        return bit_count(load_relaxed(&self.pulse.ruled_out)), solved, bit_count(load_relaxed(&self.pulse.legal))


cdef struct Terms:
    double time_limit  # for each game, like the next
    uint64_t node_limit
    bint all_moves
    double end_of_budget  # for all the games together


cdef bint budget_interfered(const State* state, Terms terms, double start) noexcept nogil:
    """Whether the budget may have cut short the search that began at `start`.

    With `all_moves`, each move gets a share of the time. One that runs out of it is taken up again, at a cost in
    nodes that depends on the clock. Under a node limit, that could change the answer.
    """
    cdef int shares = 1
    if terms.all_moves and terms.node_limit != UINT64_MAX:
        shares = max(1, bit_count(legal_moves(state)))
    return monotonic() >= start + (terms.end_of_budget - start) / shares


@cython.final
@cython.auto_pickle(False)
cdef class Solver:
    """For one thread at a time."""

    cdef Search search
    cdef Cancellation cancellation
    cdef public Monitor monitor  # or None
    cdef public int threads  # on each search that has no node limit, since one that has must be repeatable
    cdef Game latest  # the game that the table is about, if it is known

    def __cinit__(self, size_t table_bytes):
        if not search_open(&self.search, table_bytes) or not one_card_open(&self.search):
            raise MemoryError(f"cannot reserve {table_bytes:,} bytes for the solver's table")

    def __dealloc__(self):
        search_close(&self.search)

    @property
    def counters(self):
        """What the search of the latest position did."""
        return self.search.counters

    @property
    def out_of_room(self):
        """Whether the latest search gave up because its trail was full, so that more time would not help."""
        return self.search.out_of_room

    def limit_depth(self, unsigned char bouts):
        """For tests: put off the positions below so many bouts, which few games reach otherwise."""
        self.search.trail.deepest = max(1, bouts)

    def plan_from(self, unsigned int nodes):
        """For tests: plan every position that should take so many nodes. With 0, none is left to the plain search."""
        self.search.planned_from = nodes

    def share_after(self, uint64_t nodes):
        """For tests: start the other threads after so many nodes, and not only in long searches."""
        self.search.nodes_alone = nodes

    cdef int prepare(self, Cancellation cancellation, uint64_t node_limit=UINT64_MAX) except -1:
        self.search.threads = self.threads if node_limit == UINT64_MAX else 1
        self.search.pulse = NULL if self.monitor is None else &self.monitor.pulse
        self.cancellation = cancellation or Cancellation()
        self.search.cancelled = &self.cancellation.requested
        self.search.watches_signals = threading.current_thread() is threading.main_thread()
        self.search.interrupted = False
        return 0

    def solve(self, list games not None, double time_limit, bint all_moves=False, double budget=float("inf"),
              Cancellation cancellation=None, uint64_t node_limit=UINT64_MAX):
        """Like `solve_block`, for a list, and the table is kept for `analyse` if there is only one game."""
        cdef Games block = Games(games)
        self.latest = games[0] if len(games) == 1 else None
        return list(self.answer(block, Terms(time_limit, node_limit, all_moves, monotonic() + budget), cancellation))

    def solve_block(self, Games games not None, double time_limit, bint all_moves, double budget,
                    Cancellation cancellation, uint64_t node_limit):
        """Answer the games in order. Those that do not fit in `budget` seconds are left out."""
        self.latest = None
        return self.answer(games, Terms(time_limit, node_limit, all_moves, monotonic() + budget), cancellation)

    cdef Answers answer(self, Games games, Terms terms, Cancellation cancellation):
        cdef Py_ssize_t count = len(games)
        cdef bytes memory = blank(count * sizeof(Finding))
        cdef Finding* findings = <Finding*><char*>memory
        cdef const State* states = games.states()
        self.prepare(cancellation, terms.node_limit)
        with nogil:
            count = self.run(states, count, terms, findings)
        raise_pending()
        return answers_in(memory[:count * sizeof(Finding)])

    cdef Py_ssize_t run(self, const State* states, Py_ssize_t count, Terms terms, Finding* findings) noexcept nogil:
        cdef Py_ssize_t i
        cdef double start, deadline
        cdef Answer answer
        for i in range(count):
            start = monotonic()
            deadline = min(start + terms.time_limit, terms.end_of_budget)
            search_begin(&self.search, states + i)
            find_answer(&self.search, states + i, Deadline(deadline, terms.node_limit), terms.all_moves, &answer)
            if deadline < start + terms.time_limit and budget_interfered(states + i, terms, start):
                return i
            publish(states + i, &answer, terms.all_moves, findings + i)
            if self.search.interrupted or flag_is_set(self.search.cancelled):
                return i + 1
        return count

    cdef int turn_to(self, Game game, double time_limit, uint64_t node_limit) except -1:
        """Keep what the table knows of this very game, so that looking at it in several ways costs one search.

        Under a node limit, the answer must not depend on what went before.
        """
        self.prepare(None, node_limit)
        if game is not self.latest or node_limit != UINT64_MAX:
            search_begin(&self.search, &game.state)
            self.latest = game
        search_until(&self.search, Deadline(monotonic() + time_limit, node_limit))
        return 0

    def analyse(self, Game game not None, double time_limit, uint64_t node_limit=UINT64_MAX):
        """Each legal move with its outcome."""
        cdef Answer answer
        cdef Finding finding
        self.turn_to(game, time_limit, node_limit)
        with nogil:
            find_answer(&self.search, &game.state, self.search.deadline, True, &answer)
        raise_pending()
        publish(&game.state, &answer, True, &finding)
        return move_outcomes(&finding)

    def best_move(self, Game game not None, double time_limit, uint64_t node_limit):
        """The first move of `best_line`, or NO_MOVE if a limit comes first."""
        self.turn_to(game, time_limit, node_limit)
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
