#include "case_file.h"

#include "case_text.h"
#include "text_file.h"

#include <string.h>

enum { MOST_BYTES = 8 << 20 };

/* An editor may leave a space that does not break on an empty line, and joined files their marks.
 */
static bool is_blank(const char *line) {
    while (*line && (g_unichar_isspace(g_utf8_get_char(line)) ||
                     g_unichar_iszerowidth(g_utf8_get_char(line))))
        line = g_utf8_next_char(line);
    return !*line;
}

static bool add_line(GArray *cases, GHashTable *seen, char *line, unsigned number, GError **error) {
    line[strcspn(line, "#")] = '\0';
    given_case given = {.line = number};
    if (is_blank(line))
        return true;
    if (strstr(line, "\uFFFD"))
        return fail(error, "the case is not UTF-8; save the file as UTF-8");
    if (!case_parse(line, &given.call, error))
        return false;
    if (g_hash_table_add(seen, case_format(&given.call)))
        g_array_append_val(cases, given);
    return cases->len <= CASE_FILE_MOST_CASES ||
           fail(error, "the file has more than the limit of %d cases", CASE_FILE_MOST_CASES);
}

GArray *case_file_read(const char *path, GError **error) {
    size_t length = 0;
    g_autofree char *bytes = text_file_read(path, MOST_BYTES, &length, error),
                    *text = bytes ? text_from_bytes(path, bytes, length, error) : NULL;
    if (!text)
        return NULL;
    g_autoptr(GArray) cases = g_array_new(false, false, sizeof(given_case));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    unsigned number = 1;
    for (char *line = text; *line; number++) {
        char *end = line + strcspn(line, "\r\n"),
             *next = end + (g_str_has_prefix(end, "\r\n") ? 2 : *end != '\0');
        *end = '\0';
        if (!add_line(cases, seen, line, number, error)) {
            g_prefix_error(error, "%s, line %u: ", path, number);
            return NULL;
        }
        line = next;
    }
    if (cases->len)
        return g_steal_pointer(&cases);
    return fail_null(error, "%s holds no case; one looks like 'sgemm m=64 n=64 k=64'", path);
}
