#include "card_names.h"

#include "support.h"

#include <string.h>

enum { LINE_WIDTH = 90 };

/* The first whose pattern occurs in a name counts. */
static const struct vendor {
    const char *name, *pattern;
    const char *how_to_tell; /* the architecture, where CLBlast asks for one */
} vendors[] = {
    {"AMD", "amd|radeon|instinct|firepro|ryzen|\\b(ati\\b|rx ?\\d|mi\\d|gfx\\d)",
     "`clinfo` shows the architecture as the device's name, such as gfx1100. It must be the same "
     "to the letter."},
    {"Intel", "intel|xeon|\\b(arc|iris|u?hd graphics|i[3579]-\\d+\\w*)\\b"},
    {"QUALCOMM", "qualcomm|adreno|snapdragon",
     "`clinfo` shows the architecture as the device's OpenCL C version."},
    {"ARM", "mali|immortalis"},
    {"Apple", "apple|^m\\d( |$)"},
    {"Imagination Technologies", "imagination|powervr"},
    {"NVIDIA",
     "nvidia|geforce|tesla|quadro|titan|jetson|\\b([rg]tx|gt ?\\d|mx ?\\d|sm ?\\d|g?[abhlptv]\\d)",
     "`nvidia-smi --query-gpu=compute_cap --format=csv` prints the architecture: 8.6 is SM8.6."},
};

/* NVIDIA's series whose names tell the compute capability. The first that fits counts. */
static const struct {
    const char *pattern, *architecture;
} series[] = {
    {"rtx ?50[5-9]0", "SM12.0"},
    {"\\bg?b200\\b", "SM10.0"},
    {"\\bg?h[12]00\\b", "SM9.0"},
    {"rtx ?40[5-9]0|\\b(l4|l40s?|ada)\\b", "SM8.9"},
    {"rtx ?(30[5-9]0|2050|a\\d{3,4})|\\ba(10g?|16|40)\\b", "SM8.6"},
    {"\\ba(100|30)\\b", "SM8.0"},
    {"rtx ?20[6-8]0|gtx ?16\\d0|quadro rtx|\\bt4\\b", "SM7.5"},
    {"\\bg?v100|titan v\\b", "SM7.0"},
    {"gtx? ?10[1-8]0|\\bp40?\\b", "SM6.1"},
    {"\\bg?p100\\b", "SM6.0"},
};

static bool fits(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static const struct vendor *vendor_of(const char *card) {
    for (size_t i = 0; i < G_N_ELEMENTS(vendors); i++)
        if (fits(vendors[i].pattern, card))
            return &vendors[i];
    return NULL;
}

static const char *architecture_of(const struct vendor *maker, const char *card) {
    for (size_t i = 0; g_str_equal(maker->name, "NVIDIA") && i < G_N_ELEMENTS(series); i++)
        if (fits(series[i].pattern, card))
            return series[i].architecture;
    return NULL;
}

static void append_wrapped(GString *list, const char *word) {
    const char *line = strrchr(list->str, '\n');
    bool full = !line || strlen(line) + strlen(word) > LINE_WIDTH;
    g_string_append_printf(list, "%s%s%s", line ? "," : "", full ? "\n  " : " ", word);
}

const char *card_names_defaults(const GArray *all, const char *card) {
    const struct vendor *maker = vendor_of(card);
    if (!maker)
        return NULL;
    const char *architecture = architecture_of(maker, card), *own = NULL;
    g_autoptr(GString) general = g_string_new(NULL), particular = g_string_new(NULL);
    FOR_EACH (const identity, each, all) {
        if (!identity_is_default(each) || !g_str_equal(each->vendor, maker->name))
            continue;
        if (g_str_equal(each->architecture, IDENTITY_ANY))
            text_join(general, " or ", "'%s'", identity_title(each));
        else
            append_wrapped(particular, each->architecture);
        if (g_strcmp0(each->architecture, architecture) == 0)
            own = phrase("'%s'", identity_title(each));
    }
    const char *otherwise = general->len ? general->str : "'" IDENTITY_ANY "'";
    if (architecture)
        return phrase("By its name that card is %s's %s, whose default is %s.\n%s", maker->name,
                      architecture, text_or(own, otherwise), maker->how_to_tell);
    if (particular->len == 0)
        return phrase("The default for that card is %s.", otherwise);
    return phrase("The default for that card is '%s ARCHITECTURE " IDENTITY_ANY
                  "' if its architecture is one of these, and else %s:%s\n%s",
                  maker->name, otherwise, particular->str,
                  text_or(maker->how_to_tell, "`clinfo` shows the architecture."));
}

bool card_names_is_sibling(const char *title, const char *card) {
    const char *found = names_search(title, card);
    return found && fits("\\d", card) &&
           fits("^([a-z0-9]| (ti|super|xtx?|gre|gme|laptop|with max-q|max|pro|ultra)\\b)",
                found + strlen(card));
}
