#include "outcome_store.h"

#include "files.h"
#include "text_file.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

/* The file has this line, and then one for each outcome: the checksums of its run and of its key,
 and JSON, with spaces between. */
#define FIRST_LINE "clblast-conform: the outcomes of an unfinished run\n"

struct outcome_store {
    char *path;
    char *prefix; /* of this run's lines */
    FILE *file;
    GHashTable *outcomes; /* checksum to JSON text */
    GHashTable *held;
    GMutex lock;
    GCond released;
};

static char *checksum_of(const char *key) {
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, key, -1);
}

/* Takes this run's lines, and adds the rest to `others` unless that is NULL. A line that was cut
   short has no end, and later gets one that leaves it no valid JSON. */
static void read_lines(outcome_store *self, char *text, GString *others) {
    size_t skipped = strlen(self->prefix);
    for (char *line = text + strlen(FIRST_LINE), *end = NULL; (end = strchr(line, '\n'));
         line = end + 1) {
        *end = '\0';
        char *space = g_str_has_prefix(line, self->prefix) ? strchr(line + skipped, ' ') : NULL;
        if (space)
            g_hash_table_insert(self->outcomes,
                                g_strndup(line + skipped, (size_t)(space - line) - skipped),
                                g_strdup(space + 1));
        else if (others && *line)
            g_string_append_printf(others, "%s\n", line);
    }
}

static bool open_file(outcome_store *self, GError **error) {
    g_autofree char *text = NULL;
    bool resumes = g_file_get_contents(self->path, &text, NULL, NULL) && *text;
    if (resumes && !g_str_has_prefix(text, FIRST_LINE))
        return fail(error, "%s is in the way: this run keeps its progress under that name",
                    self->path);
    if (resumes)
        read_lines(self, text, NULL);
    self->file = files_open(self->path, "a");
    return (self->file && fputs(resumes ? "\n" : FIRST_LINE, self->file) >= 0 &&
            fflush(self->file) == 0) ||
           fail(error, "cannot write %s: %s", self->path, g_strerror(errno));
}

outcome_store *outcome_store_open(const char *path, const char *identity, GError **error) {
    g_autofree char *checksum = checksum_of(identity);
    g_autoptr(outcome_store) self = g_new(outcome_store, 1);
    *self =
        (outcome_store){.path = g_strdup(path),
                        .prefix = g_strdup_printf("%.12s ", checksum),
                        .outcomes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                        .held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return !path || open_file(self, error) ? g_steal_pointer(&self) : NULL;
}

void outcome_store_free(outcome_store *self) {
    g_clear_pointer(&self->file, fclose);
    g_hash_table_unref(self->outcomes);
    g_hash_table_unref(self->held);
    g_free(self->path);
    g_free(self->prefix);
    g_free(self);
}

unsigned outcome_store_size(outcome_store *self) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    return g_hash_table_size(self->outcomes);
}

outcome *outcome_store_get(outcome_store *self, const char *key) {
    g_autofree char *checksum = checksum_of(key);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    const char *text = g_hash_table_lookup(self->outcomes, checksum);
    g_autoptr(json_t) kept = text ? json_loads(text, 0, NULL) : NULL;
    return json_is_object(kept) ? outcome_from_json(kept) : NULL;
}

void outcome_store_put(outcome_store *self, const char *key, const outcome *kept,
                       GString *unsaved) {
    g_autoptr(json_t) message = outcome_to_json(kept);
    char *checksum = checksum_of(key), *text = json_dumps(message, JSON_COMPACT);
    g_string_append_printf(unsaved, "%s%s %s\n", self->prefix, checksum, text);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    g_hash_table_replace(self->outcomes, checksum, text);
}

/* If the disk fills up, a resumed run has more to do, and nothing else is lost. */
void outcome_store_save(outcome_store *self, const GString *unsaved) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    if (self->file && fputs(unsaved->str, self->file) >= 0)
        fflush(self->file);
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
    g_autofree char *text = NULL;
    if (!self->path || !g_file_get_contents(self->path, &text, NULL, NULL) ||
        !g_str_has_prefix(text, FIRST_LINE))
        return;
    g_autoptr(GString) others = g_string_new(FIRST_LINE);
    read_lines(self, text, others);
    if (g_str_equal(others->str, FIRST_LINE))
        g_remove(self->path);
    else
        text_file_write_with_mode(self->path, others->str, others->len, 0600, NULL);
}
