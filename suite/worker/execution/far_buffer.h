/* A buffer of many gigabytes, of which only a few windows are filled and read back: those that hold
   a compacted operand, and those that its indices would reach if they were cut to 32 bits. */
#pragma once

#include "queue.h"

typedef struct far_buffer far_buffer;

/* The call is to get a sub-buffer of `size` bytes. NULL, with a finding or a reason to skip, if
   that cannot be made. The operand must outlast the buffer. */
far_buffer *far_buffer_new(const device_queue *where, const problem_operand *operand,
                           size_t component_size, size_t size, outcome *result);
void far_buffer_free(far_buffer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(far_buffer, far_buffer_free)

cl_mem far_buffer_passed(const far_buffer *self);

/* The operand's image as the call left it, for g_free; NULL with a finding if it cannot be read. A
   change in another window is a finding too. */
unsigned char *far_buffer_download(const far_buffer *self, cl_command_queue queue, outcome *result);
