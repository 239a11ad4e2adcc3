/* The layout is that of chapter 4 of the Java Virtual Machine Specification. */
#include "java_class.h"

enum { UTF8 = 1, INTEGER = 3, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8, METHOD = 10 };
enum { ACCESS_NATIVE = 0x100, MAJOR_BEFORE_JAVA_1 = 44, LONGEST_NAME = 1000 };

typedef struct {
    guint32 tag, value;
    const char *text;
} constant;

typedef struct {
    const guint8 *next, *end;
    bool damaged;
    constant *pool;
    guint32 pool_size;
    java_class *result;
} parser;

static const guint8 *skip(parser *self, size_t count) {
    self->damaged |= count > (size_t)(self->end - self->next);
    if (self->damaged)
        return NULL;
    self->next += count;
    return self->next - count;
}

static guint32 number(parser *self, size_t size) {
    const guint8 *bytes = skip(self, size);
    guint32 value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

static const constant *at(const parser *self, guint32 index) {
    return &self->pool[index < self->pool_size ? index : 0];
}

static const char *text_at(const parser *self, guint32 index) {
    return at(self, index)->text ? at(self, index)->text : "";
}

static void read_pool(parser *self) {
    static const guint8 sizes[] = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    for (guint32 i = 1; i < self->pool_size && !self->damaged; i++) {
        constant *each = &self->pool[i];
        each->tag = number(self, 1);
        size_t size = each->tag < G_N_ELEMENTS(sizes) ? sizes[each->tag] : 0;
        self->damaged |= size == 0;
        each->value = number(self, size);
        const char *text = each->tag == UTF8 ? (const char *)skip(self, each->value) : NULL;
        if (text)
            each->text = g_string_chunk_insert_len(self->result->storage, text,
                                                   MIN(each->value, (guint32)LONGEST_NAME));
        i += each->tag == LONG || each->tag == DOUBLE;
    }
}

static void add_method(const parser *self, GPtrArray *list, const char *owner, guint32 name,
                       guint32 type) {
    g_autofree char *text = g_strconcat(owner, ".", text_at(self, name), text_at(self, type), NULL);
    g_ptr_array_add(list, g_string_chunk_insert(self->result->storage, text));
}

static void collect_references(const parser *self) {
    for (const constant *each = self->pool; each < self->pool + self->pool_size; each++) {
        if (each->tag == STRING || each->tag == CLASS)
            g_ptr_array_add(each->tag == STRING ? self->result->strings : self->result->classes,
                            (char *)text_at(self, each->value));
        guint32 name_and_type = at(self, each->value & G_MAXUINT16)->value;
        if (each->tag == METHOD)
            add_method(self, self->result->calls, text_at(self, at(self, each->value >> 16)->value),
                       name_and_type >> 16, name_and_type & G_MAXUINT16);
    }
}

static void read_member(parser *self, bool is_method) {
    guint32 access = number(self, 2), name = number(self, 2), type = number(self, 2);
    if (is_method)
        add_method(self, self->result->methods, self->result->name, name, type);
    if (is_method && access & ACCESS_NATIVE)
        g_ptr_array_add(self->result->native_methods, (char *)text_at(self, name));
    for (guint32 left = number(self, 2); left && !self->damaged; left--) {
        bool is_value = g_str_equal(text_at(self, number(self, 2)), "ConstantValue");
        guint32 size = number(self, 4);
        if (!is_value || size != 2) {
            skip(self, size);
            continue;
        }
        const constant *value = at(self, number(self, 2));
        if (value->tag == INTEGER)
            g_hash_table_insert(self->result->constants, (char *)text_at(self, name),
                                GINT_TO_POINTER((gint32)value->value));
    }
}

java_class *java_class_parse(GBytes *contents) {
    size_t size = 0;
    const guint8 *start = g_bytes_get_data(contents, &size);
    if (size == 0)
        return NULL;
    g_autoptr(java_class) result = NEW(
        java_class, .strings = g_ptr_array_new(), .classes = g_ptr_array_new(),
        .calls = g_ptr_array_new(), .methods = g_ptr_array_new(),
        .native_methods = g_ptr_array_new(), .constants = g_hash_table_new(g_str_hash, g_str_equal),
        .storage = g_string_chunk_new(size));
    parser self = {start, start + size, .result = result};
    if (number(&self, 4) != 0xcafebabe)
        return NULL;
    result->release = (number(&self, 4) & G_MAXUINT16) - MAJOR_BEFORE_JAVA_1;
    self.pool_size = number(&self, 2);
    g_autofree constant *pool = g_new0(constant, self.pool_size + 1);
    self.pool = pool;
    read_pool(&self);
    collect_references(&self);
    skip(&self, 2);
    result->name = text_at(&self, at(&self, number(&self, 2))->value);
    skip(&self, 2);
    skip(&self, 2 * (size_t)number(&self, 2));
    for (int is_method = 0; is_method <= 1; is_method++)
        for (guint32 left = number(&self, 2); left && !self.damaged; left--)
            read_member(&self, is_method);
    return self.damaged ? NULL : g_steal_pointer(&result);
}

void java_class_free(java_class *self) {
    GPtrArray *lists[] = {self->strings, self->classes, self->calls, self->methods,
                          self->native_methods};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_hash_table_unref(self->constants);
    g_string_chunk_free(self->storage);
    g_free(self);
}

char *java_class_mangle(const char *name) {
    GString *mangled = g_string_new(NULL);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    for (const char *each = valid; *each; each = g_utf8_next_char(each)) {
        if (g_ascii_isalnum(*each))
            g_string_append_c(mangled, *each);
        else if (*each == '/' || *each == '_')
            g_string_append(mangled, *each == '/' ? "_" : "_1");
        else
            g_string_append_printf(mangled, "_0%04x", g_utf8_get_char(each));
    }
    return g_string_free(mangled, false);
}
