/* The Mersenne Twister MT19937. It gives the numbers that GLib's GRand gives, so a stored case
   keeps its data, but it makes them a block at a time, in loops that the compiler vectorises. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TWISTER_WORDS = 624, TWISTER_SMALL_BOUND = 256 };

typedef struct {
    uint32_t state[TWISTER_WORDS], words[TWISTER_WORDS];
    size_t used;
} twister;

void twister_seed(twister *self, uint32_t seed);

/* For twister_word: makes the next block. */
void twister_refill(twister *self);

static inline uint32_t twister_word(twister *self) {
    if (self->used == TWISTER_WORDS)
        twister_refill(self);
    return self->words[self->used++];
}

static inline bool twister_boolean(twister *self) {
    return twister_word(self) >> 15 & 1;
}

/* From 0 up to, but not including, 1. */
static inline double twister_fraction(twister *self) {
    double value = 1;
    while (value >= 1) {
        double low = twister_word(self) * 0x1p-32;
        value = (low + twister_word(self)) * 0x1p-32;
    }
    return value;
}

/* From `begin` up to, but not including, `end`. */
int32_t twister_range(twister *self, int32_t begin, int32_t end);

/* The same `count` times over from 0, for an `end` from 2 to TWISTER_SMALL_BOUND. */
void twister_small_numbers(twister *self, int32_t end, int32_t *numbers, size_t count);
