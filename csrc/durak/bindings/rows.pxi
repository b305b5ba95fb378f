# A game as a row of bytes, laid out as docs/arrays.md promises: each card's place, then a few numbers.

from cpython.buffer cimport PyBuffer_IsContiguous
from cpython.memoryview cimport PyMemoryView_GET_BUFFER
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from bits cimport BYTES_COMPARED, bit_count, bytes_above, lowest_bit
from durak.core.cards cimport DECK, PLAIN_JOKER, RANKS, SUITS, TRUMPS, WHOLE_SUIT, Cards, only
from durak.core.rules cimport NO_MOVE, Rules
from durak.core.state cimport State

# A card's column is its public number. Those from DECK on are kept for a larger deck.
cdef enum:
    TRUMP_COLUMN = 54
    ATTACKER_COLUMN = 55
    TAKING_COLUMN = 56
    ADDING_COLUMN = 57
    SPARE_COLUMN = 58
    ROW_WIDTH = 64

cdef enum:
    GONE = 0
    IN_HAND = 1  # plus the seat, like the next
    SEEN_IN_HAND = 3
    AS_ATTACK = 10  # plus the number of those before it, like the next
    AS_DEFENCE = 20
    IN_STOCK = 30  # plus the number of cards under it

cdef enum:
    WINDOW = 48  # bytes that are compared together: the deck, rounded up to a multiple of BYTES_COMPARED

# A checked copy of a caller's row, which a function may change.
cdef struct Row:
    uint8_t columns[ROW_WIDTH]
    State state

# Writes its result for one row to `out`. `extra` is that row's share of a second array, if there is one.
ctypedef int (*RowFunction)(Row* row, const uint8_t* extra, uint8_t* out) except -1 nogil


cdef int check_numbers(const uint8_t* columns) except -1 nogil:
    cdef uint8_t[ROW_WIDTH] zeros
    memset(zeros, 0, ROW_WIDTH)
    if memcmp(columns + DECK, zeros, TRUMP_COLUMN - DECK):
        refuse("columns 38 to 53 are kept for a larger deck, and must be 0", NO_MOVE)
    if memcmp(columns + SPARE_COLUMN, zeros, ROW_WIDTH - SPARE_COLUMN):
        refuse("columns 58 to 63 are spare, and must be 0", NO_MOVE)
    if columns[TRUMP_COLUMN] >= SUITS:
        refuse("the trump must be from 0 to 3", NO_MOVE)
    if columns[ATTACKER_COLUMN] | columns[TAKING_COLUMN] | columns[ADDING_COLUMN] > 1:
        refuse("the attacker, 'taking' and 'adding' must each be 0 or 1", NO_MOVE)
    return 0


cdef inline uint64_t cards_from(const uint8_t* columns, int lowest) noexcept nogil:
    """A bit for each column of the window that holds this place or a higher one."""
    cdef uint64_t cards = 0
    cdef int i
    for i in range(WINDOW // BYTES_COMPARED):
        cards |= bytes_above(columns + i * BYTES_COMPARED, lowest - 1) << i * BYTES_COMPARED
    return cards


cdef inline uint64_t cards_at(const uint8_t* columns, int first, int count) noexcept nogil:
    return cards_from(columns, first) ^ cards_from(columns, first + count)


cdef inline uint64_t held(const uint8_t* columns, int seat) noexcept nogil:
    return cards_at(columns, IN_HAND + seat, 1) | cards_at(columns, SEEN_IN_HAND + seat, 1)


cdef inline Cards all_renumbered(uint64_t public, int trump) noexcept nogil:
    cdef Cards cards = 0
    cdef int i
    for i in range(SUITS):
        cards |= (public >> i * RANKS & WHOLE_SUIT) << RENUMBERED[trump][i * RANKS]
    for i in range(PLAIN_JOKER, DECK):
        cards |= (public >> i & 1) << RENUMBERED[trump][i]
    return cards


cdef inline int stack(const uint8_t* columns, uint64_t cards, int first, int trump, uint8_t* pile) except -1 nogil:
    """Put the cards in the order of their places, which must run on from the first. Returns how many there are."""
    cdef uint64_t filled = 0, rest = cards
    cdef size_t card, index, count = 0
    while rest:
        card = lowest_bit(rest)
        index = columns[card] - first
        count += 1
        if index >= DECK:
            break
        filled |= only(index)
        pile[index] = RENUMBERED[trump][card]
        rest &= rest - 1
    if filled != only(count) - 1:
        refuse_place(columns, misplaced(columns, cards, first), "which is taken, or comes after an empty one")
    return count


cdef int misplaced(const uint8_t* columns, uint64_t cards, int first) noexcept nogil:
    """The first card of a faulty pile whose place is taken, or is too high for a pile of that size."""
    cdef uint64_t filled = 0
    cdef int index, count = bit_count(cards)
    while True:
        index = columns[lowest_bit(cards)] - first
        if index >= count or filled & only(index):
            return lowest_bit(cards)
        filled |= only(index)
        cards &= cards - 1


cdef int refuse_place(const uint8_t* columns, int public, const char* reason) except -1 with gil:
    cdef object place = <signed char>columns[public]  # gcc warns of Cython's own code for formatting a C integer
    raise Refusal(f"{{}} is in place {place}, {reason.decode()}", public)


cdef int read_row(const uint8_t* columns, Rules rules, State* state) except -1 nogil:
    cdef uint8_t[DECK] attack_cards, defence_cards
    cdef int trump = columns[TRUMP_COLUMN]
    check_numbers(columns)
    state.rules, state.trump, state.attacking_seat = rules, trump, columns[ATTACKER_COLUMN]
    state.attack_count = state.defence_count = state.taking = state.adding = 0

    cdef uint64_t first = held(columns, 0), second = held(columns, 1), stock = cards_from(columns, IN_STOCK)
    cdef uint64_t attacks = cards_at(columns, AS_ATTACK, AS_DEFENCE - AS_ATTACK)
    cdef uint64_t defences = cards_at(columns, AS_DEFENCE, IN_STOCK - AS_DEFENCE)
    cdef uint64_t dealt = first | second | attacks | defences
    cdef uint64_t astray = (only(DECK) - 1) & ~(dealt | stock | cards_at(columns, GONE, 1))
    if astray:
        refuse_place(columns, lowest_bit(astray), "and there is no such place")
    check_in_deck(rules, dealt | stock)

    # The table's cards go to the hands that they are to be played from.
    cdef uint64_t attacker = (second if state.attacking_seat else first) | attacks
    state.hands.attacker = all_renumbered(attacker, trump)
    state.hands.defender = all_renumbered(dealt ^ attacker, trump)
    state.hands.left = stack(columns, stock, IN_STOCK, trump, state.stock)
    check_stock(state)

    # With TRUMPS as the trump, cards keep their public numbers.
    cdef Pile laid = Pile(&attack_cards[0], stack(columns, attacks, AS_ATTACK, TRUMPS, attack_cards))
    cdef Pile beating = Pile(&defence_cards[0], stack(columns, defences, AS_DEFENCE, TRUMPS, defence_cards))
    return set_table(state, laid, beating, columns[TAKING_COLUMN], columns[ADDING_COLUMN])


cdef inline void write_cards(const State* state, Cards cards, int place, uint8_t* columns) noexcept nogil:
    while cards:
        columns[RENUMBERED[state.trump][lowest_bit(cards)]] = place
        cards &= cards - 1


cdef inline void write_pile(const uint8_t* pile, int count, int first, int trump, uint8_t* columns) noexcept nogil:
    cdef int i
    for i in range(count):
        columns[RENUMBERED[trump][pile[i]]] = first + i


cdef inline void write_bout(const State* state, uint8_t* columns) noexcept nogil:
    write_pile(state.attacks, state.attack_count, AS_ATTACK, state.trump, columns)
    write_pile(state.defences, state.defence_count, AS_DEFENCE, state.trump, columns)
    columns[ATTACKER_COLUMN] = state.attacking_seat
    columns[TAKING_COLUMN], columns[ADDING_COLUMN] = state.taking, state.adding


cdef inline void write_row(const State* state, uint8_t* columns) noexcept nogil:
    memset(columns, GONE, ROW_WIDTH)
    columns[TRUMP_COLUMN] = state.trump
    write_cards(state, state.hands.attacker, IN_HAND + state.attacking_seat, columns)
    write_cards(state, state.hands.defender, IN_HAND + 1 - state.attacking_seat, columns)
    write_pile(state.stock, state.hands.left, IN_STOCK, state.trump, columns)
    write_bout(state, columns)


cdef uint8_t* start_of(view, Py_ssize_t size, bint to_write=False) except NULL:
    """The memory of a `memoryview` that the caller keeps alive."""
    cdef Py_buffer* buffer = PyMemoryView_GET_BUFFER(view)
    if not PyBuffer_IsContiguous(buffer, b"C") or buffer.len != size or to_write and buffer.readonly:
        raise ValueError(f"expected {size} bytes in one piece, and to be able to write the results")
    return <uint8_t*>buffer.buf


cdef int map_rows(
    RowFunction function, rows, Rules rules, results, Py_ssize_t size, extras=b"", Py_ssize_t extra_size=0,
    RowFunction then=NULL, more=b"", Py_ssize_t more_size=0
) except -1:
    """Write `size` bytes of results for each row. A Refusal gets its `row` as an attribute.

    A second function, `then`, finds the row as the first has left it, and writes to `more`.
    """
    rows, results, extras, more = memoryview(rows), memoryview(results), memoryview(extras), memoryview(more)
    cdef Py_ssize_t i = 0, count = rows.nbytes // ROW_WIDTH
    cdef const uint8_t* source = start_of(rows, count * ROW_WIDTH)
    cdef const uint8_t* extra = start_of(extras, count * extra_size)
    cdef uint8_t* out = start_of(results, count * size, to_write=True)
    cdef uint8_t* more_out = start_of(more, count * more_size, to_write=then != NULL)
    cdef Row row
    memset(&row, 0, sizeof(Row))
    try:
        with nogil:
            for i in range(count):
                memcpy(row.columns, source + i * ROW_WIDTH, ROW_WIDTH)  # another thread may change the caller's
                read_row(row.columns, rules, &row.state)
                function(&row, extra + i * extra_size, out + i * size)
                if then:
                    then(&row, NULL, more_out + i * more_size)
    except Refusal as refused:
        refused.row = i
        raise
    return 0
