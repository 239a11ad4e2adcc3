#include "commands.h"
#include "junit.h"
#include "merge.h"
#include "names.h"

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

    g_autoptr(report) joined = read_and_join(NAMES(given->operands), error);
    return joined ? command_conclude(given, NULL, joined, true, NULL, error) : EXIT_CANNOT;
}

const command command_merge = {
    .name = "merge",
    .function = merge,
    .takes = TAKES_JUNIT | TAKES_HTML | TAKES_VERBOSE,
    .summary = "Join the reports of a run's shards, and check that they are all there.",
    .operands = "SHARD.xml...",
    .least_operands = 1,
    .most_operands = G_MAXUINT,
    .examples = {{"merge shard-*.xml --junit report.xml", "One verdict for a CI matrix."}},
};
