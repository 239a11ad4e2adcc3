/* Ctrl-C, SIGTERM and SIGHUP end the work early, but not the program: it still writes its report.
 */
#pragma once

#include <stdbool.h>

/* Also makes a closed pipe or a file-size limit an error to report, not a signal to die of. */
void interrupt_install(void);
bool interrupt_requested(void);
