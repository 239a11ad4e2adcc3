/* The format is that of geninfo(1). A count is 1 for anything that ran, however often. */
#include "tally.h"

/* lcov knows a function by its name, which the arms of an #if may share. */
static void write_function(GString *out, const GArray *all, const counted *each) {
    const char *name = each->first->function;
    for (const counted *earlier = (const counted *)all->data; earlier < each; earlier++)
        if (earlier->first->function == each->first->function)
            name = phrase("%s@%u", each->first->function, each->first->line);
    g_string_append_printf(out, "FN:%u,%s\nFNDA:%d,%s\n", each->first->line, name, each->ran, name);
}

static void write_line(GString *out, G_GNUC_UNUSED const GArray *all, const counted *each) {
    g_string_append_printf(out, "DA:%u,%d\n", each->first->line, each->ran);
}

/* A dash says that the condition itself never ran. */
static void write_branch(GString *out, const GArray *all, const counted *each) {
    const counted *first = (const counted *)all->data;
    size_t position = (size_t)(each - first), block = 0;
    for (size_t pair = 0; pair < position / 2; pair++)
        block += first[2 * pair].first->line == each->first->line;
    g_string_append_printf(out, "BRDA:%u,%zu,%zu,%s\n", each->first->line, block, position % 2,
                           each->ran                 ? "1"
                           : first[position ^ 1].ran ? "0"
                                                     : "-");
}

static const struct {
    site_kind kind;
    void (*write)(GString *out, const GArray *all, const counted *each);
    const char *prefix;
} sections[] = {{SITE_FUNCTION, write_function, "FN"},
                {SITE_BRANCH, write_branch, "BR"},
                {SITE_STATEMENT, write_line, "L"}};

static void write_file(GString *out, const file_tally *self) {
    g_string_append_printf(out, "SF:%s\n", self->file->path);
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        const GArray *items = self->of[sections[i].kind];
        FOR_EACH (const counted, each, items)
            if (!counted_is_left_out(each))
                sections[i].write(out, items, each);
        tally_sum sum = {0};
        tally_add(&sum, items);
        g_string_append_printf(out, "%sF:%u\n%sH:%u\n", sections[i].prefix, sum.counted,
                               sections[i].prefix, sum.ran);
    }
    g_string_append(out, "end_of_record\n");
}

char *tally_tracefile(const GArray *tally) {
    GString *out = g_string_new(TRACEFILE_HEAD);
    FOR_EACH (const file_tally, each, tally) {
        tally_sum lines = {0};
        tally_add(&lines, each->of[SITE_STATEMENT]);
        if (lines.counted)
            write_file(out, each);
    }
    return g_string_free(out, false);
}
