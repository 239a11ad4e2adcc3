/* The numeric aspects for what only some bindings promise. */
#include "binding.h"
#include "case_builder.h"
#include "generators.h"

static void make_empty(blas_case *call, const argument *field) {
    call->empty |= 1U << field->parameter->kind;
    *case_slot(call, field) = 1;
}

/* Each dimension alone, and then all at once. */
static void zero_sizes(case_builder *self) {
    for (size_t round = 0; round < builder_budget(self)->per_contract; round++) {
        blas_case all = builder_case(self);
        FOR_EACH_FIELD (field, self->function) {
            if (!case_can_be_empty(field))
                continue;
            blas_case call = builder_case(self);
            make_empty(&call, field);
            make_empty(&all, field);
            builder_add(self, call);
        }
        if (all.empty & (all.empty - 1))
            builder_add(self, all);
    }
}

/* Each vector alone, and then all at once. */
static void negative_increments(case_builder *self) {
    for (size_t round = 0; round < builder_budget(self)->per_contract; round++) {
        blas_case all = builder_case(self);
        builder_scatter(self, &all);
        FOR_EACH_FIELD (field, self->function) {
            if (!case_can_be_reversed(self->function, field))
                continue;
            blas_case call = builder_case(self);
            call.reversed = 1U << field->operand;
            *case_slot(&call, field) = round;
            all.reversed |= call.reversed;
            builder_add(self, call);
        }
        if (all.reversed & (all.reversed - 1))
            builder_add(self, all);
    }
}

static bool updates_hermitian(const function *called) {
    for (size_t i = 0; i < called->operand_count; i++)
        if (called->operands[i]->form == HERMITIAN && called->operands[i]->role == IN_OUT)
            return true;
    return false;
}

/* Where CBLAS promises more than CLBlast does. */
static void strict(case_builder *self) {
    if (routine_parameter(self->function->routine, INDEX))
        special_ties(self);
    for (size_t i = 0; updates_hermitian(self->function) && i < builder_rounds(self, 1); i++) {
        blas_case call = builder_round_case(self, i);
        call.alpha = 0;
        call.beta = 1;
        builder_add(self, call);
    }
    FOR_EACH (blas_case, call, self->cases)
        call->strict = true;
}

/* A view of a whole array, and then one for each offset, increment and leading dimension alone. */
static void views(case_builder *self) {
    for (size_t round = 0; round < builder_budget(self)->per_contract; round++) {
        blas_case whole = builder_case(self);
        whole.arrays = ARRAYS_VIEWS;
        builder_add(self, whole);
        FOR_EACH_FIELD (field, self->function) {
            if (field->part != PART_OFFSET && field->part != PART_STEP)
                continue;
            blas_case call = builder_case(self);
            call.arrays = ARRAYS_VIEWS;
            *case_slot(&call, field) = 1 + round;
            builder_add(self, call);
        }
    }
}

/* The leading dimensions of square matrices suit either order, so nothing else refuses those. */
static void fortran_order(case_builder *self) {
    for (size_t round = 0; round < 2 * builder_budget(self)->per_contract; round++) {
        blas_case call = builder_case(self);
        call.arrays = ARRAYS_FORTRAN;
        call.setting[LAYOUT] = COLUMN_MAJOR;
        if (round % 2 == 0)
            builder_set_extents(&call, builder_draw(self, 2, 9));
        builder_add_if_valid(self, call);
    }
}

static void flat_arrays(case_builder *self) {
    bool packed = routine_parameter(self->function->routine, PACKED);
    blas_case call = builder_case(self);
    call.arrays = ARRAYS_FLAT;
    if (packed || case_single_result(self->function))
        builder_add(self, call);
}

static void result_types(case_builder *self) {
    for (size_t type = 1; result_words[type]; type++) {
        blas_case call = builder_case(self);
        call.result = type;
        /* Where a search for complex numbers cannot be excused for ranking by real parts. */
        call.data = DATA_PROPORTIONAL;
        builder_add_if_valid(self, call);
    }
}

/* What a binding does with each item of its lists shows only in long ones. */
static void long_lists(case_builder *self) {
    static const size_t lengths[] = {1, 2, 100};
    for (size_t i = 0;
         self->function->routine->batching == BATCH_LISTED && i < G_N_ELEMENTS(lengths); i++) {
        blas_case call = builder_case_of_size(self, 3);
        call.setting[BATCH_COUNT] = lengths[i];
        builder_add(self, call);
    }
}

/* Only supplementary bindings make these promises, so their sample has every one. */
#define PROMISE(function, capability)                                                              \
    { .name = #function, .generate = (function), .needs = (capability), .in_sample = true }

const aspect contract_aspects[] = {
    PROMISE(zero_sizes, CAN_CBLAS),
    PROMISE(negative_increments, CAN_CBLAS),
    PROMISE(strict, CAN_CBLAS),
    PROMISE(views, CAN_ARRAY_OBJECTS),
    PROMISE(fortran_order, CAN_ARRAY_OBJECTS),
    PROMISE(flat_arrays, CAN_ARRAY_OBJECTS),
    PROMISE(result_types, CAN_ARRAY_OBJECTS),
    PROMISE(long_lists, CAN_ARRAY_OBJECTS),
    {NULL},
};
