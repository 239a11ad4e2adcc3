#include "printing.h"

#include <string.h>

enum { MOST_BYTES = 2000 };

typedef struct {
    char of[STREAM_COUNT][MOST_BYTES + 1];
} printed;

static GMutex lock;
static printed of_call, of_ended_calls;
static GHashTable *of_programs; /* printed, for each program that has any */

static void append_once(char *text, const char *more) {
    if (!strstr(text, more))
        g_strlcat(text, more, MOST_BYTES + 1);
}

void printing_add(standard_stream stream, const char *bytes, size_t length) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    char *text = of_call.of[stream];
    size_t end = strlen(text);
    for (size_t i = 0; i < length && end < MOST_BYTES; i++)
        text[end++] = (char)(bytes[i] ? bytes[i] : ' ');
    text[end] = '\0';
}

static bool call_has_printed(void) {
    return *of_call.of[STREAM_OUTPUT] || *of_call.of[STREAM_ERROR];
}

bool printing_has_begun(void) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    return call_has_printed();
}

/* A driver may give a new program the handle of one that was released. */
void printing_note_program(cl_program made) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (!of_programs)
        of_programs = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (call_has_printed())
        g_hash_table_insert(of_programs, made, g_memdup2(&of_call, sizeof of_call));
    else
        g_hash_table_remove(of_programs, made);
    memset(&of_call, 0, sizeof of_call);
}

void printing_note_launch(cl_program used) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    const printed *earlier = of_programs ? g_hash_table_lookup(of_programs, used) : NULL;
    for (standard_stream stream = 0; earlier && stream < STREAM_COUNT; stream++)
        append_once(of_ended_calls.of[stream], earlier->of[stream]);
}

void printing_end_call(unsigned explaining) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    for (standard_stream stream = 0; stream < STREAM_COUNT; stream++) {
        if (!(explaining & 1U << stream))
            append_once(of_ended_calls.of[stream], of_call.of[stream]);
        *of_call.of[stream] = '\0';
    }
}

char *printing_take(standard_stream stream) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    char *text = of_ended_calls.of[stream], *copy = *text ? g_strdup(text) : NULL;
    *text = '\0';
    return copy;
}
