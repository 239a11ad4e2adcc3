/* The one way in which a function says that it could not do its job. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets `error` to a message meant for the user. */
void fail_with(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same as an expression that is false, for `return fail(error, ...)`. */
#define fail(...) (fail_with(__VA_ARGS__), false)

/* And as one that is NULL. */
#define fail_null(...) (fail_with(__VA_ARGS__), NULL)
