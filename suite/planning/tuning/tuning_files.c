#include "tuning_files.h"

#include "archive.h"
#include "folder.h"
#include "text_file.h"
#include "tuning_database.h"

enum { MAX_FILE_BYTES = 16 << 20, MAX_FILES = 2000, MAX_UNPACKED_BYTES = 256 << 20 };

typedef struct {
    GArray *results;     /* tuner_result */
    GError *first_other; /* why the first JSON file that is no tuner's could not be used */
} tuner_files;

static void tuner_files_clear(tuner_files *self) {
    g_array_unref(self->results);
    g_clear_error(&self->first_other);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tuner_files, tuner_files_clear)

static bool add_result(tuner_files *self, const char *name, GBytes *contents, GError **error) {
    tuner_result found;
    if (!contents || !tuning_json_read(name, contents, &found, error))
        return false;
    g_array_append_val(self->results, found);
    return true;
}

static bool add_file(tuner_files *self, const char *path, GError **error) {
    g_autoptr(GBytes) contents = text_file_bytes(path, MAX_FILE_BYTES, error);
    return add_result(self, path, contents, error);
}

/* One of the JSON files of a folder or ZIP, which may be another program's. */
static bool add_member(tuner_files *self, archive *zip, const char *file, const char *name,
                       GError **error) {
    g_autoptr(GError) problem = NULL;
    g_autoptr(GBytes) contents = zip ? archive_read(zip, file, MAX_FILE_BYTES, &problem)
                                     : text_file_bytes(file, MAX_FILE_BYTES, &problem);
    if (add_result(self, name, contents, &problem))
        return true;
    if (tuning_json_is_tuners(name, contents))
        return fail(error, "%s", problem->message);
    if (!self->first_other)
        self->first_other = g_steal_pointer(&problem);
    return true;
}

/* Hidden files, such as those that macOS adds to a ZIP, are no tuner's. */
static GStrv json_files_among(const char *const *files, const char *holder, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; *files; files++) {
        g_autofree char *name = g_path_get_basename(*files);
        if (names_glob("[!.]*.json", name))
            g_strv_builder_add(builder, *files);
    }
    g_auto(GStrv) found = g_strv_builder_end(builder);
    if (g_strv_length(found) <= MAX_FILES)
        return g_steal_pointer(&found);
    return fail_null(error, "%s holds more than the limit of %d JSON files", holder, MAX_FILES);
}

static bool add_zip(tuner_files *self, const char *path, GError **error) {
    g_autoptr(archive) zip = archive_open(path, error);
    g_auto(GStrv) files = zip ? json_files_among(archive_names(zip), path, error) : NULL;
    if (!files)
        return false;
    if (archive_unpacked_size(zip, NAMES(files)) > MAX_UNPACKED_BYTES)
        return fail(error, "%s unpacks to more than the limit of %d MiB", path,
                    MAX_UNPACKED_BYTES >> 20);
    for (char **file = files; *file; file++)
        if (!add_member(self, zip, *file, phrase("%s/%s", path, *file), error))
            return false;
    return true;
}

static bool add_folder(tuner_files *self, const char *path, GError **error) {
    g_auto(GStrv) all = folder_list(path, error);
    g_auto(GStrv) files = all ? json_files_among(NAMES(all), path, error) : NULL;
    for (char **file = files; files && *file; file++)
        if (!add_member(self, NULL, *file, *file, error))
            return false;
    return files != NULL;
}

static bool in_one_folder(const char *one, const char *other) {
    g_autofree char *first = g_path_get_dirname(one), *second = g_path_get_dirname(other);
    return g_str_equal(first, second);
}

/* Whoever adopts a folder gets both stages of a reduction, so they are also tried together. */
static void add_both_stages(GPtrArray *sets, const GArray *results, const tuning_set *first) {
    FOR_EACH (const tuner_result, second, results) {
        if (second->stage != 2 || second->set.precision != first->precision ||
            !in_one_folder(first->origin, second->set.origin))
            continue;
        tuning_set both = *first;
        both.values[1] = second->set.values[1];
        both.origin = phrase("%s; %s", first->origin, second->set.origin);
        if (!tuning_sets_contain(sets, &both))
            tuning_sets_add(sets, &both);
        return;
    }
}

static void add_results(GPtrArray *sets, const GArray *results) {
    FOR_EACH (const tuner_result, each, results)
        tuning_sets_add(sets, &each->set);
    FOR_EACH (const tuner_result, one, results)
        if (one->stage == 1)
            add_both_stages(sets, results, &one->set);
}

static GPtrArray *read_path(const char *path, GError **error) {
    g_auto(tuner_files) files = {.results = g_array_new(false, false, sizeof(tuner_result))};
    bool (*add)(tuner_files *, const char *, GError **) = g_file_test(path, G_FILE_TEST_IS_DIR)
                                                              ? add_folder
                                                          : names_glob("*.zip", path) ? add_zip
                                                                                      : add_file;
    if (!add(&files, path, error))
        return NULL;
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func(g_free);
    /* After a build within the source tree, the tuners' files lie there too. */
    add_results(sets, files.results);
    if (tuning_database_is_tree(path) && !tuning_database_add(sets, path, error))
        return NULL;
    if (sets->len)
        return g_steal_pointer(&sets);
    return fail_null(
        error,
        "%s holds no .json file of a tuner, such as clblast_xaxpy_32.json, and is no source "
        "tree of CLBlast 1.1 or later%s%s",
        path, files.first_other ? "\n" : "", files.first_other ? files.first_other->message : "");
}

GPtrArray *tuning_files_read(const char *path, const char *since, GError **error) {
    g_autoptr(GPtrArray) sets = read_path(path, error);
    g_autoptr(GPtrArray) old = sets && since ? read_path(since, error) : NULL;
    if (!sets || (since && !old))
        return NULL;
    for (guint i = sets->len; old && i-- > 0;)
        if (tuning_sets_contain(old, sets->pdata[i]))
            g_ptr_array_remove_index(sets, i);
    return g_steal_pointer(&sets);
}
