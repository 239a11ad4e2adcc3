#include "merge_properties.h"

#include <string.h>

typedef struct {
    guint64 shown, covered;
    bool gone_somewhere;
} defect_total;

typedef struct {
    suite_result *joined;
    GHashTable *totals; /* defect_total, by id */
    GHashTable *added;  /* "name=value" */
} merger;

static char *first_word(const char *text) {
    return g_strndup(text, strcspn(text, " "));
}

static defect_total *total_for(const merger *self, const char *id) {
    defect_total *total = g_hash_table_lookup(self->totals, id);
    if (!total) {
        total = g_new0(defect_total, 1);
        g_hash_table_insert(self->totals, g_strdup(id), total);
    }
    return total;
}

/* The values are "ID SHOWN/COVERED" and "ID (N cases): SUMMARY". */
static void count(const merger *self, const property *each) {
    g_autofree char *id = first_word(each->value);
    if (g_str_equal(each->name, "defect_gone"))
        total_for(self, id)->gone_somewhere = true;
    if (!g_str_equal(each->name, "defect_cases"))
        return;
    char *slash = NULL;
    total_for(self, id)->shown += g_ascii_strtoull(each->value + strlen(id), &slash, 10);
    total_for(self, id)->covered += *slash ? g_ascii_strtoull(slash + 1, NULL, 10) : 0;
}

static bool is_gone(const merger *self, const char *id) {
    return total_for(self, id)->gone_somewhere && total_for(self, id)->shown == 0;
}

/* What the whole run would have said in place of this; NULL for nothing. */
static char *joined_value(const merger *self, const property *each) {
    g_autofree char *id = first_word(each->value);
    if (g_str_equal(each->name, "defect_cases"))
        return g_strdup_printf("%s %" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT, id,
                               total_for(self, id)->shown, total_for(self, id)->covered);
    if (g_str_equal(each->name, "defect_gone")) {
        const char *summary = strstr(each->value, "): ");
        guint64 cases = total_for(self, id)->covered;
        return is_gone(self, id) ? g_strdup_printf("%s (%" G_GUINT64_FORMAT " case%s%s", id, cases,
                                                   cases == 1 ? "" : "s", summary ? summary : ")")
                                 : NULL;
    }
    const char *bracket = strrchr(each->value, '[');
    if (g_str_equal(each->name, "known_wrong_answer") && bracket) {
        g_autofree char *named = g_strndup(bracket + 1, strcspn(bracket + 1, "]"));
        if (is_gone(self, named))
            return NULL;
    }
    return g_str_equal(each->name, "shard") ? NULL : g_strdup(each->value);
}

static void add(const merger *self, const property *each) {
    g_autofree char *value = joined_value(self, each);
    if (value && g_hash_table_add(self->added, g_strconcat(each->name, "=", value, NULL)))
        suite_add_property(self->joined, each->name, value);
}

static void visit(const merger *self, const GPtrArray *parts,
                  void (*visitor)(const merger *, const property *)) {
    for (guint i = 0; i < parts->len; i++) {
        const GPtrArray *properties = ((const suite_result *)parts->pdata[i])->properties;
        for (guint j = 0; j < properties->len; j++)
            visitor(self, properties->pdata[j]);
    }
}

void merge_properties(suite_result *joined, const GPtrArray *parts) {
    g_autoptr(GHashTable) totals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                          added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    merger self = {joined, totals, added};
    visit(&self, parts, count);
    visit(&self, parts, add);
    for (guint i = 1; i < parts->len; i++)
        if (g_strcmp0(suite_property(parts->pdata[i], "device"),
                      suite_property(joined, "device")) != 0)
            add(&self, &(property){"note", "the shards ran on different processors"});
}
