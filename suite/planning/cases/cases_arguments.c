#include "binding.h"
#include "case_builder.h"

static void break_each(case_builder *self, break_kind how, bool (*wanted)(const blas_case *),
                       size_t repeats) {
    for (size_t i = 0; i < self->function->argument_count * repeats; i++) {
        blas_case call = builder_case(self);
        /* Offsets and steps keep every buffer longer than one element, so that it can be shortened.
         */
        builder_scatter(self, &call);
        call.breakage = how;
        call.broken = &self->function->arguments[i / repeats];
        if (case_can_break(&call, how, call.broken) && wanted(&call))
            builder_add(self, call);
    }
}

static bool needs_objects(const blas_case *call) {
    return binding_needs(call) & (CAN_NULL_REFERENCES | CAN_SHORT_LISTS);
}

static bool in_any_binding(const blas_case *call) {
    return !needs_objects(call);
}

static bool is_step(const blas_case *call) {
    return call->broken->part == PART_STEP;
}

static bool is_buffer(const blas_case *call) {
    return call->broken->part == PART_BUFFER;
}

static bool is_temporary(const blas_case *call) {
    return call->broken->part == PART_TEMPORARY;
}

/* The minimum depends on layout, transposition and side. */
static size_t option_repeats(const case_builder *self) {
    return MIN(builder_option_count(self), builder_budget(self)->per_invalid_step);
}

static void broken(case_builder *self) {
    break_each(self, self->aspect->breakage, self->aspect->keeps, 1);
}

static void too_short(case_builder *self) {
    break_each(self, BREAK_SHORT, self->aspect->keeps, option_repeats(self));
}

static void minimum(case_builder *self) {
    for (size_t i = 0; i < option_repeats(self); i++) {
        blas_case call = builder_case(self);
        call.buffers = BUFFERS_TIGHT;
        builder_add(self, call);
    }
}

/* Only the tiled kernel uses the temporary buffer. */
static void temporary_buffer(case_builder *self) {
    self->tuning = g_intern_static_string(ALWAYS_TILED);
    break_each(self, BREAK_SHORT, is_temporary, option_repeats(self));
}

/* Stock CLBlast crashes on this, and each crash costs a worker; so before the full tier it is tried
   in each routine's first precision only. */
static void null_queue_pointer(case_builder *self) {
    const function *called = self->function;
    if (builder_budget(self)->exhaustive ||
        called->routine->precisions[0] == called->precision->letter[0])
        break_each(self, BREAK_ABSENT, in_any_binding, 1);
}

/* With exceptions on, a valid call throws nothing and a refusal throws its status. */
static void exceptions(case_builder *self) {
    builder_add(self, builder_case(self));
    break_each(self, BREAK_SHORT, is_step, 1);
    blas_case refused = builder_case(self);
    refused.breakage = BREAK_NULL;
    refused.broken = function_argument(self->function, "queue");
    builder_add(self, refused);
    FOR_EACH (blas_case, call, self->cases)
        call->throwing = true;
}

#define BREAKING(how, which) .generate = broken, .breakage = (how), .keeps = (which)

const aspect argument_aspects[] = {
    {.name = "zeros", BREAKING(BREAK_ZERO, in_any_binding), .in_sample = true},
    {.name = "leading_dimensions", .generate = too_short, .keeps = is_step},
    {.name = "short_buffers", .generate = too_short, .keeps = is_buffer},
    {.name = "minimum", .generate = minimum},
    {.name = "null_handles", BREAKING(BREAK_NULL, in_any_binding)},
    {.name = "wrapping_offsets", BREAKING(BREAK_WRAP, in_any_binding)},
    {.name = "exceptions", .generate = exceptions, .needs = CAN_SWITCH_EXCEPTIONS},
    {.name = "negative_sizes",
     BREAKING(BREAK_NEGATIVE, in_any_binding),
     .needs = CAN_NEGATIVE_SIZES},
    {.name = "null_references",
     BREAKING(BREAK_ABSENT, needs_objects),
     .needs = CAN_NULL_REFERENCES},
    {.name = "short_arrays", BREAKING(BREAK_SHORT, needs_objects), .needs = CAN_SHORT_LISTS},
    {.name = "null_queue_pointer",
     .generate = null_queue_pointer,
     .first_tier = TIER_STANDARD,
     .overrides = true},
    {.name = "temporary_buffer",
     .generate = temporary_buffer,
     .first_tier = TIER_STANDARD,
     .overrides = true},
    {NULL},
};
