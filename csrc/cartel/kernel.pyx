"""Cartel for Python: owns the board's memory, and checks every argument before the rules see it.

A move is the tuple (is_police, row, column).

Threads may share a board: all but its settings is read and changed under its lock. The lock is not reentrant, so a
caller's code, such as `__index__` or `randrange`, is called outside it.
"""

cimport cython
from libc.stdint cimport INT64_MAX, INT64_MIN, int16_t, int32_t, int64_t, uint8_t
from libc.stdlib cimport calloc, free

from operator import index as whole_number

from pycards.errors import IllegalMoveError, InputError

include "board.pxi"
include "greedy.pxi"
include "look_ahead.pxi"


@cython.final
@cython.auto_pickle(False)
cdef class Board:
    cdef State state
    cdef cython.pymutex lock  # not a critical section, which would lapse while a strategy runs without the GIL

    def __cinit__(self, rows, columns, players, target):
        cdef State* state = &self.state
        state.rows = within(rows, MAX_SIDE, "the number of rows")
        state.columns = within(columns, MAX_SIDE, "the number of columns")
        state.players = within(players, MAX_PLAYERS, "the number of players")
        cdef int64_t cells = state.rows * state.columns
        if state.players > cells:
            raise InputError(f"a board of {state.rows} by {state.columns} is too small for {state.players} players")
        if target is None:
            target = default_target(cells, state.players)
        state.target = within(target, INT64_MAX, "the target")

        state.width = state.columns + 2 * MARGIN
        cdef size_t grid = (state.rows + 2 * MARGIN) * state.width, lines = state.rows + state.columns
        state.owners = <int16_t*>zeros(grid, sizeof(int16_t))
        state.sellers = <uint8_t*>zeros(grid, sizeof(uint8_t))
        state.police = <int16_t*>zeros(lines, sizeof(int16_t))
        state.all_dealers = <int16_t*>zeros(lines, sizeof(int16_t))
        state.dealers = <int16_t*>zeros(lines * state.players, sizeof(int16_t))
        state.incomes = <int64_t*>zeros(state.players, sizeof(int64_t))
        state.money = <int64_t*>zeros(state.players, sizeof(int64_t))
        state.links = <Link*>zeros(grid, sizeof(Link))
        state.packed = <int32_t*>zeros(cells, sizeof(int32_t))
        state.slots = <int32_t*>zeros(grid, sizeof(int32_t))
        with nogil:
            set_up(state)

    def __dealloc__(self):
        free(self.state.owners)
        free(self.state.sellers)
        free(self.state.police)
        free(self.state.all_dealers)
        free(self.state.dealers)
        free(self.state.incomes)
        free(self.state.money)
        free(self.state.links)
        free(self.state.packed)
        free(self.state.slots)

    def settings(self):
        """The arguments that make this board, empty."""
        return self.state.rows, self.state.columns, self.state.players, self.state.target

    def to_move(self):
        with self.lock:
            return player_to_move(&self.state)

    def incomes(self):
        with self.lock:
            return tuple([amount for amount in self.state.incomes[:self.state.players]])

    def money(self):
        with self.lock:
            return tuple([amount for amount in self.state.money[:self.state.players]])

    def winners(self):
        cdef int64_t greatest
        with self.lock:
            if not self.state.is_over:
                return ()
            greatest = greatest_fortune(&self.state)
            return tuple([player for player in range(self.state.players) if self.state.money[player] == greatest])

    def moves(self):
        cdef int slot, cells = self.state.rows * self.state.columns
        with self.lock:
            return [self.move_on(self.state.packed[slot]) for slot in reversed(range(free_count(&self.state), cells))]

    def cell(self, row, column):
        """Whether a policeman is here; the dealer's owner; the police in sight; the owner of each seller."""
        cdef State* state = &self.state
        cdef int index, owner, cell = self.locate(row, column, IndexError)
        with self.lock:
            owner = state.owners[cell]
            police = state.police[row_of(state, cell)] + state.police[state.rows + column_of(state, cell)]
            neighbours = [state.owners[around(state, cell, index)] for index in range(AREA)]
        return (
            owner == POLICE,
            owner if owner >= 0 else None,
            police - (owner == POLICE),  # he is in both lines
            [neighbour for neighbour in neighbours if neighbour >= 0],
        )

    def free_cells(self):
        cdef int cell
        cells = []
        with self.lock:
            cell = self.state.links[LIST_HEAD].next
            while cell != LIST_HEAD:
                cells.append(self.place_of(cell))
                cell = self.state.links[cell].next
        return cells

    def play(self, bint is_police, row, column):
        cdef int cell = self.locate(row, column, IllegalMoveError)
        with self.lock:
            self.require_unfinished()
            if self.state.owners[cell] != NOBODY:
                raise IllegalMoveError("that cell is occupied")
            play_move(&self.state, cell, is_police)

    def undo(self):
        with self.lock:
            if self.state.moves_played == 0:
                raise IllegalMoveError("there is no move to undo")
            undo_move(&self.state)

    def first_free_cell(self):
        with self.lock:
            self.require_unfinished()
            return self.place_of(self.state.links[LIST_HEAD].next)

    def random_free_cell(self, randrange):
        cdef int count
        cdef Py_ssize_t slot
        while True:
            with self.lock:
                self.require_unfinished()
                count = free_count(&self.state)
            slot = randrange(count)
            if not 0 <= slot < count:
                raise ValueError("the random number is out of range")
            with self.lock:
                if slot < free_count(&self.state):  # or else a move was made meanwhile
                    return self.place_of(self.state.packed[slot])

    def greedy_move(self):
        cdef Choice choice
        with self.lock:
            self.require_unfinished()
            with nogil:
                rank_choices(&self.state, &choice, 1)
        return self.move_of(choice)

    def look_ahead_moves(self):
        """Those that the search finds equally good. The lock hides the moves that it tries from other threads."""
        cdef Choice[CANDIDATES] choices
        cdef int index, count
        with self.lock:
            self.require_unfinished()
            with nogil:
                count = look_ahead_choices(&self.state, choices)
        return [self.move_of(choices[index]) for index in range(count)]

    cdef void require_unfinished(self):
        if self.state.is_over:
            raise IllegalMoveError("the game is over")

    cdef int locate(self, row, column, error) except -1:
        row, column = whole_number(row), whole_number(column)
        if not (0 <= row < self.state.rows and 0 <= column < self.state.columns):
            raise error(f"that cell is off the board of {self.state.rows} by {self.state.columns}")
        return cell_at(&self.state, row, column)

    cdef tuple place_of(self, int cell):
        return row_of(&self.state, cell), column_of(&self.state, cell)

    cdef tuple move_of(self, Choice choice):
        return (choice.is_police, *self.place_of(choice.cell))

    cdef tuple move_on(self, int cell):
        return self.state.owners[cell] == POLICE, row_of(&self.state, cell), column_of(&self.state, cell)


cdef int64_t within(value, int64_t most, str name) except -1:
    value = whole_number(value)
    if not 1 <= value <= most:
        raise InputError(f"{name} must be from 1 to {most:,}")
    return value


cdef void* zeros(size_t count, size_t size) except NULL:
    cdef void* memory = calloc(count, size)
    if memory == NULL:
        raise MemoryError()
    return memory
