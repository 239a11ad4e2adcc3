/* Faults on the Java side. They need JOCL's real loader, so they are planted in the fetched jars.
 */
#include "staging.h"

#include <unistd.h>

/* A driver without platforms, so that nothing is compiled. Its finding is not looked at. */
static void assert_java_findings(const char *variable, const char *const *arguments,
                                 const char *ids, const char *part) {
    g_autoptr(finished) run = staging_doctor(WORDS("OCL_ICD_VENDORS=/absent", variable), arguments);
    assert_findings(run, text_of("icd-vendors-elsewhere%s%s", *ids ? " " : "", ids));
    assert_contains(run->out, part);
}

static void assert_classpath(const char *classpath, const char *ids, const char *part) {
    assert_java_findings(NULL, WORDS("--classpath", classpath), ids, part);
}

static const char *with_changed(const char *const *changes) {
    return text_of("%s:%s", staging_jar("changed.jar", staging_released("jocl-blast"), changes),
                   staging_released("jocl"));
}

static const char *both(void) {
    return text_of("%s:%s", staging_released("jocl-blast"), staging_released("jocl"));
}

TEST(the_dependent_library_is_absent_or_elsewhere) {
    assert_classpath(with_changed(WORDS(RELEASED_CLBLAST, "")), "dependency-not-bundled",
                     "Pack CLBlast as " RELEASED_CLBLAST);
    assert_classpath(with_changed(WORDS("lib/libclblast.so", "@" RELEASED_CLBLAST)),
                     "dependency-misplaced", "the jar has it as lib/libclblast.so");
}

TEST(the_binding_has_the_old_numbers) {
    const char *old = staging_class("org/jocl/blast/CLBlastLayout",
                                    "package org.jocl.blast; public class CLBlastLayout {"
                                    "public static final int CLBlastLayoutRowMajor = 0;"
                                    "public static final int CLBlastLayoutColMajor = 1; }");
    assert_classpath(with_changed(WORDS("org/jocl/blast/CLBlastLayout.class", old)),
                     "constants-differ", "CLBlastLayoutRowMajor (0 in Java, 101 in C)");
}

TEST(an_entry_is_missing) {
    assert_classpath(text_of("absent.jar:%s", both()), "classpath-entry-missing", "absent.jar");
    assert_classpath(CONFORM_HOME "/jars/*.jar", "classpath-wildcard", "whole last part");
    assert_classpath(staging_released("jocl-blast"), "class-missing", "org.jocl:jocl.");
    assert_classpath(text_of("%s:%s", harness_write("page.jar", "<html>"), both()), "jar-damaged",
                     "page.jar is not a whole ZIP file");
}

TEST(shading_dropped_something) {
    assert_classpath(staging_jar("fat.jar", both(), NULL), "", "a plain JVM loads them");
    assert_classpath(staging_jar("fat.jar", both(), WORDS("lib/*JOCLBlast*", "")),
                     "natives-dropped", "no JNI library of JOCLBlast");
    assert_classpath(staging_jar("fat.jar", both(), WORDS("org/jocl/cl_event.class", "")),
                     "classes-dropped", "org/jocl/cl_event");
}

TEST(two_releases_are_on_the_class_path) {
    const char *other = staging_library("libother.so", "", NULL);
    assert_classpath(text_of("%s:%s", staging_released("jocl-blast"),
                             with_changed(WORDS(RELEASED_CLBLAST, other))),
                     "present-twice", "and differently in");
}

TEST(only_the_runtime_package_is_installed) {
    staging_released("jocl");
    g_autoptr(finished) run = staging_doctor(
        WORDS("OCL_ICD_VENDORS=/absent", "LD_AUDIT=" HIDE_LIBRARY, "HIDDEN_LIBRARY=libOpenCL.so"),
        NULL);
    assert_findings(run, "icd-vendors-elsewhere jocl-needs-development-link");
}

/* JOCL's own loader fills the folder, so that the doctor must look where that really writes. */
TEST(a_truncated_native_was_left_behind) {
    const char *folder = harness_scratch("used");
    const char *option = text_of("-Djava.io.tmpdir=%s", folder);
    const char *variable = text_of("JAVA_TOOL_OPTIONS=%s", option);
    harness_output(WORDS(CONFORM_JAVA_HOME "/bin/java", "-XX:-UsePerfData", option, "-cp",
                         text_of(CONFORM_HOME "/loading-probe.jar:%s", both()), "LoadingProbe"));
    assert_java_findings(variable, NULL, "", "/used");
    g_autoptr(class_path) left = class_path_new();
    assert_true(class_path_add(left, folder, NULL));
    assert_int_equal(left->resources->len, 3);
    for (guint i = 0; i < left->resources->len; i++)
        assert_int_equal(truncate(((resource *)left->resources->pdata[i])->path, 9000), 0);
    assert_java_findings(variable, NULL,
                         "temporary-file-stale temporary-file-stale temporary-file-stale",
                         "libclblast.so (9000 bytes)");
}

TEST(the_jar_has_no_native_for_this_machine) {
    assert_classpath(with_changed(WORDS("lib/*linux*", "")), "no-native-for-this-machine",
                     "only for apple-x86_64, windows-x86_64");
}

TEST(jocl_is_too_old) {
    const char *old =
        staging_class("org/jocl/LibUtils", "package org.jocl; public class LibUtils {"
                                           "public static void loadLibrary(String name) {} }");
    const char *jocl =
        staging_jar("old.jar", staging_released("jocl"), WORDS("org/jocl/LibUtils.class", old));
    assert_classpath(text_of("%s:%s", staging_released("jocl-blast"), jocl), "jocl-does-not-fit",
                     "LibUtils.createPlatformLibraryName");
}

TEST(a_fault_that_shows_only_in_a_jvm_gives_the_first_error) {
    const char *jni = staging_library("librefuses.so", "int JNI_OnLoad(void) { return -1; }", NULL);
    assert_classpath(with_changed(WORDS(RELEASED_JNI, jni)), "classes-do-not-load",
                     "UnsatisfiedLinkError: unsupported JNI version");
}

TEST(a_broken_jvm_is_named) {
    staging_released("jocl");
    assert_java_findings(NULL, WORDS("--java-home", "absent"), "jvm-missing", "absent/bin/java");
    assert_java_findings("JAVA_TOOL_OPTIONS=-Xnonsense", NULL, "jvm-does-not-start", "-Xnonsense");
    assert_java_findings(
        text_of("JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=%s", harness_write("file", "")), NULL,
        "temporary-folder-unusable", "no folder that you may write to");
    assert_java_findings("JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=tmp", NULL,
                         "temporary-folder-unusable", "tmp is a relative path");
}

TEST(the_classes_are_for_a_later_java) {
    const char *name = "org/jocl/blast/CLBlast.class";
    g_autoptr(class_path) jar = class_path_new();
    assert_true(class_path_add(jar, staging_released("jocl-blast"), NULL));
    size_t size = 0;
    g_autofree guint8 *bytes =
        g_bytes_unref_to_data(resource_read(class_path_match(jar, name), NULL), &size);
    /* Byte 7 is the low half of the major version, which is 44 more than the release. */
    bytes[7] = 44 + 200;
    assert_classpath(with_changed(WORDS(name, harness_write_bytes("later.class", bytes, size))),
                     "jvm-too-old", "compiled for Java 200");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dependent_library_is_absent_or_elsewhere),
        cmocka_unit_test(the_binding_has_the_old_numbers),
        cmocka_unit_test(an_entry_is_missing),
        cmocka_unit_test(shading_dropped_something),
        cmocka_unit_test(two_releases_are_on_the_class_path),
        cmocka_unit_test(only_the_runtime_package_is_installed),
        cmocka_unit_test(a_truncated_native_was_left_behind),
        cmocka_unit_test(the_jar_has_no_native_for_this_machine),
        cmocka_unit_test(jocl_is_too_old),
        cmocka_unit_test(a_fault_that_shows_only_in_a_jvm_gives_the_first_error),
        cmocka_unit_test(a_broken_jvm_is_named),
        cmocka_unit_test(the_classes_are_for_a_later_java),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
