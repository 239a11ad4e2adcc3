/* A call as an application made it. Unlike a case, it may be invalid, and each item of a batch may
   have any offsets and scalars. */
#pragma once

#include "agent_protocol.h"
#include "binding.h"
#include "storage.h"

typedef struct {
    const function *function;
    const agent_message *message;
    /* For each argument that is a list, its bytes; NULL if the lists were not seen. */
    const unsigned char *lists[MAX_ARGUMENTS];
    size_t items;
    /* Its first item at offset 0, as a batch of one. */
    blas_case shape;
    /* For each input, by how much its leading dimension is below the least that `shape` can have.
     */
    size_t shortfalls[MAX_OPERANDS];
} real_call;

/* The binding whose rules the call has to keep, and through which it can be made again. */
binding_id real_call_binding(const seen_call *seen);

/* `lists` has the message's `extra` bytes, and both must outlive the call. False, naming the
   argument, if an option, a size or a step is invalid. */
bool real_call_read(real_call *self, const agent_message *message, const unsigned char *lists,
                    GError **error);

/* Of one item at offset 0. */
storage real_call_storage(const real_call *self, size_t operand);

/* False if a size of 0 keeps the call from touching the operand. */
bool real_call_uses(const real_call *self, size_t operand);

/* In elements. */
size_t real_call_offset(const real_call *self, size_t operand, size_t item);
double complex real_call_scalar(const real_call *self, parameter_kind which, size_t item);

/* The buffer as it was passed. */
uint64_t real_call_handle(const real_call *self, size_t operand);

/* In bytes. */
size_t real_call_element_size(const real_call *self, size_t operand);

/* The elements from the first of any item to past the last of any. `end` is SIZE_MAX if an offset
   is absurdly large. */
void real_call_range(const real_call *self, size_t operand, size_t *start, size_t *end);

/* The nearest case. It differs only for a listed batch, whose items it spaces evenly and whose
   scalars it derives from the first, and whose short leading dimensions it makes the least. */
blas_case real_call_case(const real_call *self);

/* The arguments as they were passed, for a call that no case can express. */
char *real_call_arguments(const seen_call *seen);
