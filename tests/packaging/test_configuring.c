/* Builds that are configured for other machines, and never compiled. */
#include "harness.h"

static void assert_script(const char *script) {
    g_autoptr(finished) run =
        harness_shell(WORDS("CMAKE=" CMAKE, "SOURCE=" CONFORM_SOURCE_DIR,
                            "OPENBLAS=" OPENBLAS_LIBRARY, "CBLAS=" CBLAS_HEADER),
                      script);
    assert_status(run, 0);
}

#define CONFIGURE                                                                                  \
    "rm -rf b && \"$CMAKE\" -S \"$SOURCE\" -B b -G Ninja -DCLBLAST_CONFORM_SELF_TESTS=OFF "

/* Without the self-tests, `all` is what is installed. */
TEST(the_target_of_the_scripts_builds_all_that_is_installed) {
    harness_require("ninja");
    assert_script(CONFIGURE "&& for target in all clblast-conform; do "
                            "ninja -C b -t commands $target | sort >$target; done");
    assert_contains(harness_read(harness_scratch("clblast-conform")), "--man-page");
    assert_string_equal(harness_output(WORDS("comm", "-3", "all", "clblast-conform")), "");
}

/* As on Fedora: no openblas.pc, the library in lib64, and another BLAS's cblas.h in include. */
TEST(openblas_is_found_without_pkg_config_and_lib64_is_honoured) {
    harness_require("ninja");
    assert_script(
        "set -e; mkdir -p pc p/lib64 p/include/openblas; cp \"$CBLAS\" p/include/openblas; "
        "cp \"${CBLAS%/*}/openblas_config.h\" p/include/openblas; : >p/include/cblas.h; "
        "ln -s openblas/openblas_config.h p/include; ln -s \"$OPENBLAS\" p/lib64/libopenblas.so; "
        "all=$PKG_CONFIG_PATH:$(pkg-config --variable pc_path pkg-config); "
        "for folder in ${all//:/ }; do cp -n \"$folder\"/*.pc pc || true; done; "
        "rm -f pc/openblas.pc; export PKG_CONFIG_LIBDIR=$PWD/pc PKG_CONFIG_PATH=; " CONFIGURE
        "-DCMAKE_PREFIX_PATH=\"$PWD/p\" -DCMAKE_INSTALL_LIBDIR=lib64");
    const char *cache = harness_read(harness_scratch("b/CMakeCache.txt"));
    assert_contains(cache, "OPENBLAS_FOUND:INTERNAL=\n");
    assert_contains(cache, "/p/lib64/libopenblas.so\n");
    assert_contains(cache, "/p/include/openblas/cblas.h\n");
    assert_contains(harness_read(harness_scratch("b/compile_commands.json")),
                    "/p/include/openblas ");
    const char *rules = harness_read(harness_scratch("b/cmake_install.cmake"));
    assert_contains(rules, "PREFIX}/lib64\"");
    assert_contains(rules, "PREFIX}/lib64/cmake/");
    assert_lacks(rules, "PREFIX}/lib/");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_target_of_the_scripts_builds_all_that_is_installed),
        cmocka_unit_test(openblas_is_found_without_pkg_config_and_lib64_is_honoured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
