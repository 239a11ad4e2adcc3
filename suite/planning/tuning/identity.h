/* A device as CLBlast's database names it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* What the database has in place of a type, vendor, architecture or name that stands for any. */
#define IDENTITY_ANY "default"

/* All four are interned, so that equal identities have equal bytes. */
typedef struct {
    const char *type; /* "GPU", "CPU" or "accelerator" */
    const char *vendor, *architecture, *name;
} identity;

/* NULL stands for IDENTITY_ANY. */
identity identity_of(const char *type, const char *vendor, const char *architecture,
                     const char *name);

/* The database keeps this much of a name, and CLBlast takes this out of a name first. */
enum { IDENTITY_NAME_LENGTH = 50 };
#define IDENTITY_NAME_NOISE "pthread-"

/* What a driver says, and what the database has for that. Each list ends in NULLs. */
typedef struct {
    const char *said, *listed;
} identity_alias;
extern const identity_alias identity_vendor_aliases[], identity_architecture_aliases[];

/* What CLBlast looks for in its database when a driver gives these answers. */
identity identity_looked_up(const char *type, const char *vendor, const char *architecture,
                            const char *name);

/* Such as "NVIDIA SM8.9 NVIDIA GeForce RTX 4090" or "Intel CPU default"; interned. */
const char *identity_title(const identity *self);

static inline bool identity_is_default(const identity *self) {
    return g_str_equal(self->name, IDENTITY_ANY);
}

/* Instructions that let work-items exchange registers, which only their vendor's compiler knows. */
typedef enum {
    SHUFFLES_NONE,
    SHUFFLES_INTEL,
    SHUFFLES_NVIDIA_BEFORE_VOLTA,
    SHUFFLES_NVIDIA,
} shuffle_kind;

/* Those that CLBlast would use on such a device. */
shuffle_kind identity_shuffles(const identity *self);

/* Whether CLBlast runs its own preprocessor on the kernels for such a device. */
bool identity_is_preprocessed(const identity *self);

/* False unless the architecture is one of NVIDIA's, such as "SM8.9". */
bool identity_compute_capability(const identity *self, unsigned *major, unsigned *minor);
