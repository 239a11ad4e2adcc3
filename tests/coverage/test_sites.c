/* Probes change nothing that a function computes, and mark exactly what ran. The samples are C as
   well as OpenCL C, so the host's compiler runs them. */
#include "probe_folder.h"
#include "sites.h"

#include "harness.h"

#include <string.h>

/* The comment on each line gives its statements and branches in order, in capitals if they run in
   sample(3): S, and T and F for the two ways of a condition. */
static const char sample[] = "#define Both(a, b) a += 1; b += 1\n"
                             "typedef struct pair {int x; int y;} pair;\n"
                             "int unused(int a) { return a; }       //: s\n"
                             "#if 0\n"
                             "__attribute__((cold)) int twice(long a)\n"
                             "#else\n"
                             "__attribute__((cold)) int twice(int a)\n"
                             "#endif\n"
                             "{\n"
                             "  return a > 0 ? 2 * a                //: STf\n"
                             "       : a < -1 ? a : 0;              //: tf\n"
                             "}\n"
                             "int sample(const int n) {\n"
                             "  int sum, *spare, room[1 ? 2 : 3];\n"
                             "  pair p = {1, 2};                    //: S\n"
                             "  sum = twice(                        //: S\n"
                             "      n);                             /* if (n) { */\n"
                             "  #pragma GCC unroll 2\n"
                             "  for (int i = 0; i < n; i += 1) {    //: S\n"
                             "    if (i == 1) { sum += 10; }        //: STFS\n"
                             "    else if (i == 7 || i == 8) {      //: StF\n"
                             "      sum += 20;                      //: s\n"
                             "    }\n"
                             "    else { continue; }                //: S\n"
                             "    sum *= 3;                         //: S\n"
                             "  }\n"
                             "  #pragma GCC unroll 2\n"
                             "  for (int i = 0; i < n - 3; i += 1)  //: S\n"
                             "    sum += 1000;                      //: s\n"
                             "  if (n == 4) Both(p.x, p.y);         //: StFs\n"
                             "  if (n > 0)                          //: STf\n"
                             "    if (n > 5) sum = 0;               //: StFs\n"
                             "    else sum += 7;                    //: S\n"
                             "  else sum = 1;                       //: s\n"
                             "  #if 1 == 2\n"
                             "  if (n) {                            //: stf\n"
                             "    sum = 0;                          //: s\n"
                             "  #elif 1\n"
                             "  if (!n) {                           //: StF\n"
                             "  #endif\n"
                             "    sum = -1;                         //: s\n"
                             "  }\n"
                             "  do {                                //: S\n"
                             "    sum += n ? '}' : 0;               //: STf\n"
                             "  } while (sum < 0);\n"
                             "  switch (n) {                        //: S\n"
                             "  case 2: sum += 2;                   //: s\n"
                             "  case 3: sum += 3; break;            //: SS\n"
                             "  default: sum = 0;                   //: s\n"
                             "  }\n"
                             "  if (sum) { return sum + p.y; }      //: STfS\n"
                             "  return 0;                           //: s\n"
                             "}\n";

/* What sample(3) returns, a space, and then a digit for each mark. */
static const char *compile_and_run(const char *text, size_t marks) {
    harness_require("cc");
    const char *source = harness_write(
        "sample.c", phrase("#include <stdio.h>\nchar marks[%zu];\n"
                           "#define " PROBE_MACRO "(n) (marks[n] = 1)\n%s\n"
                           "int main(void) { printf(\"%%d \", sample(3));\n"
                           "for (unsigned i = 0; i < sizeof marks; i++) putchar('0' + marks[i]); }",
                           marks, text));
    harness_output(WORDS("cc", "-w", source, "-o", harness_scratch("sample")));
    return harness_output(WORDS(harness_scratch("sample")));
}

static site_pool pool;

static GArray *sites_of(const char *text, const char **probed) {
    GArray *sites = g_array_new(true, false, sizeof(site));
    pool.marks = PROBE_FIRST;
    *probed = sites_find(text, 1, sites, &pool);
    return sites;
}

TEST(probes_mark_what_ran_and_change_no_result) {
    const char *probed = NULL;
    g_autoptr(GArray) sites = sites_of(sample, &probed);
    const char *with = compile_and_run(probed, pool.marks), *without = compile_and_run(sample, 1);
    assert_int_equal(g_ascii_strtoll(with, NULL, 10), g_ascii_strtoll(without, NULL, 10));
    assert_int_equal(g_ascii_strtoll(with, NULL, 10), (6 + 10) * 3 + 7 + '}' + 3 + 3);

    const char *set = strchr(with, ' ') + 1;
    g_auto(GStrv) lines = g_strsplit(sample, "\n", -1);
    for (unsigned i = 0; lines[i]; i++) {
        g_autoptr(GString) found = g_string_new(NULL);
        unsigned ways = 0;
        FOR_EACH (const site, each, sites)
            if (each->line == i + 1 && each->kind != SITE_FUNCTION)
                g_string_append_c(found,
                                  (set[each->mark] == '1'
                                       ? "STF"
                                       : "stf")[each->kind == SITE_BRANCH ? 1 + ways++ % 2 : 0]);
        const char *comment = strstr(lines[i], "//: ");
        if (!g_str_equal(found->str, comment ? comment + strlen("//: ") : ""))
            fail_msg("'%s' for the line %s", found->str, lines[i]);
    }
}

static site site_at(const char *text, site_kind kind, unsigned line) {
    g_autoptr(GArray) sites = sites_of(text, &(const char *){NULL});
    FOR_EACH (const site, each, sites)
        if (each->kind == kind && each->line == line)
            return *each;
    fail_msg("nothing is on line %u", line);
    return (site){0};
}

TEST(a_site_knows_its_function_and_its_arms) {
    assert_string_equal(site_at(sample, SITE_FUNCTION, 7).function, "twice");
    const char *text = "#ifndef A\nvoid f(int a) {\n#if B == 1 // one\na++;\n#elif B == 2\na--;\n"
                       "#else\na = 0;\n#endif\na = 1;\n}\n#endif\n";
    assert_string_equal(site_at(text, SITE_STATEMENT, 4).arms, "!defined(A)\nB == 1\n");
    assert_string_equal(site_at(text, SITE_STATEMENT, 6).arms, "!defined(A)\nB == 2\n");
    assert_string_equal(site_at(text, SITE_STATEMENT, 8).arms, "!defined(A)\nelse B == 2\n");
    assert_string_equal(site_at(text, SITE_STATEMENT, 10).arms, "!defined(A)\n");
}

/* A reason for leaving code out must not outlive the code that it was written for. */
TEST(an_id_survives_a_new_layout_and_not_an_edit) {
    const char *id = site_at("void f(int a) { a += 1; }", SITE_STATEMENT, 1).id;
    assert_string_equal(site_at("\nvoid f(int a) { // x\n a+=1;\n}", SITE_STATEMENT, 3).id, id);
    assert_string_not_equal(site_at("void f(int a) { a += 2; }", SITE_STATEMENT, 1).id, id);
}

TEST(each_beginning_of_a_text_is_read_without_harm) {
    for (size_t length = 0; length < sizeof sample; length++) {
        g_autofree char *head = g_strndup(sample, length);
        const char *probed = NULL;
        g_autoptr(GArray) sites = sites_of(head, &probed);
        assert_true(strlen(probed) >= length);
        FOR_EACH (const site, each, sites)
            assert_true(each->id && each->mark < pool.marks);
        g_array_unref(sites_of(sample + length, &probed));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(probes_mark_what_ran_and_change_no_result),
        cmocka_unit_test(a_site_knows_its_function_and_its_arms),
        cmocka_unit_test(an_id_survives_a_new_layout_and_not_an_edit),
        cmocka_unit_test(each_beginning_of_a_text_is_read_without_harm),
    };
    pool = site_pool_new();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
