/* The numeric aspects for what host libraries branch on. */
#include "binding.h"
#include "case_builder.h"

/* A kernel works on blocks of a few rows and columns, and has code of its own for each remainder.
   So each pair of small sizes is tried, twice, with the options taking turns. The first call is
   contiguous, as the paths for small matrices want; in the second the arrays have the least length,
   and lie against a guard page at one end or the other. */
static void add_small(case_builder *self, size_t turn, size_t m, size_t n) {
    for (size_t second = 0; second < 2; second++) {
        blas_case call = builder_case_with_options(self, 7 * turn + 3 * second + turn / 12);
        builder_set_extents(&call, n);
        if (routine_parameter(self->function->routine, SIZE_M))
            call.setting[SIZE_M] = m;
        if (routine_parameter(self->function->routine, SIZE_K))
            call.setting[SIZE_K] = builder_draw(self, 1, m + 2);
        if (second && builder_draw(self, 0, 2) == 0)
            builder_scatter(self, &call);
        call.buffers = !second                    ? BUFFERS_GUARDED
                       : builder_draw(self, 0, 3) ? BUFFERS_BARE
                                                  : BUFFERS_TIGHT;
        builder_add(self, call);
    }
}

static size_t count_extents(const function *called) {
    size_t count = 0;
    FOR_EACH_FIELD (field, called)
        count += builder_is_extent(field);
    return count;
}

static void small(case_builder *self) {
    size_t extents = count_extents(self->function), turn = 0,
           side = builder_budget(self)->every_size[builder_level(self)];
    /* With one extent it goes further, and through all the options. */
    bool square = extents == 1 && builder_level(self) > 1;
    size_t rows = extents > 1 ? side : square ? MAX(builder_option_count(self) / 4, 2) : extents;
    for (size_t m = 1; m <= rows; m++)
        for (size_t n = 1; n <= (square ? 2 * side : side); n++)
            add_small(self, turn++, m, n);
}

/* Libraries cut a call into blocks that fit each cache, and share it among threads from some size
   on. Each row passes one such size of OpenBLAS, BLIS or MKL: in one extent at a time, beside
   `others`, or with 0 there in all at once. */
static const struct {
    int level;
    size_t extent, others;
    bool in_quick;
} crossings[] = {
    {1, 10007, 0, true}, {1, 100003, 0}, {1, 1100009, 0},

    {2, 101, 0, true},   {2, 263, 0},    {2, 709, 0},     {2, 2053, 37},
    {2, 4211, 11},       {2, 16411, 5},

    {3, 67, 0, true},    {3, 113, 0},    {3, 211, 0},     {3, 409, 67},
    {3, 811, 37},        {3, 4211, 19},  {3, 16411, 5},
};

/* Whether the extent is the side of a square operand, whose work grows faster. */
static bool is_side_of_square(const blas_case *call, const argument *field) {
    const routine *row = call->function->routine;
    if (!routine_parameter(row, SIDE))
        return routine_parameter(row, TRIANGLE) && field->parameter->kind == SIZE_N;
    return field->parameter->kind == (call->setting[SIDE] == LEFT ? SIZE_M : SIZE_N);
}

static void add_crossing(case_builder *self, size_t extent, size_t others) {
    enum { LONGEST_SQUARE = 1000 };
    FOR_EACH_FIELD (field, self->function) {
        if (!builder_is_extent(field))
            continue;
        blas_case call = builder_case_of_size(self, others ? others : extent);
        *case_slot(&call, field) = extent + builder_draw(self, 0, 8);
        if (builder_draw(self, 0, 1) && extent < 1000000)
            builder_scatter(self, &call);
        call.buffers = builder_draw(self, 0, 1) ? BUFFERS_BARE : BUFFERS_GUARDED;
        /* Threads and blocks have drivers of their own, and three parts are never equal. */
        call.threads = 1 + self->cases->len % 5 % 3;
        if (extent <= LONGEST_SQUARE || !is_side_of_square(&call, field))
            builder_add(self, call);
    }
}

static void blocks(case_builder *self) {
    for (size_t i = 0; i < G_N_ELEMENTS(crossings); i++) {
        size_t rounds = MAX(builder_budget(self)->block_rounds, crossings[i].in_quick);
        /* Each combination of options has a driver of its own, and the smallest row costs least. */
        if (crossings[i].in_quick)
            rounds *= builder_budget(self)->variants ? MAX(builder_option_count(self) / 2, 2) : 1;
        for (size_t round = 0; crossings[i].level == builder_level(self) && round < rounds; round++)
            add_crossing(self, crossings[i].extent, crossings[i].others);
    }
}

const aspect host_aspects[] = {
    {.name = "small", .generate = small, .needs = CAN_ANY_BLAS},
    {.name = "blocks", .generate = blocks, .needs = CAN_ANY_BLAS},
    {NULL},
};
