# The solver as a Python object: it owns a table, and searches without the GIL.

cimport cython
from cpython.time cimport monotonic
from libc.stdint cimport UINT64_MAX, uint64_t

from atomics cimport load_relaxed, set_flag
from bits cimport bit_count
from durak.answers cimport Answer, Wanted, find_answer
from durak.core.rules cimport NO_MOVE
from durak.core.search cimport Deadline, Search, is_called_off, search_begin, search_close, search_open, search_until
from durak.core.state cimport DRAW, UNKNOWN, Outcome, State, legal_moves, play, result
from durak.core.statistics cimport Statistics
from durak.one_card.root cimport one_card_open

import threading

cdef extern from "Python.h":
    # Declared so that a call raises the exception which a signal handler left pending, if there is one.
    void* raise_pending "PyErr_Occurred" () except *

include "strategy.pxi"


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

    cdef Statistics statistics
    cdef double start
    cdef public Py_ssize_t strategy_size  # so far, in moves

    def __cinit__(self):
        self.start = monotonic()

    @property
    def seconds(self):
        return monotonic() - self.start

    @property
    def nodes(self):
        """Some thousands behind."""
        return load_relaxed(&self.statistics.nodes)

    @property
    def move_counts(self):
        """How many moves of the latest position are ruled out, how many have an outcome, and how many are legal."""
        cdef Statistics* shown = &self.statistics
        solved = sum([bit_count(load_relaxed(&shown.leading_to[outcome])) for outcome in range(<int>UNKNOWN)])
        return bit_count(load_relaxed(&shown.ruled_out)), solved, bit_count(load_relaxed(&shown.legal))


cdef struct Terms:
    double time_limit  # for each game, like the next
    uint64_t node_limit
    Wanted wanted
    double end_of_budget  # for all the games together


cdef bint budget_interfered(const State* state, Terms terms, double start) noexcept nogil:
    """Whether the budget may have cut short the search that began at `start`.

    With `all_moves`, each move gets a share of the time. One that runs out of it is taken up again, at a cost in
    nodes that depends on the clock. Under a node limit, that could change the answer.
    """
    cdef int shares = 1
    if terms.wanted.all_moves and terms.node_limit != UINT64_MAX:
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
    cdef tuple latest  # the arguments of the game that the table is about, if it is known

    def __cinit__(self, size_t table_bytes):
        if not search_open(&self.search, table_bytes) or not one_card_open(&self.search):
            raise MemoryError(f"cannot reserve {table_bytes:,} bytes for the solver's table")

    def __dealloc__(self):
        search_close(&self.search)

    @property
    def counters(self):
        """What the searches of the latest position did."""
        return self.search.counters

    @property
    def out_of_nodes(self):
        """Whether the latest call reached its node limit."""
        return self.search.counters.nodes >= self.search.stopping.deadline.nodes

    @property
    def out_of_room(self):
        """Whether the latest search gave up for lack of memory, so that more time would not help."""
        return self.search.stopping.out_of_room

    def limit_depth(self, unsigned char bouts):
        """For tests: put off the positions below so many bouts, which few games reach otherwise."""
        self.search.repetitions.deepest = max(1, bouts)

    def limit_leaves(self, unsigned int nodes):
        """For tests: the proof-number search leaves to alpha-beta only positions that should take fewer nodes."""
        self.search.proof_numbers.leaf_nodes = nodes

    def share_after(self, uint64_t nodes):
        """For tests: start the other threads after so many nodes, and not only in long searches."""
        self.search.threads.nodes_alone = nodes

    cdef int prepare(self, Cancellation cancellation, uint64_t node_limit=UINT64_MAX) except -1:
        self.search.threads.most = self.threads if node_limit == UINT64_MAX else 1
        self.search.watch.statistics = NULL if self.monitor is None else &self.monitor.statistics
        self.cancellation = cancellation or Cancellation()
        self.search.stopping.cancelled = &self.cancellation.requested
        self.search.stopping.watches_signals = threading.current_thread() is threading.main_thread()
        self.search.stopping.interrupted = False
        return 0

    def solve_block(self, Games games not None, double time_limit, bint all_moves, double budget,
                    Cancellation cancellation, uint64_t node_limit, bint best_move=True):
        """Answer the games in order, each from an empty table. Those that do not fit in `budget` seconds are left out.

        Without `best_move` no move is named, which saves a second search where positions can repeat.
        """
        cdef Terms terms = Terms(time_limit, node_limit, Wanted(best_move, all_moves), monotonic() + budget)
        cdef Py_ssize_t count = len(games)
        cdef bytes memory = blank(count * sizeof(Finding))
        cdef Finding* findings = <Finding*><char*>memory
        cdef const State* states = games.states()
        self.latest = None
        self.prepare(cancellation, node_limit)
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
            search_until(&self.search, Deadline(deadline, terms.node_limit))
            find_answer(&self.search, states + i, terms.wanted, &answer)
            if deadline < start + terms.time_limit and budget_interfered(states + i, terms, start):
                return i
            publish(states + i, &answer, terms.wanted.all_moves, findings + i)
            if is_called_off(&self.search):
                return i + 1
        return count

    cdef int turn_to(self, Game game, double time_limit, uint64_t node_limit) except -1:
        """Start a call, which goes on from what the table knows if the last was on an equal game."""
        self.prepare(None, node_limit)
        cdef tuple arguments = game.arguments()
        if arguments != self.latest:
            search_begin(&self.search, &game.state)
            self.latest = arguments
        cdef uint64_t nodes = self.search.counters.nodes
        search_until(&self.search, Deadline(monotonic() + time_limit, nodes + min(node_limit, UINT64_MAX - nodes)))
        return 0

    cdef Answer answer(self, const State* state, Wanted wanted) except *:
        cdef Answer answer
        with nogil:
            find_answer(&self.search, state, wanted, &answer)
        raise_pending()
        return answer

    def solve(self, Game game not None, double time_limit, uint64_t node_limit=UINT64_MAX):
        """An answer like those of `Answers`."""
        self.turn_to(game, time_limit, node_limit)
        cdef Answer answer = self.answer(&game.state, Wanted(best_move=True, all_moves=False))
        return answer.outcome, public_move(&game.state, answer.move), answer.nodes, answer.seconds, None

    def analyse(self, Game game not None, double time_limit, uint64_t node_limit=UINT64_MAX):
        """Each legal move with its outcome."""
        cdef Finding finding
        self.turn_to(game, time_limit, node_limit)
        cdef Answer answer = self.answer(&game.state, Wanted(best_move=False, all_moves=True))
        publish(&game.state, &answer, True, &finding)
        return move_outcomes(&finding)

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
            move = self.answer(&state, Wanted(best_move=True, all_moves=False)).move
            if move == NO_MOVE:
                return None
            line.append(public_move(&state, move))
            play(&state, move)
        return line

    def prove(self, Game game not None, double time_limit, uint64_t node_limit, keep):
        """The outcome, or UNKNOWN if a limit comes first. `keep` is called with each game and move of its strategy."""
        self.turn_to(game, time_limit, node_limit)
        cdef Outcome outcome = self.answer(&game.state, Wanted(best_move=False, all_moves=False)).outcome
        cdef Extraction extraction = Extraction()
        extraction.search, extraction.draw_will_do, extraction.keep = &self.search, outcome == DRAW, keep
        for seat in range(2):
            if outcome == DRAW or outcome == <Outcome>seat:
                extraction.hero = seat
                extraction.run(&game.state)
        raise_pending()
        return UNKNOWN if self.search.stopped else outcome
