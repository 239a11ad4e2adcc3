/* A call as an application made it. Unlike a case, it may be invalid, and each item of a batch may
   have any offsets and scalars. */
#pragma once

#include "agent_protocol.h"
#include "storage.h"

typedef struct {
    const function *function;
    const agent_message *message;
    /* For each argument that is a list, its bytes; NULL if the lists were not seen. */
    const unsigned char *lists[MAX_ARGUMENTS];
    size_t items;
    /* Its first item at offset 0, as a batch of one. */
    blas_case shape;
} real_call;

/* `lists` has the message's `extra` bytes, and both must outlive the call. False, naming the
   argument, if an option, a size or a step is invalid. */
bool real_call_read(real_call *self, const agent_message *message, const unsigned char *lists,
                    GError **error);

/* In elements. */
size_t real_call_offset(const real_call *self, size_t operand, size_t item);
double complex real_call_scalar(const real_call *self, parameter_kind which, size_t item);

/* In bytes. */
size_t real_call_element_size(const real_call *self, size_t operand);

/* The elements from the first of any item to past the last of any. `end` is SIZE_MAX if an offset
   is absurdly large. */
void real_call_range(const real_call *self, size_t operand, size_t *start, size_t *end);

/* The nearest case. It differs only for a listed batch, whose items it spaces evenly and whose
   scalars it derives from the first. */
blas_case real_call_case(const real_call *self);

/* The arguments as they were passed, for a call that no case can express. */
char *real_call_arguments(const seen_call *seen);
