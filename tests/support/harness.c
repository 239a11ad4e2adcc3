#include "folder.h"

#include "harness.h"

#include <libxml/parser.h>
#include <libxml/xpath.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { STATUS_SKIPPED = 77 };

static char *scratch;
static bool skipped;

void harness_note_skip(void) {
    skipped = true;
}

int harness_exit_status(int failed) {
    if (skipped && g_getenv("CONFORM_SKIP_FAILS"))
        fputs("a test skipped itself, and CONFORM_SKIP_FAILS is set\n", stderr);
    return failed || (skipped && g_getenv("CONFORM_SKIP_FAILS")) ? 1 : skipped ? STATUS_SKIPPED : 0;
}

static void remove_scratch(void) {
    folder_remove(scratch);
}

const char *harness_scratch(const char *name) {
    if (!scratch) {
        scratch = g_dir_make_tmp("conform-test-XXXXXX", NULL);
        assert_non_null(scratch);
        atexit(remove_scratch);
    }
    g_autofree char *path = g_build_filename(scratch, name, NULL);
    return g_intern_string(path);
}

const char *harness_write_bytes(const char *name, const void *bytes, size_t length) {
    const char *path = harness_scratch(name);
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0777), 0);
    assert_true(g_file_set_contents(path, bytes, (gssize)length, NULL));
    return path;
}

const char *harness_write(const char *name, const char *text) {
    return harness_write_bytes(name, text, strlen(text));
}

const char *harness_read(const char *path) {
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error))
        fail_msg("%s", error->message);
    return g_intern_string(text);
}

const char *harness_replace(const char *text, const char *before, const char *after) {
    assert_contains(text, before);
    g_autoptr(GString) changed = g_string_new(text);
    g_string_replace(changed, before, after, 0);
    return g_intern_string(changed->str);
}

void harness_require(const char *program) {
    g_autofree char *path = g_find_program_in_path(program);
    if (path)
        return;
    print_message("%s is not installed\n", program);
    skip();
}

finished *harness_run(const char *const *environment, const char *const *command) {
    g_auto(GStrv) variables = g_get_environ();
    for (; environment && *environment; environment++) {
        g_auto(GStrv) halves = g_strsplit(*environment, "=", 2);
        variables = halves[1] ? g_environ_setenv(variables, halves[0], halves[1], true)
                              : g_environ_unsetenv(variables, halves[0]);
    }
    finished *self = g_new0(finished, 1);
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (!g_spawn_sync(harness_scratch(""), (char **)command, variables, G_SPAWN_SEARCH_PATH, NULL,
                      NULL, &self->out, &self->err, &status, &error))
        fail_msg("%s", error->message);
    self->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    return self;
}

finished *harness_conform(const char *const *environment, const char *const *arguments) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, CONFORM_PROGRAM);
    for (; *arguments; arguments++)
        g_strv_builder_add(builder, *arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    return harness_run(environment, (const char *const *)command);
}

finished *harness_shell(const char *const *environment, const char *script) {
    return harness_run(environment, WORDS("bash", "-c", script, CONFORM_PROGRAM));
}

const char *harness_output(const char *const *command) {
    g_autoptr(finished) run = harness_run(NULL, command);
    assert_status(run, 0);
    return g_intern_string(run->out);
}

void finished_free(finished *self) {
    g_free(self->out);
    g_free(self->err);
    g_free(self);
}

const char *harness_xpath(const char *path, const char *expression) {
    xmlDocPtr document = xmlReadFile(path, NULL, XML_PARSE_NONET);
    assert_non_null(document);
    xmlXPathContextPtr context = xmlXPathNewContext(document);
    xmlXPathObjectPtr value = xmlXPathEvalExpression(BAD_CAST expression, context);
    assert_non_null(value);
    xmlChar *text = xmlXPathCastToString(value);
    const char *result = g_intern_string((const char *)text);
    xmlFree(text);
    xmlXPathFreeObject(value);
    xmlXPathFreeContext(context);
    xmlFreeDoc(document);
    return result;
}

bool harness_has_java(void) {
    return *CONFORM_JAVA_HOME && g_file_test(CONFORM_HOME "/jars", G_FILE_TEST_IS_DIR);
}

void harness_assert_contains(const char *text, const char *part, bool wanted, const char *file,
                             int line) {
    if (text && (strstr(text, part) != NULL) == wanted)
        return;
    fprintf(stderr, "expected %s\"%s\" in:\n%s\n", wanted ? "" : "no ", part,
            text ? text : "(null)");
    _fail(file, line);
}

void harness_assert_status(const finished *run, int status, const char *file, int line) {
    if (run->status == status)
        return;
    fprintf(stderr, "exit status %d, not %d, after:\n%s%s\n", run->status, status, run->out,
            run->err);
    _fail(file, line);
}
