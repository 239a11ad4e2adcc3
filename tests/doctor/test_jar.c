/* `doctor --jar`, on jars made from a few lines of our own source. */
#include "native_file.h"

#include "staging.h"

#define JNI_SOURCE "void CLBlastSscal(void); void Java_demo_Blas_scale(void) { CLBlastSscal(); }"
#define CLBLAST_SOURCE "void CLBlastSscal(void) {}"
#define MAC_JNI "lib/libJOCLBlast_1_0_0-apple-x86_64.dylib"
#define MAC_CLBLAST "lib/apple/x86_64/libclblast.dylib"
#define WINDOWS_JNI "lib/JOCLBlast_1_0_0-windows-x86_64.dll"

static const char *linux_jni(const char *version) {
    return text_of("lib/libJOCLBlast_%s-linux-%s.so", version, native_host_architecture());
}

static const char *linux_clblast(void) {
    return text_of("lib/linux/%s/libclblast.so", native_host_architecture());
}

static void assert_audit(const char *variable, const char *jar, const char *ids, const char *part) {
    g_autoptr(finished) run = staging_doctor(WORDS(variable), WORDS("--jar", jar));
    assert_findings(run, ids);
    assert_contains(run->out, part);
}

static void assert_changed(const char *from, const char *const *changes, const char *ids,
                           const char *part) {
    assert_audit(NULL, staging_jar("audited.jar", from, changes), ids, part);
}

static const char *sound_jar(void) {
    const char *clblast =
        staging_library("libclblast.so", CLBLAST_SOURCE, WORDS("-Wl,-soname,libclblast.so.1"));
    return staging_jar("sound.jar", NULL,
                       WORDS(linux_jni("1_0_0"),
                             staging_library("jni.so", JNI_SOURCE, WORDS(clblast)), linux_clblast(),
                             clblast));
}

static const char *cross(const char *name, const char *target, const char *source,
                         const char *first, const char *second) {
    if (!g_path_is_absolute(CLANG) || !g_path_is_absolute(LLD) || !native_llvm_tool()) {
        print_message("This needs clang, lld and llvm.\n");
        skip();
    }
    harness_output(WORDS(CLANG, "-target", target, "-fuse-ld=lld", "-nostdlib", "-shared", "-o",
                         name, harness_write("cross.c", source), first, second));
    return harness_scratch(name);
}

#define INTEL_MAC "x86_64-apple-macos11"
#define WINDOWS "x86_64-pc-windows-msvc"

static const char *mac_jar(const char *install_name) {
    const char *clblast =
        cross("clblast.dylib", INTEL_MAC, CLBLAST_SOURCE, "-install_name", install_name);
    const char *jni =
        cross("jni.dylib", INTEL_MAC, JNI_SOURCE, clblast, "-Wl,-undefined,dynamic_lookup");
    return staging_jar("mac.jar", NULL, WORDS(MAC_JNI, jni, MAC_CLBLAST, clblast));
}

TEST(a_bundled_library_must_fit) {
    const char *sound = sound_jar();
    assert_audit(NULL, sound, "", "JOCLBlast 1.0.0 serves linux-");
    g_autoptr(finished) plain = harness_conform(NULL, WORDS("doctor", "--jar", sound));
    const char *verdict = strstr(plain->out, "No fault found. For lack of natives");
    assert_non_null(verdict);
    assert_contains(verdict, "apple-arm64 (Macs with Apple silicon");
    assert_lacks(verdict, text_of("linux-%s", native_host_architecture()));
    const char *renamed =
        staging_library("renamed.so", CLBLAST_SOURCE, WORDS("-Wl,-soname,libclblast.so.2"));
    assert_changed(sound, WORDS(linux_clblast(), renamed), "dependency-other-name",
                   "calls itself libclblast.so.2");
    const char *old = staging_library("old.so", "", WORDS("-Wl,-soname,libclblast.so.1"));
    assert_changed(sound, WORDS(linux_clblast(), old), "binding-newer", "calls CLBlastSscal");
    assert_changed(sound, WORDS(linux_clblast(), harness_write("text.so", "version https")),
                   "library-damaged", text_of("%s is not a shared library", linux_clblast()));
    assert_changed(sound,
                   WORDS(text_of("app/%s", linux_jni("1_0_0")), text_of("@%s", linux_jni("1_0_0"))),
                   "native-misplaced", "Pack it as lib/libJOCLBlast");
}

TEST(a_jar_with_nothing_to_load) {
    const char *sound = sound_jar();
    const char *bare = staging_jar("bare.jar", NULL, WORDS("README", harness_write("text", "x")));
    assert_audit(NULL, bare, "no-natives", "holds no native library at all");
    assert_changed(sound, WORDS(linux_jni("1_0_0"), ""), "natives-dropped",
                   "but no JNI library for linux-");
    g_autoptr(finished) run = staging_doctor(NULL, WORDS("--jar", sound, "--baseline", bare));
    assert_status(run, 2);
    assert_contains(run->err, "holds no native library to compare with");
}

TEST(a_jni_library_that_exports_none_of_the_methods) {
    const char *type = staging_class("org/jocl/blast/CLBlast",
                                     "package org.jocl.blast; class CLBlast { native void f(); }");
    assert_changed(sound_jar(), WORDS("org/jocl/blast/CLBlast.class", type),
                   "native-method-missing", "declares f, which");
}

TEST(an_absolute_install_name) {
    assert_audit(NULL, mac_jar("@rpath/libclblast.1.dylib"), "", "serves apple-x86_64");
    assert_audit(NULL, mac_jar("/usr/local/opt/clblast/lib/libclblast.dylib"),
                 "absolute-install-name", "asks for /usr/local/opt/clblast/lib/libclblast.dylib");
}

TEST(each_part_of_a_fat_file_is_read) {
    if (!g_path_is_absolute(LIPO))
        skip();
    const char *arm = "arm64-apple-macos11", *source = "void Java_demo_Blas_scale(void) {}";
    cross("intel.dylib", INTEL_MAC, source,
          cross("a.dylib", INTEL_MAC, "", "-install_name", "@rpath/liba.dylib"),
          "-Wl,-rpath,/opt/builder");
    cross("arm.dylib", arm, source, cross("b.dylib", arm, "", "-install_name", "@rpath/libb.dylib"),
          NULL);
    harness_output(WORDS(LIPO, "-create", "intel.dylib", "arm.dylib", "-output", "fat.dylib"));
    const char *jar =
        staging_jar("fat.jar", NULL, WORDS("libdemo.dylib", harness_scratch("fat.dylib")));
    assert_audit(NULL, jar, "run-path-missing", "needs @rpath/libb.dylib, has no run path");
    assert_audit(NULL, jar, "run-path-missing", "serves apple-arm64, apple-x86_64");
    assert_audit(NULL, jar, "run-path-missing",
                 "liba.dylib from the user's machine, in /opt/builder");
}

static const char *windows_jni(const char *imported) {
    cross(text_of("%s.dll", imported), WINDOWS, "__declspec(dllexport) " CLBLAST_SOURCE,
          "-Wl,-noentry", NULL);
    return cross("jni.dll", WINDOWS, JNI_SOURCE, "-Wl,-noentry,-export:Java_demo_Blas_scale",
                 text_of("-Wl,%s.lib", imported));
}

TEST(the_imports_of_a_dll_are_read) {
    assert_changed(NULL, WORDS(WINDOWS_JNI, windows_jni("clblast")), "dependency-not-bundled",
                   "lib/windows/x86_64/clblast.dll");
    assert_changed(NULL,
                   WORDS(WINDOWS_JNI, windows_jni("clblast"), "lib/windows/x86_64/clblast.dll",
                         harness_scratch("clblast.dll")),
                   "", "serves windows-x86_64");
    assert_changed(NULL, WORDS("demo.dll", windows_jni("VCRUNTIME140D")), "dll-of-the-builder",
                   "the jar serves windows-x86_64");
}

TEST(missing_llvm_is_said) {
    assert_audit("PATH=/absent",
                 staging_jar("dll.jar", NULL, WORDS(WINDOWS_JNI, harness_write("a.dll", "MZ.."))),
                 "llvm-missing", WINDOWS_JNI);
}

TEST(the_machine_has_a_neighbour) {
    const char *wanted =
        staging_library("builder/libcudemo.so.10.0", "", WORDS("-Wl,-soname,libcudemo.so.10.0"));
    staging_library("user/libcudemo.so.10", "", WORDS("-Wl,-soname,libcudemo.so.10"));
    const char *jar =
        staging_jar("cuda.jar", NULL,
                    WORDS(text_of("lib/libJCudemo-10.0.0-linux-%s.so", native_host_architecture()),
                          staging_library("cuda.so", JNI_SOURCE, WORDS(wanted))));
    assert_audit("LD_LIBRARY_PATH=user", jar, "library-other-soname",
                 "there is user/libcudemo.so.10");
    assert_audit(NULL, jar, "library-missing", "needs libcudemo.so.10.0");
    assert_audit("LD_LIBRARY_PATH=builder", jar, "", "JCudemo 10.0.0");
}

TEST(the_host_lacks_a_symbol_version) {
    const char *newer = staging_versioned("new/libOpenCL.so.1", "CLBlastSscal", "OPENCL_9.0");
    assert_changed(NULL, WORDS("libdemo.so", staging_library("new.so", JNI_SOURCE, WORDS(newer))),
                   "symbol-version-missing", "needs OPENCL_9.0 of libOpenCL.so.1");
}

TEST(a_native_is_named_for_another_architecture) {
    assert_changed(NULL,
                   WORDS("lib/libJOCL_1_0_0-linux-sparc.so", staging_library("plain.so", "", NULL)),
                   "wrong-architecture", "is named for linux-sparc");
}

TEST(classes_must_fit_their_natives) {
    const char *sound = sound_jar();
    assert_changed(
        sound,
        WORDS("demo/Blas.class",
              staging_class("demo/Blas", "package demo; class Blas { native void scale();"
                                         "native void new_one(); long n = 1L << 40; }")),
        "native-method-missing", "declares new_one, which");
    assert_changed(sound,
                   WORDS("shaded/demo/Blas.class",
                         staging_class("shaded/demo/Blas",
                                       "package shaded.demo; class Blas { native void scale(); }")),
                   "classes-relocated", "Java_demo_Blas_scale");
}

TEST(a_manifest_names_a_missing_jar) {
    staging_jar("my lib.jar", sound_jar(), NULL);
    const char *manifest = harness_write(
        "manifest", "Manifest-Version: 1.0\r\nClass-Path: my%20lib.jar abs\r\n ent.jar lib/*\r\n");
    assert_changed(NULL, WORDS("META-INF/MANIFEST.MF", manifest),
                   "classpath-entry-missing classpath-wildcard", "JOCLBlast 1.0.0 serves");
}

TEST(the_natives_must_have_the_version_of_the_classes) {
    const char *type =
        staging_class("org/jocl/blast/CLBlast",
                      "package org.jocl.blast; class CLBlast { String v = \"2_0_0\"; }");
    assert_changed(sound_jar(), WORDS("org/jocl/blast/CLBlast.class", type),
                   "native-version-differs", "asks for version 2.0.0");
}

TEST(a_baseline_shows_lost_platforms_and_old_files) {
    const char *sound = sound_jar();
    const char *wider =
        staging_jar("wider.jar", sound, WORDS(WINDOWS_JNI, harness_write("a.dll", "")));
    const char *renamed = staging_jar(
        "renamed.jar", sound, WORDS(linux_jni("1_1_0"), text_of("@%s", linux_jni("1_0_0"))));
    g_autoptr(finished) same = staging_doctor(NULL, WORDS("--jar", sound, "--baseline", sound)),
                        lost = staging_doctor(NULL, WORDS("--jar", sound, "--baseline", wider)),
                        old = staging_doctor(NULL, WORDS("--jar", renamed, "--baseline", sound));
    assert_findings(same, "");
    assert_findings(lost, "platform-lost");
    assert_contains(lost->out, "windows-x86_64 (JOCLBlast)");
    assert_findings(old, "native-not-rebuilt native-not-rebuilt");
}

TEST(the_code_of_a_jar_is_not_run) {
    const char *eager = staging_library(
        "eager.so",
        "int creat(const char *, int); void JNI_OnLoad(void) {}"
        "__attribute__((constructor)) static void run(void) { creat(\"ran\", 0600); }",
        NULL);
    assert_changed(NULL, WORDS("libeager.so", eager), "", "the jar serves linux-");
    assert_false(g_file_test(harness_scratch("ran"), G_FILE_TEST_EXISTS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bundled_library_must_fit),
        cmocka_unit_test(a_jar_with_nothing_to_load),
        cmocka_unit_test(a_jni_library_that_exports_none_of_the_methods),
        cmocka_unit_test(an_absolute_install_name),
        cmocka_unit_test(each_part_of_a_fat_file_is_read),
        cmocka_unit_test(the_imports_of_a_dll_are_read),
        cmocka_unit_test(missing_llvm_is_said),
        cmocka_unit_test(the_machine_has_a_neighbour),
        cmocka_unit_test(the_host_lacks_a_symbol_version),
        cmocka_unit_test(a_native_is_named_for_another_architecture),
        cmocka_unit_test(classes_must_fit_their_natives),
        cmocka_unit_test(a_manifest_names_a_missing_jar),
        cmocka_unit_test(the_natives_must_have_the_version_of_the_classes),
        cmocka_unit_test(a_baseline_shows_lost_platforms_and_old_files),
        cmocka_unit_test(the_code_of_a_jar_is_not_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
