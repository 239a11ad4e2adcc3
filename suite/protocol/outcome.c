#include "outcome.h"
#include "comma_list.h"

const char *const failure_words[] = {
    "value", "nan",   "overwrite", "overread", "status", "accepted", "exception", "event",
    "leak",  "cache", "mismatch",  "output",   "driver", "crash",    "timeout",   NULL};

static void finding_free(void *pointer) {
    finding *self = pointer;
    g_free(self->subject);
    g_free(self->text);
    g_clear_pointer(&self->explanations, g_array_unref);
    g_free(self);
}

static void explanation_clear(void *pointer) {
    g_free(((explanation *)pointer)->contrary);
}

void finding_begin_explanations(finding *self) {
    self->explanations = g_array_new(false, false, sizeof(explanation));
    g_array_set_clear_func(self->explanations, explanation_clear);
}

static finding *latest(const outcome *self) {
    return self->findings->pdata[self->findings->len - 1];
}

outcome *outcome_new(void) {
    outcome *self = g_new0(outcome, 1);
    self->findings = g_ptr_array_new_with_free_func(finding_free);
    return self;
}

// NOLINTNEXTLINE(misc-no-recursion): what was printed has nothing printed of its own
void outcome_free(outcome *self) {
    g_ptr_array_unref(self->findings);
    g_clear_pointer(&self->printed, outcome_free);
    g_free(self->skipped);
    g_free(self->note);
    g_free(self->kernels);
    g_free(self->parameters);
    g_free(self->built);
    json_decref(self->measured);
    g_free(self);
}

#define SET_FORMATTED(target, format)                                                              \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        g_free(target);                                                                            \
        (target) = g_strdup_vprintf(format, arguments);                                            \
        va_end(arguments);                                                                         \
    } while (0)

void outcome_fail(outcome *self, failure_kind kind, const char *subject, const char *format, ...) {
    finding *added = g_new(finding, 1);
    *added = (finding){kind, g_strdup(subject)};
    SET_FORMATTED(added->text, format);
    g_ptr_array_add(self->findings, added);
}

void outcome_skip(outcome *self, const char *format, ...) {
    SET_FORMATTED(self->skipped, format);
}

void outcome_note(outcome *self, const char *format, ...) {
    SET_FORMATTED(self->note, format);
}

void outcome_absorb(outcome *self, const outcome *step, const char *label) {
    for (guint i = 0; i < step->findings->len; i++) {
        const finding *each = step->findings->pdata[i];
        outcome_fail(self, each->kind, each->subject, "%s: %s", label, each->text);
        latest(self)->explanations = each->explanations ? g_array_ref(each->explanations) : NULL;
    }
    if (step->skipped)
        outcome_skip(self, "%s", step->skipped);
    comma_list_add(&self->kernels, step->kernels);
    comma_list_add(&self->built, step->built);
    self->calls += step->calls;
    self->foreseen |= step->foreseen;
    self->oracle_microseconds += step->oracle_microseconds;
    self->error_fraction = MAX(self->error_fraction, step->error_fraction);
    self->spoiled |= step->spoiled;
}

void outcome_admit_printed(outcome *self) {
    g_autoptr(outcome) printed = g_steal_pointer(&self->printed);
    while (printed && printed->findings->len)
        g_ptr_array_add(self->findings, g_ptr_array_steal_index(printed->findings, 0));
}

bool outcome_is_plain(const outcome *self) {
    return self->findings->len == 0 && !self->skipped && !self->spoiled;
}

double outcome_figure(const outcome *self, const char *name) {
    return json_number_value(json_object_get(self->measured, name));
}

static json_t *explanations_to_json(const GArray *explanations) {
    json_t *all = explanations ? json_array() : NULL;
    for (guint i = 0; all && i < explanations->len; i++) {
        const explanation *each = &g_array_index(explanations, explanation, i);
        json_array_append_new(all, json_pack("{sI sb ss*}", "by", (json_int_t)each->predictions,
                                             "holds", each->holds, "contrary", each->contrary));
    }
    return all;
}

static void explanations_from_json(const json_t *all, finding *self) {
    if (all)
        finding_begin_explanations(self);
    for (size_t i = 0; i < json_array_size(all); i++) {
        const json_t *each = json_array_get(all, i);
        explanation read = {(uint32_t)channel_count(each, "by"),
                            json_is_true(json_object_get(each, "holds")),
                            g_strdup(channel_text(each, "contrary"))};
        g_array_append_val(self->explanations, read);
    }
}

static json_t *findings_to_json(const GPtrArray *findings) {
    json_t *all = findings->len ? json_array() : NULL;
    for (guint i = 0; i < findings->len; i++) {
        const finding *each = findings->pdata[i];
        json_array_append_new(all, json_pack("{si so so so*}", "kind", each->kind, "subject",
                                             channel_string(each->subject), "text",
                                             channel_string(each->text), "explanations",
                                             explanations_to_json(each->explanations)));
    }
    return all;
}

static json_t *text_if_any(const char *text) {
    return text ? channel_string(text) : NULL;
}

/* There is a message for each case, so what is 0 is left out. With "calls" it is never empty. */
json_t *outcome_to_json(const outcome *self) {
    const struct {
        const char *name;
        json_t *value;
    } members[] = {
        {"calls", json_integer(self->calls)},
        {"findings", findings_to_json(self->findings)},
        {"printed", self->printed ? findings_to_json(self->printed->findings) : NULL},
        {"skipped", text_if_any(self->skipped)},
        {"skips_test", self->skips_test ? json_true() : NULL},
        {"note", text_if_any(self->note)},
        {"kernels", text_if_any(self->kernels)},
        {"built", text_if_any(self->built)},
        {"parameters", text_if_any(self->parameters)},
        {"error_fraction", self->error_fraction != 0 ? json_real(self->error_fraction) : NULL},
        {"oracle", json_integer(self->oracle_microseconds)},
        {"foreseen", self->foreseen ? json_integer(self->foreseen) : NULL},
        {"fenced", self->fenced ? json_true() : NULL},
        {"spoiled", self->spoiled ? json_true() : NULL},
        {"unimplemented", self->unimplemented ? json_true() : NULL},
        {"measured", json_incref(self->measured)},
    };
    json_t *message = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++)
        if (members[i].value)
            json_object_set_new_nocheck(message, members[i].name, members[i].value);
    return message;
}

static outcome *with_findings(const json_t *findings) {
    outcome *self = outcome_new();
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *each = json_array_get(findings, i);
        outcome_fail(self, (failure_kind)channel_count(each, "kind"), channel_text(each, "subject"),
                     "%s", channel_text(each, "text"));
        explanations_from_json(json_object_get(each, "explanations"), latest(self));
    }
    return self;
}

outcome *outcome_from_json(const json_t *message) {
    outcome *self = with_findings(json_object_get(message, "findings"));
    const json_t *printed = json_object_get(message, "printed");
    self->printed = printed ? with_findings(printed) : NULL;
    self->skipped = g_strdup(channel_text(message, "skipped"));
    self->skips_test = json_is_true(json_object_get(message, "skips_test"));
    self->note = g_strdup(channel_text(message, "note"));
    self->kernels = g_strdup(channel_text(message, "kernels"));
    self->built = g_strdup(channel_text(message, "built"));
    self->parameters = g_strdup(channel_text(message, "parameters"));
    self->calls = (unsigned)channel_count(message, "calls");
    self->error_fraction = json_number_value(json_object_get(message, "error_fraction"));
    self->oracle_microseconds = (gint64)channel_count(message, "oracle");
    self->foreseen = (uint32_t)channel_count(message, "foreseen");
    self->fenced = json_is_true(json_object_get(message, "fenced"));
    self->spoiled = json_is_true(json_object_get(message, "spoiled"));
    self->unimplemented = json_is_true(json_object_get(message, "unimplemented"));
    self->measured = json_incref(json_object_get(message, "measured"));
    return self;
}
