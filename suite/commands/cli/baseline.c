#include "baseline.h"

#include "commands.h"
#include "comparison.h"
#include "console.h"
#include "emulation.h"
#include "interrupt.h"
#include "junit.h"
#include "link_table.h"

/* A pipe can be read only once, and holds no library that could be loaded. */
bool baseline_names_library(const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return target_library_owner(path) < BINDING_COUNT || g_file_test(path, G_FILE_TEST_IS_DIR);
    return link_table_has_magic(path);
}

bool baseline_check_library(const char *name, GError **error) {
    return !name || baseline_names_library(name) ||
           fail(error,
                g_file_test(name, G_FILE_TEST_EXISTS)
                    ? "--baseline: %s is no library. bench times two libraries by turns; `compare` "
                      "sets two of its reports side by side"
                    : "--baseline: there is no file %s",
                name);
}

/* --clblast has its own message for a library that is no CLBlast. */
static bool check_kind(const baseline *self, GError **error) {
    bool on_host = false,
         good =
             !self->settings.on_host ||
             (target_names_host_library(self->name, &on_host, error) &&
              (on_host || fail(error, "%s is a CLBlast, which has other tests than a host library",
                               self->name)));
    g_prefix_error(error, "--baseline: ");
    return good;
}

/* Every binding of a product takes it. It counts as that of one which is selected, if any is. */
static bool is_taken_by_binding(baseline *self) {
    unsigned taken = 0;
    FOR_EACH_BINDING (id)
        if (binding_is_on_host(id) == self->settings.on_host && binding_setups[id]->take_baseline &&
            binding_setups[id]->take_baseline(self->name, self->settings.of_binding[id]))
            taken |= 1U << id;
    unsigned selected = taken & self->settings.bindings;
    self->of = binding_first(selected ? selected : taken);
    return taken != 0;
}

baseline *baseline_open(const options *given, GError **error) {
    g_autoptr(baseline) self = g_new(baseline, 1);
    *self = (baseline){.name = given->baseline, .settings = given->target, .of = BINDING_REFERENCE};
    self->settings.tree = given->target.older_tree;
    self->settings.older_tree = NULL;
    if (!given->baseline) {
        self->name = self->settings.tree;
        return g_steal_pointer(&self);
    }
    if (is_taken_by_binding(self))
        return g_steal_pointer(&self);
    self->settings.clblast = given->baseline;
    self->settings.clblast_version = NULL;
    if (baseline_names_library(self->name))
        return check_kind(self, error) ? g_steal_pointer(&self) : NULL;
    self->results = junit_read(self->name, error);
    if (self->results && comparison_check_baseline(self->results, self->name, error))
        return g_steal_pointer(&self);
    g_prefix_error(error, "--baseline: ");
    return NULL;
}

void baseline_free(baseline *self) {
    g_clear_pointer(&self->results, report_free);
    g_clear_pointer(&self->library, target_free);
    g_free(self);
}

/* Another shard may have the binding's tests. */
static bool check_used(const baseline *self, const selection *chosen, const GPtrArray *tests,
                       GError **error) {
    const found_binding *found =
        &self->library
             ->bindings[self->of == BINDING_REFERENCE ? self->library->reference : self->of];
    bool used = self->of == BINDING_REFERENCE || chosen->shard_count;
    FOR_EACH_IN (const test, each, tests)
        used |= each->binding == self->of;
    return (used && found->loaded) ||
           fail(error, "%s is for the binding %s, and would not be used: %s", self->name,
                binding_words[self->of],
                found->missing ? found->missing : "the selection has no test through that");
}

bool baseline_load(baseline *self, const options *given, const target *candidate,
                   const GPtrArray *tests, GError **error) {
    if (self->results)
        return true;
    self->library = target_open(&self->settings, command_timeout(given), &(bool){false}, error);
    bool loaded = self->library && check_used(self, &given->chosen, tests, error) &&
                  (!candidate->emulated || emulation_choose(self->library, candidate, error));
    g_prefix_error(error, "--baseline: ");
    return loaded;
}

bool baseline_narrow(baseline *self, const options *given, const report *planned, GError **error) {
    unsigned dropped = self->results ? comparison_narrow_baseline(self->results, planned) : 0;
    if (!dropped)
        return true;
    if (!comparison_check_baseline(self->results, self->name, NULL))
        return fail(error, "--baseline: none of the selected tests ran in %s", self->name);
    outputs_spare_baseline(given->outputs);
    printf("The selection leaves out %u of the baseline's tests, which are not compared.\n",
           dropped);
    return true;
}

bool baseline_run(baseline *self, const run_request *candidate, GError **error) {
    if (!self->library)
        return true;
    run_request request = *candidate;
    request.tested = self->library;
    self->results = run_prepare(&request);
    request.is_baseline = true;
    console_say(stdout, 0, "Running the baseline first: %s", self->name);
    fflush(stdout);
    if (!run_execute(&request, self->results, error))
        return false;
    return interrupt_requested() || comparison_check_baseline(self->results, self->name, error);
}
