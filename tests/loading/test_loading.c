/* The loading group, `--clblast bundled`, and a JOCLBlast that is built but not packed. */
#include "java_class.h"

#include "staging.h"

#include <string.h>

static finished *run_chosen(const char *ids, const char *const *options) {
    staging_released("jocl-blast");
    staging_need_device();
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    const char *usual[] = {"run",           "--tier=standard", "--jobs=1", "--fast-compile",
                           "--junit=r.xml", "--test",          ids};
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        g_ptr_array_add(words, (char *)usual[i]);
    for (; options && *options; options++)
        g_ptr_array_add(words, (char *)*options);
    g_ptr_array_add(words, NULL);
    return harness_conform(NULL, (const char *const *)words->pdata);
}

static const char *in_report(const char *expression) {
    return harness_xpath(harness_scratch("r.xml"), expression);
}

static const char *with_jocl(const char *entry) {
    return text_of("--classpath=%s:%s", entry, staging_released("jocl"));
}

TEST(the_released_jars_load_in_every_usual_way) {
    g_autoptr(finished) run = run_chosen(
        "loading.*.bundled,loading.*.second_start,loading.*.library_path,loading.*.child_loader,"
        "loading.*.fat_jar",
        NULL);
    assert_status(run, 0);
    assert_string_equal(in_report("count(//testcase[not(skipped)])"), "5");
}

TEST(real_clojure_calls_joclblast) {
    if (!g_file_test(CONFORM_HOME "/clojure", G_FILE_TEST_IS_DIR)) {
        print_message("This needs Clojure's jars.\n");
        skip();
    }
    g_autoptr(finished) run = run_chosen("loading.*.clojure", NULL);
    assert_status(run, 0);
    assert_string_equal(in_report("count(//testcase[not(skipped)])"), "1");
}

TEST(the_defects_of_the_released_loader_show) {
    g_autoptr(finished) run =
        run_chosen("loading.*_file,loading.*.two_loaders", WORDS("--no-known-defects"));
    assert_status(run, 1);
    assert_contains(in_report("//testcase[@name='stale_file']/error"),
                    "undefined symbol: CLBlastSswap");
    assert_contains(in_report("//testcase[@name='truncated_file']/error"), "SIGBUS");
    assert_contains(in_report("//testcase[@name='two_loaders']/failure"),
                    "already loaded in another classloader");
}

/* No known defect of the loader may excuse a jar that never loads. */
TEST(every_scenario_shows_the_error_behind_no_class_def_found) {
    const char *jar =
        staging_jar("bare.jar", staging_released("jocl-blast"), WORDS(RELEASED_CLBLAST, ""));
    g_autoptr(finished) run = run_chosen("loading.*", WORDS(with_jocl(jar)));
    assert_status(run, 1);
    const char *failure = in_report("//testcase[@name='bundled']/failure");
    assert_contains(failure, "UnsatisfiedLinkError");
    assert_contains(failure,
                    "NoClassDefFoundError: Could not initialize class org.jocl.blast.CLBlast");
    /* java.library.path needs no bundled copy. */
    assert_string_equal(in_report("count(//testcase[not(contains(failure, '/" RELEASED_CLBLAST
                                  "'))]"
                                  "[@name!='library_path'][not(contains(skipped, 'Clojure'))])"),
                        "0");
}

/* C source in which every function that JOCLBlast calls does nothing, and reports success. */
static const char *idle_functions(void) {
    g_autoptr(class_path) files = class_path_new();
    assert_true(class_path_add(files, staging_released("jocl-blast"), NULL));
    g_autoptr(GBytes) contents = resource_read(class_path_match(files, "*/CLBlast.class"), NULL);
    g_autoptr(java_class) type = java_class_parse(contents);
    g_autoptr(GString) source = g_string_new(NULL);
    for (guint i = 0; i < type->native_methods->len; i++)
        g_string_append_printf(source, "int %s(void) { return 0; }\n",
                               (char *)type->native_methods->pdata[i]);
    g_string_replace(source, "Native(", "(", 0);
    return g_intern_string(source->str);
}

TEST(a_wrong_result_of_the_bundled_library_shows) {
    const char *idle =
        staging_library("idle.so", idle_functions(), WORDS("-Wl,-soname,libclblast.so.1"));
    const char *jar =
        staging_jar("idle.jar", staging_released("jocl-blast"), WORDS(RELEASED_CLBLAST, idle));
    g_autoptr(finished) run =
        run_chosen("loading.*.bundled,loading.*.library_path", WORDS(with_jocl(jar)));
    assert_status(run, 1);
    assert_string_equal(in_report("count(//failure[contains(., 'SSWAP left [1.0, 2.0')])"), "2");
    g_autoptr(finished) workers =
        run_chosen("numeric.*.sswap.offsets", WORDS(with_jocl(jar), "--clblast=bundled"));
    assert_status(workers, 1);
    assert_string_equal(in_report("count(//failure)"), "2");
}

TEST(the_bundled_library_can_be_the_target) {
    g_autoptr(finished) run =
        run_chosen("numeric.*.sswap.offsets", WORDS("--clblast=bundled", "--binding=direct,jni"));
    assert_status(run, 0);
    assert_string_equal(in_report("count(//testcase[not(skipped)])"), "2");
    assert_string_equal(in_report("//property[@name='clblast_version']/@value"), "1.5.2");
    assert_contains(in_report("//property[@name='jni_calls']/@value"), "/bundled/libclblast.so");
}

/* The layout that JOCLBlast's CMake and Maven builds leave. */
static const char *unpacked_build(void) {
    g_autoptr(class_path) files = class_path_new();
    assert_true(class_path_add(files, staging_released("jocl-blast"), NULL));
    for (guint i = 0; i < files->resources->len; i++) {
        const resource *each = files->resources->pdata[i];
        g_autoptr(GBytes) contents = resource_read(each, NULL);
        const char *name = g_str_has_prefix(each->name, "lib/")
                               ? text_of("build/nativeLibraries/%s", each->name + strlen("lib/"))
                               : text_of("build/target/classes/%s", each->name);
        assert_true(g_file_set_contents(harness_write(name, ""), g_bytes_get_data(contents, NULL),
                                        (gssize)g_bytes_get_size(contents), NULL));
    }
    return with_jocl("build/target/classes");
}

TEST(a_build_folder_can_be_the_binding) {
    const char *build = unpacked_build();
    g_autoptr(finished) run =
        run_chosen("numeric.jni.sswap.offsets,loading.*.library_path,loading.*.bundled",
                   WORDS(build, "--clblast=bundled"));
    assert_status(run, 2);
    assert_contains(run->out, "loading.*.bundled was asked for and did not run");
    assert_string_equal(in_report("count(//testcase[not(skipped)])"), "2");
    assert_contains(in_report("//testcase[@name='bundled']/skipped"), "not yet packed");
    g_autoptr(finished) doctor = staging_doctor(NULL, WORDS(build, "--clblast=bundled"));
    assert_findings(doctor, "");
    assert_string_equal(staging_status(doctor, "classes"), "ok");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_released_jars_load_in_every_usual_way),
        cmocka_unit_test(real_clojure_calls_joclblast),
        cmocka_unit_test(the_defects_of_the_released_loader_show),
        cmocka_unit_test(every_scenario_shows_the_error_behind_no_class_def_found),
        cmocka_unit_test(a_wrong_result_of_the_bundled_library_shows),
        cmocka_unit_test(the_bundled_library_can_be_the_target),
        cmocka_unit_test(a_build_folder_can_be_the_binding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
