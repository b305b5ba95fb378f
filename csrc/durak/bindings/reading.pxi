# The fast path for input: `TRUMP | first hand | second hand | stock`, with only known words and spaces in the fields.
# It explains nothing. At the first other line it stops, and leaves that one to the parser in Python.

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from durak.core.cards cimport DECK, SUITS
from durak.core.rules cimport Rules
from durak.core.state cimport State

cdef enum:
    SLOT_BITS = 12
    SLOTS = 1 << SLOT_BITS
    LONGEST_WORD = 7  # in bytes
    SHORTEST_LINE = 5  # S|||
    SHORT_RUN = 16  # lines that are not worth handing the GIL over for

# A hash table from words to numbers. A word's key is a 1 followed by its bytes, and a free slot's is 0.
cdef struct Vocabulary:
    uint64_t keys[SLOTS]
    uint8_t numbers[SLOTS]

cdef struct Reading:
    const uint8_t* line  # the first that has not been read
    const uint8_t* end  # just after a newline, so that no line runs past it
    Rules rules
    State* states
    Py_ssize_t count


cdef inline size_t slot_of(const Vocabulary* vocabulary, uint64_t key) noexcept nogil:
    """The slot that has the key, or else the free one where it belongs."""
    cdef size_t slot = key * 0x9E3779B97F4A7C15ULL >> (64 - SLOT_BITS)
    while vocabulary.keys[slot] != key and vocabulary.keys[slot]:
        slot = (slot + 1) % SLOTS
    return slot


cdef int learn(Vocabulary* vocabulary, dict words, int end_of_numbers) except -1:
    cdef uint64_t key
    cdef size_t slot
    checked_number(len(words), 0, SLOTS)
    for word, number in words.items():
        checked_number(len(word.encode()), 1, LONGEST_WORD + 1)
        key = int.from_bytes(b"\1" + word.encode(), "big")
        slot = slot_of(vocabulary, key)
        vocabulary.keys[slot], vocabulary.numbers[slot] = key, checked_number(number, 0, end_of_numbers)
    return 0


cdef inline const uint8_t* read_field(
    const uint8_t* at, uint8_t closer, const Vocabulary* vocabulary, uint8_t* numbers, Pile* pile
) noexcept nogil:
    """Fill the pile with up to DECK numbers. Returns the place after `closer`, or NULL if it has anything else."""
    cdef Py_ssize_t count = 0
    cdef const uint8_t* word
    cdef uint64_t key
    cdef size_t slot
    while True:
        while at[0] == c" ":
            at += 1
        if at[0] == closer:
            pile[0] = Pile(numbers, count)
            return at + 1
        word, key = at, 1
        while at[0] > c" " and at[0] != c"|":
            key = key << 8 | at[0]
            at += 1
        slot = slot_of(vocabulary, key)
        if at - word > LONGEST_WORD or not vocabulary.keys[slot] or count == DECK:
            return NULL
        numbers[count] = vocabulary.numbers[slot]
        count += 1


@cython.final
@cython.auto_pickle(False)
cdef class LineReader:
    """Knows no notation but the words that it is given, with their public numbers."""

    cdef Vocabulary trumps
    cdef Vocabulary cards

    def __cinit__(self, dict trumps not None, dict cards not None):
        learn(&self.trumps, trumps, SUITS)
        learn(&self.cards, cards, DECK)

    def read(self, bytes text not None, size_t start, Rules rules):
        """The games on the lines from `start` in UTF-8 text, as far as it can read them, and where they end."""
        cdef const uint8_t* first = text
        cdef size_t end = text.rfind(b"\n") + 1
        if start >= end:
            return Games(), start
        cdef Py_ssize_t most = (end - start) // SHORTEST_LINE + 1
        cdef Reading reading = Reading(first + start, first + end, rules, <State*>PyMem_Malloc(most * sizeof(State)), 0)
        if not reading.states:
            raise MemoryError
        try:
            self.read_valid_lines(&reading, most)
            return games_in((<char*>reading.states)[:reading.count * sizeof(State)]), reading.line - first
        finally:
            PyMem_Free(reading.states)

    cdef int read_valid_lines(self, Reading* reading, Py_ssize_t most) except -1:
        try:
            self.read_lines(reading, SHORT_RUN)
            if reading.count == SHORT_RUN:
                with nogil:
                    self.read_lines(reading, most)
        except Refusal:
            pass  # the parser will meet it again, and say why
        return 0

    cdef int read_lines(self, Reading* reading, Py_ssize_t most) except -1 nogil:
        cdef uint8_t[4][DECK] numbers
        cdef Pile[4] fields
        cdef Pile no_cards = Pile(NULL, 0)
        cdef const uint8_t* at
        cdef State* state
        cdef int field
        while reading.count < most and reading.line < reading.end:
            at = read_field(reading.line, c"|", &self.trumps, numbers[0], &fields[0])
            for field in range(1, 4):
                if at:
                    at = read_field(at, c"|" if field < 3 else c"\n", &self.cards, numbers[field], &fields[field])
            if not at or fields[0].count != 1:
                break
            state = reading.states + reading.count
            memset(state, 0, sizeof(State))
            state.rules, state.trump = reading.rules, numbers[0][0]
            hand_out(state, fields[1], fields[2], fields[3], no_cards, no_cards)
            check_between_bouts(state)
            reading.line = at
            reading.count += 1
        return 0
