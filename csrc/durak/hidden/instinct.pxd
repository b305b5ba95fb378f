# The instinct: a network that has one player's sight. It scores each of his moves, and each unseen card for how likely
# the other player is to hold it. A score that is greater by 1 means odds that are e times as good.

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport RANKS, SUITS, TRUMPS, Cards, of_ranks, only, ranks_in
from durak.core.rules cimport FULL_HAND, LONGEST_BOUT, NO_MOVE, TRANSFER, beatable_by, beaters
from durak.hidden.measures cimport (
    HAND_SIZES, PHASES, STOCK_SIZES, above, below, clipped, counted, height_of, is_late, is_trump, mates_of, phase_of,
    plain_cards, rank_of, suit_of, worth_of,
)
from durak.hidden.network cimport (
    Layers, NarrowRow, Option, Situation, Terms, WideRow, note, note_amount, read_situation, score_option,
)
from durak.hidden.sight cimport ANSWERING, EVEN, PILING_ON, ROLES, Sight, card_of

# Why a card is scored: to be played in one of the roles, or one of these.
cdef enum:
    TO_TRANSFER = ROLES
    AS_HELD = ROLES + 1
    USES = ROLES + 2

# What the other player's moves in this bout say against his holding a card.
cdef enum Clue:
    NO_CLUE
    LED_A_DEARER_CARD
    BEAT_WITH_A_DEARER_CARD
    TOOK_WHAT_IT_BEATS
    CLUES

cdef enum:
    SURPLUSES = 16  # of the stock over what both hands lack, from -6 to 9

# What changes when a player is the stronger, or the weaker.
cdef struct Manner:
    WideRow role[<int>ROLES][PHASES]
    NarrowRow use_card[USES][2][RANKS]
    NarrowRow use_dearness[USES][4]
    NarrowRow passing[<int>ROLES][PHASES]

# An index of [2] that comes first, or after the use, is "a trump?".
cdef struct Instinct:
    WideRow card[2][RANKS][PHASES]
    WideRow standing[2][2][4][2][2]  # the other's known cards above it; unseen ones above; known ones below; late?
    WideRow known_card[2][RANKS][2]  # can it be beaten in its suit?
    WideRow rank[4][2][2][3][2]  # plain cards held; its trump held?; any known?; unseen ones; on the table?
    WideRow suit[2][4][3][5]  # held, known, unseen
    WideRow unseen_trump[RANKS]
    WideRow expected_trumps
    WideRow unseen_plain_height
    WideRow table_card[2][RANKS][3]  # a beaten card, a beating one or an unbeaten one
    WideRow role[<int>ROLES][PHASES]
    WideRow attacks[<int>ROLES][LONGEST_BOUT + 1]
    WideRow room[LONGEST_BOUT + 1]
    WideRow held[HAND_SIZES]
    WideRow other_holds[HAND_SIZES]
    WideRow unknown[FULL_HAND + 1]
    WideRow stock[STOCK_SIZES]
    WideRow surplus[SURPLUSES][2]  # defending?
    WideRow bottom[RANKS]

    NarrowRow use_card[USES][2][RANKS]
    NarrowRow use_phase[USES][2][PHASES]
    NarrowRow use_mates[USES][2][3][2]  # plain ones held; the trump held?
    NarrowRow use_other_mates[USES][2][2][4][2]  # any known?; unseen ones; is its rank on the table?
    NarrowRow use_beaters[USES][2][2][4]  # in its suit: any known?; unseen ones
    NarrowRow use_suit[USES][2][3][3]  # held below it; held above it
    NarrowRow use_dearness[USES][4]  # cheaper cards held that could serve
    NarrowRow use_sequels[USES][3][2]  # its beaters whose rank is held; is one of them known?
    NarrowRow use_threats[USES][3][2]  # mates that would cost a trump; could one of them not be beaten at all?
    NarrowRow chance_of_beater[USES]
    NarrowRow chance_of_mate[USES]
    NarrowRow clue[2][<int>CLUES][2]  # is it an attacker's, of a rank on the table?
    NarrowRow passing[<int>ROLES][PHASES]
    NarrowRow passing_attacks[<int>ROLES][LONGEST_BOUT + 1]
    NarrowRow chance_of_throw_in[<int>ROLES]
    Manner manners[<int>EVEN]  # by footing
    Layers layers


cdef inline void take_in(const Instinct* instinct, const Sight* sight, Situation* situation) noexcept nogil:
    situation.features.count = 0
    note_hands(instinct, &situation.features, sight)
    note_ranks_and_suits(instinct, &situation.features, sight)
    note_table(instinct, &situation.features, sight)
    note_sizes(instinct, &situation.features, sight)
    read_situation(&instinct.layers, situation)


cdef inline float score_move(const Instinct* instinct, const Sight* sight, const Situation* situation, int move,
                             Option* option) noexcept nogil:
    cdef int card = card_of(move, sight.table)
    cdef Terms* features = &option.features
    features.count = 0
    if card == NO_MOVE:
        note(features, instinct.passing[<int>sight.role][phase_of(sight.left)])
        note(features, instinct.passing_attacks[<int>sight.role][sight.attack_count])
        note_amount(features, instinct.chance_of_throw_in[<int>sight.role],
                    chance_of_holding(sight, of_ranks(ranks_in(sight.table))))
        if sight.footing != EVEN:
            note(features, instinct.manners[<int>sight.footing].passing[<int>sight.role][phase_of(sight.left)])
    else:
        note_use(instinct, features, sight, card, TO_TRANSFER if move >= TRANSFER else <int>sight.role)
    return score_option(&instinct.layers, situation, option)


cdef inline float score_holding(const Instinct* instinct, const Sight* sight, const Situation* situation, int card,
                                Option* option) noexcept nogil:
    cdef bint fits_table = sight.role == ANSWERING and sight.table & mates_of(card) != 0
    option.features.count = 0
    note_use(instinct, &option.features, sight, card, AS_HELD)
    note(&option.features, instinct.clue[is_trump(card)][<int>clue_against(sight, card)][fits_table])
    return score_option(&instinct.layers, situation, option)


cdef inline void note_hands(const Instinct* instinct, Terms* features, const Sight* sight) noexcept nogil:
    cdef Cards rest = sight.hand
    cdef int card, unseen = bit_count(sight.unseen)
    while rest:
        card = lowest_bit(rest)
        note(features, instinct.card[is_trump(card)][rank_of(card)][phase_of(sight.left)])
        note(features, instinct.standing[is_trump(card)][sight.known & above(card) != 0]
             [counted(sight.unseen & above(card), 4)][sight.known & below(card) != 0][is_late(sight.left)])
        rest &= rest - 1
    rest = sight.known
    while rest:
        card = lowest_bit(rest)
        note(features, instinct.known_card[is_trump(card)][rank_of(card)][sight.hand & above(card) != 0])
        rest &= rest - 1
    rest = sight.unseen & ~plain_cards()
    if unseen:
        note_amount(features, instinct.expected_trumps, <float>sight.unknown * bit_count(rest) / unseen)
        note_amount(features, instinct.unseen_plain_height, height_of(sight.unseen ^ rest) / unseen)
    while rest:
        note(features, instinct.unseen_trump[rank_of(lowest_bit(rest))])
        rest &= rest - 1


cdef inline void note_ranks_and_suits(const Instinct* instinct, Terms* features, const Sight* sight) noexcept nogil:
    cdef Cards cards, held
    cdef int rank, suit
    for rank in range(RANKS):
        cards = of_ranks(only(rank))
        held = sight.hand & cards
        if cards & (sight.hand | sight.known | sight.table):
            note(features, instinct.rank[bit_count(held & plain_cards())][held > plain_cards()]
                 [sight.known & cards != 0][counted(sight.unseen & cards, 3)][sight.table & cards != 0])
    for suit in range(SUITS):
        cards = suit_of(suit * RANKS)
        note(features, instinct.suit[suit == TRUMPS][counted(sight.hand & cards, 4)][counted(sight.known & cards, 3)]
             [counted(sight.unseen & cards, 5)])


cdef inline void note_table(const Instinct* instinct, Terms* features, const Sight* sight) noexcept nogil:
    cdef int i, card
    for i in range(sight.attack_count):
        card = sight.attacks[i]
        note(features, instinct.table_card[is_trump(card)][rank_of(card)][0 if i < sight.defence_count else 2])
    for i in range(sight.defence_count):
        card = sight.defences[i]
        note(features, instinct.table_card[is_trump(card)][rank_of(card)][1])
    note(features, instinct.role[<int>sight.role][phase_of(sight.left)])
    note(features, instinct.attacks[<int>sight.role][sight.attack_count])
    note(features, instinct.room[sight.room])
    if sight.footing != EVEN:
        note(features, instinct.manners[<int>sight.footing].role[<int>sight.role][phase_of(sight.left)])


cdef inline void note_sizes(const Instinct* instinct, Terms* features, const Sight* sight) noexcept nogil:
    cdef int held = bit_count(sight.hand), other_holds = bit_count(sight.known) + sight.unknown
    cdef int lacking = max(0, FULL_HAND - held) + max(0, FULL_HAND - other_holds) * (sight.role != PILING_ON)
    note(features, instinct.held[clipped(held, HAND_SIZES)])
    note(features, instinct.other_holds[clipped(other_holds, HAND_SIZES)])
    note(features, instinct.unknown[clipped(sight.unknown, FULL_HAND + 1)])
    note(features, instinct.stock[clipped(sight.left, STOCK_SIZES)])
    if sight.left:
        note(features, instinct.surplus[clipped(sight.left - lacking + FULL_HAND, SURPLUSES)][sight.role == ANSWERING])
        note(features, instinct.bottom[rank_of(sight.bottom)])


cdef inline void note_use(const Instinct* instinct, Terms* features, const Sight* sight, int card,
                          int use) noexcept nogil:
    cdef bint trump = is_trump(card)
    cdef Cards rest = sight.hand & ~only(card), mates = mates_of(card), elsewhere = sight.known | sight.unseen
    cdef Cards sequels = above(card) & elsewhere & of_ranks(ranks_in(rest))
    cdef Cards threats = mates & elsewhere & ~beatable_by(rest & plain_cards())
    cdef int dearness = counted(rest & cheaper_than(card) & serving(sight), 4)
    note(features, instinct.use_card[use][trump][rank_of(card)])
    note(features, instinct.use_phase[use][trump][phase_of(sight.left)])
    note(features, instinct.use_mates[use][trump][counted(rest & mates & plain_cards(), 3)]
         [rest & mates > plain_cards()])
    note(features, instinct.use_other_mates[use][trump][sight.known & mates != 0][counted(sight.unseen & mates, 4)]
         [sight.table & mates != 0])
    note(features, instinct.use_beaters[use][trump][sight.known & above(card) != 0]
         [counted(sight.unseen & above(card), 4)])
    note(features, instinct.use_suit[use][trump][counted(rest & below(card), 3)][counted(rest & above(card), 3)])
    note(features, instinct.use_dearness[use][dearness])
    note(features, instinct.use_sequels[use][counted(sequels, 3)][sequels & sight.known != 0])
    note(features, instinct.use_threats[use][counted(threats, 3)][threats & ~beatable_by(rest) != 0])
    note_amount(features, instinct.chance_of_beater[use], chance_of_holding(sight, above(card)))
    note_amount(features, instinct.chance_of_mate[use], chance_of_holding(sight, mates))
    if sight.footing != EVEN:
        note(features, instinct.manners[<int>sight.footing].use_card[use][trump][rank_of(card)])
        note(features, instinct.manners[<int>sight.footing].use_dearness[use][dearness])


cdef inline Cards cheaper_than(int card) noexcept nogil:
    return plain_cards() | below(card) if is_trump(card) else plain_cards() & of_ranks(only(rank_of(card)) - 1)


cdef inline Cards serving(const Sight* sight) noexcept nogil:
    """The cards that could be played now, if they were held."""
    if sight.role == ANSWERING:
        return beaters(sight.attacks[sight.defence_count])
    return of_ranks(ranks_in(sight.table)) if sight.table else ~<Cards>0


cdef inline float chance_of_holding(const Sight* sight, Cards cards) noexcept nogil:
    """That the other player has one of the cards, if all deals are equally likely."""
    cdef int i, unseen = bit_count(sight.unseen)
    cdef float none = 1
    if cards & sight.known:
        return 1
    for i in range(bit_count(cards & sight.unseen)):
        none *= <float>max(0, unseen - sight.unknown - i) / (unseen - i)
    return 1 - none


cdef inline Clue clue_against(const Sight* sight, int card) noexcept nogil:
    cdef int i
    if sight.role == ANSWERING:
        return LED_A_DEARER_CARD if worth_of(card) < worth_of(sight.attacks[0]) else NO_CLUE
    if sight.role == PILING_ON and only(card) & beaters(sight.attacks[sight.defence_count]):
        return TOOK_WHAT_IT_BEATS
    for i in range(sight.defence_count):
        if only(card) & beaters(sight.attacks[i]) and worth_of(card) < worth_of(sight.defences[i]):
            return BEAT_WITH_A_DEARER_CARD
    return NO_CLUE
