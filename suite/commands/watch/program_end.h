/* The test of how the program ended. */
#pragma once

#include "follow_up.h"
#include "guest.h"

/* `outliving` has the GPid of each of its processes that lives on. */
void program_end_report(const char *program, const guest_end *end, const GArray *outliving,
                        const watched_calls *seen, follow_up *follower, suite_result *suite);
