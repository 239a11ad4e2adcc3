#include "fuzz_input.h"
#include "junit.h"
#include "overview.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GError) error = NULL;
    g_autoptr(report) read = junit_read(fuzz_input_file(data, size), &error);
    fuzz_expect_one(read != NULL, error);
    if (!read)
        return 0;
    g_autoptr(overview) alone = overview_new(NULL, read), compared = overview_new(read, read);
    g_autoptr(report) as_report = comparison_as_report(compared->shown);
    if (compared->shown->counts[CHANGE_REGRESSION])
        g_error("a report has regressed from itself");
    return 0;
}
