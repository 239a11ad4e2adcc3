#include "identity.h"

#include "support.h"

enum { VOLTA = 7 };

static const char *part(const char *text) {
    g_autofree char *copy = g_utf8_make_valid(text ? text : "", -1);
    return g_intern_string(*g_strchomp(copy) ? copy : IDENTITY_ANY);
}

identity identity_of(const char *type, const char *vendor, const char *architecture,
                     const char *name) {
    return (identity){part(type), part(vendor), part(architecture), part(name)};
}

static const char *unless_any(const char *text) {
    return g_str_equal(text, IDENTITY_ANY) ? "" : text;
}

static bool is_gpu_of(const identity *self, const char *vendor) {
    return g_str_equal(self->type, "GPU") && g_str_equal(self->vendor, vendor);
}

const char *identity_title(const identity *self) {
    bool needs_type = identity_is_default(self) && !g_str_equal(self->type, "GPU");
    g_autofree char *whole =
        g_strjoin(" ", unless_any(self->vendor), needs_type ? unless_any(self->type) : "",
                  unless_any(self->architecture), self->name, NULL);
    g_auto(GStrv) words = names_split(whole, " \t");
    return interned(g_strjoinv(" ", words));
}

bool identity_compute_capability(const identity *self, unsigned *major, unsigned *minor) {
    g_auto(GStrv) parts =
        g_regex_split_simple("^SM(\\d{1,3})\\.(\\d{1,3})$", self->architecture, 0, 0);
    if (g_strv_length(parts) < 3)
        return false;
    *major = (unsigned)g_ascii_strtoull(parts[1], NULL, 10);
    *minor = (unsigned)g_ascii_strtoull(parts[2], NULL, 10);
    return true;
}

shuffle_kind identity_shuffles(const identity *self) {
    unsigned major = VOLTA, minor = 0;
    if (!is_gpu_of(self, "NVIDIA"))
        return is_gpu_of(self, "Intel") ? SHUFFLES_INTEL : SHUFFLES_NONE;
    identity_compute_capability(self, &major, &minor);
    return major < VOLTA ? SHUFFLES_NVIDIA_BEFORE_VOLTA : SHUFFLES_NVIDIA;
}

bool identity_is_preprocessed(const identity *self) {
    return is_gpu_of(self, "ARM");
}
