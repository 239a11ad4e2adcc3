#include "library_output.h"

#include "library.h"
#include "printing.h"
#include "stream_hooks.h"

#include <clblast_c.h>
#include <string.h>

enum { MOST_KINDS_OF_LINE = 4, MOST_SUBJECT_BYTES = 40, MOST_LINE_BYTES = 200 };

static const struct {
    const char *word, *title;
} streams[STREAM_COUNT] = {{"stdout", "standard output"}, {"stderr", "standard error"}};

static bool is_watched;

void library_output_watch(void) {
    is_watched =
        stream_hooks_install(library_path()) && stream_hooks_install(interned(library_core_path()));
}

bool library_output_is_watched(void) {
    return is_watched;
}

/* CLBlast gives its reasons on standard error, but a compiler's log on standard output. */
call_result library_output_end_call(call_result returned) {
    bool refused = returned.status != CLBlastSuccess || returned.exception,
         unbuilt = returned.status == CLBlastOpenCLBuildProgramFailure;
    printing_end_call((unsigned)refused << STREAM_ERROR | (unsigned)unbuilt << STREAM_OUTPUT);
    return returned;
}

/* The words that a line begins with, since sizes, times and addresses differ between runs. */
static const char *subject_of(standard_stream stream, const char *line) {
    g_autofree char *words = g_utf8_make_valid(
        line, (gssize)MIN(strcspn(line, ":=" G_CSET_DIGITS), (size_t)MOST_SUBJECT_BYTES));
    return interned(g_strchomp(g_strjoin(" ", streams[stream].word, words, NULL)));
}

static void add_lines(standard_stream stream, const char *text, outcome *result) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    for (char **line = lines; *line && subjects->len < MOST_KINDS_OF_LINE; line++) {
        const char *subject = subject_of(stream, g_strstrip(*line));
        /* Empty lines count only if there are no others. */
        if (names_have(subjects, subject) || (!**line && (line[1] || subjects->len)))
            continue;
        g_ptr_array_add(subjects, (char *)subject);
        outcome_fail(result, FAILURE_OUTPUT, subject,
                     "the library prints on the program's %s: '%.*s'", streams[stream].title,
                     MOST_LINE_BYTES, *line);
    }
}

void library_output_take(outcome *result) {
    for (standard_stream stream = 0; stream < STREAM_COUNT; stream++) {
        g_autofree char *text = printing_take(stream);
        if (!text || !result)
            continue;
        if (!result->printed)
            result->printed = outcome_new();
        add_lines(stream, text, result->printed);
    }
}
