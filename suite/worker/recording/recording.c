#include "recording.h"

#include "dry_driver.h"
#include "execute.h"
#include "printing.h"
#include "support.h"

enum { RECORD_LENGTH = 16 };

/* An override cannot be undone, but holds for one device only. So each has a device of its own. */
const device_queue *recording_place(const recorder *self, const char *tuning, GError **error) {
    GHashTable *places = ONCE(g_hash_table_new(NULL, NULL));
    device_queue *place = g_hash_table_lookup(places, tuning);
    bool is_new = !place;
    if (is_new) {
        place = g_memdup2((device_queue[]){dry_driver_open(self->real)}, sizeof *place);
        g_hash_table_insert(places, (char *)tuning, place);
    }
    return self->set_up(self->context, place->device, is_new, error) ? place : NULL;
}

/* A library builds a program once, but a call that launches nothing depends on that build too. So
   each record has all the programs that calls of its kind have built. */
static GChecksum *programs_of(const blas_case *call) {
    GHashTable *sums = ONCE(g_hash_table_new(NULL, NULL));
    const function *called = call->function;
    const char *kind = phrase("%s %s %s", text_or(called->routine->compiled_as, called->family),
                              called->precision->letter, text_or(call->tuning, ""));
    if (!g_hash_table_contains(sums, kind))
        g_hash_table_insert(sums, (char *)kind, g_checksum_new(G_CHECKSUM_MD5));
    return g_hash_table_lookup(sums, kind);
}

static void add_text(GChecksum *sum, const char *text) {
    g_checksum_update(sum, (const guchar *)text_or(text, ""), -1);
    g_checksum_update(sum, (const guchar *)"", 1);
}

static void make_call(const binding_caller *via, const device_queue *where, const blas_case *call,
                      dry_record *record, outcome *result) {
    g_autoptr(staged_call) staged = execute_prepare(via, where, call, result)
                                        ? staged_call_new_blank(via, where, call, result)
                                        : NULL;
    record->count = 0;
    if (!staged)
        return;
    staged->meddling.withhold_kernels = false;
    staged_call_make(staged, where->queue);
    record->needs_real_driver |= record->count == 0;
    dry_driver_note_object(staged->event);
    g_checksum_update(record->calls, (const guchar *)&staged->returned.status, sizeof(int));
    add_text(record->calls, staged->returned.exception);
    staged_call_note_kernels(staged, result);
}

bool recording_take(const recorder *self, const binding_caller *via, const blas_case *call,
                    json_t *records, outcome *result, GError **error) {
    const device_queue *where = recording_place(self, call->tuning, error);
    if (!where)
        return false;
    g_autoptr(GChecksum) calls = g_checksum_new(G_CHECKSUM_MD5);
    dry_record record = {calls, programs_of(call),
                         call->event == EVENT_OUT_OF_ORDER ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
                         : call->event == EVENT_PROFILED   ? CL_QUEUE_PROFILING_ENABLE
                                                           : 0};
    dry_driver_begin(&record);
    make_call(via, where, call, &record, result);
    dry_driver_end();
    g_autoptr(GChecksum) programs = g_checksum_copy(record.programs);
    add_text(calls, g_checksum_get_string(programs));
    add_text(calls, result->skipped);
    FOR_EACH_IN (const finding, each, result->findings)
        add_text(calls, each->text);
    for (standard_stream stream = 0; stream < STREAM_COUNT; stream++) {
        g_autofree char *printed = printing_take(stream);
        add_text(calls, printed);
    }
    if (records)
        json_array_append_new(records,
                              record.needs_real_driver
                                  ? json_null()
                                  : json_stringn(g_checksum_get_string(calls), RECORD_LENGTH));
    return true;
}
