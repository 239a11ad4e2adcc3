/* Follows a wrong call of an application up, once that has ended: is it a listed defect, and does
   the fault lie with CLBlast or with the driver? */
#pragma once

#include "report.h"
#include "target.h"
#include "watched_calls.h"

typedef struct follow_up follow_up;

/* `options` name the lists of defects and the time limits. `as` is the emulated device, or NULL. */
follow_up *follow_up_new(const target_options *options, const identity *as, const call_table *table,
                         suite_result *suite);
void follow_up_free(follow_up *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(follow_up, follow_up_free)

/* Makes `result` a failure, and appends what is known to `text`. It returns false instead if the
   call only seemed to write where it must not, since something else was writing there. */
bool follow_up_call(follow_up *self, const wrong_call *wrong, test_result *result, GString *text);

/* Replays the call `inside` which a process ended, or else after which it did. It appends what that
   shows to `text`, and sets the finding's defect and the result's layer. Returns a clause on the
   cause, which begins with a comma; or NULL. */
char *follow_up_crash(follow_up *self, const wrong_call *last, bool inside, result_finding *found,
                      test_result *result, GString *text);
