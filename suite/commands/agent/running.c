/* The table's lists of running calls and of the processes that made any. After a crash they say
   what was going on, and before that they tell a check that another thread has got in its way. */
#include "agent.h"

#include <unistd.h>

static void note_caller(uint64_t process) {
    static _Atomic uint64_t noted; /* a forked child inherits its parent's */
    if (noted == process || atomic_exchange(&noted, process) == process)
        return;
    for (size_t i = 0; i < AGENT_CALLS_AT_ONCE; i++)
        if (atomic_compare_exchange_strong(&agent_table->callers[i], &(uint64_t){0}, process))
            return;
}

void running_forget_process(void) {
    uint64_t process = (uint64_t)getpid();
    for (size_t i = 0; i < AGENT_CALLS_AT_ONCE; i++)
        if (agent_table->callers[i] == process)
            agent_table->callers[i] = 0;
}

/* NULL if all are taken. */
static running_call *take_place(uint32_t process) {
    for (uint32_t i = 0; i < AGENT_CALLS_AT_ONCE; i++) {
        running_call *place = &agent_table->running[i];
        if (place->process ||
            !atomic_compare_exchange_strong(&place->process, &(uint32_t){0}, process))
            continue;
        uint32_t end = agent_table->running_end;
        while (end <= i && !atomic_compare_exchange_weak(&agent_table->running_end, &end, i + 1))
            continue;
        return place;
    }
    return NULL;
}

static bool writes_operand_of(const seen_call *writer, const seen_call *other) {
    const watched_function *first = &agent_table->functions[writer->function],
                           *second = &agent_table->functions[other->function];
    for (size_t i = 0; i < first->argument_count; i++)
        for (size_t j = 0; first->kinds[i] == PASSED_OUTPUT && j < second->argument_count; j++)
            if (agent_is_buffer(second->kinds[j]) && writer->values[i] == other->values[j])
                return true;
    return false;
}

/* Each call is in the list before it looks, so of two that meet, at least one sees the other. */
void running_begin(live_call *call, uint32_t slot) {
    uint32_t process = (uint32_t)getpid();
    note_caller(process);
    running_call *own = call->running = take_place(process);
    if (!own)
        return;
    own->slot = slot;
    own->capture = 0;
    own->call = call->call;
    own->disturbed = own->threw = false;
    own->examined = 0;
    own->filled = true;
    for (running_call *other = agent_table->running;
         other < agent_table->running + agent_table->running_end; other++) {
        if (other == own || !other->filled || other->process != process)
            continue;
        if (writes_operand_of(&other->call, &call->call))
            own->disturbed = true;
        if (writes_operand_of(&call->call, &other->call))
            other->disturbed = true;
    }
}

void running_end(live_call *call) {
    if (call->running) {
        call->running->filled = false;
        call->running->process = 0;
    }
    call->running = NULL;
}
