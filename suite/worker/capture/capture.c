#include "capture.h"

bool capture_open(capture *self, const char *path, GError **error) {
    *self = (capture){.file = g_mapped_file_new(path, true, error)};
    if (!self->file)
        return false;
    self->plan = (const void *)g_mapped_file_get_contents(self->file);
    if (g_mapped_file_get_length(self->file) < sizeof *self->plan ||
        g_mapped_file_get_length(self->file) != self->plan->file_size)
        return fail(error, "%s has been cut short", path);
    const agent_message *message = (const void *)(self->plan + 1);
    return real_call_read(&self->call, message, (const unsigned char *)(message + 1), error);
}

void capture_close(capture *self) {
    g_clear_pointer(&self->file, g_mapped_file_unref);
}

unsigned char *capture_bytes(const capture *self, size_t operand, bool after) {
    return (unsigned char *)g_mapped_file_get_contents(self->file) +
           (after ? self->plan->parts[operand].after : self->plan->parts[operand].before);
}

unsigned char *capture_element(const capture *self, size_t operand, size_t index, bool after) {
    return capture_bytes(self, operand, after) +
           (index * real_call_element_size(&self->call, operand) -
            self->plan->parts[operand].origin);
}
