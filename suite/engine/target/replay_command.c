#include "replay_command.h"

#include "process.h"

void replay_append_word(GString *command, const char *word) {
    shell_append_word(process_shell(), command, word);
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

/* Any of the bindings that share an option may be the one that has found its value in full. */
static const char *whole_value(const target *self, binding_id owner, size_t position) {
    FOR_EACH_BINDING (id)
        if (binding_option_owner(id, position) == owner && self->bindings[id].options[position])
            return self->bindings[id].options[position];
    return self->options->of_binding[owner][position];
}

static void append_binding_options(GString *command, const target *self, binding_id id) {
    for (size_t i = 0; i < MOST_BINDING_OPTIONS; i++)
        if (binding_option_owner(id, i) == id && self->options->of_binding[id][i])
            replay_append_option(command, phrase("--%s", bindings[id]->options[i].name),
                                 whole_value(self, id, i));
}

void replay_append_target(GString *command, const target *self) {
    const target_options *options = self->options;
    replay_append_option(command, "--tuning", options->tree);
    replay_append_option(command, options->on_host ? "--library" : "--clblast",
                         target_library_owner(options->clblast) < BINDING_COUNT ? options->clblast
                                                                                : self->library);
    replay_append_option(command, options->on_host ? "--library-version" : "--clblast-version",
                         options->clblast_version);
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

const char *replay_device(const device *where) {
    return where->on_host ? NULL : where->id;
}

char *replay_command(const target *self, const worker_settings *where, binding_id via,
                     const char *what) {
    GString *command = g_string_new(NULL);
    replay_append_word(command, process_name());
    replay_append_option(command, "replay", what);
    replay_append_option(command, "--binding", binding_words[via]);
    replay_append_option(command, "--device", replay_device(where->device));
    replay_append_option(command, "--as-device", where->as_device ? where->as_device->title : NULL);
    replay_append_target(command, self);
    if (where->fast_compile)
        replay_append_word(command, "--fast-compile");
    return g_string_free(command, false);
}
