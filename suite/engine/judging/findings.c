#include "findings.h"

#include "case_text.h"
#include "excuses.h"
#include "tuning_harm.h"
#include <string.h>

/* The defect of a binding is none of the user's unless they named that binding. A leak or a
   printed line leaves their result right, and so does an exit that goes wrong by chance. */
static bool insists(finding_place place, const finding *found, const defect *known) {
    return (place.which->own_calls || place.which->strict) &&
           (place.call || !known->intermittent) && found->kind != FAILURE_LEAK &&
           found->kind != FAILURE_OUTPUT &&
           (!known->binding ||
            place.run->tested->options->named_bindings & 1U << place.which->binding);
}

/* The subject of a mismatch in a case may be the id of the test that shows it. No other has a dot.
 */
static char *replay_of(finding_place place, const finding *found, const defect *insisted) {
    test shown_by = *place.which;
    const blas_case *call = place.call ? place.call : place.which->only_case;
    if (found->kind == FAILURE_MISMATCH && place.call && strchr(found->subject, '.')) {
        shown_by.id = found->subject;
        call = NULL;
    }
    g_autoptr(GArray) cases = !place.call && (shown_by.given || shown_by.only_case)
                                  ? device_run_cases(place.run, &shown_by)
                                  : NULL;
    return device_run_replay_command(place.run, &shown_by,
                                     cases ? &g_array_index(cases, blas_case, 0) : call, insisted);
}

bool findings_take(finding_place place, const finding *found, const defect *known,
                   test_result *result) {
    bool red =
        (place.call && tuning_harm_causes(place.run, place.which, place.call, found, known)) ||
        !known || target_fails_on(place.run->tested, known) || insists(place, found, known);
    g_autofree char *call = place.call ? case_format(place.call) : NULL,
                    *replay = replay_of(place, found, red ? known : NULL);
    result_take(result, (result_finding){.kind = failure_words[found->kind],
                                         .subject = found->subject,
                                         .text = found->text,
                                         .defect = known ? known->id : NULL,
                                         .excused = !red,
                                         .position = place.position,
                                         .call = call,
                                         .replay = replay});
    return red;
}

void findings_admit_unlisted_output(finding_place place, outcome *came) {
    if (!came->printed)
        return;
    g_auto(excuses) listed = excuses_weigh(place.run, NULL, NULL, place.which, place.call, came);
    bool unlisted = false;
    FOR_EACH_IN (const finding, each, came->printed->findings)
        unlisted |= !excuses_for(&listed, each);
    if (unlisted)
        outcome_admit_printed(came);
}

void findings_take_all(finding_place place, const outcome *came, test_result *result) {
    g_auto(excuses) listed = excuses_weigh(place.run, NULL, NULL, place.which, place.call, came);
    FOR_EACH_IN (const finding, each, came->findings) {
        const defect *known = excuses_for(&listed, each);
        findings_take(place, each, known && known->cure ? NULL : known, result);
    }
    excuses_count(&listed, place.run);
}
