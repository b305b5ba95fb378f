# A whole game state, in mid-bout too, and how a move changes it.

from libc.stdint cimport uint8_t

from bits cimport bit_count
from durak.core.cards cimport DECK, Cards, only
from durak.core.rules cimport (
    ATTACKER_OUT, DONE, DRAWN, LONGEST_BOUT, PLAY_ON, TAKE, TRANSFER, TRANSFERS, Hands, Moves, Rules, Stock, Verdict,
    beaters, bout_limit, end_bout, leads, replies, throw_ins, transferring_card, transfers, verdict,
)

# A win has the number of the winner's seat.
cdef enum Outcome:
    FIRST = 0
    SECOND = 1
    DRAW = 2
    UNKNOWN = 3

# What the player to move has to decide.
cdef enum Choice:
    LEAD
    THROW_IN
    ANSWER
    PILE_ON
    ADD_TO_LEAD
    CHOICES

cdef struct State:
    Rules rules
    int trump  # the public number of the suit; only renumbering needs it
    int attacking_seat
    Hands hands
    uint8_t stock[DECK]  # bottom card first, so that drawing changes nothing but the number of cards left
    # The table, in the order played. defences[i] beats attacks[i].
    uint8_t attacks[LONGEST_BOUT]
    uint8_t defences[LONGEST_BOUT]
    int attack_count
    int defence_count
    bint taking  # the defender has given up, and the attacker may still add cards
    bint adding  # the attacker has led or transferred, and may add to that before the defender replies


cdef inline Cards set_of(const uint8_t* cards, int count) noexcept nogil:
    cdef Cards found = 0
    cdef int i
    for i in range(count):
        found |= only(cards[i])
    return found


cdef inline Cards on_table(const State* state) noexcept nogil:
    return set_of(state.attacks, state.attack_count) | set_of(state.defences, state.defence_count)


cdef inline int in_play(const State* state) noexcept nogil:
    """How many cards are not discarded."""
    return bit_count(state.hands.attacker | state.hands.defender | on_table(state)) + state.hands.left


cdef inline void find_stock(const State* state, Stock* stock) noexcept nogil:
    cdef int left
    stock.undrawn[0] = 0
    for left in range(state.hands.left):
        stock.undrawn[left + 1] = stock.undrawn[left] | only(state.stock[left])


cdef inline bint defender_to_move(const State* state) noexcept nogil:
    return state.attack_count > state.defence_count and not state.taking and not state.adding


cdef inline int seat_to_move(const State* state) noexcept nogil:
    return state.attacking_seat ^ defender_to_move(state)


cdef inline Choice choice_in(const State* state) noexcept nogil:
    if defender_to_move(state):
        return ANSWER
    if state.adding:
        return ADD_TO_LEAD
    return PILE_ON if state.taking else THROW_IN if state.attack_count else LEAD


cdef inline Cards hand_of(const State* state, int seat) noexcept nogil:
    return state.hands.attacker if seat == state.attacking_seat else state.hands.defender


cdef inline int limit(const State* state) noexcept nogil:
    """The most attack cards in this bout."""
    cdef Cards defender_at_start = state.hands.defender | set_of(state.defences, state.defence_count)
    return bout_limit(state.rules, defender_at_start, in_play(state))


cdef inline Cards addable(const State* state) noexcept nogil:
    return throw_ins(state.hands.attacker, on_table(state)) if state.attack_count < limit(state) else 0


cdef inline bint may_add_to_lead(const State* state) noexcept nogil:
    """Only transfers make it matter whether cards are laid together or one by one."""
    return state.rules & TRANSFERS and not state.defence_count and not state.taking and addable(state) != 0


cdef inline Moves open_transfers(const State* state) noexcept nogil:
    if state.defence_count:
        return 0
    return transfers(state.rules, state.hands.attacker, state.hands.defender, on_table(state))


cdef inline Outcome result(const State* state) noexcept nogil:
    """How the game has ended, or UNKNOWN while it goes on."""
    if state.attack_count:
        return UNKNOWN
    cdef Verdict end = verdict(state.rules, state.hands.attacker, state.hands.defender)
    if end == DRAWN:
        return DRAW
    if end == PLAY_ON and leads(state.hands.attacker):
        return UNKNOWN
    return <Outcome>(state.attacking_seat ^ (end != ATTACKER_OUT))


cdef inline Moves legal_moves(const State* state) noexcept nogil:
    cdef Cards answers
    if defender_to_move(state):
        answers = state.hands.defender & beaters(state.attacks[state.defence_count])
        return replies(state.rules, answers) | open_transfers(state)
    if state.attack_count:
        return addable(state) | only(DONE)
    return leads(state.hands.attacker) if result(state) == UNKNOWN else 0


cdef inline void lay(State* state, int move) noexcept nogil:
    """Make a legal move other than DONE, and leave the bout open."""
    if move == TAKE:
        state.taking = True
    elif move >= TRANSFER:
        state.hands.attacker, state.hands.defender = state.hands.defender, state.hands.attacker
        state.attacking_seat ^= 1
        lay_attack(state, transferring_card(move, on_table(state)))
    elif defender_to_move(state):
        state.hands.defender ^= only(move)
        state.defences[state.defence_count] = move
        state.defence_count += 1
    else:
        lay_attack(state, move)


cdef inline void lay_attack(State* state, int card) noexcept nogil:
    state.hands.attacker ^= only(card)
    state.attacks[state.attack_count] = card
    state.attack_count += 1


cdef inline void clear_table(State* state) noexcept nogil:
    cdef Stock stock
    find_stock(state, &stock)
    if state.taking:
        state.hands.defender |= on_table(state)
    if end_bout(state.rules, &stock, &state.hands, not state.taking) == PLAY_ON:
        state.attacking_seat ^= not state.taking
    state.attack_count = state.defence_count = 0
    state.taking = False


cdef inline void play(State* state, int move) noexcept nogil:
    """Make a legal move. An attacker who has nothing to add is done without saying so."""
    if move != DONE:
        lay(state, move)
    state.adding = move != DONE and may_add_to_lead(state)
    if not defender_to_move(state) and (move == DONE or not addable(state)):
        clear_table(state)
