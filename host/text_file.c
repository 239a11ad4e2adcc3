#include "text_file.h"

#include "files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { MOST_LINKS = 40, HEAD_BYTES = 8192 };

char *text_file_read(const char *path, size_t limit, size_t *length, GError **error) {
    FILE *file = files_open(path, "r");
    if (!file)
        return fail_null(error, "cannot read %s: %s", path, g_strerror(errno));
    g_autoptr(GString) text = g_string_new(NULL);
    char block[BUFSIZ];
    while (text->len <= limit && !feof(file) && !ferror(file))
        g_string_append_len(text, block, (gssize)fread(block, 1, sizeof block, file));
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause)
        return fail_null(error, "cannot read %s: %s", path, g_strerror(cause));
    if (text->len > limit)
        return fail_null(error, "%s is larger than the limit of %s", path,
                         interned(g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS)));
    if (length)
        *length = text->len;
    return g_string_free(g_steal_pointer(&text), false);
}

GBytes *text_file_bytes(const char *path, size_t limit, GError **error) {
    size_t length = 0;
    char *text = text_file_read(path, limit, &length, error);
    return text ? g_bytes_new_take(text, length) : NULL;
}

bool text_file_head_has(const char *path, const char *text) {
    FILE *file = files_open(path, "r");
    if (!file)
        return false;
    char head[HEAD_BYTES + 1];
    head[fread(head, 1, HEAD_BYTES, file)] = '\0';
    fclose(file);
    return strstr(head, text) != NULL;
}

char *text_from_bytes(const char *name, const char *bytes, size_t length, GError **error) {
    if (length && memchr(bytes, '\0', length))
        return fail_null(
            error,
            "%s is not UTF-8 text: it has a zero byte, as a file in UTF-16 has; save it as UTF-8",
            name);
    g_autofree char *text = g_utf8_make_valid(length ? bytes : "", (gssize)length);
    return g_strdup(g_str_has_prefix(text, "\uFEFF") ? g_utf8_next_char(text) : text);
}

static int descriptor_named(const char *path) {
    return g_regex_match_simple("^/(dev|proc/self)/fd/\\d{1,9}\\z", path, G_REGEX_RAW, 0)
               ? (int)g_ascii_strtoll(strrchr(path, '/') + 1, NULL, 10)
               : -1;
}

char *text_file_destination(const char *path) {
    char *place = g_strdup(path);
    for (int links = 0; links < MOST_LINKS && descriptor_named(place) < 0; links++) {
        g_autofree char *target = g_file_read_link(place, NULL),
                        *folder = g_path_get_dirname(place);
        if (!target)
            break;
        g_free(place);
        place = g_build_filename(g_path_is_absolute(target) ? "" : folder, target, NULL);
    }
    return place;
}

int text_file_descriptor(const char *path) {
    g_autofree char *destination = text_file_destination(path);
    return descriptor_named(destination);
}

bool text_file_is_stream(const char *path) {
    file_identity file = files_identify(path);
    return text_file_descriptor(path) >= 0 || (file.exists && !file.is_regular && !file.is_folder);
}

/* Opening a descriptor's name would empty a file that it appends to, and fails for a socket. */
static bool write_stream(const char *path, const char *text, size_t length, GError **error) {
    int descriptor = text_file_descriptor(path);
    fflush(stdout);
    FILE *file = descriptor < 0 ? files_open(path, "w") : files_open_descriptor(descriptor);
    bool written = file && fwrite(text, 1, length, file) == length;
    if (file && fclose(file) != 0)
        written = false;
    return written || fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

bool text_file_write(const char *path, const char *text, size_t length, GError **error) {
    return text_file_write_with_mode(path, text, length, 0666, error);
}

bool text_file_write_with_mode(const char *path, const char *text, size_t length, int mode,
                               GError **error) {
    if (text_file_is_stream(path))
        return write_stream(path, text, length, error);
    g_autofree char *destination = text_file_destination(path),
                    *folder = g_path_get_dirname(destination);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(error, "cannot write %s: %s", path, g_strerror(errno));
    if (g_file_set_contents_full(destination, text, (gssize)length,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                 mode, error))
        return true;
    g_prefix_error(error, "cannot write %s: ", path);
    return false;
}
