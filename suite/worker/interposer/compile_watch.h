/* Keeps a slow compile from being taken for a hung call. While the driver compiles, or the worker
   waits for its turn, a thread sends signs of life, which restart the supervisor's clock. */
#pragma once

#include <CL/cl.h>
#include <stdbool.h>

/* Starts the thread. It falls silent once one compile has taken `limit` seconds. */
void compile_watch_start(double limit);

/* Around a call of the driver that compiles. */
void compile_watch_enter(void);
void compile_watch_leave(void);

/* A CPU driver such as PoCL compiles a kernel again at its first launch, while the command is
   submitted and not yet running. So for such a device, launches are followed from `begin` to `end`.
 */
void compile_watch_begin_launches(bool on_cpu);
void compile_watch_end_launches(void);
bool compile_watch_follows_launches(void);

/* Takes over a reference to the event of a launch. */
void compile_watch_launch(cl_event event);
