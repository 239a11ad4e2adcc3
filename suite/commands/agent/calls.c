/* Counts each call by its shape, and chooses the calls to check. */
#include "agent.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

/* After the first calls of each shape, checks take about one part in so many of the time. */
enum { PAUSE_FACTOR = 50, WRITE_COUNTERS = 1021 };

_Atomic uint64_t agent_events_made, agent_events_set;

/* One layer of CLBlast calls the next, and a loader calls a driver. Only the outermost counts. */
static _Thread_local seen_library *in_clblast;
static _Thread_local bool in_opencl;
static _Atomic double next_check;
static _Atomic uint64_t writes_started[WRITE_COUNTERS], writes_ended[WRITE_COUNTERS];

double agent_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static bool is_buffer(uint8_t kind) {
    return kind == PASSED_INPUT || kind == PASSED_OUTPUT;
}

static size_t first_with_same_buffer(const watched_function *called, const seen_call *call,
                                     size_t position) {
    size_t first = 0;
    while (!is_buffer(called->kinds[first]) || call->values[first] != call->values[position])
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
                        : is_buffer(kind)       ? first_with_same_buffer(called, call, i)
                                                : 0;
        key = (key * UINT64_C(0x9E3779B97F4A7C15) + part + 1) * UINT64_C(0xBF58476D1CE4E5B9);
        key ^= key >> 31;
    }
    return key | 1;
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

static void count_writes(const seen_call *call, _Atomic uint64_t *counters) {
    const watched_function *called = &agent_table->functions[call->function];
    for (size_t i = 0; i < called->argument_count; i++)
        if (called->kinds[i] == PASSED_OUTPUT)
            counters[call->values[i] % WRITE_COUNTERS]++;
}

uint64_t calls_writes(const seen_call *call, uint64_t *busy) {
    const watched_function *called = &agent_table->functions[call->function];
    uint64_t sum = 0;
    *busy = 0;
    for (size_t i = 0; i < called->argument_count; i++) {
        if (!is_buffer(called->kinds[i]))
            continue;
        size_t counter = call->values[i] % WRITE_COUNTERS;
        uint64_t ended = writes_ended[counter], started = writes_started[counter];
        sum += started;
        *busy += started - ended;
    }
    return sum;
}

uint64_t calls_own_writes(const seen_call *call) {
    const watched_function *called = &agent_table->functions[call->function];
    uint64_t count = 0;
    for (size_t i = 0; i < called->argument_count; i++)
        for (size_t j = 0; is_buffer(called->kinds[i]) && j < called->argument_count; j++)
            count += called->kinds[j] == PASSED_OUTPUT &&
                     call->values[i] % WRITE_COUNTERS == call->values[j] % WRITE_COUNTERS;
    return count;
}

intptr_t calls_forward(const hook *which, const call_frame *frame, const seen_call *call) {
    count_writes(call, writes_started);
    intptr_t status = frame_forward(frame, which->real);
    count_writes(call, writes_ended);
    return status;
}

/* Returns the place to clear when the call has ended. If all are taken, that is none of the
 * table's. */
static _Atomic uint64_t *take_place(_Atomic uint64_t *list, uint64_t entry) {
    static _Atomic uint64_t unrecorded;
    for (size_t i = 0; i < AGENT_CALLS_AT_ONCE; i++)
        if (!list[i] && atomic_compare_exchange_strong(&list[i], &(uint64_t){0}, entry))
            return &list[i];
    return &unrecorded;
}

static _Atomic uint64_t *note_running(uint32_t slot) {
    static _Atomic uint64_t noted; /* a forked child inherits its parent's */
    uint64_t process = (uint64_t)getpid();
    if (noted != process && atomic_exchange(&noted, process) != process)
        take_place(agent_table->callers, process);
    return take_place(agent_table->running, process << 32 | slot);
}

void calls_note_end(void) {
    uint64_t process = (uint64_t)getpid();
    for (size_t i = 0; i < AGENT_CALLS_AT_ONCE; i++)
        if (agent_table->callers[i] == process)
            agent_table->callers[i] = 0;
}

static intptr_t watch_routine(const hook *which, const call_frame *frame) {
    const watched_function *called = &agent_table->functions[which->function];
    seen_call call = {.function = which->function, .library = which->library};
    frame_decode(frame, called, &call);
    shape_slot *slot = slot_of(called, &call);
    slot->calls++;
    agent_table->latest = (uint32_t)(slot - agent_table->slots) + 1;
    _Atomic uint64_t *running = note_running((uint32_t)(slot - agent_table->slots));
    double start = agent_seconds(), seconds = 0;
    intptr_t status = 0;
    if (agent_table->check_all || slot->due < AGENT_FIRST_CHECKS || start > next_check) {
        slot->due++;
        double own = 0;
        status = checking_call(which, frame, &call, slot, &seconds, &own);
        double now = agent_seconds();
        next_check = now + PAUSE_FACTOR * (now - start - own);
    } else {
        status = calls_forward(which, frame, &call);
        seconds = agent_seconds() - start;
    }
    *running = 0;
    slot->host_nanoseconds += (uint64_t)(seconds * 1e9);
    if ((int)status != CL_SUCCESS && slot->refused++ < AGENT_FIRST_CHECKS)
        checking_tell_refusal(&call, slot, (int)status);
    return status;
}

static intptr_t watch_event(const hook *which, const call_frame *frame) {
    intptr_t result = frame_forward(frame, which->real);
    if (which->kind == HOOK_NEW_EVENT && result)
        agent_events_made++;
    else if (which->kind == HOOK_SET_EVENT && (int)result == CL_SUCCESS)
        agent_events_set++;
    return result;
}

static intptr_t watch_other(const hook *which, const call_frame *frame) {
    _Atomic uint64_t *running = note_running(AGENT_SLOTS + which->function);
    intptr_t status = frame_forward(frame, which->real);
    *running = 0;
    if ((int)status != CL_SUCCESS)
        agent_table->refusals[which->function] = (int)status;
    else if (which->kind == HOOK_OVERRIDE)
        checking_tell_override(frame);
    else if (which->kind == HOOK_CXX_OVERRIDE)
        agent_table->unread_override = true;
    return status;
}

static intptr_t enter_opencl(const hook *which, const call_frame *frame) {
    in_opencl = true;
    intptr_t result = which->kind == HOOK_DISGUISED ? disguising_call(which, frame, in_clblast)
                                                    : watch_event(which, frame);
    in_opencl = false;
    return result;
}

static intptr_t enter_clblast(const hook *which, const call_frame *frame) {
    in_clblast = &agent_table->disguise.libraries[agent_file(which->library)];
    if (agent_table->disguise.is_on) {
        overriding_ensure(which);
        if (which->kind == HOOK_ROUTINE)
            in_clblast->called = true;
    }
    intptr_t result =
        which->kind == HOOK_ROUTINE ? watch_routine(which, frame) : watch_other(which, frame);
    in_clblast = NULL;
    return result;
}

intptr_t agent_dispatch(const hook *which, const call_frame *frame) {
    if (which->kind == HOOK_EXIT) {
        calls_note_end();
        return frame_forward(frame, which->real);
    }
    bool of_opencl = which->kind == HOOK_NEW_EVENT || which->kind == HOOK_SET_EVENT ||
                     which->kind == HOOK_DISGUISED;
    if (of_opencl ? in_opencl : in_clblast != NULL)
        return frame_forward(frame, which->real);
    return of_opencl ? enter_opencl(which, frame) : enter_clblast(which, frame);
}
