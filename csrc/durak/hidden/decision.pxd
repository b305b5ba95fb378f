# A moment at which a player may have had a choice, as his rival saw it, and how likely his move was with a given hand.

from libc.string cimport memset

from bits cimport bit_count
from durak.core.cards cimport Cards, only
from durak.core.knowledge cimport face_down_count, face_up
from durak.core.rules cimport DONE, MOVES, TRANSFERS, Moves, Rules, leads, replies, transfers
from durak.core.state cimport ANSWER, LEAD, State, defender_to_move, lay, limit, play, seat_to_move
from durak.hidden.history cimport Tells, observe_move
from durak.hidden.play_out cimport ScoredMoves, find_chances, list_moves, score_moves
from durak.hidden.policy cimport PolicyNetwork, serving
from durak.hidden.sight cimport Deal, Sight, SkillLevel, look

cdef enum:
    DECISIONS_A_MOVE = 3

cdef struct Decision:
    Rules rules
    int seat
    int move
    int unshown  # how many of his cards
    Sight sight  # with those among the unseen ones
    Tells tells


cdef inline int find_decisions(Deal deal, int move, Decision* found) noexcept nogil:
    """Those that come to light with the move. An attacker who stops may have had to, so DONE is told by its sequel."""
    cdef State* state = &deal.state
    cdef State after = deal.state
    cdef int count = 0
    if not face_down_count(state):
        return 0
    if state.rules & TRANSFERS and defender_to_move(state) and not state.defence_count:
        state.adding = True
        count += note_stop(&deal, found)
        state.adding = False
    if move != DONE:
        note_decision(&deal, move, found + count)
        count += 1
        deal.seen |= face_up(state, move)
        observe_move(state, move, deal.tells + seat_to_move(state))
        lay(state, move)
    play(&after, move)
    return count if after.attack_count else count + note_stop(&deal, found + count)


cdef inline bint note_stop(const Deal* deal, Decision* decision) noexcept nogil:
    note_decision(deal, DONE, decision)
    return deal.state.attack_count < limit(&deal.state)


cdef inline void note_decision(const Deal* deal, int move, Decision* decision) noexcept nogil:
    cdef Sight* sight = &decision.sight
    memset(decision, 0, sizeof(Decision))
    look(deal, sight)
    decision.rules, decision.seat, decision.move = deal.state.rules, seat_to_move(&deal.state), move
    decision.unshown, decision.tells = bit_count(sight.hand ^ sight.exposed), sight.tells[0]
    sight.unseen |= sight.hand ^ sight.exposed
    sight.hand, sight.tells = sight.exposed, NULL


cdef inline double chance_of_move(
    const PolicyNetwork* policy, const Decision* decision, Cards unshown, SkillLevel skill_level
) noexcept nogil:
    """No rival plays just as the policy does, so it is blurred, and 2 moves in 100 are taken for whims."""
    cdef Sight sight = decision.sight
    cdef ScoredMoves logits
    cdef double chances[MOVES]
    sight.hand, sight.unseen = sight.hand | unshown, sight.unseen ^ unshown
    sight.skill_level, sight.tells = skill_level, &decision.tells
    cdef Moves moves = moves_in(decision.rules, &sight), made = only(decision.move)
    if not moves & made:
        return 1e-6  # he could not have taken. A chain that starts with such a hand must be able to leave it
    if moves == made:
        return 1
    list_moves(moves, &logits)
    score_moves(policy, &sight, &logits)
    find_chances(&logits, 2, chances)
    return 0.98 * chances[bit_count(moves & made - 1)] + 0.02 / logits.count


cdef inline Moves moves_in(Rules rules, const Sight* sight) noexcept nogil:
    cdef Cards cards = sight.hand & serving(sight), as_many = only(bit_count(sight.known) + sight.unknown) - 1
    if sight.choice != ANSWER:
        return leads(cards) if sight.choice == LEAD else cards | only(DONE)
    return replies(rules, cards) | (0 if sight.defence_count else transfers(rules, as_many, sight.hand, sight.table))
