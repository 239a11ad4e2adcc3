#include "child.h"

#include "interrupt.h"
#include "spawned.h"

#include <string.h>

enum { KEPT_HEAD = 16 << 10, KEPT_TAIL = 8 << 10, PIPE_CAPACITY = 64 << 10 };

struct child {
    spawned *process;
    bool reaped;
    int status;
    GString *received, *output;
};

/* A JVM adopts the locale for its whole process. In the C locale it finds no jar whose path has an
   accent, and in a German one printf writes commas. */
static GStrv with_neutral_locale(char **environment) {
    return g_environ_setenv(environment ? g_strdupv(environment) : g_get_environ(), "LC_ALL",
                            "C.UTF-8", true);
}

child *child_start(char **arguments, char **environment, GError **error) {
    g_auto(GStrv) variables = with_neutral_locale(environment);
    spawned *process = spawned_start(arguments, variables, error);
    if (!process)
        return NULL;
    return NEW(child, .process = process, .received = g_string_new(NULL),
               .output = g_string_new(NULL));
}

/* One call empties the pipe, but a flood cannot keep it busy. Lines end in a newline alone. */
static void read_output(child *self) {
    char bytes[PIPE_CAPACITY];
    size_t count = spawned_read_output(self->process, bytes, sizeof bytes);
    for (size_t i = 0; i < count; i++)
        if (bytes[i] != '\r')
            g_string_append_c(self->output, bytes[i] ? bytes[i] : (char)' ');
    if (self->output->len > KEPT_HEAD + KEPT_TAIL)
        g_string_erase(self->output, KEPT_HEAD, (gssize)self->output->len - KEPT_HEAD - KEPT_TAIL);
}

static void reap(child *self) {
    if (self->reaped)
        return;
    self->status = spawned_reap(self->process);
    self->reaped = true;
    read_output(self);
}

void child_free(child *self) {
    reap(self);
    spawned_free(self->process);
    g_string_free(self->received, true);
    g_string_free(self->output, true);
    g_free(self);
}

static gint64 deadline_in(double seconds) {
    return g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
}

static child_state await(child *self, double seconds, json_t **answer, json_t **fallback) {
    gint64 deadline = deadline_in(seconds);
    while (!interrupt_requested()) {
        g_autoptr(json_t) message = channel_take(self->received);
        if (json_object_get(message, "fallback")) {
            json_decref(*fallback);
            *fallback = json_incref(json_object_get(message, "fallback"));
        } else if (message && answer && json_object_size(message) > 0) {
            *answer = g_steal_pointer(&message);
            return CHILD_ANSWERED;
        }
        if (message) {
            deadline = deadline_in(seconds);
            continue;
        }
        if (g_get_monotonic_time() > deadline)
            return CHILD_TIMED_OUT;
        if (spawned_wait(self->process, self->received))
            return CHILD_ENDED;
        /* What it printed before it answered is in the pipe by now. */
        read_output(self);
    }
    return CHILD_INTERRUPTED;
}

void child_send(child *self, const json_t *request) {
    g_string_truncate(self->output, 0);
    g_autofree char *line = request ? channel_line(request) : NULL;
    if (line)
        spawned_send(self->process, line, strlen(line));
}

child_state child_ask(child *self, const json_t *request, double seconds, json_t **answer) {
    child_send(self, request);
    return child_await(self, seconds, answer);
}

child_state child_await(child *self, double seconds, json_t **answer) {
    g_autoptr(json_t) fallback = NULL;
    child_state state = await(self, seconds, answer, &fallback);
    if (state != CHILD_ANSWERED)
        reap(self);
    if ((state == CHILD_ENDED || state == CHILD_TIMED_OUT) && answer && json_is_object(fallback)) {
        *answer = g_steal_pointer(&fallback);
        return CHILD_ANSWERED;
    }
    return state;
}

child_state child_finish(child *self, double seconds) {
    spawned_close(self->process);
    return child_ask(self, NULL, seconds, NULL);
}

int child_status(const child *self) {
    return self->status;
}

char *child_describe_end(const child *self) {
    return spawned_describe_status(self->status);
}

bool child_was_killed(const child *self) {
    return spawned_status_is_kill(self->status);
}

const char *child_output(const child *self) {
    return self->output->str;
}

size_t child_resident_bytes(const child *self) {
    return spawned_resident_bytes(self->process);
}
