/* Builds broken set-ups in the scratch folder. Names are relative to it; results are interned. */
#pragma once

#include "class_path.h"

#include "harness.h"

const char *text_of(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A shared library from C source. `options`, for the linker, may be NULL. */
const char *staging_library(const char *name, const char *source, const char *const *options);

/* One that passes on to the system's CLBlast whatever it does not define. `option` may be NULL. */
const char *staging_wrapper(const char *name, const char *source, const char *option);

#define SSCAL_PARAMETERS                                                                           \
    "(long n, float alpha, void *x, long offset, long step, void **queue, void *event)"

/* A library that defines one function under one symbol version. */
const char *staging_versioned(const char *name, const char *function, const char *version);

/* Compiles a class, and returns its file. Skips the test without a JDK. */
const char *staging_class(const char *class_name, const char *source);

/* A jar made of the files of `from`, a class path or NULL, changed by pairs of words. A name and a
   path add that file; a glob and "" remove files; a name and "@OTHER" move OTHER there. */
const char *staging_jar(const char *name, const char *from, const char *const *changes);

/* The fetched jar of "jocl" or "jocl-blast". Skips the test where those cannot run. */
const char *staging_released(const char *artifact);

/* Runs `doctor --json`, with a java.io.tmpdir of its own, so that no leftover on the machine shows.
   Both lists may be NULL. */
finished *staging_doctor(const char *const *environment, const char *const *arguments);

/* The findings are exactly these, in order and with spaces between them; the status fits; and each
   has its three parts and stands in docs/troubleshooting.md. */
void assert_findings(const finished *run, const char *ids);

/* "ok", "fault" or "not run". */
const char *staging_status(const finished *run, const char *stage);

/* The setting for a vendors folder whose only .icd file has this text. */
const char *staging_vendors(const char *text);
#define FAKE staging_vendors(FAKE_DRIVER "\n")

void staging_need_device(void);

#define RELEASED_JNI "lib/libJOCLBlast_1_5_2-linux-x86_64.so"
#define RELEASED_CLBLAST "lib/linux/x86_64/libclblast.so"
