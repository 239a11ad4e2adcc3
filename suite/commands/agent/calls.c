/* Counts each call by its shape, and chooses the calls to check. */
#include "agent.h"

#include <string.h>
#include <time.h>

/* After the first calls of each shape, checks take about one part in so many of the time. */
enum { PAUSE_FACTOR = 50 };

static _Atomic double next_check;

double agent_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static size_t first_with_same_buffer(const watched_function *called, const seen_call *call,
                                     size_t position) {
    size_t first = 0;
    while (!agent_is_buffer(called->kinds[first]) || call->values[first] != call->values[position])
        first++;
    return first;
}

static uint64_t key_of(const watched_function *called, const seen_call *call) {
    static const unsigned char zero[sizeof call->scalars[0]];
    uint64_t key = call->function + 1;
    for (size_t i = 0, scalars = 0; i < called->argument_count; i++) {
        uint8_t kind = called->kinds[i];
        uint64_t part = kind == PASSED_OPTION || kind == PASSED_SIZE ? call->values[i]
                        : kind == PASSED_SCALAR || kind == PASSED_SCALARS
                            ? (uint64_t)(memcmp(call->scalars[scalars++], zero, sizeof zero) == 0)
                        : kind == PASSED_OFFSET ? (uint64_t)(call->values[i] == 0)
                        : agent_is_buffer(kind) ? first_with_same_buffer(called, call, i)
                                                : 0;
        key = (key * UINT64_C(0x9E3779B97F4A7C15) + part + 1) * UINT64_C(0xBF58476D1CE4E5B9);
        key ^= key >> 31;
    }
    return (key & ~AGENT_KEY_ON_HOST) | (call->on_host ? AGENT_KEY_ON_HOST : 0) | 1;
}

static shape_slot *fill(shape_slot *slot, const seen_call *call) {
    slot->first = *call;
    slot->filled = true;
    return slot;
}

static shape_slot *slot_of(const watched_function *called, const seen_call *call) {
    uint64_t key = key_of(called, call);
    for (uint64_t probe = key >> 1;; probe++) {
        shape_slot *slot = &agent_table->slots[probe % AGENT_SLOTS];
        uint64_t found = slot->key;
        if (!found && agent_table->shape_count >= AGENT_MOST_SHAPES)
            break;
        if (!found && atomic_compare_exchange_strong(&slot->key, &found, key)) {
            agent_table->shape_count++;
            return fill(slot, call);
        }
        if (found == key)
            return slot;
    }
    shape_slot *rest = &agent_table->slots[AGENT_SLOTS + call->function];
    return atomic_exchange(&rest->key, call->function + 1) ? rest : fill(rest, call);
}

bool calls_is_due(uint64_t count, double now) {
    return agent_table->check_all || count < AGENT_FIRST_CHECKS || now > next_check;
}

void calls_pause_after(double cost) {
    next_check = agent_seconds() + PAUSE_FACTOR * cost;
}

int calls_status(const live_call *self, intptr_t returned) {
    return self->call.on_host ? CL_SUCCESS : (int)returned;
}

void calls_note_refusal(const live_call *self, int status) {
    if (self->slot->refused++ < AGENT_FIRST_CHECKS)
        telling_refusal(self, status);
}

intptr_t calls_forward(live_call *self) {
    double start = agent_seconds();
    intptr_t returned = unwinding_forward(self);
    self->host_seconds = agent_seconds() - start;
    return returned;
}

/* A driver may compile a kernel at its first launch, where that cannot be told from running it. */
static void count_time(const live_call *self, double until_finished) {
    double compiling = self->first_launch ? until_finished : self->build_seconds;
    if (compiling > 0)
        self->slot->compile_nanoseconds += (uint64_t)(compiling * 1e9);
    if (self->first_launch)
        self->slot->first_launches++;
    else
        self->slot->host_nanoseconds += (uint64_t)((self->host_seconds - compiling) * 1e9);
}

intptr_t calls_watch(live_call *self) {
    if (self->call.on_host)
        arrays_decode(self);
    else
        frame_decode(self->frame, self->called, &self->call);
    shape_slot *slot = self->slot = slot_of(self->called, &self->call);
    slot->calls++;
    agent_table->latest = (uint32_t)(slot - agent_table->slots) + 1;
    running_begin(self, (uint32_t)(slot - agent_table->slots));
    reading_try_handles(self);
    ordering_before(self);
    double start = agent_seconds();
    bool due = calls_is_due(slot->due, start);
    if (due)
        slot->due++;
    intptr_t returned = due ? checking_call(self) : calls_forward(self);
    running_end(self);
    if (due)
        calls_pause_after(agent_seconds() - start - self->own_seconds - self->waited_seconds);
    count_time(self, due ? self->own_seconds : self->host_seconds);
    if (calls_status(self, returned) == CL_SUCCESS)
        ordering_after(self);
    else
        calls_note_refusal(self, calls_status(self, returned));
    return returned;
}
