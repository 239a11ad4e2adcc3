#include "misuse.h"

#include "byte_map.h"

#include <CL/cl.h>

/* OpenCL counts bytes, and CLBlast elements. */
static const char *hint_at_units(const real_call *call, size_t operand, size_t end) {
    size_t bytes = call->message->buffers[operand].size,
           size = real_call_element_size(call, operand),
           extent = real_call_storage(call, operand).extent, offset = end - extent;
    return bytes == end ? ". Was it made with a number of elements? clCreateBuffer takes bytes"
           : offset && offset % size == 0 && offset + extent * size <= bytes
               ? ". Is the offset in bytes? CLBlast counts elements"
               : "";
}

static bool check_buffer(const real_call *call, size_t operand, GError **error) {
    const seen_buffer *buffer = &call->message->buffers[operand];
    const char *name = call->function->operands[operand]->name;
    size_t start = 0, end = 0, size = real_call_element_size(call, operand);
    real_call_range(call, operand, &start, &end);
    if (buffer->size == 0)
        return fail(error, "%s_buffer is %s", name, buffer->whole ? "no OpenCL buffer" : "null");
    if (buffer->is_image)
        return fail(error, "%s_buffer is an image, and no buffer", name);
    if (buffer->foreign)
        return fail(error, "%s_buffer belongs to another context than the queue", name);
    if (end == SIZE_MAX)
        return fail(error, "an offset of %s is negative or huge", name);
    return end * size <= buffer->size ||
           fail(error,
                "%s_buffer is too small: with its offset, %s needs "
                "%zu bytes (%zu elements), and the "
                "buffer has %" G_GUINT64_FORMAT "%s",
                name, name, end * size, end, buffer->size, hint_at_units(call, operand, end));
}

static bool ranges_meet(const real_call *call, size_t operand, size_t other, const byte_map *map) {
    byte_map range = byte_map_of(call, other);
    return other != operand &&
           call->message->buffers[other].whole == call->message->buffers[operand].whole &&
           range.start < map->end && map->start < range.end;
}

static bool items_are_in_sequence(const real_call *call, size_t operand) {
    size_t extent = real_call_storage(call, operand).extent;
    for (size_t item = 1; item < call->items; item++)
        if (real_call_offset(call, operand, item) <
            real_call_offset(call, operand, item - 1) + extent)
            return false;
    return true;
}

static bool check_output(const real_call *call, size_t output, GError **error) {
    const function *called = call->function;
    g_auto(byte_map) map = byte_map_of(call, output);
    bool suspect = !items_are_in_sequence(call, output);
    for (size_t i = 0; i < called->operand_count; i++)
        suspect |= ranges_meet(call, output, i, &map);
    if (!suspect || !byte_map_open(&map))
        return true;
    if (byte_map_visit(&map, call, output, true))
        return fail(error, "two items of the batch write the same elements of %s",
                    called->operands[output]->name);
    for (size_t i = 0; i < called->operand_count; i++)
        if (ranges_meet(call, output, i, &map) && byte_map_visit(&map, call, i, false))
            return fail(error, "the output %s overlaps %s, and BLAS lets an output overlap nothing",
                        called->operands[output]->name, called->operands[i]->name);
    return true;
}

/* The library copies them, so they may overlap. */
static bool check_arrays(const real_call *call, GError **error) {
    for (size_t i = 0; i < call->function->operand_count; i++)
        if (real_call_uses(call, i) && !real_call_handle(call, i))
            return fail(error, "%s is a null pointer", call->function->operands[i]->name);
    return true;
}

/* An output that a beta of 0 scales is only written. */
static bool is_read(const real_call *call, size_t operand) {
    operand_role role = call->function->operands[operand]->role;
    for (size_t item = 0; role == IN_OUT && item < call->items; item++)
        if (real_call_scalar(call, BETA, item) != 0)
            return true;
    return role == IN;
}

bool misuse_check_flags(const real_call *call, GError **error) {
    for (size_t i = 0; i < call->function->operand_count; i++) {
        const parameter *operand = call->function->operands[i];
        uint64_t flags = call->message->buffers[i].flags;
        bool unreadable = flags & CL_MEM_WRITE_ONLY && is_read(call, i);
        if (unreadable || (flags & CL_MEM_READ_ONLY && operand->role & OUT))
            return fail(error,
                        "%s_buffer was made with %s, and the call's kernels %s it. Make it with "
                        "CL_MEM_READ_WRITE",
                        operand->name, unreadable ? "CL_MEM_WRITE_ONLY" : "CL_MEM_READ_ONLY",
                        unreadable ? "read" : "write");
    }
    return true;
}

bool misuse_check(const real_call *call, GError **error) {
    const function *called = call->function;
    if (call->message->call.on_host)
        return check_arrays(call, error);
    if (!call->message->has_queue)
        return fail(error, "queue is null, or points to no command queue");
    for (size_t i = 0; i < called->operand_count; i++)
        if (!check_buffer(call, i, error))
            return false;
    for (size_t i = 0; i < called->operand_count; i++)
        if (called->operands[i]->role & OUT && !check_output(call, i, error))
            return false;
    return true;
}

bool misuse_check_room(const real_call *call, const seen_device *where, GError **error) {
    for (size_t i = 0;
         call->message->call.on_host && where->largest_buffer && i < call->function->operand_count;
         i++) {
        size_t bytes = real_call_storage(call, i).extent * real_call_element_size(call, i);
        if (bytes > where->largest_buffer)
            return fail(error,
                        "%s has %zu bytes, which the Netlib API copies into one buffer, and the "
                        "device's largest has %" G_GUINT64_FORMAT ". Split the call",
                        call->function->operands[i]->name, bytes, where->largest_buffer);
    }
    return true;
}

const char *misuse_hint_at_layout(const agent_message *message, const unsigned char *lists) {
    const function *called = function_at(message->call.function);
    const option_type *type = parameter_option_type(LAYOUT);
    if (called->arguments[0].part != PART_SETTING || called->arguments[0].parameter->kind != LAYOUT)
        return "";
    for (size_t i = 0; type->words[i]; i++) {
        agent_message other = *message;
        other.call.values[0] = type->numbers[i];
        real_call call;
        if (real_call_read(&call, &other, lists, NULL) && misuse_check(&call, NULL))
            return phrase(". With layout=%s the call is valid: a leading dimension is the distance "
                          "between rows in row-major layout, and between columns otherwise",
                          type->words[i]);
    }
    return "";
}
