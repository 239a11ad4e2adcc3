#include "commands.h"
#include "watch.h"

#include <string.h>

static bool check_emulation(const target_options *given, GError **error) {
    if (given->as_devices && given->as_devices[1])
        return fail(error, "watch takes one --as-device; run the command for each");
    return given->as_devices || !given->clblast ||
           fail(error, "here --clblast needs --as-device, whose name is looked up in it. The "
                       "program loads its own CLBlast, which LD_LIBRARY_PATH can choose");
}

static bool reserve(void *pointer, GError **error) {
    const options *given = pointer;
    g_autoptr(report) pending = report_new();
    suite_add_result(report_add_suite(pending, given->operands[0]), WATCH_EXIT_TEST);
    return outputs_reserve(given->outputs, pending, error);
}

static int watch(options *given, GError **error) {
    if (!check_emulation(&given->target, error))
        return EXIT_CANNOT;
    watch_request request = {.command = given->operands,
                             .options = &given->target,
                             .check_all = given->check_all,
                             .check_out_of_order = given->check_out_of_order,
                             .shows_data = given->show_data,
                             .prepare = reserve,
                             .context = given};
    g_autofree char *record = NULL;
    g_autoptr(report) results = watch_program(&request, &record, error);
    /* Standard output is the program's alone, and a record's if that is asked for. */
    return results && outputs_keep_standard_output(given->outputs, error)
               ? command_conclude(given, NULL, results, true, record, error)
               : EXIT_CANNOT;
}

const command command_watch = {
    .name = "watch",
    .function = watch,
    .takes = TAKES_WATCH | TAKES_JUNIT | TAKES_HTML | TAKES_VERBOSE,
    .summary = "Run your own program, and judge its calls of CLBlast on its own data.",
    .operands = "-- PROGRAM [ARGUMENTS]",
    .least_operands = 1,
    .most_operands = G_MAXUINT,
    .examples = {{"watch -- ./my-app model.bin", "Is it CLBlast, the driver or my program?"},
                 {"watch --check-out-of-order -- ./llama -m model.gguf",
                  "The same, if its queue is out of order."},
                 {"watch --as-device 'Tesla T4' -- ./my-app", "Is it right on a customer's GPU?"},
                 {"watch --record calls.txt -- python3 train.py",
                  "Keep the shapes that it uses, for run --cases and bench --cases."}},
};
