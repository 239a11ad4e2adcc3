#include "lookalikes.h"

#include "link_table.h"

/* A variable is sure to crash, and a function may be a harmless wrapper. */
char *lookalikes_describe(const call_table *table, const char *library) {
    g_autoptr(link_table) links = table->symbol_count ? link_table_read(library, NULL) : NULL;
    const seen_symbol *found = NULL;
    for (uint32_t i = 0; links && i < MIN(table->symbol_count, AGENT_SYMBOLS); i++)
        if (g_hash_table_contains(links->imports, table->symbols[i].name) &&
            (!found || (found->is_function && !table->symbols[i].is_function)))
            found = &table->symbols[i];
    return found ? g_strdup_printf("%s exports a %s named %s, which CLBlast calls in place of "
                                   "OpenCL's function. Rename it, or hide it: make it static, or "
                                   "link without -rdynamic.",
                                   found->file, found->is_function ? "function" : "variable",
                                   found->name)
                 : NULL;
}
