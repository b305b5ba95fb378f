# What the players have seen of a game, and what one of them knows of it now. Neither object ever changes.

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from bits cimport bit_count
from durak.core.cards cimport DECK, Cards, only, renumbered
from durak.core.knowledge cimport unseen_by
from durak.core.state cimport hand_of, legal_moves, seat_to_move
from durak.hidden.decision cimport DECISIONS_A_MOVE, Decision, find_decisions
from durak.hidden.determinization cimport Beliefs, Unseen, count_ways, determinize
from durak.hidden.history cimport Tells
from durak.hidden.inference cimport MOST_DECISIONS, Evidence
from durak.hidden.sight cimport Deal, hide, play_in_view


cdef int card_numbered(Game game, int public) except -1:
    if not 0 <= public < DECK:
        refuse_number(public)
    return renumbered(public, game.state.trump)


@cython.final
@cython.auto_pickle(False)
cdef class Memory:
    """The cards that have lain face up, and each seat's tells and decisions. It holds nothing that is hidden."""
    cdef Cards seen
    cdef Tells tells[2]
    cdef tuple decisions  # the bytes of each `Decision`, by seat

    def __cinit__(self):
        self.decisions = (), ()

    @staticmethod
    def of(Game game not None, bytes seen not None):
        """At the start of a game, in which these cards are known."""
        cdef Memory memory = Memory()
        for number in seen:
            memory.seen |= only(card_numbered(game, number))
        return memory

    def after(self, Game game not None, int move):
        cdef Memory memory = Memory()
        cdef Deal deal = hide(&game.state, 0)
        cdef Decision found[DECISIONS_A_MOVE]
        deal.seen, deal.has_history, deal.tells = self.seen, True, self.tells
        move, decisions = game.legal(move), list(self.decisions)
        for i in range(find_decisions(deal, move, found)):
            seat = found[i].seat
            decisions[seat] = decisions[seat][1 - MOST_DECISIONS:] + ((<char*>&found[i])[:sizeof(Decision)],)
        play_in_view(&deal, move)
        memory.seen, memory.tells, memory.decisions = deal.seen, deal.tells, tuple(decisions)
        return memory

    def unseen(self, Game game not None, bint seat):
        """The cards of the game that the seat cannot place."""
        return bytes(public_moves(&game.state, unseen_by(&game.state, seat, self.seen)))


@cython.final
@cython.auto_pickle(False)
cdef class Viewpoint:
    """A game that stands in for a view. Its unseen cards are placeholders: where they lie makes no difference."""
    cdef Deal deal
    cdef Unseen unseen
    cdef Evidence evidence  # about the rival
    cdef int seat

    def __cinit__(self, Game game not None, bint seat, dict places not None, Memory memory):
        """`places` is as in `Unseen`, by each unseen card's public number. `memory` is None without a history."""
        cdef int i, placed = 0
        for i, (count, number) in enumerate(sorted(zip(places.values(), places))[:DECK]):
            self.unseen.cards[i], self.unseen.places[i] = card_numbered(game, number), count
            self.unseen.set |= only(self.unseen.cards[i])
            placed += self.unseen.places[i] > placed
        self.unseen.count, self.unseen.held = len(places), bit_count(hand_of(&game.state, not seat) & self.unseen.set)
        if bit_count(self.unseen.set) != self.unseen.count or placed < self.unseen.held:
            raise Refusal("no hand fits these cards")
        if hand_of(&game.state, seat) & self.unseen.set:
            raise Refusal("the seat has drawn cards that it has not named")
        self.seat, self.deal = seat, hide(&game.state, self.unseen.set)
        if memory is not None and places:
            self.deal.has_history, self.deal.tells = True, memory.tells
            self.deal.seen |= memory.seen
            for decision in memory.decisions[not seat]:
                memcpy(&self.evidence.decisions[self.evidence.count], <char*>decision, sizeof(Decision))
                self.evidence.count += 1

    def sample(self, uint64_t seed):
        """The arguments of a game, each fitting one as likely as another. An `adding` rival may lack his card."""
        cdef Game game = Game.__new__(Game)
        cdef Beliefs beliefs
        cdef double odds[DECK]
        for i in range(<int>DECK):
            odds[i] = 1
        count_ways(&self.unseen, odds, &beliefs)
        game.state = self.deal.state
        determinize(&beliefs, &game.state, 1 - self.seat, &seed)
        return game.arguments()

    cdef int check_turn(self) except -1:
        if not legal_moves(&self.deal.state) or seat_to_move(&self.deal.state) != self.seat:
            raise Refusal("the seat has no move")
        return 0
