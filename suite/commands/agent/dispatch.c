/* Takes a call from its thunk to the file that deals with it. One layer of CLBlast calls the next,
   and a loader calls a driver, so only the outermost call of each counts. */
#include "agent.h"

static _Thread_local live_call *current;
static _Thread_local bool in_opencl;

live_call *agent_current(void) {
    return current;
}

static bool is_routine(const hook *which) {
    return which->kind == HOOK_ROUTINE || which->kind == HOOK_HOST_ROUTINE;
}

static intptr_t watch_other(live_call *self) {
    hook_kind kind = self->which->kind;
    running_begin(self, AGENT_SLOTS + self->call.function);
    intptr_t status = unwinding_forward(self);
    running_end(self);
    if ((int)status != CL_SUCCESS)
        agent_table->refusals[self->call.function] = (int)status;
    if (kind == HOOK_OVERRIDE || kind == HOOK_CXX_OVERRIDE)
        telling_override(self, (int)status);
    else if (kind == HOOK_UNREADABLE_OVERRIDE && (int)status == CL_SUCCESS)
        agent_table->unread_override = true;
    return status;
}

static intptr_t enter_clblast(const hook *which, const call_frame *frame) {
    live_call call = {.which = which,
                      .frame = frame,
                      .called = &agent_table->functions[which->function],
                      .call = {.function = which->function,
                               .library = which->library,
                               .on_host = which->kind == HOOK_HOST_ROUTINE}};
    current = &call;
    if (agent_table->disguise.is_on) {
        overriding_ensure(which);
        if (is_routine(which))
            agent_table->disguise.libraries[agent_file(which->library)].called = true;
    }
    intptr_t result = is_routine(which) ? calls_watch(&call) : watch_other(&call);
    current = NULL;
    return result;
}

void agent_unwound(bool by_exception) {
    live_call *call = current;
    current = NULL;
    running_end(call);
    checking_abandon(call);
    if (by_exception && is_routine(call->which))
        calls_note_refusal(call, AGENT_THROWN);
    else if (by_exception)
        agent_table->refusals[call->call.function] = AGENT_THROWN;
}

static intptr_t enter_opencl(const hook *which, const call_frame *frame) {
    in_opencl = true;
    intptr_t result = which->handle(which, frame);
    in_opencl = false;
    return result;
}

intptr_t agent_dispatch(const hook *which, const call_frame *frame) {
    if (which->kind == HOOK_C_LIBRARY)
        return which->handle(which, frame);
    bool of_opencl = which->kind == HOOK_OPENCL;
    if (of_opencl ? in_opencl : current != NULL)
        return frame_forward(frame, which);
    return of_opencl ? enter_opencl(which, frame) : enter_clblast(which, frame);
}
