#include "defects.h"

#include "names.h"
#include "version.h"

static void defect_free(void *pointer) {
    defect *self = pointer;
    char *texts[] = {self->id,
                     self->summary,
                     self->cause,
                     self->upstream,
                     self->clblast.since,
                     self->clblast.fixed,
                     self->joclblast.since,
                     self->joclblast.fixed};
    GStrv lists[] = {self->devices, self->routines, self->tests, self->subjects};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_strfreev(lists[i]);
    condition_free(self->when);
    g_free(self);
}

GPtrArray *defects_new(void) {
    return g_ptr_array_new_with_free_func(defect_free);
}

static bool in_range(const version_range *range, const char *version) {
    if (!version)
        return !range->fixed;
    return (!range->since || version_compare(version, range->since) >= 0) &&
           (!range->fixed || version_compare(version, range->fixed) < 0);
}

bool defect_affects(const defect *self, const defect_context *context) {
    return in_range(&self->clblast, context->clblast_version) &&
           in_range(&self->joclblast, context->joclblast_version) &&
           (!self->devices || names_any_glob(NAMES(self->devices), context->device));
}

bool defect_is_wrong_answer(const defect *self) {
    return self->failures & (1U << FAILURE_VALUE | 1U << FAILURE_NAN) && !self->tests;
}

bool defect_concerns(const defect *self, const test *which) {
    if ((self->joclblast.given && which->binding != BINDING_JNI) ||
        (self->tests && !names_any_glob(NAMES(self->tests), which->id)))
        return false;
    if (!self->routines)
        return true;
    for (char **pattern = self->routines; which->function && *pattern; pattern++)
        if (function_matches(which->function, *pattern))
            return true;
    return false;
}

bool defect_covers(const defect *self, GHashTable *facts) {
    return !self->when || condition_holds(self->when, facts);
}

bool defect_explains(const defect *self, const finding *found) {
    return self->failures & (1U << found->kind) &&
           (!self->subjects || names_any_glob(NAMES(self->subjects), found->subject));
}

char *defect_describe(const defect *self) {
    const version_range *range = self->joclblast.given ? &self->joclblast : &self->clblast;
    if (!range->fixed)
        return g_strdup_printf("%s No release fixes it yet. [%s]", self->summary, self->id);
    return g_strdup_printf("%s Fixed in %s %s. [%s]", self->summary,
                           self->joclblast.given ? "JOCLBlast" : "CLBlast", range->fixed, self->id);
}
