#include "replay_command.h"

#include "process.h"

#include <string.h>

/* A report holds only UTF-8, so the shell must make other bytes. */
static char *quote(const char *word) {
    if (g_utf8_validate(word, -1, NULL))
        return g_shell_quote(word);
    GString *text = g_string_new("\"$(printf '");
    for (const char *at = word; *at; at++)
        if (g_ascii_isalnum(*at) || strchr("/._", *at))
            g_string_append_c(text, *at);
        else
            g_string_append_printf(text, "\\%03o", (guchar)*at);
    return g_string_free(g_string_append(text, "')\""), false);
}

void replay_append_word(GString *command, const char *word) {
    bool plain = g_regex_match_simple("^[A-Za-z0-9_./:+,@-]+\\z", word, G_REGEX_RAW, 0);
    g_autofree char *quoted = plain ? g_strdup(word) : quote(word);
    g_string_append_printf(command, "%s%s", command->len ? " " : "", quoted);
}

void replay_append_option(GString *command, const char *option, const char *value) {
    if (!value)
        return;
    replay_append_word(command, option);
    replay_append_word(command, value);
}

static void append_seconds(GString *command, const char *option, double seconds) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (seconds > 0)
        replay_append_option(command, option,
                             g_ascii_formatd(digits, sizeof digits, "%g", seconds));
}

static void append_binding_options(GString *command, const target *self, binding_id id) {
    for (size_t i = 0; i < MOST_BINDING_OPTIONS; i++) {
        const char *given = self->options->of_binding[id][i],
                   *whole = self->bindings[id].options[i];
        g_autofree char *option = g_strconcat("--", bindings[id]->options[i].name, NULL);
        replay_append_option(command, option, given && whole ? whole : given);
    }
}

void replay_append_target(GString *command, const target *self) {
    const target_options *options = self->options;
    replay_append_option(command, "--tuning", options->tree);
    replay_append_option(command, "--clblast",
                         target_library_owner(options->clblast) < BINDING_COUNT ? options->clblast
                                                                                : self->library);
    replay_append_option(command, "--clblast-version", options->clblast_version);
    FOR_EACH_BINDING (id)
        append_binding_options(command, self, id);
    for (char **file = options->defect_files; file && *file; file++)
        replay_append_option(command, "--known-defects", *file);
    replay_append_option(command, "--fail-on", self->fail_on);
    append_seconds(command, "--timeout", options->timeout);
    append_seconds(command, "--compile-timeout", options->compile_timeout);
    if (options->no_known_defects)
        replay_append_word(command, "--no-known-defects");
}

char *replay_command(const target *self, const worker_settings *where, binding_id via,
                     const char *what) {
    GString *command = g_string_new(NULL);
    replay_append_word(command, process_name());
    replay_append_option(command, "replay", what);
    replay_append_option(command, "--binding", binding_words[via]);
    replay_append_option(command, "--device", where->device->id);
    replay_append_option(command, "--as-device", where->as_device ? where->as_device->title : NULL);
    replay_append_target(command, self);
    if (where->fast_compile)
        replay_append_word(command, "--fast-compile");
    return g_string_free(command, false);
}
