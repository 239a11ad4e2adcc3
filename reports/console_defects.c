#include "console_defects.h"

#include "console.h"
#include "wording.h"

static void say_summary(FILE *out, const defect_record *record) {
    g_autofree char *fix = defect_record_fix_text(record),
                    *line = g_strdup_printf("%s%s%s%s[%s]", record->summary ? record->summary : "",
                                            record->summary ? " " : "", fix ? fix : "",
                                            fix ? " " : "", record->id);
    console_paragraph(out, "  - ", line);
}

void console_defect(FILE *out, const defect_record *record) {
    say_summary(out, record);
    g_autofree char *status = defect_record_status_text(record);
    status[0] = g_ascii_toupper(status[0]);
    bool only_overridden = record->overridden.shown && !record->own.shown;
    g_autofree char *sentence = g_strconcat(
        status,
        only_overridden ? "; it showed with other parameters, which the tuning tests set." : ".",
        NULL);
    console_paragraph(out, "    ", sentence);
    if (record->workaround && defect_record_status(record) != DEFECT_CANNOT_HAPPEN)
        console_paragraph(out, "    Workaround: ", record->workaround);
}

static bool is_seen(const defect_record *record) {
    return defect_record_status(record) == DEFECT_SEEN;
}

static bool seen_ordinary(const defect_record *record) {
    return is_seen(record) && record->severity == SEVERITY_ORDINARY && !record->unrated;
}

static bool seen_unrated(const defect_record *record) {
    return is_seen(record) && record->severity == SEVERITY_ORDINARY;
}

static bool seen_edge(const defect_record *record) {
    return is_seen(record) && record->severity == SEVERITY_EDGE;
}

static bool open_ordinary(const defect_record *record) {
    defect_status status = defect_record_status(record);
    return record->severity == SEVERITY_ORDINARY &&
           (status == DEFECT_NOT_TRIED || (status == DEFECT_NOT_SHOWN && record->intermittent));
}

static bool seen_overridden(const defect_record *record) {
    return !is_seen(record) && record->overridden.shown && record->severity != SEVERITY_MINOR;
}

static bool gone(const defect_record *record) {
    return (record->own.tried || record->overridden.tried) && !record->own.shown &&
           !record->overridden.shown && !record->intermittent;
}

static void say_gone(FILE *out, const defect_record *record) {
    unsigned cases = record->own.tried + record->overridden.tried;
    g_autofree char *line = g_strdup_printf("%s (%u case%s): %s", record->id, cases, plural(cases),
                                            record->summary ? record->summary : "");
    console_paragraph(out, "  - ", line);
}

/* A defect stands in the first section that fits it. */
static const struct {
    const char *title;
    bool (*fits)(const defect_record *);
    void (*say)(FILE *, const defect_record *);
} sections[] = {
    {"Wrong answers that ordinary calls get on this device:", seen_ordinary, console_defect},
    {"Known wrong answers that were seen on this device:", seen_unrated, console_defect},
    {"Edge cases that go wrong on this device:", seen_edge, console_defect},
    {"Seen only with the kernel parameters that the tuning tests set:", seen_overridden,
     console_defect},
    {"Wrong answers that this run neither saw nor ruled out:", open_ordinary, say_summary},
    {"Listed defects that did not show, though their cases ran:", gone, say_gone},
};

static void say_rest(FILE *out, const GPtrArray *rest, bool after_others) {
    static const char *const phrases[] = {
        [DEFECT_SEEN] = "seen here, all minor",
        [DEFECT_NOT_TRIED] = "not tried",
        [DEFECT_NOT_SHOWN] = "tried and not seen",
        [DEFECT_CANNOT_HAPPEN] = "cannot happen with this device's parameters",
    };
    unsigned counts[G_N_ELEMENTS(phrases)] = {0};
    for (guint i = 0; i < rest->len; i++)
        counts[defect_record_status(rest->pdata[i])]++;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%u %sknown defect%s", rest->len, after_others ? "more " : "",
                    plural(rest->len));
    const char *separator = ": ";
    for (size_t status = 0; status < G_N_ELEMENTS(phrases); status++) {
        if (!counts[status])
            continue;
        g_string_append_printf(text, "%s%u %s", separator, counts[status], phrases[status]);
        separator = "; ";
    }
    console_paragraph(out, "", g_string_append_c(text, '.')->str);
}

void console_defects(FILE *out, const suite_result *suite) {
    g_autoptr(GPtrArray) rest = defect_records_by_weight(suite->defects);
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        guint before = rest->len;
        for (guint j = 0; j < rest->len;) {
            if (!sections[i].fits(rest->pdata[j])) {
                j++;
                continue;
            }
            if (rest->len == before)
                fprintf(out, "\n%s\n", sections[i].title);
            sections[i].say(out, g_ptr_array_steal_index(rest, j));
        }
    }
    if (suite->defects->len)
        fputc('\n', out);
    if (rest->len)
        say_rest(out, rest, rest->len < suite->defects->len);
    if (suite->defects->len)
        fputs("`clblast-conform defects` lists them all, and `clblast-conform defects ID` explains "
              "one.\n",
              out);
}
