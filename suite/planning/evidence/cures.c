/* Each cure moves a case out of one defect's way, and keeps it on the kernels that it launched. */
#include "compaction.h"
#include "evidence.h"
#include "storage.h"
#include "tiled_gemm.h"

#include <string.h>

#define CURE(name)                                                                                 \
    static bool name(G_GNUC_UNUSED case_facts *facts, blas_case *call,                             \
                     G_GNUC_UNUSED unsigned attempt)

static size_t round_up(size_t size, size_t step) {
    return step ? (size + step - 1) / step * step : size;
}

/* Operands that lay close together would now overlap, so each gets a buffer of its own. */
static bool resize(blas_case *call, parameter_kind which, size_t size) {
    if (call->setting[which] == size)
        return false;
    call->setting[which] = size;
    call->shared = 0;
    for (size_t i = 0; i < MAX_OPERANDS; i++)
        call->placement[i].short_stride = 0;
    return true;
}

CURE(whole_steps_of_k) {
    size_t step = MAX(case_facts_number(facts, "kreg"), case_facts_number(facts, "vwm"));
    return case_facts_number(facts, "gemmk") == 1 &&
           resize(call, SIZE_K, round_up(call->setting[SIZE_K], step));
}

/* The value of one of Xgemm's parameters in a set whose tiles are both `tile` long. */
static size_t on_square_tile(case_facts *facts, const char *name, size_t tile) {
    size_t value = case_facts_number(facts, name);
    if (g_str_has_suffix(name, "wg") && name[0] != 'k')
        return tile;
    if (g_str_equal(name, "vwm") || g_str_equal(name, "vwn"))
        return MIN(value, tile);
    if (!strstr(name, "dim"))
        return value;
    return MIN(value, tile / MIN(case_facts_number(facts, name[0] == 'm' ? "vwm" : "vwn"), tile));
}

static void override_tiles(case_facts *facts, blas_case *call, size_t tile) {
    tuning_set set = {.kernel = kernel_find("Xgemm")};
    for (size_t i = 0; set.kernel->tunables[i].name; i++) {
        g_autofree char *name = g_ascii_strdown(set.kernel->tunables[i].name, -1);
        set.values[i] = on_square_tile(facts, name, tile);
    }
    g_autoptr(GString) text = g_string_new(tuning_set_text(&set));
    g_auto(GStrv) others = g_strsplit(call->tuning ? call->tuning : "", ";", 0);
    for (char **each = others; *each; each++)
        if (!g_str_has_prefix(*each, "Xgemm:"))
            g_string_append_printf(text, ";%s", *each);
    call->tuning = g_intern_string(text->str);
}

/* The longer tile pads whatever either did, and the shorter leaves whole what either did. */
CURE(square_tiles) {
    size_t mwg = case_facts_number(facts, "mwg"), nwg = case_facts_number(facts, "nwg");
    if (mwg != nwg)
        override_tiles(facts, call, attempt ? MIN(mwg, nwg) : MAX(mwg, nwg));
    return mwg != nwg;
}

/* Sizes that either tile rounds up to the same do not mind which is which. The first attempt keeps
   them ragged, for the kernels that pad. */
CURE(same_padding) {
    size_t mwg = case_facts_number(facts, "mwg"), nwg = case_facts_number(facts, "nwg"),
           tile = MAX(mwg, nwg);
    bool touched = false;
    for (parameter_kind which = SIZE_M; mwg != nwg && which <= SIZE_N; which++) {
        size_t size = call->setting[which];
        touched |= round_up(size, mwg) != round_up(size, nwg);
        if (size % tile)
            resize(call, which, round_up(size, tile) - (attempt == 0));
    }
    return touched;
}

CURE(separate_items) {
    bool touched = false;
    for (size_t i = 0; i < call->function->operand_count; i++) {
        storage layout = storage_of(call, i);
        if (case_batches(call) == 1 || layout.stride >= layout.extent ||
            !tiled_gemm_uses_in_place(facts, call, i))
            continue;
        call->placement[i].stride_excess = call->placement[i].short_stride = 0;
        call->shared = 0;
        touched = true;
    }
    return touched;
}

CURE(whole_work_groups) {
    size_t group = case_facts_number(facts, "wgs2") * case_facts_number(facts, "wpt2");
    return group && call->setting[SIZE_M] % group == 0 &&
           resize(call, SIZE_N, round_up(call->setting[SIZE_N], group));
}

/* The library may share a call out among any number of threads up to the case's. */
CURE(whole_eights) {
    size_t step = 8;
    for (size_t threads = 2; threads <= MIN(call->threads, 4); threads++)
        step *= threads;
    return resize(call, SIZE_N, round_up(call->setting[SIZE_N], step));
}

CURE(near_indices) {
    *call = compaction_of(call);
    return storage_last_index(call) <= INT32_MAX;
}

CURE(room_to_spare) {
    call->buffers = BUFFERS_GUARDED;
    return true;
}

/* The second attempt is for the kernels of ragged sizes. */
CURE(square_matrix) {
    size_t size = 0;
    call->empty = 0;
    for (parameter_kind which = SIZE_M; which <= SIZE_K; which++)
        size = MAX(size, call->setting[which] + attempt);
    for (parameter_kind which = SIZE_M; which <= SIZE_K; which++)
        if (routine_parameter(call->function->routine, which))
            resize(call, which, size);
    return true;
}

CURE(window_of_one) {
    for (parameter_kind which = KERNEL_H; which <= DILATION_W; which++)
        resize(call, which, which != PAD_H && which != PAD_W);
    return true;
}

CURE(valid_call) {
    call->breakage = BREAK_NONE;
    call->broken = NULL;
    return true;
}

/* No list is too short for one item. */
CURE(one_item) {
    return resize(call, BATCH_COUNT, 1) && valid_call(facts, call, attempt);
}

CURE(equal_steps) {
    size_t last = call->function->operand_count - 1;
    storage first = storage_of(call, 0), output = storage_of(call, last);
    call->placement[0].step_excess = MAX(first.step, output.step) - first.minimum_step;
    call->placement[last].step_excess = MAX(first.step, output.step) - output.minimum_step;
    call->shared = 0;
    return first.step != output.step;
}

/* The arrays stay as short as they can be. */
CURE(no_padding) {
    bool touched = false;
    for (size_t i = 0; i < call->function->operand_count; i++) {
        if (call->function->operands[i]->kind == VECTOR || !call->placement[i].step_excess)
            continue;
        call->placement[i].step_excess = 0;
        call->shared = 0;
        touched = true;
    }
    return touched;
}

const cure cures[] = {
    {"valid-call", "the invalid argument made valid", valid_call},
    {"near-indices", "its offsets and steps made small", near_indices},
    {"room-to-spare", "room after each operand", room_to_spare},
    {"one-item", "a batch of one item", one_item},
    {"equal-steps", "the same leading dimension for A as for the result", equal_steps},
    {"square-matrix", "all sizes equal", square_matrix},
    {"window-of-one", "a window of one pixel", window_of_one},
    {"whole-work-groups", "n a multiple of WGS2 * WPT2", whole_work_groups},
    {"whole-steps-of-k", "k a multiple of KREG and VWM", whole_steps_of_k},
    {"whole-eights", "n a multiple of 8 for each thread", whole_eights},
    {"square-tiles", "MWG equal to NWG", square_tiles},
    {"same-padding", "m and n padded alike by MWG and NWG", same_padding},
    {"separate-items", "items that do not overlap", separate_items},
    {"no-padding", "each leading dimension at its minimum", no_padding},
    {NULL},
};
