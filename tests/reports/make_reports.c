/* For scripts/benchmark-compare: two reports of the ids on standard input, each id COPIES times.
   Of 100 tests, 15 have a known defect with 1 kB of text, 15 are skipped, and 2 regress. */
#include "junit.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_COPIES = 30, TEXT_BYTES = 1000, CAUSES = 40 };

static void fill(test_result *result, guint position, bool later) {
    guint lot = position % 100;
    result->seconds = 0.01;
    result->cases = 20;
    result->error_fraction = 0.125;
    result->verdict = lot < 15            ? VERDICT_KNOWN_DEFECT
                      : lot < 30          ? VERDICT_SKIPPED
                      : lot < 32 && later ? VERDICT_FAILED
                                          : VERDICT_PASSED;
    if (result->verdict == VERDICT_SKIPPED)
        result->text = g_strdup("the device has no half precision, and CLBlast rightly refuses");
    if (!result_is_wrong(result))
        return;
    result->cause = g_strdup_printf("cause-%u", position / 100 % CAUSES);
    result->defects = result->verdict == VERDICT_KNOWN_DEFECT ? g_strdup(result->cause) : NULL;
    result->replay = g_strdup("clblast-conform replay 'sgemm m=15 n=3 k=13' --binding direct");
    result->text = g_strnfill(TEXT_BYTES, 'x');
    for (size_t i = 70; i < TEXT_BYTES; i += 70)
        result->text[i] = '\n';
}

static bool write_one(const GPtrArray *ids, guint copies, bool later, const char *path,
                      GError **error) {
    g_autoptr(report) made = report_new();
    suite_result *suite = report_add_suite(made, "0:0 Benchmark");
    for (guint i = 0; i < ids->len * copies; i++) {
        g_autofree char *id = g_strdup_printf("%s_%u", (char *)ids->pdata[i / copies], i % copies);
        fill(suite_add_result(suite, id), i, later);
    }
    g_autofree char *text = junit_text(made);
    return g_file_set_contents(path, text, -1, error);
}

int main(int count, char **arguments) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    for (char line[512]; count == 4 && fgets(line, sizeof line, stdin);)
        g_ptr_array_add(ids, g_strdup(g_strchomp(line)));
    g_autoptr(GError) error = NULL;
    guint64 copies = 0;
    if (count == 4 &&
        g_ascii_string_to_unsigned(arguments[1], 10, 1, MOST_COPIES, &copies, &error) &&
        write_one(ids, (guint)copies, false, arguments[2], &error) &&
        write_one(ids, (guint)copies, true, arguments[3], &error))
        return EXIT_SUCCESS;
    g_printerr("%s\n", error ? error->message : "usage: make_reports COPIES OLD.xml NEW.xml < IDS");
    return EXIT_FAILURE;
}
