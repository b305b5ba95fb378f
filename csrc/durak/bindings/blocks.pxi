# Many games, or their answers, side by side in one Python object, so that a batch needs no object for each.
# Both are immutable, so threads may share them.

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from bits cimport bit_count, lowest_bit
from durak.answers cimport Answer
from durak.core.cards cimport DECK, PLAIN_JOKER, RANKS
from durak.core.dealing cimport AS_DEALT, Seating, deal_out, seat_players, sort_deck
from durak.core.rules cimport FULL_HAND, NO_MOVE, Moves, Rules, whole_deck
from durak.core.state cimport UNKNOWN, State, legal_moves

include "rows.pxi"

cdef enum:
    OUTCOMES = UNKNOWN + 1
    NOT_LEGAL = 255

# An answer, with its moves by their public numbers.
cdef struct Finding:
    uint64_t nodes
    double seconds
    uint8_t outcome
    int8_t move  # or NO_MOVE
    uint8_t has_moves
    uint8_t after[PUBLIC_MOVES]  # if it has: each move's outcome, or NOT_LEGAL


cdef void publish(const State* state, const Answer* answer, bint all_moves, Finding* finding) noexcept nogil:
    cdef Moves moves = legal_moves(state) if all_moves else 0
    finding.nodes, finding.seconds = answer.nodes, answer.seconds
    finding.outcome, finding.move, finding.has_moves = answer.outcome, public_move(state, answer.move), all_moves
    memset(finding.after, NOT_LEGAL, PUBLIC_MOVES)
    while moves:
        finding.after[public_move(state, lowest_bit(moves))] = answer.after[lowest_bit(moves)]
        moves &= moves - 1


cdef list move_outcomes(const Finding* finding):
    return [(move, finding.after[move]) for move in range(PUBLIC_MOVES) if finding.after[move] != NOT_LEGAL]


cdef bytes blank(Py_ssize_t size):
    """Memory to be filled before anyone else sees it."""
    return PyBytes_FromStringAndSize(NULL, size)


cdef int checked_number(int number, int lowest, int end) except? -2:
    if not lowest <= number < end:
        raise ValueError(f"{number} is not from {lowest} to {end - 1}")
    return number


cdef int copy_state(Row* row, const uint8_t* _extra, uint8_t* out) except -1 nogil:
    memcpy(out, &row.state, sizeof(State))
    return 0


cdef bint deal_by_keys(State* state, Rules rules, const char* raw_keys, int left, Seating seating) noexcept nogil:
    """The keys go with the cards by their public numbers, since the trump is not known yet."""
    cdef double keys[DECK]
    cdef uint8_t cards[DECK]
    memcpy(keys, raw_keys, bit_count(whole_deck(rules)) * sizeof(double))
    memset(cards, PLAIN_JOKER, DECK)
    cdef int i, count = sort_deck(rules, keys, cards), trump = cards[0] // RANKS
    if cards[0] >= PLAIN_JOKER:
        return False
    for i in range(count):
        cards[i] = RENUMBERED[trump][cards[i]]
    deal_out(state, rules, cards, count, left)
    seat_players(&state.hands, seating)
    state.trump = trump
    return True


@cython.final
@cython.auto_pickle(False)
cdef class Games:
    cdef bytes memory

    def __cinit__(self, list games not None=[]):
        cdef Py_ssize_t i
        games = games.copy()  # another thread may change the caller's
        self.memory = blank(len(games) * sizeof(State))
        for i in range(len(games)):
            if not isinstance(games[i], Game):
                raise TypeError(f"expected a Game, not {type(games[i]).__name__}")
            self.states()[i] = (<Game>games[i]).state

    @staticmethod
    def joined(list parts not None):
        return games_in(b"".join([(<Games?>part).memory for part in parts]))

    @staticmethod
    def from_rows(rows, Rules rules):
        cdef bytearray states = bytearray(memoryview(rows).nbytes // ROW_WIDTH * sizeof(State))
        map_rows(copy_state, rows, rules, states, sizeof(State))
        return games_in(bytes(states))

    @staticmethod
    def dealt(bytes keys not None, Rules rules, int left, int seating):
        """A deal for each shuffle that does not end in a joker. A shuffle is a random double for each card."""
        cdef int size = bit_count(whole_deck(rules))
        cdef Py_ssize_t i, count = 0, shuffles = len(keys) // (size * sizeof(double))
        cdef bytes memory = blank(shuffles * sizeof(State))
        checked_number(left, 0, size - 2 * FULL_HAND + 1)
        checked_number(seating, 0, AS_DEALT + 1)
        for i in range(shuffles):
            count += deal_by_keys(
                <State*><char*>memory + count, rules, <char*>keys + i * size * sizeof(double), left, <Seating>seating)
        return games_in(memory[:count * sizeof(State)])

    def rows(self):
        """With no card marked as seen."""
        cdef bytes rows = blank(len(self) * ROW_WIDTH)
        cdef Py_ssize_t i
        for i in range(len(self)):
            write_row(self.states() + i, <uint8_t*>rows + i * ROW_WIDTH)
        return rows

    cdef State* states(self) noexcept:
        return <State*><char*>self.memory

    def __len__(self):
        return len(self.memory) // sizeof(State)

    def __iter__(self):
        cdef Py_ssize_t i
        cdef Game game
        for i in range(len(self)):
            game = Game.__new__(Game)
            game.state = self.states()[i]
            yield game

    def part(self, unsigned int start, unsigned int stop):
        return games_in(self.memory[start * sizeof(State):stop * sizeof(State)])


cdef Games games_in(bytes memory):
    cdef Games games = Games()
    games.memory = memory
    return games


@cython.final
@cython.auto_pickle(False)
cdef class Answers:
    """Is made from, and iterates as, tuples: (outcome, move, nodes, seconds, each move's outcome or None)."""

    cdef bytes memory

    def __cinit__(self, list answers not None=[]):
        cdef Finding* finding
        answers = answers.copy()  # another thread may change the caller's
        self.memory = blank(len(answers) * sizeof(Finding))
        finding = self.findings()
        for outcome, move, nodes, seconds, after in answers:
            finding.nodes, finding.seconds, finding.has_moves = nodes, seconds, after is not None
            finding.outcome = checked_number(outcome, 0, OUTCOMES)
            finding.move = checked_number(move, NO_MOVE, PUBLIC_MOVES)
            memset(finding.after, NOT_LEGAL, PUBLIC_MOVES)
            for move, outcome in after or ():
                finding.after[checked_number(move, 0, PUBLIC_MOVES)] = checked_number(outcome, 0, OUTCOMES)
            finding += 1

    cdef Finding* findings(self) noexcept:
        return <Finding*><char*>self.memory

    def __len__(self):
        return len(self.memory) // sizeof(Finding)

    def __iter__(self):
        cdef const Finding* finding
        cdef Py_ssize_t i
        for i in range(len(self)):
            finding = self.findings() + i
            after = move_outcomes(finding) if finding.has_moves else None
            yield finding.outcome, finding.move, finding.nodes, finding.seconds, after

    def part(self, unsigned int start, unsigned int stop):
        return answers_in(self.memory[start * sizeof(Finding):stop * sizeof(Finding)])

    def outcomes(self):
        """A byte for each answer."""
        cdef bytes outcomes = blank(len(self))
        cdef Py_ssize_t i
        for i in range(len(self)):
            (<uint8_t*>outcomes)[i] = self.findings()[i].outcome
        return outcomes

    def move_outcomes(self):
        """For each answer, a byte for each move: its outcome, or NOT_LEGAL."""
        cdef bytes outcomes = blank(len(self) * PUBLIC_MOVES)
        cdef Py_ssize_t i
        for i in range(len(self)):
            memcpy(<uint8_t*>outcomes + i * PUBLIC_MOVES, self.findings()[i].after, PUBLIC_MOVES)
        return outcomes

    def outcome_counts(self):
        cdef Py_ssize_t[OUTCOMES] counts = [0, 0, 0, 0]
        cdef Py_ssize_t i
        for i in range(len(self)):
            counts[self.findings()[i].outcome] += 1
        return counts

    def total_seconds(self):
        cdef double total = 0
        cdef Py_ssize_t i
        for i in range(len(self)):
            total += self.findings()[i].seconds
        return total

    def slowest(self):
        """The longest time, and the index of the first answer that took it."""
        cdef double longest = 0
        cdef Py_ssize_t i, index = 0
        for i in range(len(self)):
            if self.findings()[i].seconds > longest:
                longest, index = self.findings()[i].seconds, i
        return longest, index


cdef Answers answers_in(bytes memory):
    cdef Answers answers = Answers()
    answers.memory = memory
    return answers
