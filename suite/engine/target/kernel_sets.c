#include "kernel_sets.h"

#include "emulation.h"
#include "machine.h"

const char *kernel_sets_in_use(const target *self, const emulated_device *as) {
    return as ? as->reported : channel_text(self->loaded, "kernel_set");
}

const char *kernel_sets_variable(const target *self, const emulated_device *as) {
    const char *name = self->kind->set_variable, *value = name ? g_getenv(name) : NULL;
    if (as && as->variable)
        return as->variable;
    return value && g_regex_match_simple("^\\w+\\z", value, G_REGEX_RAW, 0)
               ? phrase("%s=%s", name, value)
               : NULL;
}

static bool is_named(const kernel_set *set, const char *name) {
    return name && (g_ascii_strcasecmp(set->name, name) == 0 ||
                    (set->reported && g_ascii_strcasecmp(set->reported, name) == 0));
}

static const kernel_set *set_named(const target *self, const char *name, GError **error) {
    if (!self->kind->sets)
        return fail_null(error, "the suite knows no kernel sets of %s", self->kind->title);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const kernel_set *each = self->kind->sets; each->name; each++) {
        if (is_named(each, name))
            return each;
        g_ptr_array_add(names, (char *)each->name);
    }
    g_ptr_array_add(names, NULL);
    names_reject("kernel set", NAMES(names->pdata), name, error);
    return NULL;
}

static bool try_set(const target *self, const kernel_set *set, emulated_device *made,
                    GError **error) {
    if (!machine_has_features(set->needs))
        return fail(error, "this processor cannot run %s, which needs %s", set->name, set->needs);
    const json_t *number = json_object_get(json_object_get(self->loaded, "set_numbers"), set->name);
    *made = (emulated_device){
        .title = set->name,
        .variable = phrase("%s=%s", self->kind->set_variable,
                           number ? phrase("%d", (int)json_integer_value(number)) : set->name)};
    g_autoptr(json_t) answer = target_describe(self, self->reference, made, NULL);
    const char *reported = channel_text(answer, "kernel_set");
    made->reported = set->name;
    return is_named(set, reported) ||
           fail(error, "this build of %s does not take %s here: with %s, it %s", self->kind->title,
                set->name, made->variable,
                reported ? phrase("uses %s", reported) : "does not start");
}

static GPtrArray *sets_of(target *self) {
    if (!self->emulated)
        self->emulated = g_ptr_array_new_with_free_func(g_free);
    return self->emulated;
}

static int append(target *self, emulated_device made) {
    g_ptr_array_add(sets_of(self), g_memdup2(&made, sizeof made));
    return (int)self->emulated->len - 1;
}

/* The library's own choice may be one that the table lacks, or that no variable gives. */
int kernel_sets_add(target *self, const char *name, GError **error) {
    const char *own = g_intern_string(kernel_sets_in_use(self, NULL));
    const kernel_set *set = set_named(self, name, NULL);
    for (guint i = 0; i < sets_of(self)->len; i++)
        if (g_ascii_strcasecmp(((emulated_device *)self->emulated->pdata[i])->title,
                               set ? set->name : name) == 0)
            return (int)i;
    bool is_own = own && (set ? is_named(set, own) : g_ascii_strcasecmp(own, name) == 0);
    emulated_device made;
    if (set && try_set(self, set, &made, is_own ? NULL : error))
        return append(self, made);
    if (is_own)
        return append(self, (emulated_device){.title = set ? set->name : own, .reported = own});
    if (!set)
        set_named(self, name, error);
    return -1;
}

static bool add_all(target *self, const target *candidate, GError **error) {
    const char *own = kernel_sets_in_use(self, NULL);
    for (guint i = 0; candidate && i < candidate->emulated->len; i++)
        kernel_sets_add(self, ((const emulated_device *)candidate->emulated->pdata[i])->title,
                        NULL);
    for (const kernel_set *each = self->kind->sets; !candidate && each && each->name; each++)
        kernel_sets_add(self, each->name, NULL);
    if (own && !candidate)
        kernel_sets_add(self, own, NULL);
    return sets_of(self)->len || fail(error,
                                      candidate ? "%s has none of the candidate's kernel sets"
                                                : "the suite knows no kernel sets of %s",
                                      self->kind->title);
}

bool kernel_sets_choose(target *self, const target *candidate, GError **error) {
    bool good = !emulation_means_all(self->options) || add_all(self, candidate, error);
    for (char **name = self->options->as_devices; good && *name; name++)
        good = g_ascii_strcasecmp(*name, "all") == 0 || kernel_sets_add(self, *name, error) >= 0;
    g_prefix_error(error, "--as-device: ");
    return good;
}
