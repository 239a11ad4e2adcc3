#include "identity_answers.h"

#include <CL/cl_ext.h>
#include <string.h>

enum { NEWEST_COMPUTE_CAPABILITY = 99 };

static bool is_any(const char *part) {
    return g_str_equal(part, IDENTITY_ANY);
}

static const char *or_unlisted(const char *part) {
    return is_any(part) ? "unlisted" : part;
}

static cl_device_type type_number(const char *type) {
    return g_str_equal(type, "CPU")           ? CL_DEVICE_TYPE_CPU
           : g_str_equal(type, "accelerator") ? CL_DEVICE_TYPE_ACCELERATOR
                                              : CL_DEVICE_TYPE_GPU;
}

static void add(disguise_answers *self, cl_device_info which, const void *value, size_t size) {
    g_assert(self->count < DISGUISE_ANSWERS);
    disguise_answer *added = &self->answers[self->count++];
    *added = (disguise_answer){.which = which, .size = size};
    memcpy(added->value, value, size);
}

static void add_text(disguise_answers *self, cl_device_info which, const char *text) {
    g_autofree char *cut = g_strndup(text, DISGUISE_BYTES - 1);
    add(self, which, cut, strlen(cut) + 1);
}

/* Qualcomm's architecture is the version of OpenCL C. AMD's way can tell any other. */
disguise_answers identity_answers(const identity *who) {
    disguise_answers self = {.type = type_number(who->type)};
    cl_uint major = NEWEST_COMPUTE_CAPABILITY, minor = 0;
    bool as_nvidia =
             identity_compute_capability(who, &major, &minor) || g_str_equal(who->vendor, "NVIDIA"),
         as_amd = !as_nvidia && !is_any(who->architecture) && !g_str_equal(who->vendor, "QUALCOMM");
    if (as_nvidia || as_amd)
        g_strlcpy(self.queries, as_nvidia ? DISGUISE_NVIDIA_QUERIES : DISGUISE_AMD_QUERIES,
                  sizeof self.queries);
    add(&self, CL_DEVICE_TYPE, &self.type, sizeof self.type);
    add_text(&self, CL_DEVICE_VENDOR, or_unlisted(who->vendor));
    add_text(&self, CL_DEVICE_NAME, as_amd ? who->architecture : or_unlisted(who->name));
    add_text(&self, CL_DEVICE_BOARD_NAME_AMD, or_unlisted(who->name));
    add(&self, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, &major, sizeof major);
    add(&self, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, &minor, sizeof minor);
    if (g_str_has_prefix(who->architecture, "OpenCL C "))
        add_text(&self, CL_DEVICE_OPENCL_C_VERSION, who->architecture);
    return self;
}
