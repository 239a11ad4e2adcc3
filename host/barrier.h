#pragma once

/* Holds threads back until `count` of them wait, and then lets them go at once. */
typedef struct thread_barrier thread_barrier;
thread_barrier *thread_barrier_new(unsigned count);
void thread_barrier_wait(thread_barrier *self);
void thread_barrier_free(thread_barrier *self);
