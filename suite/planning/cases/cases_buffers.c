/* The numeric aspects that are about where buffers end. */
#include "generators.h"

#include "storage.h"

/* The size of OpenCL's largest type, to which CPU devices align their buffers. */
enum { ALIGNMENT_BYTES = 128 };

void buffers_add_bare(case_builder *self, blas_case call) {
    call.buffers = BUFFERS_BARE;
    builder_add(self, call);
}

void buffers_add_against_guard_pages(case_builder *self, blas_case call) {
    /* Adding a case can change its sizes, so the offsets come afterwards. */
    buffers_add_bare(self, call);
    blas_case *added = &g_array_index(self->cases, blas_case, self->cases->len - 1);
    const precision *type = self->function->precision;
    for (size_t i = 0; i < self->function->operand_count; i++) {
        storage layout = storage_of(added, i);
        size_t step = ALIGNMENT_BYTES / (layout.parameter->kind == INDEX
                                             ? sizeof(uint32_t)
                                             : type->components * type->component_size);
        added->placement[i].offset += (step - layout.length % step) % step;
    }
}

static void minimum_buffers(case_builder *self) {
    for (size_t i = 0; i < builder_rounds(self, 8); i++) {
        blas_case call = builder_round_case(self, i);
        call.buffers = i == 0 || (i > 1 && builder_draw(self, 0, 1)) ? BUFFERS_BARE : BUFFERS_TIGHT;
        if (i % 3 != 1)
            builder_scatter(self, &call);
        builder_add(self, call);
    }
}

/* Multiples of the usual tiles reach the kernels that take no offset, and use operands in place. A
   batch then also shares its inputs, whose buffers end with the first item. */
static void add_whole_tiles(case_builder *self, blas_case call) {
    static const by_level extents = LEVELS(8192, 128, 64);
    const routine *row = self->function->routine;
    builder_set_extents(&call,
                        routine_parameter(row, KERNEL_MODE) ? 16 : extents[builder_level(self)]);
    buffers_add_bare(self, call);
    if (row->batching == SINGLE_CALL)
        return;
    FOR_EACH_FIELD (field, self->function)
        if (field->part == PART_STRIDE && field->parameter->role == IN)
            *case_slot(&call, field) = STRIDE_SHARED;
    buffers_add_bare(self, call);
}

static void against_guard_pages(case_builder *self) {
    for (size_t i = 0; i < builder_rounds(self, 8); i++) {
        blas_case call = builder_round_case(self, i);
        /* Without an offset, the first element is the one beside a guard page. */
        if (!builder_budget(self)->variants ? i == 0 : builder_draw(self, 0, 1))
            buffers_add_bare(self, call);
        buffers_add_against_guard_pages(self, call);
        if (!builder_budget(self)->variants)
            continue;
        if (i % 3 == 0)
            add_whole_tiles(self, call);
        sizes_draw_edges(self, &call);
        if (builder_draw(self, 0, 1))
            builder_scatter(self, &call);
        buffers_add_against_guard_pages(self, call);
    }
}

static void tight(case_builder *self) {
    minimum_buffers(self);
    against_guard_pages(self);
}

/* The tiled GEMM kernel, and those that pad its operands into buffers of CLBlast's own. */
static void tight_tiled(case_builder *self) {
    if (builder_choose_tiled(self))
        against_guard_pages(self);
}

const aspect buffer_aspects[] = {
    {.name = "tight", .generate = tight, .in_sample = true},
    {.name = "tight_tiled",
     .generate = tight_tiled,
     .first_tier = TIER_STANDARD,
     .overrides = true},
    {NULL},
};
