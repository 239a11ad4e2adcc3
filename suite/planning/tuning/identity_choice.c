#include "identity_choice.h"

#include "card_names.h"

#include <string.h>

enum { MOST_LISTED = 12, MOST_SUGGESTED = 5, MOST_WORDS = 20 };

#define BLANKS " \t\r\n"

static bool is_words(const char *text, GStrv words) {
    g_auto(GStrv) own = names_split(text, BLANKS);
    g_autofree char *left = g_strjoinv(" ", own), *right = g_strjoinv(" ", words);
    return g_ascii_strcasecmp(left, right) == 0;
}

/* Some names differ in nothing but their letter case. */
static bool is_as_written(const identity *each, GStrv words) {
    g_autofree char *text = g_strjoinv(" ", words);
    return g_str_equal(identity_title(each), text) || g_str_equal(each->name, text);
}

static bool is_title(const identity *each, GStrv words) {
    return is_words(identity_title(each), words);
}

static bool is_name(const identity *each, GStrv words) {
    return is_words(each->name, words);
}

static bool is_part(const identity *each, GStrv words) {
    g_autofree char *part = g_strjoinv(" ", words);
    return names_search(identity_title(each), part) != NULL;
}

static bool has_each_word(const identity *each, GStrv words) {
    for (char **word = words; *word; word++)
        if (!names_search(identity_title(each), *word))
            return false;
    return true;
}

/* Its letters and digits in lower case, without the marks of a trade name. */
static char *squeezed(const char *text) {
    g_autofree char *lower = g_ascii_strdown(text, -1);
    return text_substitute(lower, "\\((r|tm)\\)|[^a-z0-9]", "");
}

/* "RTX 4060" and "rtx4060" are that card, and not the RTX 4060 Ti as well. */
static bool is_model(const identity *each, GStrv words) {
    g_autofree char *typed = g_strjoinv("", words), *end = squeezed(typed),
                    *name = squeezed(each->name), *whole = g_strconcat(each->vendor, name, NULL);
    return strpbrk(end, "0123456789") && g_ascii_isalpha(*end) &&
           (g_str_has_suffix(name, end) || g_ascii_strcasecmp(whole, end) == 0);
}

bool identity_name_fits(const char *name, const char *text) {
    g_auto(GStrv) words = names_split(text, BLANKS);
    g_autofree char *whole = squeezed(name);
    for (char **word = words; *word; word++) {
        g_autofree char *part = squeezed(*word);
        if (!*part || !strstr(whole, part))
            return false;
    }
    return *words != NULL;
}

static const char *listing(const GPtrArray *devices, guint most) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(devices->len, most); i++)
        g_string_append_printf(text, "\n  %s", identity_title(devices->pdata[i]));
    return interned(g_string_free(text, false));
}

/* The edits that turn each typed word into the nearest word of the title. */
static size_t distance_to(const identity *each, GStrv words) {
    g_auto(GStrv) own = names_split(identity_title(each), " -()");
    size_t total = 0;
    for (size_t i = 0; words[i] && i < MOST_WORDS; i++)
        total += names_distance(words[i], names_nearest(NAMES(own), words[i]));
    return total;
}

static int by_distance(const void *a, const void *b, void *words) {
    return (int)distance_to(*(identity *const *)a, words) -
           (int)distance_to(*(identity *const *)b, words);
}

static GPtrArray *fitting(const GArray *all, bool (*fits)(const identity *, GStrv), GStrv words) {
    GPtrArray *found = g_ptr_array_new();
    FOR_EACH (const identity, each, all)
        if (fits(each, words))
            g_ptr_array_add(found, (identity *)each);
    return found;
}

static const char *defaults_for(const GArray *all, const char *text) {
    return text_or(card_names_defaults(all, text),
                   "That is the default of its architecture or vendor, or else "
                   "'" IDENTITY_ANY "'. `devices --database` lists those too.");
}

static const char *tidy(const char *text) {
    g_auto(GStrv) words = names_split(text, BLANKS);
    return interned(g_strjoinv(" ", words));
}

static bool are_siblings(const GPtrArray *found, const char *text) {
    FOR_EACH_IN (const identity, each, found)
        if (!card_names_is_sibling(identity_title(each), tidy(text)))
            return false;
    return true;
}

const char *identity_choice_doubt(const GArray *all, const char *text, const identity *chosen) {
    /* NVIDIA's drivers began to put the vendor before names that the database has without it. */
    g_auto(GStrv) words = names_split(text, BLANKS);
    if (is_words(phrase("%s %s", chosen->vendor, chosen->name), words) && !is_title(chosen, words))
        return phrase("'%.80s' is taken for %s. A card gets that entry only if its driver calls it "
                      "'%s', to the letter.\n%s",
                      tidy(text), identity_title(chosen), chosen->name, defaults_for(all, text));
    if (!card_names_is_sibling(identity_title(chosen), tidy(text)))
        return NULL;
    return phrase("'%.80s' is taken for %s. If you mean another model, the database has no entry "
                  "for it.\n%s",
                  tidy(text), identity_title(chosen), defaults_for(all, text));
}

static void *refuse_several(const GArray *all, const GPtrArray *found, const char *text,
                            GError **error) {
    return fail_null(
        error, "'%.80s' fits %u devices; give more of the name. %s:%s%s", text, found->len,
        found->len > MOST_LISTED ? "Some of them are" : "They are", listing(found, MOST_LISTED),
        are_siblings(found, text)
            ? phrase("\nIf you mean none of them, the database has no entry for it.\n%s",
                     defaults_for(all, text))
            : "");
}

const identity *identity_choose(const GArray *all, const char *text, GError **error) {
    static bool (*const ways[])(const identity *, GStrv) = {is_title, is_name, is_model, is_part,
                                                            has_each_word};
    g_auto(GStrv) words = names_split(text, BLANKS);
    g_autoptr(GPtrArray) exact = fitting(all, is_as_written, words);
    for (size_t way = 0; way < G_N_ELEMENTS(ways); way++) {
        g_autoptr(GPtrArray) found = fitting(all, ways[way], words);
        if (found->len == 1 || (found->len && exact->len == 1))
            return (found->len == 1 ? found : exact)->pdata[0];
        if (found->len)
            return refuse_several(all, found, text, error);
    }
    g_autoptr(GPtrArray) nearest = fitting(all, has_each_word, (char *[]){NULL});
    g_ptr_array_sort_with_data(nearest, by_distance, words);
    return fail_null(error,
                     "CLBlast's database has no device '%.80s', so it gets a default.\n%s\nA card "
                     "never gets the entry of a similar name, so choose one only if you mistyped. "
                     "The nearest names "
                     "are:%s",
                     text, defaults_for(all, text), listing(nearest, MOST_SUGGESTED));
}
