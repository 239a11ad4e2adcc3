#include "outcome_store.h"

#include "files.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

/* The file has this line, and then one for each outcome: a key's checksum, a space, and JSON. */
#define FIRST_LINE "clblast-conform: the outcomes of an unfinished run\n"

struct outcome_store {
    char *path;
    FILE *file;
    GHashTable *outcomes; /* checksum to JSON text */
    GHashTable *held;
    GMutex lock;
    GCond released;
};

/* A line that was cut short has no end, and later gets one that leaves it no valid JSON. */
static void read_lines(outcome_store *self, char *text) {
    for (char *line = text, *end = NULL; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        char *space = strchr(line, ' ');
        if (space)
            g_hash_table_insert(self->outcomes, g_strndup(line, (size_t)(space - line)),
                                g_strdup(space + 1));
    }
}

static bool open_file(outcome_store *self, GError **error) {
    g_autofree char *text = NULL;
    bool resumes = g_file_get_contents(self->path, &text, NULL, NULL) && *text;
    if (resumes && !g_str_has_prefix(text, FIRST_LINE))
        return fail(error, "%s is in the way: this run keeps its progress under that name",
                    self->path);
    if (resumes)
        read_lines(self, text + strlen(FIRST_LINE));
    self->file = files_open(self->path, "a");
    return (self->file && fputs(resumes ? "\n" : FIRST_LINE, self->file) >= 0 &&
            fflush(self->file) == 0) ||
           fail(error, "cannot write %s: %s", self->path, g_strerror(errno));
}

outcome_store *outcome_store_open(const char *path, GError **error) {
    g_autoptr(outcome_store) self = g_new(outcome_store, 1);
    *self =
        (outcome_store){.path = g_strdup(path),
                        .outcomes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                        .held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return !path || open_file(self, error) ? g_steal_pointer(&self) : NULL;
}

void outcome_store_free(outcome_store *self) {
    g_clear_pointer(&self->file, fclose);
    g_hash_table_unref(self->outcomes);
    g_hash_table_unref(self->held);
    g_free(self->path);
    g_free(self);
}

unsigned outcome_store_size(outcome_store *self) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    return g_hash_table_size(self->outcomes);
}

static char *checksum_of(const char *key) {
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, key, -1);
}

outcome *outcome_store_get(outcome_store *self, const char *key) {
    g_autofree char *checksum = checksum_of(key);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    const char *text = g_hash_table_lookup(self->outcomes, checksum);
    g_autoptr(json_t) kept = text ? json_loads(text, 0, NULL) : NULL;
    return json_is_object(kept) ? outcome_from_json(kept) : NULL;
}

/* If the disk fills up, a resumed run has more to do, and nothing else is lost. */
void outcome_store_put(outcome_store *self, const char *key, const outcome *kept) {
    g_autoptr(json_t) message = outcome_to_json(kept);
    char *checksum = checksum_of(key), *text = json_dumps(message, JSON_COMPACT);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    if (self->file) {
        fprintf(self->file, "%s %s\n", checksum, text);
        fflush(self->file);
    }
    g_hash_table_replace(self->outcomes, checksum, text);
}

void outcome_store_hold(outcome_store *self, const char *program) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    while (g_hash_table_contains(self->held, program))
        g_cond_wait(&self->released, &self->lock);
    g_hash_table_add(self->held, g_strdup(program));
}

void outcome_store_release(outcome_store *self, const char *program) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    g_hash_table_remove(self->held, program);
    g_cond_broadcast(&self->released);
}

void outcome_store_finish(outcome_store *self) {
    g_clear_pointer(&self->file, fclose);
    g_clear_pointer(&self->file, fclose);
    if (self->path)
        g_remove(self->path);
}
