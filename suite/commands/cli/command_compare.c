#include "commands.h"
#include "junit.h"
#include "names.h"

static int compare(options *given, GError **error) {
    const char *const *files = NAMES(given->operands);

    g_autoptr(report) before = junit_read(files[0], error);
    g_autoptr(report) after = before ? junit_read(files[1], error) : NULL;
    if (!after || !comparison_check_baseline(before, files[0], error))
        return EXIT_CANNOT;
    return command_conclude(given, before, after, false, NULL, error);
}

const command command_compare = {
    .name = "compare",
    .function = compare,
    .takes = TAKES_JUNIT | TAKES_HTML | TAKES_VERBOSE,
    .summary = "Say what broke, what was fixed and what no longer runs between two reports.",
    .operands = "OLD.xml NEW.xml",
    .least_operands = 2,
    .most_operands = 2,
    .examples = {{"compare release.xml candidate.xml --html changes.html",
                  "What did the candidate break?"}},
};
