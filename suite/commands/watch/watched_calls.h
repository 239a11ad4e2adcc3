/* What is learnt about a program's calls while it runs, from its agents' messages. */
#pragma once

#include "agents.h"
#include "child.h"
#include "device.h"
#include "outcome.h"

/* The first call of a shape that went wrong in the library, unless a later one says more. */
typedef struct {
    blas_case call;
    seen_call seen;
    seen_device device;
    outcome *came;
    char *capture; /* its file, if that was kept */
} wrong_call;

void wrong_call_free(wrong_call *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(wrong_call, wrong_call_free)

/* Whether all that was found are writes beside the result, which another queue may have made. */
bool wrong_call_is_doubtful(const wrong_call *self);

/* The one of these devices that a program used, or NULL. */
const device *watched_device_among(const GPtrArray *devices, seen_device seen);

/* Beside each slot of the table that has had a message. Any pointer may be NULL. */
typedef struct {
    blas_case first; /* has no function until a valid call is seen */
    uint64_t checked, sampled, wrong, misused;
    double fastest, error_fraction;
    /* Of the first call that the program got wrong: why, its arguments, and the library's answer.
     */
    char *misuse, *misused_arguments;
    int misuse_status;
    char *race; /* what the program did not wait for */
    seen_device device;
    wrong_call *first_wrong;
    char *obstacle; /* why a capture could not be judged */
} shape_state;

typedef struct {
    agents *line;
    bool shows_data;
    double timeout;
    child *judge;
    GHashTable *states;     /* shape_state, by slot */
    GHashTable *overrides;  /* the text of each, by precision and kernel */
    char *refused_override; /* the text of the latest */
    GPtrArray *notes;
    bool noted_not_finite, noted_overflow;
    unsigned kept_captures;
    seen_device device; /* of the first call that had one */
} watched_calls;

watched_calls watched_calls_start(agents *line, bool shows_data, double timeout);
void watched_calls_clear(watched_calls *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(watched_calls, watched_calls_clear)

/* Its context is the watched_calls. */
message_handler watched_calls_take;

/* It is added if it is new. */
shape_state *watched_calls_state(const watched_calls *self, uint32_t slot);

/* The case of a slot's calls. False if they are invalid. */
bool watched_calls_case(const watched_calls *self, uint32_t slot, blas_case *call);

/* A call of that slot after which a process ended, without an outcome. `capture` is the number of
   its file, or 0. NULL if the call is invalid. */
wrong_call *watched_calls_last(const watched_calls *self, uint32_t slot, const seen_call *call,
                               uint64_t capture);

/* Why the device has no room for a call of that slot; or NULL. */
char *watched_calls_excess(const watched_calls *self, uint32_t slot, const seen_call *call);

/* That case's text, or else the arguments of the first of them. */
char *watched_calls_text(const watched_calls *self, uint32_t slot);
