# A whole game state, in mid-bout too, and how a move changes it.

from libc.stdint cimport uint8_t, uint64_t

from durak.cards cimport DECK, Cards, only
from durak.rules cimport (
    ATTACKER_OUT, DRAWN, LONGEST_BOUT, PLAY_ON, Rules, Stock, Verdict, beaters, bout_limit, can_take, leads, refill,
    throw_ins, verdict,
)

# A move is a card or one of these. A set of moves is a set of cards with two more bits.
cdef enum:
    NO_MOVE = -1
    TAKE = DECK
    DONE = DECK + 1  # the attacker adds no more
    MOVES = DECK + 2

ctypedef uint64_t Moves

# A win has the number of the winner's seat.
cdef enum Outcome:
    FIRST = 0
    SECOND = 1
    DRAW = 2
    UNKNOWN = 3

cdef struct State:
    Rules rules
    int trump  # the public number of the suit; only renumbering needs it
    int attacking_seat
    Cards attacker
    Cards defender
    Stock stock
    int left  # in the stock
    # The table, in the order played. defences[i] beats attacks[i].
    uint8_t attacks[LONGEST_BOUT]
    uint8_t defences[LONGEST_BOUT]
    int attack_count
    int defence_count
    bint taking  # the defender has given up, and the attacker may still add cards


cdef inline Cards on_table(const State* state) noexcept nogil:
    cdef Cards cards = 0
    cdef int i
    for i in range(state.attack_count):
        cards |= only(state.attacks[i])
    for i in range(state.defence_count):
        cards |= only(state.defences[i])
    return cards


cdef inline bint defender_to_move(const State* state) noexcept nogil:
    return state.attack_count > state.defence_count and not state.taking


cdef inline int seat_to_move(const State* state) noexcept nogil:
    return state.attacking_seat ^ defender_to_move(state)


cdef inline int room(const State* state) noexcept nogil:
    """How many more attack cards the bout allows."""
    cdef Cards defender_at_start = state.defender
    cdef int i
    for i in range(state.defence_count):
        defender_at_start |= only(state.defences[i])
    return bout_limit(&state.rules, defender_at_start) - state.attack_count


cdef inline Cards addable(const State* state) noexcept nogil:
    return throw_ins(state.attacker, on_table(state)) if room(state) > 0 else 0


cdef inline Outcome result(const State* state) noexcept nogil:
    """How the game has ended, or UNKNOWN while it goes on."""
    if state.attack_count:
        return UNKNOWN
    cdef Verdict end = verdict(&state.rules, state.attacker, state.defender)
    if end == DRAWN:
        return DRAW
    if end == PLAY_ON and leads(state.attacker):
        return UNKNOWN
    return <Outcome>(state.attacking_seat ^ (end != ATTACKER_OUT))


cdef inline Moves legal_moves(const State* state) noexcept nogil:
    cdef Cards answers
    if defender_to_move(state):
        answers = state.defender & beaters(state.attacks[state.defence_count])
        return answers | (only(TAKE) if can_take(&state.rules, answers) else 0)
    if state.attack_count:
        return addable(state) | only(DONE)
    return leads(state.attacker) if result(state) == UNKNOWN else 0


cdef inline void lay(State* state, int move) noexcept nogil:
    """Make a legal move other than DONE, and leave the bout open."""
    if move == TAKE:
        state.taking = True
    elif defender_to_move(state):
        state.defender ^= only(move)
        state.defences[state.defence_count] = move
        state.defence_count += 1
    else:
        state.attacker ^= only(move)
        state.attacks[state.attack_count] = move
        state.attack_count += 1


cdef inline void end_bout(State* state) noexcept nogil:
    if state.taking:
        state.defender |= on_table(state)
    state.left = refill(&state.rules, &state.stock, state.left, &state.attacker, &state.defender)
    # When someone goes out the roles stay, since the verdict depends on who attacked last.
    if not state.taking and state.attacker and state.defender:
        state.attacker, state.defender = state.defender, state.attacker
        state.attacking_seat ^= 1
    state.attack_count = state.defence_count = 0
    state.taking = False


cdef inline void play(State* state, int move) noexcept nogil:
    """Make a legal move. A bout ends by itself once the attacker has nothing to add."""
    if move != DONE:
        lay(state, move)
    if move == DONE or not (defender_to_move(state) or addable(state)):
        end_bout(state)
