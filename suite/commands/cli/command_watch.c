#include "commands.h"
#include "console.h"
#include "files.h"
#include "names.h"
#include "outputs.h"
#include "text_file.h"
#include "watch.h"

#include <string.h>

/* The program may run for hours, so a path that cannot be written must show before it starts. */
static bool check_record(const options *given, GError **error) {
    if (!given->record || text_file_is_stream(given->record))
        return true;
    g_autofree char *folder = g_path_get_dirname(given->record);
    g_mkdir_with_parents(folder, 0777);
    if (g_file_test(given->record, G_FILE_TEST_IS_DIR) || !files_may_write_in(folder))
        return fail(error, "--record: cannot write %s", given->record);
    return (!outputs_among(given->record, NAMES(given->operands)) &&
            !outputs_among(given->record, NAMES(given->target.defect_files)) &&
            !outputs_among(given->record, (const char *[]){given->junit, NULL}) &&
            !outputs_among(given->record, (const char *[]){given->html, NULL})) ||
           fail(error, "--record would overwrite %s, which the command also names", given->record);
}

static bool write_record(const char *path, const char *text, GError **error) {
    if (!text) {
        printf("No valid call was seen, so %s was not written.\n", path);
        return true;
    }
    if (!text_file_write(path, text, strlen(text), error))
        return false;
    printf("Record: %s\n", path);
    return true;
}

static int watch(options *given, GError **error) {
    g_autoptr(report) pending = report_new();
    suite_add_result(report_add_suite(pending, given->operands[0]), WATCH_EXIT_TEST);
    if (!check_record(given, error) || !outputs_check(given, NAMES(given->operands), error) ||
        !outputs_reserve(given, pending, error))
        return EXIT_CANNOT;
    watch_request request = {.command = given->operands,
                             .options = &given->target,
                             .check_all = given->check_all,
                             .check_out_of_order = given->check_out_of_order,
                             .shows_data = given->show_data};
    g_autofree char *record = NULL;
    g_autoptr(report) results = watch_program(&request, &record, error);
    if (!results)
        return EXIT_CANNOT;
    /* Standard output is the program's alone, and a record's if that is asked for. */
    g_autofree char *kept = g_strdup_printf("/dev/fd/%d", files_divert_standard_output());
    bool records_there = given->record && text_file_descriptor(given->record) == fileno(stdout);
    console_summary(stdout, results);
    return outputs_write(given, results, error) &&
                   (!given->record ||
                    write_record(records_there ? kept : given->record, record, error))
               ? report_exit_status(results)
               : EXIT_CANNOT;
}

const command command_watch = {
    .name = "watch",
    .function = watch,
    .takes = TAKES_WATCH | TAKES_JUNIT | TAKES_HTML,
    .summary = "Run your own program, and judge its calls of CLBlast on its own data.",
    .operands = "-- PROGRAM [ARGUMENTS]",
    .least_operands = 1,
    .most_operands = G_MAXUINT,
    .examples = {{"watch -- ./my-app model.bin", "Is it CLBlast, the driver or my program?"},
                 {"watch --check-out-of-order -- ./llama -m model.gguf",
                  "The same, if its queue is out of order."},
                 {"watch --record calls.txt -- python3 train.py",
                  "Keep the shapes that it uses, for run --cases and bench --cases."}},
};
