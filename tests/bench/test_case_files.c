/* `--cases FILE`: reading it as people save it, and running it. */
#include "case_file.h"
#include "case_text.h"

#include "trial.h"

#include <string.h>

/* The file's cases with '|' after each, or the error. */
static const char *read_back(const char *bytes, size_t length) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) cases =
        case_file_read(harness_write_bytes("calls.txt", bytes, length), &error);
    g_autoptr(GString) text = g_string_new(error ? error->message : NULL);
    for (guint i = 0; cases && i < cases->len; i++) {
        g_autofree char *one = case_format(&g_array_index(cases, given_case, i).call);
        g_string_append_printf(text, "%s|", one);
    }
    return g_intern_string(text->str);
}

#define READ(literal) read_back(literal, sizeof(literal) - 1)

TEST(a_file_reads_the_same_however_it_was_saved) {
    const char *const variants[] = {
        READ("saxpy n=4 alpha=2\nsscal n=3\n"), READ("\xEF\xBB\xBFsaxpy n=4 alpha=2\r\nsscal n=3"),
        READ("\xEF\xBB\xBF# caf\xE9\r\n\r\n  SAXPY\tN = 4 alpha=2.0  # twice\rsscal "
             "n=3\r\xC2\xA0\n"),
        READ("'saxpy n=4 alpha=2'\nsscal n=3\nsaxpy alpha=2 n=4\n\n\n")};
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++)
        assert_string_equal(variants[i], "saxpy n=4 alpha=2|sscal n=3 alpha=1|");
}

TEST(an_error_names_the_line_and_the_cause) {
    assert_contains(READ("# mine\r\nsaxpy n=4\r\n\r\nsgem m=2\r\n"),
                    "calls.txt, line 4: unknown routine 'sgem'");
    assert_contains(READ("\xFF\xFEs\0a\0x\0"),
                    "calls.txt is not UTF-8 text: it has a zero byte, as a file in UTF-16 has");
    assert_contains(READ("saxpy n=4\nsaxpy n=\xE9\n"), "line 2: the case is not UTF-8");
    assert_contains(READ("# nothing\n"), "holds no case");
    g_autoptr(GString) many = g_string_new(NULL);
    for (int i = 0; i <= CASE_FILE_MOST_CASES; i++)
        g_string_append_printf(many, "scopy n=%d\n", i + 1);
    assert_contains(read_back(many->str, many->len),
                    "line 10001: the file has more than the limit");
}

#define HEADS "sgemmstridedbatched m=4 n=3 k=2 batch_count=3 a_ld=12 a_stride=4 b_stride=1 c_ld=12 "

TEST(the_items_of_a_batch_may_interleave) {
    assert_contains(READ(HEADS "c_stride=4"),
                    "a_ld=12 a_stride=4 b_stride=1 beta=1 c_ld=12 c_stride=4");
    assert_contains(READ(HEADS "c_stride=3"), "c_stride must be at least 28");
    assert_contains(READ(HEADS "c_stride=5"), "c_stride must be at least 28");
    harness_write("calls.txt", HEADS "c_stride=4");
    g_autoptr(finished) run = harness_conform(
        NULL, WORDS("run", "--cases", "calls.txt", "--binding", "direct", "--fast-compile"));
    assert_status(run, 0);
    assert_contains(run->out, "1 passed");
}

TEST(run_judges_the_cases_of_the_file_and_no_others) {
    harness_write("calls.txt", "saxpy n=4\nsscal n=3\nsaxpy n=5\nsaxpy n=4 break=null:x_buffer\n");
    g_autoptr(finished) listed = harness_conform(
                            NULL, WORDS("list", "--cases", "calls.txt", "--binding", "direct")),
                        wrong = harness_conform(WORDS("FAULT=last_element"),
                                                WORDS("run", "--cases", "calls.txt", "--binding",
                                                      "direct", "--clblast", STAND_IN, "--junit",
                                                      "report.xml")),
                        clobber = harness_conform(
                            NULL, WORDS("run", "--cases", "calls.txt", "--junit", "calls.txt"));
    assert_string_equal(
        listed->out,
        "arguments.direct.saxpy.cases\nnumeric.direct.saxpy.cases\nnumeric.direct.sscal.cases\n");
    assert_status(wrong, 1);
    assert_contains(trial_value("//testcase[@classname='numeric.direct.saxpy']/failure"),
                    "2 of 2 cases fail");
    assert_status(clobber, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
        cmocka_unit_test(an_error_names_the_line_and_the_cause),
        cmocka_unit_test(the_items_of_a_batch_may_interleave),
        cmocka_unit_test(run_judges_the_cases_of_the_file_and_no_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
