/* What a report says about each defect that --defect asks about. */
#pragma once

#include "report.h"

typedef enum {
    ANSWER_SHOWN,
    ANSWER_NOT_TRIED,
    ANSWER_BY_CHANCE, /* it did not show, and timing decides whether it does */
    ANSWER_GONE,
} defect_answer;

defect_answer asked_defects_answer(const report *results, const char *id);

/* If that is the answer for any of them, appends the answers for all, that one first, and returns
   true. */
bool asked_defects_append(GString *text, const report *results, defect_answer wanted);
