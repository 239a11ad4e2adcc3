#include "tuning_files.h"

#include "channel.h"
#include "files.h"
#include "kernels.h"
#include "text_file.h"

#include <string.h>

enum { OTHER_STAGE_SIZE = 64 };

/* For one size of GEMM, the tuner writes a threshold of 0, or just above that size. No problem is
   smaller than the least of these, and none that a device could compute is above the largest. */
enum { LEAST_THRESHOLD = 1, LARGEST_THRESHOLD = 16384 };

static const kernel_family *kernel_of(const json_t *root, GError **error) {
    const char *family = channel_text(root, "kernel_family");
    if (!family)
        return fail_null(
            error, "the text field \"kernel_family\" is missing, so no CLBlast tuner wrote this");
    const kernel_family *kernel = tuning_kernel_of_family(family);
    if (!kernel)
        fail_with(error, "\"kernel_family\" is \"%.60s\", which is no kernel of CLBlast", family);
    return kernel;
}

/* Tuners write numbers as numbers or as text. */
static bool whole_number(const json_t *value, size_t *number) {
    guint64 read = (guint64)json_integer_value(value);
    bool whole =
        json_is_integer(value)
            ? json_integer_value(value) >= 0
            : json_is_string(value) && g_ascii_string_to_unsigned(json_string_value(value), 10, 0,
                                                                  G_MAXUINT32, &read, NULL);
    *number = read;
    return whole;
}

static json_t *parameters_in_text(const char *text, GError **error) {
    g_autoptr(json_t) parameters = json_object();
    g_autofree char *upper = g_ascii_strup(text, -1);
    g_auto(GStrv) words = names_split(upper, " =,\t");
    for (char **pair = words; pair[0]; pair += 2) {
        if (!pair[1] || json_object_get(parameters, pair[0]))
            return fail_null(error, "\"best_parameters\" must give each NAME=VALUE once; see %.40s",
                             pair[0]);
        json_object_set_new(parameters, pair[0], json_string(pair[1]));
    }
    return g_steal_pointer(&parameters);
}

/* A trial that failed has the time -1. */
static json_t *parameters_of_fastest(const json_t *results, GError **error) {
    json_t *fastest = NULL;
    double least = G_MAXDOUBLE;
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *each = json_array_get(results, i), *time = json_object_get(each, "time");
        double value = json_number_value(time);
        if (json_is_number(time) && value >= 0 && value < least) {
            least = value;
            fastest = json_object_get(each, "parameters");
        }
    }
    if (json_is_object(fastest))
        return json_incref(fastest);
    return fail_null(error, "there is neither \"best_parameters\" nor an entry of \"results\" with "
                            "\"parameters\" and the \"time\" of a trial that worked");
}

static bool read_precision(const json_t *root, const json_t *parameters, tuning_set *set,
                           GError **error) {
    size_t code = 0, again = 0;
    if (whole_number(json_object_get(root, "precision"), &code))
        set->precision = precision_with_code((long)code);
    if (!set->precision)
        return fail(error, "\"precision\" must be 16, 32, 64, 3232 or 6464");
    return !whole_number(json_object_get(parameters, "PRECISION"), &again) || again == code ||
           fail(error, "\"precision\" is %zu, but the parameters have PRECISION=%zu", code, again);
}

static GStrv names_in(json_t *parameters) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (void *each = json_object_iter(parameters); each;
         each = json_object_iter_next(parameters, each))
        g_strv_builder_add(names, json_object_iter_key(each));
    return g_strv_builder_end(names);
}

/* Parameters that the kernel no longer has are passed over, as CLBlast passes over them. */
static bool read_values(json_t *parameters, const char *field, tuner_result *found,
                        GError **error) {
    const kernel_family *kernel = found->set.kernel;
    g_auto(GStrv) given = names_in(parameters);
    for (size_t i = 0; kernel->tunables[i].name; i++) {
        const char *name = kernel->tunables[i].name;
        const json_t *value = json_object_get(parameters, name);
        size_t *number = &found->set.values[i];
        if (value && !whole_number(value, number))
            return fail(error, "%s in \"%s\" is not a whole number", name, field);
        if (!value && found->stage && found->stage != i + 1)
            *number = OTHER_STAGE_SIZE;
        else if (!value && !tuning_older_value(kernel, NAMES(given), name, number))
            return fail(error, "\"%s\" lacks %s, a parameter of %s", field, name, kernel->name);
    }
    if (kernel == kernel_find("GemmRoutine"))
        found->set.values[0] = CLAMP(found->set.values[0], LEAST_THRESHOLD, LARGEST_THRESHOLD);
    return tuning_set_check(&found->set, error);
}

static bool read_result(const json_t *root, tuner_result *found, GError **error) {
    found->set.kernel = kernel_of(root, error);
    if (!found->set.kernel)
        return false;
    found->stage = (unsigned)(1 + names_find((const char *const[]){"xdot_1", "xdot_2", NULL},
                                             channel_text(root, "kernel_family")));
    const char *best = channel_text(root, "best_parameters");
    g_autoptr(json_t) parameters =
        best ? parameters_in_text(best, error)
             : parameters_of_fastest(json_object_get(root, "results"), error);
    return parameters && read_precision(root, parameters, &found->set, error) &&
           read_values(parameters, best ? "best_parameters" : "results", found, error);
}

/* The tuners copy a driver's name for its device in whatever encoding it has. */
static json_t *parse(const char *name, GBytes *contents, GError **error) {
    size_t length = 0;
    const char *bytes = g_bytes_get_data(contents, &length);
    g_autofree char *text = text_from_bytes(name, bytes, length, error);
    if (!text || (!*text && !fail(error, "%s is empty", name)))
        return NULL;
    json_error_t problem;
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
    if (!root && json_error_code(&problem) == json_error_stack_overflow)
        fail_with(error, "%s:%d: nested deeper than the limit of %d levels", name, problem.line,
                  JSON_PARSER_MAX_DEPTH);
    else if (!root)
        fail_with(error, "%s:%d: not JSON: %s", name, problem.line, problem.text);
    return root;
}

bool tuning_json_read(const char *name, GBytes *contents, tuner_result *found, GError **error) {
    *found = (tuner_result){.set = {.origin = g_intern_string(name), .from_tuner = true}};
    g_autoptr(json_t) root = parse(name, contents, error);
    if (!root)
        return false;
    const char *time = channel_text(root, "best_time");
    found->set.tuner_time = time ? g_ascii_strtod(time, NULL) : 0;
    if (read_result(root, found, error))
        return true;
    g_prefix_error(error, "%s: ", name);
    return false;
}

/* A file that is no text may be a tuner's too, and reading it will say what is wrong. */
static bool may_be_tuners(const char *name, GBytes *contents) {
    size_t length = 0;
    const char *bytes = g_bytes_get_data(contents, &length);
    g_autofree char *text = text_from_bytes(name, bytes, length, NULL);
    return text ? strstr(text, "kernel_family") != NULL : !g_str_has_prefix(files_name(name), "._");
}

bool tuning_json_is_tuners(const char *name, GBytes *contents) {
    if (g_regex_match_simple("(^|/)clblast_\\w+_(16|32|64|3232|6464)\\b[^/]*$", name,
                             G_REGEX_RAW | G_REGEX_CASELESS, 0))
        return true;
    g_autoptr(json_t) root = contents ? parse(name, contents, NULL) : NULL;
    /* CLBlast's database of all results has these fields too, but further down. */
    return root ? json_object_get(root, "kernel_family") || json_object_get(root, "best_parameters")
                : contents && may_be_tuners(name, contents);
}
