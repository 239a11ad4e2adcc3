#include "console.h"
#include "earlier_outputs.h"
#include "help.h"
#include "interrupt.h"
#include "names.h"
#include "outputs.h"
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

static int perform(const command *which, char **arguments, GError **error) {
    g_auto(options) given = {0};
    if (!options_parse(&given, which->takes, arguments, error))
        return EXIT_CANNOT;
    if (given.help) {
        help_print(which);
        return EXIT_GREEN;
    }
    spare_libraries_offer(which, &given);
    return check_operands(which, given.operands, error) && outputs_claim(&given, error)
               ? which->function(&given, error)
               : EXIT_CANNOT;
}

static int start(char **arguments, GError **error) {
    const command *which = find_command(arguments[0], error);
    g_auto(earlier_outputs) earlier = earlier_outputs_find(which, arguments);
    int status = which ? perform(which, arguments, error) : EXIT_CANNOT;
    g_autoptr(GError) problem = NULL;
    if (*error && !earlier_outputs_withdraw(&earlier, (*error)->message, &problem)) {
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
