#include "merge_properties.h"

#include "wording.h"

#include <string.h>

static void add_once(suite_result *joined, const char *name, const char *value) {
    for (guint i = 0; i < joined->properties->len; i++) {
        const property *each = joined->properties->pdata[i];
        if (g_str_equal(each->name, name) && g_str_equal(each->value, value))
            return;
    }
    suite_add_property(joined, name, value);
}

static void keep_first(char **slot, const char *text) {
    if (!*slot)
        *slot = g_strdup(text);
}

static void add_counts(defect_count *total, defect_count part) {
    total->tried += part.tried;
    total->shown += part.shown;
}

static void add_example(defect_record *total, const defect_record *part) {
    bool better = part->smallest
                      ? !total->smallest || strlen(part->smallest) < strlen(total->smallest)
                      : !total->smallest && !total->replay;
    if (!better)
        return;
    g_free(total->smallest);
    g_free(total->replay);
    total->smallest = g_strdup(part->smallest);
    total->replay = g_strdup(part->replay);
}

/* A shard of release 0.1 describes a defect only as far as it met it. */
static void add_record(suite_result *joined, const defect_record *part) {
    defect_record *total = (defect_record *)suite_defect(joined, part->id);
    if (!total) {
        total = suite_add_defect(joined, part->id);
        total->severity = part->severity;
        total->impossible = true;
    }
    keep_first(&total->summary, part->summary);
    keep_first(&total->workaround, part->workaround);
    keep_first(&total->upstream, part->upstream);
    keep_first(&total->product, part->product);
    keep_first(&total->since, part->since);
    keep_first(&total->fixed, part->fixed);
    total->severity = MIN(total->severity, part->severity);
    total->wrong_answer |= part->wrong_answer;
    total->unrated |= part->unrated;
    total->intermittent |= part->intermittent;
    total->impossible &= part->impossible;
    add_counts(&total->own, part->own);
    add_counts(&total->overridden, part->overridden);
    comma_list_add(&total->routines, part->routines);
    add_example(total, part);
}

void merge_properties(suite_result *joined, const GPtrArray *parts) {
    for (guint i = 0; i < parts->len; i++) {
        const suite_result *part = parts->pdata[i];
        for (guint j = 0; j < part->properties->len; j++) {
            const property *each = part->properties->pdata[j];
            if (!g_str_equal(each->name, "shard"))
                add_once(joined, each->name, each->value);
        }
        for (guint j = 0; j < part->defects->len; j++)
            add_record(joined, part->defects->pdata[j]);
        if (g_strcmp0(suite_property(part, "device"), suite_property(joined, "device")) != 0)
            add_once(joined, "note", "the shards ran on different processors");
    }
}
