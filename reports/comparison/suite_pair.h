/* The results of one device in two runs, and what they tell about the two libraries. */
#pragma once

#include "report.h"

/* One of the two may be NULL. */
typedef struct {
    const suite_result *before, *after;
    /* By their checksums or, where a report has none, by path and version. */
    bool same_library;
} suite_pair;

suite_pair suite_pair_of(const suite_result *before, const suite_result *after);

/* Whether both suites have the property: with one value, and with two. */
bool suites_agree_on(const suite_result *one, const suite_result *other, const char *name);
bool suites_differ_on(const suite_result *one, const suite_result *other, const char *name);

/* Whether each of those properties has one value in both, or is in neither. */
bool suites_match_on(const suite_result *one, const suite_result *other, const char *const *names);

/* Whether `suite` shows that its library is free of a defect that `other` has a record of: it
   cannot happen there, its cases passed, or it is not listed for that release. */
bool suite_lacks_defect(const suite_result *suite, const suite_result *other,
                        const defect_record *record);
