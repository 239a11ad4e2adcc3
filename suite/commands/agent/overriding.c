/* With --as-device and --tuning: gives a library the parameters of a source tree. That comes before
   the program's first call of it, so the program's own overrides replace them. */
#include "agent.h"

#include <time.h>

/* In seconds. The wait has an end, since the thread that is waited for does not survive `fork`. */
#define LONGEST_WAIT 10.0

enum { UNTOUCHED, BEGUN, DONE };
static _Atomic int states[AGENT_FILES];

typedef int override_function(cl_device_id device, const char *kernel, int precision, size_t count,
                              const char **names, const size_t *values);

void overriding_forget(uint32_t library) {
    states[agent_file(library)] = UNTOUCHED;
}

static override_function *function_of(uintptr_t owner) {
    for (size_t i = 0; i < THUNK_COUNT; i++)
        if (agent_hooks[i].owner == owner && agent_hooks[i].kind == HOOK_OVERRIDE)
            return (override_function *)agent_hooks[i].real; // NOLINT(performance-no-int-to-ptr)
    return NULL;
}

static bool give_set(override_function *override, cl_device_id device, const agent_override *set) {
    const char *names[AGENT_PARAMETERS];
    for (size_t i = 0; i < set->count; i++)
        names[i] = set->names[i];
    return override(device, set->kernel, set->precision, set->count, names, set->values) == 0;
}

static void give_all(const hook *which) {
    agent_disguise *worn = &agent_table->disguise;
    override_function *override = function_of(which->owner);
    cl_device_id devices[AGENT_DEVICES];
    size_t count = disguising_real_devices(CL_DEVICE_TYPE_ALL, devices, AGENT_DEVICES);
    for (uint32_t i = 0; i < worn->override_count; i++) {
        bool taken = override && count;
        for (size_t j = 0; override && j < count; j++)
            taken &= give_set(override, devices[j], &worn->overrides[i]);
        if (!taken)
            worn->libraries[agent_file(which->library)].refused[i] = true;
    }
}

void overriding_ensure(const hook *which) {
    _Atomic int *state = &states[agent_file(which->library)];
    if (!agent_table->disguise.override_count || *state == DONE)
        return;
    if (atomic_compare_exchange_strong(state, &(int){UNTOUCHED}, BEGUN))
        give_all(which);
    else
        for (double end = agent_seconds() + LONGEST_WAIT; *state != DONE && agent_seconds() < end;)
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    *state = DONE;
}
