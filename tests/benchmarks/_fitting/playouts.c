/* Plays positions to their end, dozens of times faster than the solver could.

   It opens what is proven, and otherwise guesses the safest cell that can tell something. On Expert
   that wins 39.5% from a corner, which is near enough to `best` to tell good guesses from poor.
   Logic only decides *that* a cell is proven; whether it is a mine is then read off the layout. */

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A board is at most 16 x 30, with at most 140 mines. */
enum { HEIGHT = 16, STRIDE = 32, MINES = 140 };
enum { AREA = HEIGHT * STRIDE, MARGIN = 3 * STRIDE, SIZE = AREA + 2 * MARGIN };
enum { MOST_STEPS = 300000 };
enum Kind { OFF_BOARD, OPEN, FREE, UNKNOWN, MINE };

static const int AROUND[8] = {-STRIDE - 1, -STRIDE,    -STRIDE + 1, -1,
                              1,           STRIDE - 1, STRIDE,      STRIDE + 1};
#define EACH_CELL(cell) for (int cell = MARGIN; cell < MARGIN + AREA; cell++)
#define EACH_NEAR(near, cell) \
    for (int side = 0, near; side < 8 && (near = (cell) + AROUND[side], true); side++)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* ---- The game, and what single numbers prove ---- */

static struct Game {
    uint8_t kind[SIZE];
    /* The mines that a number still needs, and any cell's unknown neighbours. */
    int8_t need[SIZE], unknown_near[SIZE];
    int unknown, mines_left, changes;
} game;
static uint8_t is_mine[SIZE];
/* The numbers to look at again. The first `game.changes` of them count. */
static int changed[9 * SIZE];

static void decide(int cell) {
    game.kind[cell] = is_mine[cell] ? MINE : OPEN;
    game.unknown--;
    game.mines_left -= is_mine[cell];
    game.need[cell] = 0;
    EACH_NEAR(near, cell) {
        game.unknown_near[near]--;
        game.need[cell] += is_mine[near] && game.kind[near] == UNKNOWN;
        if (game.kind[near] == OPEN) {
            game.need[near] -= is_mine[cell];
            if (game.unknown_near[near]) changed[game.changes++] = near;
        }
    }
    if (!is_mine[cell]) changed[game.changes++] = cell;
}

static void settle(void) {
    while (game.changes) {
        int cell = changed[--game.changes], unknown = game.unknown_near[cell];
        if (unknown && (!game.need[cell] || game.need[cell] == unknown))
            EACH_NEAR(near, cell)
                if (game.kind[near] == UNKNOWN) decide(near);
    }
}

/* ---- What pairs of numbers prove ---- */

static int witnesses[SIZE], witness_count;
/* A witness's unknown cells, on an 8 x 8 board on which it stands at (3, 3). */
static uint64_t cells_of[SIZE];

static void list_witnesses(void) {
    static const int PLACE[8] = {18, 19, 20, 26, 28, 34, 35, 36};
    while (witness_count) cells_of[witnesses[--witness_count]] = 0;
    EACH_CELL(cell)
        if (game.unknown_near[cell] && game.kind[cell] == OPEN) {
            EACH_NEAR(near, cell)
                cells_of[cell] |= (uint64_t)(game.kind[near] == UNKNOWN) << PLACE[side];
            witnesses[witness_count++] = cell;
        }
}

static bool settle_pairs(void) {
    static int proven[12 * 16 * SIZE];
    int count = 0;
    for (int n = 0; n < witness_count; n++)
        for (int down = 0; down <= 2; down++)
            for (int right = down ? -2 : 1; right <= 2; right++) {
                int a = witnesses[n], b = a + down * STRIDE + right;
                uint64_t of_a = cells_of[a], of_b = cells_of[b] << (down * 8 + right);
                if (!(of_a & of_b)) continue;
                int more = game.need[a] - game.need[b];
                if (more != __builtin_popcountll(of_a & ~of_b) &&
                    -more != __builtin_popcountll(of_b & ~of_a))
                    continue;
                for (uint64_t own = of_a ^ of_b; own; own &= own - 1) {
                    int place = __builtin_ctzll(own);
                    proven[count++] = a + (place / 8 - 3) * STRIDE + place % 8 - 3;
                }
            }
    for (int n = 0; n < count; n++)
        if (game.kind[proven[n]] == UNKNOWN) decide(proven[n]);
    return count;
}

/* ---- Chances, by listing the layouts of each component ---- */

static struct Box {
    int size, witness_count, witnesses[8], held;
    /* By the mines in its component: its own mines, summed over those layouts. */
    double tally[MINES + 1], chance;
} boxes[AREA];
static struct Component {
    int first_box, end_box, fewest, most;
    double layouts[MINES + 1];
} components[AREA];
static int box_count, component_count, steps_left, free_cells;
static short box_of[SIZE];
static int8_t wanted[SIZE], room[SIZE];
static double binomial[AREA][MINES + 1], free_chance;

static void gather(struct Component *component, int first_witness, bool *reached) {
    int queue[SIZE] = {first_witness}, length = 1, cells = 0;
    reached[first_witness] = true;
    component->first_box = box_count;
    for (int n = 0; n < length; n++) {
        int witness = queue[n], first_new = box_count;
        wanted[witness] = game.need[witness];
        room[witness] = game.unknown_near[witness];
        EACH_NEAR(cell, witness)
            if (game.kind[cell] == UNKNOWN && box_of[cell] < 0) {
                struct Box *new = &boxes[box_count], *box = &boxes[first_new];
                new->size = new->witness_count = 0;
                memset(new->witnesses, 0, sizeof new->witnesses);
                EACH_NEAR(near, cell)
                    if (game.kind[near] == OPEN) {
                        new->witnesses[new->witness_count++] = near;
                        if (!reached[near]) reached[queue[length++] = near] = true;
                    }
                while (memcmp(box->witnesses, new->witnesses, sizeof new->witnesses)) box++;
                box_count += box == new;
                box->size++;
                box_of[cell] = box - boxes;
                cells++;
            }
    }
    size_t used = (MIN(cells, MINES) + 1) * sizeof(double);
    memset(component->layouts, 0, used);
    for (int b = component->first_box; b < box_count; b++) memset(boxes[b].tally, 0, used);
    component->end_box = box_count;
    component->fewest = MINES;
    component->most = 0;
    free_cells -= cells;
}

static void fill(struct Component *component, int place, int mines, double ways) {
    if (--steps_left < 0) return;
    if (place == component->end_box) {
        component->layouts[mines] += ways;
        component->fewest = MIN(component->fewest, mines);
        component->most = MAX(component->most, mines);
        for (int b = component->first_box; b < place; b++)
            if (boxes[b].held) boxes[b].tally[mines] += ways * boxes[b].held;
        return;
    }
    struct Box *box = &boxes[place];
    int fewest = 0, most = MIN(box->size, MINES - mines),
        *end = box->witnesses + box->witness_count;
    for (int *at = box->witnesses; at < end; at++) {
        room[*at] -= box->size;
        most = MIN(most, wanted[*at]);
        fewest = MAX(fewest, wanted[*at] - room[*at]);
    }
    for (int held = fewest; held <= most; held++) {
        box->held = held;
        for (int *at = box->witnesses; at < end; at++) wanted[*at] -= held;
        fill(component, place + 1, mines + held, ways * binomial[box->size][held]);
        for (int *at = box->witnesses; at < end; at++) wanted[*at] += held;
    }
    for (int *at = box->witnesses; at < end; at++) room[*at] += box->size;
}

/* Joins the components through the total. Arrays are by the mines over the fewest. */
static void weigh(void) {
    static double before[AREA][AREA], after[AREA], earlier[AREA];
    int span[AREA], spare = game.mines_left;
    span[0] = 0;
    before[0][0] = 1;
    for (int c = 0; c < component_count; c++) {
        struct Component *each = &components[c];
        spare -= each->fewest;
        span[c + 1] = span[c] + each->most - each->fewest;
        memset(before[c + 1], 0, (span[c + 1] + 1) * sizeof(double));
        for (int extra = 0; extra <= span[c]; extra++)
            for (int mines = each->fewest; mines <= each->most; mines++)
                before[c + 1][extra + mines - each->fewest] +=
                    before[c][extra] * each->layouts[mines];
    }
    double total = 0, in_free_cells = 0;
    for (int extra = 0; extra <= span[component_count]; extra++) {
        after[extra] = extra <= spare ? binomial[free_cells][spare - extra] : 0;
        total += after[extra] * before[component_count][extra];
        in_free_cells += after[extra] * before[component_count][extra] * (spare - extra);
    }
    free_chance = free_cells ? in_free_cells / total / free_cells : 1;
    for (int c = component_count - 1; c >= 0; c--) {
        struct Component *each = &components[c];
        memset(earlier, 0, (span[c] + 1) * sizeof(double));
        for (int b = each->first_box; b < each->end_box; b++) boxes[b].chance = 0;
        for (int mines = each->fewest; mines <= each->most; mines++) {
            double outside = 0, *later = after + mines - each->fewest;
            for (int extra = 0; extra <= span[c]; extra++) {
                outside += before[c][extra] * later[extra];
                earlier[extra] += each->layouts[mines] * later[extra];
            }
            for (int b = each->first_box; b < each->end_box; b++)
                boxes[b].chance += boxes[b].tally[mines] * outside / total / boxes[b].size;
        }
        memcpy(after, earlier, (span[c] + 1) * sizeof(double));
    }
}

/* False if that is too hard, which happens in a few games in a million. */
static bool count(void) {
    bool reached[SIZE] = {false};
    memset(box_of, -1, sizeof box_of);
    box_count = component_count = 0;
    steps_left = MOST_STEPS;
    free_cells = game.unknown;
    for (int n = 0; n < witness_count; n++)
        if (!reached[witnesses[n]]) {
            struct Component *component = &components[component_count++];
            gather(component, witnesses[n], reached);
            fill(component, component->first_box, 0, 1);
        }
    if (steps_left >= 0) weigh();
    return steps_left >= 0;
}

static double chance_of(int cell) {
    return box_of[cell] < 0 ? free_chance : boxes[box_of[cell]].chance;
}

/* ---- Playing ---- */

static bool is_dead(int cell) {
    int unknown = game.unknown_near[cell];
    EACH_NEAR(witness, cell)
        if (game.kind[witness] == OPEN && game.unknown_near[witness] == unknown + 1) {
            int shared = 0;
            EACH_NEAR(near, cell) {
                int apart = abs(near - witness);
                shared += game.kind[near] == UNKNOWN && (apart == 1 || abs(apart - STRIDE) <= 1);
            }
            if (shared == unknown) return true;
        }
    return !unknown;
}

static int choose(void) {
    int best = 0;
    double lowest = 3;
    EACH_CELL(cell)
        if (game.kind[cell] == UNKNOWN) {
            /* The fewer unknown neighbours, the likelier its number is to prove something. */
            double cost = chance_of(cell) + 0.006 * game.unknown_near[cell];
            if (cost < lowest && (cost += is_dead(cell)) < lowest) lowest = cost, best = cell;
        }
    return best;
}

/* 1 for a win and 0 for a loss, with the luck of each guess paid back at about what survival is
   worth. That leaves the mean as it is, and takes out half of the variance. */
static double play(void) {
    for (double paid_back = 0;;) {
        settle();
        if (!game.mines_left || game.mines_left == game.unknown) return 1 + paid_back;
        list_witnesses();
        if (settle_pairs()) continue;
        if (!count()) return 0.5 + paid_back;
        bool opened = false;
        EACH_CELL(cell)
            if (game.kind[cell] == UNKNOWN) {
                if (chance_of(cell) == 0 || chance_of(cell) > 1 - 1e-12) {
                    opened |= !is_mine[cell];
                    decide(cell);
                }
            }
        if (opened) continue;
        int cell = choose(), unknown = game.unknown;
        double survival = unknown > 60 ? 0.58 : unknown > 8 ? 0.66 : unknown > 4 ? 0.7 : 0.85;
        paid_back += (is_mine[cell] - chance_of(cell)) * survival;
        if (is_mine[cell]) return paid_back;
        decide(cell);
    }
}

static void set_up(const uint8_t *kinds, const uint8_t *layout) {
    for (int n = 0; n < AREA && !binomial[AREA - 1][0]; n++) {
        binomial[n][0] = 1;
        for (int k = 1; n && k <= MINES; k++)
            binomial[n][k] = binomial[n - 1][k - 1] + binomial[n - 1][k];
    }
    memcpy(is_mine + MARGIN, layout, AREA);
    game = (struct Game){0};
    EACH_CELL(cell)
        if (kinds[cell - MARGIN] != OFF_BOARD) {
            game.kind[cell] = UNKNOWN;
            game.unknown++;
            game.mines_left += is_mine[cell];
            EACH_NEAR(near, cell) game.unknown_near[near]++;
        }
    EACH_CELL(cell)
        if (kinds[cell - MARGIN] == OPEN) decide(cell);
    settle();
}

/* Where `own` mines the guess, `other` stands in. Its free cells are then made as like those of
   `own` as their number of mines allows, so that all the guesses meet the same luck far away. */
static void lay(const uint8_t *own, const uint8_t *other, int guess, const int *free,
                int free_count) {
    uint8_t *laid = memcpy(is_mine + MARGIN, other, AREA);
    int missing = 0;
    for (const int *at = free; own != other && at < free + free_count; at++) {
        laid[*at] = own[*at] && *at != guess;
        missing += other[*at] - laid[*at];
    }
    for (const int *at = free; missing; at++)
        if (*at != guess && laid[*at] == (missing < 0)) {
            missing += laid[*at] ? 1 : -1;
            laid[*at] ^= 1;
        }
}

/* Each guess's chance to win if it is safe. `kinds` and each layout have a byte for each index. A
   guess must be safe in some layout. */
void play_out(const uint8_t *kinds, const uint8_t *layouts, int layout_count, const int *guesses,
              int guess_count, unsigned seed, double *wins) {
    int free[AREA], free_count = 0;
    for (int cell = 0; cell < AREA; cell++)
        if (kinds[cell] == FREE) free[free_count++] = cell;
    set_up(kinds, layouts);
    struct Game start = game;
    srand(seed);
    for (int n = 0; n < layout_count; n++) {
        for (int place = 1; place < free_count; place++) {
            int swapped = rand() % (place + 1), cell = free[place];
            free[place] = free[swapped];
            free[swapped] = cell;
        }
        for (int g = 0; g < guess_count; g++) {
            int other = n;
            while (layouts[other * AREA + guesses[g]]) other = (other + 1) % layout_count;
            lay(layouts + n * AREA, layouts + other * AREA, guesses[g], free, free_count);
            game = start;
            decide(MARGIN + guesses[g]);
            wins[g] += play() / layout_count;
        }
    }
}
