#include "races.h"

#include "byte_map.h"

static byte_map common_part(byte_map one, byte_map other) {
    return (byte_map){MAX(one.start, other.start), MIN(one.end, other.end)};
}

static bool meets_transfer(const real_call *call, size_t operand, const seen_transfer *moved) {
    size_t end = moved->origin + (moved->slices - 1) * moved->slice_pitch +
                 (moved->rows - 1) * moved->row_pitch + moved->width;
    g_auto(byte_map) map = common_part(byte_map_of(call, operand), (byte_map){moved->origin, end});
    if (!byte_map_open(&map))
        return false;
    byte_map_visit(&map, call, operand, true);
    for (size_t slice = 0, start = moved->origin; slice < moved->slices && start < map.end;
         slice++, start += moved->slice_pitch)
        for (size_t row = 0, first = start; row < moved->rows && first < map.end;
             row++, first += moved->row_pitch)
            if (byte_map_visit_bytes(&map, first, moved->width, false))
                return true;
    return false;
}

static bool meets_operand(const real_call *call, size_t operand, const real_call *other,
                          size_t others) {
    g_auto(byte_map) map = common_part(byte_map_of(call, operand), byte_map_of(other, others));
    if (!byte_map_open(&map))
        return false;
    byte_map_visit(&map, call, operand, true);
    return byte_map_visit(&map, other, others, false);
}

static bool writes(const real_call *call, size_t operand) {
    return call->function->operands[operand]->role & OUT;
}

/* The name of the other use, if it races with this operand; else NULL. */
static const char *rival_of(const real_call *call, size_t operand, bool *rival_writes) {
    const seen_use *use = &call->message->other;
    uint64_t buffer = real_call_handle(call, operand);
    *rival_writes = use->transfer.writes;
    if (*use->transfer.command)
        return use->transfer.buffer == buffer && (*rival_writes || writes(call, operand)) &&
                       meets_transfer(call, operand, &use->transfer)
                   ? use->transfer.command
                   : NULL;
    agent_message message = {.call = use->call};
    real_call other;
    if (!real_call_read(&other, &message, NULL, NULL))
        return NULL;
    for (size_t i = 0; i < other.function->operand_count; i++) {
        *rival_writes = writes(&other, i);
        if (real_call_handle(&other, i) == buffer && (*rival_writes || writes(call, operand)) &&
            meets_operand(call, operand, &other, i))
            return other.function->symbol;
    }
    return NULL;
}

bool races_check(const agent_message *message, GError **error) {
    real_call call;
    if (!real_call_read(&call, message, NULL, NULL))
        return true;
    for (size_t i = 0; i < call.function->operand_count; i++) {
        bool rival_writes = false, earlier = message->other_is_earlier;
        const char *rival = rival_of(&call, i, &rival_writes);
        if (rival)
            return fail(error,
                        "The program must wait for %s. The call %s %s, and %s %s %s the same "
                        "elements on %s, so the two may run in either order.\nCall clFinish "
                        "between them, or wait for the event of the first.",
                        earlier ? "its transfer before it makes the call" : "the call",
                        writes(&call, i) ? "writes" : "reads", call.function->operands[i]->name,
                        earlier ? "an earlier" : "a later", rival,
                        rival_writes ? "writes" : "reads",
                        message->on_one_queue ? "that out-of-order queue" : "another queue");
    }
    return true;
}
