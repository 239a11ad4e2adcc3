#include "byte_map.h"

#define LONGEST_COMPARED ((size_t)1 << 32)

byte_map byte_map_of(const real_call *call, size_t operand) {
    size_t origin = call->message->buffers[operand].origin,
           size = real_call_element_size(call, operand), start = 0, end = 0;
    real_call_range(call, operand, &start, &end);
    return (byte_map){origin + start * size, origin + end * size};
}

bool byte_map_open(byte_map *self) {
    if (self->start < self->end && self->end - self->start <= LONGEST_COMPARED)
        self->bits = g_malloc0((self->end - self->start) / 16 + 1);
    return self->bits != NULL;
}

void byte_map_clear(byte_map *self) {
    g_clear_pointer(&self->bits, g_free);
}

bool byte_map_visit_bytes(const byte_map *self, size_t first, size_t size, bool marks) {
    bool met = false;
    for (size_t byte = MAX(first, self->start); byte < MIN(first + size, self->end); byte += 2) {
        size_t bit = (byte - self->start) / 2;
        met |= self->bits[bit / 8] >> bit % 8 & 1;
        self->bits[bit / 8] |= (guint8)(marks << bit % 8);
    }
    return met;
}

bool byte_map_visit(const byte_map *self, const real_call *call, size_t operand, bool marks) {
    storage layout = real_call_storage(call, operand);
    size_t origin = call->message->buffers[operand].origin,
           size = real_call_element_size(call, operand);
    bool met = false;
    for (size_t item = 0; item < call->items; item++) {
        size_t offset = real_call_offset(call, operand, item);
        for (storage_cursor at = {0}; storage_next(&layout, &at);)
            met |= byte_map_visit_bytes(self, origin + (offset + at.index) * size, size, marks);
    }
    return met;
}
