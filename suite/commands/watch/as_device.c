#include "as_device.h"

#include "each.h"
#include "emulation.h"
#include "files.h"
#include "host_library.h"
#include "identity_answers.h"

enum { SECONDS_TO_LIST = 30 };

struct as_device {
    target_options options; /* its `clblast` is where the name is looked up */
    device_database *database;
    identity who;
    GPtrArray *sets; /* tuning_set: what the agents give to each library, in the table's order */
    GPtrArray *real; /* device; NULL if OpenCL works only in the program's environment */
};

void as_device_free(as_device *self) {
    g_clear_pointer(&self->sets, g_ptr_array_unref);
    g_clear_pointer(&self->database, device_database_free);
    g_clear_pointer(&self->real, g_ptr_array_unref);
    g_free(self);
}

const identity *as_device_identity(const as_device *self) {
    return &self->who;
}

/* NULL unless the program's own file asks for CLBlast, as an interpreter or a script does not. */
static const char *linked_clblast(const char *program) {
    g_autofree char *found = g_find_program_in_path(program),
                    *path = found ? files_real_path(found) : NULL;
    g_autoptr(native_file) file = path ? native_read(path, NULL) : NULL;
    for (guint i = 0; file && i < file->needs->len; i++)
        if (g_str_has_prefix(files_name(file->needs->pdata[i]), "libclblast"))
            return host_library_find(file->needs->pdata[i], file, path);
    return NULL;
}

static const char *place_of_name(const as_device *self) {
    binding_id owner = target_library_owner(self->options.clblast);
    return self->options.tree      ? self->options.tree
           : owner < BINDING_COUNT ? binding_setups[owner]->own_library.title
           : self->options.clblast ? self->options.clblast
                                   : "the system's CLBlast";
}

static bool look_up(as_device *self, GError **error) {
    self->database = emulation_read_database(&self->options, error);
    if (!self->database)
        return false;
    g_autoptr(GError) cause = NULL;
    g_autoptr(GArray) all = device_database_identities(self->database),
                      named = emulation_named(&self->options, all, &cause);
    if (!named)
        return fail(error,
                    "%s\nThat is the database of %s. If the program loads another CLBlast, name it "
                    "with --clblast. To give the program the parameters of a newer one, name its "
                    "source tree with --tuning",
                    cause->message, place_of_name(self));
    self->who = g_array_index(named, identity, 0);
    return true;
}

static agent_override override_of(const tuning_set *set) {
    G_STATIC_ASSERT((int)MAX_TUNABLES <= (int)AGENT_PARAMETERS);
    agent_override made = {.precision = set->precision->code,
                           .count = kernel_tunable_count(set->kernel)};
    g_strlcpy(made.kernel, set->kernel->name, sizeof made.kernel);
    for (size_t i = 0; i < made.count; i++) {
        g_strlcpy(made.names[i], set->kernel->tunables[i].name, sizeof made.names[i]);
        made.values[i] = set->values[i];
    }
    return made;
}

static void fill(const as_device *self, agent_disguise *worn) {
    worn->is_on = true;
    worn->answers = identity_answers(&self->who);
    for (guint i = 0; self->real && i < MIN(self->real->len, AGENT_DEVICES); i++) {
        const device *each = self->real->pdata[i];
        if (!each->broken && emulation_has_shuffles(each, &self->who))
            g_strlcpy(worn->shuffling[worn->shuffling_count++], each->name,
                      sizeof worn->shuffling[0]);
    }
    g_assert(self->sets->len <= AGENT_OVERRIDES);
    FOR_EACH_IN (const tuning_set, set, self->sets)
        worn->overrides[worn->override_count++] = override_of(set);
}

as_device *as_device_new(const target_options *options, const char *program, call_table *table,
                         GError **error) {
    g_autoptr(as_device) self = g_new0(as_device, 1);
    self->options = *options;
    if (!options->clblast)
        self->options.clblast = (char *)linked_clblast(program);
    if (!look_up(self, error))
        return NULL;
    /* Which of them differ from the library's own is not known before the program has loaded it. */
    self->sets = options->tree ? device_database_differences(self->database, NULL, &self->who)
                               : g_ptr_array_new();
    self->real = device_list(SECONDS_TO_LIST, NULL);
    fill(self, &table->disguise);
    return g_steal_pointer(&self);
}

G_GNUC_PRINTF(3, 4)
static void say(suite_result *suite, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    suite_add_once(suite, name, sentence);
}

/* A kernel that the library lacks needs no parameters. */
static void check_overrides(const as_device *self, const seen_library *seen, const char *library,
                            const device_database *built_in, suite_result *suite) {
    for (guint i = 0; i < self->sets->len; i++) {
        const tuning_set *set = self->sets->pdata[i];
        if (!seen->refused[i] || (built_in && !device_database_lookup(built_in, &self->who,
                                                                      set->kernel, set->precision)))
            continue;
        say(suite, PROPERTY_UNMET, "--tuning: %s did not take the parameters %s in precision %s.",
            library, tuning_set_text(set), set->precision->letter);
        return;
    }
}

static void compare_databases(const as_device *self, const char *library,
                              const device_database *built_in, suite_result *suite) {
    const char *title = identity_title(&self->who);
    if (!built_in) {
        say(suite, PROPERTY_UNSEEN,
            "whether the program's CLBlast, %s, knows %s, since its database cannot be read",
            library, title);
        return;
    }
    g_autoptr(GPtrArray) other = device_database_differences(built_in, self->database, &self->who);
    bool knows = device_database_knows(built_in, &self->who);
    if (!knows || other->len)
        say(suite, PROPERTY_UNSEEN,
            "the parameters that %s has for %s. The program loaded %s, which %s, as it would on "
            "the real one. --tuning with a source tree applies that tree's parameters",
            place_of_name(self), title, library,
            knows ? "picked other ones for that device"
                  : "does not know that device and picked its defaults");
}

/* Returns whether the library used parameters that are tuned for the device. */
static bool describe_library(const as_device *self, const seen_library *seen, const char *library,
                             suite_result *suite) {
    g_autoptr(device_database) built_in = emulation_read_library(library, NULL);
    if (self->options.tree)
        check_overrides(self, seen, library, built_in, suite);
    else
        compare_databases(self, library, built_in, suite);
    return !identity_is_default(&self->who) &&
           (self->options.tree || !built_in || device_database_knows(built_in, &self->who));
}

void as_device_describe(const as_device *self, const watched_calls *seen, suite_result *suite) {
    const call_table *table = agents_table(seen->line);
    bool any_asked = false, tuned = true;
    for (uint32_t i = 0; i < MIN(table->libraries.count, AGENT_FILES); i++) {
        const seen_library *each = &table->disguise.libraries[i];
        if (each->called && !each->asked)
            suite_add_once(suite, PROPERTY_UNMET, EMULATION_NO_EFFECT);
        else if (each->called)
            tuned &= describe_library(self, each, table->libraries.paths[i], suite);
        any_asked |= each->called && each->asked;
    }
    if (!any_asked)
        return;
    const device *listed = self->real ? watched_device_among(self->real, seen->device) : NULL;
    device unlisted = {.name = *seen->device.name ? (char *)seen->device.name : "the real device"};
    emulation_describe_on(listed ? listed : &unlisted, &self->options, self->database, &self->who,
                          suite);
    suite_add_property(suite, PROPERTY_PARAMETERS, tuned ? "tuned" : "defaults");
}
