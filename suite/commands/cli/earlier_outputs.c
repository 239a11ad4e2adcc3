#include "earlier_outputs.h"

#include "junit.h"
#include "names.h"
#include "outputs.h"
#include "text_file.h"

#include <string.h>

static const struct {
    const char *option;
    unsigned taken_with;
} kinds[] = {[OUTPUT_JUNIT] = {"--junit", TAKES_JUNIT}, [OUTPUT_HTML] = {"--html", TAKES_HTML}};

/* The output that a word is the option for, or -1. */
static int kind_of(const char *word) {
    g_autofree char *option = g_strndup(word, strcspn(word, "="));
    for (int kind = 0; kind < OUTPUT_KINDS; kind++)
        if (g_str_equal(option, kinds[kind].option))
            return kind;
    return -1;
}

/* In `merge --junit shard-*.xml`, the output's name was forgotten and the file is meant as input.
 */
static bool is_meant_as_operand(const command *which, const char *path, const char *next) {
    if (!which || !which->most_operands || !next || *next == '-' ||
        !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    g_autoptr(report) read = junit_read(path, NULL);
    const suite_result *suite = read && read->suites->len ? read->suites->pdata[0] : NULL;
    return suite && !suite_property(suite, PROPERTY_COMPARED_WITH) &&
           (which != &command_merge || suite_property(suite, "shard"));
}

static void add_input(GStrvBuilder *inputs, const char *word) {
    const char *value = *word == '-' && strchr(word, '=') ? strchr(word, '=') + 1 : word;
    g_auto(GStrv) entries = names_split(value, G_SEARCHPATH_SEPARATOR_S);
    g_strv_builder_add(inputs, value);
    g_strv_builder_addv(inputs, (const char **)entries);
}

static void read_words(earlier_outputs *self, const command *which, char **words) {
    g_autoptr(GStrvBuilder) inputs = g_strv_builder_new();
    for (bool of_ours = true; *words; words++) {
        of_ours &= !g_str_equal(*words, "--");
        int kind = of_ours ? kind_of(*words) : -1;
        const char *path = NULL;
        if (kind < 0)
            add_input(inputs, *words);
        else if (strchr(*words, '='))
            path = strchr(*words, '=') + 1;
        else if (words[1] && !g_str_has_prefix(words[1], "--"))
            path = *++words;
        if (path && is_meant_as_operand(which, path, words[1]))
            g_strv_builder_add(inputs, path);
        if (path && (!which || which->takes & kinds[kind].taken_with))
            self->files[kind].path = path;
    }
    self->inputs = g_strv_builder_end(inputs);
}

earlier_outputs earlier_outputs_find(const command *which, char **arguments) {
    earlier_outputs self = {.files[OUTPUT_JUNIT].path =
                                which == &command_run ? OUTPUTS_OF_RUN : NULL};
    read_words(&self, which, arguments + 1);
    for (int kind = 0; kind < OUTPUT_KINDS; kind++) {
        const char *path = self.files[kind].path;
        if (!path)
            continue;
        self.files[kind].identity = files_identify(path);
        if (text_file_is_stream(path) || !self.files[kind].identity.is_regular ||
            outputs_among(path, NAMES(self.inputs)))
            self.files[kind].path = NULL;
    }
    return self;
}

void earlier_outputs_clear(earlier_outputs *self) {
    g_strfreev(self->inputs);
}

static bool is_untouched(const char *path, file_identity before) {
    file_identity now = files_identify(path);
    return files_are_one(now, before) && now.changed_nanoseconds == before.changed_nanoseconds;
}

bool earlier_outputs_withdraw(const earlier_outputs *self, const char *reason, GError **error) {
    bool all = true;
    for (int kind = 0; kind < OUTPUT_KINDS; kind++) {
        const char *path = self->files[kind].path;
        if (path && is_untouched(path, self->files[kind].identity))
            all &= outputs_withdraw(path, kind == OUTPUT_HTML, NAMES(self->inputs), reason,
                                    all ? error : NULL);
    }
    return all;
}
