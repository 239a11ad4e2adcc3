/* What the interposer's files share. */
#pragma once

#include "dynamic.h"
#include "interposer.h"

/* Calls the loader's own function of that name. A driver that is preloaded, as Oclgrind is, then
   calls OpenCL's names itself; those calls are neither traced nor counted. */
#define FORWARD(name, ...)                                                                         \
    G_GNUC_EXTENSION({                                                                             \
        static void *next;                                                                         \
        if (!g_atomic_pointer_get(&next))                                                          \
            g_atomic_pointer_set(&next, dynamic_next_symbol(#name));                               \
        opencl_trace *suspended = interposer_enter_driver();                                       \
        __auto_type answer = ((__typeof__(&name))g_atomic_pointer_get(&next))(__VA_ARGS__);        \
        interposer_leave_driver(suspended);                                                        \
        answer;                                                                                    \
    })

opencl_trace *interposer_enter_driver(void);
void interposer_leave_driver(opencl_trace *suspended);
bool interposer_is_in_driver(void);

/* For passing on a list of arguments that stands in parentheses. */
#define UNWRAP(...) __VA_ARGS__

/* The trace of this thread, or NULL. */
extern _Thread_local opencl_trace *interposer_current;

void interposer_count(object_kind kind, int change);
void interposer_count_build(bool of_source);

/* Counts the object unless it is NULL, and returns it. */
void *interposer_created(object_kind kind, void *object);

/* The " NAME=1 NAME=2" that a program made from source defines, interned; else NULL. */
const char *interposer_parameters_of(cl_program program);
