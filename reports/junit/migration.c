#include "migration.h"

#include "binding_results.h"
#include "wording.h"

#include <string.h>

#define WRONG_ANSWER "known_wrong_answer"
#define OTHER_DEFECT "known_defect"
#define GONE "defect_gone"
#define COUNTS "defect_cases"

#define DESCRIPTION                                                                                \
    "^(?<summary>.*?)(?: Fixed in (?<product>\\w+) (?<fixed>[0-9.]+)\\.| No release fixes it "     \
    "yet\\.)? \\[(?<id>[^][]+)\\]$"

static const struct {
    const char *name, *pattern;
} sentences[] = {
    {WRONG_ANSWER, DESCRIPTION},
    {OTHER_DEFECT, DESCRIPTION},
    {GONE, "^(?<id>\\S+) \\(\\d+ cases?\\): (?<summary>.*)$"},
    {COUNTS, "^(?<id>\\S+) (?<shown>\\d{1,9})/(?<tried>\\d{1,9})$"},
};

static const char *pattern_of(const property *each) {
    for (size_t i = 0; i < G_N_ELEMENTS(sentences); i++)
        if (g_str_equal(each->name, sentences[i].name))
            return sentences[i].pattern;
    return NULL;
}

static void fetch_text(const GMatchInfo *match, const char *group, char **slot) {
    g_autofree char *text = g_match_info_fetch_named(match, group);
    if (!*slot && text && *text)
        *slot = g_steal_pointer(&text);
}

static unsigned fetch_count(const GMatchInfo *match, const char *group) {
    g_autofree char *text = g_match_info_fetch_named(match, group);
    return (unsigned)g_ascii_strtoull(text, NULL, 10);
}

/* A record counts as intermittent until a sentence calls it gone, or a count says that it showed:
   only an intermittent defect could be tried, not show, and not be called gone. */
static void read_sentence(suite_result *suite, const property *each) {
    g_autoptr(GRegex) regex = g_regex_new(pattern_of(each), G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, each->value, 0, &match))
        return;
    g_autofree char *id = g_match_info_fetch_named(match, "id");
    defect_record *record = (defect_record *)suite_defect(suite, id);
    if (!record) {
        record = suite_add_defect(suite, id);
        record->intermittent = true;
    }
    if (g_str_equal(each->name, COUNTS)) {
        record->own = (defect_count){fetch_count(match, "tried"), fetch_count(match, "shown")};
        return;
    }
    fetch_text(match, "summary", &record->summary);
    if (g_str_equal(each->name, GONE)) {
        record->intermittent = false;
        return;
    }
    fetch_text(match, "product", &record->product);
    fetch_text(match, "fixed", &record->fixed);
    text_keep_first(&record->product, "CLBlast");
    record->wrong_answer |= g_str_equal(each->name, WRONG_ANSWER);
}

/* The first release had no severities. These wrong answers of its list are edge cases. */
static defect_severity severity_of(const defect_record *record) {
    static const char *const edge_cases[] = {"index-search-starts-too-high",
                                             "zero-alpha-reads-input",
                                             "herk-reads-imaginary-diagonal",
                                             "col2im-common-factor",
                                             "nrm2-overflows",
                                             "nrm2-underflows",
                                             NULL};
    return !record->wrong_answer                     ? SEVERITY_MINOR
           : names_find(edge_cases, record->id) >= 0 ? SEVERITY_EDGE
                                                     : SEVERITY_ORDINARY;
}

/* The counts of the first release include the tuning group, so the tests must say where it showed.
 */
static void complete_record(defect_record *record, const suite_result *suite) {
    bool own = false, overridden = false;
    FOR_EACH_IN (const test_result, test, suite->results) {
        if (!result_shows_defect(test, record->id))
            continue;
        g_auto(GStrv) parts = g_strsplit(test->id, ".", 4);
        bool tuned = g_str_has_prefix(test->id, "tuning.");
        own |= !tuned;
        overridden |= tuned;
        if (g_strv_length(parts) == 4 && g_str_equal(parts[0], "numeric"))
            comma_list_add(&record->routines, parts[2]);
        if (!record->smallest && test->smallest && g_strcmp0(test->cause, record->id) == 0) {
            record->smallest = g_strdup(test->smallest);
            record->replay = result_smallest_replay(test);
        }
    }
    record->severity = severity_of(record);
    record->intermittent &= record->own.tried && !record->own.shown;
    if (overridden && !own) {
        record->overridden = record->own;
        record->own = (defect_count){0};
    }
}

/* A command is PROGRAM replay CASE --binding ..., and no case holds " --". */
static const char *find_case(const char *command, const char **end) {
    const char *word = command ? strstr(command, " replay ") : NULL;
    if (!word)
        return NULL;
    const char *start = word + strlen(" replay "), *options = strstr(start, " --");
    *end = options ? options : start + strlen(start);
    return start;
}

/* The text and the command are about the unlisted failure if there is one, else about the first
   defect. */
static void add_failures(test_result *test, const char *quoted_case) {
    if (test->verdict != VERDICT_KNOWN_DEFECT)
        result_failure(test, test->verdict == VERDICT_ERROR ? "crash" : FAILURE_UNKNOWN, "", NULL);
    g_auto(GStrv) ids = names_split(test->defects, ",");
    for (char **id = ids; *id; id++)
        result_failure(test, FAILURE_UNKNOWN, "", *id);
    if (!test->failures->len)
        return;
    test_failure *first = test->failures->pdata[0];
    first->first_case = quoted_case ? g_shell_unquote(quoted_case, NULL) : NULL;
    first->replay = g_strdup(test->replay);
}

void migration_find_replay(test_result *test) {
    if (test->replay || !test->text || !result_is_wrong(test))
        return;
    g_auto(GStrv) parts = g_strsplit(test->text, "\n", 2);
    if (!strstr(parts[0], " replay ") && !strstr(parts[0], " bench "))
        return;
    test->replay = g_strdup(parts[0]);
    text_replace(&test->text, parts[1]);
}

/* The first release has no digests. Its cases followed from the tier and the seed, and are not
those of any later one. Nor does it mark the functions that CLBlast does not implement. */
static void add_digest(test_result *test, const suite_result *suite) {
    const function *called = result_function(test);
    test->digest = g_strjoin("-", "0.1", suite_property_or(suite, "tier", ""),
                             suite_property_or(suite, "seed", ""), NULL);
    test->unimplemented =
        test->verdict == VERDICT_PASSED && called && called->routine->unimplemented;
}

static void upgrade_test(test_result *test, const suite_result *suite) {
    if (result_ran(test) && !test->digest)
        add_digest(test, suite);
    test->own_calls |= names_any_glob(
        (const char *const[]){"watch.*", "*.cases", "speed.*.case_*", NULL}, test->id);
    const char *end = NULL, *start = find_case(test->replay, &end);
    g_autofree char *quoted_case = start ? g_strndup(start, (size_t)(end - start)) : NULL;
    if (result_is_wrong(test) && !test->failures->len)
        add_failures(test, quoted_case);
    if (start && test->smallest && !test->smallest_replay) {
        g_autofree char *quoted = g_shell_quote(test->smallest);
        test->smallest_replay =
            g_strdup_printf("%.*s%s%s", (int)(start - test->replay), test->replay, quoted, end);
    }
}

void migration_upgrade(suite_result *suite) {
    bool has_records = suite->defects->len > 0;
    if (!suite_property(suite, PROPERTY_UNSEEN_KINDS) &&
        g_str_has_prefix(suite_property_or(suite, "clblast_conform_version", ""), "0.1."))
        suite_add_property(suite, PROPERTY_UNSEEN_KINDS,
                           suite_property(suite, PROPERTY_CLBLAST_DIGEST) ? FAILURE_PRINTING
                                                                          : FAILURE_PRINTING
                               ",overread");
    for (guint i = 0; i < suite->results->len; i++)
        upgrade_test(suite->results->pdata[i], suite);
    for (guint i = 0; i < suite->properties->len && !has_records; i++)
        if (pattern_of(suite->properties->pdata[i]))
            read_sentence(suite, suite->properties->pdata[i]);
    for (guint i = 0; i < suite->defects->len && !has_records; i++)
        complete_record(suite->defects->pdata[i], suite);
    for (guint i = suite->properties->len; i-- > 0;)
        if (pattern_of(suite->properties->pdata[i]))
            g_ptr_array_remove_index(suite->properties, i);
}
