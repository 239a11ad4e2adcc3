#include "tuning_files.h"

#include "archive.h"
#include "channel.h"
#include "folder.h"
#include "names.h"
#include "text_file.h"
#include "tuning_database.h"

#include <string.h>

enum { MAX_FILE_BYTES = 16 << 20, MAX_FILES = 2000, MAX_UNPACKED_BYTES = 256 << 20 };

/* The two stages of a reduction are tuned apart, and each file names only its own parameter. */
enum { OTHER_STAGE_SIZE = 64 };

static const kernel_family *family_of(const json_t *root, GError **error) {
    const char *family = channel_text(root, "kernel_family");
    for (const kernel_family *each = kernel_families; family && each->name; each++)
        if (names_glob(each->tuner_family, family))
            return each;
    if (family)
        fail_with(error, "\"kernel_family\" is \"%.60s\", which is no kernel of CLBlast", family);
    else
        fail_with(error,
                  "the text field \"kernel_family\" is missing, so no CLBlast tuner wrote this");
    return NULL;
}

/* Tuners write numbers as numbers or as text. */
static bool whole_number(const json_t *value, guint64 *number) {
    *number = (guint64)json_integer_value(value);
    return json_is_integer(value)
               ? json_integer_value(value) >= 0
               : json_is_string(value) && g_ascii_string_to_unsigned(json_string_value(value), 10,
                                                                     0, G_MAXUINT32, number, NULL);
}

/* The parameters that would be adopted, and the field that they came from. */
static json_t *best_parameters(const json_t *root, const char **field) {
    const char *best = channel_text(root, *field = "best_parameters");
    if (best) {
        json_t *parameters = json_object();
        g_autofree char *upper = g_ascii_strup(best, -1);
        g_auto(GStrv) words = names_split(upper, " =,\t");
        for (char **pair = words; pair[0] && pair[1]; pair += 2)
            json_object_set_new(parameters, pair[0], json_string(pair[1]));
        return parameters;
    }
    const json_t *results = json_object_get(root, *field = "results"), *fastest = NULL;
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *each = json_array_get(results, i), *time = json_object_get(each, "time");
        if (json_is_number(time) &&
            (!fastest ||
             json_number_value(time) < json_number_value(json_object_get(fastest, "time"))))
            fastest = each;
    }
    return json_incref(json_object_get(fastest, "parameters"));
}

static bool read_set(const json_t *root, tuning_set *set, GError **error) {
    set->kernel = family_of(root, error);
    if (!set->kernel)
        return false;
    guint64 number = 0;
    if (whole_number(json_object_get(root, "precision"), &number))
        set->precision = precision_with_code((long)number);
    if (!set->precision)
        return fail(error, "\"precision\" must be 16, 32, 64, 3232 or 6464");
    const char *field = NULL;
    g_autoptr(json_t) parameters = best_parameters(root, &field);
    if (!json_is_object(parameters))
        return fail(error, "there is neither \"best_parameters\" nor an entry of \"results\" with "
                           "\"time\" and \"parameters\"");

    const char *stage = set->kernel == kernel_find("Xdot")
                            ? strchr(channel_text(root, "kernel_family"), '_')
                            : NULL;
    for (size_t i = 0; set->kernel->tunables[i].name; i++) {
        const char *name = set->kernel->tunables[i].name;
        const json_t *value = json_object_get(parameters, name);
        if (!value && stage && !g_str_has_suffix(name, stage + 1))
            number = OTHER_STAGE_SIZE;
        else if (!value)
            return fail(error, "\"%s\" lacks %s, a parameter of %s", field, name,
                        set->kernel->name);
        else if (!whole_number(value, &number))
            return fail(error, "%s in \"%s\" is not a whole number", name, field);
        set->values[i] = number;
    }
    return tuning_set_check(set, error);
}

static bool add_json(GPtrArray *sets, const char *name, const char *text, size_t length,
                     GError **error) {
    if (length == 0)
        return fail(error, "%s is empty", name);
    size_t mark = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (memchr(text, '\0', length))
        return fail(error, "%s is not UTF-8 text; if it is UTF-16, save it again as UTF-8", name);
    json_error_t problem;
    g_autoptr(json_t) root =
        json_loadb(text + mark, length - mark, JSON_REJECT_DUPLICATES, &problem);
    if (!root && json_error_code(&problem) == json_error_stack_overflow)
        return fail(error, "%s:%d: nested deeper than the limit of %d levels", name, problem.line,
                    JSON_PARSER_MAX_DEPTH);
    if (!root)
        return fail(error, "%s:%d: not JSON: %s", name, problem.line, problem.text);
    tuning_set set = {.origin = g_intern_string(name)};
    if (!read_set(root, &set, error)) {
        g_prefix_error(error, "%s: ", name);
        return false;
    }
    tuning_sets_add(sets, &set);
    return true;
}

static bool add_file(GPtrArray *sets, const char *path, GError **error) {
    size_t length = 0;
    g_autofree char *text = text_file_read(path, MAX_FILE_BYTES, &length, error);
    return text && add_json(sets, path, text, length, error);
}

/* Hidden files, such as those that macOS adds to a ZIP, are no tuner's. */
static GStrv tuner_files_among(const char *const *files, const char *holder, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; *files; files++) {
        g_autofree char *name = g_path_get_basename(*files);
        if (names_glob("[!.]*.json", name))
            g_strv_builder_add(builder, *files);
    }
    g_auto(GStrv) found = g_strv_builder_end(builder);
    if (g_strv_length(found) <= MAX_FILES)
        return g_steal_pointer(&found);
    fail_with(error, "%s holds more than the limit of %d JSON files", holder, MAX_FILES);
    return NULL;
}

static bool add_zip(GPtrArray *sets, const char *path, GError **error) {
    g_autoptr(archive) zip = archive_open(path, error);
    g_auto(GStrv) names = zip ? tuner_files_among(archive_names(zip), path, error) : NULL;
    if (!names)
        return false;
    if (archive_unpacked_size(zip, NAMES(names)) > MAX_UNPACKED_BYTES)
        return fail(error, "%s unpacks to more than the limit of %d MiB", path,
                    MAX_UNPACKED_BYTES >> 20);
    for (char **name = names; *name; name++) {
        g_autoptr(GBytes) contents = archive_read(zip, *name, MAX_FILE_BYTES, error);
        g_autofree char *label = g_strconcat(path, "/", *name, NULL);
        if (!contents || !add_json(sets, label, g_bytes_get_data(contents, NULL),
                                   g_bytes_get_size(contents), error))
            return false;
    }
    return true;
}

static bool add_folder(GPtrArray *sets, const char *path, GError **error) {
    g_auto(GStrv) all = folder_list(path, error);
    g_auto(GStrv) files = all ? tuner_files_among(NAMES(all), path, error) : NULL;
    for (char **file = files; files && *file; file++)
        if (!add_file(sets, *file, error))
            return false;
    return files != NULL;
}

static GPtrArray *read_path(const char *path, GError **error) {
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func(g_free);
    bool (*add)(GPtrArray *, const char *, GError **) =
        tuning_database_is_tree(path)           ? tuning_database_add
        : g_file_test(path, G_FILE_TEST_IS_DIR) ? add_folder
        : names_glob("*.zip", path)             ? add_zip
                                                : add_file;
    if (!add(sets, path, error))
        return NULL;
    if (sets->len == 0) {
        fail_with(error, "%s holds no .json file of a tuner, and is no CLBlast source tree", path);
        return NULL;
    }
    return g_steal_pointer(&sets);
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
