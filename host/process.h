/* This process: its name and arguments, its heap, and what it prints when it crashes. */
#pragma once

#include "shell.h"

#include <stdbool.h>

/* For `main` to call first: its arguments, as GLib takes the names of files. Standard output then
   gets the very bytes that are printed. */
char **process_begin(char **arguments);

/* As it was started. */
const char *process_name(void);

/* The shell that it was probably started from. */
shell_kind process_shell(void);

/* From now on a segmentation fault prints the innermost calls before it ends the process. */
void process_show_crashes(void);

/* From now on the heap keeps what is freed. Handing that back to the system between two cases
   would cost a page fault for every 4 KiB. */
void process_keep_freed_memory(void);

/* Whether memory gets huge pages is a matter of luck, and can change a kernel's speed several
 * times. */
void process_avoid_huge_pages(void);

/* From now on a thread of this process that is woken waits for its turn, and does not push aside
   the one that woke it. A driver on the CPU wakes its threads for every command. */
void process_favour_throughput(void);

/* The bytes that malloc has handed out. With another allocator in the process it never changes. */
long process_heap_in_use(void);
