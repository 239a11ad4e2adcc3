/* An operand with a huge offset, increment, leading dimension or stride is nearly all gaps. The
   host keeps it with those gaps narrowed, and only the device has it at its real size. */
#pragma once

#include "blas_case.h"

/* The call as the host keeps it. For most calls that is the call itself. */
blas_case compaction_of(const blas_case *call);

/* Elements that are adjacent both on the host and on the device. The two starts count from the
   start of the buffer, so those of the guard region before it are negative. */
typedef struct {
    ptrdiff_t on_host, on_device, length;
} stretch;

/* An array of stretch, in order, that covers the compacted operand and `guard` elements on each
   side. NULL if the operand is not compacted. */
GArray *compaction_stretches(const blas_case *call, size_t operand, size_t guard);

/* Where the device has the element that the host keeps at `on_host`. `stretches` may be NULL. */
ptrdiff_t compaction_locate(const GArray *stretches, ptrdiff_t on_host);
