# What the planner sets out to prove: that one player, the prover, gets his way at a point in a bout.

from libc.stdint cimport uint64_t

from bits cimport compile_time_check
from durak.core.cards cimport DECK, only
from durak.core.rules cimport DONE, PLAY_ON, TAKE, Hands, Moves, Side, beaters, end_bout, replies
from durak.core.search cimport Search
from durak.core.state cimport State, defender_to_move
from durak.core.table cimport SECOND_WORD_BITS, Key
from durak.throw_in.bout cimport (
    Bout, answered, attacked, bout_of, first_in, hands_of, new_bout, piled, queue_of, taken, unbeaten_in,
)
from durak.throw_in.order cimport ANSWER, LEAD, PILE_ON, THROW_IN, Choice, rivals_goal, side_to_move
from durak.throw_in.sharing cimport key_of_node

cdef struct Claim:
    Bout bout
    Choice choice
    int card  # the one to be answered, or the last that the prover's rival has piled on; otherwise 0
    int goal  # the attacker's
    Side prover


cdef inline Claim claim_of(const State* state, int goal, Side prover) noexcept nogil:
    """The goal is that of the player to move."""
    cdef Claim claim
    claim.bout, claim.card, claim.goal, claim.prover = bout_of(state), 0, goal, prover
    claim.choice = PILE_ON if state.taking else THROW_IN if state.attack_count else LEAD
    if defender_to_move(state):
        claim.choice, claim.card, claim.goal = ANSWER, first_in(unbeaten_in(state)), rivals_goal(goal)
    return claim


cdef inline bint prover_attacks(const Claim* claim) noexcept nogil:
    return claim.prover == side_to_move(LEAD, claim.goal)


cdef inline bint prover_moves(const Claim* claim) noexcept nogil:
    return claim.prover == side_to_move(claim.choice, claim.goal)


cdef inline bint holds_given(const Claim* claim, int bound) noexcept nogil:
    """The bound is one that settles whether the attacker reaches his goal."""
    return (bound >= claim.goal) == prover_attacks(claim)


cdef inline Key key_of_claim(const Claim* claim) noexcept nogil:
    """No key of a position has anything beside the cards in its second word."""
    compile_time_check(DECK + 2 <= SECOND_WORD_BITS)
    cdef Key key = key_of_node(&claim.bout, claim.choice, queue_of(claim.card), claim.goal)
    return Key(key.first, key.second | <uint64_t>claim.prover << DECK)


cdef inline Moves moves_at(const Search* search, const Claim* claim) noexcept nogil:
    if claim.choice == ANSWER:
        return replies(search.rules, claim.bout.defender & beaters(claim.card))
    return claim.bout.playable if claim.choice == LEAD else claim.bout.playable | only(DONE)


cdef inline int follow(const Search* search, const Claim* claim, int move, Claim* following) noexcept nogil:
    """Find the claim after the move and any forced ones. Returns PLAY_ON, or else how the game has ended."""
    following[0] = claim[0]
    following.card = 0
    if move == DONE:
        return finish_bout(search, following)
    if claim.choice == PILE_ON:
        following.bout = piled(&claim.bout, only(move))
        if not prover_moves(claim):  # all sets must be tried, so each is built in rising order
            following.bout.playable &= -only(move)
            following.card = move
    elif move == TAKE:
        following.bout, following.choice = taken(&claim.bout), PILE_ON
    elif claim.choice == ANSWER:
        following.bout, following.choice = answered(&claim.bout, move), THROW_IN
    else:
        following.bout = attacked(&claim.bout, move)
        if claim.bout.defender & beaters(move):
            following.choice, following.card = ANSWER, move
            return PLAY_ON
        following.bout, following.choice = taken(&following.bout), PILE_ON
    return PLAY_ON if following.bout.playable else finish_bout(search, following)


cdef inline int finish_bout(const Search* search, Claim* claim) noexcept nogil:
    cdef Hands hands = hands_of(&claim.bout)
    cdef bint beaten = claim.choice == THROW_IN
    cdef int end = end_bout(search.rules, &search.stock, &hands, beaten)
    if end == PLAY_ON:
        claim.bout, claim.choice, claim.card = new_bout(search.rules, hands), LEAD, 0
        claim.goal = rivals_goal(claim.goal) if beaten else claim.goal
    return end
