/* Marks in a range of a buffer's bytes, to find out whether two things have an element in common.
 */
#pragma once

#include "real_call.h"

/* Bytes count from the start of the whole buffer that a sub-buffer is part of. */
typedef struct {
    size_t start, end;
    guint8 *bits; /* one for each two bytes */
} byte_map;

/* The range of one operand, without any room for marks. */
byte_map byte_map_of(const real_call *call, size_t operand);

/* Makes that room. False if the range is empty, or too long to be compared. */
bool byte_map_open(byte_map *self);
void byte_map_clear(byte_map *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(byte_map, byte_map_clear)

/* Each returns whether one of the bytes was marked already. */
bool byte_map_visit_bytes(const byte_map *self, size_t first, size_t size, bool marks);
bool byte_map_visit(const byte_map *self, const real_call *call, size_t operand, bool marks);
