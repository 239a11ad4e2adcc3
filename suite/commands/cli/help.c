#include "help.h"

#include "names.h"

#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 80, HELP_COLUMN = 28 };

static const char about[] =
    "clblast-conform tests CLBlast and its bindings: it "
    "calls every routine from C, C++, Java and Python and through the Netlib API, "
    "judges the results against OpenBLAS, and writes JUnit XML.";

static const char *const statuses[] = {
    "Nothing unexpected.",
    "A test failed, crashed, timed out or was interrupted; doctor found a fault; compare found "
    "a regression; a call is slower than the baseline's; or a watched call or program went wrong.",
    "The command could not do its job: bad arguments or files, no library or device, nothing "
    "that could run, or something that was asked for and did not run.",
};

/* Prints a label, and beside it a text that is wrapped within its column. */
static void print_entry(const char *label, int column, const char *text) {
    int used = printf("%s", label);
    if (used && used >= column)
        used = printf("\n") - 1;
    g_auto(GStrv) words = names_split(text, " ");
    for (char **word = words; *word; word++) {
        if (used > column && used + 1 + (int)strlen(*word) > LINE_WIDTH)
            used = printf("\n") - 1;
        used += printf("%*s%s", used <= column ? column - used : 1, "", *word);
    }
    putchar('\n');
}

static void print_examples(const command *which, bool first_only) {
    for (const example *one = which->examples; one->line && !(first_only && one > which->examples);
         one++)
        printf("  # %s\n  clblast-conform %s\n", one->purpose, one->line);
}

static bool uses(const command *which, const option_row *row) {
    return row->set & which->takes && names_find(which->unused, row->name) < 0;
}

static void print_command(const command *which) {
    const char *operands = which->operands ? which->operands : "", *space = *operands ? " " : "";
    if (g_str_has_prefix(operands, "--"))
        printf("Usage: clblast-conform %s [OPTIONS] %s\n\n", which->name, operands);
    else
        printf("Usage: clblast-conform %s%s%s%s\n\n", which->name, space, operands,
               which->takes ? " [OPTIONS]" : "");
    print_entry("", 0, which->summary);
    fputs(which->takes ? "\nOptions:\n" : "", stdout);
    for (const option_row *row = option_rows(); row->name; row++) {
        g_autofree char *label =
            g_strdup_printf("  --%s %s", row->name, row->value ? row->value : "");
        if (uses(which, row))
            print_entry(label, HELP_COLUMN, row->help);
    }
    fputs(which->examples[0].line ? "\nExamples:\n" : "", stdout);
    print_examples(which, false);
}

static void print_overview(void) {
    print_entry("", 0, about);
    puts("\nUsage: clblast-conform COMMAND [OPTIONS]\n       clblast-conform COMMAND --help\n      "
         " clblast-conform --version\n\nCommands:");
    for (const command *const *each = commands; *each; each++) {
        g_autofree char *label = g_strconcat("  ", (*each)->name, NULL);
        print_entry(label, 12, (*each)->summary);
    }
    puts("\nExamples:");
    for (const command *const *each = commands; *each; each++)
        print_examples(*each, true);
}

void help_print(const command *which) {
    if (which)
        print_command(which);
    else
        print_overview();
    puts("\nExit status:");
    for (size_t i = 0; i < G_N_ELEMENTS(statuses); i++)
        print_entry((char[]){' ', ' ', (char)('0' + i), '\0'}, 5, statuses[i]);
}

/* Writes a line of roff in which hyphens and quotes stay as they are typed. */
static void roff(const char *macro, const char *text) {
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "-", "\\-", 0);
    g_string_replace(escaped, "'", "\\(aq", 0);
    printf("%s%s\n", macro, escaped->str);
}

static void man_command(const command *which) {
    g_autofree char *usage =
        g_strdup_printf("\\fB%s\\fR %s", which->name, which->operands ? which->operands : "");
    roff(".TP\n", usage);
    roff("", which->summary);
    g_autoptr(GString) taken = g_string_new(NULL);
    for (const option_row *row = option_rows(); row->name; row++)
        if (uses(which, row))
            g_string_append_printf(taken, " \\%%--%s", row->name);
    if (taken->len)
        roff("Options:", taken->str);
}

void help_print_man_page(void) {
    puts(".TH CLBLAST\\-CONFORM 1 \"\" \"clblast\\-conform " CONFORM_VERSION "\"\n.ad l");
    roff(".SH NAME\n", "clblast-conform - conformance suite for CLBlast and its bindings");
    roff(".SH SYNOPSIS\n", "\\fBclblast-conform\\fR \\fICOMMAND\\fR [\\fIOPTIONS\\fR]");
    roff(".SH DESCRIPTION\n", about);
    puts(".SH COMMANDS");
    for (const command *const *each = commands; *each; each++)
        man_command(*each);
    puts(".SH OPTIONS");
    for (const option_row *row = option_rows(); row->name; row++) {
        g_autofree char *label =
            g_strdup_printf("\\fB--%s\\fR \\fI%s\\fR", row->name, row->value ? row->value : "");
        roff(".TP\n", label);
        roff("", row->help);
    }
    puts(".SH EXIT STATUS");
    for (size_t i = 0; i < G_N_ELEMENTS(statuses); i++) {
        printf(".TP\n.B %zu\n", i);
        roff("", statuses[i]);
    }
    puts(".SH EXAMPLES");
    for (const command *const *each = commands; *each; each++) {
        for (const example *one = (*each)->examples; one->line; one++) {
            roff(".TP\n.B clblast\\-conform ", one->line);
            roff("", one->purpose);
        }
    }
}
