#include "commands.h"
#include "comparison_text.h"
#include "junit.h"
#include "names.h"
#include "outputs.h"

static int compare(options *given, GError **error) {
    const char *const *files = NAMES(given->operands);
    if (!outputs_check(given, files, error))
        return EXIT_CANNOT;
    g_autoptr(report) before = junit_read(files[0], error);
    g_autoptr(report) after = before ? junit_read(files[1], error) : NULL;
    if (!after || !comparison_check_baseline(before, files[0], error))
        return EXIT_CANNOT;
    g_autoptr(comparison) changes = comparison_new(before, after);
    g_autoptr(report) results = given->junit ? comparison_as_report(changes) : NULL;
    comparison_print(stdout, changes);
    return outputs_replace(given, results, changes, error) ? comparison_exit_status(changes)
                                                           : EXIT_CANNOT;
}

const command command_compare = {
    .name = "compare",
    .function = compare,
    .takes = TAKES_JUNIT | TAKES_HTML,
    .summary = "Say what broke, what was fixed and what no longer runs between two reports.",
    .operands = "OLD.xml NEW.xml",
    .least_operands = 2,
    .most_operands = 2,
    .examples = {{"compare release.xml candidate.xml --html changes.html",
                  "What did the candidate break?"}},
};
