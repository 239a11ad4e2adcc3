#include "misuse.h"

/* Operands that span more bytes than this are not compared element by element. */
#define LONGEST_COMPARED ((size_t)1 << 32)

static bool check_buffer(const real_call *call, size_t operand, GError **error) {
    const seen_buffer *buffer = &call->message->buffers[operand];
    const char *name = call->function->operands[operand]->name;
    size_t start = 0, end = 0, size = real_call_element_size(call, operand);
    real_call_range(call, operand, &start, &end);
    if (buffer->size == 0)
        return fail(error, "%s_buffer is %s", name, buffer->whole ? "no OpenCL buffer" : "null");
    if (buffer->foreign)
        return fail(error, "%s_buffer belongs to another context than the queue", name);
    if (end == SIZE_MAX)
        return fail(error, "an offset of %s is negative or huge", name);
    return end * size <= buffer->size || fail(error,
                                              "%s_buffer is too small: with its offset, %s needs "
                                              "%zu bytes (%zu elements), and the "
                                              "buffer has %" G_GUINT64_FORMAT,
                                              name, name, end * size, end, buffer->size);
}

/* A bit for each two bytes of part of a buffer. */
typedef struct {
    guint8 *bits;
    size_t start, end;
} byte_map;

static void byte_range(const real_call *call, size_t operand, size_t *start, size_t *end) {
    size_t origin = call->message->buffers[operand].origin,
           size = real_call_element_size(call, operand);
    real_call_range(call, operand, start, end);
    *start = origin + *start * size;
    *end = origin + *end * size;
}

/* Whether any element of the operand is marked already. */
static bool visit(const real_call *call, size_t operand, const byte_map *map, bool marks) {
    storage layout = storage_of(&call->shape, operand);
    size_t origin = call->message->buffers[operand].origin,
           size = real_call_element_size(call, operand);
    bool met = false;
    for (size_t item = 0; item < call->items; item++) {
        size_t offset = real_call_offset(call, operand, item);
        for (storage_cursor at = {0}; storage_next(&layout, &at);) {
            size_t first = origin + (offset + at.index) * size;
            for (size_t byte = MAX(first, map->start); byte < MIN(first + size, map->end);
                 byte += 2) {
                size_t bit = (byte - map->start) / 2;
                met |= map->bits[bit / 8] >> bit % 8 & 1;
                map->bits[bit / 8] |= (guint8)(marks << bit % 8);
            }
        }
    }
    return met;
}

static bool ranges_meet(const real_call *call, size_t operand, size_t other, const byte_map *map) {
    size_t start = 0, end = 0;
    byte_range(call, other, &start, &end);
    return other != operand &&
           call->message->buffers[other].whole == call->message->buffers[operand].whole &&
           start < map->end && map->start < end;
}

static bool items_are_in_sequence(const real_call *call, size_t operand) {
    size_t extent = storage_of(&call->shape, operand).extent;
    for (size_t item = 1; item < call->items; item++)
        if (real_call_offset(call, operand, item) <
            real_call_offset(call, operand, item - 1) + extent)
            return false;
    return true;
}

static bool check_output(const real_call *call, size_t output, GError **error) {
    const function *called = call->function;
    byte_map map = {0};
    byte_range(call, output, &map.start, &map.end);
    bool suspect = !items_are_in_sequence(call, output);
    for (size_t i = 0; i < called->operand_count; i++)
        suspect |= ranges_meet(call, output, i, &map);
    if (!suspect || map.end - map.start > LONGEST_COMPARED)
        return true;
    g_autofree guint8 *bits = map.bits = g_malloc0((map.end - map.start) / 16 + 1);
    if (visit(call, output, &map, true))
        return fail(error, "two items of the batch write the same elements of %s",
                    called->operands[output]->name);
    for (size_t i = 0; i < called->operand_count; i++)
        if (ranges_meet(call, output, i, &map) && visit(call, i, &map, false))
            return fail(error, "the output %s overlaps %s, and BLAS lets an output overlap nothing",
                        called->operands[output]->name, called->operands[i]->name);
    return true;
}

bool misuse_check(const real_call *call, GError **error) {
    const function *called = call->function;
    if (!call->message->has_queue)
        return fail(error, "queue is null, or points to no command queue");
    for (size_t i = 0; i < called->operand_count; i++)
        if (!check_buffer(call, i, error))
            return false;
    for (size_t i = 0; i < called->operand_count; i++)
        if (called->operands[i]->role & OUT && !check_output(call, i, error))
            return false;
    return true;
}
