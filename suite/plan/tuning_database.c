#include "tuning_database.h"

#include "names.h"
#include "text_file.h"

#include <string.h>

enum { MAX_FILE_BYTES = 4 << 20 };

/* The four things that matter in a database file, in the order in which they nest. */
static const char pattern[] =
    "\"(?<kernel>\\w+)\",\\s*Precision::k\\w+,\\s*\\{(?<names>[^}]*)\\}"
    "|kDeviceType\\w+,\\s*\"(?<vendor>[^\"]*)\""
    "|\\{\\s*\"(?<architecture>[^\"]*)\",\\s*\\{"
    "|(?:Name\\{\"(?<device>[^\"]*)\"\\}|kDeviceNameDefault)\\s*,\\s*Params\\{(?<values>[^}]*)\\}";

typedef struct {
    const precision *precision;
    char *kernel, *vendor, *architecture;
    GStrv names;
} context;

/* NULL unless the group took part in the match. */
static char *group(const GMatchInfo *match, const char *name) {
    char *text = g_match_info_fetch_named(match, name);
    if (text && !*g_strstrip(text))
        g_clear_pointer(&text, g_free);
    return text;
}

static bool add_entry(GPtrArray *sets, const context *within, const char *device,
                      const char *values, GError **error) {
    g_auto(GStrv) numbers = names_split(values, ", \t\r\n");
    tuning_set set = {within->kernel ? kernel_find(within->kernel) : NULL,
                      .precision = within->precision};
    if (!set.kernel)
        return fail(error, "the kernel '%s' is unknown to this version of clblast-conform",
                    within->kernel ? within->kernel : "");
    for (size_t i = 0; set.kernel->tunables[i].name; i++) {
        int position = names_find(NAMES(within->names), set.kernel->tunables[i].name);
        if (position < 0 || (guint)position >= g_strv_length(numbers))
            return fail(error, "%s lacks the parameter %s", within->kernel,
                        set.kernel->tunables[i].name);
        set.values[i] = g_ascii_strtoull(numbers[position], NULL, 10);
    }
    const char *vendor = within->vendor ? within->vendor : "any";
    g_autofree char *origin =
        device ? g_strdup_printf("%s %s", vendor, device)
               : g_strdup_printf("the default for %s (architecture %s)", vendor,
                                 within->architecture ? within->architecture : "default");
    set.origin = g_intern_string(origin);
    if (!tuning_set_check(&set, error))
        return false;
    tuning_sets_add(sets, &set);
    return true;
}

static void replace(char **slot, char *value) {
    if (value) {
        g_free(*slot);
        *slot = value;
    }
}

static bool add_header(GPtrArray *sets, const char *path, const precision *type, GError **error) {
    g_autofree char *text = text_file_read(path, MAX_FILE_BYTES, NULL, error);
    if (!text)
        return false;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    context within = {type};
    bool good = true, any = false;
    for (g_regex_match(regex, text, 0, &match); good && g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *names = group(match, "names"), *values = group(match, "values"),
                        *device = group(match, "device");
        replace(&within.kernel, group(match, "kernel"));
        replace(&within.vendor, group(match, "vendor"));
        replace(&within.architecture, group(match, "architecture"));
        if (names) {
            g_strfreev(within.names);
            within.names = names_split(names, "\", \t\r\n");
        }
        if (values)
            good = any = add_entry(sets, &within, device, values, error);
    }
    if (good && !any)
        good = fail(error, "it holds no parameters in a form that is known here");
    if (!good)
        g_prefix_error(error, "%s: ", path);
    g_free(within.kernel);
    g_free(within.vendor);
    g_free(within.architecture);
    g_strfreev(within.names);
    return good;
}

static char *kernels_folder(const char *path) {
    return g_build_filename(path, "src", "database", "kernels", NULL);
}

bool tuning_database_is_tree(const char *path) {
    g_autofree char *folder = kernels_folder(path);
    return g_file_test(folder, G_FILE_TEST_IS_DIR);
}

bool tuning_database_add(GPtrArray *sets, const char *path, GError **error) {
    g_autofree char *folder = kernels_folder(path);
    g_auto(GStrv) kernels = text_file_list(folder, error);
    for (char **kernel = kernels; kernels && *kernel; kernel++) {
        for (const precision *type = precisions; type < precisions + PRECISION_COUNT; type++) {
            g_autofree char *header =
                g_strdup_printf("%s%s_%d.hpp", *kernel, strrchr(*kernel, '/'), type->code);
            if (g_file_test(header, G_FILE_TEST_EXISTS) && !add_header(sets, header, type, error))
                return false;
        }
    }
    return kernels != NULL;
}
