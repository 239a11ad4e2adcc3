#include "xml_events.h"

#include "files.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <stdio.h>
#include <string.h>

/* libxml2 gives five pointers for each attribute. */
enum { NAME, VALUE = 3, VALUE_END, POINTERS };

struct xml_attributes {
    const xmlChar **pointers;
    int count;
};

typedef struct {
    const char *path;
    const xml_listener *listener;
    FILE *file;
    size_t bytes, most_bytes;
    xmlParserCtxtPtr parser;
    GString *text;
    char *root;
    int depth;
    GString *tail; /* the last bytes read, without NULs, so that UTF-16 reads like ASCII */
    GError *error;
} stream;

enum { TAIL_BYTES = 256, MOST_LEVELS = 200 };

char *xml_attribute(const xml_attributes *self, const char *name) {
    const xmlChar **each = self->pointers;
    for (int i = 0; i < self->count; i++, each += POINTERS) {
        if (!xmlStrEqual(each[NAME], BAD_CAST name))
            continue;
        GString *value = g_string_new_len((const char *)each[VALUE], each[VALUE_END] - each[VALUE]);
        /* With entity substitution off, this is how libxml2 hands over an ampersand. */
        g_auto(GStrv) pieces = strchr(value->str, '&') ? g_strsplit(value->str, "&#38;", -1) : NULL;
        char *plain = g_string_free(value, pieces != NULL);
        return pieces ? g_strjoinv("&", pieces) : plain;
    }
    return NULL;
}

static bool ends_early(const stream *self) {
    g_autofree char *closing = g_strconcat("</", self->root, ">", NULL);
    return feof(self->file) && !strstr(self->tail->str, closing);
}

static void refuse_truncated(stream *self) {
    g_clear_error(&self->error);
    fail_with(&self->error, "%s is truncated: it ends before </%.40s>", self->path, self->root);
}

static void stop(stream *self) {
    g_prefix_error(&self->error, "%s, line %d: ", self->path, xmlSAX2GetLineNumber(self->parser));
    xmlStopParser(self->parser);
}

static void on_open(void *pointer, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                    G_GNUC_UNUSED const xmlChar *uri, G_GNUC_UNUSED int namespace_count,
                    G_GNUC_UNUSED const xmlChar **namespaces, int count,
                    G_GNUC_UNUSED int defaulted, const xmlChar **attributes) {
    stream *self = pointer;
    bool is_root = !self->root;
    if (is_root)
        self->root = g_strdup((const char *)name);
    g_string_truncate(self->text, 0);
    if (++self->depth > MOST_LEVELS && !self->error) {
        fail_with(&self->error, "nested deeper than the limit of %d levels", MOST_LEVELS);
        stop(self);
    }
    if (self->error || self->listener->open(self->listener->context, (const char *)name,
                                            &(xml_attributes){attributes, count}, &self->error))
        return;
    stop(self);
    /* libxml2 announces a tag that the end of the file has cut, without its later attributes. */
    if (!is_root && ends_early(self))
        refuse_truncated(self);
}

static void on_close(void *pointer, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                     G_GNUC_UNUSED const xmlChar *uri) {
    stream *self = pointer;
    self->depth--;
    if (!self->error && !self->listener->close(self->listener->context, (const char *)name,
                                               self->text->str, &self->error))
        stop(self);
}

static void on_text(void *pointer, const xmlChar *text, int length) {
    g_string_append_len(((stream *)pointer)->text, (const char *)text, length);
}

static void on_doctype(void *pointer, const xmlChar *name, G_GNUC_UNUSED const xmlChar *public_id,
                       G_GNUC_UNUSED const xmlChar *system_id) {
    stream *self = pointer;
    if (self->error)
        return;
    fail_with(&self->error, "a report has no DOCTYPE, and this file has one, for '%.40s'", name);
    stop(self);
}

static void refuse_size(stream *self) {
    g_autofree char *size = g_format_size_full(self->most_bytes, G_FORMAT_SIZE_IEC_UNITS);
    fail_with(&self->error, "%s is larger than the limit of %s", self->path, size);
}

static int on_read(void *pointer, char *buffer, int size) {
    stream *self = pointer;
    if (self->error)
        return 0;
    size_t count = fread(buffer, 1, (size_t)size, self->file);
    self->bytes += count;
    if (ferror(self->file))
        fail_with(&self->error, "cannot read %s: %s", self->path, g_strerror(errno));
    else if (self->bytes > self->most_bytes)
        refuse_size(self);
    for (size_t i = count - MIN(count, TAIL_BYTES); i < count; i++)
        if (buffer[i])
            g_string_append_c(self->tail, buffer[i]);
    g_string_erase(self->tail, 0, (gssize)(self->tail->len - MIN(self->tail->len, TAIL_BYTES)));
    return self->error ? 0 : (int)count;
}

static void on_error(void *pointer, const xmlError *found) {
    stream *self = pointer;
    if (self->error || found->level != XML_ERR_FATAL)
        return;
    int length = (int)strcspn(found->message, "\n");
    if (self->bytes == 0)
        fail_with(&self->error, "%s is empty", self->path);
    else if (!self->root)
        fail_with(&self->error, "%s is not an XML file, or is cut short (line %d: %.*s)",
                  self->path, found->line, length, found->message);
    else if (ends_early(self))
        refuse_truncated(self);
    else
        fail_with(&self->error, "%s, line %d: the XML is damaged: %.*s", self->path, found->line,
                  length, found->message);
}

static void parse(stream *self) {
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .internalSubset = on_doctype,
                             .startElementNs = on_open,
                             .endElementNs = on_close,
                             .characters = on_text,
                             .ignorableWhitespace = on_text,
                             /* The error became const in libxml2 2.12. */
                             .serror = (xmlStructuredErrorFunc)on_error};
    self->parser =
        xmlCreateIOParserCtxt(&handler, self, on_read, NULL, self, XML_CHAR_ENCODING_NONE);
    xmlCtxtUseOptions(self->parser, XML_PARSE_NONET);
    if (xmlParseDocument(self->parser) != 0 && !self->error)
        fail_with(&self->error, "%s is not well-formed XML", self->path);
    xmlFreeParserCtxt(self->parser);
}

bool xml_events_read(const char *path, size_t most_bytes, const xml_listener *listener,
                     GError **error) {
    FILE *file = files_open(path, "r");
    if (!file)
        return fail(error, "cannot read %s: %s", path, g_strerror(errno));
    g_autoptr(GString) text = g_string_new(NULL), tail = g_string_new(NULL);
    stream self = {path, listener, file, .most_bytes = most_bytes, .text = text, .tail = tail};
    if (files_identify(path).size > most_bytes)
        refuse_size(&self);
    else
        parse(&self);
    fclose(file);
    g_free(self.root);
    if (!self.error)
        return true;
    g_propagate_error(error, self.error);
    return false;
}
