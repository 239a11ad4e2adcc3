#include "phrase.h"

#include "names.h"
#include "replay_command.h"
#include "target.h"

/* Names are listed until they fill about two lines. */
enum { LONGEST_LIST = 160 };

const char *phrase_of(const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return g_intern_string(text);
}

const char *phrase(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = phrase_of(format, arguments);
    va_end(arguments);
    return text;
}

const char *phrase_quoted(const char *word) {
    g_autoptr(GString) text = g_string_new(NULL);
    replay_append_word(text, word);
    return g_intern_string(text->str);
}

const char *phrase_list(GPtrArray *names) {
    names_sort(names);
    g_autoptr(GString) text = g_string_new(NULL);
    guint shown = 0;
    for (; shown < names->len && text->len < LONGEST_LIST; shown++)
        g_string_append_printf(text, "%s%s", shown ? ", " : "", (char *)names->pdata[shown]);
    if (shown < names->len)
        g_string_append_printf(text, " and %u more", names->len - shown);
    return g_intern_string(text->str);
}
