#include "tuning_database.h"

#include "folder.h"
#include "kernels.h"
#include "text_file.h"

#include <string.h>

enum { MAX_FILE_BYTES = 1 << 20, MAX_ENTRIES = 2000, MAX_TREE_ENTRIES = 100000, MAX_SETS = 20000 };

/* Comments; the four things that matter in a database file, in the order in which they nest; and
   an entry of any other form, which must not be passed over. */
static const char pattern[] =
    "//[^\\n]*|/\\*(?s:.*?)(?:\\*/|\\z)"
    "|\"(?<kernel>\\w+)\",\\s*Precision::k\\w+,\\s*\\{(?<names>[^{}]*)\\}"
    "|\\bkDeviceType(?<type>\\w+),\\s*\"(?<vendor>[^\"]*)\""
    "|\\{\\s*\"(?<architecture>[^\"]*)\",\\s*\\{"
    "|(?:Name\\s*\\{\\s*\"(?<device>[^\"]*)\"\\s*\\}|kDeviceNameDefault)\\s*,"
    "\\s*Params\\s*\\{(?<values>[^{}]+)\\}"
    "|(?<stray>\\bParams\\s*\\{)";

/* Where the entries go; one of the two is NULL. */
typedef struct {
    GPtrArray *sets;
    device_database *database;
    size_t entries;
} destination;

typedef struct {
    const precision *precision;
    const char *kernel, *type, *vendor, *architecture;
    GStrv names;
    size_t entries;
} context;

/* Its text, interned; `otherwise` unless the group took part in the match. */
static const char *group(const GMatchInfo *match, const char *name, const char *otherwise) {
    g_autofree char *text = g_match_info_fetch_named(match, name);
    return text && *g_strstrip(text) ? g_intern_string(text) : otherwise;
}

/* The source has constants such as kDeviceTypeGPU. */
static const char *type_named(const char *ending) {
    static const char *const types[] = {"GPU", "CPU", "accelerator", NULL};
    int position = ending ? names_find(types, ending) : -1;
    return position < 0 ? NULL : types[position];
}

static bool add_entry(destination *into, context *within, const char *device, const char *values,
                      GError **error) {
    if (++within->entries > MAX_ENTRIES)
        return fail(error, "more than the limit of %d entries in one file", MAX_ENTRIES);
    if (++into->entries > MAX_TREE_ENTRIES)
        return fail(error, "more than the limit of %d entries in all files", MAX_TREE_ENTRIES);
    if (into->sets && into->sets->len >= MAX_SETS)
        return fail(error, "more than the limit of %d parameter sets", MAX_SETS);
    if (!values || !within->names)
        return fail(error, "expected Name{\"DEVICE\"}, Params{VALUES} under a kernel's names");
    g_auto(GStrv) numbers = names_split(values, ", \t\r\n");
    tuning_set set = {within->kernel ? kernel_find(within->kernel) : NULL,
                      .precision = within->precision};
    if (!set.kernel)
        return fail(error, "the kernel '%s' is unknown to this version of clblast-conform",
                    within->kernel ? within->kernel : "");
    for (size_t i = 0; set.kernel->tunables[i].name; i++) {
        const char *name = set.kernel->tunables[i].name;
        if (tuning_older_value(set.kernel, NAMES(within->names), name, &set.values[i]))
            continue;
        int position = names_find(NAMES(within->names), name);
        if (position < 0 || (guint)position >= g_strv_length(numbers))
            return fail(error, "%s lacks the parameter %s", within->kernel, name);
        guint64 number = 0;
        if (!g_ascii_string_to_unsigned(numbers[position], 10, 0, G_MAXUINT32, &number, NULL))
            return fail(error, "%s is '%.40s', not a whole number", within->names[position],
                        numbers[position]);
        set.values[i] = number;
    }
    const char *vendor = text_or(within->vendor, "any");
    set.origin = device ? phrase("%.60s %.60s", vendor, device)
                        : phrase("the default for %.60s (architecture %.60s)", vendor,
                                 text_or(within->architecture, "default"));
    if (!tuning_set_check(&set, error))
        return false;
    if (into->sets)
        tuning_sets_add(into->sets, &set);
    else
        device_database_add(
            into->database,
            identity_of(type_named(within->type), within->vendor, within->architecture, device),
            &set);
    return true;
}

static size_t line_of(const GMatchInfo *match) {
    int start = 0;
    g_match_info_fetch_pos(match, 0, &start, NULL);
    size_t line = 1;
    for (const char *text = g_match_info_get_string(match); start-- > 0; text++)
        line += *text == '\n';
    return line;
}

static bool add_header(destination *into, const char *path, const precision *type, GError **error) {
    size_t length = 0;
    g_autofree char *text = text_file_read(path, MAX_FILE_BYTES, &length, error);
    if (!text)
        return false;
    if (strlen(text) != length)
        return fail(error, "%s is not UTF-8 text", path);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    context within = {type};
    bool good = true;
    for (g_regex_match(regex, text, 0, &match); good && g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        const char *names = group(match, "names", NULL), *values = group(match, "values", NULL);
        within.kernel = group(match, "kernel", within.kernel);
        within.type = group(match, "type", within.type);
        within.vendor = group(match, "vendor", within.vendor);
        within.architecture = group(match, "architecture", within.architecture);
        if (names) {
            g_strfreev(within.names);
            within.names = names_split(names, "\", \t\r\n");
        }
        if (values || group(match, "stray", NULL))
            good = add_entry(into, &within, group(match, "device", NULL), values, error);
        if (!good)
            g_prefix_error(error, "%s:%zu: ", path, line_of(match));
    }
    if (good && !within.entries)
        good = fail(error, "%s holds no parameters in a form that is known here", path);
    g_strfreev(within.names);
    return good;
}

#define KERNELS_FOLDER(tree) interned(g_build_filename(tree, "src", "database", "kernels", NULL))

bool tuning_database_is_tree(const char *path) {
    return g_file_test(KERNELS_FOLDER(path), G_FILE_TEST_IS_DIR);
}

static bool add_tree(destination *into, const char *path, GError **error) {
    g_auto(GStrv) kernels = folder_list(KERNELS_FOLDER(path), error);
    for (char **kernel = kernels; kernels && *kernel; kernel++) {
        for (const precision *type = precisions; type < precisions + PRECISION_COUNT; type++) {
            g_autofree char *header =
                g_strdup_printf("%s%s_%d.hpp", *kernel, strrchr(*kernel, '/'), type->code);
            if (g_file_test(header, G_FILE_TEST_EXISTS) && !add_header(into, header, type, error))
                return false;
        }
    }
    return kernels != NULL;
}

bool tuning_database_add(GPtrArray *sets, const char *path, GError **error) {
    return add_tree(&(destination){.sets = sets}, path, error);
}

device_database *tuning_database_read(const char *path, GError **error) {
    g_autoptr(device_database) database = device_database_new();
    if (tuning_database_is_tree(path) &&
        !add_tree(&(destination){.database = database}, path, error))
        return NULL;
    g_autoptr(GArray) devices = device_database_identities(database);
    if (devices->len)
        return g_steal_pointer(&database);
    return fail_null(error, "%s is no source tree of CLBlast 1.1 or later, so it lists no devices",
                     path);
}
