#include "merge.h"

#include "binding.h"
#include "tested_library.h"
#include "wording.h"

enum { MOST_SHARDS = 10000 };

typedef struct {
    const report *read;
    const char *name;
    guint64 number, count;
} shard;

#define complain(problems, ...) g_string_append_printf(problems, "\n  " __VA_ARGS__)

static bool read_number(shard *self) {
    g_auto(GStrv) halves =
        g_strsplit(suite_property_or(self->read->suites->pdata[0], "shard", ""), "/", 2);
    return g_strv_length(halves) == 2 &&
           g_ascii_string_to_unsigned(halves[1], 10, 1, MOST_SHARDS, &self->count, NULL) &&
           g_ascii_string_to_unsigned(halves[0], 10, 1, self->count, &self->number, NULL);
}

/* A CPU device is named after the processor, which differs between the runners of one CI pool. */
static bool may_differ(const suite_result *suite, const char *name) {
    return g_str_equal(name, "device") &&
           g_str_equal(suite_property_or(suite, "device_type", ""), "CPU");
}

static const char *in_any_order(const char *value) {
    return interned(comma_list_union(value, NULL));
}

/* The reason may name a temporary folder. */
static const char *whether_present(const char *value) {
    return value ? "yes" : "no";
}

/* What the shards of one run have in common. */
typedef struct {
    const char *name;
    const char *meaning; /* of a difference, where the name does not tell it */
    const char *(*compared)(const char *value);
} shared_property;

static const shared_property shared[] = {
    {.name = "clblast_conform_version"},
    {.name = "clblast"},
    {.name = "clblast_version"},
    {.name = PROPERTY_CLBLAST_DIGEST, .meaning = "they tested different builds of CLBlast"},
    {.name = "library"},
    {.name = "library_version"},
    {.name = "library_digest", .meaning = "they tested different builds of the library"},
    {.name = PROPERTY_KERNEL_SET},
    {.name = "device"},
    {.name = PROPERTY_AS_DEVICE},
    {.name = PROPERTY_DATABASE},
    {.name = "device_type"},
    {.name = "precisions"},
    {.name = "platform"},
    {.name = "driver"},
    {.name = PROPERTY_COMMAND},
    {.name = PROPERTY_BASELINE_DIGEST, .meaning = "they were timed against different baselines"},
    {.name = PROPERTY_THRESHOLD},
    {.name = "tier"},
    {.name = "seed"},
    {.name = "selection"},
    {.name = PROPERTY_PLAN_DIGEST,
     .meaning = "they were cut from different plans, as when tuning files differ"},
    {.name = "fast_compile"},
    {.name = "known_defects"},
    {.name = PROPERTY_DEFECTS_DIGEST, .meaning = "they used different lists of known defects"},
    {.name = PROPERTY_FAIL_ON, .meaning = "--fail-on differs", .compared = in_any_order},
    {.name = "build_options"},
};

static void check_property(const shard *first, const shard *other, guint device,
                           shared_property row, GString *problems) {
    const suite_result *one = first->read->suites->pdata[device],
                       *another = other->read->suites->pdata[device];
    const char *left = suite_property(one, row.name), *right = suite_property(another, row.name);
    left = text_or(row.compared ? row.compared(left) : left, "none");
    right = text_or(row.compared ? row.compared(right) : right, "none");
    if (!g_str_equal(left, right) && !may_differ(one, row.name))
        complain(problems, "mismatched: %s is '%s' in %s and '%s' in %s%s%s", row.name, left,
                 first->name, right, other->name, row.meaning ? ": " : "",
                 text_or(row.meaning, ""));
}

static void check_binding(const shard *first, const shard *other, guint device,
                          const binding *about, GString *problems) {
    const char *builds = phrase("they tested different builds of %s", about->title),
               *absent = phrase("only one of them could test %s", about->title);
    const shared_property rows[] = {
        {.name = binding_property(about->product_key, "version")},
        {.name = binding_property(about->product_key, "digest"), .meaning = builds},
        {.name = binding_property(about->name, "skipped"),
         .meaning = absent,
         .compared = whether_present}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (rows[i].name)
            check_property(first, other, device, rows[i], problems);
}

static void check_match(const shard *first, const shard *other, GString *problems) {
    const GPtrArray *suites = first->read->suites, *others = other->read->suites;
    if (suites->len != others->len) {
        complain(problems, "mismatched: the number of devices is %u in %s and %u in %s",
                 suites->len, first->name, others->len, other->name);
        return;
    }
    for (guint device = 0; device < suites->len; device++) {
        for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
            check_property(first, other, device, shared[i], problems);
        FOR_EACH_BINDING (id)
            check_binding(first, other, device, bindings[id], problems);
    }
}

/* Returns an array with a place for each number; those of missing shards have no report. */
static GArray *arrange(const GPtrArray *reports, const char *const *names, GString *problems) {
    GArray *places = g_array_new(false, true, sizeof(shard));
    shard first = {0};
    for (guint i = 0; i < reports->len; i++) {
        shard each = {reports->pdata[i], names[i]};
        if (!read_number(&each)) {
            complain(problems, "mismatched: %s is no shard; its run had no --shard", each.name);
            continue;
        }
        if (!first.read) {
            first = each;
            g_array_set_size(places, (guint)each.count);
        }
        if (each.count != first.count) {
            complain(problems, "mismatched: %s is one of %u shards, and %s one of %u", first.name,
                     places->len, each.name, (unsigned)each.count);
            continue;
        }
        check_match(&first, &each, problems);
        shard *place = &g_array_index(places, shard, each.number - 1);
        if (place->read)
            complain(problems, "duplicate: %s and %s are both shard %u/%u", place->name, each.name,
                     (unsigned)each.number, places->len);
        else
            *place = each;
    }
    return places;
}

/* Shards that name no plan may still have been cut from different ones. */
static void check_overlap(const GArray *places, GString *problems) {
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const shard, each, places) {
        const suite_result *suite = each->read ? each->read->suites->pdata[0] : NULL;
        for (guint j = 0; suite && j < suite->results->len; j++) {
            char *id = ((test_result *)suite->results->pdata[j])->id;
            const char *owner = g_hash_table_lookup(owners, id);
            if (owner) {
                complain(problems, "mismatched: %s and %s both hold %s", owner, each->name, id);
                break;
            }
            g_hash_table_insert(owners, id, (char *)each->name);
        }
    }
}

static void add_missing(suite_result *suite, guint number, guint count) {
    test_result *result =
        suite_add_result(suite, phrase(MERGE_MISSING_PREFIX "%u_of_%u.present", number, count));
    result->text =
        g_strdup_printf("shard %u/%u is missing, so its tests were not seen", number, count);
    suite_add_property(suite, "note", result->text);
}

static void join_device(report *joined, const GArray *places, guint device) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    FOR_EACH (const shard, each, places)
        if (each->read)
            g_ptr_array_add(parts, each->read->suites->pdata[device]);
    suite_result *suite = report_add_suite(joined, ((suite_result *)parts->pdata[0])->name);
    merge_properties(suite, parts);
    FOR_EACH_IN (suite_result, part, parts)
        g_ptr_array_extend_and_steal(suite->results, g_ptr_array_ref(part->results));
    for (guint i = 0; i < places->len; i++)
        if (!g_array_index(places, shard, i).read)
            add_missing(suite, i + 1, places->len);
    suite_sort_results(suite);
}

report *merge_shards(const GPtrArray *shards, const char *const *names, GError **error) {
    g_autoptr(GString) problems = g_string_new(NULL);
    g_autoptr(GArray) places = arrange(shards, names, problems);
    check_overlap(places, problems);
    if (problems->len) {
        for (guint i = 0; i < places->len; i++)
            if (!g_array_index(places, shard, i).read)
                complain(problems, "missing: shard %u/%u", i + 1, places->len);
        return fail_null(error, "these are not the shards of one run:%s", problems->str);
    }
    report *joined = report_new();
    for (guint i = 0; i < ((const report *)shards->pdata[0])->suites->len; i++)
        join_device(joined, places, i);
    return joined;
}
