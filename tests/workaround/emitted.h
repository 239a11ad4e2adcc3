/* What the tests of workarounds share. */
#pragma once

#include "trial.h"

#define JARS CONFORM_HOME "/jars/*"
#define FAST "POCL_WORK_GROUP_SPECIALIZATION=0", "POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable"

/* The arguments that make the real device an RTX 4090 with the Xgemm that CLBlast 1.7.0 gives it
   in double precision, which older libraries lack. */
#define AS_4090 "--as-device", "RTX 4090", "--tuning", emitted_tree()
const char *emitted_tree(void);

/* Compiles workarounds.c strictly, as C or as C++, and links it to a program in C, with or without
   the real libraries. Returns the program's path. */
const char *emitted_link(bool as_cxx, const char *program, bool with_libraries);

/* Compiles these files strictly, against the jars, into the folder. */
void emitted_javac(const char *folder, const char *const *files);
