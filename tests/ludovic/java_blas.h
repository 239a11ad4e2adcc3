/* What the tests of dev.ludovic.netlib share. Strings are interned. */
#pragma once

#include "support.h"

#include "harness.h"

#define STAND_IN(name) STAND_INS "/libludovic_" name ".so"
#define BLAS_JAR CONFORM_HOME "/ludovic/blas-3.2.0.jar"
#define F2J_JAR CONFORM_HOME "/ludovic/arpack_combined_all-0.1.jar"

/* Skips the calling test unless the build has a JDK and the jars. */
void require_jars(void);

/* A class path that begins with a copy of one file of the jar, in which two texts of the same
   length have changed places. */
const char *patched_classpath(const char *file, const char *one, const char *other);

/* Runs an emitted program by the command in its opening comment. */
finished *run_program(const char *const *environment, const char *program);
