/* The solver that a textbook would give, for the kernel to be measured against: negamax with alpha-beta, a
 * transposition table between bouts, and the cheapest card first.
 *
 *     textbook durnius|podkidnoy < positions
 *
 * It reads trusted positions as `pycards durak deal` writes them, and prints 1, 2 or draw for each. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Cards are numbered by price: the plain cards rank by rank, then the trumps, then the red and the black joker. */
typedef uint64_t Cards;
enum { FIRST_TRUMP = 27, RED_JOKER = 36, DECK = 38, TABLE_SIZE = 1 << 22, LOSS = -1, DRAW = 0, WIN = 1 };

#define CARD(number) ((Cards)1 << (number))
#define COUNT(cards) __builtin_popcountll(cards)
#define LOWEST(cards) __builtin_ctzll(cards)
#define EACH(rest, cards) for (Cards rest = (cards); rest && alpha < beta; rest &= rest - 1)

typedef struct {
    Cards attacker, defender, table, addable;
    int drawn, room;
} Bout;

typedef struct {
    uint64_t attacker : DECK, drawn : 6;
    int64_t at_least : 2, at_most : 2;
    uint64_t defender : DECK, deal : 26;
} Entry;

static bool podkidnoy;
static Cards beats[DECK], of_its_rank[DECK];
static int stock[DECK], stock_size;
static unsigned deal;
static Entry *entries;

static int max(int a, int b) { return a > b ? a : b; }
static int min(int a, int b) { return a < b ? a : b; }

/* Every function gives the value for the bout's attacker, clamped to the window from alpha to beta. */
static int open_bout(Cards attacker, Cards defender, int drawn, int alpha, int beta);
static int attack_with(Bout bout, int card, int alpha, int beta);

static int close_bout(Bout bout, bool taken, int alpha, int beta) {
    Cards hands[2] = {bout.attacker, bout.defender | (taken ? bout.table : 0)};
    if (podkidnoy || !hands[0] || !hands[1])
        for (Cards *hand = hands; hand < hands + 2; hand++)
            while (bout.drawn < stock_size && COUNT(*hand) < 6) *hand |= CARD(stock[bout.drawn++]);
    if (!hands[0] || !hands[1]) return max(alpha, min(beta, hands[0] ? LOSS : hands[1] || !podkidnoy ? WIN : DRAW));
    return taken ? open_bout(hands[0], hands[1], bout.drawn, alpha, beta)
                 : -open_bout(hands[1], hands[0], bout.drawn, -beta, -alpha);
}

static int after_taking(Bout bout, int alpha, int beta) {
    EACH(rest, bout.room ? bout.attacker & bout.addable : 0) {
        Cards card = CARD(LOWEST(rest));
        Bout more = {bout.attacker ^ card, bout.defender, bout.table | card, rest, bout.drawn, bout.room - 1};
        alpha = after_taking(more, alpha, beta);
    }
    return alpha < beta ? close_bout(bout, true, alpha, beta) : alpha;
}

static int after_beating(Bout bout, int alpha, int beta) {
    EACH(rest, bout.room ? bout.attacker & bout.addable : 0) alpha = attack_with(bout, LOWEST(rest), alpha, beta);
    return alpha < beta ? close_bout(bout, false, alpha, beta) : alpha;
}

static int attack_with(Bout bout, int card, int alpha, int beta) {
    Cards answers = bout.defender & beats[card];
    bout.attacker ^= CARD(card);
    bout.table |= CARD(card);
    bout.addable |= of_its_rank[card];
    bout.room--;
    EACH(rest, answers) {
        Bout beaten = bout;
        beaten.defender ^= CARD(LOWEST(rest));
        beaten.table |= CARD(LOWEST(rest));
        beaten.addable |= of_its_rank[LOWEST(rest)];
        beta = after_beating(beaten, alpha, beta);
    }
    return alpha < beta && (podkidnoy || !answers) ? after_taking(bout, alpha, beta) : beta;
}

static int open_bout(Cards attacker, Cards defender, int drawn, int alpha, int beta) {
    uint64_t hash = (attacker * 0xFF51AFD7ED558CCDu + defender + ((uint64_t)drawn << DECK)) * 0xC4CEB9FE1A85EC53u;
    Entry *slot = &entries[(hash >> 40) % TABLE_SIZE], known = {attacker, drawn, LOSS, WIN, defender, deal};
    if (slot->deal == deal && slot->attacker == attacker && slot->defender == defender && slot->drawn == drawn)
        known = *slot;
    if (known.at_least >= beta || known.at_most <= alpha || known.at_least == known.at_most)
        return max(alpha, min(beta, known.at_least));

    int floor = alpha;
    Bout bout = {attacker, defender, 0, 0, drawn, podkidnoy ? min(6, COUNT(defender)) : 1};
    EACH(rest, attacker & (CARD(RED_JOKER) - 1)) alpha = attack_with(bout, LOWEST(rest), alpha, beta);
    if (alpha > floor) known.at_least = alpha;
    if (alpha < beta) known.at_most = alpha;
    *slot = known;
    return alpha;
}

static int suit_of(char letter) { return (int)strcspn("HDCS", (char[]){letter, 0}); }

static int number_of(int rank, int suit, int trump) {
    return suit == trump ? FIRST_TRUMP + rank : 3 * rank + (suit - trump + 3) % 4;
}

static void set_trump(int trump) {
    for (int suit = 0; suit < 4; suit++)
        for (int rank = 0; rank < 9; rank++) {
            int card = number_of(rank, suit, trump);
            beats[card] = CARD(RED_JOKER + trump / 2) | CARD(RED_JOKER + suit / 2);
            if (suit != trump) beats[card] |= CARD(RED_JOKER) - CARD(FIRST_TRUMP);
            for (int higher = rank + 1; higher < 9; higher++) beats[card] |= CARD(number_of(higher, suit, trump));
            of_its_rank[card] = (Cards)7 << 3 * rank | CARD(FIRST_TRUMP + rank);
        }
}

int main(int argc, char **argv) {
    podkidnoy = argc > 1 && !strcmp(argv[1], "podkidnoy");
    if (!(entries = calloc(TABLE_SIZE, sizeof *entries))) return perror("textbook"), 1;
    for (char line[256]; fgets(line, sizeof line, stdin);) {
        int trump = suit_of(line[0]), field = -1;
        Cards hands[2] = {0, 0};
        stock_size = 0;
        for (char *word = strtok(line + 1, " \n"); word; word = strtok(NULL, " \n")) {
            if (*word == '|') {
                field++;
                continue;
            }
            int rank = (int)strcspn("6789TJQKA", (char[]){word[0], 0});
            int card = word[1] == 'J' ? RED_JOKER + (word[0] == 'B') : number_of(rank, suit_of(word[1]), trump);
            if (field == 2) stock[stock_size++] = card;
            else hands[field] |= CARD(card);
        }
        set_trump(trump);
        deal++;
        /* Two narrow windows cut more than one wide one. */
        bool wins = open_bout(hands[0], hands[1], 0, DRAW, WIN) == WIN;
        puts(wins ? "1" : podkidnoy && open_bout(hands[0], hands[1], 0, LOSS, DRAW) == DRAW ? "draw" : "2");
    }
}
