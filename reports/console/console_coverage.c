#include "console_parts.h"

void console_coverage(GString *out, const suite_result *suite, bool verbose) {
    const char *summary = suite_property(suite, PROPERTY_COVERAGE);
    if (!summary)
        return;
    g_string_append_c(out, '\n');
    text_paragraph(
        out, "Coverage: ", verbose ? summary : phrase("%s --verbose lists the rest.", summary));
    FOR_EACH_IN (const property, each, suite->properties) {
        if (!verbose || !g_str_equal(each->name, PROPERTY_COVERAGE_DETAIL))
            continue;
        bool is_item = g_str_has_prefix(each->value, "- ");
        text_paragraph(out, is_item ? "    " : "  ", each->value + (is_item ? 2 : 0));
    }
}
