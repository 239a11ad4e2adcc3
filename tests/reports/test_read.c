/* Reports read back the same however they were saved, and other files get a clear refusal. */
#include "junit.h"

#include "sample_runs.h"

#include <string.h>
#include <unistd.h>

#define STORED CONFORM_SOURCE_DIR "/tests/reports/format-1.xml"

static report *must_read(const char *path) {
    g_autoptr(GError) error = NULL;
    report *read = junit_read(path, &error);
    if (!read)
        fail_msg("%s", error->message);
    return read;
}

static const char *rewritten(const char *path) {
    g_autoptr(report) read = must_read(path);
    return sample_file_text(sample_save(read, "rewritten.xml"));
}

static const char *edited(const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *text =
        g_regex_replace(regex, sample_file_text(STORED), -1, 0, replacement, 0, NULL);
    assert_string_not_equal(text, sample_file_text(STORED));
    return harness_write("edited.xml", text);
}

static const char *refusal(const char *path) {
    g_autoptr(GError) error = NULL;
    assert_null(junit_read(path, &error));
    assert_contains(error->message, path);
    return g_intern_string(error->message);
}

/* This file is never regenerated: reports that users have kept must go on opening. */
TEST(the_stored_report_of_format_1_opens) {
    g_autoptr(report) read = must_read(STORED);
    for (verdict each = 0; each < VERDICT_COUNT; each++)
        assert_int_equal(report_tally(read).of[each], 1);
    assert_string_equal(suite_property(sample_first_suite(read), "device"), "R&D <Card> é");
    const test_result *known = sample_test(read, 0), *passed = sample_test(read, 1);
    assert_string_equal(known->id, "numeric.direct.isamax.offsets");
    assert_string_equal(known->defects, "index-includes-offset");
    assert_string_equal(known->cause, "index-includes-offset");
    assert_string_equal(known->smallest, "isamax n=1 x_offset=1");
    assert_string_equal(known->replay,
                        "clblast-conform replay 'isamax n=3 x_offset=2' --binding direct");
    assert_string_equal(known->text, "the index in imax is wrong\n  it should be 1 but is 3");
    assert_true(passed->cases == 12 && passed->error_fraction == 0.25 && passed->seconds == 1.5);
    assert_string_equal(passed->text, "a remark");
}

/* Nor is this one, which a run wrote. */
TEST(the_stored_report_with_failures_opens) {
    g_autoptr(report) read =
        must_read(CONFORM_SOURCE_DIR "/tests/reports/format-1-with-failures.xml");
    const test_failure *second = sample_test(read, 0)->failures->pdata[1];
    assert_string_equal(second->defect, "zero-beta-reads-output");
    assert_int_equal(g_array_index(second->cases, guint, 4), 9);
    assert_string_equal(sample_record(read, second->defect)->routines, "sgemv");
}

TEST(what_is_written_reads_back) {
    g_autoptr(report) made =
        sample_report("a=passed b=failed:x c=error d=known_defect:x,y e=skipped");
    sample_suite(made, "&amp; &#38; \"\n\t", "a=not_run");
    const char *path = sample_save(made, "made.xml");
    assert_string_equal(rewritten(path), sample_file_text(path));
}

static report *run_with_every_field(void) {
    report *made = sample_run("lib", "a=nan/y@0,2:x+value/y@1+status/-5@3 b=", "x~ y!");
    defect_record *record = sample_record(made, "x");
    char **texts[] = {&record->upstream, &record->since,    &record->fixed,
                      &record->routines, &record->smallest, &record->replay};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = g_strdup_printf("<%zu \"\\\n&>", i);
    record->severity = SEVERITY_EDGE;
    record->overridden = (defect_count){7, 5};
    g_clear_pointer(&((test_failure *)sample_test(made, 0)->failures->pdata[2])->replay, g_free);
    sample_test(made, 0)->smallest = g_strdup("saxpy n=1");
    sample_test(made, 0)->smallest_replay = g_strdup("the command of the smallest");
    sample_test(made, 1)->unimplemented = true;
    return made;
}

TEST(failures_and_records_read_back) {
    g_autoptr(report) made = run_with_every_field(),
                      read = must_read(sample_save(made, "made.xml"));
    const test_result *test = sample_test(read, 0);
    assert_string_equal(test->digest, "1");
    assert_string_equal(test->smallest_replay, "the command of the smallest");
    assert_true(test->reached == SAMPLE_CASES && !test->unimplemented &&
                sample_test(read, 1)->unimplemented);
    assert_int_equal(test->failures->len, 3);
    const test_failure *known = test->failures->pdata[0], *leading = test->failures->pdata[1];
    g_autofree char *failure = g_strjoin("|", known->kind, known->subject, known->defect,
                                         known->first_case, known->text, known->replay, NULL);
    assert_string_equal(failure, "nan|y|x|saxpy n=0 seed=1|nan in case 0|clblast-conform replay "
                                 "'saxpy n=0 seed=1' --binding direct");
    assert_true(known->cases->len == 2 && g_array_index(known->cases, guint, 1) == 2);
    assert_null(leading->defect);
    assert_string_equal(leading->replay, test->replay);
    assert_null(((test_failure *)test->failures->pdata[2])->replay);

    const defect_record *x = sample_record(read, "x");
    g_autofree char *record =
        g_strconcat(x->summary, x->workaround, x->product, x->upstream, x->since, x->fixed,
                    x->routines, x->smallest, x->replay, NULL);
    assert_string_equal(harness_replace(record, " \"\\\n&>", ""),
                        "Summary of x.Avoid x.CLBlast<0<1<2<3<4<5");
    assert_true(x->severity == SEVERITY_EDGE && x->intermittent && x->wrong_answer &&
                !x->impossible);
    assert_true(x->own.tried == 4 && x->own.shown == 2 && x->overridden.tried == 7 &&
                x->overridden.shown == 5);
    assert_true(sample_record(read, "y")->impossible);
    assert_string_equal(rewritten(harness_scratch("made.xml")),
                        sample_file_text(harness_scratch("made.xml")));
}

TEST(damaged_failures_and_records_are_named) {
    static const char *const edits[][3] = {
        {"[0,2]", "[2,0]", "no valid 'cases'"},
        {"[0,2]", "[-1]", "no valid 'cases'"},
        {"{&quot;kind", "&quot;kind", "no valid 'kind'"},
        {"tried&quot;:4", "tried&quot;:true", "no valid 'tried'"},
        {"&quot;edge&quot;", "&quot;grave&quot;", "no valid 'severity'"},
        {"id&quot;:&quot;y", "id&quot;:&quot;x", "the defect x appears twice"},
        {"value=\"failed\"", "value=\"passed\"", "but a failure among its properties"},
    };
    g_autoptr(report) made = run_with_every_field();
    const char *text = sample_file_text(sample_save(made, "made.xml"));
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        assert_contains(
            refusal(harness_write("edited.xml", harness_replace(text, edits[i][0], edits[i][1]))),
            edits[i][2]);
}

TEST(a_report_saved_again_reads_the_same) {
    static const char *const edits[][2] = {
        {"\n", "\r\n"},
        {"\\A", "\xef\xbb\xbf"},
        {"\\A<\\?xml.*\n", ""},
        {"^ +<", "\t\t<"},
        {">\\s+<", "><"},
        {"<property (name=\"[^\"]*\") (value=\"[^\"]*\")", "<property \\2\n \\1"},
        {"(classname=\"[^\"]*\") (name=\"[^\"]*\")", "\\2 \\1"},
        {"name=\"([a-z_]*)\"", "name='\\1'"},
        {"<property ([^>]*)/>", "<property \\1></property>"},
        {">(the device has no half precision)<", ">\n    <![CDATA[\\1]]>\n  <"},
        {"&#10;", " "},
        {"</testcase>", "<!-- seen --><system-err>noise</system-err></testcase>"},
        {"<testsuite ", "<testsuite hostname=\"runner\" xmlns=\"urn:ci\" "},
        {"</?testsuites[^>]*>", ""},
    };
    const char *clean = rewritten(STORED);
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        assert_string_equal(rewritten(edited(edits[i][0], edits[i][1])), clean);
}

TEST(other_encodings_read_the_same) {
    for (const char *const *name = WORDS("UTF-16", "ISO-8859-1"); *name; name++) {
        gsize length = 0;
        g_autofree char *bytes = g_convert(sample_file_text(edited("UTF-8", *name)), -1, *name,
                                           "UTF-8", NULL, &length, NULL);
        assert_true(g_file_set_contents(harness_scratch("coded.xml"), bytes, (gssize)length, NULL));
        assert_string_equal(rewritten(harness_scratch("coded.xml")), rewritten(STORED));
    }
}

TEST(a_report_cut_anywhere_is_refused) {
    const char *whole = sample_file_text(STORED);
    size_t root = (size_t)(strstr(whole, "<testsuite ") - whole);
    for (size_t length = 1; length < strlen(whole) - 1;
         length += length + 20 < strlen(whole) ? 7 : 1) {
        g_autofree char *part = g_strndup(whole, length);
        const char *message = refusal(harness_write("cut.xml", part));
        if (length >= root)
            assert_contains(message, "is truncated");
    }
}

TEST(foreign_files_are_named_for_what_they_are) {
    static const char *const files[][2] = {
        {"", "is empty"},
        {"{\"tests\": []}", "not an XML file"},
        {"PK\x03\x04zip", "not an XML file"},
        {"<html><body>Sign in</body></html>", "begins with <html>"},
        {"<testsuites/>", "has no testsuite"},
        {"<testsuite name='ctest'><testcase name='a'/></testsuite>",
         "no report of clblast-conform"},
        {"<testsuites><testcase name='a'/></testsuites>", "outside a testsuite"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        assert_contains(refusal(harness_write("foreign.xml", files[i][0])), files[i][1]);
    assert_contains(refusal(harness_scratch("absent.xml")), "No such file");
    assert_contains(refusal(harness_scratch("")), "Is a directory");
}

TEST(damage_is_named) {
    static const char *const edits[][3] = {
        {"\"format\" value=\"1\"", "\"format\" value=\"2\"", "format 2"},
        {"value=\"passed\"", "value=\"pased\"", "unknown verdict"},
        {"value=\"failed\"", "value=\"passed\"", "but a <failure>"},
        {"value=\"passed\"", "value=\"failed\"", "but no <failure>"},
        {"<property name=\"verdict\"[^>]*>", "", "lost its 'verdict'"},
        {"time=\"1.500\"", "time=\"1,500\"", "'1,500'"},
        {"value=\"0.25\"", "value=\"nan\"", "error_fraction should be a number"},
        {"name=\"scalars\"", "name=\"sizes\"", "appears twice"},
        {"tests=\"6\"", "tests=\"7\"", "but holds 6"},
        {"</properties>", "</property>", "damaged"},
        {"a remark", "&remark;", "damaged"},
        {"</testsuites>", "</testsuites><testsuites/>", "damaged"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        assert_contains(refusal(edited(edits[i][0], edits[i][1])), edits[i][2]);
}

TEST(no_entity_is_declared_or_fetched) {
    g_autofree char *outer =
        g_strdup_printf("<!DOCTYPE testsuites [<!ENTITY e SYSTEM '%s'>]><testsuites>&e;<",
                        harness_write("private.txt", "private"));
    for (const char *const *start =
             WORDS(outer, "<!DOCTYPE testsuites SYSTEM 'x.dtd'><testsuites><",
                   "<!DOCTYPE testsuites [<!ENTITY a 'a'>]><testsuites>&a;<");
         *start; start++)
        assert_contains(refusal(edited("<testsuites[^<]*<", *start)), "DOCTYPE");
}

TEST(a_file_past_the_limit_is_refused_unread) {
    const char *path = harness_write("huge.xml", "");
    assert_int_equal(truncate(path, JUNIT_MOST_BYTES + 1), 0);
    assert_contains(refusal(path), "larger than the limit of 256");
}

static const char *with_nesting(int levels) {
    g_autoptr(GString) nest = g_string_new(NULL);
    for (int i = 0; i < levels; i++)
        g_string_append(g_string_prepend(nest, "<x>"), "</x>");
    return edited("</testsuites>", g_string_append(nest, "</testsuites>")->str);
}

TEST(nesting_has_a_limit) {
    assert_string_equal(rewritten(with_nesting(199)), rewritten(STORED));
    assert_contains(refusal(with_nesting(200)),
                    "line 64: nested deeper than the limit of 200 levels");
}

TEST(the_limit_holds_for_a_pipe) {
    g_autoptr(finished) run = harness_shell(
        NULL,
        "\"$0\" compare <(echo '<testsuites>'; yes \"<x y='$(printf %01000d 0)'/>\") " STORED);
    assert_status(run, 2);
    assert_contains(run->err, "larger than the limit of 256");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stored_report_of_format_1_opens),
        cmocka_unit_test(the_stored_report_with_failures_opens),
        cmocka_unit_test(what_is_written_reads_back),
        cmocka_unit_test(failures_and_records_read_back),
        cmocka_unit_test(damaged_failures_and_records_are_named),
        cmocka_unit_test(a_report_saved_again_reads_the_same),
        cmocka_unit_test(other_encodings_read_the_same),
        cmocka_unit_test(a_report_cut_anywhere_is_refused),
        cmocka_unit_test(foreign_files_are_named_for_what_they_are),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(no_entity_is_declared_or_fetched),
        cmocka_unit_test(a_file_past_the_limit_is_refused_unread),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(the_limit_holds_for_a_pipe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
