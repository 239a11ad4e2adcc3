#include "interrupt.h"

#include "win32.h"

#include <stdatomic.h>

static atomic_bool requested;
static HANDLE event;

/* When its window closes, the process ends as soon as this returns, and after some seconds anyway.
 */
static BOOL WINAPI on_control(DWORD kind) {
    requested = true;
    SetEvent(event);
    if (kind != CTRL_C_EVENT && kind != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void interrupt_install(void) {
    event = CreateEventW(NULL, TRUE, FALSE, NULL);
    SetConsoleCtrlHandler(on_control, TRUE);
}

bool interrupt_requested(void) {
    return requested;
}

HANDLE win32_interrupt_event(void) {
    return event;
}
