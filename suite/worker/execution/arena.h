/* Device memory that serves case after case. It has a twin on the host, from which it is filled and
   in which it is judged. The operands of a call lie side by side, and so travel in one transfer. */
#pragma once

#include "queue.h"

enum { LARGEST_LOAN_BYTES = 1 << 23 };

typedef struct arena arena;

typedef struct {
    struct arena_block *block; /* NULL if nothing is lent */
    cl_mem buffer;
    size_t origin, size; /* within the buffer; the size includes what aligns the next loan */
    unsigned char *host; /* the twin of those bytes */
    const unsigned char *source; /* from which they are sent: the twin, or the arena's poison */
} arena_loan;

/* The queue must outlast the arena, and the arena its loans. */
arena *arena_new(const device_queue *where, size_t alignment);
void arena_free(arena *self);

/* That many bytes of element_poison, which differ with `salt` and last as long as the arena. A loan
   of them is sent to the device as it lies. NULL if they are too many. */
const void *arena_poison(arena *self, size_t component_size, size_t size, size_t salt);

/* It begins with these bytes. False, with a finding, if OpenCL refuses. */
bool arena_lend(arena *self, const void *bytes, size_t size, arena_loan *loan, outcome *result);
void arena_take_back(const arena_loan *loan);

typedef enum { TO_DEVICE, TO_HOST } transfer_way;

/* Enqueues the copying between these loans and their twins, neighbours together. */
cl_int arena_transfer(const arena_loan *loans, size_t count, transfer_way way,
                      cl_command_queue queue);
