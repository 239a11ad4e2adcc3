#include "console_text.h"

#include "report.h"

#include <string.h>

void text_indented(GString *out, int indent, const char *text) {
    g_autofree char *clean = report_printable(text);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(clean), "\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(out, "%*s%s\n", **line ? indent : 0, "", *line);
}

void text_paragraph(GString *out, const char *lead, const char *text) {
    g_autofree char *clean = report_printable(text);
    g_auto(GStrv) words = names_split(clean, " \n\t");
    int indent = (int)strlen(lead);
    glong column = indent;
    g_string_append(out, lead);
    for (char **word = words; *word; word++) {
        glong width = g_utf8_strlen(*word, -1);
        if (word > words && column + 1 + width > LINE_WIDTH) {
            g_string_append_printf(out, "\n%*s", indent, "");
            column = indent;
        } else if (word > words) {
            g_string_append_c(out, ' ');
            column++;
        }
        g_string_append(out, *word);
        column += width;
    }
    g_string_append_c(out, '\n');
}

unsigned text_lines(const GString *text) {
    unsigned count = 0;
    for (const char *at = text->str; (at = strchr(at, '\n')); at++)
        count++;
    return count;
}

void console_indented(FILE *out, int indent, const char *text) {
    g_autoptr(GString) lines = g_string_new(NULL);
    text_indented(lines, indent, text);
    fputs(lines->str, out);
}

void console_paragraph(FILE *out, const char *lead, const char *text) {
    g_autoptr(GString) lines = g_string_new(NULL);
    text_paragraph(lines, lead, text);
    fputs(lines->str, out);
}
