/* What `watch` shares with its agents, one of which runs in each process of the watched program.

   They all map one file, the call_table. An agent counts every call there, so the counts outlive a
   crash. To have a call checked it sends messages, each over a connection of its own, and waits for
   the answer. The agent knows nothing about BLAS: the table tells it each function's arguments, and
   a capture_plan which bytes to read. */
#pragma once

#include "disguise_answers.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Holds the path of the table's file. */
#define AGENT_VARIABLE "CLBLAST_CONFORM_WATCH"

enum {
    AGENT_ARGUMENTS = 26,
    AGENT_OPERANDS = 5,
    AGENT_FUNCTIONS = 256,
    AGENT_MOST_SHAPES = 10000,
    AGENT_SLOTS = 1 << 14,
    AGENT_FILES = 16,
    AGENT_CALLS_AT_ONCE = 1024,
    AGENT_PATH = 1024,
    AGENT_LONGEST_BATCH = 1 << 16,
    AGENT_FIRST_CHECKS = 3, /* of each shape */
    AGENT_DEVICES = 16,
    AGENT_OVERRIDES = 128,
    AGENT_PARAMETERS = 16,
};

typedef enum {
    PASSED_OPTION,
    PASSED_SIZE,
    PASSED_OFFSET,
    PASSED_SCALAR,
    PASSED_INPUT, /* a buffer */
    PASSED_OUTPUT,
    PASSED_OFFSETS, /* a list with one for each item of a batch */
    PASSED_SCALARS,
    PASSED_QUEUE,
    PASSED_OTHER,
} argument_kind;

typedef struct {
    char c_symbol[48], cxx_prefix[80];
    /* A symbol of the releases in which the function has these arguments, or "". */
    char needs[48];
    bool computes;  /* it is a routine */
    bool overrides; /* it is OverrideParameters */
    uint8_t argument_count, batch_argument;
    uint8_t kinds[AGENT_ARGUMENTS];
    uint8_t parts[AGENT_ARGUMENTS]; /* of a scalar: 1 or 2 */
    uint8_t part_size;              /* in bytes */
} watched_function;

/* The arguments of one call. A scalar, or the first of a list, is in `scalars`, in their order. */
typedef struct {
    uint32_t function, library; /* positions in the table */
    uint64_t values[AGENT_ARGUMENTS];
    unsigned char scalars[2][16];
} seen_call;

/* Why a call that was due for a check had none. */
typedef enum {
    UNCHECKED_HELD,
    UNCHECKED_OUT_OF_ORDER,
    UNCHECKED_SHARED,
    UNCHECKED_UNREADABLE,
    UNCHECKED_TOO_LARGE,
    UNCHECKED_NO_ROOM,
    UNCHECKED_UNJUDGEABLE,
    UNCHECKED_REASONS,
} unchecked_reason;

/* The calls that differ at most in their buffers, and in offsets and scalars other than 0. */
typedef struct {
    _Atomic uint64_t key; /* 0 while the slot is free */
    atomic_bool filled;
    seen_call first;
    _Atomic uint64_t calls, refused, due, host_nanoseconds;
    _Atomic uint64_t unchecked[UNCHECKED_REASONS];
} shape_slot;

typedef struct {
    _Atomic uint32_t count;
    char paths[AGENT_FILES][AGENT_PATH];
} file_list;

/* The arguments of one call of OverrideParameters. */
typedef struct {
    char kernel[32];
    int precision;
    size_t count;
    char names[AGENT_PARAMETERS][32];
    size_t values[AGENT_PARAMETERS];
} agent_override;

/* What a library did in a disguise. */
typedef struct {
    atomic_bool called; /* one of its routines was */
    atomic_bool asked;  /* for the device's name, and so got the other one */
    atomic_bool refused[AGENT_OVERRIDES];
} seen_library;

/* For --as-device. */
typedef struct {
    bool is_on;
    disguise_answers answers;
    /* The names of the real devices that have the shuffles which the emulated one would use. */
    uint32_t shuffling_count;
    char shuffling[AGENT_DEVICES][128];
    /* The parameters of a source tree, for each library. */
    uint32_t override_count;
    agent_override overrides[AGENT_OVERRIDES];
    seen_library libraries[AGENT_FILES]; /* in the order of the table's list of them */
} agent_disguise;

typedef struct {
    char socket_name[64]; /* in the abstract namespace */
    char folder[AGENT_PATH];
    bool check_all, check_out_of_order;
    uint32_t function_count;
    watched_function functions[AGENT_FUNCTIONS];
    agent_disguise disguise;

    _Atomic uint32_t processes, shape_count;
    atomic_bool out_of_thunks, unread_override;
    /* Those that export CLBlast's functions, and the others that build OpenCL programs. */
    file_list libraries, compiling_files;
    /* The slot of the latest call plus 1. */
    _Atomic uint32_t latest;
    /* For each call that has not returned: its process in the upper half, and its slot in the
     * lower. */
    _Atomic uint64_t running[AGENT_CALLS_AT_ONCE];
    /* Each process that has made a call, until it has exited or become another program. */
    _Atomic uint64_t callers[AGENT_CALLS_AT_ONCE];
    /* For each function that is no routine, the latest error that it returned, or 0. */
    _Atomic int32_t refusals[AGENT_FUNCTIONS];
    /* Behind the hash table is a slot for each function, for its shapes past the limit. */
    shape_slot slots[AGENT_SLOTS + AGENT_FUNCTIONS];
} call_table;

typedef enum {
    MESSAGE_BEFORE,   /* is answered by a capture_plan */
    MESSAGE_AFTER,    /* the capture is complete, or was given up */
    MESSAGE_REFUSED,  /* the library has returned an error */
    MESSAGE_OVERRIDE, /* the text of one override follows */
} message_type;

typedef struct {
    uint64_t size;
    uint64_t whole, origin; /* the buffer that a sub-buffer is part of; else itself and 0 */
    bool foreign;           /* of another context than the queue */
} seen_buffer;

/* With --as-device the vendor and the type are the emulated ones, which decide the kernels' paths.
 */
typedef struct {
    char name[128], platform[128], vendor[128], profile[32], version[64];
    uint64_t type, fp_config;
} seen_device;

/* It is followed by `extra` bytes: for a batch, its lists in the order of the arguments. */
typedef struct {
    uint32_t type, slot;
    uint64_t extra;
    seen_call call;
    bool has_queue;
    seen_buffer buffers[AGENT_OPERANDS];
    seen_device device;
    int32_t status;
    uint64_t capture;
    bool captured;
    double seconds; /* from the call until the device had finished */
} agent_message;

/* The file FOLDER/capture-NUMBER begins with this, the message and its lists. */
typedef struct {
    uint64_t number; /* 0 if the call is not to be captured */
    uint64_t file_size;
    /* For each operand, a range of its buffer, and where the file has it before and after. */
    struct {
        uint64_t origin, size, before, after;
    } parts[AGENT_OPERANDS];
} capture_plan;
