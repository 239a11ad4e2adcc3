#include "junit.h"

#include "junit_json.h"

#include <libxml/xmlwriter.h>
#include <string.h>

/* Each text stands twice in the file. They share this budget, since GitLab reads only 30 MB. */
enum { TEXT_BUDGET = 5 << 20, LEAST_TEXT = 300 };

/* With less than this for each, a message has only the cause. GitLab shows the body. */
enum { LEAST_TEXT_TWICE = 1000 };

const char *const junit_elements[] = {"system-out", "failure", "error",
                                      "skipped",    "skipped", "error"};

typedef struct {
    xmlTextWriterPtr xml;
    size_t text_limit;
} writer;

static void attribute(const writer *self, const char *name, const char *value) {
    g_autofree char *clean = report_printable(value);
    xmlTextWriterWriteAttribute(self->xml, BAD_CAST name, BAD_CAST clean);
}

static void count_attribute(const writer *self, const char *name, unsigned count) {
    xmlTextWriterWriteFormatAttribute(self->xml, BAD_CAST name, "%u", count);
}

static void time_attribute(const writer *self, double seconds) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    attribute(self, "time", g_ascii_formatd(text, sizeof text, "%.3f", seconds));
}

static void start(const writer *self, const char *element) {
    xmlTextWriterStartElement(self->xml, BAD_CAST element);
}

static void end(const writer *self) {
    xmlTextWriterEndElement(self->xml);
}

static void write_property(const writer *self, const char *name, const char *value) {
    if (!value)
        return;
    start(self, "property");
    attribute(self, "name", name);
    attribute(self, "value", value);
    end(self);
}

static void write_counts(const writer *self, report_counts total) {
    count_attribute(self, "tests", total.tests);
    count_attribute(self, "failures", total.of[VERDICT_FAILED]);
    count_attribute(self, "errors", total.of[VERDICT_ERROR] + total.of[VERDICT_NOT_RUN]);
    count_attribute(self, "skipped", total.of[VERDICT_SKIPPED] + total.of[VERDICT_KNOWN_DEFECT]);
    time_attribute(self, total.seconds);
}

/* How much of the text takes at most `limit` bytes once escaped. */
static size_t fitting_length(const char *text, size_t limit) {
    const char *at = text;
    for (size_t used = 0; *at; at = g_utf8_next_char(at)) {
        used += *at & 0x80 ? strlen("&#x10FFFF;") : strchr("<>&\"\n\t", *at) ? strlen("&quot;") : 1;
        if (used > limit)
            break;
    }
    return (size_t)(at - text);
}

static char *cut_text(const char *text, size_t limit) {
    g_autofree char *valid = report_printable(text);
    size_t length = fitting_length(valid, limit);
    return g_strdup_printf("%.*s%s", (int)length, valid, valid[length] ? " [cut]" : "");
}

static void write_field(const writer *self, const report_field *which, const void *member) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (which->type == FIELD_TEXT)
        write_property(self, which->key, *(char *const *)member);
    else if (which->type == FIELD_FLAG && *(const bool *)member)
        write_property(self, which->key, "yes");
    else if (which->type == FIELD_COUNT && *(const unsigned *)member)
        write_property(self, which->key, phrase("%u", *(const unsigned *)member));
    else if (which->type == FIELD_NUMBER && *(const double *)member > 0)
        write_property(self, which->key,
                       g_ascii_formatd(number, sizeof number, "%.3g", *(const double *)member));
}

static void write_failures(const writer *self, const test_result *result) {
    FOR_EACH_IN (const test_failure, each, result->failures) {

        size_t limit = self->text_limit / 4 / result->failures->len;
        g_autofree char *text = each->text ? cut_text(each->text, limit) : NULL,
                        *json = failure_to_json(each, result, text);
        write_property(self, PROPERTY_FAILURE, json);
    }
}

static void write_outcome(const writer *self, const test_result *result) {
    const char *text = result->text ? result->text
                       : result->verdict == VERDICT_NOT_RUN
                           ? "not run: the run ended before this test did"
                           : "";
    if (result->verdict == VERDICT_PASSED && !*text)
        return;
    g_autofree char *cut = cut_text(text, self->text_limit),
                    *whole = result->replay ? g_strconcat(result->replay, "\n", cut, NULL) : NULL,
                    *clean = report_printable(whole ? whole : cut);
    start(self, junit_elements[result->verdict]);
    if (result->verdict != VERDICT_PASSED)
        attribute(self, "message",
                  result->cause && self->text_limit < LEAST_TEXT_TWICE ? result->cause : clean);
    xmlTextWriterWriteString(self->xml, BAD_CAST clean);
    end(self);
}

static void write_result(const writer *self, const test_result *result) {
    const char *dot = strrchr(result->id, '.');
    g_autofree char *classname = g_strndup(result->id, dot ? (size_t)(dot - result->id) : 0);
    start(self, "testcase");
    attribute(self, "classname", classname);
    attribute(self, "name", dot ? dot + 1 : result->id);
    time_attribute(self, result->seconds);

    start(self, "properties");
    write_property(self, "verdict", verdict_words[result->verdict]);
    for (const report_field *each = test_fields; each->key; each++)
        write_field(self, each, (const char *)result + each->offset);
    g_autofree char *speed = result->speed ? speed_record_to_json(result->speed) : NULL;
    write_property(self, PROPERTY_SPEED, speed);
    g_autofree char *watched = result->watched ? call_record_to_json(result->watched) : NULL;
    write_property(self, PROPERTY_WATCHED, watched);
    write_failures(self, result);
    end(self);

    write_outcome(self, result);
    end(self);
}

static void write_suite(const writer *self, const suite_result *suite) {
    start(self, "testsuite");
    attribute(self, "name", suite->name);
    write_counts(self, suite_tally(suite));
    start(self, "properties");
    write_property(self, "format", JUNIT_FORMAT_VERSION);
    FOR_EACH_IN (const property, each, suite->properties)
        write_property(self, each->name, each->value);
    FOR_EACH_IN (const defect_record, each, suite->defects) {
        g_autofree char *json = defect_record_to_json(each);
        write_property(self, PROPERTY_DEFECT, json);
    }
    end(self);
    FOR_EACH_IN (const test_result, each, suite->results)
        write_result(self, each);
    end(self);
}

char *junit_text(const report *self) {
    report_counts total = report_tally(self);
    size_t long_texts =
        total.of[VERDICT_FAILED] + total.of[VERDICT_ERROR] + total.of[VERDICT_KNOWN_DEFECT];
    xmlBufferPtr buffer = xmlBufferCreate();
    xmlBufferSetAllocationScheme(buffer, XML_BUFFER_ALLOC_DOUBLEIT);
    writer out = {xmlNewTextWriterMemory(buffer, 0),
                  MAX(TEXT_BUDGET / MAX(long_texts, 1), LEAST_TEXT)};
    xmlTextWriterSetIndent(out.xml, 1);
    xmlTextWriterStartDocument(out.xml, "1.0", "UTF-8", NULL);
    start(&out, "testsuites");
    attribute(&out, "name", "clblast-conform");
    write_counts(&out, total);
    FOR_EACH_IN (const suite_result, each, self->suites)
        write_suite(&out, each);
    xmlTextWriterEndDocument(out.xml);
    xmlFreeTextWriter(out.xml);
    char *text = g_strdup((const char *)xmlBufferContent(buffer));
    xmlBufferFree(buffer);
    return text;
}
