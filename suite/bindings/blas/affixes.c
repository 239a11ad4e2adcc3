#include "interface.h"
#include "library.h"
#include "link_table.h"

#include <string.h>

/* Other families of names hold those of BLAS too: bli_dgemm, gsl_blas_dgemm, dgemm_kernel_HASWELL.
   The last kind has few members, and the others take other arguments. */
static bool is_plausible(const blas_dialect *self) {
    return !self->fortran || (!strstr(self->prefix, "cblas_") &&
                              (*self->suffix == '_' || !(*self->prefix || *self->suffix)));
}

static size_t count_functions(const blas_dialect *self) {
    size_t count = 0;
    FOR_EACH (const function, called, function_whole_table())
        count += function_is_in(called, true) && library_symbol(blas_dialect_symbol(self, called));
    return count;
}

/* An array of blas_dialect. Each is the surroundings of a few of the names that the file exports.
 */
static GArray *candidates(bool fortran) {
    enum { LEAST_VOTES = 3 };
    GArray *found = g_array_new(false, false, sizeof(blas_dialect));
    g_autoptr(link_table) symbols = link_table_read(library_path(), NULL);
    g_autoptr(GList) names = symbols ? names_sorted_keys(symbols->exports) : NULL;
    g_autoptr(GHashTable) votes = g_hash_table_new(NULL, NULL);
    unsigned least = symbols && g_hash_table_size(symbols->exports) > 100 ? LEAST_VOTES : 1;
    FOR_EACH (const function, called, function_whole_table()) {
        const char *stem = blas_dialect_symbol(&(blas_dialect){.fortran = fortran}, called);
        for (const GList *each = names; each && function_is_in(called, true); each = each->next) {
            const char *name = each->data, *at = strstr(name, stem);
            /* One or two letters before a name make another: csscal, sdsdot. */
            if (!at || (fortran && at > name && at - name < 3 && at[-1] != '_'))
                continue;
            blas_dialect one = {fortran, interned(g_strndup(name, (size_t)(at - name))),
                                g_intern_string(at + strlen(stem))};
            void *key = (char *)phrase("%s %s", one.prefix, one.suffix);
            unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(votes, key)) + 1;
            g_hash_table_insert(votes, key, GUINT_TO_POINTER(count));
            if (count == least && is_plausible(&one))
                g_array_append_val(found, one);
        }
    }
    return found;
}

/* The usual names may come from a library that this one needs, and are taken wherever there are
   any: MKL has the same functions under several names, and only those are the ones that programs
   call. */
void affixes_find(blas_dialect *dialect) {
    dialect->prefix = "";
    dialect->suffix = dialect->fortran ? "_" : "";
    if (count_functions(dialect) > 0)
        return;
    g_autoptr(GArray) all = candidates(dialect->fortran);
    size_t most = 0;
    FOR_EACH (const blas_dialect, each, all) {
        size_t count = count_functions(each);
        if (count > most)
            *dialect = *each;
        most = MAX(most, count);
    }
}
