#include "commands.h"
#include "console.h"
#include "junit.h"
#include "merge.h"
#include "names.h"
#include "outputs.h"

static report *read_and_join(const char *const *files, GError **error) {
    g_autoptr(GPtrArray) shards = g_ptr_array_new_with_free_func((GDestroyNotify)report_free);
    for (const char *const *file = files; *file; file++) {
        report *read = junit_read(*file, error);
        if (!read)
            return NULL;
        g_ptr_array_add(shards, read);
    }
    return merge_shards(shards, files, error);
}

static int merge(options *given, GError **error) {
    if (!given->junit) {
        fail_with(error, "merge needs --junit FILE, for the joined report");
        return EXIT_CANNOT;
    }
    if (!outputs_check(given, NAMES(given->operands), error))
        return EXIT_CANNOT;
    g_autoptr(report) joined = read_and_join(NAMES(given->operands), error);
    if (!joined)
        return EXIT_CANNOT;
    console_summary(stdout, joined);
    return outputs_replace(given, joined, NULL, error) ? report_exit_status(joined) : EXIT_CANNOT;
}

const command command_merge = {
    .name = "merge",
    .function = merge,
    .takes = TAKES_JUNIT | TAKES_HTML,
    .summary = "Join the reports of a run's shards, and check that they are all there.",
    .operands = "SHARD.xml...",
    .least_operands = 1,
    .most_operands = G_MAXUINT,
    .examples = {{"merge shard-*.xml --junit report.xml", "One verdict for a CI matrix."}},
};
