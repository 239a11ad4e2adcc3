#include "comma_list.h"

#include "support.h"

char *comma_list(GPtrArray *items) {
    names_sort(items);
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < items->len; i++)
        if (i == 0 || !g_str_equal(items->pdata[i], items->pdata[i - 1]))
            g_string_append_printf(list, "%s%s", i ? "," : "", (char *)items->pdata[i]);
    return g_string_free(list, items->len == 0);
}

char *comma_list_union(const char *one, const char *other) {
    g_autofree char *both = g_strconcat(text_or(one, ""), ",", other, NULL);
    g_auto(GStrv) pieces = names_split(both, ",");
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (char **piece = pieces; *piece; piece++)
        g_ptr_array_add(items, *piece);
    return comma_list(items);
}

bool comma_list_has(const char *list, const char *item) {
    g_auto(GStrv) items = names_split(list, ",");
    return g_strv_contains(NAMES(items), item);
}

void comma_list_add(char **list, const char *items) {
    g_autofree char *before = *list;
    *list = comma_list_union(before, items);
}

char *comma_list_in_prose(const char *list, unsigned most) {
    g_auto(GStrv) items = names_split(list, ",");
    guint count = g_strv_length(items);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(count, most); i++)
        text_join(text, i + 1 == count ? " and " : ", ", "%s", items[i]);
    if (count > most)
        g_string_append_printf(text, " and %u more", count - most);
    return g_string_free(text, false);
}
