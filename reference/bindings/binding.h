/* A binding is one way into a library. This is what every process knows about it; caller.h
   has the worker's part, and binding_setup.h the supervisor's. */
#pragma once

#include "blas_case.h"
#include "scenario_row.h"
#include "table.h"

#define BINDING_ID(id, name, folder) BINDING_##id,
typedef enum { BINDINGS(BINDING_ID) BINDING_COUNT } binding_id;

/* What a binding lets its user do. Tests and cases say which of these they need. */
typedef enum {
    /* Operands are device buffers; a call takes a queue, and gives a status and an event. Without
       this, operands are arrays on the host. */
    CAN_QUEUES = 1 << 0,
    CAN_NULL_HANDLES = 1 << 1,
    CAN_OVERRIDE = 1 << 2, /* kernel parameters */
    CAN_CONTROL_CACHE = 1 << 3,
    CAN_NEGATIVE_SIZES = 1 << 4,
    CAN_NULL_REFERENCES = 1 << 5,
    CAN_SHORT_LISTS = 1 << 6, /* lists know their length, and may be too short for the call */
    CAN_SWITCH_EXCEPTIONS = 1 << 7,
    /* It promises what CBLAS does: sizes may be 0 and increments negative, every routine computes,
       and an invalid call goes to cblas_xerbla. */
    CAN_CBLAS = 1 << 8,
    CAN_ARRAY_OBJECTS = 1 << 9,     /* operands know their shape, order and element type */
    CAN_NUMBERED_OPTIONS = 1 << 10, /* options are constants, and not keywords */
    /* It calls a host library, and not CLBlast. No run has bindings of both kinds. */
    CAN_ANY_BLAS = 1 << 11,
    /* Operands come with their lengths and with offsets, so one that does not fit must be refused.
     */
    CAN_SIZED_OPERANDS = 1 << 12,
} capability;

enum { MOST_BINDING_OPTIONS = 2 };

/* A command-line option that says where the binding is. Its value is a path, or a list of paths.
   Rows that have one of the same name share it, and have it at the same position. */
typedef struct {
    const char *name, *value, *help;
} binding_option;

/* How functions that CLBlast exports for arrays on the host follow from those of the C API. */
typedef struct {
    bool (*offers)(const function *called);
    const char *(*symbol)(const function *called);
    bool (*takes)(const function *called, const argument *which);
    bool (*takes_by_value)(const function *called, const argument *which);
    bool (*returns_result)(const function *called);
    /* The C API's number for a value of an option. */
    uint64_t (*option_number)(parameter_kind kind, uint64_t passed);
} host_convention;

/* Members after `language` may be 0. */
typedef struct binding {
    const char *name;     /* in test ids and for --binding */
    const char *title;    /* in sentences */
    const char *label;    /* at the head of a line in the verdict */
    const char *language; /* of its standalone programs, as --emit names it */
    unsigned capabilities;

    /* The binding through which it reaches CLBlast; NULL if it is CLBlast's innermost API. */
    const char *wraps;
    /* For one that is released apart from CLBlast: that product, its key in a list of defects, and
       the name of the runtime that it needs. KEY_version and runtime_version, in lower case, are
       properties of a report. */
    const char *product, *product_key, *runtime;
    binding_option options[MOST_BINDING_OPTIONS];

    /* A run can do without it: it gets only a sample of the quick tier and of the tuning sweep, it
       need not open unless it is named, and a defect that is listed for a test of the reference
       binding covers the same test of this one. */
    bool supplementary;
    /* It is tested only if --binding names it, or its first option is given. */
    bool on_request;
    /* It computes by itself, so the library under test and its defects have no part in it. */
    bool independent;
    /* What a message calls the function, if not by its name in clblast_c.h. Interned. */
    const char *(*symbol)(const function *called);
    /* Its worker is another program than that of the other bindings. */
    bool own_process;
    /* A call makes an event whether or not its caller wants one. */
    bool always_returns_event;

    /* For a call within its capabilities that it still cannot make: the end of a sentence that
       begins with its title. NULL for any other call. */
    const char *(*cannot_express)(const blas_case *call);
    /* Changes a generated case that it cannot make into a similar one, where there is one. */
    void (*adapt)(blas_case *call);
    /* For one that refuses every invalid call by an exception: how that one's name ends. */
    const char *(*exception_for)(const blas_case *call);

    /* For one that CLBlast exports under other names than those of clblast_c.h, and that `watch` is
       to see: how the function's symbol begins. Interned. */
    const char *(*symbol_prefix)(const function *called);
    const host_convention *on_host; /* likewise, for at most one binding */
    /* The scenarios that only it has. */
    const scenario *scenarios;
} binding;

extern const binding *const bindings[BINDING_COUNT];

/* Their names, ending in NULL. */
extern const char *const binding_words[];

#define FOR_EACH_BINDING(id) for (binding_id id = 0; id < BINDING_COUNT; id++)

/* BINDING_COUNT if `name` is NULL or no binding's. */
binding_id binding_named(const char *name);

static inline bool binding_can(const binding *self, unsigned needs) {
    return (needs & ~self->capabilities) == 0;
}

static inline bool binding_is_on_host(binding_id id) {
    return binding_can(bindings[id], CAN_ANY_BLAS);
}

/* A bit for each binding that a run of a host library, or else of CLBlast, has by default. */
unsigned binding_defaults(bool on_host);

/* A bit for each binding with that product_key, in any letter case. */
unsigned binding_of_product(const char *key);

/* The lowest of those that have a bit; for none, BINDING_REFERENCE. */
static inline binding_id binding_first(unsigned chosen) {
    return chosen ? (binding_id)g_bit_nth_lsf(chosen, -1) : BINDING_REFERENCE;
}

static inline const char *binding_symbol(binding_id id, const function *called) {
    return bindings[id]->symbol ? bindings[id]->symbol(called) : called->symbol;
}

/* The first binding that has the option which `id` has at that position. It holds the value. */
binding_id binding_option_owner(binding_id id, size_t position);

/* Whether `outer` is `inner`, or reaches CLBlast through it. */
bool binding_calls_through(binding_id outer, binding_id inner);

/* The capabilities that it takes to make this call. */
unsigned binding_needs(const blas_case *call);

/* Why the binding cannot make this call, as a sentence; NULL if it can. Interned. */
const char *binding_cannot_express(const binding *self, const blas_case *call);

/* The name of a report's property, such as "jni_calls" for the binding's name and "calls". NULL
   for a NULL `owner`. Interned. */
const char *binding_property(const char *owner, const char *what);
