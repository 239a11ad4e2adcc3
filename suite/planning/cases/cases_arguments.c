#include "binding.h"
#include "case_builder.h"

/* Offsets and steps keep every buffer longer than one element, so that it can be shortened. */
static blas_case breakable(case_builder *self) {
    blas_case call = builder_case(self);
    builder_scatter(self, &call);
    return call;
}

static void break_each(case_builder *self, break_kind how, bool (*wanted)(const blas_case *),
                       size_t repeats) {
    for (size_t i = 0; i < self->function->argument_count * repeats; i++) {
        blas_case call = breakable(self);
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

static void zeros(case_builder *self) {
    break_each(self, BREAK_ZERO, in_any_binding, 1);
}

static void leading_dimensions(case_builder *self) {
    break_each(self, BREAK_SHORT, is_step, option_repeats(self));
}

static void short_buffers(case_builder *self) {
    break_each(self, BREAK_SHORT, is_buffer, option_repeats(self));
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

static void null_handles(case_builder *self) {
    break_each(self, BREAK_NULL, in_any_binding, 1);
}

/* Stock CLBlast crashes on this, and each crash costs a worker; so before the full tier it is tried
   in each routine's first precision only. */
static void null_queue_pointer(case_builder *self) {
    const function *called = self->function;
    if (builder_budget(self)->exhaustive ||
        called->routine->precisions[0] == called->precision->letter[0])
        break_each(self, BREAK_ABSENT, in_any_binding, 1);
}

static void wrapping_offsets(case_builder *self) {
    break_each(self, BREAK_WRAP, in_any_binding, 1);
}

static void negative_sizes(case_builder *self) {
    break_each(self, BREAK_NEGATIVE, in_any_binding, 1);
}

static void null_references(case_builder *self) {
    break_each(self, BREAK_ABSENT, needs_objects, 1);
}

static void short_arrays(case_builder *self) {
    break_each(self, BREAK_SHORT, needs_objects, 1);
}

/* With exceptions on, a valid call throws nothing and a refusal throws its status. */
static void exceptions(case_builder *self) {
    builder_add(self, builder_case(self));
    break_each(self, BREAK_SHORT, is_step, 1);
    blas_case refused = builder_case(self);
    refused.breakage = BREAK_NULL;
    refused.broken = function_argument(self->function, "queue");
    builder_add(self, refused);
    for (guint i = 0; i < self->cases->len; i++)
        g_array_index(self->cases, blas_case, i).throwing = true;
}

const aspect argument_aspects[] = {
    {.name = "zeros", .generate = zeros, .in_sample = true},
    {.name = "leading_dimensions", .generate = leading_dimensions},
    {.name = "short_buffers", .generate = short_buffers},
    {.name = "minimum", .generate = minimum},
    {.name = "null_handles", .generate = null_handles},
    {.name = "wrapping_offsets", .generate = wrapping_offsets},
    {.name = "exceptions", .generate = exceptions, .needs = CAN_SWITCH_EXCEPTIONS},
    {.name = "negative_sizes", .generate = negative_sizes, .needs = CAN_NEGATIVE_SIZES},
    {.name = "null_references", .generate = null_references, .needs = CAN_NULL_REFERENCES},
    {.name = "short_arrays", .generate = short_arrays, .needs = CAN_SHORT_LISTS},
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
