#include "identity_choice.h"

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

const identity *identity_choose(const GArray *all, const char *text, GError **error) {
    static bool (*const ways[])(const identity *, GStrv) = {is_title, is_name, is_part,
                                                            has_each_word};
    g_auto(GStrv) words = names_split(text, BLANKS);
    g_autoptr(GPtrArray) exact = fitting(all, is_as_written, words);
    for (size_t way = 0; way < G_N_ELEMENTS(ways); way++) {
        g_autoptr(GPtrArray) found = fitting(all, ways[way], words);
        if (found->len == 1 || (found->len && exact->len == 1))
            return (found->len == 1 ? found : exact)->pdata[0];
        if (found->len)
            return fail_null(error, "'%.80s' fits %u devices; give more of the name. %s:%s", text,
                             found->len, found->len > MOST_LISTED ? "Some of them are" : "They are",
                             listing(found, MOST_LISTED));
    }
    g_autoptr(GPtrArray) nearest = fitting(all, has_each_word, (char *[]){NULL});
    g_ptr_array_sort_with_data(nearest, by_distance, words);
    return fail_null(
        error,
        "CLBlast's database has no device '%.80s'. Such a device gets the default of its "
        "architecture or vendor, and `devices --database` lists those too. The nearest "
        "names are:%s",
        text, listing(nearest, MOST_SUGGESTED));
}
