# What a state or a move must pass to enter the kernel, and the reason if it does not. Cards, suits and moves cross
# this boundary by their public numbers.

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport DECK, PLAIN_JOKER, RANKS, SUITS, TRUMPS, Cards, jokers, only, renumbered, whole_suit
from durak.core.rules cimport (
    DONE, LONGEST_BOUT, NO_MOVE, TAKE, THROW_INS, TRANSFER, TRANSFERS, Moves, Rules, bout_limit, throw_ins,
    transferring_card, whole_deck,
)
from durak.core.state cimport (
    UNKNOWN, State, defender_to_move, in_play, lay, legal_moves, may_add_to_lead, on_table, result,
)

# In public, each card that can transfer has a move of its own, from TRANSFER on.
cdef enum:
    PUBLIC_MOVES = TRANSFER + PLAIN_JOKER

# Cards by their public numbers, not yet checked.
cdef struct Pile:
    const unsigned char* cards
    Py_ssize_t count

# What `renumbered` gives, by trump and card. Looking it up is faster than its division.
cdef unsigned char[SUITS][DECK] RENUMBERED = [
    [renumbered(card, trump) for card in range(DECK)] for trump in range(SUITS)
]


class Refusal(ValueError):
    """An impossible position or an illegal move: a message with a {} for each card, then those cards."""


cdef inline int public_move(const State* state, int move) noexcept nogil:
    if move >= TRANSFER:
        return TRANSFER + renumbered(transferring_card(move, on_table(state)), state.trump)
    return RENUMBERED[state.trump][move] if 0 <= move < DECK else move


cdef inline int private_move(const State* state, int move) noexcept nogil:
    if move >= TRANSFER:
        return TRANSFER + renumbered(move - TRANSFER, state.trump) // RANKS
    return public_move(state, move)


cdef refusal(const State* state, str message, tuple cards=()):
    return Refusal(message, *[public_move(state, card) for card in cards])


cdef inline int checked_move(const State* state, int public) except -1 nogil:
    """The move's number in the kernel, or a Refusal that says why it is illegal."""
    cdef int move = private_move(state, public)
    if legal_moves(state) & only(move) and (move < TRANSFER or public_move(state, move) == public):
        return move
    return refuse_move(state, public)


cdef int refuse_move(const State* state, int public) except -1 with gil:
    cdef Moves legal = legal_moves(state)
    cdef bint defending = defender_to_move(state)
    cdef int move = private_move(state, public)
    if result(state) != UNKNOWN:
        raise Refusal("the game is over")
    if move >= TRANSFER:
        raise transfer_refusal(state, renumbered(public - TRANSFER, state.trump))
    if move == DONE and legal >> TRANSFER:
        raise Refusal("the defender must beat, transfer or take")
    if move == DONE:
        raise Refusal("the defender must beat or take" if defending else "the attacker must lead a card")
    if move == TAKE and not defending:
        raise Refusal("only the defender can take")
    if move == TAKE:
        raise refusal(state, "{} must be beaten, since {} can do it",
                      (state.attacks[state.defence_count], lowest_bit(legal)))
    if not only(move) & (state.hands.defender if defending else state.hands.attacker):
        raise refusal(state, "the defender does not hold {}" if defending else "the attacker does not hold {}", (move,))
    if defending:
        raise refusal(state, "{} does not beat {}", (move, state.attacks[state.defence_count]))
    raise attack_refusal(state, move)


cdef attack_refusal(const State* state, int card):
    if only(card) & jokers():
        return refusal(state, "{} is a joker, and a joker cannot attack", (card,))
    if not state.rules & THROW_INS:
        return refusal(state, "{} cannot be added: under these rules a bout has one attack card", (card,))
    if not throw_ins(only(card), on_table(state)):
        return refusal(state, "{} cannot be added: its rank is not on the table", (card,))
    cdef object most = bout_limit(state.rules, whole_deck(state.rules), in_play(state))
    limit = f"{'a' if most == LONGEST_BOUT else 'the first'} bout has at most {most} attack cards"
    return refusal(state, "{} cannot be added: " + limit + ", and no more than the defender held", (card,))


cdef transfer_refusal(const State* state, int card):
    if not state.rules & TRANSFERS:
        return Refusal("these rules have no transfers")
    if not defender_to_move(state):
        return Refusal("only the defender can transfer")
    if not only(card) & state.hands.defender:
        return refusal(state, "the defender does not hold {}", (card,))
    if state.defence_count:
        return Refusal("a defender who has beaten a card cannot transfer")
    if not throw_ins(only(card), on_table(state)):
        return refusal(state, "{} cannot transfer {}: their ranks differ", (card, state.attacks[0]))
    cdef object attacks = state.attack_count + 1, holds = bit_count(state.hands.attacker)
    sizes = f"{attacks} cards to beat, and holds only {holds}"
    return refusal(state, "{} cannot transfer: the other player would have " + sizes, (card,))


cdef int refuse(const char* message, int public) except -1 with gil:
    """Raise a Refusal, about a card unless that is NO_MOVE."""
    raise Refusal(message.decode(), *[public] * (public != NO_MOVE))


cdef int check_in_deck(Rules rules, Cards public) except -1 nogil:
    """Renumbering keeps ranks and jokers, so the deck is the same set by public numbers."""
    cdef Cards foreign = public & ~whole_deck(rules)
    if foreign & jokers():
        refuse("{} is a joker, and these rules have none", lowest_bit(foreign & jokers()))
    if foreign:
        refuse("{} is not in the 24-card deck, which runs from nine to ace", lowest_bit(foreign))
    return 0


cdef int check_stock(const State* state) except -1 nogil:
    if state.hands.left and not only(state.stock[0]) & whole_suit(TRUMPS):
        refuse("the stock ends in {}, but its last card must be of the trump suit", public_move(state, state.stock[0]))
    return 0


cdef int check_between_bouts(const State* state) except -1 nogil:
    if state.hands.left and not (state.hands.attacker and state.hands.defender):
        refuse("a hand is empty between bouts, but the stock is not", NO_MOVE)
    return 0


cdef int replay_bout(State* state, Pile attacks, Pile defences, bint taking) except -1 nogil:
    """Lay the table from the hands, move by move, so that only a bout that can happen is accepted."""
    cdef Py_ssize_t turn
    if defences.count > attacks.count:
        refuse("the table has more defences than attacks", NO_MOVE)
    if taking and defences.count == attacks.count:
        refuse("the defender is taking, but no card on the table is unbeaten", NO_MOVE)
    if attacks.count and attacks.cards[0] >= PLAIN_JOKER:
        refuse("{} is a joker, and a joker cannot attack", attacks.cards[0])
    if not state.hands.defender:
        refuse("the defender had no cards when the bout began", NO_MOVE)
    for turn in range(attacks.count):
        state.adding = defender_to_move(state)  # it was laid together with the card before it
        lay(state, checked_move(state, attacks.cards[turn]))
        state.adding = False
        if turn < defences.count:
            lay(state, checked_move(state, defences.cards[turn]))
        elif turn == defences.count and taking:
            lay(state, checked_move(state, TAKE))
    if not state.rules & THROW_INS and not defender_to_move(state):
        refuse("the bout is over: under these rules it ends when its one card is beaten or taken", NO_MOVE)
    return 0


cdef int set_table(State* state, Pile attacks, Pile defences, bint taking, bint adding) except -1 nogil:
    """Complete a state that has been dealt."""
    if attacks.count or defences.count or taking:
        replay_bout(state, attacks, defences, taking)
    else:
        check_between_bouts(state)
    if adding and not state.rules & TRANSFERS:
        refuse("'adding' is for rules with transfers", NO_MOVE)
    if adding and not may_add_to_lead(state):
        refuse("'adding' needs an attacker who has just led or transferred, and can add a card of that rank", NO_MOVE)
    state.adding = adding
    return 0
