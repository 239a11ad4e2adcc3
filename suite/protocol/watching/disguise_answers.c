#include "disguise_answers.h"

#include <string.h>

#define INTEL_SHUFFLES "cl_intel_subgroups"

enum { MOST_EXTENSION_BYTES = 16384 };

static cl_int give(const void *answer, size_t length, size_t room, void *value, size_t *size) {
    if (value && room < length)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, answer, length);
    if (size)
        *size = length;
    return CL_SUCCESS;
}

static bool begins(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_hidden(const char *extension, bool with_shuffles) {
    return begins(extension, DISGUISE_NVIDIA_QUERIES) || begins(extension, DISGUISE_AMD_QUERIES) ||
           (!with_shuffles && begins(extension, INTEL_SHUFFLES));
}

/* The real list is read into the end of the buffer, and the names that stay move forward. */
static cl_int give_extensions(const disguise_answers *self, bool with_shuffles, device_query *real,
                              cl_device_id device, size_t room, void *value, size_t *size) {
    char text[sizeof self->queries + MOST_EXTENSION_BYTES + 1] = "";
    char *name = text + sizeof self->queries;
    cl_int status = real(device, CL_DEVICE_EXTENSIONS, MOST_EXTENSION_BYTES, name, NULL);
    if (status != CL_SUCCESS)
        return status;
    size_t used = strlen(self->queries);
    memcpy(text, self->queries, used);
    for (size_t length = 0; *(name += strspn(name, " ")); name += length) {
        length = strcspn(name, " ");
        if (is_hidden(name, with_shuffles))
            continue;
        if (used)
            text[used++] = ' ';
        memmove(text + used, name, length);
        used += length;
    }
    text[used] = '\0';
    return give(text, used + 1, room, value, size);
}

cl_int disguise_query(const disguise_answers *self, bool with_shuffles, device_query *real,
                      cl_device_id device, cl_device_info which, size_t room, void *value,
                      size_t *size) {
    if (device && which == CL_DEVICE_EXTENSIONS)
        return give_extensions(self, with_shuffles, real, device, room, value, size);
    for (size_t i = 0; device && i < self->count; i++)
        if (self->answers[i].which == which)
            return give(self->answers[i].value, self->answers[i].size, room, value, size);
    return real(device, which, room, value, size);
}

size_t disguise_shuffle_switch(const char *source, size_t length) {
    static const char line[] = "\n#define USE_SUBGROUP_SHUFFLING 1\n";
    const size_t size = sizeof line - 1;
    for (size_t at = 0; at + size <= length; at++)
        if (source[at] == '\n' && memcmp(source + at, line, size) == 0)
            return at + size - strlen("1\n");
    return 0;
}
