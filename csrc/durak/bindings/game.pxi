# A game state as a Python value, which is valid by construction. Cards, suits and moves cross this boundary by their
# public numbers.

cimport cython

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport DECK, PLAIN_JOKER, RANKS, SUITS, TRUMPS, Cards, jokers, only, renumbered, whole_suit
from durak.core.rules cimport (
    DONE, LONGEST_BOUT, NO_MOVE, TAKE, THROW_INS, TRANSFER, TRANSFERS, Moves, Rules, beatable_by, beaters, bout_limit,
    throw_ins, transferring_card, whole_deck,
)
from durak.core.state cimport (
    UNKNOWN, State, defender_to_move, in_play, lay, legal_moves, may_add_to_lead, on_table, play, result, seat_to_move,
)

# In public, each card that can transfer has a move of its own, from TRANSFER on.
cdef enum:
    PUBLIC_MOVES = TRANSFER + PLAIN_JOKER

# Cards by their public numbers, not yet checked.
cdef struct Pile:
    const unsigned char* cards
    Py_ssize_t count


class Refusal(ValueError):
    """An impossible position or an illegal move: a message with a {} for each card, then those cards."""


def deck_numbers(Rules rules):
    """The cards of a full deal. Renumbering keeps ranks and jokers, so these are their public numbers too."""
    return bytes([card for card in range(DECK) if whole_deck(rules) & only(card)])


def beatable_both_ways(Cards hand):
    """For tests: the cards that a hand beats, by the rule for one card and by the rule for a hand."""
    return sum([only(card) for card in range(PLAIN_JOKER) if hand & beaters(card)]), beatable_by(hand)


cdef int public_move(const State* state, int move) noexcept nogil:
    if move >= TRANSFER:
        return TRANSFER + renumbered(transferring_card(move, on_table(state)), state.trump)
    return move if move == NO_MOVE or move >= DECK else renumbered(move, state.trump)


cdef int private_move(const State* state, int move) noexcept:
    if move >= TRANSFER:
        return TRANSFER + renumbered(move - TRANSFER, state.trump) // RANKS
    return public_move(state, move)


cdef list public_moves(const State* state, Moves moves):
    cdef list found = []
    while moves:
        found.append(public_move(state, lowest_bit(moves)))
        moves &= moves - 1
    found.sort()
    return found


cdef refusal(const State* state, str message, tuple cards=()):
    return Refusal(message, *[public_move(state, card) for card in cards])


cdef int checked_move(const State* state, int public) except -1:
    """The move's number in the kernel, or a Refusal that says why it is illegal."""
    cdef Moves legal = legal_moves(state)
    cdef bint defending = defender_to_move(state)
    cdef int move = private_move(state, public)
    if legal & only(move) and public_move(state, move) == public:
        return move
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
    most = bout_limit(state.rules, whole_deck(state.rules), in_play(state))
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
    sizes = f"{state.attack_count + 1} cards to beat, and holds only {bit_count(state.hands.attacker)}"
    return refusal(state, "{} cannot transfer: the other player would have " + sizes, (card,))


cdef int refuse(const char* message, int public) except -1 with gil:
    """Raise a Refusal, about a card unless that is NO_MOVE."""
    raise Refusal(message.decode(), *[public] * (public != NO_MOVE))


cdef Pile pile_of(bytes cards) noexcept:
    return Pile(cards, len(cards))


cdef int claim(const State* state, Pile pile, Cards* owner, Cards* seen) except -1 nogil:
    """Give the cards to their owner, each being checked and marked as seen."""
    cdef Cards card, deck = whole_deck(state.rules)
    cdef Py_ssize_t i
    for i in range(pile.count):
        if pile.cards[i] >= DECK:
            refuse_number(pile.cards[i])
        card = only(renumbered(pile.cards[i], state.trump))
        if card & seen[0]:
            refuse("{} appears twice", pile.cards[i])
        if card & jokers() & ~deck:
            refuse("{} is a joker, and these rules have none", pile.cards[i])
        if card & ~deck:
            refuse("{} is not in the 24-card deck, which runs from nine to ace", pile.cards[i])
        seen[0] |= card
        owner[0] |= card
    return 0


cdef int refuse_number(int public) except -1 with gil:
    raise Refusal(f"no card has the number {public}")


cdef int deal(State* state, Pile first, Pile second, Pile stock, Pile attacks, Pile defences) except -1 nogil:
    """Fill the hands and the stock of a state that has only its rules, its trump and its attacking seat.

    The table's cards go to the hands that they are to be played from.
    """
    cdef Cards in_stock = 0, seen = 0
    cdef int i
    claim(state, first, &state.hands.defender if state.attacking_seat else &state.hands.attacker, &seen)
    claim(state, second, &state.hands.attacker if state.attacking_seat else &state.hands.defender, &seen)
    claim(state, stock, &in_stock, &seen)
    claim(state, attacks, &state.hands.attacker, &seen)
    claim(state, defences, &state.hands.defender, &seen)
    state.hands.left = stock.count
    for i in range(state.hands.left):
        state.stock[i] = renumbered(stock.cards[stock.count - 1 - i], state.trump)
    if stock.count and not only(state.stock[0]) & whole_suit(TRUMPS):
        refuse("the stock ends in {}, but its last card must be of the trump suit", stock.cards[stock.count - 1])
    return 0


cdef int check_between_bouts(const State* state) except -1 nogil:
    if state.hands.left and not (state.hands.attacker and state.hands.defender):
        refuse("a hand is empty between bouts, but the stock is not", NO_MOVE)
    return 0


cdef int replay_bout(State* state, bytes attacks, bytes defences, bint taking) except -1:
    """Lay the table from the hands, move by move, so that only a bout that can happen is accepted."""
    if len(defences) > len(attacks):
        raise Refusal("the table has more defences than attacks")
    if taking and len(defences) == len(attacks):
        raise Refusal("the defender is taking, but no card on the table is unbeaten")
    if attacks and attacks[0] >= PLAIN_JOKER:
        raise Refusal("{} is a joker, and a joker cannot attack", attacks[0])
    if not state.hands.defender:
        raise Refusal("the defender had no cards when the bout began")
    for turn in range(len(attacks)):
        state.adding = defender_to_move(state)  # it was laid together with the card before it
        lay(state, checked_move(state, attacks[turn]))
        state.adding = False
        if turn < len(defences):
            lay(state, checked_move(state, defences[turn]))
        elif turn == len(defences) and taking:
            lay(state, checked_move(state, TAKE))
    if not state.rules & THROW_INS and not defender_to_move(state):
        raise Refusal("the bout is over: under these rules it ends when its one card is beaten or taken")
    return 0


@cython.final
@cython.auto_pickle(False)
cdef class Game:
    cdef State state

    @staticmethod
    def create(Rules rules, int trump, bytes first not None, bytes second not None, bytes stock not None,
               bint second_attacks=False, bytes attacks not None=b"", bytes defences not None=b"", bint taking=False,
               bint adding=False):
        """Raises a Refusal if the position is impossible."""
        cdef Game game = Game.__new__(Game)
        cdef State* state = &game.state
        if not 0 <= trump < SUITS:
            raise Refusal(f"no suit has the number {trump}")
        state.rules = rules
        state.trump = trump
        state.attacking_seat = second_attacks
        deal(state, pile_of(first), pile_of(second), pile_of(stock), pile_of(attacks), pile_of(defences))
        if attacks or defences or taking:
            replay_bout(state, attacks, defences, taking)
        else:
            check_between_bouts(state)
        if adding and not may_add_to_lead(state):
            raise Refusal("'adding' needs an attacker who has just led or transferred, and can add a card of that rank"
                          if rules & TRANSFERS else "'adding' is for rules with transfers")
        state.adding = adding
        return game

    def arguments(self):
        """What `create` makes this game from, on any machine and in either build."""
        return (self.state.rules, self.trump, bytes(self.hand(0)), bytes(self.hand(1)), bytes(self.stock()),
                self.attacker, bytes(self.attacks()), bytes(self.defences()), self.taking, self.adding)

    @property
    def trump(self):
        return self.state.trump

    @property
    def attacker(self):
        return self.state.attacking_seat

    @property
    def to_move(self):
        return seat_to_move(&self.state)

    @property
    def taking(self):
        return self.state.taking

    @property
    def adding(self):
        return self.state.adding

    @property
    def result(self):
        return result(&self.state)

    def hand(self, int seat):
        cdef bint attacks = seat == self.state.attacking_seat
        return public_moves(&self.state, self.state.hands.attacker if attacks else self.state.hands.defender)

    def stock(self):
        return self.public_cards(self.state.stock, self.state.hands.left)[::-1]

    def attacks(self):
        return self.public_cards(self.state.attacks, self.state.attack_count)

    def defences(self):
        return self.public_cards(self.state.defences, self.state.defence_count)

    cdef list public_cards(self, const unsigned char* cards, int count):
        return [public_move(&self.state, cards[i]) for i in range(count)]

    def legal_moves(self):
        return public_moves(&self.state, legal_moves(&self.state))

    def play(self, int move):
        """The game after the move. Raises a Refusal if it is illegal."""
        if not 0 <= move < PUBLIC_MOVES:
            raise Refusal(f"no move has the number {move}")
        cdef Game after = Game.__new__(Game)
        after.state = self.state
        play(&after.state, checked_move(&self.state, move))
        return after
