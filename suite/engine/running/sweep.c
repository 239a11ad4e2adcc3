/* The same tests as every device of a database. Devices that get the same program share its
 * outcomes. */
#include "run.h"

typedef struct {
    GHashTable *programs;
    GString *unsaved;
} device_sweep;

static void begin(suite_run *self) {
    GHashTable *programs =
        own_programs_ask(session_own_worker(self->only_job), self->request->tested, self->due);
    self->state = NEW(device_sweep, programs, g_string_new(NULL));
}

static void take(const suite_run *self, session *job, guint position) {
    const device_sweep *sweep = self->state;
    const function *called = ((const test *)self->request->tests->pdata[position])->function;
    g_autofree char *program =
        g_strjoin(" ", suite_property(self->suite, PROPERTY_CLBLAST_DIGEST), called->name,
                  g_hash_table_lookup(sweep->programs, called), NULL);
    shared_outcomes shared = {self->request->context, program, sweep->unsaved};
    session_share(job, &shared);
    outcome_store_hold(shared.store, program);
    measurement_judging.take(self, job, position);
    outcome_store_release(shared.store, program);
    session_share(job, NULL);
}

/* A run that resumes starts no worker for saved outcomes, so they are saved only once theirs have
   exited well. A record of each defect on each device would make the report several times as large.
 */
static void end(const suite_run *self, bool whole) {
    device_sweep *sweep = self->state;
    if (whole)
        outcome_store_save(self->request->context, sweep->unsaved);
    GPtrArray *records = self->suite->defects;
    for (guint i = records->len; i-- > 0;)
        if (!((const defect_record *)records->pdata[i])->own.tried)
            g_ptr_array_remove_index(records, i);
    g_hash_table_unref(sweep->programs);
    g_string_free(sweep->unsaved, true);
    g_free(sweep);
}

const measurement measurement_sweep = {
    .plan = plan_tests, .take = take, .sharing = JOB_FOR_EACH_SUITE, .begin = begin, .end = end};
