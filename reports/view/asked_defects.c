#include "asked_defects.h"

#include "support.h"
#include "wording.h"

typedef struct {
    unsigned tried, shown, devices_tried, devices_shown;
    bool intermittent;
} total;

static total total_of(const report *results, const char *id) {
    total sum = {0};
    FOR_EACH_IN (const suite_result, suite, results->suites) {
        const defect_record *record = suite_defect(suite, id);
        if (!record)
            continue;
        unsigned tried = record->own.tried + record->overridden.tried,
                 shown = record->own.shown + record->overridden.shown;
        sum.tried += tried;
        sum.shown += shown;
        sum.devices_tried += tried > 0;
        sum.devices_shown += shown > 0;
        sum.intermittent |= record->intermittent;
    }
    return sum;
}

defect_answer asked_defects_answer(const report *results, const char *id) {
    total sum = total_of(results, id);
    return sum.shown          ? ANSWER_SHOWN
           : !sum.tried       ? ANSWER_NOT_TRIED
           : sum.intermittent ? ANSWER_BY_CHANCE
                              : ANSWER_GONE;
}

static void append_answer(GString *text, const report *results, const char *id) {
    total sum = total_of(results, id);
    defect_answer answer = asked_defects_answer(results, id);
    if (answer == ANSWER_NOT_TRIED) {
        text_join(text, "; ", "no case that could show %s was judged", id);
        return;
    }
    if (answer == ANSWER_SHOWN)
        text_join(text, "; ", "%s shows in %u of", id, sum.shown);
    else
        text_join(text, "; ", "%s shows in none of", id);
    g_string_append_printf(text, " %u case%s that can show it", sum.tried, plural(sum.tried));
    if (sum.devices_tried > 1 && sum.shown)
        g_string_append_printf(text, ", on %u of %u devices", sum.devices_shown, sum.devices_tried);
    else if (sum.devices_tried > 1)
        g_string_append_printf(text, ", on %u devices", sum.devices_tried);
    if (answer == ANSWER_BY_CHANCE)
        g_string_append(text, ", but it shows only now and then, so that proves no fix");
}

bool asked_defects_append(GString *text, const report *results, defect_answer wanted) {
    g_auto(GStrv) ids = names_split(report_property(results, PROPERTY_ASKED_DEFECTS), ",");
    for (char **id = ids; *id; id++)
        if (asked_defects_answer(results, *id) == wanted)
            append_answer(text, results, *id);
    bool any = text->len > 0;
    for (char **id = ids; any && *id; id++)
        if (asked_defects_answer(results, *id) != wanted)
            append_answer(text, results, *id);
    return any;
}
