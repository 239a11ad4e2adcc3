/* What the options mean. */
#include "options.h"

#include "case_file.h"
#include "emulation.h"
#include "kernel_tree.h"
#include "names.h"
#include "tuning_database.h"
#include "tuning_files.h"
#include "version.h"

#include <string.h>

enum { MOST_JOBS = 256, MOST_SHARDS = 10000 };

/* Repeated options and comma-separated lists mean the same. */
static bool flatten(const char *option, GStrv lists, GStrv *items, GString *record,
                    GError **error) {
    if (!lists)
        return true;
    g_autofree char *joined = g_strjoinv(",", lists);
    *items = names_split(joined, ", \t\r\n");
    g_string_append_printf(record, "%s--%s %s", record->len ? " " : "", option, joined);
    return **items || fail(error, "--%s is empty", option);
}

static bool read_number(const char *option, const char *text, guint64 least, guint64 most,
                        guint64 *number, GError **error) {
    return !text || g_ascii_string_to_unsigned(text, 10, least, most, number, NULL) ||
           fail(error,
                "--%s needs a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT
                ", not '%.40s'",
                option, least, most, text);
}

static bool read_shard(selection *chosen, const char *text, GError **error) {
    g_auto(GStrv) halves = g_strsplit(text, "/", 2);
    guint64 shard = 0, count = 0;
    if (g_strv_length(halves) != 2 ||
        !g_ascii_string_to_unsigned(halves[1], 10, 1, MOST_SHARDS, &count, NULL) ||
        !g_ascii_string_to_unsigned(halves[0], 10, 1, count, &shard, NULL))
        return fail(error, "--shard needs I/N with I from 1 to N, such as 2/4, not '%.40s'", text);
    chosen->shard = (unsigned)shard;
    chosen->shard_count = (unsigned)count;
    return true;
}

static bool read_tuning(options *self, unsigned takes, GString *record, GError **error) {
    if (!self->tuning)
        return !self->tuning_since ||
               fail(error, "--tuning-since needs --tuning with the newer source tree");
    if (takes & TAKES_BENCH && tuning_database_is_tree(self->tuning))
        return fail(error,
                    "%s is a source tree; bench --tuning takes the files of CLBlast's tuners",
                    self->tuning);
    if (self->cases && !(takes & TAKES_BENCH) &&
        !(self->target.as_devices && tuning_database_is_tree(self->tuning)))
        return fail(error, "--cases and --tuning exclude each other here; bench takes both");
    takes |= takes & TAKES_BENCH ? TAKES_SELECTION : 0;
    if (!(takes & TAKES_SELECTION) && !self->target.as_devices && !self->database)
        return fail(error, "here --tuning needs %s",
                    takes & TAKES_DATABASE ? "--database" : "--as-device");
    if (!(takes & TAKES_SELECTION) || self->chosen.all_devices ||
        (self->target.as_devices && tuning_database_is_tree(self->tuning))) {
        self->target.tree = self->tuning;
        self->target.older_tree = self->tuning_since;
        return true;
    }
    if (self->chosen.groups && !(self->chosen.groups & 1U << GROUP_TUNING))
        return fail(error, "--tuning is for the tuning group, which --group leaves out");
    g_string_append_printf(record, "%s--tuning %s", record->len ? " " : "", self->tuning);
    self->chosen.tuning_sets = tuning_files_read(self->tuning, self->tuning_since, error);
    return self->chosen.tuning_sets && (self->chosen.tuning_sets->len ||
                                        fail(error,
                                             "%s has no parameter set that %s lacks; `--as-device "
                                             "all` finds the devices that get other sets",
                                             self->tuning, self->tuning_since));
}

/* A product's key stands for all its bindings. `all` gets the bit after the last binding's. */
static bool read_binding_names(const options *self, unsigned *named, GError **error) {
    const char *choices[2 * BINDING_COUNT + 2] = {"all"};
    size_t count = 1;
    FOR_EACH_BINDING (id) {
        const char *key = bindings[id]->product_key;
        choices[count++] = binding_words[id];
        if (key && !g_strv_contains(choices, key))
            choices[count++] = key;
    }
    g_autofree char *joined = self->bindings ? g_strjoinv(",", self->bindings) : NULL;
    g_auto(GStrv) names = names_split(joined ? joined : "all", ", ");
    for (char **name = names; *name; name++) {
        int position = names_choose("binding", choices, *name, error);
        if (position < 0)
            return false;
        unsigned of_product = binding_of_product(choices[position]);
        *named |= of_product ? of_product : 1U << binding_named(choices[position]);
    }
    return *named || fail(error, "--binding is empty");
}

/* Those that are tested only on request are also asked for by the option that says where they are.
 */
static unsigned located_bindings(const target_options *wanted) {
    unsigned located = 0;
    FOR_EACH_BINDING (id)
        if (bindings[id]->on_request && wanted->of_binding[binding_option_owner(id, 0)][0])
            located |= 1U << id;
    return located;
}

/* A binding of host libraries that is named without a library means the system's BLAS. */
static bool read_library(options *self, unsigned named, GError **error) {
    target_options *wanted = &self->target;
    if (self->library && wanted->clblast)
        return fail(
            error, "--library and --clblast exclude each other; --baseline names a second library");
    if (self->library && !target_names_host_library(self->library, &wanted->on_host, error))
        return false;
    wanted->clblast = self->library ? self->library : wanted->clblast;
    wanted->on_host |=
        !wanted->clblast && binding_is_on_host(binding_first(named | located_bindings(wanted)));
    FOR_EACH_BINDING (id)
        if (named & 1U << id && binding_is_on_host(id) != wanted->on_host)
            return fail(error,
                        wanted->on_host ? "--binding %s is one of CLBlast's; a host library has "
                                          "cblas, fortran and those of Java"
                                        : "--binding %s is for a host library, which --library "
                                          "names, and not for CLBlast",
                        binding_words[id]);
    static const char *const of_clblast[] = {
        "device", "tuning", "tuning-since", "changed", "coverage", "source", NULL};
    for (const char *const *option = of_clblast; wanted->on_host && *option; option++)
        if (options_have(self, *option))
            return fail(error, "--%s is for CLBlast, and %s is a host library", *option,
                        text_or(wanted->clblast, SYSTEM_BLAS));
    return true;
}

/* Those that are named beside `all` must run, like any that is named. */
static bool read_bindings(options *self, GString *record, GError **error) {
    unsigned named = 0;
    if (!read_binding_names(self, &named, error))
        return false;
    bool all = named & 1U << BINDING_COUNT;
    named &= ~(1U << BINDING_COUNT);
    if (!read_library(self, named, error))
        return false;
    self->chosen.named_bindings = self->target.named_bindings = named;
    self->chosen.bindings = !all ? named
                            : self->target.on_host
                                ? named | located_bindings(&self->target) | binding_defaults(true)
                                : 0;
    self->target.bindings = self->chosen.bindings;
    if (all && self->target.asked_defects)
        options_allow_every_binding(self);
    const char *before = record->len ? " --binding " : "--binding ";
    FOR_EACH_BINDING (id) {
        if (!all && named & 1U << id) {
            g_string_append_printf(record, "%s%s", before, binding_words[id]);
            before = ",";
        }
    }
    return true;
}

void options_allow_every_binding(options *self) {
    FOR_EACH_BINDING (id)
        if (self->target.on_host && binding_is_on_host(id))
            self->target.bindings = self->chosen.bindings |= 1U << id;
}

/* The table of all devices is about kernels, which every binding shares. */
static bool read_all_devices(options *self, unsigned takes, GError **error) {
    self->chosen.all_devices = emulation_means_all(&self->target);
    if (!self->chosen.all_devices)
        return true;
    if (!(takes & (TAKES_SELECTION | TAKES_WORKAROUND)))
        return fail(error, "--as-device all is for run, list and workaround; name one device here");
    if (self->target.on_host)
        return !(self->chosen.groups & ~(1U << GROUP_NUMERIC)) ||
               fail(error,
                    "--as-device all runs the numeric group; for other tests, name one kernel set");
    if ((self->chosen.groups & ~(1U << GROUP_NUMERIC)) ||
        (self->chosen.named_bindings & ~(1U << BINDING_REFERENCE)))
        return fail(error,
                    "--as-device all runs the numeric group through --binding %s; for other tests, "
                    "name one device",
                    binding_words[BINDING_REFERENCE]);
    self->chosen.bindings = self->target.bindings = 1U << BINDING_REFERENCE;
    return true;
}

static bool read_cases(options *self, GString *record, GError **error) {
    if (!self->cases)
        return true;
    g_string_append_printf(record, "%s--cases %s", record->len ? " " : "", self->cases);
    self->chosen.cases_file = self->cases;
    self->chosen.cases = case_file_read(self->cases, error);
    return self->chosen.cases != NULL;
}

/* Both choose tests and devices themselves. */
static bool read_question(options *self, GString *record, GError **error) {
    static const struct {
        const char *option, *other, *reason;
    } conflicts[] = {
        {"defect", "failed", "--failed repeats the tests in which a defect showed"},
        {"defect", "shard", "only all its tests together can show that a defect is gone"},
        {"defect", "tuning-since", "--fail-on makes a defect a failure there"},
        {"failed", "tier", "the report gives the tier"},
        {"failed", "seed", "the report gives the seed"},
        {"failed", "shard", "give it the report of one shard"},
        {"failed", "tuning-since", "--tuning alone has all the sets"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(conflicts); i++)
        if (options_have(self, conflicts[i].option) && options_have(self, conflicts[i].other))
            return fail(error, "--%s and --%s exclude each other; %s", conflicts[i].option,
                        conflicts[i].other, conflicts[i].reason);
    if ((self->failed || self->target.asked_defects) && self->chosen.all_devices)
        return fail(error,
                    "--%s picks among all devices itself; leave out --as-device, or name one",
                    self->failed ? "failed" : "defect");
    if (self->target.asked_defects && !self->tier)
        self->chosen.tier = TIER_STANDARD;
    if (self->failed)
        text_join(record, " ", "--failed %s", self->failed);
    g_auto(GStrv) ids = NULL;
    return flatten("defect", self->target.asked_defects, &ids, record, error);
}

static bool read_explore(options *self, GString *record, GError **error) {
    const struct {
        const char *name;
        bool given;
    } others[] = {{"--cases", self->cases},
                  {"--tuning", self->chosen.tuning_sets},
                  {"--test", self->ids},
                  {"--group", self->groups},
                  {"--shard", self->shard},
                  {"--baseline", self->baseline},
                  {"--defect", self->target.asked_defects},
                  {"--failed", self->failed},
                  {"--as-device all", self->chosen.all_devices}};
    if (!self->explore)
        return !self->record || fail(error, "--record needs --explore");
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (others[i].given)
            return fail(error, "--explore draws its own cases, and so does not go with %s",
                        others[i].name);
    if (!self->tier)
        self->chosen.tier = TIER_STANDARD;
    g_string_append_printf(record, "%s--explore %s", record->len ? " " : "", self->explore);
    return options_read_amount("explore", self->explore, "a number of seconds such as 600",
                               &self->chosen.explore, error);
}

static bool read_selection(options *self, unsigned takes, GError **error) {
    selection *chosen = &self->chosen;
    g_autoptr(GString) record = g_string_new(NULL);
    g_auto(GStrv) groups = NULL;
    guint64 seed = CASE_DEFAULT_SEED;
    int tier = self->tier ? names_choose("tier", tier_words, self->tier, error) : TIER_QUICK;
    if (tier < 0 || !flatten("routine", self->routines, &chosen->routines, record, error) ||
        !flatten("group", self->groups, &groups, record, error) ||
        !flatten("test", self->ids, &chosen->ids, record, error) ||
        !read_number("seed", self->seed, 0, G_MAXUINT32, &seed, error) ||
        (self->shard && !read_shard(chosen, self->shard, error)))
        return false;
    for (char **name = groups; name && *name; name++) {
        int group = names_choose("group", group_words, *name, error);
        if (group < 0)
            return false;
        chosen->groups |= 1U << group;
    }
    chosen->tier = (tier_id)tier;
    chosen->seed = (uint32_t)seed;
    if (!read_bindings(self, record, error) || !read_all_devices(self, takes, error) ||
        !read_question(self, record, error) || !read_tuning(self, takes, record, error) ||
        !read_cases(self, record, error) ||
        (takes & TAKES_RUN && !read_explore(self, record, error)))
        return false;
    self->selection_text = record->len ? g_strdup(record->str) : NULL;
    return true;
}

bool options_read_amount(const char *option, const char *text, const char *what, double *amount,
                         GError **error) {
    char *end = NULL;
    *amount = text ? g_ascii_strtod(text, &end) : 0;
    return !text || (!*end && *amount > 0 && *amount <= 1e6) ||
           fail(error, "--%s needs %s, not '%.40s'", option, what, text);
}

static bool read_seconds(const char *option, const char *text, double *seconds, GError **error) {
    return options_read_amount(option, text, "a number of seconds such as 60 or 0.5", seconds,
                               error);
}

static bool read_target(options *self, GError **error) {
    guint64 jobs = 0;
    FOR_EACH_BINDING (id)
        for (size_t i = 0; i < MOST_BINDING_OPTIONS; i++)
            if (binding_option_owner(id, i) != id)
                self->target.of_binding[id][i] = (char *)g_intern_string(
                    self->target.of_binding[binding_option_owner(id, i)][i]);
    if (!read_number("jobs", self->jobs, 1, MOST_JOBS, &jobs, error))
        return false;
    self->target.jobs = (int)jobs;
    if (!read_seconds("timeout", self->timeout, &self->target.timeout, error) ||
        !read_seconds("compile-timeout", self->compile_timeout, &self->target.compile_timeout,
                      error))
        return false;
    const char *version = self->target.clblast_version;
    return !version || version_valid(version) ||
           fail(error, "--clblast-version needs a version such as 1.6.3, not '%.40s'", version);
}

static bool read_coverage(options *self, GError **error) {
    if (self->source)
        g_ptr_array_extend_and_steal(self->inputs, kernel_tree_paths(self->source));
    return !self->coverage == !self->source ||
           fail(error,
                self->coverage
                    ? "--coverage needs --source TREE, the source that the library was built from"
                    : "--source is for --coverage FILE, which is missing");
}

bool options_interpret(options *self, unsigned takes, GError **error) {
    return read_selection(self, takes, error) && read_target(self, error) &&
           read_coverage(self, error);
}
