# The policy network, which has one player's sight. It gives a logit for each of his moves, and for each unseen card
# being in the other hand. A logit that is greater by 1 means odds that are e times as good.

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport RANKS, SUITS, TRUMPS, Cards, of_ranks, only, ranks_in
from durak.core.knowledge cimport card_of
from durak.core.rules cimport FULL_HAND, LONGEST_BOUT, NO_MOVE, TRANSFER, beatable_by, beaters
from durak.core.state cimport ANSWER, CHOICES, PILE_ON
from durak.hidden.history cimport AGES, CLUES, FULL_STRENGTH, add_up_clues
from durak.hidden.jokers cimport JokerRows, JokerUses, note_joker_use, note_jokers
from durak.hidden.measures cimport (
    HAND_SIZES, PHASES, PROSPECTS, STOCK_SIZES, above, below, cheaper_than, clipped, counted, height_of, is_late,
    is_trump, mates_of, phase_of, plain_cards, prospect_of, rank_of, suit_of, worth_of,
)
from durak.hidden.network cimport (
    NARROW, WIDE, Layers, NarrowRow, Option, Situation, Terms, WideRow, note, note_amount, read_situation, score_option,
)
from durak.hidden.sight cimport EVEN, Sight

# Why a card is scored: to be played at one of the choices, or one of these.
cdef enum:
    TO_TRANSFER = CHOICES
    AS_HELD = CHOICES + 1
    USES = CHOICES + 2

# What the table says against the other player's holding a card. A view shows that even without its history.
cdef enum Sign:
    NO_SIGN
    BELOW_THE_LEAD
    BELOW_A_DEFENCE
    BEATS_WHAT_IS_TAKEN
    SIGNS

cdef enum:
    SURPLUSES = 16  # of the stock over what both hands lack, from -6 to 9
    SPANS = AGES >> 1  # every second age is told
    FAINTEST = FULL_STRENGTH // 8  # a fainter clue is not worth the time of its row

# What changes when a player is the stronger, or the weaker.
cdef struct Manner:
    WideRow choice[<int>CHOICES][PHASES]
    NarrowRow use_card[USES][2][RANKS]
    NarrowRow use_dearness[USES][4]
    NarrowRow passing[<int>CHOICES][PHASES]

# What is added where the history is known. An exposed card is one of the player's own that the other has seen.
cdef struct Recall:
    WideRow choice[<int>CHOICES][PHASES]
    WideRow exposed[2][RANKS]
    WideRow kept[2][SPANS]  # late?
    WideRow clues[2][<int>CLUES]  # about trumps?
    NarrowRow use_exposed[USES][2][2][2]  # a trump?; is it?; is a mate?
    NarrowRow beater_clues[USES][<int>CLUES]
    NarrowRow mate_clues[USES][<int>CLUES]
    NarrowRow throw_in_clues[<int>CHOICES][<int>CLUES]
    NarrowRow own_clues[2][2][<int>CLUES]  # a trump?; late?

# An index of [2] that comes first, or after the use, is "a trump?".
cdef struct PolicyNetwork:
    WideRow card[2][RANKS][PHASES]
    WideRow standing[2][2][4][2][2]  # the other's known cards above it; unseen ones above; known ones below; late?
    WideRow known_card[2][RANKS][2]  # can it be beaten in its suit?
    WideRow prospect[2][2][PROSPECTS][3][2][2]  # own?; its holder's mates; any with his rival?; on the table?
    WideRow rank[4][2][2][3][2]  # plain cards held; its trump held?; any known?; unseen ones; on the table?
    WideRow suit[2][4][3][5]  # held, known, unseen
    WideRow unseen_trump[RANKS]
    WideRow expected_trumps
    WideRow unseen_plain_height
    WideRow table_card[2][RANKS][3]  # a beaten card, a beating one or an unbeaten one
    WideRow choice[<int>CHOICES][PHASES]
    WideRow attacks[<int>CHOICES][LONGEST_BOUT + 1]
    WideRow room[LONGEST_BOUT + 1]
    WideRow held[HAND_SIZES]
    WideRow other_holds[HAND_SIZES]
    WideRow unknown[FULL_HAND + 1]
    WideRow stock[STOCK_SIZES]
    WideRow surplus[SURPLUSES][2]  # defending?
    WideRow bottom[RANKS]
    JokerRows jokers

    NarrowRow use_card[USES][2][RANKS]
    NarrowRow use_phase[USES][2][PHASES]
    NarrowRow use_mates[USES][2][3][2]  # plain ones held; the trump held?
    NarrowRow use_other_mates[USES][2][2][4][2]  # any known?; unseen ones; is its rank on the table?
    NarrowRow use_beaters[USES][2][2][4]  # in its suit: any known?; unseen ones
    NarrowRow use_suit[USES][2][3][3]  # held below it; held above it
    NarrowRow use_dearness[USES][4]  # cheaper cards held that could serve
    NarrowRow use_sequels[USES][3][2]  # its beaters whose rank is held; is one of them known?
    NarrowRow use_threats[USES][3][2]  # mates that would cost a trump; could one of them not be beaten at all?
    NarrowRow use_prospect[USES][2][PROSPECTS][3][2]  # mates held; late?
    JokerUses use_jokers[USES]
    NarrowRow chance_of_beater[USES]
    NarrowRow chance_of_mate[USES]
    NarrowRow sign[2][<int>SIGNS][2]  # is it an attacker's, of a rank on the table?
    NarrowRow passing[<int>CHOICES][PHASES]
    NarrowRow passing_attacks[<int>CHOICES][LONGEST_BOUT + 1]
    NarrowRow chance_of_throw_in[<int>CHOICES]
    Manner manners[<int>EVEN]  # by skill level
    Layers layers
    Recall recall


cdef inline void take_in(const PolicyNetwork* policy, const Sight* sight, Situation* situation) noexcept nogil:
    situation.features.count = 0
    note_hands(policy, &situation.features, sight)
    note_prospects(policy, &situation.features, sight)
    note_ranks_and_suits(policy, &situation.features, sight)
    note_table(policy, &situation.features, sight)
    note_sizes(policy, &situation.features, sight)
    note_jokers(&policy.jokers, &situation.features, sight.hand, sight.known, sight.unseen, sight.unknown)
    if sight.tells:
        note_history(&policy.recall, &situation.features, sight)
    read_situation(&policy.layers, situation)


cdef inline float score_move(const PolicyNetwork* policy, const Sight* sight, const Situation* situation, int move,
                             Option* option) noexcept nogil:
    cdef int card = card_of(move, sight.table)
    cdef Terms* features = &option.features
    features.count = 0
    if card == NO_MOVE:
        note(features, policy.passing[<int>sight.choice][phase_of(sight.left)])
        note(features, policy.passing_attacks[<int>sight.choice][sight.attack_count])
        note_amount(features, policy.chance_of_throw_in[<int>sight.choice],
                    chance_of_holding(sight, of_ranks(ranks_in(sight.table))))
        if sight.skill_level != EVEN:
            note(features, policy.manners[<int>sight.skill_level].passing[<int>sight.choice][phase_of(sight.left)])
        note_clues(features, policy.recall.throw_in_clues[<int>sight.choice][0], NARROW, sight,
                   of_ranks(ranks_in(sight.table)), chance_of_each(sight))
    else:
        note_use(policy, features, sight, card, TO_TRANSFER if move >= TRANSFER else <int>sight.choice)
    return score_option(&policy.layers, situation, option)


cdef inline float score_holding(const PolicyNetwork* policy, const Sight* sight, const Situation* situation, int card,
                                Option* option) noexcept nogil:
    cdef bint fits_table = sight.choice == ANSWER and sight.table & mates_of(card) != 0
    option.features.count = 0
    note_use(policy, &option.features, sight, card, AS_HELD)
    note(&option.features, policy.sign[is_trump(card)][<int>sign_against(sight, card)][fits_table])
    note_clues(&option.features, policy.recall.own_clues[is_trump(card)][is_late(sight.left)][0], NARROW, sight,
               only(card), 2)
    return score_option(&policy.layers, situation, option)


cdef inline void note_hands(const PolicyNetwork* policy, Terms* features, const Sight* sight) noexcept nogil:
    cdef Cards rest = sight.hand
    cdef int card, unseen = bit_count(sight.unseen)
    while rest:
        card = lowest_bit(rest)
        note(features, policy.card[is_trump(card)][rank_of(card)][phase_of(sight.left)])
        note(features, policy.standing[is_trump(card)][sight.known & above(card) != 0]
             [counted(sight.unseen & above(card), 4)][sight.known & below(card) != 0][is_late(sight.left)])
        rest &= rest - 1
    rest = sight.known
    while rest:
        card = lowest_bit(rest)
        note(features, policy.known_card[is_trump(card)][rank_of(card)][sight.hand & above(card) != 0])
        rest &= rest - 1
    rest = sight.unseen & ~plain_cards()
    if unseen:
        note_amount(features, policy.expected_trumps, <float>sight.unknown * bit_count(rest) / unseen)
        note_amount(features, policy.unseen_plain_height, height_of(sight.unseen ^ rest) / unseen)
    while rest:
        note(features, policy.unseen_trump[rank_of(lowest_bit(rest))])
        rest &= rest - 1


cdef inline void note_prospects(const PolicyNetwork* policy, Terms* features, const Sight* sight) noexcept nogil:
    """Late in a game most unseen cards are in the other hand, so they count as his, each by its chance."""
    cdef Cards other = sight.known | (sight.unseen if is_late(sight.left) else 0)
    cdef Cards rest = other | (sight.hand if is_late(sight.left) else 0), holder, rival
    cdef int card
    while rest:
        card = lowest_bit(rest)
        holder = other if other & only(card) else sight.hand
        rival = (sight.hand | other) ^ holder
        note_amount(features, policy.prospect[is_trump(card)][holder == sight.hand][prospect_of(card, holder, rival)]
                    [counted(holder & mates_of(card), 3)][rival & mates_of(card) != 0]
                    [sight.table & mates_of(card) != 0],
                    chance_of_each(sight) / 2 if sight.unseen & only(card) else 1)
        rest &= rest - 1


cdef inline void note_ranks_and_suits(const PolicyNetwork* policy, Terms* features, const Sight* sight) noexcept nogil:
    cdef Cards cards, held
    cdef int rank, suit
    for rank in range(RANKS):
        cards = of_ranks(only(rank))
        held = sight.hand & cards
        if cards & (sight.hand | sight.known | sight.table):
            note(features, policy.rank[bit_count(held & plain_cards())][held > plain_cards()]
                 [sight.known & cards != 0][counted(sight.unseen & cards, 3)][sight.table & cards != 0])
    for suit in range(SUITS):
        cards = suit_of(suit * RANKS)
        note(features, policy.suit[suit == TRUMPS][counted(sight.hand & cards, 4)][counted(sight.known & cards, 3)]
             [counted(sight.unseen & cards, 5)])


cdef inline void note_table(const PolicyNetwork* policy, Terms* features, const Sight* sight) noexcept nogil:
    cdef int i, card
    for i in range(sight.attack_count):
        card = sight.attacks[i]
        note(features, policy.table_card[is_trump(card)][rank_of(card)][0 if i < sight.defence_count else 2])
    for i in range(sight.defence_count):
        card = sight.defences[i]
        note(features, policy.table_card[is_trump(card)][rank_of(card)][1])
    note(features, policy.choice[<int>sight.choice][phase_of(sight.left)])
    note(features, policy.attacks[<int>sight.choice][sight.attack_count])
    note(features, policy.room[sight.room])
    if sight.skill_level != EVEN:
        note(features, policy.manners[<int>sight.skill_level].choice[<int>sight.choice][phase_of(sight.left)])


cdef inline void note_sizes(const PolicyNetwork* policy, Terms* features, const Sight* sight) noexcept nogil:
    cdef int held = bit_count(sight.hand), other_holds = bit_count(sight.known) + sight.unknown
    cdef int lacking = max(0, FULL_HAND - held) + max(0, FULL_HAND - other_holds) * (sight.choice != PILE_ON)
    note(features, policy.held[clipped(held, HAND_SIZES)])
    note(features, policy.other_holds[clipped(other_holds, HAND_SIZES)])
    note(features, policy.unknown[clipped(sight.unknown, FULL_HAND + 1)])
    note(features, policy.stock[clipped(sight.left, STOCK_SIZES)])
    if sight.left:
        note(features, policy.surplus[clipped(sight.left - lacking + FULL_HAND, SURPLUSES)][sight.choice == ANSWER])
        note(features, policy.bottom[rank_of(sight.bottom)])


cdef inline void note_use(const PolicyNetwork* policy, Terms* features, const Sight* sight, int card,
                          int use) noexcept nogil:
    cdef bint trump = is_trump(card)
    cdef Cards rest = sight.hand & ~only(card), mates = mates_of(card), elsewhere = sight.known | sight.unseen
    cdef Cards sequels = above(card) & elsewhere & of_ranks(ranks_in(rest))
    cdef Cards threats = mates & elsewhere & ~beatable_by(rest & plain_cards())
    cdef int dearness = counted(rest & cheaper_than(card) & serving(sight), 4)
    note(features, policy.use_card[use][trump][rank_of(card)])
    note(features, policy.use_phase[use][trump][phase_of(sight.left)])
    note(features, policy.use_mates[use][trump][counted(rest & mates & plain_cards(), 3)]
         [rest & mates > plain_cards()])
    note(features, policy.use_other_mates[use][trump][sight.known & mates != 0][counted(sight.unseen & mates, 4)]
         [sight.table & mates != 0])
    note(features, policy.use_beaters[use][trump][sight.known & above(card) != 0]
         [counted(sight.unseen & above(card), 4)])
    note(features, policy.use_suit[use][trump][counted(rest & below(card), 3)][counted(rest & above(card), 3)])
    note(features, policy.use_dearness[use][dearness])
    note(features, policy.use_sequels[use][counted(sequels, 3)][sequels & sight.known != 0])
    note(features, policy.use_threats[use][counted(threats, 3)][threats & ~beatable_by(rest) != 0])
    note(features, policy.use_prospect[use][trump][prospect_of(card, sight.hand, elsewhere)][counted(rest & mates, 3)]
         [is_late(sight.left)])
    note_joker_use(&policy.use_jokers[use], features, card, sight.hand, sight.known, sight.unseen)
    note_amount(features, policy.chance_of_beater[use], chance_of_holding(sight, above(card)))
    note_amount(features, policy.chance_of_mate[use], chance_of_holding(sight, mates))
    if sight.skill_level != EVEN:
        note(features, policy.manners[<int>sight.skill_level].use_card[use][trump][rank_of(card)])
        note(features, policy.manners[<int>sight.skill_level].use_dearness[use][dearness])
    if sight.tells:
        note(features, policy.recall.use_exposed[use][trump][sight.exposed & only(card) != 0]
             [sight.exposed & mates != 0])
        note_clues(features, policy.recall.beater_clues[use][0], NARROW, sight, above(card), chance_of_each(sight))
        note_clues(features, policy.recall.mate_clues[use][0], NARROW, sight, mates, chance_of_each(sight))


cdef inline void note_history(const Recall* recall, Terms* features, const Sight* sight) noexcept nogil:
    cdef Cards rest = sight.exposed, plain = sight.unseen & plain_cards()
    cdef int i
    note(features, recall.choice[<int>sight.choice][phase_of(sight.left)])
    while rest:
        note(features, recall.exposed[is_trump(lowest_bit(rest))][rank_of(lowest_bit(rest))])
        rest &= rest - 1
    for i in range(SPANS):
        if sight.unknown and sight.tells.kept[2 * i] >= FAINTEST:
            note_amount(features, recall.kept[is_late(sight.left)][i],
                        <float>(sight.unknown * sight.tells.kept[2 * i]) / (3 * FULL_STRENGTH))
    note_clues(features, recall.clues[0][0], WIDE, sight, plain, chance_of_each(sight) / 2)
    note_clues(features, recall.clues[1][0], WIDE, sight, ~plain, chance_of_each(sight))


cdef inline void note_clues(Terms* features, const float* rows, int width, const Sight* sight, Cards cards,
                            float scale) noexcept nogil:
    """A row for each kind of clue, as strongly as that bears on the unseen ones of the cards."""
    cdef int sums[<int>CLUES]
    cdef int clue
    if not sight.tells:
        return
    add_up_clues(sight.tells, cards & sight.unseen, sums)
    for clue in range(<int>CLUES):
        if scale * sums[clue] >= FAINTEST:
            note_amount(features, rows + clue * width, scale * sums[clue] / FULL_STRENGTH)


cdef inline float chance_of_each(const Sight* sight) noexcept nogil:
    """That the other player holds a given unseen card, doubled to bring it near the other features' size."""
    return <float>(2 * sight.unknown) / max(1, bit_count(sight.unseen))


cdef inline Cards serving(const Sight* sight) noexcept nogil:
    """The cards that could be played now, if they were held."""
    if sight.choice == ANSWER:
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


cdef inline Sign sign_against(const Sight* sight, int card) noexcept nogil:
    cdef int i
    if sight.choice == ANSWER:
        return BELOW_THE_LEAD if worth_of(card) < worth_of(sight.attacks[0]) else NO_SIGN
    if sight.choice == PILE_ON and only(card) & beaters(sight.attacks[sight.defence_count]):
        return BEATS_WHAT_IS_TAKEN
    for i in range(sight.defence_count):
        if only(card) & beaters(sight.attacks[i]) and worth_of(card) < worth_of(sight.defences[i]):
            return BELOW_A_DEFENCE
    return NO_SIGN
