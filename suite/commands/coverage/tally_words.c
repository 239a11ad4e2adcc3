/* A tally for a person. */
#include "tally.h"

#include "wording.h"

static tally_sum sum_of(const GArray *tally, site_kind kind) {
    tally_sum sum = {0};
    FOR_EACH (const file_tally, each, tally)
        tally_add(&sum, each->of[kind]);
    return sum;
}

/* Rounded down, so that 100% means all. */
static const char *share(tally_sum sum, const char *unit) {
    unsigned per_mille = sum.counted ? (unsigned)(1000ULL * sum.ran / sum.counted) : 1000;
    return phrase("%u of %u %s (%u.%u%%)", sum.ran, sum.counted, unit, per_mille / 10,
                  per_mille % 10);
}

char *tally_summary(const GArray *tally) {
    tally_sum lines = sum_of(tally, SITE_STATEMENT), branches = sum_of(tally, SITE_BRANCH);
    return g_strdup_printf(
        "%s and %s of the kernels ran. Left out as unreachable: %u line%s and %u "
        "branch%s.",
        share(lines, "lines"), share(branches, "branches"), lines.left_out, plural(lines.left_out),
        branches.left_out, branches.left_out == 1 ? "" : "es");
}

/* What a list names: that which is listed by `entry`, or by none if it is NULL, and ran or not. */
typedef struct {
    const unreachable *entry;
    bool ran;
} wanted;

static bool is_wanted(const counted *item, wanted which) {
    return item->listed == which.entry && item->ran == which.ran;
}

/* Such as "12, 20-31". A range runs over lines that hold no statement. */
static const char *lines_in(const GArray *lines, wanted which) {
    GString *text = g_string_new(NULL);
    const counted *end = (const counted *)lines->data + lines->len;
    FOR_EACH (const counted, each, lines) {
        if (!is_wanted(each, which))
            continue;
        const counted *first = each;
        while (each + 1 < end && is_wanted(each + 1, which))
            each++;
        text_join(text, ", ", "%u", first->first->line);
        if (each != first)
            g_string_append_printf(text, "-%u", each->first->line);
    }
    return interned(g_string_free(text, false));
}

/* Only those whose condition ran, since the lines tell of the others. */
static const char *branches_in(const GArray *branches, wanted which) {
    GString *text = g_string_new(NULL);
    const counted *all = (const counted *)branches->data;
    for (guint i = 0; i < branches->len; i++)
        if (is_wanted(&all[i], which) && (all[i].ran || all[i ^ 1].ran))
            text_join(text, ", ", "%u %s", all[i].first->line, i % 2 ? "false" : "true");
    return interned(g_string_free(text, false));
}

/* One text for each file that has any. */
static GPtrArray *places(const GArray *tally, wanted which) {
    GPtrArray *texts = g_ptr_array_new();
    FOR_EACH (const file_tally, each, tally) {
        const char *lines = lines_in(each->of[SITE_STATEMENT], which),
                   *branches = branches_in(each->of[SITE_BRANCH], which);
        if (*lines || *branches)
            g_ptr_array_add(texts, (char *)phrase("%s: %s%s%s%s%s", each->file->text.name,
                                                  *lines ? "lines " : "", lines,
                                                  *lines && *branches ? "; " : "",
                                                  *branches ? "branches " : "", branches));
    }
    return texts;
}

static void add_section(GPtrArray *details, const char *title, const GArray *tally, wanted which) {
    g_autoptr(GPtrArray) texts = places(tally, which);
    if (texts->len)
        g_ptr_array_add(details, g_strdup(title));
    FOR_EACH_IN (const char, text, texts)
        g_ptr_array_add(details, g_strconcat("- ", text, NULL));
}

GPtrArray *tally_details(const GArray *tally, const GPtrArray *unreachables) {
    GPtrArray *details = g_ptr_array_new_with_free_func(g_free);
    add_section(details, "Never ran:", tally, (wanted){0});
    FOR_EACH_IN (const unreachable, entry, unreachables)
        add_section(details, phrase("Unreachable (%s): %s", entry->name, entry->why), tally,
                    (wanted){entry});
    return details;
}

GPtrArray *tally_contradictions(const GArray *tally, const GPtrArray *unreachables) {
    GPtrArray *sentences = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_IN (const unreachable, entry, unreachables) {
        g_autoptr(GPtrArray) texts = places(tally, (wanted){entry, true});
        if (texts->len)
            g_ptr_array_add(sentences,
                            g_strdup_printf("code that is listed as unreachable (%s) ran, and is "
                                            "counted, first in %s",
                                            entry->name, (const char *)texts->pdata[0]));
    }
    return sentences;
}
