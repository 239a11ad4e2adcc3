#include "junit_json.h"

#include "names.h"

#include <jansson.h>
#include <math.h>
#include <stddef.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef enum { FIELD_TEXT, FIELD_FLAG, FIELD_COUNT, FIELD_NUMBER } field_type;

/* A member of a struct. NULL, false and 0 are not written. A table ends in a row without a key. */
typedef struct {
    const char *key;
    field_type type;
    size_t offset;
} field;

static const field failure_fields[] = {
    {"kind", FIELD_TEXT, offsetof(test_failure, kind)},
    {"subject", FIELD_TEXT, offsetof(test_failure, subject)},
    {"defect", FIELD_TEXT, offsetof(test_failure, defect)},
    {"first_case", FIELD_TEXT, offsetof(test_failure, first_case)},
    {"replay", FIELD_TEXT, offsetof(test_failure, replay)},
    {"text", FIELD_TEXT, offsetof(test_failure, text)},
    {0},
};

static const field record_fields[] = {
    {"id", FIELD_TEXT, offsetof(defect_record, id)},
    {"summary", FIELD_TEXT, offsetof(defect_record, summary)},
    {"workaround", FIELD_TEXT, offsetof(defect_record, workaround)},
    {"upstream", FIELD_TEXT, offsetof(defect_record, upstream)},
    {"product", FIELD_TEXT, offsetof(defect_record, product)},
    {"since", FIELD_TEXT, offsetof(defect_record, since)},
    {"fixed", FIELD_TEXT, offsetof(defect_record, fixed)},
    {"wrong_answer", FIELD_FLAG, offsetof(defect_record, wrong_answer)},
    {"unselected", FIELD_FLAG, offsetof(defect_record, unselected)},
    {"intermittent", FIELD_FLAG, offsetof(defect_record, intermittent)},
    {"partial", FIELD_FLAG, offsetof(defect_record, partial)},
    {"undefined", FIELD_FLAG, offsetof(defect_record, undefined)},
    {"impossible", FIELD_FLAG, offsetof(defect_record, impossible)},
    {"tried", FIELD_COUNT, offsetof(defect_record, own.tried)},
    {"shown", FIELD_COUNT, offsetof(defect_record, own.shown)},
    {"tried_overridden", FIELD_COUNT, offsetof(defect_record, overridden.tried)},
    {"shown_overridden", FIELD_COUNT, offsetof(defect_record, overridden.shown)},
    {"routines", FIELD_TEXT, offsetof(defect_record, routines)},
    {"smallest", FIELD_TEXT, offsetof(defect_record, smallest)},
    {"replay", FIELD_TEXT, offsetof(defect_record, replay)},
    {0},
};

#define SPEED_FIELD(name, type)                                                                    \
    { #name, type, offsetof(speed_record, name) }

static const field speed_fields[] = {
    {"case", FIELD_TEXT, offsetof(speed_record, call)},
    SPEED_FIELD(kernels, FIELD_TEXT),
    SPEED_FIELD(size, FIELD_NUMBER),
    SPEED_FIELD(on_curve, FIELD_FLAG),
    SPEED_FIELD(arithmetic, FIELD_FLAG),
    SPEED_FIELD(work, FIELD_NUMBER),
    SPEED_FIELD(ceiling, FIELD_NUMBER),
    SPEED_FIELD(samples, FIELD_COUNT),
    SPEED_FIELD(seconds, FIELD_NUMBER),
    SPEED_FIELD(low, FIELD_NUMBER),
    SPEED_FIELD(high, FIELD_NUMBER),
    SPEED_FIELD(host_seconds, FIELD_NUMBER),
    SPEED_FIELD(first_seconds, FIELD_NUMBER),
    SPEED_FIELD(openblas_seconds, FIELD_NUMBER),
    SPEED_FIELD(baseline_seconds, FIELD_NUMBER),
    SPEED_FIELD(ratio, FIELD_NUMBER),
    SPEED_FIELD(ratio_low, FIELD_NUMBER),
    SPEED_FIELD(ratio_high, FIELD_NUMBER),
    SPEED_FIELD(differences, FIELD_TEXT),
    SPEED_FIELD(cause, FIELD_TEXT),
    {0},
};

#define CALL_FIELD(name, type)                                                                     \
    { #name, type, offsetof(call_record, name) }

static const field call_fields[] = {
    {"case", FIELD_TEXT, offsetof(call_record, call)},
    CALL_FIELD(calls, FIELD_NUMBER),
    CALL_FIELD(checked, FIELD_NUMBER),
    CALL_FIELD(wrong, FIELD_NUMBER),
    CALL_FIELD(refused, FIELD_NUMBER),
    CALL_FIELD(sampled, FIELD_NUMBER),
    CALL_FIELD(unchecked, FIELD_NUMBER),
    CALL_FIELD(seconds, FIELD_NUMBER),
    CALL_FIELD(why_unchecked, FIELD_TEXT),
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

static json_t *object_of(const field *fields, const void *from) {
    json_t *object = json_object();
    for (const field *each = fields; each->key; each++) {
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
    g_free(*(char **)member);
    *(char **)member = g_strdup(json_string_value(value));
    return json_is_string(value) || json_is_null(value);
}

static bool damaged(const char *property_name, const char *key, GError **error) {
    return fail(error, "a '%s' property has no valid '%s', so it has been edited", property_name,
                key);
}

static bool set_fields(const char *property_name, const field *fields, void *into,
                       const json_t *object, GError **error) {
    for (const field *each = fields; each->key; each++) {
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
    g_free(added->replay);
    added->replay = g_strdup(test->replay);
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
