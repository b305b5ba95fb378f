# Extracts a strategy: follows one player's moves against all of the other's, and asks the search at each choice.
# docs/strategies.md shows why a winner's moves lead round no circle.

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport only
from durak.core.rules cimport LONGEST_BOUT, NO_MOVE, Moves
from durak.core.search cimport Search, must_stop
from durak.core.state cimport DRAW, UNKNOWN, Outcome, State, legal_moves, play, result, seat_to_move
from durak.progress cimport progressing_move
from durak.threads cimport succeeds

cdef enum:
    LOOK_AHEAD = 4  # in moves; more makes a strategy hardly smaller

# What tells the states of one deal apart.
cdef packed struct Identity:
    uint64_t attacker, defender
    uint8_t left, attacking_seat, attack_count, defence_count, taking, adding
    uint8_t table[2 * LONGEST_BOUT]


cdef bytes identity_of(const State* state):
    cdef Identity identity
    memset(&identity, 0, sizeof(Identity))  # a state keeps the cards of earlier bouts beyond its counts
    identity.attacker, identity.defender, identity.left = state.hands.attacker, state.hands.defender, state.hands.left
    identity.attacking_seat, identity.taking, identity.adding = state.attacking_seat, state.taking, state.adding
    identity.attack_count, identity.defence_count = state.attack_count, state.defence_count
    memcpy(identity.table, state.attacks, state.attack_count)
    memcpy(identity.table + LONGEST_BOUT, state.defences, state.defence_count)
    return (<char*>&identity)[:sizeof(Identity)]


@cython.final
@cython.internal
@cython.auto_pickle(False)
cdef class Visit:
    """A position on the path from the start."""

    cdef Game game
    cdef bytes identity
    cdef Moves untried


@cython.final
@cython.internal
@cython.auto_pickle(False)
cdef class Extraction:
    """Of one player's moves. It keeps its own path, since an endless draw may be deeper than the call stack."""

    cdef Search* search
    cdef int hero
    cdef bint draw_will_do
    cdef object keep  # is called with each game in which the hero has a choice, and his move
    cdef list path
    cdef dict is_safe  # by the identity of each position met: whether it is known to be safe to come to it again

    cdef int run(self, const State* start) except -1:
        """Until the strategy is whole or the search is stopped."""
        cdef Visit last
        cdef State child
        self.path, self.is_safe = [], {}
        self.visit(start)
        while self.path and not self.search.stopped:
            last = self.path[len(self.path) - 1]
            if last.untried:
                child = last.game.state
                play(&child, lowest_bit(last.untried))
                last.untried &= last.untried - 1
                self.visit(&child)
            else:
                self.is_safe[last.identity] = True
                self.path.pop()
        return 0

    cdef int visit(self, const State* state) except -1:
        if result(state) != UNKNOWN:
            return 0
        cdef bytes identity = identity_of(state)
        if identity in self.is_safe or must_stop(self.search):
            return 0
        self.is_safe[identity] = self.draw_will_do  # a win must not come back to the path
        cdef Visit visit = Visit.__new__(Visit)
        visit.game, visit.identity, visit.untried = Game.__new__(Game), identity, legal_moves(state)
        visit.game.state = state[0]
        cdef int move
        if seat_to_move(state) == self.hero and bit_count(visit.untried) > 1:
            move = self.choice(state)
            if self.search.stopped:
                return 0
            self.keep(visit.game, public_move(state, move))
            visit.untried = only(move)
        self.path.append(visit)
        return 0

    cdef int choice(self, const State* state) except -2:
        cdef int move = self.known_move(state, LOOK_AHEAD)
        if move != NO_MOVE:
            return move
        with nogil:
            if succeeds(self.search, state, self.draw_will_do) and not self.search.stopped:
                move = self.search.move
                if not self.draw_will_do:
                    move = progressing_move(self.search, state, move)
        raise_pending()
        if move == NO_MOVE and not self.search.stopped:
            raise AssertionError("the search has no move that keeps the outcome which it gave")
        return move

    cdef int known_move(self, const State* state, int depth) except -2:
        """One that forces the game to a good end or back into the strategy, within this bout and so many moves."""
        cdef Moves untried = legal_moves(state)
        while untried:
            if self.is_known_after(state, lowest_bit(untried), depth):
                return lowest_bit(untried)
            untried &= untried - 1
        return NO_MOVE

    cdef bint is_known_after(self, const State* before, int move, int depth) except -1:
        cdef State state = before[0]
        play(&state, move)
        if result(&state) != UNKNOWN:
            return result(&state) == <Outcome>self.hero or result(&state) == DRAW and self.draw_will_do
        known = self.is_safe.get(identity_of(&state))
        if known is not None or depth == 1 or not state.attack_count:
            return known is True
        if seat_to_move(&state) == self.hero:
            return self.known_move(&state, depth - 1) != NO_MOVE
        cdef Moves untried = legal_moves(&state)
        while untried and self.is_known_after(&state, lowest_bit(untried), depth - 1):
            untried &= untried - 1
        return not untried
