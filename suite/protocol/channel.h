/* The line between the supervisor and a worker: JSON objects, one on each line.

   The worker gets its set-up as its one argument and the channel as descriptor 3. It answers each
   request in turn, and exits when the channel closes. An answer with "error" means that it could
   not do what was asked. An empty object is no answer but a sign of life, sent as each call begins
   and while the driver compiles.

   {"do": "devices", "avoid": {...}}                     {"devices": [...]}
   {"do": "describe", "binding": B}                      what was loaded
   {"do": "convention", "binding": "direct"}             how the library takes a cl_float2
   {"do": "parameters", "binding": B, "function": F}     what F's program defines
   {"do": "tuned", ..., "defines": TEXT}                 whether the device has its own entry
   {"do": "case", "binding": B, "case": TEXT}            an outcome
   {"do": "scenario", "binding": B, "name": N, ...}      an outcome

   A scenario may use the devices whose ids are in "available"; without that member, PoCL's virtual
   ones. Before a step that may end the process through no fault of CLBlast, the worker sends
   {"fallback": ANSWER}. That is the answer if it then dies or hangs; {"fallback": null} ends this.
 */
#pragma once

#include "fail.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum { CHANNEL_DESCRIPTOR = 3 };

/* The "platform_name" of PoCL's devices. */
#define CHANNEL_POCL_PLATFORM "Portable Computing Language"

/* False if the other end has gone. */
bool channel_send(int descriptor, const json_t *message);

/* Removes the first whole line from `received` and returns its message, or NULL. */
json_t *channel_take(GString *received);

/* Appends what one read gives; false at the end. */
bool channel_receive(int descriptor, GString *received);

/* A JSON string from bytes that need not be UTF-8, or JSON's null for NULL. */
json_t *channel_string(const char *text);

/* A member's string, with the very bytes that channel_string was given; or NULL. */
const char *channel_text(const json_t *object, const char *name);

/* A member's whole number, or 0. */
size_t channel_count(const json_t *object, const char *name);
