/* Functions that can stand for any of CLBlast's. Each takes all argument registers of the x86-64 or
   AArch64 calling convention and the top of the stack, and passes them on unchanged. */
#include "agent.h"

#include <stdarg.h>
#include <string.h>

enum { VECTOR_REGISTERS = 8, STACK_WORDS = 20 };
typedef double vector __attribute__((vector_size(16)));

// clang-format off
#ifdef __aarch64__
#define INTEGERS(DO) DO(0), DO(1), DO(2), DO(3), DO(4), DO(5), DO(6), DO(7)
enum { INTEGER_REGISTERS = 8, BYTES_IN_A_REGISTER = 0 }; /* each part of a complex number has its own */
#else
#define INTEGERS(DO) DO(0), DO(1), DO(2), DO(3), DO(4), DO(5)
enum { INTEGER_REGISTERS = 6, BYTES_IN_A_REGISTER = 8 };
#endif
#define VECTORS(DO) DO(0), DO(1), DO(2), DO(3), DO(4), DO(5), DO(6), DO(7)
#define WORDS(DO) \
    DO(0), DO(1), DO(2), DO(3), DO(4), DO(5), DO(6), DO(7), DO(8), DO(9), \
    DO(10), DO(11), DO(12), DO(13), DO(14), DO(15), DO(16), DO(17), DO(18), DO(19)
// clang-format on

struct call_frame {
    vector vectors[VECTOR_REGISTERS];
    uint64_t integers[INTEGER_REGISTERS + STACK_WORDS];
};

#define INTEGER_PARAMETER(n) uint64_t i##n
#define VECTOR_PARAMETER(n) vector v##n
#define WORD_PARAMETER(n) uint64_t s##n
#define INTEGER_NAME(n) i##n
#define VECTOR_NAME(n) v##n
#define INTEGER_VALUE(n) self->integers[n]
#define VECTOR_VALUE(n) self->vectors[n]
#define WORD_VALUE(n) self->integers[INTEGER_REGISTERS + (n)]
#define REGISTERS INTEGERS(INTEGER_PARAMETER), VECTORS(VECTOR_PARAMETER)

/* A float is the lower half of such a double, on both kinds of processor. */
typedef union {
    intptr_t bits;
    double real;
} result;

intptr_t frame_forward(const call_frame *self, const hook *to) {
#define CALL_AS(type)                                                                              \
    ((type(*)(REGISTERS, WORDS(WORD_PARAMETER)))to->real)(                                         \
        INTEGERS(INTEGER_VALUE), VECTORS(VECTOR_VALUE), WORDS(WORD_VALUE))
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return to->returns_real ? (result){.real = CALL_AS(double)}.bits : CALL_AS(intptr_t);
}

intptr_t frame_forward_with(const call_frame *self, const hook *to, size_t position,
                            uint64_t value) {
    call_frame changed = *self;
    changed.integers[position] = value;
    return frame_forward(&changed, to);
}

/* Words past the last argument are the caller's own frame, which it does no harm to read. */
__attribute__((noinline)) static intptr_t enter(REGISTERS, size_t position, va_list *stack) {
    call_frame frame = {.vectors = {VECTORS(VECTOR_NAME)}, .integers = {INTEGERS(INTEGER_NAME)}};
    for (size_t i = 0; i < STACK_WORDS; i++)
        frame.integers[INTEGER_REGISTERS + i] = va_arg(*stack, uint64_t); // NOLINT(*valist*)
    return agent_dispatch(&agent_hooks[position], &frame);
}

/* A position is a multiple of 256, and four digits in base 4. */
#define THUNK(type, member, a, b, c, d, e)                                                         \
    static type thunk_##a##b##c##d##e(REGISTERS, ...) {                                            \
        va_list stack;                                                                             \
        va_start(stack, v7);                                                                       \
        result got = {enter(INTEGERS(INTEGER_NAME), VECTORS(VECTOR_NAME),                          \
                            ((((a)*4 + (b)) * 4 + (c)) * 4 + (d)) * 4 + (e), &stack)};             \
        va_end(stack);                                                                             \
        return got.member;                                                                         \
    }
#define INTEGER_THUNK(...) THUNK(intptr_t, bits, __VA_ARGS__)
#define REAL_THUNK(...) THUNK(double, real, __VA_ARGS__)
#define THUNK_NAME(a, b, c, d, e) (void (*)(void)) thunk_##a##b##c##d##e,

// clang-format off
#define TIMES_4(DO, ...) DO(__VA_ARGS__, 0) DO(__VA_ARGS__, 1) DO(__VA_ARGS__, 2) DO(__VA_ARGS__, 3)
#define TIMES_16(...) TIMES_4(__VA_ARGS__, 0) TIMES_4(__VA_ARGS__, 1) TIMES_4(__VA_ARGS__, 2) TIMES_4(__VA_ARGS__, 3)
#define TIMES_64(...) TIMES_16(__VA_ARGS__, 0) TIMES_16(__VA_ARGS__, 1) TIMES_16(__VA_ARGS__, 2) TIMES_16(__VA_ARGS__, 3)
#define TIMES_256(...) TIMES_64(__VA_ARGS__, 0) TIMES_64(__VA_ARGS__, 1) TIMES_64(__VA_ARGS__, 2) TIMES_64(__VA_ARGS__, 3)
#define ALL_THUNKS(INTEGER, REAL) \
    TIMES_256(INTEGER, 0) TIMES_256(INTEGER, 1) TIMES_256(INTEGER, 2) TIMES_256(INTEGER, 3) \
    TIMES_256(INTEGER, 4) TIMES_256(INTEGER, 5) TIMES_256(REAL, 6)
// clang-format on

ALL_THUNKS(INTEGER_THUNK, REAL_THUNK)

uintptr_t thunk_address(size_t position) {
    static void (*const thunks[THUNK_COUNT])(void) = {ALL_THUNKS(THUNK_NAME, THUNK_NAME)};
    return (uintptr_t)thunks[position];
}

const void *frame_vector(const call_frame *self, size_t position) {
    return &self->vectors[position];
}

uint64_t frame_integer(const call_frame *self, size_t position) {
    return self->integers[position];
}

/* No routine has enough scalars to fill the vector registers. A half is passed as an integer. */
void frame_decode(const call_frame *self, const watched_function *called, seen_call *call) {
    size_t integers = 0, vectors = 0, scalars = 0;
    for (size_t i = 0; i < called->argument_count; i++) {
        argument_kind kind = called->kinds[i];
        size_t size = (size_t)called->part_size * called->parts[i];
        if (kind == PASSED_SCALAR && called->part_size > sizeof(cl_half)) {
            size_t step = size <= BYTES_IN_A_REGISTER ? size : called->part_size;
            for (size_t at = 0; at < size; at += step)
                memcpy(call->scalars[scalars] + at, &self->vectors[vectors++], step);
            scalars++;
            continue;
        }
        uint64_t value = self->integers[integers++];
        if (kind == PASSED_SCALAR)
            memcpy(call->scalars[scalars++], &value, size);
        else
            call->values[i] = kind == PASSED_OPTION ? (uint32_t)value : value;
    }
    for (size_t i = 0; i < called->argument_count; i++)
        if (called->kinds[i] == PASSED_SCALARS && call->values[i] &&
            call->values[called->batch_argument])
            memcpy(call->scalars[scalars++], agent_pointer(call->values[i]),
                   (size_t)called->part_size * called->parts[i]);
}
