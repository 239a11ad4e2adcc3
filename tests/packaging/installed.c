#include "installed.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define AS_NOBODY "setpriv --reuid 65534 --regid 65534 --clear-groups"

/* Root in a user namespace may have no other user to become. */
static const char *demotion(void) {
    g_autoptr(finished) trial = harness_shell(NULL, AS_NOBODY " test -r \"$PWD\"");
    if (trial->status != 0 && geteuid() == 0)
        print_message("running as root, since no other user can be used here\n");
    return trial->status == 0 ? "DEMOTE=" AS_NOBODY : "DEMOTE=";
}

static finished *run_unprivileged(const char *prefix) {
    const char *script =
        "mkdir -p -m 777 elsewhere && cd elsewhere && ln -sf \"$PREFIX/bin/clblast-conform\" link "
        "&& "
        "exec $DEMOTE env -u XDG_CACHE_HOME -u POCL_CACHE_DIR HOME=\"$PWD\" TMPDIR=\"$PWD\" "
        "LC_ALL=C ./link run --test 'numeric.*.saxpy.sizes' --jobs 1";
    assert_int_equal(chmod(harness_scratch(""), 0755), 0);
    g_autofree char *place = g_strconcat("PREFIX=", prefix, NULL);
    return harness_shell(WORDS(place, demotion()), script);
}

void assert_installed_copy_works(const char *prefix, bool with_jars) {
    const char *report = harness_scratch("elsewhere/clblast-conform.xml");
    g_autoptr(finished) run = run_unprivileged(prefix);
    assert_status(run, 0);
    assert_string_equal(harness_xpath(report, "count(//property[@value='passed'])"),
                        with_jars ? "2" : "1");
    if (with_jars)
        assert_contains(harness_xpath(report, "//property[@name='classpath']/@value"), prefix);

    g_autofree char *worker = g_strconcat(prefix, "/" LIBDIR "/clblast-conform/worker", NULL);
    assert_int_equal(rename(worker, harness_scratch("worker")), 0);
    g_autoptr(finished) crippled = run_unprivileged(prefix);
    assert_status(crippled, 2);
    assert_int_equal(rename(harness_scratch("worker"), worker), 0);
}
