#include "junit.h"

#include "files.h"
#include "junit_json.h"
#include "migration.h"
#include "wording.h"

#include <errno.h>
#include <libxml/xmlreader.h>
#include <string.h>

#define FOREIGN "this is no report of clblast-conform: "

enum { MOST_LEVELS = 200 };

typedef struct {
    const char *path;
    FILE *file;
    size_t bytes;
    bool at_end; /* the parser has been told that the file has no more */
    xmlTextReaderPtr xml;
    GString *text; /* since the latest opening tag */
    GError *error; /* the first */

    report *read;
    bool started;
    /* Those of the open elements, or NULL. */
    suite_result *suite;
    test_result *result;
    /* Of the open testsuite. */
    char *declared_tests;
    bool has_format;
    GHashTable *ids;
    /* Of the open testcase. */
    bool has_verdict;
    const char *outcome_element;
    GPtrArray *failures; /* as JSON */
} reader;

static char *attribute(const reader *self, const char *name) {
    xmlChar *value = xmlTextReaderGetAttribute(self->xml, BAD_CAST name);
    char *copy = g_strdup((const char *)value);
    xmlFree(value);
    return copy;
}

static bool read_number(const char *name, const char *text, double *number, GError **error) {
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return (end > text && !*end && *number >= 0 && *number <= G_MAXUINT) ||
           fail(error, "%s should be a number such as 1.5, not '%.40s'", name, text);
}

static bool check_format(const reader *self, GError **error) {
    return self->has_format ||
           fail(error, FOREIGN "the testsuite '%.80s' has no 'format' property", self->suite->name);
}

static bool open_suite(reader *self, GError **error) {
    if (self->suite)
        return fail(error, FOREIGN "it has a testsuite within another");
    g_autofree char *name = attribute(self, "name");
    self->suite = report_add_suite(self->read, name ? name : "");
    self->declared_tests = attribute(self, "tests");
    self->has_format = false;
    g_hash_table_remove_all(self->ids);
    return true;
}

static bool close_suite(reader *self, GError **error) {
    g_autofree char *declared = g_steal_pointer(&self->declared_tests);
    guint count = self->suite->results->len;
    if (!check_format(self, error))
        return false;
    migration_upgrade(g_steal_pointer(&self->suite));
    return !declared || g_ascii_strtoull(declared, NULL, 10) == count ||
           fail(error, "the testsuite says tests=\"%.20s\" but holds %u, so it has been edited",
                declared, count);
}

static bool open_test(reader *self, GError **error) {
    g_autofree char *classname = attribute(self, "classname"), *name = attribute(self, "name"),
                    *time = attribute(self, "time");
    if (!self->suite || self->result || !name)
        return fail(error, FOREIGN "a testcase has no name, or stands outside a testsuite");
    g_autofree char *id =
        classname && *classname ? g_strconcat(classname, ".", name, NULL) : g_strdup(name);
    self->result = suite_add_result(self->suite, id);
    self->has_verdict = false;
    self->outcome_element = NULL;
    g_ptr_array_set_size(self->failures, 0);
    if (!g_hash_table_add(self->ids, self->result->id))
        return check_format(self, error) && fail(error, "the test %.200s appears twice", id);
    return !time || read_number("time", time, &self->result->seconds, error);
}

static bool close_test(reader *self, GError **error) {
    test_result *result = g_steal_pointer(&self->result);
    if (!self->has_verdict)
        return check_format(self, error) &&
               fail(error, "the test %.200s has lost its 'verdict' property", result->id);
    migration_find_replay(result);
    FOR_EACH_IN (const char, json, self->failures)
        if (!failure_from_json(result, json, error))
            return false;
    if (self->failures->len && result->verdict == VERDICT_PASSED)
        return fail(error,
                    "the test %.200s has the verdict 'passed' but a failure among its properties, "
                    "so it has been edited",
                    result->id);
    const char *due = result->verdict == VERDICT_PASSED ? NULL : junit_elements[result->verdict];
    return g_strcmp0(due, self->outcome_element) == 0 ||
           fail(error, "the test %.200s has the verdict '%s' but %s <%s>, so it has been edited",
                result->id, verdict_words[result->verdict], due ? "no" : "a",
                due ? due : self->outcome_element);
}

static bool take_suite_property(reader *self, const char *name, const char *value, GError **error) {
    if (g_str_equal(name, PROPERTY_COMPARED_WITH))
        return fail(error, "this is the output of `compare`, not the report of a run");
    if (g_str_equal(name, PROPERTY_DEFECT))
        return defect_record_from_json(self->suite, value, error);
    if (!g_str_equal(name, "format")) {
        suite_add_property(self->suite, name, value);
        return true;
    }
    self->has_format = true;
    return g_str_equal(value, JUNIT_FORMAT_VERSION) ||
           fail(error,
                "the report has format %.20s, and this program reads format " JUNIT_FORMAT_VERSION
                "; use a newer clblast-conform",
                value);
}

static bool take_field(const report_field *which, void *member, const char *value, GError **error) {
    double number = 0;
    if (which->type == FIELD_TEXT)
        text_keep_first(member, value);
    else if (which->type == FIELD_FLAG)
        *(bool *)member = g_str_equal(value, "yes");
    else if (!read_number(which->key, value, &number, error))
        return false;
    else if (which->type == FIELD_COUNT)
        *(unsigned *)member = (unsigned)number;
    else
        *(double *)member = number;
    return true;
}

static bool take_test_property(reader *self, const char *name, const char *value, GError **error) {
    test_result *result = self->result;
    if (g_str_equal(name, "verdict")) {
        int found = names_choose("verdict", verdict_words, value, error);
        result->verdict = (verdict)MAX(found, 0);
        self->has_verdict = true;
        return found >= 0;
    }
    for (const report_field *each = test_fields; each->key; each++)
        if (g_str_equal(name, each->key))
            return take_field(each, (char *)result + each->offset, value, error);
    if (g_str_equal(name, PROPERTY_SPEED))
        return speed_record_from_json(result, value, error);
    if (g_str_equal(name, PROPERTY_WATCHED))
        return call_record_from_json(result, value, error);
    if (g_str_equal(name, PROPERTY_FAILURE))
        g_ptr_array_add(self->failures, g_strdup(value));
    return true;
}

static bool open_property(reader *self, GError **error) {
    g_autofree char *name = attribute(self, "name"), *value = attribute(self, "value");
    if (!name || !value || !self->suite)
        return true;
    return self->result ? take_test_property(self, name, value, error)
                        : take_suite_property(self, name, value, error);
}

/* The body is read and not the message, whose line breaks some XML writers lose. It begins with
   the replay command. */
static void take_text(test_result *result, const char *body) {
    g_autofree char *whole = g_strstrip(g_strdup(body));
    const char *text = whole;
    if (result->replay && g_str_has_prefix(text, result->replay))
        text += MIN(strlen(result->replay) + 1, strlen(text));
    text_replace(&result->text, *text ? text : NULL);
}

static void close_outcome(reader *self, const char *element, const char *text) {
    if (g_str_equal(element, junit_elements[VERDICT_PASSED]) && !self->outcome_element)
        take_text(self->result, text);
    for (verdict each = VERDICT_FAILED; each < VERDICT_COUNT; each++) {
        if (g_str_equal(element, junit_elements[each])) {
            self->outcome_element = junit_elements[each];
            take_text(self->result, text);
            return;
        }
    }
}

static bool on_open(reader *self, const char *element, GError **error) {
    g_string_truncate(self->text, 0);
    if (xmlTextReaderDepth(self->xml) >= MOST_LEVELS)
        return fail(error, "nested deeper than the limit of %d levels", MOST_LEVELS);
    if (!self->started && !g_str_has_prefix(element, "testsuite"))
        return fail(error, FOREIGN "it begins with <%.40s>", element);
    self->started = true;
    return g_str_equal(element, "property")    ? open_property(self, error)
           : g_str_equal(element, "testcase")  ? open_test(self, error)
           : g_str_equal(element, "testsuite") ? open_suite(self, error)
                                               : true;
}

static bool on_close(reader *self, const char *element, GError **error) {
    if (g_str_equal(element, "testcase"))
        return close_test(self, error);
    if (g_str_equal(element, "testsuite"))
        return close_suite(self, error);
    if (self->result)
        close_outcome(self, element, self->text->str);
    return true;
}

static bool take_node(reader *self, GError **error) {
    const char *name = (const char *)xmlTextReaderConstLocalName(self->xml);
    switch (xmlTextReaderNodeType(self->xml)) {
    case XML_READER_TYPE_ELEMENT:
        return on_open(self, name, error) &&
               (!xmlTextReaderIsEmptyElement(self->xml) || on_close(self, name, error));
    case XML_READER_TYPE_END_ELEMENT:
        return on_close(self, name, error);
    case XML_READER_TYPE_DOCUMENT_TYPE:
        return fail(error, "a report has no DOCTYPE, and this file has one, for '%.40s'", name);
    case XML_READER_TYPE_TEXT:
    case XML_READER_TYPE_CDATA:
        g_string_append(self->text, (const char *)xmlTextReaderConstValue(self->xml));
        return true;
    default:
        return true;
    }
}

static int on_read(void *pointer, char *buffer, int size) {
    reader *self = pointer;
    size_t count = self->error ? 0 : fread(buffer, 1, (size_t)size, self->file);
    self->bytes += count;
    self->at_end = count == 0;
    if (count && self->bytes > JUNIT_MOST_BYTES)
        fail_with(&self->error, "%s is larger than the limit of %d MiB", self->path,
                  JUNIT_MOST_BYTES >> 20);
    else if (!self->error && ferror(self->file))
        fail_with(&self->error, "cannot read %s: %s", self->path, g_strerror(errno));
    return self->error ? -1 : (int)count;
}

static void on_error(void *pointer, const xmlError *found) {
    reader *self = pointer;
    if (self->error || found->level != XML_ERR_FATAL)
        return;
    const xmlParserCtxt *parser = found->ctxt;
    const xmlDoc *so_far = parser ? parser->myDoc : NULL;
    const char *state = self->bytes == 0                ? "is empty"
                        : so_far && so_far->intSubset   ? "has a DOCTYPE, which a report has not"
                        : !xmlDocGetRootElement(so_far) ? "is not an XML file, or is cut short"
                        : self->at_end                  ? "is truncated, or damaged near its end"
                                                        : "is damaged";
    fail_with(&self->error, "%s %s (line %d: %.*s)", self->path, state, found->line,
              (int)strcspn(found->message, "\n"), found->message);
}

static void parse(reader *self) {
    self->xml =
        xmlReaderForIO(on_read, NULL, self, NULL, NULL, XML_PARSE_NONET | XML_PARSE_BIG_LINES);
    /* The error became const in libxml2 2.12. */
    xmlTextReaderSetStructuredErrorHandler(self->xml, (xmlStructuredErrorFunc)on_error, self);
    int state = 1;
    while (!self->error && (state = xmlTextReaderRead(self->xml)) == 1)
        if (!self->error && !take_node(self, &self->error))
            g_prefix_error(&self->error, "%s, line %ld: ", self->path,
                           xmlGetLineNo(xmlTextReaderCurrentNode(self->xml)));
    if (!self->error && (state < 0 || self->read->suites->len == 0))
        fail_with(&self->error, "%s: " FOREIGN "it %s", self->path,
                  state < 0 ? "is not well-formed XML" : "has no testsuite");
    xmlFreeTextReader(self->xml);
}

report *junit_read(const char *path, GError **error) {
    FILE *file = files_open(path, "r");
    if (!file)
        return fail_null(error, "cannot read %s: %s", path, g_strerror(errno));
    g_autoptr(report) read = report_new();
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) failures = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new(NULL);
    reader self = {
        .path = path, .file = file, .text = text, .read = read, .ids = ids, .failures = failures};
    /* A file that is too large is refused at the first read. */
    if (files_identify(path).size > JUNIT_MOST_BYTES)
        self.bytes = JUNIT_MOST_BYTES;
    parse(&self);
    fclose(file);
    g_free(self.declared_tests);
    if (!self.error)
        return g_steal_pointer(&read);
    g_propagate_error(error, self.error);
    return NULL;
}
