# The value network, which sees both hands between bouts, and estimates the attacker's score.
#
# It is told how many cards each player has just drawn face down, but not which. So it gives the mean over the luck of
# that draw, and two ways to play a bout can be compared without that noise.

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport RANKS, SUITS, TRUMPS, Cards, of_ranks, only
from durak.core.rules cimport FULL_HAND, beatable_by
from durak.core.state cimport State
from durak.hidden.jokers cimport JokerRows, note_jokers
from durak.hidden.measures cimport (
    HAND_SIZES, PHASES, PROSPECTS, STOCK_SIZES, above, below, clipped, counted, height_of, is_late, is_trump, mates_of,
    phase_of, plain_cards, prospect_of, rank_of, suit_of,
)
from durak.hidden.network cimport (
    Layers, NarrowRow, Option, Situation, Terms, WideRow, exponential, note, note_amount, read_situation, score_option,
)
from durak.hidden.sight cimport EVEN, Deal, SkillLevel

cdef enum:
    SIDES = 2  # the attacker, the defender
    SHARES = 10  # the ways in which two hands can hold up to three cards
    LEADS = 15  # in cards held, from -7 to 7

cdef struct ValueNetwork:
    WideRow card[SIDES][2][RANKS][PHASES]  # [2] after the side is "a trump?"
    WideRow standing[SIDES][2][3][3][3][2]  # the other's cards above it; face-down ones above; his below; late?
    WideRow prospect[SIDES][2][PROSPECTS][3][3][2]  # his own mates of it; the other's; late?
    WideRow rank[SHARES][3][3][2]  # its plain cards; who has its trump; low, middle or high; any face down?
    WideRow plain_suit[4][4][2][2]  # each side's length; the attacker has the highest?; any face down?
    WideRow trumps[6][6][2]
    WideRow unbeatable[SIDES][5][2]  # by the other's plain cards; late?
    WideRow held[SIDES][HAND_SIZES]
    WideRow drawn[SIDES][FULL_HAND + 1]
    WideRow drawn_trumps[SIDES][PHASES]  # the expected number
    WideRow drawn_trump_height[SIDES]
    WideRow drawn_plain_height[SIDES]
    WideRow trumps_to_come[PHASES]  # their share of the face-down cards
    WideRow plain_height_to_come[PHASES]
    WideRow face_down_trump[RANKS]
    WideRow bottom[RANKS][2]
    WideRow stock[STOCK_SIZES]
    WideRow lead[LEADS][PHASES]
    WideRow skill_level[<int>EVEN][STOCK_SIZES]  # the attacker's
    NarrowRow stock_again[STOCK_SIZES]
    Layers layers
    WideRow exposed[SIDES][2][RANKS][2]  # where the history is known: a card that the other has seen; late?
    WideRow bold[SIDES][STOCK_SIZES]  # the side plays as the stronger, against an equal
    JokerRows jokers

cdef struct Evaluation:
    Situation situation
    Option option


cdef inline double estimated_score(
    const ValueNetwork* value, const Deal* deal, Cards face_down, Evaluation* work
) noexcept nogil:
    """`face_down` is the stock before the last draw, without its bottom card."""
    cdef const State* state = &deal.state
    cdef Terms* features = &work.situation.features
    cdef Cards attacker = state.hands.attacker & ~face_down, defender = state.hands.defender & ~face_down
    cdef int left = state.hands.left
    features.count = work.option.features.count = 0
    note_side(value, features, 0, state.hands.attacker, defender, face_down, left)
    note_side(value, features, 1, state.hands.defender, attacker, face_down, left)
    note_ranks(value, features, attacker, defender, face_down)
    note_suits(value, features, attacker, defender, face_down)
    note_stock(value, features, state, face_down)
    note_jokers(&value.jokers, features, attacker, defender, face_down, bit_count(state.hands.defender ^ defender))
    if deal.has_history and face_down:
        note_exposed(value, features, 0, attacker & deal.seen, left)
        note_exposed(value, features, 1, defender & deal.seen, left)
    note_skill_levels(value, features, deal.skill_levels[state.attacking_seat],
                      deal.skill_levels[1 - state.attacking_seat], left)
    note(&work.option.features, value.stock_again[clipped(left, STOCK_SIZES)])
    read_situation(&value.layers, &work.situation)
    return 1 / (1 + exponential(-score_option(&value.layers, &work.situation, &work.option)))


cdef inline void note_side(
    const ValueNetwork* value, Terms* features, int side, Cards hand, Cards other, Cards face_down, int left
) noexcept nogil:
    cdef Cards kept = hand & ~face_down, rest = kept
    cdef float share
    cdef int card
    note(features, value.held[side][counted(hand, HAND_SIZES)])
    note(features, value.drawn[side][counted(hand & face_down, FULL_HAND + 1)])
    note(features, value.unbeatable[side][counted(rest & ~beatable_by(other & plain_cards()), 5)][is_late(left)])
    while rest:
        card = lowest_bit(rest)
        note(features, value.card[side][is_trump(card)][rank_of(card)][phase_of(left)])
        note(features, value.standing[side][is_trump(card)][counted(other & above(card), 3)]
             [counted(face_down & above(card), 3)][counted(other & below(card), 3)][is_late(left)])
        note(features, value.prospect[side][is_trump(card)][prospect_of(card, kept, other)]
             [counted(kept & mates_of(card), 3)][counted(other & mates_of(card), 3)][is_late(left)])
        rest &= rest - 1
    if hand & face_down:
        share = <float>bit_count(hand & face_down) / bit_count(face_down)
        note_amount(features, value.drawn_trumps[side][phase_of(left)], share * bit_count(face_down & ~plain_cards()))
        note_amount(features, value.drawn_trump_height[side], share * height_of(face_down & ~plain_cards()))
        note_amount(features, value.drawn_plain_height[side], share * height_of(face_down & plain_cards()))


cdef inline void note_exposed(const ValueNetwork* value, Terms* features, int side, Cards cards,
                              int left) noexcept nogil:
    while cards:
        note(features, value.exposed[side][is_trump(lowest_bit(cards))][rank_of(lowest_bit(cards))][is_late(left)])
        cards &= cards - 1


cdef inline void note_skill_levels(const ValueNetwork* value, Terms* features, SkillLevel attacker, SkillLevel defender,
                                   int left) noexcept nogil:
    if attacker != EVEN and defender != EVEN:
        note(features, value.skill_level[<int>attacker][clipped(left, STOCK_SIZES)])
    elif attacker != defender:
        note(features, value.bold[attacker == EVEN][clipped(left, STOCK_SIZES)])


cdef inline void note_ranks(const ValueNetwork* value, Terms* features, Cards attacker, Cards defender,
                            Cards face_down) noexcept nogil:
    cdef Cards cards, trump
    cdef int rank, plain, shares
    for rank in range(RANKS):
        cards = of_ranks(only(rank))
        if cards & (attacker | defender):
            trump = cards & ~plain_cards()
            plain = bit_count((attacker | defender) & cards & plain_cards())
            shares = plain * (plain + 1) // 2 + bit_count(attacker & cards & plain_cards())
            note(features, value.rank[shares][(attacker & trump != 0) + 2 * (defender & trump != 0)][rank // 3]
                 [face_down & cards != 0])


cdef inline void note_suits(const ValueNetwork* value, Terms* features, Cards attacker, Cards defender,
                            Cards face_down) noexcept nogil:
    cdef Cards cards, his, others
    cdef int suit
    for suit in range(SUITS):
        cards = suit_of(suit * RANKS)
        his, others = attacker & cards, defender & cards
        if suit == TRUMPS:
            note(features, value.trumps[counted(his, 6)][counted(others, 6)][his > others])
        else:
            note(features, value.plain_suit[counted(his, 4)][counted(others, 4)][his > others][face_down & cards != 0])


cdef inline void note_stock(
    const ValueNetwork* value, Terms* features, const State* state, Cards face_down
) noexcept nogil:
    cdef int left = state.hands.left, phase = phase_of(left)
    cdef int lead = bit_count(state.hands.attacker) - bit_count(state.hands.defender)
    cdef Cards trumps = face_down & ~plain_cards()
    note(features, value.stock[clipped(left, STOCK_SIZES)])
    note(features, value.lead[clipped(lead + LEADS // 2, LEADS)][phase])
    if left:
        note(features, value.bottom[rank_of(state.stock[0])][is_late(left)])
    if face_down:
        note_amount(features, value.trumps_to_come[phase], <float>bit_count(trumps) / bit_count(face_down))
        note_amount(features, value.plain_height_to_come[phase], height_of(face_down ^ trumps) / bit_count(face_down))
    while trumps:
        note(features, value.face_down_trump[rank_of(lowest_bit(trumps))])
        trumps &= trumps - 1
