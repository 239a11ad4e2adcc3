#include "step_file.h"

#include "channel.h"
#include "files.h"

#include <glib/gstdio.h>

enum { MICROSECONDS_BETWEEN_SIGNS = 50000 };

static FILE *file;

void step_file_open(const char *path) {
    file = files_open(path, "w");
}

/* Each call has the whole time limit, also among many that are slow. */
static void show_life(void) {
    static gint64 shown_at;
    gint64 now = g_get_monotonic_time();
    if (now - shown_at < MICROSECONDS_BETWEEN_SIGNS)
        return;
    shown_at = now;
    channel_sign_of_life();
}

void step_file_note(size_t step) {
    static size_t noted;
    if (!file || step == noted)
        return;
    noted = step;
    if (fseek(file, 0, SEEK_SET) == 0 && fputc((int)step, file) != EOF)
        fflush(file);
    show_life();
}

size_t step_file_take(const char *path) {
    g_autofree char *bytes = NULL;
    size_t step = g_file_get_contents(path, &bytes, NULL, NULL) ? (unsigned char)*bytes : 0;
    g_remove(path);
    return step;
}
