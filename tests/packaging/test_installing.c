/* cmake --install, and the two packages of CPack. */
#include "installed.h"

#include <sys/stat.h>

static void make_package(const char *generator) {
    harness_output(WORDS(CPACK, "--config", CONFORM_BINARY_DIR "/CPackConfig.cmake", "-G",
                         generator, "-B", "."));
}

static void assert_script(const char *script) {
    g_autoptr(finished) run = harness_shell(NULL, script);
    assert_status(run, 0);
}

TEST(cmake_install) {
    const char *prefix = harness_scratch(AWKWARD);
    harness_output(WORDS(CMAKE, "--install", CONFORM_BINARY_DIR, "--prefix", prefix));
    assert_installed_copy_works(prefix, harness_has_java());
    assert_script("diff -r -x clojure -x python '" CONFORM_HOME "' '" AWKWARD "/" LIBDIR
                  "/clblast-conform'");
    assert_false(g_file_test(harness_scratch(AWKWARD "/" LIBDIR "/clblast-conform/clojure"),
                             G_FILE_TEST_EXISTS));
    assert_contains(harness_read(harness_scratch(AWKWARD "/share/doc/clblast-conform/LICENSE")),
                    "Apache License");
    assert_script("cmp '" CONFORM_SOURCE_DIR "/CHANGELOG.md' '" AWKWARD
                  "/share/doc/clblast-conform/CHANGELOG.md'");

    const char *manual = harness_replace(
        harness_read(harness_scratch(AWKWARD "/share/man/man1/clblast-conform.1")), "\\-", "-");
    const char *help = harness_output(WORDS(CONFORM_PROGRAM, "run", "--help"));
    g_auto(GStrv) pieces = g_regex_split_simple("\n  (--[a-z-]+)", help, 0, 0);
    assert_true(g_strv_length(pieces) > 20);
    for (guint i = 1; i < g_strv_length(pieces); i += 2) {
        g_autofree char *entry = g_strconcat(".TP\n\\fB", pieces[i], "\\fR", NULL);
        assert_contains(manual, entry);
    }
}

TEST(tarball) {
    make_package("TGZ");
    assert_script("mkdir -p '" AWKWARD "/tarball' && "
                  "tar -xf clblast-conform-*.tar.gz --strip-components 1 -C '" AWKWARD "/tarball'");
    assert_installed_copy_works(harness_scratch(AWKWARD "/tarball"), harness_has_java());
}

TEST(debian_package) {
    harness_require("dpkg-shlibdeps");
    harness_require("file");
    make_package("DEB");
    g_autoptr(finished) needs =
        harness_shell(NULL, "dpkg-deb --field clblast-conform_*.deb Depends");
    assert_contains(needs->out, "libglib2.0");
    assert_contains(needs->out, "libjansson");
    assert_script("mkdir -p '" AWKWARD "' && dpkg-deb --extract clblast-conform_*.deb '" AWKWARD
                  "/deb'");
    assert_installed_copy_works(harness_scratch(AWKWARD "/deb/usr"), harness_has_java());
}

int main(void) {
    g_unsetenv("DESTDIR");
    umask(022);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cmake_install),
        cmocka_unit_test(tarball),
        cmocka_unit_test(debian_package),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
