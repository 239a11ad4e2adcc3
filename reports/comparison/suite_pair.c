#include "suite_pair.h"

#include "binding.h"
#include "tested_library.h"
#include "version.h"

bool suites_agree_on(const suite_result *one, const suite_result *other, const char *name) {
    const char *value = suite_property(one, name);
    return value && g_strcmp0(value, suite_property(other, name)) == 0;
}

static bool both_have(const suite_result *one, const suite_result *other, const char *name) {
    return suite_property(one, name) && suite_property(other, name);
}

bool suites_differ_on(const suite_result *one, const suite_result *other, const char *name) {
    return both_have(one, other, name) && !suites_agree_on(one, other, name);
}

bool suites_match_on(const suite_result *one, const suite_result *other, const char *const *names) {
    while (*names && g_strcmp0(suite_property(one, *names), suite_property(other, *names)) == 0)
        names++;
    return !*names;
}

static bool same_library(const suite_result *one, const suite_result *other) {
    /* A library with another database, or on another emulated device, has other parameters. */
    if (!suites_match_on(
            one, other,
            (const char *[]){PROPERTY_DATABASE, PROPERTY_AS_DEVICE, PROPERTY_KERNEL_SET, NULL}))
        return false;
    FOR_EACH_BINDING (id) {
        const char *key = bindings[id]->product_key;
        if (key && (suites_differ_on(one, other, binding_property(key, "digest")) ||
                    suites_differ_on(one, other, binding_property(key, "version"))))
            return false;
    }
    tested_library first = suite_library(one), second = suite_library(other);
    if (first.digest && second.digest)
        return g_str_equal(first.digest, second.digest);
    return first.file && g_strcmp0(first.file, second.file) == 0 &&
           g_strcmp0(first.version, second.version) == 0;
}

suite_pair suite_pair_of(const suite_result *before, const suite_result *after) {
    return (suite_pair){.before = before,
                        .after = after,
                        .same_library = before && after && same_library(before, after)};
}

static bool is_release(const char *text) {
    return text && version_valid(text);
}

static bool is_of_library(const suite_result *suite, const defect_record *record) {
    return g_str_equal(record->product, suite_library(suite).kind->title);
}

static bool outside_its_releases(const suite_result *suite, const defect_record *record) {
    const char *version = is_of_library(suite, record) ? suite_library(suite).version : NULL;
    FOR_EACH_BINDING (id)
        if (g_strcmp0(bindings[id]->product, record->product) == 0)
            version = suite_property(suite, binding_property(bindings[id]->product_key, "version"));
    return is_release(version) &&
           ((is_release(record->since) && version_compare(version, record->since) < 0) ||
            (is_release(record->fixed) && version_compare(version, record->fixed) >= 0));
}

bool suite_lacks_defect(const suite_result *suite, const suite_result *other,
                        const defect_record *record) {
    const defect_record *own = suite_defect(suite, record->id);
    if (own) {
        defect_status status = defect_record_status(own);
        if (own->overridden.shown)
            return status == DEFECT_CANNOT_HAPPEN && defect_record_status(record) == DEFECT_SEEN;
        return status == DEFECT_CANNOT_HAPPEN
                   ? !record->impossible
                   : status == DEFECT_NOT_SHOWN && defect_record_shows_always(own);
    }
    if (!record->product)
        return false;
    bool same_list = g_strcmp0(suite_property(suite, "known_defects"), "off") != 0 &&
                     suites_agree_on(suite, other, PROPERTY_DEFECTS_DIGEST);
    return outside_its_releases(suite, record) || (same_list && is_of_library(suite, record));
}
