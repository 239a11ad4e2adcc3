#include "case_file.h"

#include "case_text.h"
#include "text_file.h"

#include <string.h>

enum { MOST_BYTES = 8 << 20 };

/* An editor may leave a byte order mark, or a space that does not break, on an empty line. */
static bool is_blank(const char *line) {
    if (!g_utf8_validate(line, -1, NULL))
        return false;
    for (; *line; line = g_utf8_next_char(line))
        if (!g_unichar_isspace(g_utf8_get_char(line)) && g_utf8_get_char(line) != 0xFEFF)
            return false;
    return true;
}

static bool add_line(GArray *cases, GHashTable *seen, char *line, GError **error) {
    line[strcspn(line, "#")] = '\0';
    blas_case call;
    if (is_blank(line))
        return true;
    if (!case_parse(line, &call, error))
        return false;
    if (g_hash_table_add(seen, case_format(&call)))
        g_array_append_val(cases, call);
    return cases->len <= CASE_FILE_MOST_CASES ||
           fail(error, "the file has more than the limit of %d cases", CASE_FILE_MOST_CASES);
}

GArray *case_file_read(const char *path, GError **error) {
    size_t length = 0;
    g_autofree char *text = text_file_read(path, MOST_BYTES, &length, error);
    if (!text)
        return NULL;
    g_autoptr(GArray) cases = g_array_new(false, false, sizeof(blas_case));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    unsigned number = 1;
    for (char *line = text; line < text + length; number++) {
        char *end = line + strcspn(line, "\r\n");
        bool whole = *end || end == text + length;
        char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
        *end = '\0';
        if (!whole)
            fail_with(error, "it has a zero byte, as a file in UTF-16 has; save it as UTF-8");
        if (!whole || !add_line(cases, seen, line, error)) {
            g_prefix_error(error, "%s, line %u: ", path, number);
            return NULL;
        }
        line = next;
    }
    if (cases->len)
        return g_steal_pointer(&cases);
    fail_with(error, "%s holds no case; one looks like 'sgemm m=64 n=64 k=64'", path);
    return NULL;
}
