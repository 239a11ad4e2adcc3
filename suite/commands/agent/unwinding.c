/* Notices a C++ exception, or the cancelling of a thread, that leaves a call. A `cleanup` attribute
   would need libgcc_s, so the frame gets a personality routine of its own, which only looks on. */
#include "agent.h"

#include <unwind.h>

_Unwind_Reason_Code unwinding_personality(int version, _Unwind_Action actions);

/* The cleanup phase begins only once a handler has been found. Otherwise the process aborts with
   the call still running. */
__attribute__((used)) _Unwind_Reason_Code unwinding_personality(int version,
                                                                _Unwind_Action actions) {
    if (version == 1 && actions & _UA_SEARCH_PHASE && agent_current()->running)
        agent_current()->running->threw = true;
    if (version == 1 && actions & _UA_CLEANUP_PHASE)
        agent_unwound(!(actions & _UA_FORCE_UNWIND));
    return _URC_CONTINUE_UNWIND;
}

/* 0x1b is DWARF's code for an address of four bytes, relative to its own place. `volatile` rules
   out a tail call, which would leave no frame. */
__attribute__((noinline)) intptr_t unwinding_forward(const live_call *call) {
    __asm__(".cfi_personality 0x1b, unwinding_personality");
    volatile intptr_t result = frame_forward(call->frame, call->which);
    return result;
}
