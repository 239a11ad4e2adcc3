/* What a worker's environment tells the drivers. */
#include "worker_process.h"

#include "harness.h"

static const char *with_fast_compile(const char *platform, const char *version, const char *name) {
    device where = {.platform_name = (char *)platform, .driver = (char *)version};
    g_unsetenv(name);
    g_auto(GStrv) environment = worker_process_environment(
        &(worker_settings){.device = &where, .fast_compile = true}, harness_scratch(""));
    return g_intern_string(g_environ_getenv(environment, name));
}

/* With that flag, PoCL 5.0 and 6.0 make an endless loop of SCAL's fast kernel. */
TEST(only_an_older_pocl_gets_its_optimiser_switched_off) {
    static const char pocl[] = "Portable Computing Language", flags[] = "POCL_EXTRA_BUILD_FLAGS";
    assert_string_equal(with_fast_compile(pocl, "3.1+debian", flags), "-cl-opt-disable");
    assert_null(with_fast_compile(pocl, "5.0", flags));
    assert_null(with_fast_compile(pocl, "6.0+debian", flags));
    assert_null(with_fast_compile(pocl, "10.0", flags));
    assert_null(with_fast_compile(pocl, "unknown", flags));
    assert_null(with_fast_compile("Another", "1.0", flags));
    assert_string_equal(with_fast_compile(pocl, "6.0", "POCL_WORK_GROUP_SPECIALIZATION"), "0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_an_older_pocl_gets_its_optimiser_switched_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
