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

const identity_alias identity_vendor_aliases[] = {{"Intel(R) Corporation", "Intel"},
                                                  {"GenuineIntel", "Intel"},
                                                  {"Advanced Micro Devices, Inc.", "AMD"},
                                                  {"NVIDIA Corporation", "NVIDIA"},
                                                  {0}};
const identity_alias identity_architecture_aliases[] = {
    {"gfx803", "Fiji"}, {"gfx900", "Vega"}, {0}};

static const char *as_listed(const identity_alias *aliases, const char *said) {
    while (aliases->said && !g_str_equal(aliases->said, said))
        aliases++;
    return g_intern_string(aliases->said ? aliases->listed : *said ? said : IDENTITY_ANY);
}

/* CLBlast trims none of the answers. */
identity identity_looked_up(const char *type, const char *vendor, const char *architecture,
                            const char *name) {
    g_autoptr(GString) cut = g_string_new(name);
    g_string_replace(cut, IDENTITY_NAME_NOISE, "", 1);
    return (identity){.type = g_intern_string(type),
                      .vendor = as_listed(identity_vendor_aliases, vendor),
                      .architecture = as_listed(identity_architecture_aliases, architecture),
                      .name = g_intern_string(g_string_truncate(cut, IDENTITY_NAME_LENGTH)->str)};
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
