/* kernel-coverage measures any command as `run --coverage` measures the suite. */
#include "console.h"
#include "coverage.h"
#include "prober.h"
#include "text_file.h"
#include "workspace.h"

#include <string.h>

static bool run_command(const coverage *covered, char **command, GError **error) {
    g_autofree char *prober = g_canonicalize_filename("../../prober.so", workspace_installed(""));
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LD_PRELOAD", prober, true);
    environment = g_environ_setenv(environment, PROBER_FOLDER, covered->folder, true);
    int status = 0;
    if (!g_spawn_sync(NULL, command, environment,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_CHILD_INHERITS_STDIN, NULL, NULL, NULL, NULL,
                      &status, error))
        return false;
    if (status != 0)
        puts("The command failed. What it ran is counted all the same.");
    return true;
}

static bool measure(const char *tree, const char *output, char **command, GError **error) {
    g_autoptr(coverage) covered = coverage_open(tree, error);
    if (!covered || !run_command(covered, command, error))
        return false;
    g_autoptr(report) results = report_new();
    suite_result *suite = report_add_suite(results, *command);
    g_autofree char *tracefile = coverage_conclude(covered, suite, error);
    if (!tracefile || !text_file_write(output, tracefile, strlen(tracefile), error))
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    console_coverage(text, suite, true);
    FOR_EACH_IN (const property, each, suite->properties)
        if (g_str_equal(each->name, "note"))
            text_say(text, 0, "Note: %s", each->value);
    fputs(text->str, stdout);
    return true;
}

/* For writing an entry of the list of unreachable code. */
static bool list_sites(const char *root, GError **error) {
    g_autoptr(kernel_tree) tree = kernel_tree_read(root, error);
    if (!tree)
        return false;
    unsigned ways = 0;
    FOR_EACH (const kernel_file, file, tree->files)
        FOR_EACH (const site, each, file->sites)
            printf("%s:%u %s %s\n", file->text.name, each->line,
                   each->kind == SITE_FUNCTION    ? "function"
                   : each->kind == SITE_STATEMENT ? "statement"
                   : ways++ % 2                   ? "false"
                                                  : "true",
                   each->id);
    return true;
}

int main(int count, char **arguments) {
    g_autoptr(GError) error = NULL;
    if (count == 2 && *arguments[1] != '-' ? list_sites(arguments[1], &error)
        : count >= 4 ? measure(arguments[1], arguments[2], arguments + 3, &error)
                     : fail(&error, "usage: kernel-coverage TREE TRACEFILE COMMAND [ARGUMENT...], "
                                    "or kernel-coverage TREE for the ids of its sites"))
        return EXIT_GREEN;
    g_printerr("kernel-coverage: %s\n", error->message);
    return EXIT_CANNOT;
}
