/* The line between a parent and a child process: JSON objects, one on each line.

   The child answers each request in turn, and exits when the
   channel closes. An answer with "error" means that it could not do what was asked. An empty object
   is no answer but a sign of life. Before a step that may end it through no fault of what is
   tested, the child sends {"fallback": ANSWER}. That is the answer if it then dies or hangs;
   {"fallback": null} ends this. */
#pragma once

#include "support.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* A message as it travels. */
char *channel_line(const json_t *message);

/* In the child: false unless it has a channel, which its own children then do not inherit. */
bool channel_adopt(void);

/* In the child, from any thread. A sign of life restarts the clock of the parent's time-out. */
void channel_tell_parent(const json_t *message);
void channel_sign_of_life(void);

/* Removes the first whole line from `received` and returns its message, or NULL. */
json_t *channel_take(GString *received);

/* In the child: waits for a message. NULL at the end. `received` keeps what came with it. */
json_t *channel_next_request(GString *received);

/* A JSON string from bytes that need not be UTF-8, or JSON's null for NULL. */
json_t *channel_string(const char *text);

/* Sets a member to such a string. */
void channel_set(json_t *object, const char *name, const char *text);

/* A member's string, with the very bytes that channel_string was given; or NULL. */
const char *channel_text(const json_t *object, const char *name);

/* A member's whole number, or 0; and whether a member is true. */
size_t channel_count(const json_t *object, const char *name);
#define channel_flag(object, name) json_is_true(json_object_get(object, name))
