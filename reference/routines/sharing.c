#include "sharing.h"

#include "storage.h"

/* Operands whose ranges meet are compared element by element, up to this many elements. */
enum { LONGEST_INTERLEAVED = 1 << 28 };

size_t sharing_owner(const blas_case *call, size_t operand) {
    return case_shares(call, operand) ? (size_t)g_bit_nth_lsf(call->shared, -1) : operand;
}

bool sharing_is_last(const blas_case *call, size_t operand) {
    return !case_shares(call, operand) || call->shared >> operand == 1;
}

size_t sharing_length(const blas_case *call, size_t operand) {
    size_t length = 0;
    for (size_t i = 0; i < call->function->operand_count; i++)
        if (sharing_owner(call, i) == sharing_owner(call, operand))
            length = MAX(length, storage_of(call, i).length);
    return length;
}

bool sharing_allows(const function *called, size_t operand) {
    return called->operands[operand]->kind != INDEX;
}

static bool check_disjoint(const storage *first, const storage *second, GError **error) {
    if (first->length <= second->offset || second->length <= first->offset)
        return true;
    size_t length = MAX(first->length, second->length);
    if (length > LONGEST_INTERLEAVED)
        return fail(error, "%s and %s are interleaved in more than the limit of %d elements",
                    first->parameter->name, second->parameter->name, LONGEST_INTERLEAVED);
    g_autofree bool *taken = g_new0(bool, length);
    for (storage_cursor at = {0}; storage_next(first, &at);)
        taken[at.index] = true;
    for (storage_cursor at = {0}; storage_next(second, &at);)
        if (taken[at.index])
            return fail(error,
                        "%s and %s both have element %zu of their shared buffer, and BLAS lets an "
                        "output overlap nothing; give them offsets that keep them apart",
                        first->parameter->name, second->parameter->name, at.index);
    return true;
}

bool sharing_check(const blas_case *call, GError **error) {
    const function *called = call->function;
    if (!call->shared)
        return true;
    if ((call->shared & (call->shared - 1)) == 0)
        return fail(error, "shared must name at least two operands, as in shared=x,y");
    if (call->breakage)
        return fail(error, "a case cannot have both shared and break");
    for (size_t i = 0; i < called->operand_count; i++) {
        if (!case_shares(call, i))
            continue;
        if (!sharing_allows(called, i))
            return fail(error, "%s holds an index, so it cannot share a buffer of numbers",
                        called->operands[i]->name);
        for (size_t j = 0; j < i; j++) {
            storage first = storage_of(call, j), second = storage_of(call, i);
            if (case_shares(call, j) && (first.parameter->role | second.parameter->role) & OUT &&
                !check_disjoint(&first, &second, error))
                return false;
        }
    }
    return true;
}

/* Lines of `width` elements start at multiples of the step, and each item shifts them by the
 * stride.
 */
static bool items_meet(const storage *layout) {
    size_t width = layout->minimum_step;
    for (size_t shift = layout->stride, item = 1; item < layout->items && shift < layout->extent;
         item++, shift += layout->stride)
        if (shift % layout->step < width || layout->step - shift % layout->step < width)
            return true;
    return false;
}

bool sharing_check_items(const blas_case *call, GError **error) {
    for (size_t i = 0; i < call->function->operand_count; i++) {
        if (!call->placement[i].short_stride || !(call->function->operands[i]->role & OUT))
            continue;
        storage layout = storage_of(call, i);
        if (layout.items > LONGEST_INTERLEAVED || items_meet(&layout))
            return fail(error,
                        "%s_stride must be at least %zu for these sizes, not %zu, or else put each "
                        "item into the gaps of the others",
                        layout.parameter->name, layout.extent, layout.stride);
    }
    return true;
}
