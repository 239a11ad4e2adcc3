#include "console_parts.h"

#include "wording.h"

#include <string.h>

static const char *line_of(const defect_record *record) {
    g_autofree char *headline = defect_headline(record), *fix = defect_record_fix_text(record);
    return phrase("%s %s%s[%s]", headline, text_or(fix, ""), fix ? " " : "", record->id);
}

static void say_in_full(GString *out, const overview *self, const shown_defect *defect) {
    const defect_record *record = defect->record;
    g_autofree char *status = defect_status_text(record);
    text_paragraph(out, "  - ", line_of(record));
    if (defect->standing == STANDING_OPEN)
        return;
    status[0] = g_ascii_toupper(status[0]);
    bool several = self->shown->after->suites->len > 1;
    text_paragraph(
        out, "    ",
        phrase("%s%s%s.", status, several ? ", on " : "", several ? defect->suite->name : ""));
    g_autofree char *advice = defect_record_advice(record);
    if (advice && standing_is_seen(defect->standing))
        text_paragraph(out, "    Workaround: ", advice);
}

/* Of the standings from `first` to `last`. */
static void say_counts(GString *out, const overview *self, defect_standing first,
                       defect_standing last, const char *opening, const char *closing) {
    g_autoptr(GString) counts = g_string_new(NULL);
    for (defect_standing each = first; each <= last; each++)
        if (self->of_standing[each])
            text_join(counts, ", ", "%u %s", self->of_standing[each], standings[each].phrase);
    if (counts->len)
        text_say(out, 0, "%s%s%s", opening, counts->str, closing);
}

static void say_title(GString *out, const shown_defect *defect, defect_standing *latest) {
    if (defect->standing != *latest)
        g_string_append_printf(out, "\n%s:\n", standings[defect->standing].title);
    *latest = defect->standing;
}

void console_defects(GString *out, const overview *self) {
    defect_standing latest = STANDING_COUNT;
    FOR_EACH_IN (const shown_defect, each, self->defects) {
        if (each->standing > STANDING_GONE)
            break;
        say_title(out, each, &latest);
        say_in_full(out, self, each);
    }
    say_counts(out, self, STANDING_UNTRIED, STANDING_IMPOSSIBLE,
               "\nOther known defects: ", ". `clblast-conform defects` lists them all.");
}

/* First the release goes, and then the last words. The id stays, since `defects` takes it. */
static void say_in_lines(GString *out, const defect_record *record, unsigned lines) {
    g_autofree char *headline = defect_headline(record);
    g_autoptr(GString) said = g_string_new(NULL);
    text_paragraph(said, "  - ", line_of(record));
    for (const char *mark = ""; text_lines(said) > lines && *headline; mark = " ...") {
        text_paragraph(g_string_truncate(said, 0), "  - ",
                       phrase("%s%s [%s]", headline, mark, record->id));
        *(strrchr(headline, ' ') ? strrchr(headline, ' ') : headline) = '\0';
    }
    g_string_append(out, said->str);
}

/* Of a few chosen routines there is room to say more. */
static bool is_in_brief(const overview *self, defect_standing standing) {
    return standing == STANDING_ORDINARY ||
           (report_property(self->shown->after, PROPERTY_NARROWED) &&
            (standing_is_seen(standing) || standing == STANDING_GONE));
}

void console_defects_in_brief(GString *out, const overview *self, unsigned room) {
    bool counts_rest = !is_in_brief(self, STANDING_EDGE);
    unsigned needed = counts_rest;
    for (defect_standing each = 0; each < STANDING_COUNT; each++)
        needed +=
            is_in_brief(self, each) && self->of_standing[each] ? 2 + self->of_standing[each] : 0;
    /* The gravest get a second line first. */
    defect_standing latest = STANDING_COUNT;
    FOR_EACH_IN (const shown_defect, each, self->defects) {
        if (!is_in_brief(self, each->standing))
            continue;
        say_title(out, each, &latest);
        say_in_lines(out, each->record, needed++ < room ? 2 : 1);
    }
    if (counts_rest)
        say_counts(out, self, STANDING_EDGE, STANDING_MINOR,
                   latest == STANDING_COUNT ? "\nKnown defects that showed: "
                                            : "Other known defects that showed: ",
                   "; see --verbose.");
}
