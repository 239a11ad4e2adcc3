#include "console_parts.h"

#include "binding_results.h"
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

/* The one binding through which an ordinary defect showed, if the reference ran too; else the
 * reference. */
static binding_id sole_binding(const shown_defect *defect) {
    unsigned through = 0;
    FOR_EACH_IN (const change, each, defect->tests)
        through |= 1U << result_binding(each->after);
    FOR_EACH_BINDING (id)
        if (through == 1U << id && defect->standing == STANDING_ORDINARY &&
            suite_binding_ran(defect->suite, BINDING_REFERENCE))
            return id;
    return BINDING_REFERENCE;
}

static void say_of_binding(GString *out, const overview *self, binding_id id) {
    g_autoptr(GString) ids = g_string_new(NULL);
    FOR_EACH_IN (const shown_defect, each, self->defects)
        if (sole_binding(each) == id)
            g_string_append_printf(ids, " [%s]", each->record->id);
    text_say(out, 2, "- Only through %s:%s", bindings[id]->title, ids->str);
}

/* With `grouped`, each binding's own defects share a line. The first `long_ones` others get two. */
static void say_list(GString *out, const overview *self, bool grouped, unsigned long_ones) {
    defect_standing latest = STANDING_COUNT;
    unsigned said = 0, count = 0;
    FOR_EACH_IN (const shown_defect, each, self->defects) {
        binding_id id = grouped ? sole_binding(each) : BINDING_REFERENCE;
        if (!is_in_brief(self, each->standing) || said & 1U << id)
            continue;
        say_title(out, each, &latest);
        if (id == BINDING_REFERENCE) {
            say_in_lines(out, each->record, count++ < long_ones ? 2 : 1);
        } else {
            say_of_binding(out, self, id);
            said |= 1U << id;
        }
    }
}

void console_defects_in_brief(GString *out, const overview *self, unsigned room) {
    bool counts_rest = !is_in_brief(self, STANDING_EDGE);
    g_autoptr(GString) list = g_string_new(NULL);
    say_list(list, self, false, G_MAXUINT);
    for (unsigned long_ones = self->defects->len;
         text_lines(list) + counts_rest > room && long_ones != G_MAXUINT; long_ones--)
        say_list(g_string_truncate(list, 0), self, true, long_ones);
    g_string_append(out, list->str);
    if (counts_rest)
        say_counts(out, self, STANDING_EDGE, STANDING_MINOR,
                   !list->len ? "\nKnown defects that showed: "
                              : "Other known defects that showed: ",
                   "; see --verbose.");
}
