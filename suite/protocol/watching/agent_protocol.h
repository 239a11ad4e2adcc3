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

/* How the mangled names of the C++ API begin. */
#define AGENT_CXX_PREFIX "_ZN7clblast"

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
    AGENT_STARTS = 64,
    AGENT_SYMBOLS = 32,
    AGENT_NAME = 64,
    AGENT_THROWN = 1, /* in place of a status, for a call that ended in a C++ exception */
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

/* How the function of the Netlib API takes an argument of the C API. */
typedef enum {
    HOST_ABSENT,
    HOST_INT,
    HOST_POINTER,
    HOST_REAL,
    HOST_LAST_POINTER, /* after all the others */
    HOST_RETURNED_INT,
    HOST_RETURNED_REAL,
} host_form;

typedef struct {
    char c_symbol[48], cxx_prefix[80], host_symbol[32];
    /* A symbol of the releases in which the function has these arguments, or "". */
    char needs[48];
    bool computes;  /* it is a routine */
    bool overrides; /* it is OverrideParameters */
    uint8_t argument_count, batch_argument;
    uint8_t kinds[AGENT_ARGUMENTS], host_forms[AGENT_ARGUMENTS];
    uint8_t parts[AGENT_ARGUMENTS]; /* of a scalar: 1 or 2 */
    uint8_t part_size;              /* in bytes */
} watched_function;

/* The arguments of one call. A scalar, or the first of a list, is in `scalars`, in their order. */
typedef struct {
    uint32_t function, library; /* positions in the table */
    bool on_host;               /* it is of the Netlib API, and its buffers are addresses */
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

/* The bit of a slot's key that is set for calls on the host. */
#define AGENT_KEY_ON_HOST UINT64_C(2)

/* The calls that differ at most in their buffers, and in offsets and scalars other than 0. */
typedef struct {
    _Atomic uint64_t key; /* 0 while the slot is free */
    atomic_bool filled;
    seen_call first;
    _Atomic uint64_t calls, refused, due, host_nanoseconds;
    /* The calls that launched a kernel for the first time. Theirs, and all building of programs, is
       not among the host's time. */
    _Atomic uint64_t first_launches, compile_nanoseconds;
    _Atomic uint64_t unchecked[UNCHECKED_REASONS];
    /* How often MESSAGE_UNORDERED was sent, and whether one was found to be a fault. */
    _Atomic uint64_t suspected;
    atomic_bool unordered;
} shape_slot;

/* A call that has not returned. */
typedef struct {
    _Atomic uint32_t process; /* 0 while the place is free */
    atomic_bool filled;
    atomic_bool disturbed; /* another thread's call has written to one of its buffers meanwhile */
    atomic_bool threw;     /* a C++ exception is on its way out of the call */
    /* While the agent asks OpenCL about one of the call's handles: its position plus 1. */
    _Atomic uint32_t examined;
    uint32_t slot;
    uint64_t capture; /* the number of the file that has its operands from before, or 0 */
    seen_call call;
} running_call;

/* A process, from when the dynamic loader begins on it until it ends in order. */
typedef struct {
    _Atomic uint32_t process; /* 0 while the place is free */
    bool loaded;              /* with all the libraries that it needs to start */
    char program[AGENT_PATH], loader[AGENT_PATH], library_path[AGENT_PATH];
    char sought[AGENT_PATH]; /* the library that the loader is looking for, or "" */
} seen_start;

/* A symbol with a name like OpenCL's, in a file that comes before OpenCL. */
typedef struct {
    char name[AGENT_NAME], file[AGENT_PATH];
    bool is_function;
} seen_symbol;

/* With --as-device the vendor and the type are the emulated ones, which decide the kernels' paths.
 */
typedef struct {
    char name[128], platform[128], vendor[128], profile[32], version[64];
    uint64_t type, fp_config, largest_buffer;
} seen_device;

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
    running_call running[AGENT_CALLS_AT_ONCE];
    _Atomic uint32_t running_end; /* past the last place that was ever taken */
    seen_device host_device;      /* that of the latest call on the host */
    seen_start starts[AGENT_STARTS];
    _Atomic uint32_t symbol_count;
    seen_symbol symbols[AGENT_SYMBOLS];
    /* Each process that has made a call, until it has exited or become another program. */
    _Atomic uint64_t callers[AGENT_CALLS_AT_ONCE];
    /* For each function that is no routine, the latest error that it returned, or 0. */
    _Atomic int32_t refusals[AGENT_FUNCTIONS];
    /* Behind the hash table is a slot for each function, for its shapes past the limit. */
    shape_slot slots[AGENT_SLOTS + AGENT_FUNCTIONS];
} call_table;

typedef enum {
    MESSAGE_BEFORE,    /* is answered by a capture_plan */
    MESSAGE_AFTER,     /* the capture is complete, or was given up */
    MESSAGE_REFUSED,   /* the library has returned an error */
    MESSAGE_OVERRIDE,  /* the text of one override follows, which the library took or refused */
    MESSAGE_UNORDERED, /* the call and something else use one buffer, and neither waits */
} message_type;

typedef struct {
    uint64_t size;
    uint64_t whole, origin; /* the buffer that a sub-buffer is part of; else itself and 0 */
    uint64_t flags;         /* its cl_mem_flags */
    bool foreign;           /* of another context than the queue */
    bool is_image;
} seen_buffer;

/* What one of the program's OpenCL commands does to one buffer, in bytes. */
typedef struct {
    char command[32];
    bool writes;
    uint64_t buffer, origin, width, rows, row_pitch, slices, slice_pitch;
} seen_transfer;

/* A use of buffers: a transfer if it has a command, or else a call. */
typedef struct {
    seen_transfer transfer;
    seen_call call;
} seen_use;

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
    /* From the call until the device had finished, without building; 0 for a first launch. */
    double seconds;
    int32_t precision; /* of an override */
    seen_use other;    /* for MESSAGE_UNORDERED */
    bool other_is_earlier, on_one_queue;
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
