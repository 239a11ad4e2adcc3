#include "archive.h"

#include <glib/gstdio.h>
#include <zip.h>

struct archive {
    char *path;
    zip_t *zip;
    GPtrArray *names;
};

static bool leaves_folder(const char *name) {
    g_auto(GStrv) parts = g_strsplit_set(name, "/\\", -1);
    return name[0] == '/' || g_strv_contains(NAMES(parts), "..");
}

static bool open_zip(archive *self, GError **error) {
    GStatBuf status;
    if (g_stat(self->path, &status) != 0)
        return fail(error, "cannot read %s: %s", self->path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(error, "%s is not a file", self->path);
    if ((size_t)status.st_size > ARCHIVE_MAX_BYTES)
        return fail(error, "%s is larger than the limit of 2 GiB", self->path);
    int code = ZIP_ER_NOZIP;
    self->zip = status.st_size ? zip_open(self->path, ZIP_RDONLY, &code) : NULL;
    if (self->zip)
        return true;
    zip_error_t cause;
    zip_error_init_with_code(&cause, code);
    fail_with(error, "%s is not a whole ZIP file, perhaps cut short or of another kind (%s)",
              self->path, zip_error_strerror(&cause));
    zip_error_fini(&cause);
    return false;
}

static bool list_names(archive *self, GError **error) {
    zip_int64_t count = zip_get_num_entries(self->zip, 0);
    if (count > ARCHIVE_MAX_ENTRIES)
        return fail(error, "%s has more than the limit of %d entries", self->path,
                    ARCHIVE_MAX_ENTRIES);
    for (zip_int64_t i = 0; i < count; i++) {
        const char *name = zip_get_name(self->zip, (zip_uint64_t)i, 0);
        if (name && leaves_folder(name))
            return fail(error, "%s has an entry that points outside the archive: %s", self->path,
                        name);
        if (name && !g_str_has_suffix(name, "/"))
            g_ptr_array_add(self->names, (char *)name);
    }
    g_ptr_array_add(self->names, NULL);
    return true;
}

archive *archive_open(const char *path, GError **error) {
    g_autoptr(archive) self = NEW(archive, g_strdup(path), NULL, g_ptr_array_new());
    return open_zip(self, error) && list_names(self, error) ? g_steal_pointer(&self) : NULL;
}

void archive_close(archive *self) {
    if (self->zip)
        zip_discard(self->zip);
    g_ptr_array_unref(self->names);
    free_all(self->path, self);
}

const char *const *archive_names(const archive *self) {
    return NAMES(self->names->pdata);
}

GBytes *archive_read(archive *self, const char *name, size_t limit, GError **error) {
    zip_stat_t entry;
    zip_file_t *file =
        zip_stat(self->zip, name, 0, &entry) == 0 ? zip_fopen(self->zip, name, 0) : NULL;
    if (!file)
        return fail_null(error, "cannot read %s in %s: %s", name, self->path,
                         zip_strerror(self->zip));
    GBytes *contents = NULL;
    if (entry.size > limit) {
        g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
        fail_with(error, "%s in %s is larger than the limit of %s", name, self->path, size);
    } else {
        /* Reading past the stated size makes libzip check the size and the checksum. */
        g_autofree char *data = g_malloc(entry.size + 1);
        if (zip_fread(file, data, entry.size) == (zip_int64_t)entry.size &&
            zip_fread(file, data + entry.size, 1) == 0)
            contents = g_bytes_new_take(g_steal_pointer(&data), entry.size);
        else
            fail_with(error, "%s in %s is damaged", name, self->path);
    }
    zip_fclose(file);
    return contents;
}

guint64 archive_unpacked_size(const archive *self, const char *const *names) {
    guint64 total = 0;
    zip_stat_t entry;
    for (; *names; names++)
        if (zip_stat(self->zip, *names, 0, &entry) == 0 &&
            !g_uint64_checked_add(&total, total, entry.size))
            return G_MAXUINT64;
    return total;
}

static bool add_stored(zip_t *zip, const char *name, GBytes *contents) {
    zip_source_t *source =
        zip_source_buffer(zip, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), 0);
    zip_int64_t position = source ? zip_file_add(zip, name, source, ZIP_FL_ENC_GUESS) : -1;
    if (position < 0)
        zip_source_free(source);
    return position >= 0 &&
           zip_set_file_compression(zip, (zip_uint64_t)position, ZIP_CM_STORE, 0) == 0;
}

bool archive_write(const char *path, GHashTable *files, GError **error) {
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    if (!zip)
        return fail(error, "cannot write %s", path);
    GHashTableIter each;
    void *name = NULL, *contents = NULL;
    bool added = true;
    for (g_hash_table_iter_init(&each, files);
         added && g_hash_table_iter_next(&each, &name, &contents);)
        added = add_stored(zip, name, contents);
    if (added && zip_close(zip) == 0)
        return true;
    fail_with(error, "cannot write %s: %s", path, zip_strerror(zip));
    zip_discard(zip);
    return false;
}
