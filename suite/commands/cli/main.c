#include "console.h"
#include "files.h"
#include "help.h"
#include "interrupt.h"
#include "junit.h"
#include "names.h"
#include "process.h"
#include "spare_libraries.h"

static const command *find_command(const char *name, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const command *const *each = commands; *each; each++)
        g_strv_builder_add(builder, (*each)->name);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    int position = names_choose("command", NAMES(names), name, error);
    return position < 0 ? NULL : commands[position];
}

static bool check_operands(const command *which, GStrv operands, GError **error) {
    guint count = operands ? g_strv_length(operands) : 0;
    if (count < which->least_operands)
        return fail(error, "%s needs %s", which->name, which->operands);
    if (count > which->most_operands)
        return fail(error, "unexpected argument '%.80s'; usage: clblast-conform %s %s%s[OPTIONS]",
                    operands[which->most_operands], which->name,
                    which->operands ? which->operands : "", which->operands ? " " : "");
    return true;
}

/* In `merge --junit shard-*.xml`, the output's name was forgotten and the file is meant as an
 * input. */
static void note_forgotten_output(const command *which, options *given) {
    guint operands = given->operands ? g_strv_length(given->operands) : 0;
    for (guint i = 0; i < given->given->len && operands < which->most_operands; i++) {
        const given_option *each = &g_array_index(given->given, given_option, i);
        g_autoptr(report) read = each->row->file == OUTPUT_FILE && each->before_operand &&
                                         g_file_test(each->value, G_FILE_TEST_IS_REGULAR)
                                     ? junit_read(each->value, NULL)
                                     : NULL;
        if (read && (which == &command_compare ||
                     (which == &command_merge && report_property(read, "shard"))))
            g_ptr_array_add(given->inputs, g_strdup(each->value));
    }
}

/* The report that --failed reads is an input, and stays. */
static char *default_report(const options *given) {
    g_autofree char *input = given->failed ? files_real_path(given->failed) : NULL,
                    *usual = files_real_path(OUTPUTS_OF_RUN);
    return input && g_strcmp0(input, usual) == 0 ? "clblast-conform-again.xml" : OUTPUTS_OF_RUN;
}

static int perform(const command *which, options *given, GError **error) {
    if (!options_interpret(given, which->takes, error) ||
        !check_operands(which, given->operands, error) || !outputs_claim(given->outputs, error) ||
        !outputs_withdraw(given->outputs, "the command ended before it had a result", error))
        return EXIT_CANNOT;
    spare_libraries_offer(which, given);
    return which->function(given, error);
}

static int start(char **arguments, GError **error) {
    const command *which = find_command(arguments[0], error);
    g_auto(options) given = {0};
    if (options_read(&given, which ? which->takes : ~0U, arguments, error) && given.help) {
        help_print(which);
        return EXIT_GREEN;
    }
    if (which == &command_run && !given.junit)
        given.junit = default_report(&given);
    if (which)
        note_forgotten_output(which, &given);
    g_autoptr(outputs) files = given.outputs = outputs_new(&given);
    int status = which && !*error ? perform(which, &given, error) : EXIT_CANNOT;
    g_autoptr(GError) problem = NULL;
    if (*error && !outputs_withdraw(files, (*error)->message, &problem) &&
        !g_str_equal((*error)->message, problem->message)) {
        g_autoptr(GError) first = g_steal_pointer(error);
        fail_with(error, "%s\n%s", first->message, problem->message);
    }
    return status;
}

static int dispatch(char **arguments, GError **error) {
    const char *first = arguments[0] ? arguments[0] : "--help";
    if (g_str_equal(first, "--version")) {
        puts("clblast-conform " CONFORM_VERSION);
        return EXIT_GREEN;
    }
    if (g_str_equal(first, "--man-page")) {
        help_print_man_page();
        return EXIT_GREEN;
    }
    if (names_find((const char *const[]){"--help", "-h", "help", NULL}, first) >= 0) {
        const char *topic = arguments[0] ? arguments[1] : NULL;
        const command *which = topic ? find_command(topic, error) : NULL;
        if (which || !topic)
            help_print(which);
        return arguments[0] && (which || !topic) ? EXIT_GREEN : EXIT_CANNOT;
    }
    return start(arguments, error);
}

int main(G_GNUC_UNUSED int count, char **arguments) {
    arguments = process_begin(arguments);
    interrupt_install();
    g_autoptr(GError) error = NULL;
    int status = dispatch(arguments + 1, &error);
    /* A reader that closed its pipe wanted no more, which is no fault. */
    if (fflush(stdout) != 0 && errno != EPIPE && !error) {
        fail_with(&error, "cannot write to standard output: %s", g_strerror(errno));
        status = MAX(status, EXIT_CANNOT);
    }
    if (error) {
        fputs("clblast-conform: ", stderr);
        console_indented(stderr, 0, error->message);
    }
    return status;
}
