/* The one parser of the command line. */
#include "options.h"

#include "names.h"
#include "process.h"
#include "replay_command.h"

#include <string.h>

static const option_row *row_named(const char *name, unsigned takes) {
    for (const option_row *row = option_rows(); row->name; row++)
        if (row->set & takes && g_str_equal(row->name, name))
            return row;
    return NULL;
}

static bool reject(const char *command, unsigned takes, const char *option, GError **error) {
    if (g_str_has_prefix(option, "--") && row_named(option + 2, ~0U))
        return fail(error, "%s does not take %s", command, option);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(names, g_strdup("--help"));
    for (const option_row *row = option_rows(); row->name; row++)
        if (row->set & takes)
            g_ptr_array_add(names, g_strconcat("--", row->name, NULL));
    g_ptr_array_add(names, NULL);
    return names_reject("option", NAMES(names->pdata), option, error);
}

void options_append(GStrv *list, const char *item) {
    guint count = *list ? g_strv_length(*list) : 0;
    *list = g_renew(char *, *list, count + 2);
    (*list)[count] = g_strdup(item);
    (*list)[count + 1] = NULL;
}

/* A word may be a list of paths, or an option of a watched program. */
static void add_input(options *self, const char *word) {
    g_auto(GStrv) parts = names_split(word, "=" G_SEARCHPATH_SEPARATOR_S);
    g_ptr_array_add(self->inputs, g_strdup(word));
    for (char **part = parts; *part && parts[1]; part++)
        g_ptr_array_add(self->inputs, g_strdup(*part));
}

static bool take(options *self, given_option option, GError **error) {
    const option_row *row = option.row;
    void *member = (char *)self + row->offset;
    if (row->kind == OPTION_SWITCH ? option.value != NULL : !option.value)
        return row->value ? fail(error, "--%s needs a value: %s", row->name, row->value)
                          : fail(error, "--%s takes no value", row->name);
    /* An empty value is mostly a variable that a CI job forgot to set. */
    if (option.value && !*option.value)
        return fail(error, "--%s is empty", row->name);
    if (row->file == INPUT_FILE)
        add_input(self, option.value);
    if (row->kind == OPTION_VALUE && *(char **)member)
        return fail(error, "--%s is given twice, and takes one value; run the command for each%s",
                    row->name,
                    g_str_equal(row->name, "tuning") ? ", or put both files in one folder" : "");
    g_array_append_val(self->given, option);
    if (row->kind == OPTION_SWITCH)
        *(gboolean *)member = true;
    else if (row->kind == OPTION_LIST)
        options_append(member, option.value);
    else
        *(const char **)member = option.value;
    return true;
}

static bool is_option(const char *word) {
    return word[0] == '-' && g_ascii_isalpha(word[1 + (word[1] == '-')]);
}

/* Returns the last word that the option takes. */
static char **read_option(options *self, const char *command, unsigned takes, char **word,
                          GError **error) {
    g_autofree char *name = g_strndup(*word, strcspn(*word, "="));
    const option_row *row = name[1] == '-' ? row_named(name + 2, takes) : NULL;
    const char *value = strchr(*word, '=') ? strchr(*word, '=') + 1 : NULL;
    if (row && row->value && !value && word[1] && !g_str_has_prefix(word[1], "--"))
        value = *++word;
    if (row)
        take(self, (given_option){row, value, word[1] && *word[1] != '-'}, error);
    else if (g_str_equal(name, "--help") || g_str_equal(name, "-h"))
        self->help = true;
    else if (!reject(command, takes, name, error))
        add_input(self, *word);
    return word;
}

bool options_read(options *self, unsigned takes, char **arguments, GError **error) {
    self->given = g_array_new(false, false, sizeof(given_option));
    self->inputs = g_ptr_array_new_with_free_func(g_free);
    bool only_operands = false;
    for (char **word = arguments + 1; *word; word++) {
        if (!only_operands && g_str_equal(*word, "--")) {
            only_operands = true;
        } else if (!only_operands && is_option(*word)) {
            word = read_option(self, arguments[0], takes, word, *error ? NULL : error);
        } else {
            options_append(&self->operands, *word);
            add_input(self, *word);
        }
    }
    return !*error;
}

bool options_have(const options *self, const char *name) {
    FOR_EACH (const given_option, each, self->given)
        if (g_str_equal(each->row->name, name))
            return true;
    return false;
}

char *options_repeat(const options *self, const char *words, unsigned takes,
                     const char *const *left_out) {
    GString *line = g_string_new(NULL);
    replay_append_word(line, process_name());
    g_string_append_printf(line, " %s", words);
    for (guint i = 0; i < self->given->len; i++) {
        const given_option *each = &g_array_index(self->given, given_option, i);
        if (!row_named(each->row->name, takes) || each->row->file == OUTPUT_FILE ||
            g_str_equal(each->row->name, "source") || names_find(left_out, each->row->name) >= 0)
            continue;
        g_string_append_printf(line, " --%s", each->row->name);
        if (each->value)
            replay_append_word(line, each->value);
    }
    return g_string_free(line, false);
}

void options_clear(options *self) {
    for (const option_row *row = option_rows(); row->name; row++)
        if (row->kind == OPTION_LIST)
            g_clear_pointer((GStrv *)(void *)((char *)self + row->offset), g_strfreev);
    g_strfreev(self->operands);
    g_strfreev(self->chosen.routines);
    g_strfreev(self->chosen.ids);
    g_clear_pointer(&self->chosen.tuning_sets, g_ptr_array_unref);
    g_clear_pointer(&self->chosen.cases, g_array_unref);
    g_clear_pointer(&self->given, g_array_unref);
    g_clear_pointer(&self->inputs, g_ptr_array_unref);
    g_free(self->selection_text);
}
