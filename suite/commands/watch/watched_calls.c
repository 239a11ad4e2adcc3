#include "watched_calls.h"

#include "case_text.h"
#include "each.h"
#include "hooked_functions.h"
#include "kernels.h"
#include "misuse.h"
#include "names.h"
#include "races.h"
#include "requests.h"
#include "wording.h"
#include "worker_process.h"

#include <clblast_c.h>
#include <glib/gstdio.h>
#include <math.h>

/* Each is replayed when the program has ended. */
enum { MOST_KEPT_CAPTURES = 16, MOST_KEPT_OF_A_FUNCTION = 4 };

void wrong_call_free(wrong_call *self) {
    g_clear_pointer(&self->came, outcome_free);
    g_free(self->capture);
    g_free(self);
}

static bool only_writes_beside(const outcome *came) {
    FOR_EACH_IN (const finding, each, came->findings)
        if (each->kind != FAILURE_OVERWRITE)
            return false;
    return true;
}

bool wrong_call_is_doubtful(const wrong_call *self) {
    return only_writes_beside(self->came);
}

const device *watched_device_among(const GPtrArray *devices, seen_device seen) {
    FOR_EACH_IN (const device, each, devices)
        if (g_str_equal(each->name, g_strstrip(seen.name)) &&
            g_str_equal(each->platform_name, g_strstrip(seen.platform)))
            return each;
    return NULL;
}

/* Whether a call with these findings is the one to follow up. It then takes the place of the last.
 */
static bool takes_over(watched_calls *self, shape_state *state, const outcome *came) {
    wrong_call *last = state->first_wrong;
    if (!last)
        return came->findings->len > 0;
    if (!wrong_call_is_doubtful(last) || only_writes_beside(came))
        return false;
    if (last->capture && g_remove(last->capture) == 0)
        self->kept_captures--;
    g_clear_pointer(&state->first_wrong, wrong_call_free);
    return true;
}

static void state_free(void *pointer) {
    shape_state *self = pointer;
    g_clear_pointer(&self->first_wrong, wrong_call_free);
    g_free(self->misuse);
    g_free(self->misused_arguments);
    g_free(self->race);
    g_free(self->obstacle);
    g_free(self);
}

watched_calls watched_calls_start(agents *line, bool shows_data, double timeout) {
    return (watched_calls){.line = line,
                           .shows_data = shows_data,
                           .timeout = timeout,
                           .states = g_hash_table_new_full(NULL, NULL, NULL, state_free),
                           .overrides =
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                           .notes = g_ptr_array_new_with_free_func(g_free)};
}

void watched_calls_clear(watched_calls *self) {
    g_clear_pointer(&self->judge, child_free);
    g_hash_table_unref(self->states);
    g_hash_table_unref(self->overrides);
    g_free(self->refused_override);
    g_ptr_array_unref(self->notes);
}

shape_state *watched_calls_state(const watched_calls *self, uint32_t slot) {
    shape_state *state = g_hash_table_lookup(self->states, GUINT_TO_POINTER(slot));
    if (!state)
        g_hash_table_insert(self->states, GUINT_TO_POINTER(slot), state = g_new0(shape_state, 1));
    return state;
}

static shape_slot *slot_at(const watched_calls *self, uint32_t slot) {
    return &agents_table(self->line)->slots[slot];
}

static char *override_key(int precision_code, const char *kernel) {
    return g_strdup_printf("%d %.*s", precision_code, (int)strcspn(kernel, ":"), kernel);
}

/* With the parameters that the program has overridden so far. */
static blas_case case_of(const watched_calls *self, const real_call *call) {
    blas_case made = real_call_case(call);
    g_autoptr(GString) tuning = g_string_new(NULL);
    FOR_EACH_KERNEL (kernel) {
        g_autofree char *key = override_key(call->function->precision->code, kernel->name);
        const char *text = g_hash_table_lookup(self->overrides, key);
        if (text && routine_runs_kernel(call->function->routine, kernel->name))
            g_string_append_printf(tuning, "%s%s", tuning->len ? ";" : "", text);
    }
    made.tuning = tuning->len ? g_intern_string(tuning->str) : NULL;
    return made;
}

bool watched_calls_case(const watched_calls *self, uint32_t slot, blas_case *call) {
    *call = watched_calls_state(self, slot)->first;
    if (call->function)
        return true;
    agent_message message = {.call = slot_at(self, slot)->first};
    real_call first;
    if (!real_call_read(&first, &message, NULL, NULL))
        return false;
    *call = case_of(self, &first);
    return true;
}

/* The library chooses the device of a call on the host, and may have ended before that. */
static seen_device device_of(const watched_calls *self, const seen_call *call, seen_device told) {
    return *told.name ? told : call->on_host ? agents_table(self->line)->host_device : self->device;
}

wrong_call *watched_calls_last(const watched_calls *self, uint32_t slot, const seen_call *call,
                               uint64_t capture) {
    agent_message message = {.call = *call};
    real_call made;
    if (call->function >= function_count() || !function_at(call->function)->routine ||
        !real_call_read(&made, &message, NULL, NULL))
        return NULL;
    return NEW(wrong_call, .call = case_of(self, &made), .seen = *call,
               .device = device_of(self, call, watched_calls_state(self, slot)->device),
               .capture = capture ? agents_capture_path(self->line, capture) : NULL);
}

char *watched_calls_excess(const watched_calls *self, uint32_t slot, const seen_call *call) {
    agent_message message = {.call = *call};
    seen_device where = device_of(self, call, watched_calls_state(self, slot)->device);
    real_call made;
    g_autoptr(GError) error = NULL;
    return real_call_read(&made, &message, NULL, NULL) && !misuse_check_room(&made, &where, &error)
               ? g_strdup(error->message)
               : NULL;
}

char *watched_calls_text(const watched_calls *self, uint32_t slot) {
    blas_case call;
    if (slot >= AGENT_SLOTS)
        return g_strconcat(hooked_function_name(slot - AGENT_SLOTS),
                           agents_table(self->line)->functions[slot - AGENT_SLOTS].computes
                               ? ", of further shapes"
                               : "",
                           NULL);
    return watched_calls_case(self, slot, &call) ? case_format(&call)
                                                 : real_call_arguments(&slot_at(self, slot)->first);
}

static void note_misuse(shape_state *state, const agent_message *message, const char *text) {
    if (!state->misuse) {
        state->misuse = g_strdup(text);
        state->misused_arguments = real_call_arguments(&message->call);
    }
    if (message->type == MESSAGE_BEFORE)
        state->misused++;
    else if (g_str_equal(state->misuse, text))
        state->misuse_status = message->status;
}

/* False if the program has got the call wrong. */
static bool examine(watched_calls *self, const agent_message *message, const unsigned char *lists,
                    real_call *call) {
    shape_state *state = watched_calls_state(self, message->slot);
    g_autoptr(GError) fault = NULL;
    if (!real_call_read(call, message, lists, &fault) || !misuse_check(call, &fault)) {
        g_autofree char *text =
            g_strconcat(fault->message, misuse_hint_at_layout(message, lists), NULL);
        note_misuse(state, message, text);
        return false;
    }
    if (!state->first.function)
        state->first = case_of(self, call);
    if (!misuse_check_flags(call, &fault))
        note_misuse(state, message, fault->message);
    return !fault;
}

static capture_plan plan_capture(watched_calls *self, const real_call *call) {
    unchecked_reason reason = UNCHECKED_TOO_LARGE;
    capture_plan plan = call->items <= AGENT_LONGEST_BATCH ? agents_plan(self->line, call, &reason)
                                                           : (capture_plan){0};
    if (!plan.number)
        slot_at(self, call->message->slot)->unchecked[reason]++;
    return plan;
}

static bool has_room_for(const watched_calls *self, const function *called) {
    unsigned kept = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->states);
    for (shape_state *state = NULL; self->kept_captures < MOST_KEPT_CAPTURES &&
                                    g_hash_table_iter_next(&each, NULL, (void **)&state);)
        kept += state->first_wrong && state->first_wrong->capture &&
                state->first_wrong->call.function == called;
    return self->kept_captures < MOST_KEPT_CAPTURES && kept < MOST_KEPT_OF_A_FUNCTION;
}

/* Takes the outcome over. The case gets the kinds of data and of buffers that defects ask about. */
static wrong_call *wrong_call_new(const watched_calls *self, const real_call *call, outcome *came) {
    wrong_call *made = g_new(wrong_call, 1);
    *made = (wrong_call){.call = case_of(self, call),
                         .seen = call->message->call,
                         .device = device_of(self, &call->message->call, call->message->device),
                         .came = came};
    const char *data = channel_text(came->measured, "data");
    made->call.data = data ? (data_kind)names_find(data_words, data) : DATA_FRACTIONS;
    for (size_t i = 0; i < call->function->operand_count; i++) {
        size_t start = 0, end = 0;
        real_call_range(call, i, &start, &end);
        if ((end + real_call_storage(call, i).spacing - 1) * real_call_element_size(call, i) >
            call->message->buffers[i].size)
            made->call.buffers = BUFFERS_TIGHT;
    }
    return made;
}

static void take_refusal(watched_calls *self, const real_call *call) {
    shape_state *state = watched_calls_state(self, call->message->slot);
    int status = call->message->status;
    const char *lack = status == CLBlastNotImplemented ? "CLBlast does not implement this routine"
                       : status == CLBlastNoHalfPrecision   ? "the device has no half precision"
                       : status == CLBlastNoDoublePrecision ? "the device has no double precision"
                       : status == CLBlastInsufficientMemoryTemp
                           ? "temp_buffer is smaller than GemmTempBufferSize asks for"
                           : NULL;
    g_autofree char *excess = watched_calls_excess(self, call->message->slot, &call->message->call);
    if (lack || excess) {
        note_misuse(state, call->message, text_or(lack, excess));
        return;
    }
    g_autoptr(outcome) came = outcome_new();
    g_autofree char *number = g_strdup_printf("%d", status);
    if (status == AGENT_THROWN)
        outcome_fail(came, FAILURE_EXCEPTION, "thrown",
                     "the call is valid, and threw a C++ exception");
    else
        outcome_fail(came, FAILURE_STATUS, number,
                     "the call is valid, and was refused with status %d", status);
    if (takes_over(self, state, came))
        state->first_wrong = wrong_call_new(self, call, g_steal_pointer(&came));
}

static outcome *judge(watched_calls *self, const char *path) {
    g_autoptr(GError) error = NULL;
    if (!self->judge)
        self->judge = worker_process_start(&(worker_settings){0}, &error);
    g_autoptr(json_t) request = json_pack("{ss so sb}", "do", REQUEST_CAPTURED, "capture",
                                          channel_string(path), "shows_data", self->shows_data),
                      answer = NULL;
    if (self->judge && child_ask(self->judge, request, self->timeout, &answer) != CHILD_ANSWERED)
        g_clear_pointer(&self->judge, child_free);
    outcome *came = outcome_from_json(answer);
    if (!answer || channel_text(answer, "error"))
        outcome_skip(came, "the process that judges calls failed: %s",
                     error    ? error->message
                     : answer ? channel_text(answer, "error")
                              : "it crashed or took too long");
    return came;
}

static void note_data(watched_calls *self, const real_call *call, const outcome *came) {
    const char *operand = channel_text(came->measured, "not_finite");
    g_autofree char *text = real_call_arguments(&call->message->call);
    if (operand && !self->noted_not_finite)
        g_ptr_array_add(
            self->notes,
            g_strdup_printf(
                "NaN or an infinity is among the numbers that a call reads. The first checked call "
                "with one has it in %s: '%s'",
                operand, text));
    self->noted_not_finite |= operand != NULL;
    bool overflowed = json_is_true(json_object_get(came->measured, "overflowed"));
    if (overflowed && !self->noted_overflow)
        g_ptr_array_add(
            self->notes,
            g_strdup_printf(
                "%s precision overflows: finite inputs give results beyond its range. The first "
                "checked call with that is '%s'",
                call->function->precision->name, text));
    self->noted_overflow |= overflowed;
}

/* Returns whether the file is kept. */
static bool take_capture(watched_calls *self, const real_call *call, const char *path) {
    const agent_message *message = call->message;
    shape_state *state = watched_calls_state(self, message->slot);
    g_autoptr(outcome) came = judge(self, path);
    note_data(self, call, came);
    if (message->seconds > 0)
        state->fastest =
            state->fastest > 0 ? fmin(state->fastest, message->seconds) : message->seconds;
    if (came->skipped && came->findings->len == 0) {
        slot_at(self, message->slot)->unchecked[UNCHECKED_UNJUDGEABLE]++;
        state->obstacle = state->obstacle ? state->obstacle : g_strdup(came->skipped);
        return false;
    }
    state->checked++;
    state->sampled += json_is_true(json_object_get(came->measured, "sampled"));
    state->error_fraction = fmax(state->error_fraction, came->error_fraction);
    state->wrong += came->findings->len > 0;
    if (!takes_over(self, state, came))
        return false;
    bool keeps = has_room_for(self, call->function);
    state->first_wrong = wrong_call_new(self, call, g_steal_pointer(&came));
    state->first_wrong->capture = keeps ? g_strdup(path) : NULL;
    self->kept_captures += keeps;
    return keeps;
}

static void take_override(watched_calls *self, const agent_message *message, const char *text) {
    g_autofree char *probe = g_strconcat("scopy tuning=", text, NULL);
    if (message->status != CLBlastSuccess)
        text_replace(&self->refused_override, text);
    else if (case_parse(probe, &(blas_case){0}, NULL))
        g_hash_table_insert(self->overrides, override_key(message->precision, text),
                            g_strdup(text));
}

static void take_unordered(const watched_calls *self, const agent_message *message) {
    g_autoptr(GError) race = NULL;
    if (races_check(message, &race))
        return;
    text_keep_first(&watched_calls_state(self, message->slot)->race, race->message);
    slot_at(self, message->slot)->unordered = true;
}

static void note_device(watched_calls *self, const agent_message *message) {
    if (!*message->device.name)
        return;
    watched_calls_state(self, message->slot)->device = message->device;
    if (!*self->device.name)
        self->device = message->device;
}

capture_plan watched_calls_take(const agent_message *message, const unsigned char *extra,
                                void *context) {
    watched_calls *self = context;
    real_call call;
    note_device(self, message);
    if (message->type == MESSAGE_OVERRIDE) {
        take_override(self, message, (const char *)extra);
    } else if (message->type == MESSAGE_UNORDERED) {
        take_unordered(self, message);
    } else if (message->type == MESSAGE_AFTER) {
        g_autofree char *path = agents_capture_path(self->line, message->capture);
        if (!message->captured || !real_call_read(&call, message, extra, NULL) ||
            !take_capture(self, &call, path))
            g_remove(path);
    } else if (examine(self, message, extra, &call)) {
        if (message->type == MESSAGE_BEFORE)
            return plan_capture(self, &call);
        take_refusal(self, &call);
    }
    return (capture_plan){0};
}
