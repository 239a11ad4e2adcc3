/* This process: its name, its heap, its threads, and what it prints when it crashes. */
#pragma once

#include <stdbool.h>

/* As it was started. */
const char *process_name(void);

/* From now on a segmentation fault prints the innermost calls before it ends the process. */
void process_show_crashes(void);

/* From now on the heap keeps what is freed. Handing that back to the system between two cases
   would cost a page fault for every 4 KiB. */
void process_keep_freed_memory(void);

/* Whether memory gets huge pages is a matter of luck, and can change a kernel's speed several
 * times. */
void process_avoid_huge_pages(void);

/* The bytes that malloc has handed out. With another allocator in the process it never changes. */
long process_heap_in_use(void);

/* Holds threads back until `count` of them wait, and then lets them go at once. */
typedef struct thread_barrier thread_barrier;
thread_barrier *thread_barrier_new(unsigned count);
void thread_barrier_wait(thread_barrier *self);
void thread_barrier_free(thread_barrier *self);
