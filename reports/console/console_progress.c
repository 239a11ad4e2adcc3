#include "console.h"

#include "files.h"

/* In a log the pauses double, up to one that no CI takes for a hang. */
enum { MOST_RED_LINES = 100, FIRST_PAUSE_SECONDS = 30, MOST_DOUBLINGS = 4 };

static unsigned logged_lines;

unsigned console_progress_lines(void) {
    return logged_lines;
}

#define ERASE_LINE "\r\033[K"

void console_progress_test(console_progress *self, const test_result *result) {
    if (!self->out || !verdict_is_red(result->verdict) || self->red++ >= MOST_RED_LINES)
        return;
    console_progress_end(self);
    fprintf(self->out, "%s %s\n", result->verdict == VERDICT_FAILED ? "FAIL " : "ERROR",
            result->id);
    fflush(self->out);
}

void console_progress_step(console_progress *self, const char *name) {
    bool terminal = self->out && files_is_terminal(self->out);
    gint64 now = g_get_monotonic_time(), pause = terminal
                                                     ? G_USEC_PER_SEC / 10
                                                     : (gint64)FIRST_PAUSE_SECONDS * G_USEC_PER_SEC
                                                           << MIN(logged_lines, MOST_DOUBLINGS);
    bool first_estimate = ++self->done == 1 && self->estimates;
    if (!self->out || (now - MAX(self->start, self->last_shown) < pause && !first_estimate))
        return;
    self->last_shown = now;
    logged_lines += !terminal;
    double minutes =
        (double)(now - self->start) / G_USEC_PER_SEC / 60 / self->done * (self->total - self->done);
    g_autofree char *left = g_strdup_printf(", about %.0f min left", minutes),
                    *clean = report_printable(name);
    console_progress_end(self);
    fprintf(self->out, "[%u/%u%s] %u red, at %.45s%s", self->done, self->total,
            self->estimates ? left : "", self->red, clean, terminal ? "" : "\n");
    fflush(self->out);
}

void console_progress_end(const console_progress *self) {
    if (self->out && files_is_terminal(self->out))
        fputs(ERASE_LINE, self->out);
}
