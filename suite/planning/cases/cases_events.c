#include "case_builder.h"

static void add_with_event(case_builder *self, event_kind event, size_t count) {
    for (size_t i = 0; i < count; i++) {
        blas_case call = builder_case(self);
        call.event = event;
        builder_add(self, call);
    }
}

static void held(case_builder *self) {
    add_with_event(self, EVENT_HELD, builder_budget(self)->per_event);
    /* A routine may return early when there is nothing to add, and must still give an event. */
    FOR_EACH_FIELD (field, self->function) {
        if (field->part != PART_SCALAR || !builder_budget(self)->variants)
            continue;
        blas_case call = builder_case(self);
        call.event = EVENT_HELD;
        case_set_scalar(&call, field, 0);
        builder_add(self, call);
    }
}

static void null_event(case_builder *self) {
    add_with_event(self, EVENT_NULL, 1);
}

static void out_of_order(case_builder *self) {
    add_with_event(self, EVENT_OUT_OF_ORDER, builder_budget(self)->per_event);
}

static void profiled(case_builder *self) {
    add_with_event(self, EVENT_PROFILED, 1);
}

/* The tiled GEMM is a chain of up to five kernels, of which the last must carry the event. */
static void tiled(case_builder *self) {
    if (!builder_choose_tiled(self))
        return;
    add_with_event(self, EVENT_HELD, 2);
    add_with_event(self, EVENT_OUT_OF_ORDER, 2);
    for (size_t i = 0; i < 4; i++) {
        blas_case unpadded = builder_case_with_options(self, i);
        builder_set_extents(&unpadded, 64);
        unpadded.event = EVENT_HELD;
        builder_add(self, unpadded);
    }
}

const aspect event_aspects[] = {
    {.name = "held", .generate = held, .in_sample = true},
    {.name = "null", .generate = null_event, .first_tier = TIER_STANDARD},
    {.name = "out_of_order", .generate = out_of_order, .first_tier = TIER_STANDARD},
    {.name = "profiled", .generate = profiled, .first_tier = TIER_STANDARD},
    {.name = "tiled", .generate = tiled, .first_tier = TIER_STANDARD, .overrides = true},
    {NULL},
};
