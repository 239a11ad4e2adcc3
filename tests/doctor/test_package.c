/* Install prefixes, and files that are no shared library. The CLBlast here is a stand-in. */
#include "staging.h"

#define SOURCE "int CLBlastClearCache(void) { return 0; } void CLBlastSscal(void) {}"

/* With no platform and no jar, only the library is examined. */
static void assert_package(const char *library, const char *variable, const char *ids,
                           const char *part) {
    g_autoptr(finished) run = staging_doctor(WORDS("OCL_ICD_VENDORS=/absent", variable),
                                             WORDS("--clblast", library, "--classpath=absent.jar"));
    assert_findings(
        run, text_of("icd-vendors-elsewhere %s%sclasspath-entry-missing", ids, *ids ? " " : ""));
    assert_contains(run->out, part);
}

static void shell(const char *script) {
    harness_output(WORDS("bash", "-ec", script));
}

/* CMake itself installs it, so that its files are those of a real package. */
static int install(G_GNUC_UNUSED void **state) {
    harness_write("source/a.c", SOURCE);
    harness_write("source/clblast_c.h", "#include <CL/opencl.h>\nint CLBlastClearCache(void);\n");
    harness_write("source/CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.16)\nproject(stand_in C)\n"
                  "add_library(clblast SHARED a.c)\n"
                  "set_target_properties(clblast PROPERTIES VERSION 1.9.0 SOVERSION 1)\n"
                  "target_include_directories(clblast PUBLIC $<INSTALL_INTERFACE:include>)\n"
                  "install(TARGETS clblast EXPORT all DESTINATION lib)\n"
                  "install(FILES clblast_c.h DESTINATION include)\n"
                  "install(EXPORT all DESTINATION lib/cmake/CLBlast FILE CLBlastConfig.cmake)\n");
    harness_write("source/cxx.c", "void scal(void) __asm__(\"_ZN7clblast4ScalIfEEv\");"
                                  "void scal(void) {}");
    shell("cat source/cxx.c >>source/a.c; cmake -S source -B made; cmake --build made\n"
          "cmake --install made --prefix \"$PWD/sound\"; touch sound/include/clblast{,_half}.h");
    return 0;
}

/* A copy of that prefix, whose clblast.pc is for the prefix `stated`, changed by a script. */
static const char *copy(const char *name, const char *stated, const char *script) {
    harness_require("pkg-config");
    harness_write(text_of("%s/lib/pkgconfig/clblast.pc", name),
                  text_of("prefix=%s\nName: a\nDescription: b\nVersion: 1.9.0\n"
                          "Cflags: -I${prefix}/include\nLibs: -L${prefix}/lib -lclblast\n",
                          stated ? stated : harness_scratch(name)));
    shell(text_of("cp -a sound/* %s; cd %s; %s", name, name, script));
    return name;
}

TEST(a_sound_package_passes_where_it_is_staged) {
    assert_package(copy("stage/opt/blas", "/opt/blas", ""), NULL, "",
                   "a C program builds with what find_package(CLBlast) gives");
}

TEST(the_library_was_moved) {
    assert_package(copy("moved", NULL, "mkdir lib64; mv lib/libclblast.so* lib64"), NULL,
                   "package-names-absent-file package-names-absent-file",
                   "/moved/lib/libclblast.so.1.9.0, which does not exist; there is ");
}

TEST(it_names_the_builders_files) {
    assert_package(copy("built", "/builder/out",
                        "echo 'set_property(TARGET clblast PROPERTY INTERFACE_LINK_LIBRARIES "
                        "/builder/libOpenCL.so)' >>lib/cmake/CLBlast/CLBlastConfig.cmake"),
                   NULL, "package-names-absent-file package-names-absent-file",
                   "CLBlastConfig.cmake names /builder/libOpenCL.so, which does not exist");
}

TEST(files_are_absent_or_of_another_build) {
    const char *prefix = copy("mixed", harness_scratch("sound"),
                              "rm lib/libclblast.so.1 include/clblast_half.h\n"
                              "ln -sf libclblast.so.1.9.0 lib/libclblast.so\n"
                              "echo 'broken(' >>lib/cmake/CLBlast/CLBlastConfig.cmake\n"
                              "touch include/clblast_netlib_c.h");
    g_autoptr(finished) run = staging_doctor(WORDS("OCL_ICD_VENDORS=/absent"),
                                             WORDS("--clblast", prefix, "--classpath=absent.jar"));
    assert_findings(run, "icd-vendors-elsewhere package-names-other-library package-unusable "
                         "package-lacks-file package-lacks-file classpath-entry-missing "
                         "header-without-api");
    assert_contains(run->out, "ln -sf libclblast.so.1.9.0 ");
}

TEST(a_program_does_not_build) {
    assert_package(copy("bad", NULL, "rm -r lib/cmake; echo '#error' >include/clblast_c.h"), NULL,
                   "package-unusable", "The package lacks CLBlastConfig.cmake");
    harness_write("shadow/CL/opencl.h", "#include <absent.h>\n");
    assert_package(copy("headless", NULL, ""), text_of("CPATH=%s", harness_scratch("shadow")),
                   "opencl-headers-missing", "only CL/opencl.h fails too");
}

TEST(the_loader_has_no_symbol_versions) {
    staging_library("toolkit/libOpenCL.so.1",
                    "#include <stdio.h>\nint clFinish(void) { return puts(\"\"); }",
                    WORDS("-Wl,-soname,libOpenCL.so.1"));
    const char *prefix = copy("versioned", NULL, "");
    staging_library("versioned/lib/libclblast.so.1.9.0",
                    text_of("int clFinish(void); int use(void) { return clFinish(); } %s",
                            harness_read(harness_scratch("source/a.c"))),
                    WORDS("-Wl,-soname,libclblast.so.1", "-l:libOpenCL.so.1"));
    assert_package(prefix, "LD_LIBRARY_PATH=toolkit", "symbol-version-missing",
                   "LD_LIBRARY_PATH leads to toolkit/libOpenCL.so.1");
}

TEST(a_static_archive_is_named_and_linked) {
    harness_require("c++");
    shell("mkdir -p static/lib; ar rc static/lib/libclblast.a $(find made -name a.c.o)");
    assert_package("static", NULL, "library-static", "That command gives a library that loads");
}

TEST(other_files_are_named_for_what_they_are) {
    static const char *const rows[][2] = {{"MZ\x90", "for Windows"},
                                          {"PK\x03\x04", "a ZIP file"},
                                          {"libclblast.so.1", "a symbolic link that was turned"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_package(harness_write("file.so", rows[i][0]), NULL, "not-a-library", rows[i][1]);
}

TEST(a_build_without_the_c_api_is_named) {
    assert_package(
        staging_library("libcuda_build.so", harness_read(harness_scratch("source/cxx.c")), NULL),
        NULL, "not-clblast", "-DCUDA=ON");
}

TEST(another_abi_of_cxx_is_a_caveat) {
    const char *source = text_of("%s void _ZN7clblast18OverrideParametersERKSs(void) {}",
                                 harness_read(harness_scratch("source/a.c")));
    assert_package(staging_library("libold_abi.so", source, NULL), NULL, "",
                   "-D_GLIBCXX_USE_CXX11_ABI=0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_package_passes_where_it_is_staged),
        cmocka_unit_test(the_library_was_moved),
        cmocka_unit_test(it_names_the_builders_files),
        cmocka_unit_test(files_are_absent_or_of_another_build),
        cmocka_unit_test(a_program_does_not_build),
        cmocka_unit_test(the_loader_has_no_symbol_versions),
        cmocka_unit_test(a_static_archive_is_named_and_linked),
        cmocka_unit_test(other_files_are_named_for_what_they_are),
        cmocka_unit_test(a_build_without_the_c_api_is_named),
        cmocka_unit_test(another_abi_of_cxx_is_a_caveat),
    };
    return cmocka_run_group_tests(tests, install, NULL);
}
