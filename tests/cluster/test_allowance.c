/* The limits that a batch system or a container sets. The control groups here are made-up files. */
#include "allowance.h"

#include "harness.h"

#include <math.h>

/* `files` are paths and contents in turn. */
static cgroup_limits limits_with(const char *root, const char *const *files) {
    for (; *files; files += 2) {
        g_autofree char *path = g_build_filename(harness_scratch(root), files[0], NULL),
                        *folder = g_path_get_dirname(path);
        g_mkdir_with_parents(folder, 0700);
        assert_true(g_file_set_contents(path, files[1], -1, NULL));
    }
    return allowance_of_cgroups(harness_scratch(root));
}

TEST(the_tightest_group_on_the_path_counts) {
    cgroup_limits limits = limits_with(
        "v2", WORDS("proc/self/cgroup", "0::/slurm/job 7/step\n", "sys/fs/cgroup/slurm/cpu.max",
                    "250000 100000\n", "sys/fs/cgroup/slurm/memory.max", "8000\n",
                    "sys/fs/cgroup/slurm/job 7/memory.max", "3000\n",
                    "sys/fs/cgroup/slurm/job 7/step/memory.max", "max\n",
                    "sys/fs/cgroup/slurm/job 7/step/cpu.max", "max 100000\n",
                    "sys/fs/cgroup/slurm/other/memory.max", "5\n"));
    assert_true(limits.processors == 2.5);
    assert_true(limits.bytes == 3000);
    limits = limits_with("throttled",
                         WORDS("proc/self/cgroup", "0::/job\n", "sys/fs/cgroup/job/memory.max",
                               "8000\n", "sys/fs/cgroup/job/memory.high", "2000\n"));
    assert_true(limits.bytes == 2000);
}

/* A container sees its own group as the root, under a path of the host's. */
TEST(version_1_in_a_container) {
    cgroup_limits limits = limits_with(
        "v1", WORDS("proc/self/cgroup", "4:memory:/docker/ab\n3:cpu,cpuacct:/docker/ab\n",
                    "sys/fs/cgroup/memory/memory.limit_in_bytes", "4096\n",
                    "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n",
                    "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"));
    assert_true(limits.processors == 0.5);
    assert_true(limits.bytes == 4096);
}

TEST(no_quota_is_no_limit) {
    cgroup_limits limits =
        limits_with("none", WORDS("proc/self/cgroup", "3:cpu:/\nnonsense\n",
                                  "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n",
                                  "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"));
    assert_true(isinf(limits.processors) && isinf(limits.bytes));
}

TEST(one_allowed_processor_gets_one_job) {
    harness_require("taskset");
    g_autoptr(finished) run = harness_shell(
        NULL,
        "first=$(taskset -pc $$ | sed 's/.*: //; s/[,-].*//') && taskset -c \"$first\" \"$0\" run "
        "--test numeric.direct.saxpy.sizes --binding direct --junit report.xml");
    assert_status(run, 0);
    assert_string_equal(
        harness_xpath(harness_scratch("report.xml"), "//property[@name = 'jobs']/@value"), "1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_group_on_the_path_counts),
        cmocka_unit_test(version_1_in_a_container),
        cmocka_unit_test(no_quota_is_no_limit),
        cmocka_unit_test(one_allowed_processor_gets_one_job),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
