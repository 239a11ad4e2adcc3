#include "junit_json.h"

#include "channel.h"
#include "wording.h"

#include <math.h>

#define TYPE_OF(member)                                                                            \
    _Generic(member, char *: FIELD_TEXT, bool: FIELD_FLAG, unsigned: FIELD_COUNT, double: FIELD_NUMBER)
#define NAMED(key, owner, member)                                                                  \
    { key, TYPE_OF(((owner *)0)->member), offsetof(owner, member) }
#define FIELD(owner, member) NAMED(#member, owner, member)

const report_field test_fields[] = {
    FIELD(test_result, cases),         FIELD(test_result, error_fraction),
    FIELD(test_result, defects),       FIELD(test_result, cause),
    FIELD(test_result, replay),        FIELD(test_result, layer),
    FIELD(test_result, smallest),      FIELD(test_result, smallest_replay),
    FIELD(test_result, digest),        FIELD(test_result, kernels),
    FIELD(test_result, reached),       FIELD(test_result, same),
    FIELD(test_result, unimplemented), FIELD(test_result, own_calls),
    FIELD(test_result, spared),        {0},
};

static const report_field failure_fields[] = {
    FIELD(test_failure, kind),
    FIELD(test_failure, subject),
    FIELD(test_failure, defect),
    FIELD(test_failure, first_case),
    FIELD(test_failure, replay),
    FIELD(test_failure, text),
    {0},
};

static const report_field record_fields[] = {
    FIELD(defect_record, id),
    FIELD(defect_record, summary),
    FIELD(defect_record, workaround),
    FIELD(defect_record, upstream),
    FIELD(defect_record, product),
    FIELD(defect_record, since),
    FIELD(defect_record, fixed),
    FIELD(defect_record, wrong_answer),
    FIELD(defect_record, unselected),
    FIELD(defect_record, intermittent),
    FIELD(defect_record, partial),
    FIELD(defect_record, undefined),
    FIELD(defect_record, impossible),
    NAMED("tried", defect_record, own.tried),
    NAMED("shown", defect_record, own.shown),
    NAMED("tried_overridden", defect_record, overridden.tried),
    NAMED("shown_overridden", defect_record, overridden.shown),
    FIELD(defect_record, routines),
    FIELD(defect_record, concerns),
    FIELD(defect_record, smallest),
    FIELD(defect_record, replay),
    FIELD(defect_record, without_remedy),
    FIELD(defect_record, remedy),
    FIELD(defect_record, remedy_cases),
    FIELD(defect_record, remedy_failure),
    {0},
};

static const report_field speed_fields[] = {
    NAMED("case", speed_record, call),
    FIELD(speed_record, kernels),
    FIELD(speed_record, size),
    FIELD(speed_record, on_curve),
    FIELD(speed_record, arithmetic),
    FIELD(speed_record, work),
    FIELD(speed_record, ceiling),
    FIELD(speed_record, samples),
    FIELD(speed_record, seconds),
    FIELD(speed_record, low),
    FIELD(speed_record, high),
    FIELD(speed_record, host_seconds),
    FIELD(speed_record, first_seconds),
    FIELD(speed_record, openblas_seconds),
    FIELD(speed_record, baseline_seconds),
    FIELD(speed_record, ratio),
    FIELD(speed_record, ratio_low),
    FIELD(speed_record, ratio_high),
    FIELD(speed_record, rounds),
    FIELD(speed_record, at_threshold),
    FIELD(speed_record, differences),
    FIELD(speed_record, cause),
    {0},
};

static const report_field call_fields[] = {
    NAMED("case", call_record, call),
    FIELD(call_record, calls),
    FIELD(call_record, checked),
    FIELD(call_record, wrong),
    FIELD(call_record, refused),
    FIELD(call_record, sampled),
    FIELD(call_record, unchecked),
    FIELD(call_record, seconds),
    FIELD(call_record, why_unchecked),
    FIELD(call_record, compiling),
    {0},
};

static json_t *number_value(double number) {
    if (number <= 0)
        return NULL;
    return number < 0x1p53 && number == floor(number) ? json_integer((json_int_t)number)
                                                      : json_real(number);
}

static json_t *field_value(field_type type, const void *member) {
    if (type == FIELD_NUMBER)
        return number_value(*(const double *)member);
    if (type == FIELD_FLAG)
        return *(const bool *)member ? json_true() : NULL;
    if (type == FIELD_COUNT)
        return *(const unsigned *)member ? json_integer(*(const unsigned *)member) : NULL;
    const char *text = *(char *const *)member;
    g_autofree char *clean = text ? report_printable(text) : NULL;
    return clean ? json_string(clean) : NULL;
}

static json_t *object_of(const report_field *fields, const void *from) {
    json_t *object = json_object();
    for (const report_field *each = fields; each->key; each++) {
        json_t *value = field_value(each->type, (const char *)from + each->offset);
        if (value)
            json_object_set_new(object, each->key, value);
    }
    return object;
}

static bool is_count(const json_t *value) {
    return json_is_integer(value) && json_integer_value(value) >= 0 &&
           json_integer_value(value) <= G_MAXUINT;
}

static bool set_field(field_type type, void *member, const json_t *value) {
    if (type == FIELD_NUMBER) {
        *(double *)member = json_number_value(value);
        return *(double *)member > 1e-30 && *(double *)member < 1e30;
    }
    if (type == FIELD_FLAG) {
        *(bool *)member = json_is_true(value);
        return json_is_boolean(value);
    }
    if (type == FIELD_COUNT) {
        *(unsigned *)member = (unsigned)json_integer_value(value);
        return is_count(value);
    }
    text_replace(member, json_string_value(value));
    return json_is_string(value) || json_is_null(value);
}

static bool damaged(const char *property_name, const char *key, GError **error) {
    return fail(error, "a '%s' property has no valid '%s', so it has been edited", property_name,
                key);
}

static bool set_fields(const char *property_name, const report_field *fields, void *into,
                       const json_t *object, GError **error) {
    for (const report_field *each = fields; each->key; each++) {
        const json_t *value = json_object_get(object, each->key);
        if (value && !set_field(each->type, (char *)into + each->offset, value))
            return damaged(property_name, each->key, error);
    }
    return true;
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

char *failure_to_json(const test_failure *self, const test_result *test, const char *text) {
    test_failure shortened = *self;
    shortened.text = (char *)text;
    g_autoptr(json_t) object = object_of(failure_fields, &shortened);
    if (g_strcmp0(self->replay, test->replay) == 0)
        json_object_del(object, "replay");
    else if (!self->replay)
        json_object_set_new(object, "replay", json_null());
    json_t *cases = json_array();
    for (guint i = 0; i < self->cases->len; i++)
        json_array_append_new(cases, json_integer(g_array_index(self->cases, guint, i)));
    json_object_set_new(object, "cases", cases);
    return json_dumps(object, JSON_COMPACT);
}

static bool read_positions(GArray *positions, const json_t *array) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *each = json_array_get(array, i);
        guint position = (guint)json_integer_value(each);
        if (!is_count(each) ||
            (positions->len && position < g_array_index(positions, guint, positions->len - 1)))
            return false;
        g_array_append_val(positions, position);
    }
    return json_is_array(array);
}

bool failure_from_json(test_result *test, const char *json, GError **error) {
    g_autoptr(json_t) object = json_loads(json, 0, NULL);
    const char *kind = text_at(object, "kind"), *subject = text_at(object, "subject");
    if (!kind || !subject)
        return damaged(PROPERTY_FAILURE, kind ? "subject" : "kind", error);
    test_failure *added = result_failure(test, kind, subject, text_at(object, "defect"));
    text_replace(&added->replay, test->replay);
    return set_fields(PROPERTY_FAILURE, failure_fields, added, object, error) &&
           (read_positions(added->cases, json_object_get(object, "cases")) ||
            damaged(PROPERTY_FAILURE, "cases", error));
}

char *defect_record_to_json(const defect_record *self) {
    g_autoptr(json_t) object = object_of(record_fields, self);
    json_object_set_new(object, "severity", json_string(severity_words[self->severity]));
    json_object_set_new(object, "status",
                        json_string(defect_status_words[defect_record_status(self)]));
    return json_dumps(object, JSON_COMPACT);
}

bool defect_record_from_json(suite_result *suite, const char *json, GError **error) {
    g_autoptr(json_t) object = json_loads(json, 0, NULL);
    const char *id = text_at(object, "id"), *severity = text_at(object, "severity");
    int found = severity ? names_find(severity_words, severity) : -1;
    if (!id || found < 0)
        return damaged(PROPERTY_DEFECT, id ? "severity" : "id", error);
    if (suite_defect(suite, id))
        return fail(error, "the defect %.200s appears twice", id);
    defect_record *added = suite_add_defect(suite, id);
    added->severity = (defect_severity)found;
    return set_fields(PROPERTY_DEFECT, record_fields, added, object, error);
}

char *speed_record_to_json(const speed_record *self) {
    g_autoptr(json_t) object = object_of(speed_fields, self);
    json_object_set_new(object, "change", json_string(speed_change_words[self->change]));
    return json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(6));
}

bool speed_record_from_json(test_result *test, const char *json, GError **error) {
    g_autoptr(json_t) object = json_loads(json, 0, NULL);
    const char *word = text_at(object, "change");
    int change = word ? names_find(speed_change_words, word) : -1;
    if (change < 0 || test->speed)
        return damaged(PROPERTY_SPEED, "change", error);
    speed_record *added = test->speed = g_new0(speed_record, 1);
    added->change = (speed_change)change;
    if (!set_fields(PROPERTY_SPEED, speed_fields, added, object, error))
        return false;
    const char *missing = !added->call          ? "case"
                          : added->seconds == 0 ? "seconds"
                          : added->work == 0    ? "work"
                          : added->size == 0    ? "size"
                                                : NULL;
    return !missing || damaged(PROPERTY_SPEED, missing, error);
}

char *call_record_to_json(const call_record *self) {
    g_autoptr(json_t) object = object_of(call_fields, self);
    return json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(6));
}

bool call_record_from_json(test_result *test, const char *json, GError **error) {
    g_autoptr(json_t) object = json_loads(json, 0, NULL);
    if (!text_at(object, "case") || test->watched)
        return damaged(PROPERTY_WATCHED, "case", error);
    test->watched = g_new0(call_record, 1);
    return set_fields(PROPERTY_WATCHED, call_fields, test->watched, object, error);
}
