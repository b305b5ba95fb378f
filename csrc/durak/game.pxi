# A game state as a Python value, which is valid by construction. Cards, suits and moves cross this boundary by their
# public numbers.

cimport cython

from bits cimport lowest_bit
from durak.cards cimport DECK, SUITS, TRUMPS, Cards, jokers, only, renumbered, whole_suit
from durak.rules cimport Rules, throw_ins
from durak.state cimport (
    DONE, MOVES, NO_MOVE, TAKE, UNKNOWN, Moves, State, defender_to_move, lay, legal_moves, on_table, play, result,
    seat_to_move,
)


class Refusal(ValueError):
    """An impossible position or an illegal move: a message with a {} for each card, then those cards."""


cdef int public_move(const State* state, int move) noexcept:
    return move if move == NO_MOVE or move >= DECK else renumbered(move, state.trump)


cdef list public_moves(const State* state, Moves moves):
    cdef list found = []
    while moves:
        found.append(public_move(state, lowest_bit(moves)))
        moves &= moves - 1
    found.sort()
    return found


cdef refusal(const State* state, str message, tuple cards=()):
    return Refusal(message, *[public_move(state, card) for card in cards])


cdef int check_move(const State* state, int move) except -1:
    """Raise a Refusal that says why a move is illegal, if it is."""
    cdef Moves legal = legal_moves(state)
    cdef bint defending = defender_to_move(state)
    if legal & only(move):
        return 0
    if result(state) != UNKNOWN:
        raise Refusal("the game is over")
    if move == DONE:
        raise Refusal("the defender must beat or take" if defending else "the attacker must lead a card")
    if move == TAKE and not defending:
        raise Refusal("only the defender can take")
    if move == TAKE:
        raise refusal(state, "{} must be beaten, since {} can do it",
                      (state.attacks[state.defence_count], lowest_bit(legal)))
    if not only(move) & (state.defender if defending else state.attacker):
        raise refusal(state, "the defender does not hold {}" if defending else "the attacker does not hold {}", (move,))
    if defending:
        raise refusal(state, "{} does not beat {}", (move, state.attacks[state.defence_count]))
    if only(move) & jokers():
        raise refusal(state, "{} is a joker, and a joker cannot attack", (move,))
    if not state.rules.throw_ins:
        raise refusal(state, "{} cannot be added: under these rules a bout has one attack card", (move,))
    if not throw_ins(only(move), on_table(state)):
        raise refusal(state, "{} cannot be added: its rank is not on the table", (move,))
    raise refusal(state, "{} cannot be added: a bout has at most 6 attack cards, and no more than the defender held",
                  (move,))


cdef Cards claim(const State* state, bytes cards, Cards* seen) except? 0:
    """The cards as a set, each being checked and marked as seen."""
    cdef Cards before = seen[0]
    cdef unsigned char public
    cdef int card
    for public in cards:
        if public >= DECK:
            raise Refusal(f"no card has the number {public}")
        card = renumbered(public, state.trump)
        if only(card) & seen[0]:
            raise Refusal("{} appears twice", public)
        if only(card) & jokers() and not state.rules.jokers:
            raise Refusal("{} is a joker, and these rules have none", public)
        seen[0] |= only(card)
    return seen[0] ^ before


cdef int replay_bout(State* state, bytes attacks, bytes defences, bint taking) except -1:
    """Lay the table from the hands, move by move, so that only a bout that can happen is accepted."""
    cdef list moves = []
    cdef int move
    if len(defences) > len(attacks):
        raise Refusal("the table has more defences than attacks")
    if taking and len(defences) == len(attacks):
        raise Refusal("the defender is taking, but no card on the table is unbeaten")
    if not taking and len(attacks) > len(defences) + 1:
        raise Refusal("{} cannot be added before {} is beaten or the defender takes",
                      attacks[len(defences) + 1], attacks[len(defences)])
    for turn in range(len(attacks)):
        moves.append(attacks[turn])
        if turn < len(defences):
            moves.append(defences[turn])
        elif turn == len(defences) and taking:
            moves.append(TAKE)
    for public in moves:
        move = public_move(state, public)
        if only(move) & jokers() and not defender_to_move(state):
            raise Refusal("{} is a joker, and a joker cannot attack", public)
        if not state.defender and not state.attack_count:
            raise Refusal("the defender had no cards when the bout began")
        check_move(state, move)
        lay(state, move)
    if attacks and not state.rules.throw_ins and not defender_to_move(state):
        raise Refusal("the bout is over: under these rules it ends when its one card is beaten or taken")
    return 0


@cython.final
@cython.auto_pickle(False)
cdef class Game:
    cdef State state

    @staticmethod
    def create(tuple rules not None, int trump, bytes first not None, bytes second not None, bytes stock not None,
               bint second_attacks=False, bytes attacks not None=b"", bytes defences not None=b"", bint taking=False):
        """Raises a Refusal if the position is impossible. `rules` has the fields of the struct, in order."""
        cdef Game game = Game.__new__(Game)
        cdef State* state = &game.state
        cdef Cards seen = 0
        cdef int i
        if not 0 <= trump < SUITS:
            raise Refusal(f"no suit has the number {trump}")
        with_jokers, with_throw_ins, may_take, refill_every_bout, both_out_draws = rules
        state.rules = Rules(with_jokers, with_throw_ins, may_take, refill_every_bout, both_out_draws)
        state.trump = trump
        state.attacking_seat = second_attacks
        state.attacker = claim(state, first, &seen)
        state.defender = claim(state, second, &seen)
        if second_attacks:
            state.attacker, state.defender = state.defender, state.attacker
        claim(state, stock, &seen)
        state.attacker |= claim(state, attacks, &seen)
        state.defender |= claim(state, defences, &seen)

        state.left = len(stock)
        for i in range(state.left):
            state.stock.cards[i] = renumbered(stock[state.left - 1 - i], trump)
        if stock and not only(state.stock.cards[0]) & whole_suit(TRUMPS):
            raise Refusal("the stock ends in {}, but its last card must be of the trump suit", stock[state.left - 1])
        if attacks or defences or taking:
            replay_bout(state, attacks, defences, taking)
        elif stock and not (first and second):
            raise Refusal("a hand is empty between bouts, but the stock is not")
        return game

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
    def result(self):
        return result(&self.state)

    def hand(self, int seat):
        cdef bint attacks = seat == self.state.attacking_seat
        return public_moves(&self.state, self.state.attacker if attacks else self.state.defender)

    def stock(self):
        return self.public_cards(self.state.stock.cards, self.state.left)[::-1]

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
        if not 0 <= move < MOVES:
            raise Refusal(f"no move has the number {move}")
        move = public_move(&self.state, move)
        check_move(&self.state, move)
        cdef Game after = Game.__new__(Game)
        after.state = self.state
        play(&after.state, move)
        return after
