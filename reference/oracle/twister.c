#include "twister.h"

enum { MIDDLE_WORD = 397, REST = TWISTER_WORDS - MIDDLE_WORD };

void twister_seed(twister *self, uint32_t seed) {
    for (uint32_t i = 0; i < TWISTER_WORDS; i++) {
        self->state[i] = seed;
        seed = 1812433253U * (seed ^ seed >> 30) + i + 1;
    }
    self->used = TWISTER_WORDS;
}

static inline uint32_t twist(uint32_t own, uint32_t next, uint32_t middle) {
    uint32_t joined = (own & 0x80000000U) | (next & 0x7FFFFFFFU);
    return middle ^ joined >> 1 ^ (-(next & 1) & 0x9908B0DFU);
}

WIDE_VECTORS
void twister_refill(twister *self) {
    uint32_t *state = self->state;
    for (size_t i = 0; i < REST; i++)
        state[i] = twist(state[i], state[i + 1], state[i + MIDDLE_WORD]);
    for (size_t i = REST; i < TWISTER_WORDS - 1; i++)
        state[i] = twist(state[i], state[i + 1], state[i - REST]);
    state[TWISTER_WORDS - 1] = twist(state[TWISTER_WORDS - 1], state[0], state[MIDDLE_WORD - 1]);
    for (size_t i = 0; i < TWISTER_WORDS; i++) {
        uint32_t word = self->state[i] ^ self->state[i] >> 11;
        word ^= word << 7 & 0x9D2C5680U;
        word ^= word << 15 & 0xEFC60000U;
        self->words[i] = word ^ word >> 18;
    }
    self->used = 0;
}

/* The words up to this one give each remainder equally often. */
static uint32_t last_fair_word(uint32_t divisor) {
    return UINT32_MAX - -divisor % divisor;
}

int32_t twister_range(twister *self, int32_t begin, int32_t end) {
    uint32_t width = (uint32_t)end - (uint32_t)begin, word = twister_word(self);
    while (word > last_fair_word(width))
        word = twister_word(self);
    return begin + (int32_t)(word % width);
}

/* False if a word is unfair. Vector units do not divide, so each word is folded to 24 bits with the
   same remainder. For those, multiplying by the reciprocal is exact. */
static inline bool take_remainders(const uint32_t *restrict words, uint32_t divisor,
                                   int32_t *restrict numbers, size_t count) {
    uint32_t fair = last_fair_word(divisor), reciprocal = UINT32_MAX / divisor + 1,
             of_high_half = 0x10000 % divisor, unfair = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t folded = (words[i] >> 16) * of_high_half + (words[i] & 0xFFFF);
        numbers[i] = (int32_t)(folded - (uint32_t)((uint64_t)folded * reciprocal >> 32) * divisor);
        unfair |= words[i] > fair;
    }
    return !unfair;
}

WIDE_VECTORS
void twister_small_numbers(twister *self, int32_t end, int32_t *numbers, size_t count) {
    for (size_t step = 0; count > 0; numbers += step, count -= step) {
        if (self->used == TWISTER_WORDS)
            twister_refill(self);
        step = count < TWISTER_WORDS - self->used ? count : TWISTER_WORDS - self->used;
        if (take_remainders(self->words + self->used, (uint32_t)end, numbers, step)) {
            self->used += step;
            continue;
        }
        for (size_t i = 0; i < step; i++)
            numbers[i] = twister_range(self, 0, end);
    }
}
