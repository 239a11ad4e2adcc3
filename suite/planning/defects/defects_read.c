#include "defects.h"

#include "names.h"
#include "text_file.h"
#include "version.h"

#include <string.h>
#include <yaml.h>

enum { MAX_FILE_BYTES = 1 << 20, MAX_NESTING = 8, MAX_DEFECTS = 1000 };

typedef struct {
    yaml_document_t *document;
    const yaml_node_t *at; /* the node that a message is about */
    GError **error;
} reader;

static const yaml_node_t *enter(reader *self, int position) {
    return self->at = yaml_document_get_node(self->document, position);
}

static const char *scalar(reader *self, const yaml_node_t *node, const char *name) {
    if (node->type == YAML_SCALAR_NODE && node->data.scalar.length &&
        strlen((const char *)node->data.scalar.value) == node->data.scalar.length)
        return (const char *)node->data.scalar.value;
    fail_with(self->error, "'%s' needs one value", name);
    return NULL;
}

/* Without the curly quotes and no-break spaces that come with text from a web page. */
static char *unadorned(const char *text) {
    static const char *const ornaments[] = {"\u00A0", "\u2018", "\u2019", "\u201C", "\u201D"};
    GString *plain = g_string_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(ornaments); i++)
        g_string_replace(plain, ornaments[i], " ", 0);
    return g_strstrip(g_string_free(plain, false));
}

static char *read_word(reader *self, const yaml_node_t *node, const char *name) {
    const char *value = scalar(self, node, name);
    return value ? unadorned(value) : NULL;
}

static bool read_text(reader *self, const yaml_node_t *node, const char *name, char **text) {
    const char *value = scalar(self, node, name);
    *text = value ? g_strstrip(g_strdup(value)) : NULL;
    return value != NULL;
}

/* A YAML list, or one value with commas. */
static bool read_list(reader *self, const yaml_node_t *node, const char *name, GStrv *list) {
    g_autoptr(GString) joined = g_string_new(NULL);
    bool listed = node->type == YAML_SEQUENCE_NODE;
    ptrdiff_t count = listed ? node->data.sequence.items.top - node->data.sequence.items.start : 1;
    for (ptrdiff_t i = 0; i < count; i++) {
        g_autofree char *item =
            read_word(self, listed ? enter(self, node->data.sequence.items.start[i]) : node, name);
        if (!item)
            return false;
        g_string_append_printf(joined, "%s,", item);
    }
    *list = names_split(joined->str, ",\n");
    for (char **item = *list; *item; item++)
        g_strstrip(*item);
    return **list || fail(self->error, "'%s' is empty", name);
}

typedef bool member_reader(reader *self, int key, const yaml_node_t *value, void *target);

static bool read_mapping(reader *self, const yaml_node_t *node, const char *const *keys,
                         member_reader *read, void *target) {
    if (node->type != YAML_MAPPING_NODE)
        return fail(self->error, "expected lines of the form 'key: value', such as '%s: ...'",
                    keys[0]);
    uint64_t seen = 0;
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        const char *name = scalar(self, enter(self, pair->key), "a key");
        int key = name ? names_choose("key", keys, name, self->error) : -1;
        if (key < 0)
            return false;
        if (seen >> key & 1)
            return fail(self->error, "'%s' is given twice", name);
        seen |= UINT64_C(1) << key;
        if (!read(self, key, enter(self, pair->value), target))
            return false;
    }
    self->at = node;
    return true;
}

static const char *const range_keys[] = {"since", "fixed", NULL};

/* Versions stay text, so that 1.10 is not taken for 1.1. */
static bool read_bound(reader *self, int key, const yaml_node_t *value, void *target) {
    version_range *range = target;
    char **bound = key == 0 ? &range->since : &range->fixed;
    *bound = read_word(self, value, range_keys[key]);
    return *bound && (version_valid(*bound) ||
                      fail(self->error, "'%.40s' is no version such as 1.6.3", *bound));
}

static bool read_range(reader *self, const yaml_node_t *node, version_range *range) {
    range->given = true;
    if (!read_mapping(self, node, range_keys, read_bound, range))
        return false;
    return !range->since || !range->fixed || version_compare(range->since, range->fixed) < 0 ||
           fail(self->error, "'fixed' must be a later version than 'since'");
}

static bool read_routines(reader *self, const yaml_node_t *node, defect *target) {
    return read_list(self, node, "routines", &target->routines) &&
           function_check_patterns(NAMES(target->routines), self->error);
}

static bool read_failures(reader *self, const yaml_node_t *node, defect *target) {
    g_auto(GStrv) words = NULL;
    if (!read_list(self, node, "failure", &words))
        return false;
    for (char **word = words; *word; word++) {
        int kind = names_choose("failure", failure_words, *word, self->error);
        if (kind < 0)
            return false;
        target->failures |= 1U << kind;
    }
    return true;
}

enum {
    ID,
    SUMMARY,
    CAUSE,
    UPSTREAM,
    WORKAROUND,
    EXAMPLE,
    DEVICES,
    TESTS,
    SUBJECTS,
    ROUTINES,
    FAILURE,
    WHEN,
    SHOWS,
    SEVERITY,
    BINDING,
    SYSTEM,
    PREDICTION,
    CURE,
    /* The key of each library follows, and that of each product with bindings of its own. */
    FIRST_PRODUCT,
    MOST_KEYS = 63
};
static const char *const defect_keys[] = {
    "id",      "summary",  "cause",    "upstream", "workaround", "example",
    "devices", "tests",    "subjects", "routines", "failure",    "when",
    "shows",   "severity", "binding",  "system",   "prediction", "cure"};
static const char *const system_words[] = {"linux", "windows", NULL};

static const char **list_keys(void) {
    GPtrArray *keys = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(defect_keys); i++)
        g_ptr_array_add(keys, (char *)defect_keys[i]);
    FOR_EACH_LIBRARY (row)
        g_ptr_array_add(keys, (char *)row->key);
    FOR_EACH_BINDING (id)
        if (bindings[id]->product_key)
            names_add_once(keys, bindings[id]->product_key);
    g_assert(keys->len <= MOST_KEYS);
    g_ptr_array_add(keys, NULL);
    return (const char **)g_ptr_array_free(keys, false);
}

static const char *const *all_keys(void) {
    return ONCE(list_keys());
}

/* `binding` chooses among the bindings of a product, in whichever order the two keys stand. */
static bool set_bindings(reader *self, defect *target, unsigned named) {
    target->bindings = target->bindings ? target->bindings & named : named;
    target->binding = target->bindings ? bindings[binding_first(target->bindings)] : NULL;
    return target->binding ||
           fail(self->error, "a defect lies in one binding at most, and this one names two");
}

static bool read_bindings(reader *self, const yaml_node_t *node, defect *target) {
    g_auto(GStrv) names = NULL;
    if (!read_list(self, node, "binding", &names))
        return false;
    unsigned named = 0;
    for (char **name = names; *name; name++) {
        int id = names_choose("binding", binding_words, *name, self->error);
        if (id < 0)
            return false;
        named |= 1U << id;
    }
    return set_bindings(self, target, named);
}

static bool read_product(reader *self, const yaml_node_t *value, const char *key, defect *target) {
    if (binding_of_product(key))
        return set_bindings(self, target, binding_of_product(key)) &&
               read_range(self, value, &target->product);
    if (target->library)
        return fail(self->error, "a defect lies in one library, and this one names two");
    target->library = library_row_named(key);
    return read_range(self, value, &target->releases);
}

static bool read_member(reader *self, int key, const yaml_node_t *value, void *pointer) {
    defect *target = pointer;
    char **texts[] = {&target->summary, &target->cause, &target->upstream, &target->workaround,
                      &target->example};
    GStrv *lists[] = {&target->devices, &target->tests, &target->subjects};
    if (key == ID)
        return (target->id = read_word(self, value, "id")) != NULL;
    if (key <= EXAMPLE)
        return read_text(self, value, defect_keys[key], texts[key - SUMMARY]);
    if (key <= SUBJECTS)
        return read_list(self, value, defect_keys[key], lists[key - DEVICES]);
    if (key == BINDING)
        return read_bindings(self, value, target);
    if (key >= FIRST_PRODUCT)
        return read_product(self, value, all_keys()[key], target);
    if (key <= FAILURE)
        return (key == ROUTINES ? read_routines : read_failures)(self, value, target);
    g_autofree char *text = read_word(self, value, defect_keys[key]);
    if (text && key == SHOWS) {
        int how = names_choose("value of 'shows'",
                               (const char *const[]){"always", "sometimes", "partly", NULL}, text,
                               self->error);
        target->intermittent = how == 1;
        target->partial = how == 2;
        return how >= 0;
    }
    if (text && key == SYSTEM) {
        int position = names_choose("system", system_words, text, self->error);
        target->system = position < 0 ? NULL : system_words[position];
        return position >= 0;
    }
    if (text && key == PREDICTION)
        return (target->prediction = prediction_named(text, self->error)) != NO_PREDICTION;
    if (text && key == CURE)
        return (target->cure = cure_named(text, self->error)) != NULL;
    if (text && key == SEVERITY) {
        int severity = names_choose("severity", severity_words, text, self->error);
        target->severity = (defect_severity)MAX(severity, 0);
        return severity >= 0;
    }
    target->when = text ? condition_parse(text, self->error) : NULL;
    target->when_text = g_steal_pointer(&text);
    return target->when != NULL;
}

static bool read_defect(reader *self, const yaml_node_t *node, GPtrArray *defects) {
    if (defects->len >= MAX_DEFECTS)
        return fail(self->error, "more than the limit of %d defects", MAX_DEFECTS);
    defect *added = g_new0(defect, 1);
    g_ptr_array_add(defects, added);
    added->severity = SEVERITY_COUNT;
    if (!read_mapping(self, node, all_keys(), read_member, added))
        return false;
    if (added->severity == SEVERITY_COUNT)
        added->severity = defect_is_wrong_answer(added) ? SEVERITY_ORDINARY : SEVERITY_MINOR;
    const char *missing = !added->id                          ? "'id'"
                          : !added->summary                   ? "'summary'"
                          : !added->failures                  ? "'failure'"
                          : !added->routines && !added->tests ? "'routines' or 'tests'"
                                                              : NULL;
    if (missing)
        return fail(self->error, "this defect needs %s", missing);
    if (!g_regex_match_simple("^[\\w.#-]+$", added->id, 0, 0))
        return fail(self->error, "the id '%.60s' must be one word, such as amax-offset", added->id);
    for (guint i = 0; i + 1 < defects->len; i++)
        if (strcmp(((defect *)defects->pdata[i])->id, added->id) == 0)
            return fail(self->error, "the id '%s' is taken by another defect", added->id);
    return true;
}

static bool read_top(reader *self, int key, const yaml_node_t *value, void *defects) {
    if (key == 0) {
        const char *format = scalar(self, value, "format");
        return format && ((version_valid(format) && version_compare(format, "1") == 0) ||
                          fail(self->error, "this release reads format 1, not %.20s", format));
    }
    if (value->type == YAML_SCALAR_NODE && value->data.scalar.length == 0)
        return true;
    if (value->type != YAML_SEQUENCE_NODE)
        return fail(self->error,
                    "'defects' is a list, in which each defect starts with '- id: ...'");
    for (const yaml_node_item_t *item = value->data.sequence.items.start;
         item < value->data.sequence.items.top; item++)
        if (!read_defect(self, enter(self, *item), defects))
            return false;
    return true;
}

static bool not_yaml(const yaml_parser_t *parser, const char *path, const char *text,
                     GError **error) {
    size_t line = parser->problem_mark.line;
    if (parser->error == YAML_READER_ERROR)
        for (size_t i = line = 0; i < parser->problem_offset; i++)
            line += text[i] == '\n';
    size_t column = parser->problem_mark.column;
    g_auto(GStrv) lines = g_strsplit(text, "\n", (int)line + 2);
    if (parser->error != YAML_READER_ERROR && line < g_strv_length(lines) &&
        column < strlen(lines[line]) && lines[line][column] == '\t')
        return fail(error, "%s:%zu: a tab, where YAML indents with spaces only", path, line + 1);
    return fail(error, "%s:%zu: not YAML in UTF-8: %s %s", path, line + 1, parser->problem,
                parser->context ? parser->context : "");
}

/* libyaml takes quadratic time on deep nesting and would drop a second document unseen, so the
   events are checked before a tree is built. */
static bool check_structure(yaml_parser_t *parser, const char *path, const char *text,
                            GError **error) {
    int depth = 0, documents = 0;
    for (yaml_event_type_t type = YAML_NO_EVENT; type != YAML_STREAM_END_EVENT;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return not_yaml(parser, path, text, error);
        type = event.type;
        size_t line = event.start_mark.line + 1;
        yaml_event_delete(&event);
        depth += (type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT) -
                 (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT);
        documents += type == YAML_DOCUMENT_START_EVENT;
        if (depth > MAX_NESTING)
            return fail(error, "%s:%zu: nested deeper than the limit of %d levels", path, line,
                        MAX_NESTING);
        if (documents > 1)
            return fail(error, "%s:%zu: a second YAML document; put all defects in one list", path,
                        line);
        if (type == YAML_ALIAS_EVENT)
            return fail(error,
                        "%s:%zu: a value that starts with '*' needs quotes; aliases are not read",
                        path, line);
    }
    return documents || fail(error, "%s is empty; it needs at least 'defects:'", path);
}

static bool read_document(yaml_parser_t *parser, GPtrArray *defects, const char *path,
                          const char *text, GError **error) {
    static const char *const top_keys[] = {"format", "defects", NULL};
    yaml_document_t document;
    if (!yaml_parser_load(parser, &document))
        return not_yaml(parser, path, text, error);
    reader self = {&document, yaml_document_get_root_node(&document), error};
    bool good = read_mapping(&self, self.at, top_keys, read_top, defects);
    if (!good)
        g_prefix_error(error, "%s:%zu: ", path, self.at->start_mark.line + 1);
    yaml_document_delete(&document);
    return good;
}

bool defects_read(GPtrArray *defects, const char *path, GError **error) {
    size_t length = 0;
    g_autofree char *text = text_file_read(path, MAX_FILE_BYTES, &length, error);
    bool good = text != NULL;
    for (int pass = 0; good && pass < 2; pass++) {
        yaml_parser_t parser;
        yaml_parser_initialize(&parser);
        yaml_parser_set_input_string(&parser, (const unsigned char *)text, length);
        good = pass == 0 ? check_structure(&parser, path, text, error)
                         : read_document(&parser, defects, path, text, error);
        yaml_parser_delete(&parser);
    }
    return good;
}
