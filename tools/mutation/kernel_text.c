#include "kernel_text.h"

#include "text_file.h"

#include <string.h>

enum { MAX_SOURCE_BYTES = 4 << 20 };

static void unit_free(void *pointer) {
    kernel_unit *self = pointer;
    g_byte_array_unref(self->live);
    g_ptr_array_unref(self->uses);
    g_free(self);
}

/* With directives only, cpp keeps each surviving line as it is, and marks where it skipped. */
static guint8 *surviving_lines(const char *path, size_t count, GError **error) {
    const char *command[] = {"cpp", "-fdirectives-only", "-w", "-x", "c", path, NULL};
    g_autofree char *output = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL,
                      &status, error) ||
        (status != 0 && !fail(error, "cpp refused %s", path)))
        return NULL;
    guint8 *survives = g_new0(guint8, count);
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    size_t number = G_MAXSIZE;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(g_strstrip(*line), "# "))
            number = strstr(*line, path) ? g_ascii_strtoull(*line + 2, NULL, 10) - 1 : G_MAXSIZE;
        else if (number < count)
            survives[number++] = **line != '\0';
    }
    return survives;
}

static kernel_unit *unit_of(const char *name, char **lines, const guint8 *survives, size_t count) {
    kernel_unit *self = g_new(kernel_unit, 1);
    g_autoptr(GString) text = g_string_new(NULL);
    *self = (kernel_unit){g_intern_string(name), NULL, g_byte_array_new(), g_ptr_array_new()};
    bool in_body = count == 1;
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(text, "%s\n", lines[i]);
        g_byte_array_append(self->live, &(guint8){in_body && survives[i]}, 1);
        in_body |= strchr(lines[i], '{') != NULL;
    }
    self->text = g_intern_string(text->str);
    return self;
}

static void link_uses(kernel_unit *self, const GPtrArray *units) {
    g_auto(GStrv) lines = g_strsplit(self->text, "\n", -1);
    for (guint i = 0; i < self->live->len; i++) {
        g_auto(GStrv) code = g_strsplit(lines[i], "//", 2);
        g_auto(GStrv) words =
            names_split(self->live->data[i] && code[0] ? code[0] : "", " ()[],;=+-*/!&|?:");
        FOR_EACH_IN (kernel_unit, each, units)
            if (each != self && g_strv_contains(NAMES(words), each->name))
                g_ptr_array_add(self->uses, each);
    }
}

GPtrArray *kernel_text_read(const char *path, GError **error) {
    g_autofree char *source = text_file_read(path, MAX_SOURCE_BYTES, NULL, error);
    g_auto(GStrv) lines = source ? g_strsplit(source, "\n", -1) : NULL;
    g_autofree guint8 *survives = lines ? surviving_lines(path, g_strv_length(lines), error) : NULL;
    if (!survives)
        return NULL;
    g_autoptr(GRegex) opening =
        g_regex_new("^(?:\\s*#define |(?:INLINE_FUNC|void|__kernel void)[\\w ]*? )(\\w+)\\(",
                    G_REGEX_RAW, 0, NULL);
    GPtrArray *units = g_ptr_array_new_with_free_func(unit_free);
    for (size_t first = 0; lines[first]; first++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!survives[first] || !g_regex_match(opening, lines[first], 0, &match))
            continue;
        size_t last = first;
        while (!strstr(lines[first], "#define") && lines[last + 1] && lines[last][0] != '}')
            last++;
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_ptr_array_add(units, unit_of(name, lines + first, survives + first, last - first + 1));
        first = last;
    }
    for (guint i = 0; i < units->len; i++)
        link_uses(units->pdata[i], units);
    return units;
}

GPtrArray *kernel_text_reachable(const GPtrArray *units, const char *kernel) {
    GPtrArray *reached = g_ptr_array_new();
    FOR_EACH_IN (kernel_unit, each, units)
        if (g_str_equal(each->name, kernel))
            g_ptr_array_add(reached, each);
    for (guint i = 0; i < reached->len; i++)
        FOR_EACH_IN (kernel_unit, used, ((kernel_unit *)reached->pdata[i])->uses)
            if (!g_ptr_array_find(reached, used, NULL))
                g_ptr_array_add(reached, used);
    return reached;
}
