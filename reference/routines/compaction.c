#include "compaction.h"

#include "storage.h"

/* In elements. A buffer up to LONGEST_WHOLE is kept whole, so that all of its gaps are watched. */
enum { LONGEST_WHOLE = 1 << 24, WIDEST_GAP = 512 };

blas_case compaction_of(const blas_case *call) {
    blas_case compact = *call;
    for (size_t i = 0; i < call->function->operand_count; i++) {
        placement *place = &compact.placement[i];
        if (case_shares(call, i) || place->short_stride ||
            storage_of(call, i).length <= LONGEST_WHOLE)
            continue;
        place->offset = MIN(place->offset, WIDEST_GAP);
        place->step_excess = MIN(place->step_excess, WIDEST_GAP);
        if (place->stride_excess != STRIDE_SHARED)
            place->stride_excess = MIN(place->stride_excess, WIDEST_GAP);
    }
    return compact;
}

static ptrdiff_t start_of(const storage *layout, size_t item, size_t line) {
    return (ptrdiff_t)(layout->offset + item * layout->stride + line * layout->step);
}

GArray *compaction_stretches(const blas_case *call, size_t operand, size_t guard) {
    blas_case compact = compaction_of(call);
    storage real = storage_of(call, operand), kept = storage_of(&compact, operand);
    if (real.length == kept.length)
        return NULL;
    size_t line_length = real.step == kept.step ? kept.extent : kept.minimum_step;
    size_t lines = (kept.extent - line_length) / kept.step + 1;

    GArray *stretches = g_array_new(false, false, sizeof(stretch));
    stretch current = {.on_host = -(ptrdiff_t)guard, .on_device = -(ptrdiff_t)guard};
    ptrdiff_t gap_start = 0;
    for (size_t i = 0; i < kept.items * lines; i++) {
        ptrdiff_t start = start_of(&kept, i / lines, i % lines);
        ptrdiff_t shift = start_of(&real, i / lines, i % lines) - start;
        /* Half of a narrowed gap stays with the line before it, and half goes with the next. */
        if (shift != current.on_device - current.on_host) {
            ptrdiff_t middle = (gap_start + start) / 2;
            current.length = middle - current.on_host;
            g_array_append_val(stretches, current);
            current = (stretch){.on_host = middle, .on_device = middle + shift};
        }
        gap_start = start + (ptrdiff_t)line_length;
    }
    current.length = (ptrdiff_t)(kept.length + guard) - current.on_host;
    return g_array_append_val(stretches, current);
}

ptrdiff_t compaction_locate(const GArray *stretches, ptrdiff_t on_host) {
    for (guint i = stretches ? stretches->len : 0; i-- > 0;) {
        const stretch *each = &g_array_index(stretches, stretch, i);
        if (on_host >= each->on_host)
            return on_host - each->on_host + each->on_device;
    }
    return on_host;
}
