/* CLBlast asks for each program's binary, to reuse it in other contexts. Some drivers then compile
   every kernel of the program a second time, in a generic form that no call of ours runs, which
   takes most of a cold run. While this is on, the program's source stands in for its binary. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* For the rest of the process. */
void source_binaries_enable(void);

/* The source, if this is such a stand-in; else NULL. */
const char *source_binaries_source(const unsigned char *binary, size_t length);
