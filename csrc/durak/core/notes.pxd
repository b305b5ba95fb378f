# A thread's own small cache, of its latest proof numbers. A new note replaces the one in its place.

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from durak.core.transposition_table cimport SECOND_WORD_BITS, Key, hash_of

cdef enum:
    NOTES = 1 << 11  # more would save few nodes, and miss the processor's cache

cdef struct Note:
    Key key  # whole, with the deal's number above its second word
    double number
    double nodes  # between bouts: what alpha-beta would take

cdef struct Notes:
    Note* notes
    uint64_t deal  # never 0, which fresh memory holds


cdef inline bint notes_open(Notes* notes) noexcept nogil:
    notes.notes, notes.deal = <Note*>calloc(NOTES, sizeof(Note)), <uint64_t>1 << SECOND_WORD_BITS
    return notes.notes != NULL


cdef inline void notes_close(Notes* notes) noexcept nogil:
    free(notes.notes)


cdef inline void notes_forget(Notes* notes) noexcept nogil:
    notes.deal += <uint64_t>1 << SECOND_WORD_BITS
    if not notes.deal:
        memset(notes.notes, 0, NOTES * sizeof(Note))
        notes.deal = <uint64_t>1 << SECOND_WORD_BITS


cdef inline Note* note_for(const Notes* notes, Key key) noexcept nogil:
    return notes.notes + hash_of(key) % NOTES
