# A game state as a Python value, which is valid by construction.

cimport cython

from bits cimport lowest_bit
from durak.core.cards cimport DECK, PLAIN_JOKER, SUITS, Cards, only, renumbered
from durak.core.knowledge cimport counting_places_all
from durak.core.rules cimport Moves, Rules, beatable_by, beaters, whole_deck
from durak.core.state cimport State, hand_of, legal_moves, play, result, seat_to_move

include "checks.pxi"


def deck_numbers(Rules rules):
    """The cards of a full deal. Renumbering keeps ranks and jokers, so these are their public numbers too."""
    return bytes([card for card in range(DECK) if whole_deck(rules) & only(card)])


def counting_suffices(int in_hand, int elsewhere):
    return counting_places_all(in_hand, elsewhere)


def beaters_of(int trump, int card):
    """By public numbers, like the card. A joker never attacks, so nothing beats it."""
    if not 0 <= trump < SUITS or not 0 <= card < PLAIN_JOKER:
        return b""
    cdef Cards cards = beaters(renumbered(card, trump))
    return bytes([each for each in range(DECK) if cards & only(renumbered(each, trump))])


def beatable_both_ways(Cards hand):
    """For tests: the cards that a hand beats, by the rule for one card and by the rule for a hand."""
    return sum([only(card) for card in range(PLAIN_JOKER) if hand & beaters(card)]), beatable_by(hand)


cdef list public_moves(const State* state, Moves moves):
    cdef list found = []
    while moves:
        found.append(public_move(state, lowest_bit(moves)))
        moves &= moves - 1
    found.sort()
    return found


cdef Pile pile_of(bytes cards) noexcept:
    return Pile(cards, len(cards))


cdef int claim(const State* state, Pile pile, Cards* owner, Cards* seen) except -1 nogil:
    """Give the cards to their owner, each being checked and marked as seen."""
    cdef Cards card
    cdef Py_ssize_t i
    for i in range(pile.count):
        if pile.cards[i] >= DECK:
            refuse_number(pile.cards[i])
        card = only(renumbered(pile.cards[i], state.trump))
        if card & seen[0]:
            refuse("{} appears twice", pile.cards[i])
        check_in_deck(state.rules, only(pile.cards[i]))
        seen[0] |= card
        owner[0] |= card
    return 0


cdef int refuse_number(int public) except -1 with gil:
    raise Refusal(f"no card has the number {public}")


cdef int hand_out(State* state, Pile first, Pile second, Pile stock, Pile attacks, Pile defences) except -1 nogil:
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
    return check_stock(state)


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
        hand_out(state, pile_of(first), pile_of(second), pile_of(stock), pile_of(attacks), pile_of(defences))
        set_table(state, pile_of(attacks), pile_of(defences), taking, adding)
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
        return public_moves(&self.state, hand_of(&self.state, seat))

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
        cdef Game after = Game.__new__(Game)
        after.state = self.state
        play(&after.state, self.legal(move))
        return after

    cdef int legal(self, int move) except -1:
        if not 0 <= move < PUBLIC_MOVES:
            raise Refusal(f"no move has the number {move}")
        return checked_move(&self.state, move)
