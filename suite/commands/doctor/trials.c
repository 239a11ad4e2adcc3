#include "trials.h"

#include "advice.h"
#include "drivers.h"
#include "interrupt.h"
#include "system.h"

#define BUILD_OPTIONS "CLBLAST_BUILD_OPTIONS"

static const suspect usual_suspects[] = {
    {BUILD_OPTIONS, "CLBlast hands it to the driver's compiler with every kernel."},
    {"OPENCL_LAYERS", "The ICD loader passes every call through the libraries that it names."},
    {LOADER_VARIABLES, "It decides which libraries a program gets."},
    {0},
};

static bool is_among(const char *globs, const char *name) {
    g_auto(GStrv) patterns = names_split(globs, " ");
    return names_any_glob(NAMES(patterns), name);
}

static const char *meaning_in(const suspect *list, const char *name) {
    while (list && list->names && !is_among(list->names, name))
        list++;
    return list ? list->meaning : NULL;
}

/* NULL for a variable that is no suspect. A kernel cache has a stage of its own. */
static const char *meaning_of(const char *name, const suspect *more) {
    FOR_EACH_DRIVER (profile)
        if (is_among(profile->variables, name) && g_strcmp0(name, profile->cache_variable) != 0)
            return phrase("The %s driver reads it.", profile->name);
    return text_or(meaning_in(more, name), meaning_in(usual_suspects, name));
}

GPtrArray *trial_suspects(const suspect *more) {
    GPtrArray *set = g_ptr_array_new();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (meaning_of(*name, more))
            names_add_once(set, g_intern_string(*name));
    names_sort(set);
    return set;
}

/* Returns the value that it had. The doctor has one thread, and every process that it starts
   inherits its environment. */
static const char *exchange(const char *name, const char *value) {
    const char *before = g_intern_string(g_getenv(name));
    if (value)
        g_setenv(name, value, true);
    else
        g_unsetenv(name);
    return before;
}

static bool goes_right(const examination *self, const attempt *what) {
    return !interrupt_requested() && !what->problem(self, what->context);
}

bool trial_with(const examination *self, const attempt *failing, const char *name,
                const char *value) {
    const char *before = exchange(name, value);
    bool right = goes_right(self, failing);
    exchange(name, before);
    return right;
}

static bool trial_without(const examination *self, const attempt *failing, const GPtrArray *names) {
    g_autofree const char **before = g_new0(const char *, names->len + 1);
    for (guint i = 0; i < names->len; i++)
        before[i] = exchange(names->pdata[i], NULL);
    bool right = goes_right(self, failing);
    for (guint i = 0; i < names->len; i++)
        exchange(names->pdata[i], before[i]);
    return right;
}

static const char *devices_differ(const examination *self, G_GNUC_UNUSED const void *context) {
    g_auto(probe_result) listed = probe_list(NULL, NULL, self->timeout);
    return json_equal(json_object_get(listed.answer, "platforms"), self->platforms)
               ? NULL
               : "the devices are others";
}

static GPtrArray *suspects_of(const examination *self, const attempt *failing) {
    GPtrArray *names = trial_suspects(failing->suspects);
    for (guint i = names->len; self->platforms && !failing->about_devices && i-- > 0;)
        if (!trial_with(self, &(attempt){devices_differ}, names->pdata[i], NULL))
            g_ptr_array_remove_index(names, i);
    return names;
}

/* The fewest of them without which it goes right, or NULL. One that does harm is tried alone
   first, since another may be needed. */
static GPtrArray *culprits_among(const examination *self, const attempt *failing,
                                 GPtrArray *names) {
    g_autoptr(GPtrArray) culprits = g_ptr_array_new();
    FOR_EACH_IN (char, name, names) {
        if (trial_with(self, failing, name, NULL)) {
            g_ptr_array_add(culprits, name);
            return g_steal_pointer(&culprits);
        }
    }
    if (names->len < 2 || !trial_without(self, failing, names))
        return NULL;
    g_ptr_array_extend(culprits, names, NULL, NULL);
    for (guint i = culprits->len; culprits->len > 2 && i-- > 0;) {
        void *name = g_ptr_array_steal_index(culprits, i);
        if (!trial_without(self, failing, culprits))
            g_ptr_array_insert(culprits, (int)i, name);
    }
    return g_steal_pointer(&culprits);
}

/* CLBlast appends an option of its own with no space before it. */
static bool lacks_final_space(const examination *self, const attempt *failing, fault *found) {
    const char *mended = phrase("%s ", g_getenv(BUILD_OPTIONS));
    if (!trial_with(self, failing, BUILD_OPTIONS, mended))
        return false;
    found->cause = phrase("%s It appends an option of its own, so the value must end in a space.",
                          found->cause);
    found->fix = phrase(SET_VARIABLE, BUILD_OPTIONS, phrase_quoted(mended));
    fault_tried(found, "With that space, it goes right.");
    return true;
}

static void blame(const examination *self, const attempt *failing, GPtrArray *culprits,
                  fault *found) {
    g_autoptr(GString) cause = g_string_new(NULL), fix = g_string_new(NULL);
    FOR_EACH_IN (const char, name, culprits) {
        text_join(cause, "\n", "%s is \"%.200s\". %s", name, g_getenv(name),
                  meaning_of(name, failing->suspects));
        text_join(fix, "\n", UNSET_VARIABLE, name);
    }
    *found = (fault){"variable-at-fault", found->seen, g_intern_string(cause->str),
                     g_intern_string(fix->str)};
    if (!g_str_equal(culprits->pdata[0], BUILD_OPTIONS) || !lacks_final_space(self, failing, found))
        fault_tried(found, phrase("Without %s, it goes right.", phrase_list(culprits)));
}

bool trial_of_variables(const examination *self, const attempt *failing, fault *found) {
    g_autoptr(GPtrArray) names = suspects_of(self, failing),
                         culprits = culprits_among(self, failing, names);
    if (!culprits) {
        if (names->len)
            fault_tried(found, phrase("It also fails without %s.", phrase_list(names)));
        return false;
    }
    if (goes_right(self, failing)) {
        found->cause = "Unknown. It fails only some of the time.";
        fault_tried(found, "With nothing changed, it then went right.");
    } else {
        blame(self, failing, culprits, found);
    }
    return true;
}
