#include "watch_report.h"

#include "case_text.h"
#include "wording.h"

static const char *const unchecked_phrases[UNCHECKED_REASONS] = {
    [UNCHECKED_HELD] = "its queue was held, as by a user event",
    [UNCHECKED_OUT_OF_ORDER] = "its queue is out of order; see --check-out-of-order",
    [UNCHECKED_SHARED] = "another thread was writing to one of its buffers",
    [UNCHECKED_UNREADABLE] = "the host could not read its buffers",
    [UNCHECKED_TOO_LARGE] = "it has more than 1 GiB of operands, or more than 65536 items",
    [UNCHECKED_NO_ROOM] = "the temporary folder had no room for its operands",
};

static int by_calls(const void *a, const void *b, void *table) {
    const shape_slot *left = &((const call_table *)table)->slots[*(const uint32_t *)a],
                     *right = &((const call_table *)table)->slots[*(const uint32_t *)b];
    return left->calls != right->calls ? (left->calls > right->calls ? -1 : 1)
                                       : (left->key > right->key) - (left->key < right->key);
}

/* The positions of those that are used, the most frequent first. */
static GArray *used_slots(const call_table *table) {
    GArray *used = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t i = 0; i < G_N_ELEMENTS(table->slots); i++)
        if (table->slots[i].filled && table->slots[i].calls &&
            table->slots[i].first.function < function_count())
            g_array_append_val(used, i);
    g_array_sort_with_data(used, by_calls, (void *)table);
    return used;
}

static const char *why_unchecked(const shape_slot *slot, const shape_state *state) {
    size_t most = 0;
    for (size_t i = 1; i < UNCHECKED_REASONS; i++)
        most = slot->unchecked[i] > slot->unchecked[most] ? i : most;
    return !slot->unchecked[most]          ? NULL
           : most == UNCHECKED_UNJUDGEABLE ? state->obstacle
                                           : unchecked_phrases[most];
}

static call_record *record_of(const watched_calls *seen, uint32_t position) {
    const shape_slot *slot = &agents_table(seen->line)->slots[position];
    const shape_state *state = watched_calls_state(seen, position);
    call_record *record = g_new(call_record, 1);
    *record =
        (call_record){.call = watched_calls_text(seen, position),
                      .calls = (double)slot->calls,
                      .checked = (double)state->checked,
                      .sampled = (double)state->sampled,
                      .wrong = (double)state->wrong,
                      .refused = (double)slot->refused,
                      .why_unchecked = g_strdup(why_unchecked(slot, state)),
                      .seconds = state->fastest > 0
                                     ? state->fastest * (double)(slot->calls - slot->first_launches)
                                     : 1e-9 * (double)slot->host_nanoseconds,
                      .compiling = 1e-9 * (double)slot->compile_nanoseconds};
    for (size_t i = 0; i < UNCHECKED_REASONS; i++)
        record->unchecked += (double)slot->unchecked[i];
    return record;
}

test_result *watch_report_add_test(suite_result *suite, const char *id) {
    test_result *result = suite_add_result(suite, id);
    const char *mark = strrchr(id, '_');
    result->digest = g_strdup(mark ? mark + 1 : "none");
    result->reached = 1;
    result->own_calls = true;
    return result;
}

static void blame_program(const char *subject, const char *misuse, test_result *result) {
    if (!result_is_wrong(result))
        result->layer = g_strdup(LAYER_PROGRAM);
    result_take(result,
                (result_finding){
                    .kind = FAILURE_MISUSE, .subject = subject, .text = misuse, .cause = misuse});
}

static void conclude(follow_up *follower, const shape_state *state, bool on_host,
                     suite_result *suite, test_result *result) {
    call_record *record = result->watched;
    g_autoptr(GString) text = g_string_new(NULL);
    if (state->first_wrong && !follow_up_call(follower, state->first_wrong, result, text)) {
        g_autofree char *note =
            g_strdup_printf("during '%s', elements beside its operands changed. Replayed alone it "
                            "leaves them be, so another queue or thread was probably writing there",
                            record->call);
        suite_add_property(suite, "note", note);
        record->wrong = 0;
    }
    if (state->misuse) {
        g_string_append_printf(text, "%sThe program called wrongly: %s.\nThe call: %s",
                               text->len ? "\n" : "", state->misuse, state->misused_arguments);
        if (state->misuse_status == AGENT_THROWN)
            g_string_append(text, "\nCLBlast refused it with a C++ exception.");
        else if (state->misuse_status)
            g_string_append_printf(text, "\nCLBlast refused it with status %d.",
                                   state->misuse_status);
        else if (!on_host)
            g_string_append(text, "\nCLBlast did not refuse it, so its result is undefined.");
        blame_program("call", state->misuse, result);
    }
    if (state->race) {
        text_join(text, "\n", "%s", state->race);
        blame_program(SUBJECT_ORDER, state->race, result);
    }
    if (!result_is_wrong(result) && record->refused > 0) {
        g_string_append(text, "CLBlast refused the call, and its arguments could not be examined.");
        result_take(result, (result_finding){.kind = failure_words[FAILURE_STATUS],
                                             .subject = "call",
                                             .text = text->str});
    }
    g_autofree char *whole =
        result_is_wrong(result)
            ? g_strdup_printf(
                  "'%s'%s\n%s\nOf %.0f such call%s, %.0f were judged, %.0f of those were "
                  "wrong, and %.0f were refused.",
                  record->call, on_host ? ", through the Netlib API" : "", text->str, record->calls,
                  record->calls == 1 ? "" : "s", record->checked, record->wrong, record->refused)
        : state->checked
            ? g_strdup(record->call)
            : g_strconcat("unchecked, since ",
                          record->why_unchecked ? record->why_unchecked : "it did not return",
                          NULL);
    result_settle(result, state->checked ? VERDICT_PASSED : VERDICT_SKIPPED, NULL);
    text_replace(&result->text, whole);
}

/* A shape has one id through every API, unless the program has it through both kinds. */
static char *id_of(const call_table *table, uint32_t position, GHashTable *keys) {
    const shape_slot *slot = &table->slots[position];
    const char *name = function_at(slot->first.function)->name;
    guint64 key = slot->key;
    bool has_twin =
        slot->first.on_host && g_hash_table_contains(keys, &(guint64){key ^ AGENT_KEY_ON_HOST});
    return position < AGENT_SLOTS
               ? g_strdup_printf("watch.any.%s.%sshape_%012" G_GINT64_MODIFIER "x", name,
                                 has_twin ? "host_" : "", key >> 16)
               : g_strdup_printf("watch.any.%s.further_shapes", name);
}

void watch_report_calls(const watched_calls *seen, follow_up *follower, suite_result *suite) {
    call_table *table = agents_table(seen->line);
    g_autoptr(GArray) used = used_slots(table);
    g_autoptr(GHashTable) keys = g_hash_table_new(g_int64_hash, g_int64_equal);
    FOR_EACH (const uint32_t, position, used)
        g_hash_table_add(keys, &table->slots[*position].key);
    FOR_EACH (const uint32_t, position, used) {
        const shape_state *state = watched_calls_state(seen, *position);
        g_autofree char *id = id_of(table, *position, keys);
        test_result *result = watch_report_add_test(suite, id);
        result->watched = record_of(seen, *position);
        result->seconds = result->watched->seconds;
        result->cases = (unsigned)MIN(state->checked, G_MAXUINT);
        result->error_fraction = state->error_fraction;
        conclude(follower, state, table->slots[*position].first.on_host, suite, result);
    }
}

char *watch_report_record(const watched_calls *seen) {
    const call_table *table = agents_table(seen->line);
    g_autoptr(GString) text =
        g_string_new(CASE_FILE_MARK "a program, the most frequent "
                                    "first. `clblast-conform run --cases FILE`\n"
                                    "# and `bench --cases FILE` run them.\n");
    g_autoptr(GArray) used = used_slots(table);
    bool any = false;
    for (guint i = 0; i < used->len; i++) {
        uint32_t position = g_array_index(used, uint32_t, i);
        guint64 calls = table->slots[position].calls;
        const shape_state *state = watched_calls_state(seen, position);
        bool valid = position < AGENT_SLOTS &&
                     watched_calls_case(seen, position, &(blas_case){0}) &&
                     (state->first.function || !state->misuse);
        g_autofree char *line = watched_calls_text(seen, position);
        g_string_append_printf(text, "%s%s  # %" G_GUINT64_FORMAT " call%s\n",
                               valid ? "" : "# left out: ", line, calls, calls == 1 ? "" : "s");
        any |= valid;
    }
    return any ? g_string_free(g_steal_pointer(&text), false) : NULL;
}
