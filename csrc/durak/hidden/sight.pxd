# A game with hidden hands, and what the player to move can see of it.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from bits cimport bit_count
from durak.core.cards cimport Cards
from durak.core.knowledge cimport face_down, face_up, hidden_from
from durak.core.rules cimport LONGEST_BOUT, NO_MOVE
from durak.core.state cimport Choice, State, choice_in, hand_of, limit, on_table, play, seat_to_move
from durak.hidden.history cimport Tells, play_and_observe

# How a player takes his skill to compare with the other's. One who plays as the stronger against an equal is bold.
cdef enum SkillLevel:
    STRONGER
    WEAKER
    EVEN
    SKILL_LEVELS

cdef struct Deal:
    State state
    Cards seen  # by both players: cards that have been on the table, and the stock's bottom one
    SkillLevel skill_levels[2]  # by seat
    bint has_history
    Tells tells[2]

# The policy is given this and never a Deal, so it cannot peek.
cdef struct Sight:
    Choice choice
    SkillLevel skill_level
    Cards hand
    Cards known  # in the other hand
    Cards unseen
    int unknown  # how many of the unseen cards are in the other hand
    int left
    int bottom
    Cards table
    uint8_t attacks[LONGEST_BOUT]
    uint8_t defences[LONGEST_BOUT]
    int attack_count
    int defence_count
    int room  # for more attack cards
    const Tells* tells  # the other player's; NULL without a history
    Cards exposed  # of the hand: those that he has seen


cdef inline Deal hide(const State* state, Cards unseen) noexcept nogil:
    """Without a history, the other player is taken to have seen none of the mover's cards, unless he sees all."""
    cdef Cards hand = hand_of(state, seat_to_move(state))
    cdef Deal deal
    deal.state, deal.seen = state[0], ~(unseen | hand) if unseen else ~<Cards>0
    deal.skill_levels[0] = deal.skill_levels[1] = EVEN
    deal.has_history = False
    return deal


cdef inline void set_skill_level(Deal* deal, int seat, SkillLevel skill_level) noexcept nogil:
    """The other player knows it, and plays to suit."""
    deal.skill_levels[seat], deal.skill_levels[1 - seat] = skill_level, STRONGER if skill_level == WEAKER else EVEN


cdef inline void play_in_view(Deal* deal, int move) noexcept nogil:
    deal.seen |= face_up(&deal.state, move)
    if deal.has_history:
        play_and_observe(&deal.state, move, deal.seen, deal.tells)
    else:
        play(&deal.state, move)


cdef inline void look(const Deal* deal, Sight* sight) noexcept nogil:
    cdef const State* state = &deal.state
    cdef int seat = seat_to_move(state)
    cdef Cards hidden = hidden_from(state, seat, deal.seen)
    sight.choice, sight.skill_level = choice_in(state), deal.skill_levels[seat]
    sight.hand, sight.known = hand_of(state, seat), hand_of(state, 1 - seat) ^ hidden
    sight.unseen, sight.unknown = hidden | face_down(state), bit_count(hidden)
    sight.left = state.hands.left
    sight.bottom = state.stock[0] if sight.left else NO_MOVE
    sight.table = on_table(state)
    memcpy(sight.attacks, state.attacks, LONGEST_BOUT)
    memcpy(sight.defences, state.defences, LONGEST_BOUT)
    sight.attack_count, sight.defence_count = state.attack_count, state.defence_count
    sight.room = limit(state) - state.attack_count
    sight.exposed, sight.tells = sight.hand & deal.seen, NULL
    if deal.has_history:
        sight.tells = &deal.tells[1 - seat]
