/* The bounds assume that OpenBLAS is as accurate as a plain loop, and each processor gets other
   kernels of it. So Netlib's BLAS, which is those loops, plays a sound device in double precision.
   It answers from a second copy of this program, in which it is preloaded. */
#include "case_builder.h"

#include "device.h"
#include "plan.h"

#include <dlfcn.h>
#include <stdio.h>
#include <sys/wait.h>

enum { MOST_ELEMENTS = 20000 };

/* CONFORM_EVERY=N takes one case in N, for an emulator. */
static bool is_sampled(void) {
    static guint64 seen;
    const char *every = g_getenv("CONFORM_EVERY");
    return seen++ % MAX(every ? g_ascii_strtoull(every, NULL, 10) : 1, 1) == 0;
}

typedef void case_action(device *on, FILE *answers);

static bool asks_for_values(const problem *task) {
    for (size_t i = 0; i < task->operand_count; i++)
        if (task->operands[i].demands)
            return false;
    return true;
}

static size_t each_case_of(const function *called, const aspect *way, case_action *act,
                           FILE *answers) {
    size_t count = 0;
    g_autofree char *id = g_strconcat("numeric.direct.", called->name, ".", way->name, NULL);
    g_autoptr(GArray) cases =
        plan_cases(&(test){.id = id, .function = called, .aspect = way}, TIER_STANDARD, 1);
    for (guint i = 0; i < cases->len; i++) {
        const blas_case *call = &g_array_index(cases, blas_case, i);
        if (storage_total_elements(call) > MOST_ELEMENTS || !is_sampled())
            continue;
        g_autoptr(device) on = device_new(*call, (arithmetic){0});
        if (asks_for_values(on->problem)) {
            act(on, answers);
            count++;
        }
    }
    return count;
}

static size_t each_case(case_action *act, FILE *answers) {
    size_t count = 0;
    const aspect *const lists[] = {numeric_aspects, data_aspects};
    FOR_EACH_COMPUTING(called)
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const aspect *way = lists[i]; way->name; way++)
            if (called->precision->component_size == sizeof(double) &&
                way->first_tier <= TIER_STANDARD)
                count += each_case_of(called, way, act, answers);
    return count;
}

static void answer(device *on, FILE *answers) {
    device_write_expected(on);
    for (size_t i = 0; i < on->problem->operand_count; i++)
        fwrite(on->images[i], 1, on->problem->operands[i].image_size, answers);
}

static size_t rejected;

static void judge(device *on, FILE *answers) {
    for (size_t i = 0; i < on->problem->operand_count; i++) {
        size_t size = on->problem->operands[i].image_size;
        assert_int_equal(fread(on->images[i], 1, size, answers), size);
    }
    if (device_judge(on, true) && rejected++ < 20)
        print_message("%s\n%s", text_of(&on->problem->call), on->text->str);
}

static bool calls_netlib(void) {
    Dl_info where;
    return dladdr(dlsym(RTLD_DEFAULT, "cblas_dgemm"), &where) &&
           g_str_equal(where.dli_fname, NETLIB_BLAS);
}

TEST(netlibs_results_are_accepted) {
    if (!g_file_test(NETLIB_BLAS, G_FILE_TEST_EXISTS)) {
        print_message("This needs Debian's libblas3.\n");
        skip();
    }
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LD_PRELOAD", NETLIB_BLAS, true);
    GPid child = 0;
    int output = -1, status = -1;
    assert_true(g_spawn_async_with_pipes(NULL, (char *[]){self, "answer", NULL}, environment,
                                         G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child, NULL,
                                         &output, NULL, NULL));
    FILE *answers = fdopen(output, "rb");
    size_t count = each_case(judge, answers);
    fclose(answers);
    waitpid(child, &status, 0);
    print_message("%zu of %zu cases were rejected\n", rejected, count);
    assert_int_equal(status, 0);
    assert_int_equal(rejected, 0);
    assert_true(count > 1000);
}

int main(int count, G_GNUC_UNUSED char **arguments) {
    if (count > 1)
        return calls_netlib() && each_case(answer, stdout) ? 0 : 1;
    const struct CMUnitTest tests[] = {cmocka_unit_test(netlibs_results_are_accepted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
