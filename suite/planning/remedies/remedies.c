#include "remedies.h"

#include "changed_calls.h"
#include "each.h"
#include "safe_sets.h"

#include <string.h>

#define KEEP_DIRECT                                                                                \
    "Keep to the direct kernel, which is slower for large products: override GemmRoutine with "    \
    "XGEMM_MIN_INDIRECT_SIZE=" NEVER_TILED "."
#define EACH_ITEM "Call GEMM for each item."
#define OTHER_SET "Override the kernel with a complete set, as `clblast-conform workaround` does."

/* A defect's rows are in order of preference. The first says what the list of defects does. */
typedef struct {
    const char *defect;
    call_change *change;
    const char *advice;
    const char *kernel;   /* in place of `change`: the same call, with a safe set for this kernel */
    bool through_library; /* and not through the binding that has the defect */
} remedy_row;

static const remedy_row rows[] = {
    {"index-includes-offset", search_of_a_copy},
    {"complex-sum-adds-parts", dot_with_ones},
    {"complex-asum-breaks-preprocessor", sums_of_parts},
    {"omatcopy-ignores-conjugate", transpose_then_negate},
    {"index-search-starts-too-high", scaled_first},
    {"zero-beta-reads-output", zeros_in_output},
    {"zero-alpha-reads-input", finite_data},
    {"herk-reads-imaginary-diagonal", finite_data},
    {"strided-gemm-ignores-offsets", listed_batch},
    {"strided-gemm-ignores-offsets", each_item_alone, EACH_ITEM},
    {"strided-gemm-ignores-offsets", direct_kernel, KEEP_DIRECT},
    {"strided-gemm-ignores-zero-stride", listed_batch},
    {"strided-gemm-ignores-zero-stride", each_item_alone, EACH_ITEM},
    {"strided-gemm-ignores-zero-stride", direct_kernel, KEEP_DIRECT},
    {"batched-gemm-ignores-kreg", .kernel = "Xgemm"},
    {"batched-gemm-ignores-kreg", direct_kernel, KEEP_DIRECT},
    {"batched-gemm-unequal-tiles", .kernel = "Xgemm"},
    {"batched-gemm-unequal-tiles", direct_kernel, KEEP_DIRECT},
    {"batched-gemm-overreads", .kernel = "Xgemm"},
    {"batched-gemm-overreads", direct_kernel, KEEP_DIRECT},
    {"rank-k-skips-wrong-triangle", .kernel = "Xgemm"},
    {"rank-k-skips-wrong-triangle", whole_product,
     "Compute the whole of C with GEMM, which takes two calls for SYR2K and HER2K."},
    {"register-tiled-gemm", .kernel = "Xgemm"},
    {"register-tiled-gemm", direct_kernel, KEEP_DIRECT},
    {"register-tiled-gemm-overruns", .kernel = "Xgemm"},
    {"register-tiled-gemm-overruns", direct_kernel, KEEP_DIRECT},
    {"register-tiled-gemm-overreads", .kernel = "Xgemm"},
    {"register-tiled-gemm-overreads", direct_kernel, KEEP_DIRECT},
    {"fast-gemv-transposed", other_layout},
    {"fast-gemv-transposed", .advice = OTHER_SET, .kernel = "XgemvFast"},
    {"fast-gemv-overreads", other_layout},
    {"fast-gemv-overreads", .advice = OTHER_SET, .kernel = "XgemvFast"},
    {"half-batched-scalars", each_item_alone},
    {"nrm2-overflows", scaled_first},
    {"nrm2-underflows", scaled_first},
    {"indices-cut-to-32-bits", from_start_of_buffer},
    {"triangular-copy-too-long", longer_buffers},
    {"convgemm-breaks-preprocessor", patches_then_product},
    {"diagonal-band-refused", wider_band},
    {"zero-alpha-leaves-event-null", without_event},
    {"solve-leaves-event-null", without_event},
    {"jni-short-scalar", whole_scalars},
    {"jni-size-not-returned", without_temporary_buffer},
    {"netlib-negative-increment-aborts", forwards},
    {"netlib-copies-past-arrays", longer_buffers},
    {"netlib-complex-sum-is-real", sums_of_parts},
    {"netlib-symm-sizes", other_layout},
    {"netlib-omatcopy-sizes", longer_buffers, .through_library = true},
    {"netlib-image-sizes", longer_buffers, .through_library = true},
    {"python-ignores-views", plain_arrays},
    {"python-ignores-fortran-order", plain_arrays},
    {"python-refuses-flat-arrays", plain_arrays},
    {"python-batch-scalars-overflow", each_item_alone},
    {"python-half-batches-raise", each_item_alone},
    {"python-wide-index", narrow_index},
};

const char *remedies_defect_at(size_t position) {
    return position < G_N_ELEMENTS(rows) ? rows[position].defect : NULL;
}

static void remedy_free(void *pointer) {
    remedy *self = pointer;
    g_free(self->advice);
    g_array_unref(self->calls);
    g_free(self);
}

static remedy *remedy_new(const remedy_row *row, const defect *known) {
    return NEW(remedy, g_strdup(row->advice ? row->advice : known->workaround),
               row->through_library ? BINDING_REFERENCE : defect_binding(known),
               g_array_new(false, false, sizeof(blas_case)));
}

/* The set that the case runs with. */
static bool set_in_use(const blas_case *call, const device_parameters *own,
                       const kernel_family *kernel, tuning_set *set) {
    blas_case whole = device_parameters_written_into(own, *call);
    g_autoptr(GPtrArray) overrides = case_overrides(&whole);
    FOR_EACH_IN (const case_override, each, overrides)
        if (tuning_set_from_override(each, set) && set->kernel == kernel)
            return true;
    return false;
}

static void add_sets(GPtrArray *all, const remedy_row *row, const defect *known,
                     const blas_case *call, const device_parameters *own) {
    tuning_set tuned;
    if (!set_in_use(call, own, kernel_find(row->kernel), &tuned))
        return;
    g_autoptr(GArray) near = safe_sets_near(&tuned);
    FOR_EACH (const tuning_set, set, near) {
        if (!safe_sets_fit_like(set, &tuned))
            continue;
        remedy *made = remedy_new(row, known);
        g_autofree char *general = made->advice;
        g_autoptr(GString) values = g_string_new(strchr(tuning_set_text(set), ':') + 1);
        g_string_replace(values, ",", ", ", 0);
        made->advice = g_strdup_printf("%s For %s in precision %s here, the set is %s.", general,
                                       row->kernel, call->function->precision->letter, values->str);
        blas_case changed = changed_calls_override(*call, tuning_set_text(set));
        g_array_append_val(made->calls, changed);
        g_ptr_array_add(all, made);
    }
}

static bool can_be_made(const remedy *self) {
    FOR_EACH (const blas_case, each, self->calls)
        if (!case_check(each, NULL))
            return false;
    return self->calls->len > 0;
}

GPtrArray *remedies_for(const defect *known, const blas_case *call, const device_parameters *own) {
    GPtrArray *all = g_ptr_array_new_with_free_func(remedy_free);
    for (const remedy_row *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        if (!known->workaround || !g_str_equal(row->defect, known->id))
            continue;
        if (row->kernel) {
            add_sets(all, row, known, call, own);
            continue;
        }
        remedy *made = remedy_new(row, known);
        row->change(*call, made->calls);
        g_ptr_array_add(all, made);
        if (!can_be_made(made))
            g_ptr_array_remove(all, made);
    }
    return all;
}

defect_record *remedies_new_record(const defect *known) {
    defect_record *record = defect_new_record(known);
    record->without_remedy = known->workaround != NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        record->without_remedy &= !g_str_equal(rows[i].defect, known->id);
    return record;
}

char *remedies_untried_advice(const defect *known) {
    g_autoptr(defect_record) record = remedies_new_record(known);
    return defect_record_advice(record);
}
