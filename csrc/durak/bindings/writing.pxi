# The fast path for output: writes blocks of games and their answers just as the code in Python writes them one by one.
# Each `put` function writes at a place that has room, and returns the place after what it wrote.

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from bits cimport lowest_bit
from durak.core.cards cimport DECK, SUITS, Cards, only, renumbered
from durak.core.rules cimport NO_MOVE
from durak.core.state cimport UNKNOWN, State, hand_of

cdef enum:
    NAME_ROOM = 15
    NUMBER_ROOM = 24
    POSITION_ROOM = (DECK + 4) * (NAME_ROOM + 1)  # with the trump, the bars and the words
    MOVES_ROOM = PUBLIC_MOVES * (2 * NAME_ROOM + 12) + 4
    VALUES_ROOM = 3 * NUMBER_ROOM + POSITION_ROOM + 3 * (NAME_ROOM + 2)
    VALUES = 6  # in every record: line, position, outcome, best move, nodes, seconds; moves and score may follow
    MILLION = 1_000_000

cdef struct Name:
    char text[NAME_ROOM]
    unsigned char length

cdef struct Text:
    const char* start
    size_t length

cdef struct Frame:
    Text around[VALUES + 3]  # before each value, and after the last
    bint has_moves
    bint has_score
    bint as_json  # or else CSV


cdef inline char* put(char* at, Text text) noexcept nogil:
    memcpy(at, text.start, text.length)
    return at + text.length


cdef inline char* put_byte(char* at, char byte) noexcept nogil:
    at[0] = byte
    return at + 1


cdef inline char* put_name(char* at, const Name* name) noexcept nogil:
    memcpy(at, name.text, NAME_ROOM)  # a fixed length is quicker
    return at + name.length


cdef inline char* put_quoted(char* at, const Name* name, Text quote) noexcept nogil:
    return put(put_name(put(at, quote), name), quote)


cdef char* put_number(char* at, uint64_t number) noexcept nogil:
    if number >= 10:
        at = put_number(at, number // 10)
    return put_byte(at, c"0" + number % 10)


cdef char* put_seconds(char* at, double seconds) noexcept nogil:
    """As Python prints `round(seconds, 6)`: 0.0, 3e-06, 1.2e-05, 0.00012, 2.5."""
    cdef uint64_t micros = <uint64_t>(seconds * MILLION + 0.5) if 0 < seconds < 1e12 else 0
    cdef uint64_t unit = MILLION
    if 0 < micros < 10:
        return put(put_number(at, micros), Text("e-06", 4))
    if 0 < micros < 100:
        at = put_number(at, micros // 10)
        if micros % 10:
            at = put_number(put_byte(at, c"."), micros % 10)
        return put(at, Text("e-05", 4))
    at = put_byte(put_number(at, micros // MILLION), c".")
    while unit == MILLION or micros % unit:
        unit //= 10
        at = put_number(at, micros // unit % 10)
    return at


cdef int fill_names(Name* names, list words, int count) except -1:
    cdef bytes word
    cdef int i
    checked_number(len(words), count, count + 1)
    for i in range(count):
        word = words[i].encode()
        names[i].length = checked_number(len(word), 1, NAME_ROOM + 1)
        memcpy(names[i].text, <char*>word, len(word))
    return 0


@cython.final
@cython.auto_pickle(False)
cdef class LineWriter:
    """Is given the names by their public numbers."""

    cdef Name[SUITS] suit_names
    cdef Name[PUBLIC_MOVES] move_names  # the cards come first
    cdef Name[OUTCOMES] outcome_names
    cdef Name[OUTCOMES] scores  # but for UNKNOWN

    def __cinit__(self, list suits not None, list moves not None, list outcomes not None, list scores not None):
        fill_names(self.suit_names, suits, SUITS)
        fill_names(self.move_names, moves, PUBLIC_MOVES)
        fill_names(self.outcome_names, outcomes, OUTCOMES)
        fill_names(self.scores, scores, UNKNOWN)

    def position(self, Game game not None):
        cdef char[POSITION_ROOM] line
        return line[:self.put_position(line, &game.state) - line].decode()

    def positions(self, Games games not None):
        """A line for each game."""
        cdef bytes memory = blank(len(games) * (POSITION_ROOM + 1))
        cdef char* start = memory
        cdef char* at = start
        cdef Py_ssize_t i
        for i in range(len(games)):
            at = put_byte(self.put_position(at, games.states() + i), c"\n")
        return start[:at - start].decode()

    def outcomes(self, Answers answers not None):
        """A line for each answer."""
        cdef bytes memory = blank(len(answers) * (NAME_ROOM + 1))
        cdef char* start = memory
        cdef char* at = start
        cdef Py_ssize_t i
        for i in range(len(answers)):
            at = put_byte(put_name(at, &self.outcome_names[answers.findings()[i].outcome]), c"\n")
        return start[:at - start].decode()

    def records(self, Games games not None, Answers answers not None, uint64_t first_line, list frame not None,
                bint has_score, bint as_json):
        """A record for each game and its answer. `frame` is the fixed text around the values."""
        cdef list pieces = [piece.encode() for piece in frame]
        cdef Py_ssize_t i, count = checked_number(len(games), len(answers), len(answers) + 1)
        cdef Frame layout
        layout.has_moves = checked_number(len(pieces) - 1 - has_score, VALUES, VALUES + 2) > VALUES
        layout.has_score, layout.as_json = has_score, as_json
        for i in range(len(pieces)):
            layout.around[i] = Text(<bytes?>pieces[i], len(pieces[i]))
        cdef bytes memory = blank(count * (sum(map(len, pieces)) + VALUES_ROOM + layout.has_moves * MOVES_ROOM))
        cdef char* start = memory
        cdef char* at = start
        cdef const State* states = games.states()
        cdef const Finding* findings = answers.findings()
        with nogil:
            for i in range(count):
                at = self.put_record(at, &layout, first_line + i, states + i, findings + i)
        return start[:at - start].decode()

    cdef char* put_record(
        self, char* at, const Frame* frame, uint64_t line, const State* state, const Finding* finding
    ) noexcept nogil:
        cdef Text quote = Text('"', frame.as_json), nothing = Text("null", 4 * frame.as_json)
        at = put_number(put(at, frame.around[0]), line)
        at = put(self.put_position(put(put(at, frame.around[1]), quote), state), quote)
        at = put_quoted(put(at, frame.around[2]), &self.outcome_names[finding.outcome], quote)
        at = put(at, frame.around[3])
        if finding.move != NO_MOVE:
            at = put_quoted(at, &self.move_names[finding.move], quote)
        else:
            at = put(at, nothing)
        at = put_number(put(at, frame.around[4]), finding.nodes)
        at = put_seconds(put(at, frame.around[5]), finding.seconds)
        at = put(at, frame.around[6])
        if frame.has_moves:
            at = put(self.put_moves(at, finding, frame.as_json), frame.around[7])
        if frame.has_score:
            at = put(at, nothing) if finding.outcome == UNKNOWN else put_name(at, &self.scores[finding.outcome])
            at = put(at, frame.around[7 + frame.has_moves])
        return at

    cdef char* put_moves(self, char* at, const Finding* finding, bint as_json) noexcept nogil:
        """A JSON object. CSV puts it in quotation marks, and doubles those inside."""
        cdef Text quote = Text('""', 1 if as_json else 2)
        cdef Text outer_quote = Text('"', not as_json)
        cdef char* start = at
        cdef int move
        for move in range(PUBLIC_MOVES):
            if finding.after[move] != NOT_LEGAL:
                at = put_byte(put(at, outer_quote), c"{") if at == start else put(at, Text(", ", 2))
                at = put(put_quoted(at, &self.move_names[move], quote), Text(": ", 2))
                at = put_quoted(at, &self.outcome_names[finding.after[move]], quote)
        return put(at, Text("{}", 2)) if at == start else put(put_byte(at, c"}"), outer_quote)

    cdef char* put_position(self, char* at, const State* state) noexcept nogil:
        cdef int i
        at = put(put_name(at, &self.suit_names[state.trump]), Text(" |", 2))
        for i in range(2):
            at = put(self.put_hand(at, hand_of(state, i), state.trump), Text(" |", 2))
        for i in reversed(range(state.hands.left)):
            at = put_name(put_byte(at, c" "), &self.move_names[renumbered(state.stock[i], state.trump)])
        if state.attacking_seat:
            at = put(at, Text(" | attacker 2", 13))
        return self.put_table(at, state) if state.attack_count else at

    cdef char* put_table(self, char* at, const State* state) noexcept nogil:
        cdef int i
        at = put(at, Text(" | table", 8))
        for i in range(state.attack_count):
            at = put_name(put_byte(at, c" "), &self.move_names[renumbered(state.attacks[i], state.trump)])
            if i < state.defence_count:
                at = put_name(put_byte(at, c"/"), &self.move_names[renumbered(state.defences[i], state.trump)])
        return put(at, Text(" taking", 7)) if state.taking else put(at, Text(" adding", 7)) if state.adding else at

    cdef char* put_hand(self, char* at, Cards hand, int trump) noexcept nogil:
        cdef Cards public = 0
        while hand:
            public |= only(renumbered(lowest_bit(hand), trump))
            hand &= hand - 1
        while public:
            at = put_name(put_byte(at, c" "), &self.move_names[lowest_bit(public)])
            public &= public - 1
        return at
