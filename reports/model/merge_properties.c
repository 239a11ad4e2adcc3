#include "merge.h"

#include "wording.h"

#include <string.h>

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
    text_replace(&total->smallest, part->smallest);
    text_replace(&total->replay, part->replay);
    text_replace(&total->remedy, part->remedy);
    text_replace(&total->remedy_cases, part->remedy_cases);
    text_replace(&total->remedy_failure, part->remedy_failure);
}

/* A shard may describe a defect only as far as it met it. */
static void add_record(suite_result *joined, const defect_record *part) {
    defect_record *total = (defect_record *)suite_defect(joined, part->id);
    if (!total) {
        total = suite_add_defect(joined, part->id);
        total->severity = part->severity;
        total->impossible = total->unselected = true;
    }
    text_keep_first(&total->summary, part->summary);
    text_keep_first(&total->workaround, part->workaround);
    text_keep_first(&total->upstream, part->upstream);
    text_keep_first(&total->product, part->product);
    text_keep_first(&total->since, part->since);
    text_keep_first(&total->fixed, part->fixed);
    total->severity = MIN(total->severity, part->severity);
    total->wrong_answer |= part->wrong_answer;
    total->without_remedy |= part->without_remedy;
    total->unselected &= part->unselected;
    total->intermittent |= part->intermittent;
    total->partial |= part->partial;
    total->undefined |= part->undefined;
    total->impossible &= part->impossible;
    add_counts(&total->own, part->own);
    add_counts(&total->overridden, part->overridden);
    comma_list_add(&total->routines, part->routines);
    comma_list_add(&total->concerns, part->concerns);
    add_example(total, part);
}

/* A request is met if any shard has met it. */
static void add_requests(suite_result *joined, const GPtrArray *parts) {
    g_autoptr(GHashTable) states = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_IN (const suite_result, part, parts)
        FOR_EACH_IN (const property, each, part->properties)
            if (g_str_has_prefix(each->name, PROPERTY_REQUEST) &&
                g_strcmp0(g_hash_table_lookup(states, each->name), REQUEST_MET) != 0)
                g_hash_table_insert(states, each->name, each->value);
    g_autoptr(GList) names = names_sorted_keys(states);
    for (const GList *name = names; name; name = name->next)
        if (!g_str_equal(g_hash_table_lookup(states, name->data), REQUEST_MET))
            suite_add_property(joined, PROPERTY_UNMET, g_hash_table_lookup(states, name->data));
}

/* What one shard covered says nothing of the whole. */
void merge_properties(suite_result *joined, const GPtrArray *parts) {
    FOR_EACH_IN (const suite_result, part, parts) {
        FOR_EACH_IN (const property, each, part->properties)
            if (!g_str_equal(each->name, "shard") &&
                !g_str_has_prefix(each->name, PROPERTY_COVERAGE) &&
                !g_str_has_prefix(each->name, PROPERTY_REQUEST))
                suite_add_once(joined, each->name, each->value);
        FOR_EACH_IN (const defect_record, each, part->defects)
            add_record(joined, each);
        if (g_strcmp0(suite_property(part, "device"), suite_property(joined, "device")) != 0)
            suite_add_once(joined, "note", "the shards ran on different processors");
    }
    add_requests(joined, parts);
}
