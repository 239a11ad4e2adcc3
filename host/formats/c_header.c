#include "c_header.h"

#include "files.h"
#include "text_file.h"

#include <string.h>

enum { MAX_HEADER_BYTES = 4 << 20, SEARCH_DEPTH = 3 };

/* An install prefix has the library in lib or lib/ARCH, and a source tree in its build folder. */
char *c_header_beside(const char *library) {
    g_autofree char *folder = g_strdup(library);
    for (int depth = 0; depth < SEARCH_DEPTH && files_name(folder) > folder; depth++) {
        folder[files_name(folder) - folder - 1] = '\0';
        g_autofree char *path =
            g_strjoin(G_DIR_SEPARATOR_S, folder, "include", "clblast_c.h", NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* Takes `text`, and returns it with every match replaced. */
static char *replaced(char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    char *result = g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
    g_free(text);
    return result;
}

/* The two groups of each match, one after the other. */
static GPtrArray *pairs_in(const char *text, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *pairs = g_ptr_array_new_with_free_func(g_free);
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_ptr_array_add(pairs, g_match_info_fetch(match, 1));
        g_ptr_array_add(pairs, g_match_info_fetch(match, 2));
    }
    return pairs;
}

static void read_enum(c_header *self, const char *tag, const char *body) {
    bool scoped = g_str_has_prefix(tag, "class ");
    tag += scoped ? strlen("class ") : 0;
    g_autoptr(GPtrArray) pairs = pairs_in(body, "(\\w+) ?= ?(-?\\d\\w*)");
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < pairs->len; i += 2) {
        int value = (int)g_ascii_strtoll(pairs->pdata[i + 1], NULL, 0);
        char *name =
            scoped ? g_strjoin("::", tag, pairs->pdata[i], NULL) : g_strdup(pairs->pdata[i]);
        g_hash_table_insert(self->constants, g_strdup(name), GINT_TO_POINTER(value));
        g_ptr_array_add(names, name);
    }
    g_hash_table_insert(self->enums, g_strdup(tag), names);
}

c_header *c_header_read(const char *path, GError **error) {
    g_autofree char *text = text_file_read(path, MAX_HEADER_BYTES, NULL, error);
    if (!text)
        return NULL;
    text = replaced(text, "(?:\\s++|/\\*.*?\\*/|//[^\\n]*+|\\bconst\\b)++", " ");
    text = replaced(text, " ?(\\*+|,) ?", "\\1 ");

    c_header *self = g_new(c_header, 1);
    self->constants = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->enums =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    self->functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) enums = pairs_in(text, "\\benum ((?:class )?\\w*?)_? ?\\{([^}]*)\\}");
    for (guint i = 0; i < enums->len; i += 2)
        read_enum(self, enums->pdata[i], enums->pdata[i + 1]);
    g_autoptr(GPtrArray) functions =
        pairs_in(text, "\\b(CLBlast\\w+) ?\\( ?(?:void\\b ?(?=\\)))?([^()]*?) ?\\) ?;");
    for (guint i = 0; i < functions->len; i += 2)
        g_hash_table_insert(self->functions, g_strdup(functions->pdata[i]),
                            g_strdup(functions->pdata[i + 1]));
    return self;
}

void c_header_free(c_header *self) {
    g_hash_table_unref(self->constants);
    g_hash_table_unref(self->enums);
    g_hash_table_unref(self->functions);
    g_free(self);
}

bool c_header_constant(const c_header *self, const char *name, int *value) {
    void *found = NULL;
    if (!g_hash_table_lookup_extended(self->constants, name, NULL, &found))
        return false;
    *value = GPOINTER_TO_INT(found);
    return true;
}
