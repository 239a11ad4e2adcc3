#include "generators.h"

#include "footprint.h"
#include "sharing.h"
#include "storage.h"

static bool has_step(const parameter *row) {
    return row->kind == VECTOR || row->kind == MATRIX || row->kind == BANDED;
}

static void add_shared(case_builder *self, blas_case call, unsigned operands,
                       void (*arrange)(blas_case *, size_t), size_t variant) {
    /* The arrangement depends on the sizes, which must therefore be final. */
    builder_settle_sizes(&call);
    call.shared = operands;
    arrange(&call, variant);
    builder_add(self, call);
}

/* The inputs start at the same element and have the same step, as far as their shapes allow. In odd
   variants both are larger, and in every fourth the inputs overlap with a shift instead. */
static void coincide(blas_case *call, size_t variant) {
    size_t position = 0;
    for (size_t i = 0; i < call->function->operand_count; i++) {
        if (!case_shares(call, i))
            continue;
        call->placement[i].offset = variant % 4 == 3 ? position++ : 3 * (variant % 2);
        if (has_step(call->function->operands[i]))
            call->placement[i].step_excess = variant % 2;
    }
}

/* Each operand begins where another ends: in the order of the arguments, or in the reverse one. */
static void line_up(blas_case *call, size_t reversed) {
    size_t count = call->function->operand_count, end = 0;
    for (size_t n = 0; n < count; n++) {
        size_t i = reversed ? count - 1 - n : n;
        if (!case_shares(call, i))
            continue;
        call->placement[i].offset = end;
        end = storage_of(call, i).length;
    }
}

/* The operands are rows and blocks of one matrix, as in a factorisation. What has no step follows.
 */
static void interleave(blas_case *call, G_GNUC_UNUSED size_t variant) {
    size_t count = call->function->operand_count, step = 0, start = 0, end = 0;
    for (size_t i = 0; i < count; i++)
        if (case_shares(call, i) && has_step(call->function->operands[i]))
            step += storage_of(call, i).minimum_step;
    for (size_t i = 0; i < count; i++) {
        if (!case_shares(call, i) || !has_step(call->function->operands[i]))
            continue;
        size_t width = storage_of(call, i).minimum_step;
        bool batched = call->function->routine->batching != SINGLE_CALL;
        call->placement[i] = (placement){.offset = start,
                                         .step_excess = step - width,
                                         .stride_excess = batched ? step - width : 0};
        start += width;
        end = MAX(end, storage_of(call, i).length);
    }
    for (size_t i = 0; i < count; i++) {
        if (!case_shares(call, i) || has_step(call->function->operands[i]))
            continue;
        call->placement[i].offset = end;
        end = storage_of(call, i).length;
    }
}

/* A bit for each operand that can share a buffer; 0 unless there are two. */
static unsigned sharable_operands(const function *called, bool inputs_only) {
    unsigned chosen = 0;
    for (size_t i = 0; i < called->operand_count; i++)
        if (sharing_allows(called, i) && (!inputs_only || called->operands[i]->role == IN))
            chosen |= 1U << i;
    return chosen & (chosen - 1) ? chosen : 0;
}

static void add_same_input(case_builder *self, blas_case call, size_t size, size_t variant) {
    unsigned inputs = sharable_operands(self->function, true);
    if (size)
        builder_set_extents(&call, size);
    if (inputs)
        add_shared(self, call, inputs, coincide, variant);
}

static void same_inputs(case_builder *self) {
    for (size_t i = 0; i < builder_rounds(self, 2); i++)
        add_same_input(self, builder_round_case(self, i), builder_draw(self, 3, 20), 0);
    for (size_t variant = 0; variant < 4; variant++) {
        add_same_input(self, builder_case(self), builder_draw(self, 3, 20), variant);
        add_same_input(self, builder_case(self), 0, variant);
    }
    add_same_input(self, builder_case(self), builder_fast_size(self), 0);
}

static void disjoint_operands(case_builder *self, unsigned operands) {
    add_shared(self, builder_case(self), operands, line_up, false);
    blas_case tight = builder_case(self);
    tight.buffers = BUFFERS_TIGHT;
    add_shared(self, tight, operands, line_up, true);
    add_shared(self, builder_case(self), operands, interleave, 0);
}

void placement_shared(case_builder *self) {
    unsigned all = sharable_operands(self->function, false);
    if (!all)
        return;
    same_inputs(self);
    for (size_t i = 0; i < builder_budget(self)->special_rounds; i++)
        disjoint_operands(self, all);
    for (size_t i = 0; i < self->function->operand_count; i++) {
        for (size_t j = 0; j < i; j++) {
            unsigned pair = 1U << i | 1U << j;
            if (pair != all && (pair & all) == pair)
                disjoint_operands(self, pair);
        }
    }
    add_shared(self, builder_case_of_size(self, builder_fast_size(self)), all, line_up, false);
}

void placement_shared_in_brief(case_builder *self) {
    add_same_input(self, builder_case(self), builder_draw(self, 3, 20), 0);
    if (sharable_operands(self->function, false))
        add_shared(self, builder_case(self), sharable_operands(self->function, false), interleave,
                   0);
}

bool placement_add_shared_at_random(case_builder *self, blas_case call) {
    static void (*const arrangements[])(blas_case *, size_t) = {coincide, line_up, interleave};
    size_t way = builder_draw(self, 0, G_N_ELEMENTS(arrangements) - 1);
    call.shared = sharable_operands(self->function, arrangements[way] == coincide);
    if (!call.shared)
        return false;
    arrangements[way](&call, builder_draw(self, 0, 3));
    builder_add_if_valid(self, call);
    return true;
}

/* An operand's last element lies a little past a boundary. */
typedef struct {
    int bits;
    /* How many elements, lines or items there are when a step or stride gets there. With three, the
       step itself fits in an int and only its multiple does not. */
    size_t count;
} boundary;

/* At 2^30 elements, only addresses need more than 32 bits. */
static const boundary boundaries[] = {{30, 3}, {31, 3}, {32, 2}};

enum { PAST_THE_BOUNDARY = 8 };

void placement_far(case_builder *self) {
    FOR_EACH_FIELD (field, self->function) {
        if (!builder_is_placement(field))
            continue;
        for (const boundary *each = boundaries; each < boundaries + G_N_ELEMENTS(boundaries);
             each++) {
            /* A negative index into the library's own copy would reach memory that nothing guards.
             */
            if (footprint_copies_whole(self->function, field->operand) &&
                (field->part != PART_OFFSET || each->bits == 31))
                continue;
            blas_case call = builder_case_of_size(self, each->count);
            if (routine_parameter(self->function->routine, BATCH_COUNT))
                call.setting[BATCH_COUNT] = field->part == PART_STEP ? 1 : each->count;
            size_t steps = field->part == PART_OFFSET ? 1 : each->count - 1;
            *case_slot(&call, field) = ((size_t)1 << each->bits) / steps + PAST_THE_BOUNDARY;
            builder_add(self, call);
        }
    }
}
