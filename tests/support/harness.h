/* What the project's tests share. Include it after the product's headers. */
#pragma once

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* cmocka has a macro of this name too. */
#undef fail
#include <cmocka.h>

/* A program in which a test skips itself, and none fails, exits with the status that makes ctest
   show it as skipped. With CONFORM_SKIP_FAILS set, as in CI, it fails. */
void harness_note_skip(void);
int harness_exit_status(int failed);
#undef skip
#define skip() (harness_note_skip(), _skip(__FILE__, __LINE__))
#define _cmocka_run_group_tests(...)                                                               \
    harness_exit_status(_cmocka_run_group_tests(__VA_ARGS__)) // NOLINT

#define TEST(name) static void name(G_GNUC_UNUSED void **state)

/* A list of strings that ends in NULL. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    int status; /* 128 and the signal's number if it was killed */
    char *out, *err;
} finished;

void finished_free(finished *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(finished, finished_free)

/* Runs a command in the scratch folder. `environment` is NULL, or has NAME=VALUE to set and NAME
   to unset. */
finished *harness_run(const char *const *environment, const char *const *command);

/* The same for the clblast-conform of this build. */
finished *harness_conform(const char *const *environment, const char *const *arguments);

/* The same for a bash script, in which "$0" is that program. */
finished *harness_shell(const char *const *environment, const char *script);

/* Runs a command that must succeed, and returns its standard output; interned. */
const char *harness_output(const char *const *command);

/* A path in a folder that is removed when the test program ends; interned. */
const char *harness_scratch(const char *name);

/* Writes a file there, and returns its path. */
const char *harness_write(const char *name, const char *text);
const char *harness_write_bytes(const char *name, const void *bytes, size_t length);

/* The text of a file that must exist; interned. */
const char *harness_read(const char *path);

/* `text` with each `before` in it, of which there must be one, replaced; interned. */
const char *harness_replace(const char *text, const char *before, const char *after);

/* Skips the test unless the program is on PATH. */
void harness_require(const char *program);

/* The string value of an XPath expression on a file that must be well-formed XML; interned. */
const char *harness_xpath(const char *path, const char *expression);

/* Whether this build has a JDK and the jars. A test that needs them calls skip() otherwise. */
bool harness_has_java(void);

void harness_assert_contains(const char *text, const char *part, bool wanted, const char *file,
                             int line);
void harness_assert_status(const finished *run, int status, const char *file, int line);

/* These print the whole text, or all that the command printed, when they fail. */
#define assert_contains(text, part) harness_assert_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) harness_assert_contains(text, part, false, __FILE__, __LINE__)
#define assert_status(run, status) harness_assert_status(run, status, __FILE__, __LINE__)
