#include "survey.h"

#include "mutator.h"
#include "workspace.h"

#include "scouting.h"
#include <glib/gstdio.h>

typedef struct {
    device_run *run;
    const GPtrArray *tests;
    GMutex lock;
    GHashTable *programs; /* hash to its units */
    GHashTable *uses;
    GError *error;
} survey;

const char *survey_preload(void) {
    g_autofree char *path = g_canonicalize_filename("../../mutator.so", workspace_installed(""));
    return phrase("LD_PRELOAD=%s", path);
}

static unit_use *use_of(survey *self, const kernel_unit *unit, const char *program) {
    GPtrArray *uses = g_hash_table_lookup(self->uses, unit->text);
    if (!uses)
        g_hash_table_insert(self->uses, (char *)unit->text, uses = g_ptr_array_new());
    for (guint i = uses->len; i-- > 0;)
        if (((unit_use *)uses->pdata[i])->program == program)
            return uses->pdata[i];
    unit_use *added = NEW(unit_use, unit, program, g_ptr_array_new());
    g_ptr_array_add(uses, added);
    return added;
}

static void record(survey *self, const char *folder, const char *program, const char *kernel,
                   planned_case *one) {
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    GPtrArray *units = g_hash_table_lookup(self->programs, program);
    if (!units && !self->error &&
        (units = kernel_text_read(phrase("%s/%s.cl", folder, program), &self->error)))
        g_hash_table_insert(self->programs, (char *)program, units);
    g_autoptr(GPtrArray) reached = units ? kernel_text_reachable(units, kernel) : g_ptr_array_new();
    for (guint i = 0; i < reached->len; i++) {
        GPtrArray *cases = use_of(self, reached->pdata[i], program)->cases;
        if (cases->len == 0 || cases->pdata[cases->len - 1] != one)
            g_ptr_array_add(cases, one);
    }
}

static void survey_case(survey *self, session *job, const char *folder, planned_case *one) {
    g_autofree char *log = g_build_filename(folder, "launches", NULL), *text = NULL;
    g_autoptr(outcome) ignored = session_run_case(job, BINDING_REFERENCE, &one->call);
    g_auto(GStrv) words =
        names_split(g_file_get_contents(log, &text, NULL, NULL) ? text : "", " \n");
    g_remove(log);
    for (char **pair = words; pair[0] && pair[1]; pair += 2)
        record(self, folder, g_intern_string(pair[0]), pair[1], one);
}

/* Surveys the batch that begins at a position, counted from 1. */
static void survey_batch(void *position, void *pointer) {
    survey *self = pointer;
    guint first = GPOINTER_TO_UINT(position) - 1;
    g_autofree char *folder = g_strdup_printf("%s/survey-%u", workspace_temporary(NULL), first);
    g_autofree char *variable = g_strconcat(MUTATOR_SURVEY "=", folder, NULL);
    g_mkdir(folder, 0700);
    worker_settings settings = self->run->settings;
    settings.environment = (char *[]){(char *)survey_preload(), variable, NULL};
    g_autoptr(session) job = session_new(self->run->tested, &settings);
    for (guint i = first, end = plan_end_of_batch(self->tests, first); i < end; i++) {
        g_autoptr(GArray) cases = scouting_cases(self->run, job, self->tests->pdata[i]);
        g_remove(phrase("%s/launches", folder));
        FOR_EACH (const blas_case, call, cases)
            survey_case(self, job, folder, NEW(planned_case, self->tests->pdata[i], *call));
    }
}

GHashTable *survey_run(device_run *run, const GPtrArray *tests, GError **error) {
    survey self = {run, tests, .programs = g_hash_table_new(NULL, NULL),
                   .uses = g_hash_table_new(NULL, NULL)};
    GThreadPool *pool = g_thread_pool_new(survey_batch, &self, (int)run->tested->jobs, true, NULL);
    for (guint i = 0; i < tests->len; i = plan_end_of_batch(tests, i))
        if (!((const test *)tests->pdata[i])->scenario)
            g_thread_pool_push(pool, GUINT_TO_POINTER(i + 1), NULL);
    g_thread_pool_free(pool, false, true);
    if (self.error)
        g_propagate_error(error, self.error);
    return self.error ? NULL : self.uses;
}
