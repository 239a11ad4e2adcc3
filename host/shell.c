#include "shell.h"

#include <string.h>

/* A report holds only UTF-8, so the shell must make other bytes. */
static void quote_for_posix(GString *text, const char *word) {
    if (g_utf8_validate(word, -1, NULL)) {
        g_autofree char *quoted = g_shell_quote(word);
        g_string_append(text, quoted);
        return;
    }
    g_string_append(text, "\"$(printf '");
    for (const char *at = word; *at; at++)
        if (g_ascii_isalnum(*at) || strchr("/._", *at))
            g_string_append_c(text, *at);
        else
            g_string_append_printf(text, "\\%03o", (guchar)*at);
    g_string_append(text, "')\"");
}

/* The program takes backslashes before a quotation mark in pairs. cmd expands % even within
   quotation marks, and a doubled mark keeps its idea of where they end right. */
static void quote_for_cmd(GString *text, const char *word) {
    g_string_append_c(text, '"');
    for (const char *at = word; *at; at++) {
        const char *behind = at + strspn(at, "\\");
        if (*at == '\\' && strchr("\"%", *behind))
            g_string_append(text, "\\\\");
        else if (*at == '"' || *at == '%')
            g_string_append(text, *at == '"' ? "\"\"" : "\"^%\"");
        else
            g_string_append_c(text, *at);
    }
    g_string_append_c(text, '"');
}

/* It takes typographic quotation marks for plain ones. A quoted program needs the call operator. */
static void quote_for_powershell(GString *text, const char *word) {
    g_autofree char *valid = g_utf8_make_valid(word, -1);
    g_string_append(text, text->len ? "'" : "& '");
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar code = g_utf8_get_char(at);
        if (code == '\'' || (code >= 0x2018 && code <= 0x201B))
            g_string_append_unichar(text, code);
        g_string_append_unichar(text, code);
    }
    g_string_append_c(text, '\'');
}

static const struct {
    const char *plain; /* besides letters and digits */
    void (*quote)(GString *text, const char *word);
} shells[] = {[SHELL_POSIX] = {"_./:+,@-", quote_for_posix},
              [SHELL_CMD] = {"_./:+@\\-", quote_for_cmd},
              [SHELL_POWERSHELL] = {"_./:+\\-", quote_for_powershell}};

void shell_append_word(shell_kind shell, GString *command, const char *word) {
    const char *end = word;
    while (*end && (g_ascii_isalnum(*end) || strchr(shells[shell].plain, *end)))
        end++;
    g_string_append(command, command->len ? " " : "");
    if (*word && !*end)
        g_string_append(command, word);
    else
        shells[shell].quote(command, word);
}
