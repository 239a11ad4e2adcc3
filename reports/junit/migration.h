/* What the reports of earlier releases lack or say in sentences becomes fields as they are read.
   No other file knows of those forms. The first release calls itself 0.1.0, and so does the second.
 */
#pragma once

#include "report.h"

/* For a test whose text has been read: both releases have its command only as the first line. */
void migration_find_replay(test_result *test);

/* For a suite that has been read whole. */
void migration_upgrade(suite_result *suite);
