#include "probe_folder.h"

#include "files.h"
#include "fixed_mapping.h"
#include "folder.h"
#include "text_file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

/* Below 2 GiB, where neither a JVM's heap nor a sanitizer's shadow lies, and above the heap of a
   program that has fixed addresses itself, as Python may. */
enum { ADDRESS = 0x70000000, MOST_BYTES = 256 << 20 };

/* Strings that each end in a NUL: the number of marks, and then three for each kernel file. */
#define TEXTS_FILE "texts"
#define MARKS_PREFIX "marks-"
static const char *const note_prefixes[] = {"uncounted-", "problem-"};

const char *probe_definition(void) {
    return phrase("#define " PROBE_MACRO "(n) (((__global ushort *)%#xUL)[n] = 1)\n",
                  (unsigned)ADDRESS);
}

static void append_string(GString *all, const char *text) {
    g_string_append_c(g_string_append(all, text), '\0');
}

bool probe_folder_create(const char *folder, const GArray *texts, size_t marks, GError **error) {
    g_autoptr(GString) all = g_string_new(NULL);
    append_string(all, phrase("%zu", marks));
    FOR_EACH (const probed_text, each, texts) {
        append_string(all, each->name);
        append_string(all, each->plain);
        append_string(all, each->probed);
    }
    g_autofree char *path = g_build_filename(folder, TEXTS_FILE, NULL);
    return text_file_write(path, all->str, all->len, error);
}

bool *probe_folder_marks(const char *folder, size_t marks, GError **error) {
    g_auto(GStrv) files = folder_list(folder, error);
    g_autofree bool *any = files ? g_new0(bool, marks) : NULL;
    for (char **file = files; any && *file; file++) {
        if (!g_str_has_prefix(files_name(*file), MARKS_PREFIX))
            continue;
        size_t size = 0;
        g_autofree probe_mark *own = (void *)text_file_read(*file, MOST_BYTES, &size, error);
        if (!own)
            return NULL;
        for (size_t i = 0; i < MIN(marks, size / sizeof *own); i++)
            any[i] |= own[i] != 0;
    }
    return g_steal_pointer(&any);
}

GPtrArray *probe_folder_notes(const char *folder, probe_note kind) {
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) files = folder_list(folder, NULL);
    for (char **file = files; files && *file; file++) {
        char *text = g_str_has_prefix(files_name(*file), note_prefixes[kind]) &&
                             g_str_has_suffix(*file, ".note")
                         ? text_file_read(*file, MOST_BYTES, NULL, NULL)
                         : NULL;
        if (text)
            g_ptr_array_add(notes, text);
    }
    names_sort(notes);
    return notes;
}

/* Equal notes share a file. */
void probe_folder_note(const char *folder, probe_note kind, const char *text) {
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1),
                    *path = g_strdup_printf("%s/%s%s.note", folder, note_prefixes[kind], checksum);
    g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

/* The zeros are written now, since a full disk would later end a kernel with a signal. */
static probe_mark *map_marks(const char *folder, size_t marks, GError **error) {
    g_autofree char *path = g_build_filename(folder, MARKS_PREFIX "XXXXXX", NULL);
    g_autofree probe_mark *zeros = g_new0(probe_mark, marks);
    int descriptor = g_mkstemp(path);
    if (descriptor < 0)
        return fail_null(error, "cannot write in %s: %s", folder, g_strerror(errno));
    g_close(descriptor, NULL);
    return g_file_set_contents_full(path, (const char *)zeros, (gssize)(marks * sizeof *zeros),
                                    G_FILE_SET_CONTENTS_NONE, 0600, error)
               ? fixed_mapping_open(path, ADDRESS, marks * sizeof *zeros, error)
               : NULL;
}

static const char *take_string(const char **rest, const char *end) {
    const char *taken = *rest;
    *rest = MIN(taken + strlen(taken) + 1, end);
    return taken;
}

probe_folder *probe_folder_join(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, TEXTS_FILE, NULL);
    size_t size = 0;
    g_autofree char *all = text_file_read(path, MOST_BYTES, &size, error);
    if (!all)
        return NULL;
    const char *rest = all, *end = all + size;
    probe_mark *marks =
        map_marks(folder, (size_t)g_ascii_strtoull(take_string(&rest, end), NULL, 10), error);
    if (!marks)
        return NULL;
    GArray *texts = g_array_new(true, false, sizeof(probed_text));
    while (rest < end) {
        probed_text each = {.name = g_intern_string(take_string(&rest, end))};
        each.plain = g_intern_string(take_string(&rest, end));
        each.probed = g_intern_string(take_string(&rest, end));
        g_array_append_val(texts, each);
    }
    return NEW(probe_folder, g_intern_string(folder), texts, marks);
}
