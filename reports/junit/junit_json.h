/* Failures, and records of defects, speed and watched calls, each as the JSON object that a
 * property of a report holds. */
#pragma once

#include "report.h"

typedef enum { FIELD_TEXT, FIELD_FLAG, FIELD_COUNT, FIELD_NUMBER } field_type;

/* A member of a struct. NULL, false and 0 are not written. A table ends in a row without a key. */
typedef struct {
    const char *key;
    field_type type;
    size_t offset;
} report_field;

/* The members of a test_result that are properties of their own. */
extern const report_field test_fields[];

#define PROPERTY_FAILURE "failure"
#define PROPERTY_DEFECT "defect"
#define PROPERTY_SPEED "speed"
#define PROPERTY_WATCHED "watched"

/* `text` takes the place of the failure's own, which may be too long. A replay command that is
   also the test's is left out. */
char *failure_to_json(const test_failure *self, const test_result *test, const char *text);

/* Adds it to a test whose own replay command has been read. */
bool failure_from_json(test_result *test, const char *json, GError **error);

char *defect_record_to_json(const defect_record *self);
bool defect_record_from_json(suite_result *suite, const char *json, GError **error);

char *speed_record_to_json(const speed_record *self);
bool speed_record_from_json(test_result *test, const char *json, GError **error);

char *call_record_to_json(const call_record *self);
bool call_record_from_json(test_result *test, const char *json, GError **error);
